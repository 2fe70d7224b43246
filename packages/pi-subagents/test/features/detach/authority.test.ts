// Detached agents may do what they could before, and no more.
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MODULES, PI_PACKAGE, SUBAGENTS, writeFiles } from "../../../../../test/kit/home.ts";
import { keepersOf } from "../../../../../test/kit/processes.ts";
import { openPi } from "../../../../../test/kit/scenario.ts";
import { call, gate, hang, spawn, together } from "../../../../../test/kit/script.ts";
import { SLOW, sweep } from "../../../../../test/kit/slow.ts";
import { diskOf } from "../../durability/scene.ts";
import { detach, linesIn, nightPi, notified, step, untilKeeperLeaves } from "./scene.ts";

const EXAMPLES = join(PI_PACKAGE, "examples/extensions");
const GUARD = `export default (pi) => {
  pi.registerFlag("forbid", { type: "string" });
  pi.on("tool_call", ({ input }) => input.command?.includes(pi.getFlag("forbid").replace("SECRET-", "")) ? { block: true, reason: "GUARDED" } : undefined);
};`;

async function started(pi, name = "a") {
  await pi.prompt();
  await pi.request(name);
  return pi;
}

test("a guard from -e, its flag and a key from the command line carry over, and neither value is written anywhere", async () => {
  const args = ["-e", "../guard.js", "--forbid", "SECRET-word", "--model", "test/scripted", "--api-key", "SECRET-key"];
  const last = gate();
  const script = { root: [spawn("a")], a: [hang(), step("word"), last.before(step("allowed"))] };
  const pi = await started(await nightPi(script, { args, workFiles: { "../guard.js": GUARD } }));
  await detach(pi);
  const request = await pi.request("a", 3);
  expect([request.results, request.headers.authorization]).toEqual([["GUARDED"], "Bearer SECRET-key"]);
  expect(keepersOf(pi.home).map(({ line }) => line.includes("SECRET"))).toEqual([false]);
  const files = readdirSync(pi.home.agentDir, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  expect(files.filter((file) => readFileSync(file, "utf8").includes("SECRET"))).toEqual([]);

  const bare = openPi(pi);
  expect(await bare.command("/agents")).toMatch(
    /this Pi lacks their -e \S+guard.js --forbid <value> --api-key <value>/,
  );
  last.open();
  await untilKeeperLeaves(pi);
  expect(await bare.command("/agents")).toContain("The detached agents have finished.");
  expect([linesIn(pi, "steps"), pi.model.requests("a").length]).toEqual([["allowed"], 4]);
});

sweep([
  ["switched on by its command", [], "/plan"],
  ["switched on by its flag", ["--plan"], "/agents"],
])("plan mode, %s, still blocks", async (_how, flags, line) => {
  const args = ["-e", join(EXAMPLES, "plan-mode/index.ts"), ...flags];
  const calls = together(call("bash", { command: "touch ran" }), call("write", { path: "written", content: "x" }));
  const pi = await started(await nightPi({ root: [spawn("a")], a: [hang(), calls] }, { args }));
  await pi.command(line);
  await detach(pi);
  await untilKeeperLeaves(pi);
  expect(pi.model.last("a").results).toEqual([expect.stringContaining("Plan mode"), expect.stringContaining("write")]);
  expect(readdirSync(pi.home.cwd)).toEqual([]);
});

test("--tools and the sandbox still hold", SLOW, async () => {
  const escape = call("bash", { command: 'touch "$HOME/escaped"' });
  const pi = await nightPi(
    { root: [spawn("a")], a: [hang(), escape] },
    { args: ["--tools", "read,bash,spawn_agent"], config: { sandbox: { mode: "workspace" } } },
  );
  await detach(await started(pi));
  await untilKeeperLeaves(pi);
  expect(pi.model.last("a").tools).toEqual(pi.model.requests("a")[0].tools);
  expect([pi.model.last("a").results.length, existsSync(join(pi.home.root, "escaped"))]).toEqual([1, false]);
});

test("the budget that the user set stops a detached agent", async () => {
  const costly = ({ turn }) => (turn ? { ...step(turn), usage: { input: 300_000, output: 0 } } : hang());
  const pi = await started(await nightPi({ root: [spawn("a")], a: costly }));
  await pi.command("/agents budget 1");
  await detach(pi);
  await untilKeeperLeaves(pi);
  expect(linesIn(pi, "steps")).toHaveLength(4);
  expect(notified(pi)).toMatchObject([{ event: "needs_user", counts: { paused: 1 }, cost: expect.closeTo(1.2, 2) }]);
});

const PERMISSIONS = {
  packages: [SUBAGENTS, realpathSync(join(MODULES, "@gotgenes/pi-permission-system"))],
  agentFiles: {
    "extensions/pi-permission-system/config.json": {
      permission: { "*": "allow", bash: { "*": "allow", "rm *": "ask" } },
    },
  },
};

sweep([
  ["Pi's example gate", { args: ["-e", join(EXAMPLES, "permission-gate.ts")] }],
  ["the permission system", PERMISSIONS],
])("a dialog of %s waits for the user, and its agent gives up its slot", async (_guard, options) => {
  const remove = call("bash", { command: "rm -rf victim" });
  const pi = await nightPi(
    { root: [together(spawn("a"), spawn("b"))], a: [hang(), remove, remove] },
    { ...options, config: { limits: { concurrency: 1 } }, workFiles: { victim: "x" } },
  );
  await detach(await started(pi));
  await untilKeeperLeaves(pi);
  expect(notified(pi).at(-1)).toMatchObject({ event: "needs_user", counts: { completed: 1, queued: 1 } });
  expect([readdirSync(pi.home.cwd), pi.model.requests("a").length]).toEqual([["victim"], 2]);

  const back = openPi(pi, { args: [...(options.args ?? []), "--continue"] });
  await back.answer("Yes");
  await back.sees("root", "DONE a");
  expect([readdirSync(pi.home.cwd), pi.model.last("a").count("Try what was stopped again")]).toEqual([[], 1]);
});

sweep([
  ["is gone", (home) => rmSync(join(home.agentDir, "extensions/guard.js")), /the guard \S+guard.js is not loaded/],
  [
    "does not load",
    (home) => writeFiles(home.agentDir, { "extensions/guard.js": "throw 1" }),
    /Failed to load.*guard.js/,
  ],
  ["fails to start", (home) => writeFiles(home.cwd, { broken: "" }), /the guard \S+guard.js failed to start: NO RULES/],
])("detach is refused when a guard %s, and the agents work on undisturbed", async (_how, spoil, why) => {
  const guard = `import { existsSync } from "node:fs";
    export default (pi) => {
      pi.on("tool_call", () => undefined);
      pi.on("session_start", () => { if (existsSync("broken")) throw new Error("NO RULES"); });
    };`;
  const pi = await started(
    await nightPi({ root: [spawn("a")], a: [hang()] }, { agentFiles: { "extensions/guard.js": guard } }),
  );
  spoil(pi.home);
  expect(await pi.command("/agents detach")).toMatch(why);
  expect([pi.model.last("a").aborted, keepersOf(pi.home)]).toEqual([false, []]);
});

test("a Pi that was open before plan mode was switched on leaves the detached agents alone", SLOW, async () => {
  const args = ["-e", join(EXAMPLES, "plan-mode/index.ts")];
  const script = { root: [spawn("a")], a: [hang(), call("bash", { command: "touch ran" })] };
  const pi = await started(await nightPi(script, { args }));
  await openPi(pi, { args: [...args, "--continue"] }).call("get_state");
  await pi.command("/plan");
  await detach(pi);
  await untilKeeperLeaves(pi);
  expect([notified(pi)[0].event, readdirSync(pi.home.cwd)]).toEqual(["finished", []]);
});

sweep(["tool_call", "tool_result"])(
  "no quit detaches past a %s guard that was switched on in memory",
  async (event) => {
    const guard = `export default (pi) => {
    let strict = false;
    pi.registerCommand("strict", { handler: async () => void (strict = true) });
    pi.on("${event}", () => (strict ? { block: true } : undefined));
  };`;
    const options = { agentFiles: { "extensions/guard.js": guard }, config: { onQuit: "detach" } };
    const pi = await started(await nightPi({ root: [spawn("a")], a: [hang()] }, options));
    await pi.command("/strict");
    // Nor does the question about it keep Pi from quitting.
    pi.write({ type: "prompt", message: "/agents detach" });
    expect((await pi.until(() => pi.dialogs[0])).options).toEqual(["Stay here", "Detach without it"]);
    await pi.quit();
    expect(pi.stderr).toMatch(/not detached. You have used \/strict of the guard \S+guard.js.*1 agent interrupted/);
    expect([keepersOf(pi.home), notified(pi)[0].error]).toEqual([[], expect.stringContaining("/strict")]);
    expect(notified(pi)[0].counts).toMatchObject({ interrupted: 1, queued: 0 });
    const back = openPi(pi);
    await back.call("get_state");
    expect(back.notices.join()).toMatch(/While you were away: The agents were not detached. You have used \/strict/);
  },
);

test("an extension cannot make the headless Pi run root's model or write its session", SLOW, async () => {
  const nag = `export default (pi) => pi.on("session_start", (_event, ctx) => {
    if (ctx.hasUI) return;
    pi.appendEntry("nag", {});
    pi.sendUserMessage("NAG");
    pi.sendMessage({ customType: "nag", content: "NAG", display: true }, { triggerTurn: true });
    setInterval(() => undefined, 1000);
  });`;
  const pi = await started(
    await nightPi({ root: [spawn("a")], a: [hang()] }, { agentFiles: { "extensions/nag.js": nag } }),
  );
  const disk = await diskOf(pi);
  await detach(pi);
  await untilKeeperLeaves(pi);
  expect([disk.statuses["/root/a"], pi.model.requests("root").length]).toEqual(["completed", 2]);
  expect(readFileSync(disk.session, "utf8")).not.toMatch(/"nag"|NAG/);
});

test("a project that Pi trusts unasked can neither detach nor name a command", async () => {
  const workFiles = { ".pi/pi-subagents.json": { onQuit: "detach", notify: "touch ran" } };
  const pi = await started(await nightPi({ root: [spawn("a")], a: [hang()] }, { workFiles }));
  await pi.quit();
  expect(pi.notices.join()).toMatch(/"onQuit" is left out.*"notify" is left out/s);
  expect(pi.notices.at(-1)).toContain("1 agent interrupted");
});
