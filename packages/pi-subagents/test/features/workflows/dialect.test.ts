// What a workflow's script can do, and what a broken one costs.
import { expect, test } from "vitest";
import { runPi } from "../../../../../test/kit/scenario.ts";
import { call, fail, gate, say, spawn, wait } from "../../../../../test/kit/script.ts";
import { CODEMODE, evaluate } from "../../jobs/workshop.ts";
import { children, outcome, saved, taskOf, untilStatus, withWorkflows, workflow } from "./scene.ts";

const echo = (request) => (taskOf(request).includes("FAIL") ? fail(400, "No") : say(`<${taskOf(request)}>`));
const valueOf = async (pi, name, message = "") =>
  evaluate(pi, `return await tools.run_agent(${JSON.stringify({ agent_type: name, message })})`);

test("the dialect's functions work, with one slot and one level, and the return value is the value", async () => {
  const main = `
    phase("Fan out");
    const piped = await pipeline(args.items, (item) => agent(item, { label: "a:" + item, agentType: "general-purpose" }),
      (said, item, index) => [said, item, index]);
    const votes = await parallel([() => agent("vote"), () => agent("vote"), () => { throw new Error("Boom"); }]);
    const typed = await agent("typed", { label: "typed", agentType: "Explore", model: "sonnet", effort: "low", phase: "Last", schema: { type: "object" } });
    const again = await agent("more", { resume: "a:x" });
    const inner = await workflow("inner", { n: 2 });
    const clock = await parallel([() => Date.now(), () => new Date(), () => Math.random(), () => new Date(5).getTime()]);
    return { piped, votes, typed, again, inner, clock, name: meta.name, budget: [budget.total, budget.spent() > 0] };`;
  const inner = `return [args.n, await agent("deep"), await workflow("inner").catch(({ message }) => message)];`;
  const pi = await withWorkflows(
    { main, inner },
    { "*": echo, typed: say('{"ok":1}') },
    { settings: CODEMODE, config: { limits: { concurrency: 1, depth: 1 } } },
  );
  const { value, status, usage } = await valueOf(pi, "main", '{"items":["x","FAIL"]}');
  expect([status, usage.cost > 0]).toEqual(["completed", true]);
  expect(value).toEqual({
    piped: [
      ["<x>", "x", 0],
      [null, "FAIL", 1],
    ],
    votes: ["<vote>", "<vote>", null],
    typed: { ok: 1 },
    again: "<more>",
    inner: [2, "<deep>", expect.stringContaining("cannot start a third")],
    clock: [null, null, null, 5],
    name: "main",
    budget: [null, true],
  });
  expect(children(pi).filter((request) => taskOf(request) === "vote")).toHaveLength(2);
  expect(pi.model.last("a_x").text).toContain("<x>");
  expect(pi.model.last("typed").tools).not.toContain("bash");
});

