// Files that are not UTF-8 are never garbled, and never leave an agent with more than they allow.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../../../test/kit/home.ts";
import { openPi, setScene } from "../../../../test/kit/scenario.ts";
import { spawn, together, waitAll } from "../../../../test/kit/script.ts";
import { openTui } from "../../../../test/kit/tui.ts";
import { ADVICE, ENCODINGS, gbk } from "./encodings.ts";
import { load, md, USER } from "./scratch.ts";

describe.each(Object.entries(ENCODINGS))("in %s", (_name, encode) => {
  test("a role is refused under the name that it declares, and no built-in runs in its place", async () => {
    const { find, warnings } = await load({
      [`${USER}/agents/mine.md`]: encode(md("name: worker\ntools: read", "审查")),
      [`${USER}/agents/default.md`]: encode(md("tools: read", "审查")),
      "home/.codex/agents/other.toml": encode('name = "reviewer"\r\ndeveloper_instructions = "审查"'),
    });
    expect(() => find("worker")).toThrow(`mine.md${ADVICE}`);
    expect(() => find("default")).toThrow(`default.md${ADVICE}`);
    expect(() => find("reviewer")).toThrow(`other.toml${ADVICE}`);
    expect(warnings).toEqual(Array(3).fill(expect.stringContaining(ADVICE)));
    expect(find("explorer").name).toBe("explorer");
  });

  test.each([
    ["pi-subagents.json", { limits: { depth: 1 }, roles: { a: { description: "审查" } } }],
    ["subagents.json", { agents: { worker: { description: "审查", tools: [] } } }],
    ["settings.json", { subagents: { agentOverrides: { worker: { description: "审查", tools: [] } } } }],
  ])("%s is an error", async (name, settings) => {
    const { error } = await load({ [`${USER}/${name}`]: encode(JSON.stringify(settings)) });
    expect(error).toContain(name + ADVICE);
  });

  test("Pi's settings are left to Pi when they hold nothing of ours", async () => {
    expect((await load({ [`${USER}/settings.json`]: encode('{ "theme": "审查" }') })).error).toBeUndefined();
  });

  test("a workflow is refused, and the built-in does not run in its place", async () => {
    const script = encode('export const meta = { description: "审查" };');
    const { find } = await load({ [`${USER}/workflows/review.js`]: script });
    expect(() => find("review")).toThrow(`review.js${ADVICE}`);
  });
});

test("UTF-8 as Notepad saves it, with a BOM and CRLF, is read", async () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const { find, warnings } = await load({
    [`${USER}/agents/a.md`]: saved(md("tools: read\nmemory: user", "审查\ncafé")),
    [`${USER}/agent-memory/a/MEMORY.md`]: saved("- 审查\n"),
    [`${USER}/workflows/w.js`]: saved('export const meta = {\n  description: "审查",\n};'),
  });
  expect(find("a")).toMatchObject({ prompt: "审查\ncafé", tools: ["read"], memory: { notes: "- 审查" } });
  expect([find("w").description, warnings]).toEqual(["审查", []]);
});

test("the user is told at start-up of a role file in GBK, and again on running it", async () => {
  const scene = await setScene({}, { agentFiles: { "agents/worker.md": "" } });
  writeFileSync(join(scene.home.agentDir, "agents/worker.md"), gbk(md("tools: read", "审查")));
  const tui = await openTui(scene, { columns: 250 });
  await tui.see(`worker.md${ADVICE}; role "worker" cannot run`);
  tui.submit("/agents run worker Look around.");
  await tui.see(/Role "worker" cannot run: \S+worker\.md:1: the file's encoding is not UTF-8/);
  expect(scene.model.all).toEqual([]);
});

test("a skill in GBK stops its agent, and notes in GBK are left out, each with the reason", async () => {
  const calls = together(spawn("a", { agent_type: "skilled" }), spawn("b", { agent_type: "noting" }));
  const scene = await setScene({ root: [calls, waitAll()] });
  const files = ["skills/style/SKILL.md", "agent-memory/noting/MEMORY.md"];
  writeFiles(scene.home.agentDir, {
    "agents/skilled.md": md("skills: [style]"),
    "agents/noting.md": md("memory: user"),
    ...Object.fromEntries(files.map((file) => [file, ""])),
  });
  for (const file of files) writeFileSync(join(scene.home.agentDir, file), gbk(md("description: Style", "审查")));
  const pi = openPi(scene, {});
  await pi.prompt();
  for (const file of files) expect(pi.model.last("root").text).toContain(file + ADVICE);
  expect([pi.model.requests("a").length, pi.model.requests("b").length]).toEqual([0, 1]);
  expect(await pi.command("/agents doctor")).toContain(`MEMORY.md${ADVICE}`);
});

test.each([
  ["is in GBK", gbk(md("name: 审查\ntools: read"))],
  ["is in UTF-16", ENCODINGS["UTF-16LE"](md("name: 审查\ntools: read"))],
  ["has no end to its frontmatter", "---\nname: 审查\ntools: read\n"],
])("when a file with a name in Chinese %s, no wider role of that name runs", async (_, narrow) => {
  const { find } = await load({
    [`${USER}/agents/narrow.md`]: narrow,
    "home/.claude/agents/wide.md": md("name: 审查"),
  });
  expect(() => find("审查")).toThrow("narrow.md:1:");
  expect(find("worker").name).toBe("worker");
});
