import { describe, expect, test } from "vitest";
import { needOwnProcess, openPi, runPi, startPi } from "../../../../test/kit/scenario.ts";
import { call, gate, hang, say, spawn, together, wait, waitAll } from "../../../../test/kit/script.ts";
import { isAlive, linger, pidIn, PROBE, probe } from "./probe.ts";

const followUp = (target, message) => call("followup_task", { target, message });

describe.each(["in-process", "process"])("%s runner", (runner) => {
  const options = { config: { runner }, agentFiles: PROBE };

  test("results come once, through nesting, messages and a check", async () => {
    const pi = await startPi(
      {
        root: [
          spawn("lead", { check: "test -f made.txt" }),
          wait(),
          call("send_message", { target: "lead", message: "BLUE" }),
          wait(),
          call("chimera_stats"),
        ],
        lead: [
          call("send_message", { target: "/root", message: "WHICH COLOUR?" }),
          wait(),
          spawn("leaf"),
          wait(),
          say("TOO EARLY"),
          call("write", { path: "made.txt", content: "" }),
          say("LEAD \u2028 RESULT"),
        ],
        leaf: { text: "LEAF RESULT", pace: { chars: 1, everyMs: 1 } },
      },
      { config: { runner, limits: { processes: 1 } } },
    );
    await pi.prompt();
    const [root, lead] = [pi.model.last("root"), pi.model.last("lead")];
    expect(["WHICH COLOUR?", "LEAD \u2028 RESULT", "LEAF", "TOO EARLY"].map((text) => root.count(text))).toEqual([
      1, 1, 0, 0,
    ]);
    expect(["BLUE", "LEAF RESULT", "made.txt) failed"].map((text) => lead.count(text))).toEqual([1, 1, 1]);
    expect([pi.errors, pi.notices.filter((text) => text.includes("/root/"))]).toEqual([[], []]);
  });

  test("a budget pauses a child, which has no tool that root lacks", async () => {
    const pi = await startPi(
      {
        root: [spawn("a", { budget: { turns: 2 } }), wait()],
        a: (request) => call("bash", { command: `echo ${request.turn}` }),
      },
      { config: { runner }, args: ["--exclude-tools", "bash,write"] },
    );
    await pi.prompt();
    expect(pi.model.requests("a")).toHaveLength(2);
    expect(pi.model.last("root").text).toContain("Status: paused");
    const stock = ["read", "bash", "edit", "write"];
    expect(stock.filter((name) => pi.model.last("a").tools.includes(name))).toEqual(["read", "edit"]);
    expect(pi.model.last("a").results[0]).toContain("not found");
  });

  test("a dialog reaches the user, and a reload loses neither it nor the child", async () => {
    needOwnProcess();
    const pi = await startPi(
      { root: [spawn("a")], a: [probe("return ctx.ui.select('Pick', ['x', 'y'])"), (r) => say(`GOT ${r.results[0]}`)] },
      options,
    );
    await pi.prompt();
    await pi.until(() => pi.dialogs.length);
    await pi.command("/again");
    expect(await pi.answer("y", 2)).toMatchObject({ title: "/root/a asks: Pick", options: ["x", "y"] });
    expect((await pi.sees("root", 'GOT "y"')).count("GOT")).toBe(1);
  });

  test("with no UI, a child's extensions see none, and Pi exits after the result", async () => {
    const pi = await runPi(
      "print",
      {
        root: [spawn("a"), wait(), say("done")],
        a: [probe("return ctx.ui.confirm('Sure?', '').then((answer) => [ctx.hasUI, answer])")],
      },
      options,
    );
    expect(pi.model.last("a").results).toEqual(["[false,false]"]);
    expect([pi.exit.code, pi.stdout, pi.stderr]).toEqual([0, "done\n", ""]);
  });

  test("an interrupt ends a child's command, and the child continues with its history", async () => {
    const started = gate();
    const pi = await startPi(
      {
        root: [spawn("a"), started.before(call("interrupt_agent", { target: "a" })), followUp("a", "AGAIN"), wait()],
        a: [linger("pid")],
      },
      options,
    );
    await pi.type("Go.");
    const pid = await pidIn(pi, "pid");
    started.open();
    await pi.sees("root", "DONE a");
    expect(pi.model.last("a").results).toEqual([expect.stringContaining("aborted")]);
    expect(isAlive(pid)).toBe(false);
  });

  test("after kill -9 of root nothing is left running, and a new root continues the children", async () => {
    needOwnProcess();
    const pi = await startPi(
      {
        root: [together(spawn("a"), spawn("b")), say("started"), followUp("b", "AGAIN"), wait()],
        a: [linger("command")],
        b: [probe("fs.writeFileSync('child', String(process.pid)); return 'REMEMBERED'"), hang()],
      },
      options,
    );
    await pi.prompt();
    const pids = [await pidIn(pi, "command"), await pidIn(pi, "child")];
    const pending = await pi.request("b", 2);
    expect(pids.map(isAlive)).toEqual([true, true]);
    const requests = pi.model.all.length;
    await pi.kill();
    await pi.until(() => pending.aborted && !pids.some(isAlive));
    expect(pi.model.all).toHaveLength(requests);

    await openPi(pi).prompt();
    expect(pi.model.last("b").count("REMEMBERED")).toBe(1);
    expect(pi.model.last("root").count("DONE b")).toBe(1);
  });

  test("a guard that cannot load fails the task before any request", async () => {
    const once = `import { existsSync, writeFileSync } from "node:fs";
      export default (pi) => {
        if (existsSync("loaded")) throw new Error("ONLY ONCE");
        writeFileSync("loaded", "");
        pi.on("context", () => undefined);
      };`;
    const pi = await startPi(
      { root: [spawn("a"), waitAll()] },
      { config: { runner }, agentFiles: { "extensions/once.js": once } },
    );
    await pi.prompt();
    expect(pi.model.last("root").text).toMatch(/The guard \S+once\.js failed to load.*ONLY ONCE/);
    expect(pi.model.requests("a")).toEqual([]);
  });
});
