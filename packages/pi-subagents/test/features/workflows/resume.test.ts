// A workflow that goes on after a stop, a pause or a crash.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { writeFiles } from "../../../../../test/kit/home.ts";
import { needOwnProcess, openPi } from "../../../../../test/kit/scenario.ts";
import { call, fail, hang, say } from "../../../../../test/kit/script.ts";
import { SLOW } from "../../../../../test/kit/slow.ts";
import { children, outcome, saved, taskOf, untilStatus, withWorkflows } from "./scene.ts";

test("200 agents, killed five times, each do their work once", SLOW, async () => {
  needOwnProcess();
  // The last prompt depends on the order in which the others ended.
  const body = `const order = [];
    await pipeline(Array.from({ length: 100 }, (_, n) => n),
      (n) => agent("first-" + n), (said) => agent("second-" + said).then((last) => order.push(last)));
    return await agent("sum-" + order.length + "-" + order.slice(0, 3).join("+"));`;
  const jobOf = ({ text }) => /Payload:\n(\S+)/.exec(text)[1];
  // Like a real model, it looks whether a command that a kill cut off had run.
  const reply = (request) => {
    const [job, last] = [jobOf(request), request.results.at(-1)];
    if (last?.includes("RECORDED")) return say(job);
    return call("bash", { command: `${last ? `grep -qxF ${job} done || ` : ""}echo ${job} >> done; echo RECORDED` });
  };
  let pi = await withWorkflows({ big: body }, { "*": reply });
  await pi.command("/big");
  const moments = await fc.sample(fc.tuple(fc.integer({ min: 5, max: 70 }), fc.nat(30)), { seed: 18, numRuns: 5 });
  for (const [requests, ms] of moments) {
    const target = pi.model.all.length + requests;
    await pi.until(() => pi.model.all.length >= target);
    await sleep(ms);
    await pi.kill();
    pi = openPi(pi);
    expect(await pi.command("/agents resume all")).toContain("/root/big");
  }
  await untilStatus(pi, "big", "completed");
  await pi.prompt();
  expect([pi.model.last("root").count("sum-100-"), pi.model.last("root").count("FINAL_ANSWER\n")]).toEqual([1, 1]);
  const agents = new Map(children(pi).map((request) => [request.path, jobOf(request)]));
  expect([agents.size, new Set(agents.values()).size]).toEqual([201, 201]);
  const done = readFileSync(join(pi.home.cwd, "done"), "utf8").trim().split("\n");
  expect([done.length, new Set(done).size]).toEqual([201, 201]);
});

test("after a stop the script gets its answers in the order that it had them, and a new run is fresh", async () => {
  const body = `const order = [];
    await parallel(["slow", "quick"].map((label) => () => agent(label, { label }).then((said) => order.push(said))));
    log("joined");
    return await agent(order.join(">"), { label: "last" });`;
  const pi = await withWorkflows(
    { w: body },
    { last: [hang("SO FAR"), say("END")], "*": (request) => say(taskOf(request)) },
  );
  pi.model.script.slow = async () => (await untilStatus(pi, "w/quick", "completed"), say("slow"));
  await pi.command("/w");
  await pi.request("last");
  await pi.command("/agents stop w");
  expect(await outcome(pi, "/agents resume w", "w")).toContain("END");
  expect(
    children(pi)
      .map(({ name }) => name)
      .toSorted(),
  ).toEqual(["last", "last", "quick", "slow"]);
  expect(pi.model.last("last").text).toContain("quick>slow");

  expect(await pi.command("/agents resume w")).toContain("has finished");
  await pi.command("@w again");
  await pi.request("last_2");
  expect(children(pi)).toHaveLength(7);
});

test("a spent budget pauses the workflow with one result, and it goes on when that is raised", async () => {
  const body = `const said = []; for (const n of [1, 2, 3]) said.push(await agent("job" + n)); return said.join("+");`;
  const dear = (request) => ({ ...say(taskOf(request).split("\n")[0]), usage: { input: 600_000, output: 0 } });
  const pi = await withWorkflows({ w: body }, { "*": dear }, { config: { budget: { cost: 1 } } });
  expect(await outcome(pi, "/w", "w", "paused")).toMatch(/Status: paused.*budget[^]*2 of 3 agents ended/);
  expect(pi.model.last("root").count("FINAL_ANSWER\n")).toBe(1);
  await pi.command("/agents budget 10");
  expect(await outcome(pi, "/agents resume all", "w")).toContain("job1+job2+job3");
  expect(children(pi)).toHaveLength(3);
});

test("a run that errored goes on with its mended file, and tries again only what had failed", async () => {
  const start = `const a = await agent("A", { label: "a" }); const b = await agent("B", { label: "b" });`;
  const pi = await withWorkflows({ w: `${start} return b.trim();` }, { b: [fail(400, "No"), say("BETTER")] });
  await outcome(pi, "/w", "w", "errored");
  expect(await pi.command("@w Other arguments")).toContain("keeps its arguments");
  writeFiles(pi.home.agentDir, saved({ w: `${start} return a + " and " + b;` }));
  expect(await outcome(pi, "/agents resume w", "w")).toContain("DONE a and BETTER");
  expect(children(pi).map(({ name }) => name)).toEqual(["a", "b", "b"]);
});

test("an agent that the user stops gives null, and the workflow goes on", async () => {
  const pi = await withWorkflows({ w: `return { got: await agent("A", { label: "a" }) };` }, { a: hang() });
  await pi.command("/w");
  await pi.request("a");
  expect(await outcome(pi, "/agents stop a", "w")).toContain('"got": null');
  pi.model.script.a = say("LATE");
  await pi.command("/agents resume all");
  await untilStatus(pi, "w/a", "completed");
  await pi.prompt();
  expect(pi.model.last("root").count("LATE")).toBe(1);
});

test("budget.spent() counts the whole run, and the user's resume continues an agent that keeps failing", async () => {
  const body = `await agent("A", { label: "a" }); if (!(await agent("B", { label: "b" }))) throw new Error("No b"); return budget.spent();`;
  const thousand = { ...say("OK"), usage: { input: 1000, output: 0 } };
  const pi = await withWorkflows(
    { w: body },
    { a: thousand, b: ({ turn }) => (turn < 3 ? fail(400, "No") : thousand) },
  );
  for (const line of ["/w", "/agents resume w", "/agents resume w"]) await outcome(pi, line, "w", "errored");
  expect(await outcome(pi, "/agents resume w", "w")).toContain("Payload:\n2000");
});

test("a workflow's own budget holds across a crash", async () => {
  needOwnProcess();
  const body = `for (let n = 0; n < 9; n++) await agent("job", { label: "a" + n });`;
  const dear = { ...say("OK"), usage: { input: 400_000, output: 0 } };
  let pi = await withWorkflows({ w: body }, { a2: [hang(), dear], "*": dear });
  await pi.command("/w --budget 1");
  await pi.request("a2");
  await pi.kill();
  pi = openPi(pi);
  expect(await outcome(pi, "/agents resume w", "w", "paused")).toContain("$1.20 of $1.00");
  expect(children(pi).map(({ name }) => name)).toEqual(["a0", "a1", "a2", "a2"]);
});
