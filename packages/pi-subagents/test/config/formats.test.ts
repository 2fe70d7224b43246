import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { load, md, scratch, USER } from "./scratch.ts";

const READ_ONLY = ["read", "grep", "find", "ls", "git:read-only"];
const read = async (keys) => (await load({ [`${USER}/agents/a.md`]: md(keys) })).roles.get("a");

test.each([
  [
    "tools: read\nmodel: inherit",
    { tools: ["read"], spawn: true, promptMode: "append", prompt: "Do it.", model: undefined },
  ],
  [
    "budget: {turns: 3}\nspawn: [Explorer]\nfork_turns: 2\ncheck: npm test\nisolation: worktree\nrunner: process",
    {
      budget: { turns: 3 },
      spawn: ["explorer"],
      forkTurns: 2,
      check: "npm test",
      isolation: "worktree",
      runner: "process",
    },
  ],
  ["output_schema:\n  type: object\nthinking: off", { outputSchema: { type: "object" }, thinking: "off" }],
  ["tools:", { tools: [] }],
  ["tools: *", { tools: undefined }],
  ["grant: [bash]", { grant: [], ignored: ["grant"] }],
  [
    "max_turns: 5\ninherit_context: true\nisolated: true",
    { budget: { turns: 5 }, forkTurns: "all", extensions: false, spawn: false },
  ],
  [
    "max_turns: 0\nallowed_subagents: a, b\ntools: read, ext:lens/x",
    { spawn: ["a", "b"], tools: ["read", "ext:lens/x"] },
  ],
  [
    "tools: read, subagent, mcp:my-db, mcp:a/b\nallowedAgents: x",
    { tools: ["read", "mcp__my_db__*", "mcp__a__b"], spawn: ["x"] },
  ],
  [
    "allowedAgents: x\ntimeoutMs: 90000",
    { spawn: false, budget: { minutes: 1.5 }, promptMode: "replace", skills: false },
  ],
  ["allowNestedSubagents: true\nmaxSubagentDepth: 1", { spawn: false }],
  ["allowNestedSubagents: false\nbudget: {turns: 3}", { spawn: false }],
  ["disallowedTools: WebSearch", { disallowedTools: ["WebSearch", "web_search", "web_run", "get_search_content"] }],
  [
    "features: {shell_tool: false}\nmcp_servers: {a: {enabled: false}, b: {disabled_tools: [drop]}, c: {url: x}}",
    { disallowedTools: ["mcp__a__*", "mcp__b__drop", "bash"] },
  ],
  ["mcpServers:\n  - db\n  - web: {command: x}", { disallowedTools: [], ignored: ["mcpServers"] }],
  [
    "excludeTools: a\ndisallowedTools: Bash(rm *)\npermission:\n  write: deny",
    { disallowedTools: ["bash", "a", "write"] },
  ],
  ["permission:\n  bash: ask", { needsPermissionSystem: true }],
  [
    "tools: Read, Glob, MultiEdit, WebFetch, Bash(git log, git diff), mcp__db",
    { tools: ["read", "find", "edit", "WebFetch", "git:read-only", "mcp__db__*"], spawn: false },
  ],
  ["tools: Read, Agent(a, b)", { tools: ["read"], spawn: ["a", "b"] }],
  ["disallowedTools: Task\neffort: max\nmaxTurns: 4", { spawn: false, thinking: "max", budget: { turns: 4 } }],
  ["permissionMode: plan", { tools: READ_ONLY }],
  ["permissionMode: plan\ntools: Read, Bash", { tools: ["read"] }],
  [
    'description: Use when: asked. Context: x\nuser: "hi"\n--- e.g.\ntools: Read',
    { description: 'Use when: asked. Context: x\nuser: "hi"\n--- e.g.', tools: ["read"] },
  ],
  ["tools:read\nDisallowed-Tools: “bash”", { tools: ["read"], disallowedTools: ["bash"] }],
])("reads %j", async (keys, expected) => {
  const role = await read(keys);
  expect(role.refusal).toBeUndefined();
  expect(role).toMatchObject(expected);
});

