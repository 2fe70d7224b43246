// Leaving agents to a headless Pi, and coming back to them.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../../../test/kit/home.ts";
import { keepersOf, killAll, processesOf } from "../../../../../test/kit/processes.ts";
import { openPi } from "../../../../../test/kit/scenario.ts";
import { call, gate, hang, say, spawn, together, wait, waitAll } from "../../../../../test/kit/script.ts";
import { describeSweep, SLOW, sweep } from "../../../../../test/kit/slow.ts";
import { diskOf } from "../../durability/scene.ts";
import { saved } from "../workflows/scene.ts";
import { isolated } from "../../jobs/workshop.ts";
import { init } from "../worktrees/repository.ts";
import {
  detach,
  expectWholeBill,
  held,
  linesIn,
  nightPi,
  nightScene,
  notified,
  print,
  release,
  step,
  untilKeeperLeaves,
} from "./scene.ts";

const costly = { input: 100_000, output: 0 };

describeSweep(["in-process", "process"])("%s runner", (runner) => {
  test("a tree finishes after Pi has quit, with no step twice, and leaves only its results and its bill", async () => {
    const pi = await nightPi(
      {
        root: [spawn("lead")],
        lead: [together(spawn("runs"), spawn("thinks")), waitAll(), say("LEAD DONE")],
        runs: [held("command"), { ...say("RUNS DONE"), usage: costly }],
        thinks: [step("thinks"), hang("Half a thought"), say("THINKS DONE")],
      },
      { config: { runner } },
    );
    await pi.prompt();
    await pi.request("thinks", 2);
    await pi.until(() => linesIn(pi, "command").length);
    const disk = await diskOf(pi);
    const leaving = detach(pi);
    await pi.until(() => pi.dialogs.some(({ title }) => /when these have finished: lead\/runs/.test(title)));
    release(pi, "command");
    await leaving;
    const [session, rootRequests] = [readFileSync(disk.session, "utf8"), pi.model.requests("root").length];
    await pi.until(() => !processesOf(pi.home).length);

    expect([linesIn(pi, "command"), linesIn(pi, "steps")]).toEqual([["begun", "ended"], ["thinks"]]);
    expect(["RUNS DONE", "THINKS DONE"].map((text) => pi.model.last("lead").count(text))).toEqual([1, 1]);
    // The lead was not woken just to be told to go on waiting.
    expect(pi.model.requests("lead")).toHaveLength(3);
    expect([readFileSync(disk.session, "utf8"), pi.model.requests("root").length]).toEqual([session, rootRequests]);
    expect(disk.events.filter(({ spend }) => spend?.estimated).map(({ path }) => path)).toEqual(["/root/lead/thinks"]);
    expect(notified(pi)).toMatchObject([{ event: "finished", at_work: false, counts: { completed: 3 } }]);

    const back = openPi(pi);
    await back.prompt("Well?");
    expect(back.notices).toEqual(["The detached agents have finished."]);
    expect([back.model.last("root").count("LEAD DONE"), back.model.last("root").count("Status:")]).toEqual([1, 0]);
    await expectWholeBill(back, disk);
    await back.quit();
    const files = readdirSync(dirname(disk.folder), { recursive: true, withFileTypes: true });
    expect(files.filter((file) => file.isFile() && !file.name.endsWith(".jsonl"))).toEqual([]);
  });
});

test("reopening takes working agents back, lets their command finish, and can steer them", async () => {
  const pi = await nightPi({ root: [spawn("a")], a: [hang(), held("command"), hang(), say("STEERED")] });
  await pi.prompt();
  await pi.request("a");
  await detach(pi);
  await pi.until(() => linesIn(pi, "command").length);

  const back = openPi(pi);
  expect(await back.command("/agents")).toMatch(/\/root\/a +running.*\$ echo begun.*on their way back/s);
  pi.model.script.a = [...Array(2), held("second"), say("STEERED")];
  release(pi, "command");
  await back.until(() => linesIn(pi, "second").length);
  await untilKeeperLeaves(pi);
  await back.command("@a Turn left.");
  release(pi, "second");
  expect((await back.sees("root", "STEERED")).count("STEERED")).toBe(1);
  expect([pi.model.last("a").count("Turn left."), linesIn(pi, "command")]).toEqual([1, ["begun", "ended"]]);
  expect([notified(pi), back.errors]).toEqual([[], []]);
});

