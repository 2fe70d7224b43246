import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SUBAGENTS } from "../../../test/kit/home.ts";
import { startPi } from "../../../test/kit/scenario.ts";
import { call, gate, hang, say, spawn, together, wait, waitAll } from "../../../test/kit/script.ts";

const send = (target, message) => call("send_message", { target, message });
const lastResult = (request) => JSON.parse(request.results.at(-1));
const alone = { config: { limits: { concurrency: 1 } } };
const billed = (pi) => pi.events.filter(({ entry }) => entry?.type === "usage").length;

test("an agent is not done before its children, and a tree works at concurrency 1", async () => {
  const pi = await startPi(
    {
      root: [together(spawn("eager"), spawn("patient")), waitAll()],
      eager: [spawn("one"), say("TOO EARLY"), (request) => say(`eager has ${request.count("DONE one")}`)],
      patient: [
        together(spawn("two"), spawn("three")),
        waitAll(),
        (request) => say(`patient has ${request.count("DONE t")}`),
      ],
    },
    alone,
  );
  await pi.prompt();
  const last = pi.model.last("root");
  expect(["eager has 1", "patient has 2", "TOO EARLY", "DONE"].map((text) => last.count(text))).toEqual([1, 1, 0, 0]);
  expect(pi.model.last("one").path).toBe("/root/eager/one");
  expect(pi.model.last("one").tools).toEqual([
    "read",
    "bash",
    "edit",
    "write",
    "send_message",
    "wait_agent",
    "list_agents",
  ]);
});

test("a child's question wakes idle root once, and its wait ends with the reply or with none", async () => {
  const rootIsIdle = gate();
  const pi = await startPi(
    {
      root: [spawn("a"), say("started"), send("a", "USE BLUE"), say("answered")],
      a: [
        rootIsIdle.before(send("/root", "Which colour?")),
        wait(),
        async () => (await pi.idle(), together(wait(), send("root", "And the size?"))),
      ],
    },
    alone,
  );
  await pi.prompt();
  rootIsIdle.open();
  await pi.sees("root", "DONE a");
  expect(pi.model.requests("root")[2].messages.at(-1).text).toContain("Sender: /root/a\nPayload:\nWhich colour?");
  expect(pi.model.requests("a")[2].messages.at(-1).text).toContain("USE BLUE");
  expect(pi.model.last("a").results.join()).toContain("no reply from /root");
  expect(pi.model.requests("root")).toHaveLength(6);
});

test("a child and root that wait for each other do not hang, and siblings can talk", async () => {
  const pi = await startPi({
    root: [together(spawn("a"), spawn("b")), waitAll(), waitAll()],
    a: [send("/root", "May I?"), wait(), send("b", "PSST"), say("A IS DONE")],
    b: [wait({ targets: ["a"] }), (request) => say(`b heard ${request.count("PSST")}`)],
  });
  await pi.prompt();
  expect(pi.model.requests("a")[2].results.at(-1)).toContain("no reply from /root");
  expect(pi.model.last("root").count("b heard 1")).toBe(1);
});

test("a message starts no turn, and progress comes before the result, also when that is returned by a call", async () => {
  const rootIsIdle = gate();
  const pi = await startPi({
    root: [
      together(spawn("a"), spawn("b")),
      say("started"),
      () => (stop.open(), pi.request("b", 2).then(() => call("interrupt_agent", { target: "b" }))),
    ],
    a: [rootIsIdle.before(send("/root", "A PROGRESS")), say("A RESULT")],
    b: [(request) => stop.before(send("/root", "B PROGRESS"))(request), hang()],
  });
  const stop = gate();
  await pi.prompt();
  rootIsIdle.open();
  const last = await pi.request("root", 4);
  expect(pi.model.requests("root")[2].text).toMatch(/A PROGRESS[^]*A RESULT/);
  expect(lastResult(last)).toEqual({ previous_status: "running", messages: ["B PROGRESS"], partial_output: "" });
  expect(last.messages.at(-1).role).toBe("tool");
});

test("a wait on a silent child times out, and typing ends one with the text in the very next request", async () => {
  const pi = await startPi({ root: [spawn("a"), wait({ timeout_ms: 200 }), wait(), say("listening")], a: hang() });
  await pi.type("Go.");
  expect(lastResult(await pi.request("root", 3)).timed_out).toBe(true);
  await pi.until(
    () => pi.events.filter(({ type, toolName }) => type === "tool_execution_start" && toolName === "wait_agent")[1],
  );
  await pi.type("CHANGE OF PLAN");
  const next = await pi.request("root", 4);
  expect(lastResult(next).timed_out).toBe(false);
  expect(next.messages.at(-1).text).toBe("CHANGE OF PLAN");
  expect(pi.model.last("a").aborted).toBe(false);
});

