// All that is paid for counts, and the budget stops it.
import { expect, test } from "vitest";
import { writeFiles } from "../../../../test/kit/home.ts";
import { openPi, runPi, setScene, startPi } from "../../../../test/kit/scenario.ts";
import { call, fail, say, spawn, together, wait, waitAll } from "../../../../test/kit/script.ts";

const children = (pi) => pi.model.all.filter(({ path }) => path !== "/root");
const budgetIn = (pi) => JSON.parse(pi.model.last("root").results.at(-1)).budget;
const costing = (dollars, reply) => ({ ...reply, usage: { input: dollars * 1e6, output: 0 } });
const ROOMY = { models: [{ contextWindow: 1e9 }] };

test.each([
  ["anthropic", 24.9],
  ["openai", 25],
])("a dime on a login to %s leaves $%d", async (provider, left) => {
  const scene = await setScene({
    root: [spawn("a", { model: `${provider}/m` }), wait(), call("chimera_stats")],
    a: costing(0.1, say("DONE")),
  });
  const cost = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 };
  const entry = (id) => ({
    baseUrl: scene.model.url,
    api: "openai-completions",
    models: [{ id, cost, contextWindow: 1e6 }],
  });
  writeFiles(scene.home.agentDir, {
    "models.json": { providers: { test: { ...entry("scripted"), apiKey: "none" }, [provider]: entry("m") } },
    "auth.json": { [provider]: { type: "oauth", access: "a", refresh: "r", expires: Date.now() + 1e9 } },
  });
  const pi = openPi(scene, {});
  await pi.prompt();
  expect([pi.model.requests("a").length, budgetIn(pi).cost_left]).toEqual([1, left]);
});

test.each([
  ["from the start", 0],
  ["after a cheap step", 1],
])("64 children at $3.15 a request %s overshoot $25 by one request at most", async (_, cheap) => {
  const names = Array.from({ length: 64 }, (_, index) => `a${index}`);
  const pi = await startPi(
    {
      root: [together(...names.map((name) => spawn(name, { model: "dear" }))), waitAll()],
      "*": ({ turn }) => ({
        ...call("ls", { path: `${turn}` }),
        usage: { input: 0, output: turn < cheap ? 1 : 21_000 },
      }),
    },
    {
      models: [{}, { id: "dear", maxTokens: 64_000, cost: { input: 15, output: 150, cacheRead: 0, cacheWrite: 0 } }],
      config: { limits: { concurrency: 64 } },
    },
  );
  await pi.prompt();
  expect(children(pi).filter(({ turn }) => turn >= cheap)).toHaveLength(8);
  expect(await pi.command("/agents budget")).toContain(`Spent $25.2${cheap} of $25`);
});

test("a stream that is cut before its usage counts at an estimate, and a refused request does not", async () => {
  const pi = await startPi({
    root: [together(spawn("cut"), spawn("refused")), waitAll(), call("chimera_stats")],
    cut: { text: "word ".repeat(8000), streamError: "Gone" },
    refused: fail(400, "No"),
  });
  await pi.prompt();
  const { agents, budget } = JSON.parse(pi.model.last("root").results.at(-1));
  const cost = (name) => agents.find(({ agent_name: path }) => path === `/root/${name}`).usage.cost;
  const served = (pi.model.last("cut").chars / 4 + 10_000 * 10) / 1e6;
  expect([cost("cut"), cost("refused")]).toEqual([expect.closeTo(served, 2), 0]);
  expect(budget).toMatchObject({
    estimated_cost: expect.closeTo(cost("cut")),
    cost_left: expect.closeTo(25 - cost("cut")),
  });
  expect(await pi.command("/agents budget")).toContain("is estimated");
});

test("after the same failure three times, only the user can continue an agent", async () => {
  const again = call("followup_task", { target: "a", message: "Continue." });
  const pi = await startPi({
    root: [spawn("a"), wait(), again, wait(), again, wait(), again],
    a: ({ turn }) => fail(401, `Incorrect API key (request req_${turn}abc)`),
  });
  await pi.prompt();
  const root = pi.model.last("root");
  expect([
    pi.model.requests("a").length,
    root.count("To continue it with"),
    root.count("Only the user can continue it"),
  ]).toEqual([3, 2, 2]);
  pi.model.script.a = say("BACK");
  await pi.command("/agents resume a");
  await pi.sees("root", "BACK");
});

/** Root starts another agent whenever a result wakes it, and pays 30 cents for each request. */
const tireless = {
  root: ({ turn, messages }) => costing(0.3, messages.at(-1).role === "tool" ? say("Started.") : spawn(`a${turn}`)),
  "*": () => new Promise((resolve) => setTimeout(resolve, 300, fail(400, "No"))),
};

test("root's turns that mail starts count against the budget, once in Pi's total, and end with it", async () => {
  const pi = await startPi(tireless, { ...ROOMY, config: { budget: { cost: 1 } } });
  await pi.prompt();
  await pi.sees("root", "this turn counts against it");
  await pi.idle();
  const requests = pi.model.requests("root").length;
  expect(requests).toBeLessThanOrEqual(2 + 4 + 2);
  expect(await pi.command("/agents budget")).toContain(`make up $${((requests - 2) * 0.3).toFixed(2)}`);
  expect((await pi.call("get_session_stats")).cost).toBeCloseTo(requests * 0.3);
});

test("a turn that mail started and that never ends is stopped, also under pi -p", async () => {
  const pi = await runPi(
    "print",
    {
      ...tireless,
      root: ({ turn }) => costing(0.3, [spawn("a"), say("Started.")][turn] ?? call("ls", { path: `${turn}` })),
    },
    { ...ROOMY, config: { budget: { cost: 1 } } },
  );
  expect(pi.model.requests("root")).toHaveLength(2 + 4 + 2);
  expect(pi.stderr).toContain("the turn that their mail started was stopped");
});

test("a turn that the budget stopped is not billed for a request more, and results wake root once it is raised", async () => {
  const pi = await startPi(
    {
      root: [spawn("a"), say("Started."), call("list_agents"), call("chimera_stats")],
      a: [costing(1.1, call("ls")), say("FINISHED")],
    },
    { ...ROOMY, config: { budget: { cost: 1 } } },
  );
  await pi.prompt();
  await pi.until(() => pi.model.requests("root").length === 4);
  await pi.idle();
  expect(await pi.command("/agents budget 50")).not.toContain("is estimated");
  await pi.command("/agents resume all");
  await pi.sees("root", "FINISHED");
});
