import { expect, test } from "vitest";
import { needProgram } from "../../../../test/kit/programs.ts";
import { needOwnProcess, startPi } from "../../../../test/kit/scenario.ts";
import { call, gate, say, spawn, together, wait, waitAll } from "../../../../test/kit/script.ts";
import { sweep } from "../../../../test/kit/slow.ts";
import { isAlive, linger, pidIn, PROBE, probe } from "./probe.ts";

const options = { config: { runner: "process" }, agentFiles: PROBE };
const signIn = (file) => `fs.writeFileSync("${file}", String(process.pid));`;
const stuck = (file) =>
  probe(
    `process.on("SIGTERM", () => {}); ${signIn(file)} for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`,
  );
const background = (file) => call("bash", { command: `sleep 120 >/dev/null 2>&1 & echo $! > ${file}` });

test("a child that crashes, floods stderr or prints junk costs only itself, and can be continued", async () => {
  const pi = await startPi(
    {
      root: [
        together(spawn("crash"), spawn("noisy")),
        waitAll(),
        call("followup_task", { target: "crash", message: "AGAIN" }),
        wait(),
      ],
      crash: [
        background("server"),
        probe(
          `process.stderr.write("x".repeat(5e6) + "LAST WORDS", () => process.exit(7)); return new Promise(() => {})`,
        ),
      ],
      noisy: [probe(`console.log("y".repeat(5e6)); fs.writeSync(1, 'junk\\nnull\\n{"type":"response"}\\n{"half')`)],
    },
    options,
  );
  await pi.prompt();
  const root = pi.model.last("root");
  expect(root.text).toMatch(/Status: errored.*exited with code 7\. The end of its stderr:\sx+LAST WORDS/);
  expect(root.text.match(/x+LAST WORDS/)[0]).toHaveLength(8192);
  expect([root.count("DONE noisy"), root.count("DONE crash")]).toEqual([1, 1]);
  expect(pi.model.last("crash").count("Do the crash job.")).toBe(1);
  expect(pi.stderr).toBe("");
  const server = await pidIn(pi, "server");
  await pi.quit();
  await expect.poll(() => isAlive(server), { timeout: 30_000 }).toBe(false);
});

test("junk inside a message fails the task, which would otherwise wait for ever", async () => {
  const torn = probe(`process.send({ "pi-subagents-bridge": "junk" }); return new Promise(() => {})`);
  const pi = await startPi({ root: [spawn("a"), wait()], a: [torn] }, options);
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("Status: errored. A message from its process was lost");
});

test("a stuck child that ignores SIGTERM is killed, and the next one waits for its place", async () => {
  needProgram("ps");
  const isStuck = gate();
  const pi = await startPi(
    {
      root: [together(spawn("a"), spawn("b")), isStuck.before(call("interrupt_agent", { target: "a" })), wait()],
      a: [stuck("a")],
      b: async () => say(`ALIVE ${isAlive(await pidIn(pi, "a"))}`),
    },
    { ...options, config: { runner: "process", limits: { processes: 1 } } },
  );
  await pi.type("Go.");
  await pidIn(pi, "a");
  isStuck.open();
  expect((await pi.sees("root", "ALIVE")).text).toContain("ALIVE false");
});

sweep(["kill", "quit"])("a stuck child and its commands do not outlive root: %s", async (how) => {
  const isRunning = gate();
  const pi = await startPi({ root: [spawn("a")], a: [background("server"), isRunning.before(stuck("a"))] }, options);
  await pi.prompt();
  const server = await pidIn(pi, "server");
  isRunning.open();
  const pids = [server, await pidIn(pi, "a")];
  expect(pids.map(isAlive)).toEqual([true, true]);
  await (how === "kill" ? pi.kill() : pi.quit());
  await pi.until(() => !pids.some(isAlive));
  expect(pi.model.requests("a")).toHaveLength(2);
});

test("an interrupt ends a child that is still starting", async () => {
  const slow = `import { writeFileSync } from "node:fs";
    export default async (pi) => {
      pi.on("context", () => undefined);
      if (process.env.PI_SUBAGENT_CHILD) await new Promise(() => writeFileSync("a", String(process.pid)));
    };`;
  const isStarting = gate();
  const pi = await startPi(
    { root: [spawn("a"), isStarting.before(call("interrupt_agent", { target: "a" }))] },
    { ...options, agentFiles: { "extensions/slow.js": slow } },
  );
  await pi.type("Go.");
  const pid = await pidIn(pi, "a");
  isStarting.open();
  await pi.until(() => !isAlive(pid));
  expect(pi.model.requests("a")).toEqual([]);
});

test("a daemon that an extension asked for is left alone", async () => {
  needOwnProcess();
  const daemon = `const child = process.getBuiltinModule("child_process").spawn("sleep", ["120"], { detached: true, stdio: "ignore" });
    child.once("spawn", () => child.unref()); fs.writeFileSync("daemon", String(child.pid));`;
  const pi = await startPi({ root: [spawn("a")], a: [probe(daemon), linger("command")] }, { agentFiles: PROBE });
  await pi.prompt();
  const [kept, command] = [await pidIn(pi, "daemon"), await pidIn(pi, "command")];
  // A command can be quicker than root's next tick, in which it is adopted.
  await pi.call("get_state");
  await pi.kill();
  await pi.until(() => !isAlive(command));
  expect(isAlive(kept)).toBe(true);
  process.kill(kept);
});
