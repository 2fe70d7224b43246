import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseFrontmatter } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { PI_PACKAGE, REPO, writeFiles } from "../../../../test/kit/home.ts";
import { openPi, setScene, startPi } from "../../../../test/kit/scenario.ts";
import { spawn } from "../../../../test/kit/script.ts";
import { as, delegate, resultsOf, STOCK, toolsOf, turn } from "./scene.ts";

test.each([
  ["pi-subagents", join(REPO, "node_modules/pi-subagents/agents")],
  ["Pi", join(PI_PACKAGE, "examples/extensions/subagent/agents")],
])("each agent file of %s runs with its restrictions or is refused with a true reason", async (_, folder) => {
  const files = readdirSync(folder).map((file) => parseFrontmatter(readFileSync(join(folder, file), "utf8")));
  const scene = await setScene(
    { root: delegate(...files.map(({ frontmatter }, index) => as(frontmatter.name, `a${index}`))) },
    { models: [{}, { id: "claude-sonnet-4-5" }, { id: "claude-haiku-4-5" }] },
  );
  symlinkSync(folder, join(scene.home.agentDir, "agents"), "junction");
  const pi = openPi(scene, {});
  await pi.prompt();

  const outcomes = files.map(({ frontmatter: { runner, tools, model = "scripted" }, body }, index) => {
    const [name, result] = [`a${index}`, resultsOf(pi, "root")[index]];
    const listed = tools?.split(/,\s*/).filter((tool) => !["contact_supervisor", "watchdog_diff"].includes(tool));
    const absent = listed?.filter((tool) => ![...STOCK, "grep", "find", "ls"].includes(tool)) ?? [];
    if (runner) {
      expect(result).toMatch(/\.md:\d+: .*runner/);
      expect(pi.model.requests(name)).toEqual([]);
      return "refused";
    }
    expect(JSON.parse(result).note).toBe(
      absent.length ? `It runs without ${absent.join(", ")}, which you lack.` : undefined,
    );
    expect(toolsOf(pi, name)).toEqual(listed?.filter((tool) => !absent.includes(tool)).toSorted() ?? STOCK);
    expect(pi.model.last(name).body.model).toBe(model);
    expect(pi.model.last(name).messages[0].text).toContain(body.trim());
    return "ran";
  });
  expect(outcomes.filter((outcome) => outcome === "ran").length).toBeGreaterThanOrEqual(4);
});

test("a model is the call's, else the role's, else the parent's, and never a guess", async () => {
  const roles = {
    thrifty: { model: "small-1" },
    gone: { model: "retired" },
    vague: { model: "fast" },
    claude: { model: "haiku" },
  };
  const scene = await setScene(
    {
      root: delegate(
        as("gone"),
        as("vague"),
        spawn("fast", { model: "fast" }),
        spawn("small", { model: "small" }),
        as("thrifty", "called", { model: "small-2" }),
        as("thrifty"),
        as("claude"),
        spawn("family", { model: "haiku" }),
      ),
      thrifty: delegate(spawn("deep")),
    },
    { config: { roles }, models: [{}, { id: "small-1" }, { id: "small-2" }] },
  );
  const { providers } = JSON.parse(readFileSync(join(scene.home.agentDir, "models.json"), "utf8"));
  const other = {
    ...providers.test,
    models: [
      { id: "rocket-fast" },
      ...["9", "10-20300101", "10", "4-5"].map((version) => ({ id: `claude-haiku-${version}` })),
    ],
  };
  writeFiles(scene.home.agentDir, { "models.json": { providers: { ...providers, other } } });
  const pi = openPi(scene, {});
  await pi.prompt();
  const [gone, vague, fast, small, called] = resultsOf(pi, "root");
  expect(gone).toContain('"retired" is not available');
  for (const refusal of [vague, fast]) expect(refusal).toMatch(/"fast" is not available.*other\/rocket-fast/);
  expect(small).toMatch(/ambiguous.*test\/small-1, test\/small-2/);
  expect(resultsOf(pi, "root")[7]).toContain("ambiguous");
  expect(JSON.parse(called).model).toBe("test/small-2");
  expect(Object.fromEntries(pi.model.all.map(({ name, body }) => [name, body.model]))).toEqual({
    root: "scripted",
    called: "small-2",
    thrifty: "small-1",
    deep: "small-1",
    claude: "claude-haiku-10",
  });
});

test("a call can choose only among the scoped models, and a role among all", async () => {
  const pi = await startPi(
    { root: delegate(spawn("out", { model: "test/dear" }), spawn("in", { model: "cheap" }), as("pinned")) },
    {
      args: ["--models", "test/scripted,test/cheap"],
      models: [{}, { id: "cheap" }, { id: "dear" }],
      config: { roles: { pinned: { model: "dear" } } },
    },
  );
  await pi.prompt();
  expect(resultsOf(pi, "root")[0]).toMatch(/not available\. Nearest choices: (test\/(cheap|scripted)(, |\.$)){2}/);
  expect(pi.model.requests("out")).toEqual([]);
  expect([pi.model.last("in").body.model, pi.model.last("pinned").body.model]).toEqual(["cheap", "dear"]);
});

test("a broken file costs one role, loose YAML keeps its limits, and 500 roles take bounded room", async () => {
  const description = "Use when: tests fail. Example: user: fix it";
  const pi = await startPi(
    { root: delegate(as("broken"), as("loose"), as("good")) },
    {
      agentFiles: {
        "agents/broken.md": "---\ntools: [read\n---\nWork.",
        "agents/good.md": "Work.",
        "../../.claude/agents/loose.md": `---\nname: loose\ndescription: ${description}\ntools: Read, Glob\n---\nWork.`,
      },
    },
  );
  await pi.prompt();
  const roleList = (agent) =>
    pi.model
      .last(agent)
      .body.tools.find((tool) => tool.function.name === "spawn_agent")
      .function.description.split("Roles:\n")[1];
  expect(pi.notices.filter((text) => /broken\.md:\d/.test(text))).toHaveLength(1);
  expect(resultsOf(pi, "root")[0]).toContain(join(pi.home.agentDir, "agents/broken.md"));
  expect([toolsOf(pi, "loose"), toolsOf(pi, "good")]).toEqual([["find", "read"], STOCK]);
  expect(roleList("root")).toContain(`loose (no shell or edits): ${description}`);

  const many = Array.from({ length: 500 }, (_, index) => [
    `agents/role-${index}.md`,
    `---\ndescription: ${"long ".repeat(50)}\n---\nPROMPT ${index}.`,
  ]);
  writeFiles(pi.home.agentDir, Object.fromEntries(many));
  await turn(pi, delegate(as("role-499", "last")));
  expect(pi.model.last("last").text).toContain("PROMPT 499.");
  for (const agent of ["root", "last"]) {
    expect(roleList(agent)).toMatch(/^default [^]*\nMore: list_agents.*$/);
    expect(roleList(agent).length).toBeLessThanOrEqual(3300);
  }
});
