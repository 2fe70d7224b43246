// Agent files that were written for other tools.
import { join } from "node:path";
import { expect, test } from "vitest";
import { SUBAGENTS, writeFiles } from "../../../../test/kit/home.ts";
import { openPi, setScene } from "../../../../test/kit/scenario.ts";
import { spawn, together, waitAll } from "../../../../test/kit/script.ts";
import { load, PROJECT, USER } from "../config/scratch.ts";
import { as, delegate, md, roleList, systemPrompt, workTools } from "./scene.ts";

const MODELS = { models: [{}, { id: "cheap" }, { id: "chosen" }] };
const FILES = {
  ".claude/agents/poet.md": md("description: Rhymes\nmodel: sonnet"),
  ".codex/agents/reviewer.toml": 'name = "reviewer"\nmodel = "gpt-5.4"\ndeveloper_instructions = "Review."\n',
};
const modelOf = (pi, name) => pi.model.last(name).body.model;

test("with no login for a file's vendor it runs on the parent's model, and the user is told once", async () => {
  const pi = await delegate([as("poet"), spawn("again", { agent_type: "poet" }), as("reviewer")], FILES);
  expect(["poet", "again", "reviewer"].map((name) => modelOf(pi, name))).toEqual(Array(3).fill("scripted"));
  expect(pi.model.last("root").results.slice(0, 3)).toEqual(
    ["sonnet", "sonnet", "gpt-5.4"].map((name) => expect.stringContaining(`test/scripted in place of ${name}`)),
  );
  expect(pi.notices.filter((text) => /no login for sonnet.*"aliases"/.test(text))).toHaveLength(1);
});

test("an alias comes first, and then the default", async () => {
  const config = { models: { default: "cheap", aliases: { sonnet: "test/chosen" } } };
  const pi = await delegate([as("poet"), as("reviewer")], FILES, {}, { ...MODELS, config });
  expect([modelOf(pi, "poet"), modelOf(pi, "reviewer")]).toEqual(["chosen", "cheap"]);
});

test("a model that a call or the user's settings name is never replaced, and its role is not offered", async () => {
  const config = { roles: { mine: { description: "Mine", model: "sonnet" } } };
  const pi = await delegate([as("mine"), as("poet", { model: "sonnet" })], FILES, {}, { config });
  expect(pi.model.last("root").results.slice(0, 2)).toEqual(Array(2).fill(expect.stringContaining("not available")));
  expect(roleList(pi)).toContain("poet (");
  expect(roleList(pi)).not.toContain("mine");
});

test("a role gets root's web tools and git, and runs without a tool that is absent", async () => {
  const web = `export default (pi) => ["web_search", "fetch_content", "other"].forEach((name) => pi.registerTool({
    name, label: name, description: name, parameters: { type: "object", properties: {} }, execute: async () => ({ content: [] }) }));`;
  const pi = await delegate([as("surfer"), as("manuals"), as("differ"), as("added")], {
    ".pi/agent/extensions/web.js": web,
    ".claude/agents/surfer.md": md("tools: Read, WebSearch, WebFetch"),
    ".claude/agents/manuals.md": md("tools: Read, mcp__manuals__find"),
    ".claude/agents/differ.md": md("tools: Read, Bash(git diff:*)"),
    ".pi/agent/agents/added.md": md("system-prompt: append\nspawning: false", "THE BODY"),
  });
  expect(["surfer", "manuals", "differ"].map((name) => workTools(pi, name))).toEqual([
    ["fetch_content", "read", "web_search"],
    ["read"],
    ["git", "read"],
  ]);
  expect(pi.model.last("root").results[1]).toContain("It runs without mcp__manuals__find");
  expect(systemPrompt(pi, "added")).toMatch(/coding assistant[^]*THE BODY/);
  expect(pi.model.last("added").tools).not.toContain("spawn_agent");
  expect(pi.notices).toEqual([]);
});