/** Lets the command end, and the headless Pi leave, right after this Pi has seen that one's lock. */
const LEAVES_MID_LOOK = `import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  export default () => {
    const { readdirSync } = fs;
    const isLocked = (folder) => readdirSync(folder).some((name) => name.endsWith(".lock"));
    fs.readdirSync = (folder, ...rest) => {
      const names = readdirSync(folder, ...rest);
      if (!names.includes("request-back.json") || !new Error().stack.includes("isStale")) return names;
      fs.writeFileSync("command.go", "");
      while (isLocked(folder)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      return names;
    };
    syncBuiltinESMExports();
  };`;

test("agents come back when the headless Pi lets go in the middle of a look at its lock", SLOW, async () => {
  const script = { root: [spawn("a")], a: [hang(), held("command"), say("BACK")] };
  const pi = await nightPi(script, { agentFiles: { "mid-look.js": LEAVES_MID_LOOK } });
  await pi.prompt();
  await pi.request("a");
  await detach(pi);
  await pi.until(() => linesIn(pi, "command").length);
  const back = openPi(pi, { args: ["--continue", "-e", join(pi.home.agentDir, "mid-look.js")] });
  expect((await back.sees("root", "BACK")).count("BACK")).toBe(1);
});

test("a Pi that looks in and quits during a command leaves the agents at work", SLOW, async () => {
  const pi = await nightPi({ root: [spawn("a")], a: [hang(), held("command"), say("ALONE")] });
  await pi.prompt();
  await pi.request("a");
  await detach(pi);
  await pi.until(() => linesIn(pi, "command").length);
  const glance = openPi(pi);
  await glance.command("/agents");
  await glance.quit();
  expect(glance.notices.at(-1)).toContain("1 agent left in the background");
  release(pi, "command");
  await untilKeeperLeaves(pi);
  expect(notified(pi)).toMatchObject([{ event: "finished", counts: { completed: 1 } }]);
});

test("the user may stay, or have a command ended, instead of waiting for it", SLOW, async () => {
  const pi = await nightPi({ root: [together(spawn("a"), spawn("b"))], a: [held("command")], b: [hang(), hang()] });
  await pi.prompt();
  await pi.request("b");
  await pi.until(() => linesIn(pi, "command").length);
  const choose = async (value, nth) => {
    const dialog = await pi.until(() => pi.dialogs.filter(({ options }) => options.length === 3)[nth]);
    pi.write({ type: "extension_ui_response", id: dialog.id, value });
  };
  const [stayed] = await Promise.all([pi.command("/agents detach"), choose("Stay here", 0)]);
  expect([stayed, keepersOf(pi.home)]).toEqual(["Not detached. The agents go on here.", []]);
  await pi.request("b", 2);

  await Promise.all([detach(pi), choose("End them, and detach now", 1)]);
  await untilKeeperLeaves(pi);
  expect([linesIn(pi, "command"), pi.model.last("a").count("may be half done")]).toEqual([["begun"], 1]);
});

test("a check that is running finishes, and a worktree is not set up again", async () => {
  const check = held("../check").calls[0].args.command.replaceAll("../check", '"$HOME"/work/check');
  const scene = await nightScene(
    { root: [together(isolated("a", { check }), isolated("b"))], b: [hang()] },
    { config: { worktree: { setup: 'echo setup >> "$HOME"/setups' } } },
  );
  init(scene.home.cwd, { "a.txt": "a" });
  const pi = openPi(scene, {});
  await pi.prompt();
  await pi.request("b");
  await pi.until(() => linesIn(pi, "check").length);
  const leaving = detach(pi);
  await pi.until(() => pi.dialogs.some(({ title }) => title.includes("a (check:")));
  release(pi, "check");
  await leaving;
  await untilKeeperLeaves(pi);
  expect([linesIn(pi, "check"), linesIn(pi, "../setups").length]).toEqual([["begun", "ended"], 2]);
  expect([pi.model.requests("a").length, notified(pi)[0].counts.completed]).toEqual([1, 2]);
});

