import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SUBAGENTS } from "../../../test/kit/home.ts";
import { runPi, startPi } from "../../../test/kit/scenario.ts";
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

test("a child's question wakes idle root once, and its wait ends with root's reply or the user's", async () => {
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
  await pi.until(async () => (await pi.command("/agents")).includes("needs you: And the size?"));
  await pi.command("@a LARGE");
  await pi.sees("root", "DONE a");
  expect(pi.model.requests("root")[2].messages.at(-1).text).toContain("Sender: /root/a\nPayload:\nWhich colour?");
  expect(pi.model.requests("a")[2].messages.at(-1).text).toContain("USE BLUE");
  expect(pi.model.last("a").messages.at(-1).text).toContain("LARGE");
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

test("a question stays open while its recipient passes it on or looks into it", async () => {
  const ask = (target) => together(send(target, "Which colour?"), wait());
  const pi = await startPi({
    root: [spawn("lead"), wait(), together(spawn("scout"), wait()), send("lead", "BLUE"), waitAll()],
    lead: [together(spawn("helper"), wait()), ask("root"), send("helper", "BLUE"), wait()],
    helper: [ask("lead")],
  });
  await pi.prompt();
  for (const name of ["lead", "helper"]) expect(pi.model.last(name).count("no reply")).toBe(0);
  expect(pi.model.requests("helper")[1].count("BLUE")).toBe(1);
});

test("a question wakes root although the asker has an unread result that its wait is not for", async () => {
  const helped = gate();
  const pi = await startPi({
    root: [spawn("a")],
    a: [spawn("helper"), helped.before(together(send("root", "MAY I?"), wait({ targets: ["root"] })))],
    helper: () => pi.request("a", 2).then(() => say("HELPED")),
  });
  await pi.prompt();
  await pi.until(async () => /helper.*completed/.test(await pi.command("/agents")));
  helped.open();
  await pi.sees("root", "MAY I?");
  await pi.command("@a Yes.");
  expect((await pi.sees("root", "DONE a")).count("MAY I?")).toBe(1);
});

test("a late steer restarts nobody, and a question to a finished child is answered by its result or refused once", async () => {
  const [answering, busy] = [gate(), gate()];
  const pi = await startPi(
    {
      root: [
        spawn("a"),
        () => pi.request("a").then(() => send("a", "TOO LATE")),
        () => (answering.open(), wait()),
        wait(),
        together(send("a", "WHY?"), wait({ targets: ["a"] })),
        together(spawn("b"), send("a", "AND?"), wait({ targets: ["a"] })),
        () => (busy.open(), wait()),
      ],
      a: [answering.before(say("FIRST")), say("BECAUSE")],
      b: busy.before(say("LAST")),
    },
    { config: { limits: { agents: 1 } } },
  );
  await pi.prompt();
  const said = pi.model.requests("root").map(({ results }) => results.at(-1));
  expect(said.slice(4)).toEqual(
    ["Nothing to wait for", "Results follow", "/root/a could not be woken", "Results follow"].map((text) =>
      expect.stringContaining(text),
    ),
  );
  expect(pi.model.requests("a")).toHaveLength(2);
});

test("the calls of one reply take effect in order, and an ancestor gets a grandchild's partial output", async () => {
  const task = (message) => call("followup_task", { target: "a", message });
  const interrupt = (target) => call("interrupt_agent", { target });
  const pi = await startPi({
    root: [
      together(spawn("a"), task("ONE"), send("a", "TWO"), task("THREE"), interrupt("a")),
      together(task("FOUR"), spawn("lead")),
      () => pi.request("helper", 2).then(() => together(interrupt("helper"), waitAll())),
      together(call("list_agents", { path_prefix: "helper" }), call("list_agents", { path_prefix: "root" })),
    ],
    lead: [together(spawn("helper"), wait())],
    helper: [{ ...call("list_agents"), text: "SO FAR" }, hang()],
  });
  await pi.prompt();
  const results = pi.model.last("root").results.map((text) => JSON.parse(text));
  expect(results[4].previous_status).toBe("running");
  expect(pi.model.last("a").text).toMatch(/ONE[^]*TWO[^]*THREE[^]*FOUR/);
  expect(results[7].partial_output).toBe("SO FAR");
  expect(results.slice(-2).map(({ agents }) => agents.length)).toEqual([1, 3]);
});

test("a result that comes while another extension handles the end of root's turn respects Esc and comes once", async () => {
  // The result is in while the dialog is open, and the timer that it sets runs out before this one.
  const slow = `export default (pi) => pi.on("agent_settled", async (_event, ctx) => {
    await ctx.ui.confirm("Go on?", "");
    await new Promise((resolve) => setTimeout(resolve, 100));
  });`;
  const [first, second] = [gate(), gate()];
  const pi = await startPi(
    {
      root: [together(spawn("a"), spawn("b")), hang()],
      a: first.before(say("FIRST")),
      b: second.before(say("SECOND")),
    },
    { agentFiles: { "extensions/slow.ts": slow } },
  );
  const finishWhileSettling = async (child, nth) => {
    await pi.until(() => pi.dialogs[nth - 1]);
    child.open();
    await pi.until(() => billed(pi) === nth);
    await pi.answer(true, nth);
  };
  await pi.type("Go.");
  await pi.request("root", 2);
  await Promise.all([pi.call("abort"), finishWhileSettling(first, 1)]);
  await pi.type("Well?");
  await pi.until(() => pi.dialogs[1]);
  pi.write({ type: "prompt", message: "And?" });
  await finishWhileSettling(second, 2);
  await pi.answer(true, 3);
  await pi.until(() => pi.events.filter(({ type }) => type === "agent_settled")[2]);
  await pi.type("Thanks.");
  const last = await pi.sees("root", "Thanks.");
  expect(pi.model.requests("root")[2].count("Well?")).toBe(1);
  expect([last.turn, last.count("FIRST"), last.count("SECOND")]).toEqual([4, 1, 1]);
});

test("in print mode, a turn that another extension starts does not double a result", async () => {
  const review = `let turns = 0;
    export default (pi) => pi.on("agent_settled", () => void (turns++ || pi.sendUserMessage("Review it.")));`;
  const started = gate();
  const pi = await runPi(
    "print",
    {
      root: [spawn("a"), () => (started.open(), say("started")), (request) => say(`${request.count("FOUND")}`)],
      a: [started.before(call("list_agents")), say("FOUND")],
    },
    { agentFiles: { "extensions/review.ts": review } },
  );
  expect(pi.stdout).toBe("1\n");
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