test("after Esc the children go on, and their results come with the next prompt, once", async () => {
  const later = gate();
  const pi = await startPi({
    root: [together(spawn("a"), spawn("b")), waitAll()],
    a: say("FIRST"),
    b: later.before(say("SECOND")),
  });
  await pi.type("Go.");
  await pi.request("root", 2);
  await pi.until(() => billed(pi) === 1);
  await pi.call("abort");
  await pi.call("clear_queue");
  later.open();
  await pi.until(() => billed(pi) === 2);
  await pi.until(async () => (await pi.command("/agents")).match(/completed/g)?.length >= 2);
  await pi.prompt("Well?");
  expect(pi.model.requests("root")).toHaveLength(3);
  expect(["Well?", "FIRST", "SECOND"].map((text) => pi.model.last("root").count(text))).toEqual([1, 1, 1]);
});

test("interrupting stops a subtree, which a follow-up continues with its history, even after a close", async () => {
  const pi = await startPi({
    root: [
      spawn("lead"),
      () => pi.request("helper").then(() => call("interrupt_agent", { target: "lead" })),
      call("close_agent", { id: "lead" }),
      call("followup_task", { target: "/root/lead", message: "GO ON" }),
      wait(),
    ],
    lead: [{ ...together(spawn("helper"), wait()), text: "SO FAR" }, say("LEAD IS DONE")],
    helper: hang(),
  });
  await pi.prompt();
  const last = pi.model.last("root");
  expect(JSON.parse(last.results[1])).toEqual({ previous_status: "waiting", partial_output: "SO FAR" });
  expect(JSON.parse(last.results[2])).toEqual({ previous_status: "interrupted", changed_files: [] });
  expect(pi.model.last("helper").aborted).toBe(true);
  expect(pi.model.last("lead").text).toMatch(/Do the lead job[^]*SO FAR[^]*GO ON/);
  expect([last.count("Sender: /root/lead\n"), last.count("Sender: /root/lead/helper\n")]).toEqual([1, 1]);
  expect(last.count("LEAD IS DONE")).toBe(1);
});

test("a task that comes while an agent answers loses neither the answer nor the task", async () => {
  const answering = gate();
  const pi = await startPi({
    root: [
      spawn("a"),
      () => pi.request("a").then(() => call("followup_task", { target: "a", message: "MORE" })),
      () => (answering.open(), waitAll()),
    ],
    a: [answering.before(say("ONE")), (request) => say(`TWO ${request.count("MORE")}`)],
  });
  await pi.prompt();
  expect(pi.model.last("root").text).toMatch(/ONE[^]*TWO 1/);
});

test("the result of an agent whose parent has failed goes to root", async () => {
  const orphaned = gate();
  const pi = await startPi({
    root: [spawn("lead"), wait(), () => (orphaned.open(), wait())],
    lead: [spawn("helper"), { status: 400, text: "bad request" }],
    helper: orphaned.before(say("STILL HERE")),
  });
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("Task name: /root\nSender: /root/lead/helper\nPayload:\nSTILL HERE");
});

test("long answers keep their head and tail and point to a file, and a batch fits a nearly full parent", async () => {
  const long = (name, size) => say(`${name}-HEAD ${"filler ".repeat(size)}${name}-TAIL`);
  const nearlyFull = { input: 90_000, output: 0 };
  const pi = await startPi(
    {
      root: [spawn("huge"), wait(), together(spawn("a"), spawn("b"), spawn("c")), { ...waitAll(), usage: nearlyFull }],
      huge: { ...long("huge", 300_000), usage: { input: 10, output: 10 } },
      "*": (request) => pi.request("root", 4).then(() => long(request.name, request.name === "c" ? 2 : 2000)),
    },
    { models: [{ contextWindow: 100_000 }], settings: { compaction: { enabled: false } } },
  );
  await pi.prompt();
  const whole = (text) => readFileSync(text.match(/whole text is in (\S+)/)[1], "utf8");
  const first = pi.model.requests("root")[2].messages.at(-1).text;
  expect(first.length).toBeLessThan(16 * 1024 + 100);
  expect(first).toMatch(/huge-HEAD[^]*huge-TAIL$/);
  expect(whole(first)).toBe(long("huge", 300_000).text);

  const batch = pi.model.last("root").messages.at(-1).text;
  expect(batch.length / 4).toBeLessThan(10_000 / 4);
  for (const name of ["a", "b"]) expect(batch).toMatch(new RegExp(`${name}-HEAD[^]*cut[^]*${name}-TAIL`));
  expect(batch).toContain(long("c", 2).text);
  expect(whole(batch)).toHaveLength(long("a", 2000).text.length);
});

test("two copies of the extension on one session deliver a result once", async () => {
  const second = `import subagents from ${JSON.stringify(`${SUBAGENTS}/src/index.ts`)};
    export default (pi) => subagents({ ...pi, registerTool() {}, registerCommand() {} });`;
  const done = gate();
  const pi = await startPi(
    { root: [spawn("a"), say("started")], a: done.before(say("FOUND")) },
    { agentFiles: { "extensions/second.ts": second } },
  );
  await pi.prompt();
  done.open();
  await pi.sees("root", "FOUND");
  await pi.idle();
  await pi.prompt("Thanks.");
  expect(pi.model.requests("root").map((request) => request.count("FOUND"))).toEqual([0, 0, 1, 1]);
  expect([billed(pi), pi.errors]).toEqual([1, []]);
});