test("a question waits for the user while the others go on, and is still open when they are back", SLOW, async () => {
  const other = gate();
  const ask = (target) => [
    call("send_message", { target, message: `Which, ${target}?` }),
    wait({ targets: [target], timeout_ms: 100 }),
  ];
  const pi = await nightPi({
    root: [together(spawn("asks"), spawn("up"), spawn("other"))],
    asks: [hang(), ...ask("user"), say("CHOSE")],
    up: [hang(), ...ask("/root")],
    other: [hang(), other.before(say("OTHER DONE"))],
  });
  await pi.prompt();
  await pi.until(() => pi.model.all.length === 5);
  await detach(pi);
  await pi.until(
    () =>
      new Set(
        notified(pi)
          .at(-1)
          ?.agents.filter(({ activity }) => /needs you/.test(activity)),
      ).size === 2,
  );
  expect(notified(pi).at(-1)).toMatchObject({ event: "needs_user", at_work: true });
  other.open();
  await untilKeeperLeaves(pi);
  expect(notified(pi).at(-1)).toMatchObject({
    event: "needs_user",
    at_work: false,
    counts: { waiting: 2, completed: 1 },
  });

  expect((await print(pi, "--continue", "/agents")).stdout).toMatch(
    /asks +waiting.*needs you: Which, user\?.*they are detached/s,
  );
  expect((await print(pi, "/agents history")).stdout).toMatch(
    /1 of 3 completed, and you are needed by \/root\/asks, \/root\/up/,
  );
  const back = openPi(pi);
  expect((await back.sees("root", "Which, /root?")).count("OTHER DONE")).toBe(1);
  expect(await back.command("/agents")).toContain("needs you: Which, user?");
  expect([back.notices, pi.model.requests("asks").length]).toEqual([
    expect.arrayContaining(["/root/asks: Which, user?"]),
    3,
  ]);
  await back.command("@asks The blue one.");
  await back.sees("root", "CHOSE");
  expect(pi.model.last("asks").count("The blue one.")).toBe(1);
});

test("another Pi says that work goes on, shows it in the history, and stops it from a script", SLOW, async () => {
  const pi = await nightPi({ root: [together(spawn("a"), spawn("b"))], a: hang(), b: { text: "B", usage: costly } });
  await pi.prompt();
  await pi.sees("root", "Sender: /root/b");
  await pi.idle();
  const sessionId = String((await pi.call("get_state")).sessionId);
  await detach(pi);
  await pi.request("a", 2);

  const other = openPi(pi, {});
  const history = await other.command("/agents history");
  expect(other.notices[0]).toBe(
    `Detached agents of another session are at work in the background. To open it: pi --session ${sessionId}`,
  );
  expect(history).toMatch(
    new RegExp(`\\$0\\.10.*\\n +Detached and at work, 1 of 2 completed. To stop it: /agents stop ${sessionId}`),
  );
  const { stdout, exit } = await print(pi, `/agents stop ${sessionId}`);
  expect([stdout, exit.code]).toEqual([expect.stringContaining("Stopped the detached agents"), 0]);
  await untilKeeperLeaves(pi);
  expect([pi.model.last("a").aborted, notified(pi)]).toEqual([true, []]);
  expect(await openPi(pi, { args: ["--session", sessionId] }).command("/agents")).toMatch(/a +interrupted/);
});

test("a headless Pi that is killed leaves no command running, and its agents can be continued", async () => {
  const pi = await nightPi({ root: [spawn("a")], a: [hang(), held("command"), say("RECOVERED")] });
  await pi.prompt();
  await pi.request("a");
  await detach(pi);
  await pi.until(() => linesIn(pi, "command").length);
  killAll(keepersOf(pi.home));
  await pi.until(() => !processesOf(pi.home).length);
  const back = openPi(pi);
  expect(await back.command("/agents")).toMatch(/a +interrupted/);
  expect(back.notices.join()).toContain("were interrupted: the Pi that had them was cut off");
  await back.command("/agents resume all");
  expect((await back.sees("root", "RECOVERED")).count("RECOVERED")).toBe(1);
});

