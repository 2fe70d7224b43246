import { expect, test } from "vitest";
import { writeFiles } from "../../../test/kit/home.ts";
import { runPi, startPi } from "../../../test/kit/scenario.ts";
import { call, fail, gate, hang, say, spawn, together, wait, waitAll } from "../../../test/kit/script.ts";

const FREE = { input: 0, output: 0 };
const TWO_CENTS = { input: 20_000, output: 0 };
const free = (reply) => ({ ...reply, usage: FREE });
const busy = (request) => ({
  ...call("ls", { path: `${request.turn}` }),
  text: `step ${request.turn}`,
  usage: TWO_CENTS,
});
/** Spends a budget that had room for two requests in flight. */
const dear = { ...busy({ turn: 0 }), usage: { input: 60_000, output: 0 } };
const followUp = (target) => call("followup_task", { target, message: "Continue." });
const childRequests = (pi) => pi.model.all.filter(({ path }) => path !== "/root");

/** What `list_agents` shows now. */
async function listed(pi) {
  await pi.idle();
  pi.model.script.root = [...pi.model.requests("root").map(() => say("OK")), call("list_agents")];
  await pi.prompt("List.");
  return JSON.parse(pi.model.last("root").results.at(-1)).agents;
}

test("the tree's budget stops looping children, the bill is true, and only the user raises it", async () => {
  const pi = await startPi(
    {
      root: [
        together(spawn("a"), spawn("b"), spawn("c")),
        waitAll(),
        together(call("chimera_stats"), followUp("a"), spawn("d")),
        say("over"),
      ].map(free),
      "*": busy,
    },
    { config: { budget: { cost: 0.1 } } },
  );
  await pi.prompt();
  const count = childRequests(pi).length;
  expect(count).toBeGreaterThanOrEqual(5);
  expect(count).toBeLessThanOrEqual(7);
  const last = pi.model.last("root");
  expect(last.count("Status: paused. It reached the tree's budget")).toBe(3);
  expect(last.text).toMatch(/Partial output:\nstep \d/);
  const [stats, ...refusals] = last.results.slice(-3);
  expect(refusals).toEqual(Array(2).fill(expect.stringContaining("Only the user can raise it")));
  expect(JSON.parse(stats)).toMatchObject({
    total: { usage: { input: count * 20_000, cost: expect.closeTo(count * 0.02) }, requests: count, tool_calls: count },
    budget: { cost_left: 0, tokens_left: 10_000_000 - count * 20_000 },
  });
  expect((await pi.call("get_session_stats")).cost).toBeCloseTo(count * 0.02);

  pi.model.script["*"] = (request) => say(`FINISHED after ${request.count("Do the")} task`);
  await pi.command("/agents budget 1");
  await pi.command("/agents resume all");
  await pi.until(() => pi.model.last("root").count("FINISHED after 1") === 3);
});

test("a spent budget wakes root once, and again after the settings have raised it", async () => {
  const [first, second] = [gate(), gate()];
  const pi = await startPi(
    {
      root: [together(spawn("a"), spawn("b"))],
      a: first.before(dear),
      b: second.before(dear),
    },
    { config: { budget: { tokens: 50_000 } } },
  );
  await pi.prompt();
  await pi.request("b");
  first.open();
  await pi.sees("root", "Status: paused");
  await pi.idle();
  second.open();
  await pi.until(async () => (await pi.command("/agents")).match(/paused/g)?.length >= 2);
  await pi.prompt("Well?");
  expect(pi.model.requests("root").map((request) => request.count("Status: paused"))).toEqual([0, 0, 1, 2]);
  expect(pi.model.last("root").count("Well?")).toBe(1);

  writeFiles(pi.home.agentDir, { "pi-subagents.json": { budget: { tokens: 170_000 } } });
  const idle = gate();
  pi.model.script.root[4] = spawn("c");
  pi.model.script.c = idle.before(dear);
  await pi.prompt("More.");
  idle.open();
  await pi.sees("root", "of 170000 tokens");
});

test("in print mode, root's one turn after a spent budget has every agent's partial output", async () => {
  const [idle, spent] = [gate(), gate()];
  const pi = await runPi(
    "print",
    {
      root: [
        together(spawn("a"), spawn("b")),
        () => (idle.open(), say("started")),
        (request) => say(`${request.count("Partial output")}`),
      ],
      a: async () => (await idle.before({})(), await spent.before({})(), dear),
      b: () => (spent.open(), { ...free(call("bash", { command: "sleep 1" })), text: "slow" }),
    },
    { config: { budget: { tokens: 50_000 } } },
  );
  expect(pi.stdout).toBe("2\n");
});

