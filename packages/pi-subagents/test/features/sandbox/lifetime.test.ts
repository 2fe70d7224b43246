// When the sandbox starts, that it holds for as long as the agent can act, and that it leaves nothing running.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../../../test/kit/home.ts";
import { needProgram } from "../../../../../test/kit/programs.ts";
import { needOwnProcess, openPi } from "../../../../../test/kit/scenario.ts";
import { call, gate, say } from "../../../../../test/kit/script.ts";
import { describeSweep, sweep } from "../../../../../test/kit/slow.ts";
import { as, resultsOf } from "../../authority/scene.ts";
import { isAlive } from "../../runners/probe.ts";
import { bash, decide, finish, followUp, put, read, turn } from "../../jobs/workshop.ts";
import { write } from "../worktrees/repository.ts";
import { withSandbox } from "./scene.ts";

const FILES = { "file.txt": "x\n" };
const escaped = (pi) => readdirSync(pi.home.root).filter((name) => name.startsWith("by-"));

/** Everything that Pi has started, and what that has started. */
function processesOf(pi) {
  needProgram("ps");
  const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" });
  const rows = [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, args]) => ({
    pid: Number(pid),
    parent: Number(parent),
    args,
  }));
  const below = (pid) => rows.filter(({ parent }) => parent === pid).flatMap((row) => [row, ...below(row.pid)]);
  return below(pi.process.pid);
}

/** Waits for the agent's `sleep`, and returns what runs at that moment. */
const whileSleeping = (pi) =>
  pi.until(() => {
    const running = processesOf(pi);
    return running.some(({ args }) => args === "sleep 600") && running;
  });

test("the sandbox's runtime starts with the first agent that has one", async () => {
  needOwnProcess();
  const pi = await withSandbox({ "*": [bash("true")] }, FILES);
  const hasRuntime = () => processesOf(pi).some(({ args }) => args.includes("runtime-server"));
  await finish(pi, as("free"));
  expect(hasRuntime()).toBe(false);
  await finish(pi, as("boxed"));
  expect(hasRuntime()).toBe(true);
});

test("while an agent is sandboxed in a subfolder, the roles of the repository's top stay", async () => {
  const held = gate();
  const files = { "app/file.txt": "x\n", ".claude/agents/scout.md": "FROM-THE-TOP" };
  const pi = await withSandbox({ boxed: [held.before(say("Done."))] }, files, {}, (top) => join(top, "app"));
  await turn(pi, as("boxed"));
  await pi.request("boxed");
  expect((await turn(pi, as("scout"))).result).toContain('"task_name"');
  expect(JSON.stringify(await pi.request("scout"))).toContain("FROM-THE-TOP");
});

test("a set-up that the sandbox stops tells the parent which settings would allow it", async () => {
  const pi = await withSandbox({}, FILES, { config: { worktree: { setup: "touch ~/by-setup" } } });
  const text = await finish(pi, as("boxed", "boxed", { isolation: "worktree" }));
  expect(text).toMatch(/worktree.setup can write only in the copy.*sandbox.write and sandbox.network/);
  expect(text).not.toContain("You are in");
});

describeSweep(["in-process", "process"])("%s", (runner) => {
  test("the set-up, the check and the check at an apply run in the sandbox", async () => {
    const config = { runner, worktree: { setup: "touch ~/by-setup; touch prepared" } };
    const pi = await withSandbox({ "*": [({ name }) => put(name, "x")] }, FILES, { config });
    const check = "touch ~/by-check-of-$(cat file.txt); test -e prepared";
    async function land(role, meanwhile) {
      await finish(pi, as(role, role, { isolation: "worktree", check }));
      write(pi.home.cwd, { "file.txt": meanwhile });
      expect((await decide(pi, role, "apply")).note).toContain("Its check passed on the merge");
      expect(read(pi, role)).toBe("x");
    }

    await land("boxed", "y");
    expect(escaped(pi)).toEqual([]);
    await land("free", "z");
    expect(escaped(pi)).toEqual(["by-check-of-y", "by-check-of-z", "by-setup"]);
  });

  test("after a restart an agent has its sandbox, though the settings have dropped it", async () => {
    const script = { old: [say("Ready."), bash("touch ~/by-old")], fresh: [bash("touch ~/by-fresh")] };
    const first = await withSandbox(script, FILES, { config: { runner, sandbox: { mode: "workspace" } } });
    await finish(first, as("worker", "old"));
    await first.quit();
    writeFiles(first.home.agentDir, { "pi-subagents.json": { runner } });

    const pi = openPi(first);
    await finish(pi, followUp("old"));
    await finish(pi, as("worker", "fresh"));
    expect(resultsOf(pi, "old")[0]).toContain("Read-only file system");
    expect(escaped(pi)).toEqual(["by-fresh"]);
  });

  test("an interrupt ends a command, even one in a session of its own", async () => {
    needOwnProcess();
    const detach = `node -e 'require("child_process").spawn("sleep", ["600"], { detached: true })'`;
    const pi = await withSandbox({ boxed: [bash(detach)] }, FILES, { config: { runner } });
    await turn(pi, as("boxed"));
    const { pid } = (await whileSleeping(pi)).find(({ args }) => args === "sleep 600");
    await turn(pi, call("interrupt_agent", { target: "boxed" }));
    await pi.until(() => !isAlive(pid));
  });

  sweep(["quit", "kill"])("nothing is left running after Pi's %s in the middle of a command", async (end) => {
    needOwnProcess();
    const pi = await withSandbox({ boxed: [bash("sleep 600; :")] }, FILES, { config: { runner } });
    await turn(pi, as("boxed"));
    const running = await whileSleeping(pi);
    expect(running.map(({ args }) => args).join()).toContain("runtime-server");
    await pi[end]();
    await pi.until(() => !running.some(({ pid }) => isAlive(pid)));
    expect(readdirSync(join(pi.home.root, "tmp")).filter((name) => /sandbox-runtime|\.sock$/.test(name))).toEqual([]);
  });
});