test("the check of a workflow's apply finishes, and the workflow goes on", SLOW, async () => {
  // It passes at once in the worktree, and waits when it runs again on the merge.
  const check = `[ ! -e later.txt ] || { cd "$HOME"; ${held("check").calls[0].args.command}; }`;
  const body = `await agent("Write.", { label: "w", isolation: "worktree", gate: ${JSON.stringify(check)} });
    await settle("w", "apply");
    return agent("Finish.", { label: "last" });`;
  const written = gate();
  const script = { w: [call("write", { path: "new.txt", content: "new\n" }), written.before(say("W"))] };
  const scene = await nightScene(script, { agentFiles: saved({ night: body }) });
  init(scene.home.cwd, { "a.txt": "a" });
  const pi = openPi(scene, {});
  await pi.command("/night");
  await pi.request("w", 2);
  writeFiles(pi.home.cwd, { "later.txt": "the user's" });
  written.open();
  await pi.until(() => linesIn(pi, "../check").length);
  const leaving = detach(pi);
  await pi.until(() => pi.dialogs.some(({ options }) => options.length === 3));
  release(pi, "../check");
  await leaving;
  await untilKeeperLeaves(pi);
  expect([linesIn(pi, "../check"), linesIn(pi, "new.txt")]).toEqual([["begun", "ended"], ["new"]]);
  expect(notified(pi)).toMatchObject([{ counts: { completed: 3 } }]);
});

sweep([
  ["the headless Pi", /Not detached. The headless Pi ended/],
  ["the user's Pi", /were interrupted: the Pi that had them was cut off/],
])("when %s is killed in a hand-over, the other leaves nothing at work unseen", async (victim, message) => {
  const pi = await nightPi({ root: [spawn("a")], a: [held("command"), say("RECOVERED")] });
  await pi.prompt();
  await pi.until(() => linesIn(pi, "command").length);
  pi.write({ type: "prompt", message: "/agents detach" });
  await pi.until(() => pi.dialogs.some(({ options }) => options.length === 3));
  let back = pi;
  if (victim === "the headless Pi") {
    killAll(keepersOf(pi.home));
    await untilKeeperLeaves(pi);
    release(pi, "command");
  } else {
    await pi.kill();
    await pi.until(() => !processesOf(pi.home).length);
    back = openPi(pi);
    await back.command("/agents resume all");
  }
  expect((await back.sees("root", "RECOVERED")).count("RECOVERED")).toBe(1);
  expect(back.notices.join()).toMatch(message);
});

test("stopping one detached agent leaves the others at work, and their end is still announced", SLOW, async () => {
  const last = gate();
  const pi = await nightPi({ root: [together(spawn("a"), spawn("b"))], a: hang(), b: [hang(), last.before(say("B"))] });
  await pi.prompt();
  await Promise.all([pi.request("a"), pi.request("b")]);
  await detach(pi);
  expect((await print(pi, "--continue", "/agents stop a")).stdout).toContain("Stopped a.");
  last.open();
  await untilKeeperLeaves(pi);
  expect(notified(pi)).toMatchObject([{ event: "finished", counts: { completed: 1, interrupted: 1 } }]);
});

test("the doctor reports a notify command that failed", async () => {
  const pi = await nightPi({ root: [spawn("a")], a: [hang()] }, { config: { notify: "echo NO MAILER >&2; exit 3" } });
  await pi.prompt();
  await pi.request("a");
  await detach(pi);
  await untilKeeperLeaves(pi);
  const other = openPi(pi, {});
  expect(await other.command("/agents doctor")).toMatch(
    /✗ Detaching.*\n.*notify command failed: exit code 3. NO MAILER/,
  );
  expect(other.notices[0]).toContain("have finished");
});

test.each([
  [[], "No agent is at work"],
  [["--no-session"], "With --no-session"],
])("with the options %j and no agents, detach is refused", async (args, why) => {
  expect(await (await nightPi({}, { args })).command("/agents detach")).toContain(`Not detached. ${why}`);
});