test("a task is told to wrap up, is paused, and is renewed by a follow-up; a call can only tighten it", async () => {
  const pi = await startPi(
    {
      root: [
        together(spawn("tight", { budget: { turns: 3 } }), spawn("loose", { budget: { turns: 99 } })),
        waitAll(),
        followUp("tight"),
        wait(),
      ],
      "*": busy,
    },
    { config: { taskBudget: { turns: 5 } } },
  );
  await pi.prompt();
  expect(pi.model.requests("tight").map((request) => request.count("Wrap up"))).toEqual([0, 0, 1, 1, 1, 2]);
  expect(pi.model.requests("loose")).toHaveLength(5);
  expect(pi.model.last("root").text).toMatch(/3 of 3 turns[^]*followup_task\(\{"target":"\/root\/tight"/);
});

test("a subtree's spend counts against its ancestors, and minutes count running time", async () => {
  const pi = await startPi({
    root: [
      together(spawn("lead", { budget: { cost: 0.05 } }), spawn("timed", { budget: { minutes: 0.05 } })),
      waitAll(),
    ],
    lead: [free(together(spawn("helper"), wait()))],
    helper: busy,
    timed: call("bash", { command: "sleep 3.1" }),
  });
  await pi.prompt();
  expect(["lead", "helper"].map((name) => pi.model.requests(name).length)).toEqual([1, 3]);
  expect(pi.model.requests("timed").length).toBeLessThanOrEqual(1);
  expect(pi.model.last("root").text).toContain("It reached /root/lead's budget ($0.06 of $0.05)");
  expect(pi.model.last("root").text).toContain("of 0.05 minutes");
});

test("a loop earns a warning and then a pause, and only the user lifts the second", async () => {
  const pi = await startPi({
    root: [
      spawn("a"),
      wait(),
      followUp("a"),
      wait(),
      followUp("a"),
      call("close_agent", { target: "a" }),
      followUp("a"),
    ],
    a: call("bash", { command: "echo same" }),
  });
  await pi.prompt();
  const requests = pi.model.requests("a");
  expect(requests).toHaveLength(20);
  expect(requests.findIndex((request) => request.count("in a loop"))).toBe(5);
  const { results } = pi.model.last("root");
  expect([results.at(-3), results.at(-1)]).toEqual(
    Array(2).fill(expect.stringContaining("Only the user can continue it")),
  );
  pi.model.script.a = say("OUT OF THE LOOP");
  await pi.command("/agents resume a");
  await pi.request("a", 21);
});

test("stopping all during a spawn storm lets no request start afterwards, and wakes nobody", async () => {
  const storm = (request) => together(...[1, 2, 3].map((n) => spawn(`n${request.turn}_${n}`)));
  const pi = await startPi({ root: [storm], "*": storm }, { config: { limits: { depth: 5, concurrency: 4 } } });
  await pi.prompt();
  await pi.until(() => childRequests(pi).length > 12);
  await pi.command("/agents stop all");
  const agents = await listed(pi);
  const count = childRequests(pi).length;
  expect(new Set(agents.map(({ agent_status }) => agent_status))).toEqual(new Set(["interrupted"]));
  expect(pi.model.requests("root")[2].count("List.")).toBe(1);
  expect(pi.model.last("root").text).not.toContain("followup_task(");
  await listed(pi);
  await pi.quit();
  expect(childRequests(pi)).toHaveLength(count);
});

test("a rate limit shows as a countdown, and holds back the other children of that provider", async () => {
  const limited = gate();
  const pi = await startPi(
    {
      root: [together(spawn("a"), spawn("b"))],
      a: [
        () => pi.request("b").then(() => ({ ...fail(429, "Rate limit exceeded"), headers: { "retry-after": "120" } })),
      ],
      b: [limited.before(call("bash", { command: "true" }))],
    },
    { settings: { retry: { baseDelayMs: 10 } } },
  );
  const countdown = /^rate limited, retry in \d+s$/;
  await pi.prompt();
  await pi.until(async () => countdown.test((await listed(pi))[0].activity));
  limited.open();
  await pi.until(async () => countdown.test((await listed(pi))[1].activity));
  expect(childRequests(pi)).toHaveLength(2);
});

test("a child goes on by itself after a rate limit", async () => {
  const pi = await runPi(
    "print",
    { root: [spawn("a"), wait(), (request) => say(`${request.count("DONE a")}`)], a: [fail(429, "Slow down")] },
    { settings: { retry: { baseDelayMs: 50 } } },
  );
  expect(pi.stdout).toBe("1\n");
});

test("a silent stream shows as stalled, then errors, and the agent can be continued", async () => {
  const pi = await startPi(
    { root: [spawn("a")], a: [hang("SO FAR")] },
    { settings: { httpIdleTimeoutMs: 5000, retry: { enabled: false } } },
  );
  await pi.prompt();
  await pi.until(async () => (await pi.command("/agents")).includes("stalled"));
  expect((await pi.sees("root", "Status: errored")).text).toContain("SO FAR");
  await pi.command("/agents resume a");
  await pi.sees("root", "DONE a");
});

test("a stream that only keeps its connection alive is given up on", async () => {
  const pi = await startPi(
    { root: [spawn("a"), wait()], a: [{ hang: true, keepAliveMs: 50 }] },
    { settings: { httpIdleTimeoutMs: 1500 } },
  );
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("Status: errored. Its stream stalled");
});

test("a reply that is all reasoning and hits the length limit is an error, and the agent can be continued", async () => {
  const pi = await startPi({
    root: [spawn("a"), wait(), followUp("a"), wait()],
    a: [{ reasoning: "hmm", finish: "length" }],
  });
  await pi.prompt();
  expect(pi.model.last("root").text).toMatch(/Status: errored.*length limit[^]*DONE a/);
});
