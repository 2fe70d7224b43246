// What a parent is told of a task: all of the report, and nothing that is no longer true.
import { expect, test } from "vitest";
import { needOwnProcess, openPi, runPi, startPi } from "../../../test/kit/scenario.ts";
import { call, fail, gate, hang, say, spawn, together, wait, waitAll } from "../../../test/kit/script.ts";
import { sweep } from "../../../test/kit/slow.ts";
import { midTask, reachMidTask } from "./durability/scene.ts";
import { bash, CODEMODE, close, evaluate, inRepository, isolated, put } from "./jobs/workshop.ts";

const REPORT = `THE REPORT ${"一个发现。".repeat(60)}`;
const step = ({ turn }) => bash(`echo ${turn}`);
const obedient = (request) => (request.messages.at(-1).text.includes("Wrap up") ? say("3 OF 20") : step(request));
const lastMail = (pi) => pi.model.last("root").messages.at(-1).text;
const shows = (pi, pattern) => pi.until(async () => pattern.test(await pi.command("/agents")));

test("an answer that a budget hurried is marked as cut short, with the way to continue", async () => {
  const pi = await startPi({ root: [spawn("a", { budget: { turns: 4 } }), wait()], a: obedient });
  await pi.prompt();
  expect(lastMail(pi)).toMatch(/3 OF 20\n\nStatus: cut short\..*\n\n.*followup_task\(\{"target":"\/root\/a"/);
  expect(await pi.command("/agents")).toContain("cut short");
});

test("an agent that was cut short is continued with a new budget, and answers its parent", async () => {
  const pi = await startPi({ root: [spawn("a", { budget: { turns: 4 } }), wait()], a: obedient });
  await pi.prompt();
  pi.model.script.a = say("20 OF 20");
  expect(await pi.command("/agents resume all")).toBe("No agent is paused or interrupted.");
  expect(await pi.command("/agents resume a")).toBe("Continued /root/a.");
  await pi.sees("root", "20 OF 20");
  expect(pi.model.last("a").messages.at(-1).text).toContain("budget warning no longer holds");
  expect(lastMail(pi)).not.toContain("cut short");
});

test("a script is told that a check passed, and that a budget cut an answer short", async () => {
  const pi = await startPi({ hurried: obedient }, { settings: CODEMODE });
  const [checked, hurried] = await evaluate(
    pi,
    `return Promise.all([
      tools.run_agent({ task_name: "checked", message: "m", check: "true" }),
      tools.run_agent({ task_name: "hurried", message: "m", budget: { turns: 2 } }),
    ]);`,
  );
  expect([checked.answer, checked.check_passed, checked.cut_short]).toEqual(["DONE checked", true, undefined]);
  expect([hurried.answer, hurried.check_passed]).toEqual(["3 OF 20", undefined]);
  expect(hurried.cut_short).toMatch(/told to wrap up.*followup_task/);
});

test("a result says that its check passed", async () => {
  const pi = await startPi({ root: [spawn("a", { check: "test 1 = 1" }), wait()] });
  await pi.prompt();
  expect(lastMail(pi)).toMatch(/DONE a\n\nIts check passed: test 1 = 1$/);
});

sweep(["in-process", "process"])("a report is not lost behind a sign-off, on the %s runner", async (runner) => {
  const pi = await startPi(
    {
      root: [spawn("a"), wait()],
      a: [{ ...bash("true"), text: "Let me look." }, { ...bash("true"), text: REPORT }, say("完成，见上文。")],
    },
    { config: { runner } },
  );
  await pi.prompt();
  expect(lastMail(pi).split("Payload:\n")[1]).toBe(`${REPORT}\n\n完成，见上文。`);
});

test("a draft is left out when the last reply is a report of its own, or is JSON for a schema", async () => {
  const draft = { ...bash("true"), text: REPORT };
  const pi = await startPi({
    root: [together(spawn("a"), spawn("b", { output_schema: { type: "array" } })), waitAll()],
    a: [draft, say(REPORT.replace("THE", "FINAL"))],
    b: [draft, say("[1]")],
  });
  await pi.prompt();
  expect(["THE REPORT", "FINAL REPORT", "[1]"].map((text) => pi.model.last("root").count(text))).toEqual([0, 1, 1]);
});

test("a report is in the partial output of an agent that fails after it", async () => {
  const pi = await startPi({
    root: [spawn("a"), wait()],
    a: [{ ...bash("true"), text: REPORT }, { ...bash("true"), text: "One more thing." }, fail(400, "No.")],
  });
  await pi.prompt();
  expect(lastMail(pi)).toContain(`Partial output:\n${REPORT}\n\nOne more thing.`);
});

test("a report from before a crash is not lost behind the sign-off after it", async () => {
  needOwnProcess(1);
  const first = await startPi({
    root: [spawn("a")],
    a: [{ ...bash("true"), text: REPORT }, hang(), say("See above.")],
  });
  await first.prompt();
  await first.request("a", 2);
  await first.kill();
  const pi = openPi(first);
  await pi.command("/agents resume a");
  expect((await pi.sees("root", "See above.")).count(REPORT)).toBe(1);
});

test("an earlier task's report is not repeated with a short answer to the next", async () => {
  const pi = await startPi({
    root: [spawn("a"), wait(), call("followup_task", { target: "a", message: "Sure?" }), wait()],
    a: [say(REPORT), say("Yes.")],
  });
  await pi.prompt();
  expect(lastMail(pi)).toMatch(/Payload:\nYes\.$/);
});

test("root reads only the answer of an agent that was interrupted and then continued", async () => {
  needOwnProcess(1);
  const first = await startPi(midTask());
  await reachMidTask(first);
  await first.kill();
  const pi = openPi(first);
  await pi.command("/agents resume all");
  const { text } = await pi.sees("root", "DONE slow");
  expect(text).not.toMatch(/interrupted|followup_task\(/);
});

test("root is not told to continue an agent whose answer was cut short and that is at work again", async () => {
  const pi = await startPi({ default: obedient }, { config: { taskBudget: { turns: 2 } } });
  await pi.command("/agents run default Read all files");
  await shows(pi, /cut short/);
  pi.model.script.default = hang();
  await pi.command("/agents resume default");
  await pi.prompt();
  expect(lastMail(pi)).toMatch(/3 OF 20[^]*It is at work again/);
  expect(lastMail(pi)).not.toContain("followup_task(");
});

test("root is not told to merge changes that are merged", async () => {
  const answering = gate();
  const pi = await inRepository(
    {
      root: [isolated("a"), () => (answering.open(), shows(pi, /completed/).then(() => close("a", "apply")))],
      a: [answering.before(put("new.txt", "new"))],
    },
    { "old.txt": "old" },
  );
  await pi.prompt();
  expect(lastMail(pi)).toMatch(/Changed files: new.txt\nIts changes have been applied\.$/);
});

test("the roster after a compaction has the statuses of the moment that it is read", async () => {
  const done = gate();
  const pi = await startPi(
    { root: [say("word ".repeat(500))], default: [done.before(say("FOUND"))] },
    { settings: { compaction: { keepRecentTokens: 1 } } },
  );
  await pi.command("/agents run default Look around");
  await pi.prompt();
  await pi.call("compact");
  done.open();
  await shows(pi, /completed/);
  await pi.prompt();
  expect(lastMail(pi)).toContain("Your agents:\n- /root/default (completed)");
});

test("a failure that root has not read still reaches it when it gives the agent another task", async () => {
  const failing = gate();
  const next = call("followup_task", { target: "a", message: "Now the docs." });
  const pi = await startPi({
    root: [spawn("a"), () => (failing.open(), shows(pi, /errored/).then(() => together(next, waitAll())))],
    a: [{ ...bash("true"), text: REPORT }, failing.before(fail(400, "BROKEN")), say("Docs updated.")],
  });
  await pi.prompt();
  expect(lastMail(pi)).toMatch(
    /Status: errored.*BROKEN[^]*It has done another task since[^]*Payload:\nDocs updated\.$/,
  );
  expect(pi.model.last("root").count(REPORT)).toBe(1);
});

test("a script gets a report behind a sign-off, and a one-word verdict as it is", async () => {
  const draft = { ...bash("true"), text: REPORT };
  const pi = await startPi({ a: [draft, say("See above.")], b: [draft, say("PASS")] }, { settings: CODEMODE });
  const code = `return Promise.all(["a", "b"].map((task_name) => tools.run_agent({ task_name, message: "m" })));`;
  expect((await evaluate(pi, code)).map(({ answer }) => answer)).toEqual([`${REPORT}\n\nSee above.`, "PASS"]);
});

test("under pi -p, stdout has the answer alone and stderr the remarks on it", async () => {
  const agentFiles = { "agents/gate.md": "---\ncheck: test 1 = 1\n---\nCount." };
  const pi = await runPi("print", { gate: say("42") }, { prompt: "/agents run gate Count", agentFiles });
  expect([pi.stdout, pi.stderr]).toEqual(["42\n", "/root/gate: Its check passed: test 1 = 1\n"]);
});

test("an agent that is continued is told why it had stopped, and so is root", async () => {
  const pi = await startPi({ default: [hang()] });
  await pi.command("/agents run default Look");
  await pi.request("default");
  await pi.command("/agents stop default");
  await pi.command("/agents resume default");
  expect((await pi.request("default", 2)).text).toContain("may be half done. It was stopped by the user.");
  await pi.prompt();
  expect(lastMail(pi)).toContain("The user stopped and then continued /root/default.");
});
