// Agents that make no progress: in a command that never ends, or in a loop of waits.
import { expect, test } from "vitest";
import { writeFiles } from "../../../test/kit/home.ts";
import { runPi, startPi } from "../../../test/kit/scenario.ts";
import { call, gate, say, spawn, wait } from "../../../test/kit/script.ts";
import { sweep } from "../../../test/kit/slow.ts";
import { isAlive, linger, pidIn } from "./runners/probe.ts";
import { bash, read } from "./jobs/workshop.ts";

const HOUR = 3_600_000;
const STALL = "has stalled: no output for 10 minutes";

/** `/later` fires every timer that is set for ten minutes. */
const CLOCK = {
  "extensions/clock.js": `export default (pi) => {
    const [set, clear] = [setTimeout, clearTimeout];
    const due = new Map();
    globalThis.setTimeout = (run, ms, ...rest) => {
      const timer = set(run, ms, ...rest);
      if (ms === 600_000) due.set(timer, run);
      return timer;
    };
    globalThis.clearTimeout = (timer) => (due.delete(timer), clear(timer));
    pi.registerCommand("later", { handler: async () => [...due].forEach(([timer, run]) => (clearTimeout(timer), run())) });
  };`,
};

const stallsIn = async (pi, file) => {
  await pidIn(pi, file);
  await pi.command("/later");
};

test("under pi -p, a role's time limit ends its command", async () => {
  const pi = await runPi(
    "print",
    { slow: [linger("pid")] },
    { prompt: "/agents run slow Build it", agentFiles: { "agents/slow.md": "---\ntimeoutMs: 5000\n---\nBuild." } },
  );
  expect(pi.stdout).toMatch(/Status: paused\. It reached its task's budget.*minutes.*ended while it ran: \$ echo/);
  expect(pi.exit.code).toBe(1);
  expect(isAlive(Number(read(pi, "pid")))).toBe(false);
});

sweep(["in-process", "process"])("budget.minutes ends a check, on the %s runner", async (runner) => {
  const check = "echo $$ > pid; exec sleep 120";
  const minutes = runner === "process" ? 0.4 : 0.1;
  const pi = await startPi({ root: [spawn("a", { check, budget: { minutes } }), wait()] }, { config: { runner } });
  await pi.prompt();
  expect(pi.model.last("root").text).toMatch(/Status: paused.*ended while it ran: check: [^]*Partial output:\nDONE a/);
  await pi.until(() => !isAlive(Number(read(pi, "pid"))));
});

test("a silent command shows as stalled, and ends its parent's wait once", async () => {
  const pi = await startPi(
    { root: [spawn("a"), wait({ timeout_ms: HOUR })], a: [linger("pid")] },
    { agentFiles: CLOCK },
  );
  await pi.type("Go.");
  await stallsIn(pi, "pid");
  expect((await pi.sees("root", STALL)).text).toContain("exec sleep 120");
  await pi.idle();
  await pi.command("/later");
  expect(await pi.command("/agents")).toMatch(/running.*stalled: no output for over 10m/);
  await pi.prompt("Well?");
  expect(pi.model.last("root").count(STALL)).toBe(1);
});

test("a stall wakes a parent that has answered and waits for its child, which is not stalled itself", async () => {
  const pi = await startPi(
    { root: [spawn("lead")], lead: [spawn("helper"), say("Started.")], helper: [linger("pid")] },
    { agentFiles: CLOCK },
  );
  await pi.prompt();
  await pi.until(async () => (await pi.command("/agents")).includes("waiting for 1 agent"));
  await stallsIn(pi, "pid");
  expect((await pi.sees("lead", STALL)).text).toContain("/root/lead/helper has stalled");
  expect((await pi.command("/agents")).match(/stalled/g)).toHaveLength(1);
});

test("word of a stall is taken back when the command speaks before it is read, and sent again if it stalls again", async () => {
  const command = "echo $$ > pid; until test -f go; do sleep 0.05; done; echo AWAKE; exec sleep 120";
  const pi = await startPi({ default: [bash(command)] }, { agentFiles: CLOCK });
  await pi.command("/agents run default Build it");
  await stallsIn(pi, "pid");
  expect(await pi.command("/agents")).toContain("stalled");
  writeFiles(pi.home.cwd, { go: "" });
  await pi.until(async () => !(await pi.command("/agents")).includes("stalled"));
  await pi.prompt();
  expect(pi.model.last("root").count(STALL)).toBe(0);
  await pi.command("/later");
  await pi.prompt();
  expect(pi.model.last("root").count(STALL)).toBe(1);
});

test.each([
  ["alone", ({ turn }) => wait({ timeout_ms: turn + 1 })],
  ["in turn with another call", ({ turn }) => (turn % 2 ? wait() : bash("true"))],
])("the loop guard pauses waits that return at once, %s", async (_how, loop) => {
  const pi = await startPi({ root: [spawn("a"), wait()], a: loop });
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("Status: paused. It was looping");
  expect(pi.model.requests("a").length).toBeLessThan(20);
});

test("waits that each bring a message are no loop", async () => {
  const notes = 12;
  const heard = Array.from({ length: notes + 1 }, gate);
  const pi = await startPi({
    root: [spawn("lead"), wait()],
    lead: ({ turn, text }) => {
      heard[turn - 1]?.open();
      return turn ? (text.includes("DONE helper") ? say("HEARD") : wait()) : spawn("helper");
    },
    helper: heard.map((each, index) =>
      each.before(index < notes ? call("send_message", { target: "lead", message: `${index}` }) : say("DONE helper")),
    ),
  });
  await pi.prompt();
  expect(pi.model.last("root").count("HEARD")).toBe(1);
  expect(pi.model.last("lead").count("in a loop")).toBe(0);
});
