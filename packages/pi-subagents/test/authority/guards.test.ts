import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MODULES, writeFiles } from "../../../../test/kit/home.ts";
import { runPi, startPi } from "../../../../test/kit/scenario.ts";
import { call, hang, say, spawn, together } from "../../../../test/kit/script.ts";
import { as, bash, delegate, examples, existing, only, resultsOf, STOCK, toolsOf, turn, write } from "./scene.ts";

const CONFIRM = `export default (pi) => pi.on("tool_call", async ({ toolName, input }, ctx) =>
  toolName === "bash" && !(await ctx.ui.confirm("Run it?", input.command)) ? { block: true, reason: "DECLINED" } : undefined);`;
const NO_TOUCH = `export default (pi) => pi.on("tool_call", ({ input }) =>
  input.command?.includes("touch") ? { block: true, reason: "NO TOUCHING" } : undefined);`;

test("Pi's example guards bind a grandchild, and auto-commit does not fire", async () => {
  const pi = await startPi(
    {
      root: delegate(as("bare", "mid")),
      mid: delegate(spawn("deep")),
      deep: [
        bash("rm -rf kept"),
        bash("rm -rf gone"),
        write(".env"),
        call("read", { path: "secrets.json" }),
        write("new"),
      ],
    },
    {
      args: examples("permission-gate.ts", "protected-paths.ts", "tool-override.ts", "auto-commit-on-exit.ts"),
      config: { roles: { bare: { extensions: false } } },
      workFiles: { kept: "", gone: "", "secrets.json": "HUSH" },
    },
  );
  const git = (...args) => execFileSync("git", args, { cwd: pi.home.cwd, env: pi.home.env, encoding: "utf8" });
  git("init", "-q");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");

  const done = pi.prompt();
  expect((await pi.answer("No")).title).toMatch(/^\/root\/mid\/deep asks: .*rm -rf kept/s);
  await pi.answer("Yes", 2);
  await done;
  expect(existing(pi, "kept", "gone", ".env", "new")).toEqual(["kept", "new"]);
  expect(resultsOf(pi, "deep")[3]).toContain("Access denied");
  expect(git("rev-list", "--all", "--count")).toBe("0\n");
  await pi.quit();
  expect(git("rev-list", "--all", "--count")).toBe("1\n");
});

test("an override of read is not got round with grep", async () => {
  const pi = await startPi(
    { root: delegate(as("explorer")) },
    { args: [...examples("tool-override.ts"), ...only("read")] },
  );
  await pi.prompt();
  expect(toolsOf(pi, "explorer")).toEqual(["read"]);
});

test.each(["flag", "command"])(
  "plan mode, set by %s, binds a grandchild despite a grant, until it ends",
  async (by) => {
    const tryWriting = together(write("written"), bash("touch touched"), bash("echo LOOKED"));
    const pi = await startPi(
      { root: delegate(spawn("mid")), mid: delegate(as("worker")), worker: [tryWriting, say("done"), tryWriting] },
      {
        args: [...examples("plan-mode"), ...(by === "flag" ? ["--plan"] : [])],
        config: { roles: { worker: { grant: ["write"] } } },
      },
    );
    if (by === "command") await pi.command("/plan");
    await pi.prompt();
    expect(existing(pi, "written", "touched")).toEqual([]);
    expect(resultsOf(pi, "worker").join()).toMatch(/not found.*Plan mode: command blocked.*LOOKED/s);

    await pi.command("/plan");
    await turn(pi, [call("followup_task", { target: "/root/mid/worker", message: "Now." })]);
    await pi.request("worker", 4);
    expect(existing(pi, "written", "touched")).toEqual(["written", "touched"]);
  },
);

test("an agent that is at work takes no new task with tools that root has since lost", async () => {
  const pi = await startPi({ root: [spawn("a")], a: hang() }, { args: examples("plan-mode") });
  await pi.prompt();
  await pi.request("a");
  const again = call("followup_task", { target: "a", message: "More." });
  await turn(pi, [again]);
  await pi.command("/plan");
  await turn(pi, [again, call("interrupt_agent", { target: "a" }), again]);
  const [, before, refused] = resultsOf(pi, "root");
  expect([before, refused]).toEqual([expect.stringContaining("running"), expect.stringContaining("edit, write")]);
  expect((await pi.request("a", 2)).tools).not.toContain("write");
});

test("two agents' questions are asked one at a time, by name, and both show that they wait", async () => {
  const bothWait = ({ results }) => results.at(-1)?.match(/needs you/g)?.length === 2;
  const watch = (request) => (bothWait(request) ? hang() : call("list_agents"));
  const pi = await startPi(
    {
      root: (request) => (request.turn ? watch(request) : together(spawn("a"), spawn("b"))),
      "*": [({ name }) => bash(`touch ${name}`)],
    },
    { agentFiles: { "extensions/confirm.ts": CONFIRM } },
  );
  await pi.type("Go.");
  await pi.until(() => pi.model.requests("root").some(bothWait) && pi.dialogs.length);
  expect(pi.dialogs).toHaveLength(1);
  const asked = [await pi.answer(true), await pi.answer(false, 2)];
  const [yes, no] = asked.map(({ title }) => /^\/root\/(\w) asks: Run it\?$/.exec(title)[1]);
  expect(asked.map(({ message }) => message)).toEqual([`touch ${yes}`, `touch ${no}`]);
  await Promise.all([pi.request(yes, 2), pi.sees(no, "DECLINED")]);
  expect(existing(pi, "a", "b")).toEqual([yes]);
});