test.each([
  ["model: x\ndisalowed_tools: bash", /a\.md:3: "disalowed_tools".*"disallowed_tools"/],
  ["description: a: b\ntoosl: read", /a\.md:3: "toosl"/],
  ["description: a\n  tools: read", /a\.md:3: .*part of the description/],
  ["model: x\ntools: [read", /a\.md:3: .*not valid YAML/],
  ["tools: read\ntools: bash", /a\.md:3: .*twice/],
  ["tools: -bash", /tool names/],
  [`tools: ${"a ".repeat(1001)}`, /1,000 entries/],
  ["#\n".repeat(5001), /5,000 lines/],
  ["hooks:\n  PreToolUse: [x]", /hooks/],
  ["launcher: jail", /wrapper/],
  ["mcp_servers: {a: {enabled_tools: [b]}}", /enabled_tools/],
  ["default_permissions: locked", /looks like a restriction/],
  ["machine: far", /another machine/],
  ["toolBudget: {hard: 3}", /tool calls/],
  ["permissionMode: plna", /one of plan/],
  ["permissions:\n  bash: ask", /pi-permission-system/],
  ["permission: {bash: ask}", /pi-permission-system/],
  ["budget: {turn: 3}", /one of turns/],
  ["max_turns: lots", /a number/],
  [`output_schema: ${'{"a":'.repeat(33)}1${"}".repeat(33)}`, /32 levels/],
  [`output_schema: {title: ${"x".repeat(65_536)}}`, /64 KiB/],
  [`description: ${"x".repeat(262_144)}`, /256 KiB/],
])("refuses a role (%#)", async (keys, reason) => {
  expect((await read(keys)).refusal).toMatch(reason);
});

test("reads Codex's TOML, paths, profiles and overrides", async () => {
  // With no sandbox to be had, a read-only role keeps to the tools that read.
  vi.stubEnv("PATH", "");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { top, load } = scratch({
    "home/.codex/agents/x.toml": `name = "Docs"\ndeveloper_instructions = """\nRead."""\nsandbox_mode = "read-only"\nmodel_reasoning_effort = "none"`,
    "home/.codex/agents/bad.toml": 'name = "bad"\nmodel = ',
    "home/.claude/agents/asks.md": md("permission:\n  bash: ask"),
    [`${USER}/agents/lite.md`]: "Only a prompt.",
    [`${USER}/agents/sample.md`]: "Write workflows such as\n```yaml\nname: CI\n```",
    [`${USER}/agents/deep/n.md`]: md("name: n\npackage: p\naliases: enn\ntools: read, ./t.ts"),
    [`${USER}/subagents.json`]: { maxConcurrent: 2, agents: { lite: { tools: "none", maxTurns: 2 } } },
    [`${USER}/settings.json`]: { subagents: { agentOverrides: { worker: { disabled: true }, scout: { model: "m" } } } },
  });
  const { find, roles } = await load();
  expect(find("docs")).toMatchObject({ prompt: "Read.", tools: READ_ONLY, thinking: "off" });
  expect(() => find("bad")).toThrow(/bad\.toml:2/);
  expect(() => find("asks")).toThrow(/pi-permission-system/);
  expect(find("lite")).toMatchObject({ prompt: "Only a prompt.", tools: [], budget: { turns: 2 } });
  expect(find("sample").prompt).toContain("name: CI");
  expect(find("ENN")).toMatchObject({ name: "p.n", extraExtensions: [join(top, USER, "agents/deep/t.ts")] });
  expect([roles.has("worker"), roles.has("scout")]).toEqual([false, false]);
});

test.each([
  ["pi-subagents/agents", false],
  ["@earendil-works/pi-coding-agent/examples/extensions/subagent/agents", true],
])("every agent file in %s keeps its restrictions or is refused for its runner", async (path, spawn) => {
  const folder = fileURLToPath(new URL(`../../../../node_modules/${path}`, import.meta.url));
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  expect(files.length).toBeGreaterThan(3);
  const { find, warnings } = await load(
    Object.fromEntries(files.map(([name, text]) => [`${USER}/agents/${name}`, text])),
  );
  expect(warnings.filter((warning) => !warning.includes("external program"))).toEqual([]);
  for (const [file, text] of files) {
    const value = (key) => new RegExp(`^${key}: (.*)$`, "m").exec(text)?.[1];
    if (text.includes("type: external-cli")) {
      expect(() => find(value("name")), file).toThrow(/external program \("external-cli"\)/);
      continue;
    }
    const role = find(value("name"));
    const tools = value("tools")
      ?.split(", ")
      .filter((name) => !["contact_supervisor", "watchdog_diff"].includes(name));
    expect([role.tools, role.model, role.thinking, role.spawn], file).toEqual([
      tools,
      value("model"),
      value("thinking"),
      spawn,
    ]);
    expect(role.prompt.length > 50 && text.includes(role.prompt), file).toBe(true);
  }
});
