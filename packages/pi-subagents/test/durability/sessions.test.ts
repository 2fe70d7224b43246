import { cpSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { needOwnProcess, openPi, startPi } from "../../../../test/kit/scenario.ts";
import { call, gate, hang, say, spawn, wait } from "../../../../test/kit/script.ts";
import { diskOf, HOST_COMMANDS, midTask, reachMidTask, rootCalls } from "./scene.ts";

test("/new, /resume and /fork ask first, stop the spending, and leave the agents to be continued", async () => {
  const pi = await startPi(midTask());
  const disk = await reachMidTask(pi);
  pi.model.script.slow = hang();
  const [refused] = await Promise.all([pi.call("new_session"), pi.answer(false)]);
  expect([refused.cancelled, pi.dialogs[0].message]).toEqual([true, expect.stringContaining("/root/slow")]);
  expect(pi.model.last("slow").aborted).toBe(false);

  let other;
  const { messages } = await pi.call("get_fork_messages");
  const ways = [
    () => pi.call("new_session"),
    () => pi.call("switch_session", { sessionPath: other }),
    () => pi.call("fork", { entryId: messages[0].entryId }),
    () => pi.call("clone"),
  ];
  for (const [index, leave] of ways.entries()) {
    await Promise.all([leave(), pi.answer(true, index + 2)]);
    await pi.until(() => pi.model.last("slow").aborted);
    expect(disk.locks).toEqual([]);
    expect(JSON.parse((await rootCalls(pi, call("list_agents")))[0]).agents).toEqual([]);
    other ??= (await diskOf(pi)).session;

    await pi.call("switch_session", { sessionPath: disk.session });
    expect([disk.statuses, pi.model.requests("slow").length]).toEqual([{ "/root/slow": "interrupted" }, index + 2]);
    await pi.type("/agents resume slow");
    expect((await pi.request("slow", index + 3)).count("STEP-1")).toBe(1);
    await pi.prompt();
    expect(pi.model.last("root").count("Status: interrupted")).toBe(0);
    expect(pi.model.last("root").count("The user continued /root/slow.")).toBe(index + 1);
  }
  expect(pi.errors).toEqual([]);
  expect(pi.notices.filter((text) => !/^(Interrupted|Continued)/.test(text))).toEqual([]);
});

test("after /tree a result goes to the branch that the user is on, once", async () => {
  needOwnProcess();
  const done = gate();
  const pi = await startPi(
    { root: [say("hello"), spawn("a"), say("OLD BRANCH")], a: done.before(say("FOUND")) },
    { agentFiles: HOST_COMMANDS },
  );
  await pi.prompt("Hello.");
  await pi.prompt();
  const { messages } = await pi.call("get_fork_messages");
  await pi.type(`/goto ${messages[1].entryId}`);
  done.open();
  expect((await pi.sees("root", "FOUND")).count("OLD BRANCH")).toBe(0);
  await pi.idle();
  await pi.kill();
  await openPi(pi).prompt();
  expect(pi.model.last("root").count("FOUND")).toBe(1);
});

test("a second Pi only reads, says why, and takes over when the first has gone", async () => {
  needOwnProcess();
  const first = await startPi(midTask());
  const disk = await reachMidTask(first);
  const before = disk.events;
  const second = openPi(first);
  const [listing, refusal] = await rootCalls(second, call("list_agents"), spawn("b"));
  expect(second.notices).toEqual([expect.stringMatching(`read only.*another Pi \\(process ${first.process.pid}\\)`)]);
  expect([listing, refusal]).toEqual([expect.stringContaining("/root/slow"), expect.stringContaining("read only")]);
  expect(await second.command("/agents stop all")).toContain("read only");
  expect([disk.events, first.model.last("slow").aborted]).toEqual([before, false]);

  await first.kill();
  await second.type("/agents resume all");
  expect((await second.sees("root", "DONE slow")).count("Status: interrupted")).toBe(0);
  expect(second.errors).toEqual([]);
});

test("--no-session leaves no file behind, even of an answer too long to deliver whole", async () => {
  const pi = await startPi(
    {
      root: [spawn("a"), wait(), call("followup_task", { target: "a", message: "More." }), wait()],
      a: [say("LONG ".repeat(9000))],
    },
    { args: ["--no-session"] },
  );
  await pi.prompt();
  expect(pi.model.last("a").count("LONG")).toBe(9000);
  expect(pi.model.last("root").text).toMatch(/pi-subagents-\w+.[\w-]+\.md/);
  await pi.quit();
  const files = readdirSync(pi.home.root, { recursive: true, encoding: "utf8" });
  expect(files.filter((name) => !name.includes("jiti") && /subagents|\.jsonl$|\.md$/.test(name))).toEqual([]);
});

test("agents started before any prompt can be reopened, by a copy too, and outlive the session's file", async () => {
  needOwnProcess();
  const first = await startPi({});
  await first.type("/agents run worker Look around.");
  const disk = await diskOf(first);
  await first.until(() => disk.statuses["/root/worker"] === "completed");
  await first.kill();
  const copy = join(dirname(disk.session), "copy.jsonl");
  cpSync(disk.session, copy);

  const pi = openPi(first, { args: ["--session", disk.session] });
  await pi.prompt();
  expect(pi.model.last("root").count("DONE worker")).toBe(1);
  await pi.call("switch_session", { sessionPath: copy });
  rmSync(copy);
  await rootCalls(pi, call("followup_task", { target: "worker", message: "More." }), wait());
  expect([pi.model.last("worker").count("Look around."), pi.model.last("root").count("DONE worker")]).toEqual([1, 1]);
  expect([pi.errors, pi.notices]).toEqual([[], []]);
});