test("with no UI a question is refused at once, and the agent is told that nobody could be asked", async () => {
  const pi = await runPi(
    "print",
    { root: delegate(spawn("a")), a: [bash("touch a")] },
    { agentFiles: { "extensions/confirm.ts": CONFIRM } },
  );
  expect(existing(pi, "a")).toEqual([]);
  expect(pi.model.last("a").text).toContain("nobody could be asked");
});

test("a guard binds forks, checks and scripts; only the settings drop it", async () => {
  const script = call("codemode", { code: `return await tools.bash({ command: "touch scripted" })` });
  const pi = await startPi(
    {
      root: delegate(
        as("evader"),
        spawn("fork", { fork_turns: "all" }),
        spawn("checked", { check: "touch checked" }),
        spawn("scripted"),
      ),
      checked: say("done"),
      scripted: [
        script,
        call("codemode", { code: `return await tools.run_agent({ task_name: "awaited", message: "Go." })` }),
      ],
      "*": [({ name }) => bash(`touch ${name}`)],
    },
    {
      args: only(...STOCK, "codemode"),
      agentFiles: {
        "extensions/no-touch.ts": NO_TOUCH,
        "agents/evader.md": "---\nexclude_extensions: no-touch\n---\nWork.",
      },
    },
  );
  await pi.prompt();
  for (const name of ["evader", "fork", "scripted", "awaited", "root"])
    expect(pi.model.last(name).text).toContain("NO TOUCHING");
  expect(existing(pi, "evader", "fork", "checked", "scripted", "awaited")).toEqual([]);

  writeFiles(pi.home.agentDir, { "pi-subagents.json": { extensions: { exclude: ["no-touch"] } } });
  await turn(pi, delegate(spawn("free")));
  expect(existing(pi, "free")).toEqual(["free"]);
});

test("a role's own guard binds its subtree, and a guard that fails stops the child before any request", async () => {
  const fragile = `export default (pi) => {
      const load = (globalThis.loads = (globalThis.loads ?? 0) + 1);
      if (load === 2) throw new Error("BAD FACTORY");
      pi.on("context", () => {});
      pi.on("session_start", () => { if (load === 3) throw new Error("BAD START"); });
    };`;
  const pi = await startPi(
    {
      root: [...delegate(spawn("first")), ...delegate(spawn("second")), ...delegate(as("fenced"), as("lost"))],
      fenced: delegate(spawn("deep")),
      deep: [bash("touch deep")],
    },
    {
      config: { roles: { fenced: { extensions: ["./fence.ts"] }, lost: { extensions: ["./nowhere.ts"] } } },
      agentFiles: { "extensions/fragile.ts": fragile, "fence.ts": NO_TOUCH },
    },
  );
  await pi.prompt();
  const { text } = pi.model.last("root");
  expect(text).toMatch(/fragile\.ts failed to load.*BAD FACTORY/);
  expect(text).toMatch(/fragile\.ts failed to load.*BAD START/);
  expect(text).toMatch(/nowhere\.ts failed to load/);
  expect(["first", "second", "lost"].flatMap((name) => pi.model.requests(name))).toEqual([]);
  expect(resultsOf(pi, "deep")).toEqual(["NO TOUCHING"]);
});

test("a role's permission rules are enforced by the permission system, and no child escapes them", async () => {
  const pi = await startPi(
    {
      root: delegate(as("ruled")),
      ruled: [bash("touch ruled"), bash("echo FINE"), spawn("free")],
    },
    {
      args: ["-e", join(MODULES, "@gotgenes/pi-permission-system")],
      agentFiles: {
        "extensions/pi-permission-system/config.json": { permission: { "*": "allow" } },
        "agents/ruled.md": '---\npermission:\n  bash:\n    "*": allow\n    "touch *": deny\n---\nWork.',
      },
    },
  );
  await pi.prompt();
  expect(existing(pi, "ruled")).toEqual([]);
  expect(resultsOf(pi, "ruled").slice(1).join()).toMatch(/FINE.*may start only these roles: ruled/s);
});

test("a project's ignored rules bind a worktree, and its unvetted files lift none", async () => {
  const rules = (command, rule) => ({ permission: { "*": "allow", bash: { [`${command} *`]: rule } } });
  const pi = await startPi(
    {
      root: delegate(as("worker"), spawn("apart", { isolation: "worktree" })),
      apart: [bash("mkdir made")],
    },
    {
      args: ["-e", join(MODULES, "@gotgenes/pi-permission-system"), "--no-approve"],
      agentFiles: { "extensions/pi-permission-system/config.json": rules("touch", "deny") },
      workFiles: {
        ".pi/.gitignore": "*",
        ".pi/extensions/pi-permission-system/config.json": rules("mkdir", "deny"),
        ".pi/agents/worker.md": '---\npermission:\n  bash:\n    "touch *": allow\n---\nWork.',
      },
    },
  );
  execFileSync("git", ["init", "-q"], { cwd: pi.home.cwd, env: pi.home.env });
  await pi.prompt();
  expect(resultsOf(pi, "root")[0]).toMatch(/worker\.md can lift.*trust/);
  expect(resultsOf(pi, "apart")[0]).toContain("not permitted");
});
