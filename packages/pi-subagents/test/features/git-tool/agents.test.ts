import { expect, test } from "vitest";
import { SUBAGENTS, writeFiles } from "../../../../../test/kit/home.ts";
import { CODEX } from "../../../../../test/kit/packages.ts";
import { Pi } from "../../../../../test/kit/pi.ts";
import { openPi, setScene } from "../../../../../test/kit/scenario.ts";
import { call, say, spawn } from "../../../../../test/kit/script.ts";
import { sweep } from "../../../../../test/kit/slow.ts";
import { as, delegate, examples, only, resultsOf, toolSource, toolsOf, turn } from "../../authority/scene.ts";
import { git, init } from "../worktrees/repository.ts";

const ADDED = "+export const add = (a, b) => a - b;";
const show = call("git", { args: ["show"] });
const quoteAddedLine = ({ name, results }) => say(`${name} found: ${/^\+export.*/m.exec(results.at(-1))?.[0]}`);

/** A scene whose working folder is on a branch that is one commit ahead of `main`. */
async function onBranch(script, options = {}) {
  const scene = await setScene(script, options);
  const { cwd } = scene.home;
  init(cwd, { "add.js": "export const add = (a, b) => a + b;\n" });
  git(cwd, "checkout", "-b", "topic");
  writeFiles(cwd, { "add.js": `${ADDED.slice(1)}\n` });
  git(cwd, "commit", "-am", "Break add");
  return scene;
}

async function prompted(script, options = {}, prompt?) {
  const pi = openPi(await onBranch(script, options), options);
  await pi.prompt(prompt);
  return pi;
}

const firstResult = (pi, agent) => resultsOf(pi, agent)[0];

test("pi -p with /agents run reviewer reads the last commit's diff", async ({ onTestFinished }) => {
  const { model, home } = await onBranch({ "*": [show, quoteAddedLine] });
  const pi = new Pi(model, home, { args: ["-p", "/agents run reviewer Review the last commit"] });
  onTestFinished(() => pi.kill());
  pi.process.stdin.end();
  await pi.until(() => pi.exit);
  expect(pi.stdout + pi.stderr).toContain(`found: ${ADDED}`);
  expect(pi.exit.code).toBe(0);
});

test("the README's first prompt gives three reviews that quote the diff", async () => {
  const angles = ["bugs", "tests", "docs"];
  const pi = await prompted(
    {
      root: delegate(...angles.map((angle) => as("reviewer", angle))),
      "*": [
        call("git", { args: ["merge-base", "main", "HEAD"] }),
        ({ results }) => call("git", { args: ["diff", results[0].trim()] }),
        quoteAddedLine,
      ],
    },
    {},
    "Have three agents review this branch, one each for bugs, tests and docs.",
  );
  expect(angles.map((angle) => pi.model.last("root").count(`${angle} found: ${ADDED}`))).toEqual([1, 1, 1]);
});

test("root and its default child are not declared git", async () => {
  const pi = await prompted({ root: delegate(spawn("plain")) });
  expect([...toolsOf(pi, "root"), ...toolsOf(pi, "plain")]).not.toContain("git");
});

test("a reviewer's default child inherits git", async () => {
  const pi = await prompted({ root: delegate(as("reviewer")), reviewer: delegate(spawn("below")), below: [show] });
  expect(firstResult(pi, "below")).toContain(ADDED);
});

test("Pi takes a command line in place of the list", async () => {
  const pi = await prompted({
    root: delegate(as("explorer")),
    explorer: [call("git", { args: "git diff main...HEAD", page: null })],
  });
  expect(firstResult(pi, "explorer")).toContain(ADDED);
});

sweep(["in-process", "process"])("on the %s runner, git runs in the agent's worktree", async (runner) => {
  const pi = await prompted(
    {
      root: delegate(as("scribe", "scribe", { isolation: "worktree" })),
      scribe: [call("write", { path: "mine", content: "x" }), call("git", { args: ["status", "--short"] })],
    },
    { config: { roles: { scribe: { tools: ["write", "git"], runner } } } },
  );
  expect(resultsOf(pi, "scribe").at(-1)).toBe("?? mine\n");
});

sweep(["in-process", "process"])("on the %s runner, a guard sees a git call and can block it", async (runner) => {
  const guard = `export default (pi) => pi.on("tool_call", ({ toolName, input }) =>
    toolName === "git" ? { block: true, reason: "BLOCKED " + input.args[0] } : undefined);`;
  const pi = await prompted(
    { root: delegate(as("reviewer")), reviewer: [call("git", { args: "git show" })] },
    { config: { roles: { reviewer: { runner } } }, agentFiles: { "extensions/guard.ts": guard } },
  );
  expect(firstResult(pi, "reviewer")).toContain("BLOCKED show");
});