test("/<name> needs no request of root's, shows its phase and log, and gives root one result", async () => {
  const step = gate();
  const body = `phase("Looking"); log("at", args); return await agent("Look", { label: "eye" });`;
  const pi = await withWorkflows({ peek: body }, { eye: step.before(say("SEEN")) });
  expect(await pi.command("/peek the sky")).toBe("Started /root/peek.");
  await pi.request("eye");
  expect(await pi.command("/agents")).toContain("Looking · 0 of 1 agents ended · at the sky");
  expect(await pi.command("@peek hello")).toContain("reads no messages");
  step.open();
  await untilStatus(pi, "peek", "completed");
  expect(pi.model.requests("root")).toEqual([]);
  expect(JSON.stringify(pi.events)).toMatch(/peek[^"]*SEEN|SEEN[^}]*peek/);
  expect(await pi.command("/agents")).toMatch(/^\/root\/peek +completed +\$0\.00[1-9]/);
  await pi.prompt();
  expect([pi.model.last("root").count("SEEN"), pi.model.last("root").count("FINAL_ANSWER\n")]).toEqual([1, 1]);
});

test("root's model is told of workflows and starts one, whose agent's question comes to root", async () => {
  const ask = call("send_message", { target: "parent", message: "WHICH?" });
  const reply = call("send_message", { target: "asker", message: "THAT" });
  const pi = await withWorkflows(
    { job: `return await agent("Go", { label: "asker" });` },
    {
      root: [spawn("w", { agent_type: "job" }), wait(), reply, wait()],
      asker: [ask, wait({ targets: ["/root/w"] }), say("GOT IT")],
    },
  );
  await pi.prompt();
  expect(JSON.stringify(pi.model.last("root").body.tools)).toMatch(
    /Workflows: best-of, implement, review.*job \(workflow\): For a test/,
  );
  expect(pi.model.last("root").text).toMatch(/WHICH\?[^]*GOT IT/);
  expect(pi.model.last("asker").text).toContain("THAT");
});

test("a prompt template keeps its name, and so does a role", async () => {
  const agentFiles = { "prompts/review.md": "MY TEMPLATE", "agents/implement.md": "MY ROLE" };
  const pi = await withWorkflows({}, {}, { agentFiles });
  await pi.prompt("/review");
  expect(pi.model.last("root").text).toContain("MY TEMPLATE");
  await pi.command("/agents run implement it");
  expect((await pi.request("implement")).text).toContain("MY ROLE");
});

test("a broken file costs only itself and names its line, and a project's needs trust", async () => {
  const agentFiles = {
    "workflows/theirs.js": "return runs.all([]);",
    "workflows/importer.js": `${workflow("importer", "")}import "fs";`,
  };
  const workFiles = {
    ".claude/workflows/local.js": workflow("local", "return 1;"),
    ".pi/workflows/good.js": workflow("good", "return 'THEIRS';"),
  };
  const pi = await withWorkflows({ good: "return 'FINE';", typo: "\nconst = 1;" }, {}, { agentFiles, workFiles });
  const report = await pi.command("/agents doctor");
  for (const problem of [/typo\.js:3: Unexpected token/, /theirs\.js:1: skipped/, /importer\.js:3: .*import nothing/])
    expect(report).toMatch(problem);
  expect(await pi.command("/agents run local")).toMatch(/local\.js.*trust/);
  expect(await outcome(pi, "/good", "good")).toContain("FINE");
});

test.each([
  ["throws", "\nnull.x;", /of null \(.*w\.js:3\)/],
  ["names no option", `\n\nawait agent("x", { modle: "y" });`, /agent\(\) has no option "modle".*w\.js:4/],
  ["never stops computing", "for (;;);", /computed for over 10 seconds/],
  ["fills its memory", "const all = []; for (;;) all.push(new Uint8Array(1e8));", /out of memory/],
  ["waits for nothing", "await new Promise(() => {});", /w\.js/],
])("a script that %s is errored, and pi -p says why", async (_, body, cause) => {
  const pi = await runPi("print", {}, { agentFiles: saved({ w: body }), prompt: "/w" });
  expect([pi.exit.code, pi.stdout + pi.stderr]).toEqual([1, expect.stringMatching(cause)]);
});

test("a workflow's agents are within its parent's authority", async () => {
  const pi = await withWorkflows(
    { job: `return await agent("Go", { label: "hand", agentType: "worker" });` },
    { root: [spawn("e", { agent_type: "explorer" }), wait()], e: [spawn("w", { agent_type: "job" }), wait()] },
  );
  await pi.prompt();
  expect(pi.model.last("hand").tools.filter((name) => ["read", "bash", "write"].includes(name))).toEqual(["read"]);
});

test("a label means the agent that had it at the call, and nested fan-outs wait for room", async () => {
  const inner = `return pipeline([1, 2, 3], (n) => agent(args + n, { label: "fix" }), (_, n) => agent("more " + args + n, { resume: "fix" }));`;
  const plan = `await agent("Think", { agentType: "Plan" }); return pipeline(["a", "b", "c"], (side) => workflow("inner", side));`;
  const tasks = ({ text }) => say(text.match(/(?<=Payload:\n).*/g).join());
  const pi = await withWorkflows(
    { plan, inner },
    { "*": tasks },
    { settings: CODEMODE, config: { limits: { agents: 6, concurrency: 1 } } },
  );
  expect((await valueOf(pi, "plan")).value).toEqual(
    ["a", "b", "c"].map((side) => [1, 2, 3].map((n) => `${side}${n},more ${side}${n}`)),
  );
});

test("a workflow takes no budget in minutes, and --json in JSON mode prints one object", async () => {
  const pi = await runPi("json", {}, { agentFiles: saved({ w: "return 1;" }), prompt: "/w --json --budget 5 minutes" });
  expect(JSON.parse(pi.stdout)).toMatchObject({ status: "refused", answer: expect.stringContaining("cost or tokens") });
});