test.each([
  ["deny-tools: bash", { disallowedTools: ["bash"] }],
  ["tools: {write: false}", { disallowedTools: ["edit", "write"] }],
  ["tools: [read_file, grep_search]", { tools: ["read", "grep"], spawn: false }],
  ["tools: [run_shell_command, replace, mcp_db_query]", { tools: ["bash", "edit", "mcp__db__query"] }],
  ["mode: subagent\npermission: {edit: deny, bash: ask}", { disallowedTools: ["edit", "write", "bash"] }],
  ["mode: subagent\ntools: {'*': false, read: true}", { tools: ["read"], spawn: false }],
  ["tools: [edit/editFiles, search/textSearch, db/*]", { tools: ["edit", "write", "grep", "mcp__db__*"] }],
  ["disable-model-invocation: true\ninfer: true", { isUserOnly: true }],
  ["tools: read, edit, mcp:codebase-memory", { tools: ["read", "edit", "mcp__codebase_memory__*"], spawn: true }],
  ["tools: Read, Edit\nargument-hint: a file", { tools: ["read", "edit"], promptMode: "replace" }],
  ["tools: read, mcp:fs/read_file\nkind: reviewer", { promptMode: "append", spawn: true }],
  [
    "tools: {'my-db*': false, 'a_b_*': false}",
    { disallowedTools: expect.arrayContaining(["mcp__my_db*", "mcp__a_b__*"]) },
  ],
  [
    "mcpServers: {db: {excludeTools: [drop]}}\nfeatures: {multi_agent: false}",
    { disallowedTools: ["mcp__db__drop"], spawn: false },
  ],
  ["agent: reviewer\nsteps: [plan, build]", { spawn: true }],
  ["description: Use when: asked\nAgent: hello\nSteps: 3", { description: expect.stringContaining("Steps: 3") }],
])("reads %j", async (keys, expected) => {
  const { find } = await load({ [`${USER}/agents/a.md`]: md(keys) });
  expect(find("a")).toMatchObject(expected);
});

test("an alias that leads nowhere is named as the cause, and one flaw in many files is one warning", async () => {
  const flawed = Object.fromEntries([1, 2, 3].map((n) => [`.claude/agents/f${n}.md`, md("favourite: blue")]));
  const pi = await delegate(
    [as("poet"), as("Explore")],
    { ...FILES, ...flawed },
    {},
    { config: { models: { aliases: { sonnet: "test/typo" } } } },
  );
  expect(pi.model.last("root").results[0]).toContain("from models.aliases");
  expect(workTools(pi, "explore")).toContain("grep");
  const report = await pi.command("/agents doctor");
  expect(report).toContain('models.aliases.sonnet names "test/typo"');
  expect(report.match(/"favourite".*/g)).toEqual([expect.stringContaining("also in 2 more files")]);
});

test("an extension's tool wins over the Pi tool that has the same name in another host", async () => {
  const own = `export default (pi) => pi.registerTool({ name: "write_file", label: "", description: "Confined",
    parameters: { type: "object", properties: {} }, execute: async () => ({ content: [] }) });`;
  const files = { ".pi/agent/extensions/own.js": own, ".pi/agent/agents/a.md": md("tools: read_file, write_file") };
  expect(workTools(await delegate([as("a")], files), "a")).toEqual(["read", "write_file"]);
});

test("a project that is not trusted gets neither the user's notes nor a role that only the user may start", async () => {
  const files = {
    [`${USER}/agents/a.md`]: md("memory: user\ninfer: false"),
    [`${PROJECT}/agents/a.md`]: md("memory: user"),
  };
  const { memory, isUserOnly } = (await load(files, "assumed")).find("a");
  expect([memory, isUserOnly]).toEqual([undefined, true]);
});

test("roles come from Pi packages and from the plugins that are enabled, with the skills that they name", async () => {
  const manifest = { name: "kit", pi: { skills: ["./skills"], subagents: { agents: ["./team"] } } };
  const skill = (name) => md(`name: ${name}\ndescription: How to`, `ALL OF ${name}`);
  const scene = await setScene(
    { root: [together(as("packed"), spawn("plugged", { agent_type: "on:helper" })), waitAll()] },
    { packages: [SUBAGENTS, "./kit"] },
  );
  const installed = (name) => [`${name}@shop`, [{ scope: "user", installPath: join(scene.home.root, name) }]];
  writeFiles(scene.home.root, {
    ".pi/agent/kit/package.json": manifest,
    ".pi/agent/kit/team/packed.md": md("tools: none\nskills: brewing"),
    ".pi/agent/kit/skills/brewing/SKILL.md": skill("brewing"),
    ".claude/settings.json": { enabledPlugins: { "on@shop": true, "off@shop": false } },
    ".claude/plugins/installed_plugins.json": { version: 2, plugins: Object.fromEntries(["on", "off"].map(installed)) },
    "on/agents/helper.md": md("skills: [baking]"),
    "on/skills/baking/SKILL.md": skill("baking"),
    "off/agents/helper.md": md("description: Off"),
  });
  const pi = openPi(scene, {});
  await pi.prompt();
  expect(systemPrompt(pi, "packed")).toContain("ALL OF brewing");
  expect(systemPrompt(pi, "plugged")).toContain("ALL OF baking");
  expect(roleList(pi)).not.toContain("off:helper");
});
