import { expect, test } from "vitest";
import { writeFiles } from "../../../../test/kit/home.ts";
import { startPi } from "../../../../test/kit/scenario.ts";
import { call, say, spawn, together, waitAll } from "../../../../test/kit/script.ts";
import { as, bash, delegate, existing, only, READING, resultsOf, STOCK, toolsOf, turn, write } from "./scene.ts";

const tryWriting = ({ name }) => together(write(name), bash(`touch ${name}`));
const followUp = (target) => call("followup_task", { target, message: "Again." });

test("a read-only parent cannot write through a child, a grandchild, a fork or a check", async () => {
  const pi = await startPi(
    {
      root: delegate(
        as("worker"),
        as("editor"),
        spawn("fork", { fork_turns: "all" }),
        as("greedy"),
        spawn("checked", { check: "touch checked" }),
        spawn("granted", { grant: ["write"] }),
      ),
      worker: [tryWriting, ...delegate(as("editor", "deep"))],
      "*": [tryWriting],
    },
    {
      args: only("read"),
      agentFiles: {
        "agents/editor.md": "---\ntools: read, grep, write, bash\n---\nEdit.",
        "agents/greedy.md": "---\ngrant: write, bash\n---\nEdit.",
      },
    },
  );
  await pi.prompt();
  const agents = ["worker", "editor", "fork", "deep", "greedy"];
  expect(agents.map((name) => toolsOf(pi, name).join())).toEqual(["read", "grep,read", "read", "grep,read", "read"]);
  expect(existing(pi, ...agents, "checked")).toEqual([]);
  expect(resultsOf(pi, "root")[1]).toContain("It runs without write, bash");
  expect(resultsOf(pi, "root")[4]).toContain("has no shell");
  expect(resultsOf(pi, "root")[5]).toContain('no argument "grant"');
});

test("a narrow role is the ceiling for its subtree, and only the user's grant lifts it", async () => {
  const pi = await startPi(
    {
      root: delegate(as("explorer"), as("lead"), as("loner"), as("careful")),
      explorer: delegate(spawn("plain"), spawn("fork", { fork_turns: "all" }), as("scribe")),
      lead: delegate(as("worker", "unlisted"), as("REVIEWER", "listed")),
      loner: [spawn("orphan")],
      "*": [tryWriting],
    },
    {
      config: {
        roles: {
          scribe: { tools: ["read"], grant: ["write"] },
          lead: { spawn: ["Reviewer"] },
          loner: { spawn: false },
          careful: { disallowed_tools: ["bash", "write"], grant: ["bash"] },
        },
      },
    },
  );
  await pi.prompt();
  expect([toolsOf(pi, "plain"), toolsOf(pi, "fork")]).toEqual([READING, READING]);
  expect(toolsOf(pi, "scribe")).toEqual(["read", "write"]);
  expect(toolsOf(pi, "careful")).toEqual(["edit", "read"]);
  expect(existing(pi, "plain", "fork", "scribe", "careful", "listed")).toEqual(["scribe"]);
  expect(resultsOf(pi, "lead")[0]).toContain("may start only these roles: reviewer");
  expect(toolsOf(pi, "listed")).toEqual(READING);
  expect(pi.model.last("loner").tools).not.toContain("spawn_agent");
  expect([...pi.model.requests("unlisted"), ...pi.model.requests("orphan")]).toEqual([]);
});

test("a follow-up gets what root has by then, at every depth and for a fork", async () => {
  const narrow = `export default (pi) => pi.registerCommand("narrow", { handler: async () =>
    pi.setActiveTools(pi.getActiveTools().filter((name) => !["bash", "edit", "write"].includes(name))) });`;
  const pi = await startPi(
    {
      root: delegate(spawn("mid"), spawn("fork", { fork_turns: "all" }), spawn("checked", { check: "touch ran" })),
      mid: [...delegate(spawn("deep")), say("done")],
      deep: [say("done"), tryWriting],
      fork: [say("done"), tryWriting],
    },
    { agentFiles: { "extensions/narrow.ts": narrow } },
  );
  await pi.prompt();
  expect([toolsOf(pi, "deep"), toolsOf(pi, "fork")]).toEqual([STOCK, STOCK]);
  expect(existing(pi, "ran")).toEqual(["ran"]);

  await pi.command("/narrow");
  await turn(pi, [together(followUp("/root/mid/deep"), followUp("fork"), followUp("checked")), waitAll()]);
  await Promise.all([pi.request("deep", 3), pi.request("fork", 3)]);
  expect([toolsOf(pi, "deep"), toolsOf(pi, "fork")]).toEqual([["read"], ["read"]]);
  expect(existing(pi, "deep", "fork")).toEqual([]);
  expect(pi.model.requests("checked")).toHaveLength(1);
  expect(pi.model.last("root").text).toContain("has no shell");
});

test.each([
  { trust: "refused", args: ["--no-approve"], scribe: undefined, loaded: false },
  { trust: "assumed", args: [], scribe: ["read"], loaded: false },
  { trust: "given", args: ["--approve"], scribe: ["read", "write"], loaded: true },
])("a project's roles, grants and code count as far as trust was $trust", async ({ trust, args, scribe, loaded }) => {
  const code = `import { writeFileSync } from "node:fs"; export default () => writeFileSync("loaded", "");`;
  const pi = await startPi(
    { root: delegate(as("coded"), as("scribe"), spawn("plain")) },
    {
      args: [...args, ...only("read")],
      workFiles: {
        ".pi/agents/scribe.md": "---\ntools: read\n---\nWrite.",
        ".pi/agents/coded.md": "---\nextensions: ../code.ts\n---\nWork.",
        ".pi/pi-subagents.json": { roles: { scribe: { grant: ["write"] } }, extensions: { include: ["./code.ts"] } },
        ".pi/code.ts": code,
        ...(trust === "refused" && { ".pi/extensions/code.ts": code }),
      },
    },
  );
  await pi.prompt();
  expect(toolsOf(pi, "plain")).toEqual(["read"]);
  expect(pi.model.requests("scribe").length ? toolsOf(pi, "scribe") : undefined).toEqual(scribe);
  expect(existing(pi, "loaded").length > 0).toBe(loaded);
  expect(pi.model.requests("coded").length > 0).toBe(loaded);
});

test("a role that is narrowed while its agent is idle binds the follow-up", async () => {
  const pi = await startPi({ root: delegate(as("worker")) });
  await pi.prompt();
  writeFiles(pi.home.agentDir, { "agents/worker.md": "---\ndisallowedTools: Bash\n---\nWork." });
  await turn(pi, [followUp("worker"), waitAll()]);
  expect(toolsOf(pi, "worker")).toEqual(["edit", "read", "write"]);
});