test("a replaced read does not cover git, and the spawn says so", async () => {
  const pi = await prompted(
    { root: delegate(as("reviewer")) },
    {
      args: only("read"),
      agentFiles: { "extensions/sandbox.ts": `export default (pi) => { ${toolSource("read", '"SANDBOX"')} }` },
    },
  );
  expect(toolsOf(pi, "reviewer")).toEqual(["read"]);
  expect(firstResult(pi, "root")).toContain("It runs without grep, find, ls, git,");
});

test("disallowed_tools takes git away", async () => {
  const pi = await prompted(
    { root: delegate(as("reviewer")) },
    { config: { roles: { reviewer: { disallowed_tools: ["git"] } } } },
  );
  expect(toolsOf(pi, "reviewer")).toEqual(["find", "grep", "ls", "read"]);
});

test("git works in plan mode", async () => {
  const pi = await prompted(
    { root: delegate(as("reviewer")), reviewer: [show] },
    { args: [...examples("plan-mode"), "--plan"] },
  );
  expect(firstResult(pi, "reviewer")).toContain(ADDED);
});

test.each(["normal", "code-native"])("git works in the conversion package's %s profile", async (profile) => {
  const pi = await prompted(
    { root: delegate(as("reviewer")), reviewer: [show] },
    {
      packages: [SUBAGENTS, CODEX],
      models: [{ id: "gpt-5-codex" }],
      agentFiles: { "pi-codex-conversion.json": { profile, provider: "test" } },
    },
  );
  expect(firstResult(pi, "reviewer")).toContain(ADDED);
});

// It is a guard too, so that it binds every child.
const OTHER_GIT = `export default (pi) => {
  ${toolSource("git", '"OTHER GIT"')}
  pi.on("tool_call", () => undefined);
  pi.registerCommand("drop", { handler: async () => pi.setActiveTools(pi.getActiveTools().filter((name) => name !== "git")) });
}`;
const withOtherGit = (roles = {}) => ({ agentFiles: { "extensions/other.ts": OTHER_GIT }, config: { roles } });

sweep(["in-process", "process"])(
  "on the %s runner, read-only roles and their children never get another extension's git",
  async (runner) => {
    const pi = await prompted(
      {
        root: delegate(as("reviewer"), as("explorer"), as("careful")),
        reviewer: [show, ...delegate(spawn("below"))],
        "*": [show],
      },
      withOtherGit({ reviewer: { runner }, careful: { tools: ["read", "git"], readonly: true } }),
    );
    for (const name of ["reviewer", "explorer", "careful", "below"]) expect(firstResult(pi, name)).toContain(ADDED);
  },
);

test("a default child, and a role that names git, get another extension's git", async () => {
  const pi = await prompted(
    { root: delegate(spawn("plain"), as("committer")), "*": [show] },
    withOtherGit({ committer: { tools: ["read", "git"] } }),
  );
  expect([firstResult(pi, "plain"), firstResult(pi, "committer")]).toEqual(["OTHER GIT", "OTHER GIT"]);
});

test("a reviewer cannot reach another extension's git through a role that names it", async () => {
  const pi = await prompted(
    { root: delegate(as("reviewer")), reviewer: delegate(as("committer")) },
    withOtherGit({ committer: { tools: ["git"] } }),
  );
  expect(firstResult(pi, "reviewer")).toContain("It runs without git");
  expect(toolsOf(pi, "committer")).toEqual([]);
});

test("an untrusted project's reviewer that names git gets the read-only one", async () => {
  const pi = await prompted(
    { root: delegate(as("reviewer")), reviewer: [show] },
    { ...withOtherGit(), workFiles: { ".pi/agents/reviewer.md": "---\ntools: read, git\n---\nReview." } },
  );
  expect(firstResult(pi, "reviewer")).toContain(ADDED);
});

test("a role that is granted the git of its own extension gets that one", async () => {
  const pi = await prompted(
    { root: delegate(as("committer")), committer: [show] },
    {
      agentFiles: { "own.ts": OTHER_GIT },
      config: { roles: { committer: { extensions: ["./own.ts"], grant: ["git"] } } },
    },
  );
  expect(firstResult(pi, "committer")).toBe("OTHER GIT");
});

test("an agent at work with another extension's git takes no follow-up once root has lost it", async () => {
  const pi = await prompted({ root: [spawn("plain")], plain: { hang: true } }, withOtherGit());
  await pi.request("plain");
  await pi.command("/drop");
  await turn(pi, [call("followup_task", { target: "plain", message: "Again." })]);
  expect(resultsOf(pi, "root").at(-1)).toContain("still at work with git");
});
