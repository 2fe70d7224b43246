// Messages and questions that are for the user, or that end up with them.
import { expect, test } from "vitest";
import { runPi, startPi } from "../../../test/kit/scenario.ts";
import { call, gate, hang, say, spawn, together, wait } from "../../../test/kit/script.ts";

const send = (target, message) => call("send_message", { target, message });
const ask = (target, args) => together(send(target, "Which colour?"), wait(args));
const shows = (pi, text) => pi.until(async () => (await pi.command("/agents")).includes(text));
const NEEDS_YOU = "needs you: Which colour?";

/** The agent `a` has asked, and root has ended its turn without an answer. */
async function asked(target, options) {
  const rootIsIdle = gate();
  const pi = await startPi({ root: [spawn("a")], a: [rootIsIdle.before(ask(target))] }, options);
  await pi.prompt();
  rootIsIdle.open();
  await shows(pi, NEEDS_YOU);
  await pi.idle();
  expect(pi.model.requests("a")).toHaveLength(1);
  return pi;
}

test.each(["root", "user"])("a question to %s stays open until @name answers it", async (target) => {
  const pi = await asked(target);
  await pi.command("@a BLUE");
  expect((await pi.request("a", 2)).text).toContain("Sender: user\nPayload:\nBLUE");
  expect(pi.model.last("a").count("no reply")).toBe(0);
});

test.each(["root", "user"])("a question to %s stays open until root passes the user's answer on", async (target) => {
  const pi = await asked(target);
  const replies = [send("a", "BLUE")];
  pi.model.script.root = () => replies.shift() ?? say("OK");
  pi.model.script.a.push(wait());
  await pi.prompt("Blue.");
  expect(pi.model.last("root").count("Which colour?")).toBe(1);
  expect((await pi.request("a", 3)).text).toMatch(/BLUE[^]*Nothing to wait for/);
});

test("a question to the user costs root no request, on the process runner too", async () => {
  const pi = await asked("user", { config: { runner: "process" } });
  expect(pi.notices).toContain("/root/a: Which colour?");
  expect(pi.model.requests("root")).toHaveLength(2);
});

test("a question that root will not read after Esc is the user's", async () => {
  const aborted = gate();
  const pi = await startPi({ root: [spawn("a"), hang()], a: [aborted.before(ask("root"))] });
  await pi.type("Go.");
  await pi.request("root", 2);
  await pi.call("abort");
  aborted.open();
  await shows(pi, NEEDS_YOU);
  expect(pi.model.requests("root")).toHaveLength(2);
});

test("the timeout closes a question, and tells the agent how to go on", async () => {
  const pi = await startPi({ root: [spawn("a"), wait()], a: [ask("user", { timeout_ms: 50 }), wait()] });
  await pi.prompt();
  const [, timedOut, again] = pi.model.last("a").results;
  expect(JSON.parse(timedOut)).toEqual({ message: expect.stringContaining("no reply from user"), timed_out: true });
  expect(again).toContain("Nothing to wait for");
});

test.each(["root", "user"])("with no UI, a question to %s that gets no answer ends at once", async (target) => {
  const pi = await runPi("print", { root: [spawn("a")], a: [ask(target)] });
  expect(JSON.parse(pi.model.last("a").results.at(-1))).toEqual({
    message: expect.stringMatching(new RegExp(`no reply from /?${target}`)),
    timed_out: false,
  });
});

test("with no UI, a message to the user goes to stderr", async () => {
  const pi = await runPi("print", { root: [spawn("a"), wait()], a: [send("user", "HALFWAY")] });
  expect([pi.stderr, pi.stdout]).toEqual(["/root/a: HALFWAY\n", "OK\n"]);
});

test("an agent can answer the user's mail with a message", async () => {
  const told = gate();
  const pi = await startPi({ default: [told.before(call("list_agents")), send("user", "ON FILE 3"), hang()] });
  await pi.command("/agents run default Read all files");
  await pi.request("default");
  await pi.command("@default Where are you?");
  told.open();
  await pi.request("default", 3);
  await pi.until(() => pi.notices.includes("/root/default: ON FILE 3"));
  expect(await pi.command("/agents")).not.toContain("needs you");
});

test("root is told to write to the user in its reply", async () => {
  const pi = await startPi({ root: [send("user", "Hello")] });
  await pi.prompt();
  expect(pi.model.last("root").results).toEqual([expect.stringContaining("The user reads your replies")]);
});

test("a note to a completed agent, and a wait for the others, make no request", async () => {
  const waiting = gate();
  const pi = await startPi({
    root: [together(spawn("a"), spawn("b")), wait(), send("a", "FYI"), wait(), wait()],
    b: [waiting.before(say("LAST"))],
  });
  await pi.type("Go.");
  await pi.until(() => pi.events.filter(({ toolName }) => toolName === "wait_agent")[2]);
  await pi.command("/agents");
  waiting.open();
  const last = await pi.request("root", 6);
  expect(pi.model.requests("a")).toHaveLength(1);
  expect(last.results.at(-1)).toContain("To wait for a reply from /root/a, name it in targets");
});

test("an old progress note does not become a question when its sender waits, for a child or after it", async () => {
  const [rootIsIdle, waiting] = [gate(), gate()];
  const pi = await startPi({
    root: [spawn("lead")],
    lead: [rootIsIdle.before(send("root", "STARTING")), spawn("helper"), wait(), wait()],
    helper: [waiting.before(say("HELPED"))],
  });
  await pi.prompt();
  rootIsIdle.open();
  await shows(pi, "waiting for 1 agent");
  waiting.open();
  expect((await pi.request("root", 3)).count("DONE lead")).toBe(1);
});
