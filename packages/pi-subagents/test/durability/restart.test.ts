import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { needOwnProcess, openPi, startPi } from "../../../../test/kit/scenario.ts";
import { call, hang, say, spawn, together, wait } from "../../../../test/kit/script.ts";
import { sweep } from "../../../../test/kit/slow.ts";
import { diskOf, midTask, rootCalls } from "./scene.ts";

test.each(["quit", "SIGTERM", "SIGKILL"] as const)(
  "after %s all are told once, and the agent can go on",
  async (how) => {
    needOwnProcess(1);
    const first = await startPi({ ...midTask(), root: [spawn("slow"), wait()] });
    const { model } = first;
    await first.type("Go.");
    await Promise.all([first.request("slow", 2), first.request("root", 2)]);
    await first.until(() => first.events.some(({ toolName }) => toolName === "wait_agent"));
    const disk = await diskOf(first);
    await (how === "quit" ? first.quit() : first.kill(how));
    expect([first.stderr, disk.locks.length]).toEqual(["", Number(how === "SIGKILL")]);

    const pi = openPi(first);
    expect((await diskOf(pi)).session).toBe(disk.session);
    expect(pi.notices).toEqual([expect.stringMatching(/\/root\/slow.*\/agents resume all/)]);
    expect(model.all).toHaveLength(4);
    await pi.call("switch_session", { sessionPath: disk.session });
    expect(pi.notices).toHaveLength(1);
    const [listing] = await rootCalls(pi, call("list_agents"));
    expect(JSON.parse(listing).agents).toMatchObject([{ agent_name: "/root/slow", agent_status: "interrupted" }]);

    const [, args] = /Partial output:\nHALFWAY[^]*followup_task\((.*)\)/.exec(model.last("root").text);
    await rootCalls(pi, call("followup_task", JSON.parse(args)), wait());
    expect([model.last("slow").count("Do the slow job."), model.last("slow").count("STEP-1")]).toEqual([1, 1]);
    expect([model.last("root").count("Status: interrupted"), model.last("root").count("DONE slow")]).toEqual([1, 1]);
  },
);

test("a finished agent, spend, the budget and a message of 1 MiB outlive Pi, in private files", async () => {
  needOwnProcess(1);
  const message = `${"é".repeat(512 * 1024 - 2)} END`;
  const first = await startPi(
    {
      root: [spawn("a"), wait(), call("send_message", { target: "a", message })],
      a: [{ text: `REMEMBER ${"x".repeat(20_000)}`, usage: { input: 100_000, output: 10_000 } }],
    },
    { models: [{ contextWindow: 1e7 }] },
  );
  await first.prompt();
  const budget = await first.command("/agents budget 7");
  const { cost } = await first.call("get_session_stats");
  const disk = await diskOf(first);
  await first.kill();
  const paths = [dirname(disk.folder), disk.folder, ...readdirSync(disk.folder).map((name) => join(disk.folder, name))];
  expect(paths.map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o700, 0o600, 0o600, 0o600, 0o600]);

  // As if Pi had died between the journal's record of the spend and its own.
  writeFileSync(disk.session, readFileSync(disk.session, "utf8").replace('"type":"usage"', '"type":"custom"'));
  const pi = openPi(first);
  expect((await pi.call("get_session_stats")).cost).toBeCloseTo(cost, 8);
  await pi.call("switch_session", { sessionPath: disk.session });
  expect((await pi.call("get_session_stats")).cost).toBeCloseTo(cost, 8);
  expect([await pi.command("/agents budget"), budget]).toEqual([budget, expect.stringContaining("$0.20 of $7.00")]);

  await rootCalls(pi, call("followup_task", { target: "a", message: "Again." }), wait());
  const request = pi.model.last("a");
  expect([request.count("REMEMBER"), request.count(message), request.count("Again.")]).toEqual([1, 1, 1]);
});

test("what interrupt_agent returns arrives once, also when Pi dies before it has stored the tool's result", async () => {
  needOwnProcess(1);
  const stop = (target) => call("interrupt_agent", { target });
  const first = await startPi({
    root: [together(spawn("a"), spawn("b"), spawn("c"))],
    "*": [(request) => ({ ...call("list_agents"), text: `PARTIAL ${request.name}` }), hang()],
  });
  await first.prompt();
  await Promise.all(["a", "b", "c"].map((name) => first.request(name, 2)));
  await rootCalls(first, stop("a"));
  const disk = await diskOf(first);
  // Pi stores the results of one reply's calls in order, and the wait does not end.
  first.model.script.root = together(wait({ targets: ["c"] }), stop("b"));
  await first.type("Stop b.");
  await first.until(() => disk.statuses["/root/b"] === "interrupted");
  await first.kill();

  const pi = openPi(first);
  await rootCalls(pi, call("list_agents"));
  expect(["a", "b", "c"].map((name) => pi.model.last("root").count(`PARTIAL ${name}`))).toEqual([1, 1, 1]);
});

sweep(["in-process", "process"])(
  "work that a message began, and no task, has its partial output after a kill (%s)",
  async (runner) => {
    needOwnProcess(1);
    const ask = together(call("send_message", { target: "a", message: "Why?" }), wait({ targets: ["a"] }));
    const first = await startPi(
      { root: [spawn("a"), wait(), ask], a: [say("FIRST"), { ...call("ls"), text: "HALFWAY" }, hang()] },
      { config: { runner } },
    );
    await first.type("Go.");
    await first.request("a", 3);
    await first.kill();
    await rootCalls(openPi(first), call("list_agents"));
    expect(first.model.last("root").text).toContain("Partial output:\nHALFWAY");
  },
);
