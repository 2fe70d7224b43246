import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { measureReopen } from "../../../../bench/reopen.ts";
import { openPi, setScene } from "../../../../test/kit/scenario.ts";
import { call, wait } from "../../../../test/kit/script.ts";
import { SLOW } from "../../../../test/kit/slow.ts";
import { Disk } from "../../../../test/soak/disk.ts";
import { EVENT_TYPES } from "../../src/core/events.ts";
import { rootCalls } from "./scene.ts";

// The samples stand for the files that users have. They must never be changed to suit the code.
async function openSample(name) {
  const scene = await setScene({});
  const session = join(scene.home.root, "sample/session.jsonl");
  cpSync(join(import.meta.dirname, "../fixtures", name), join(scene.home.root, "sample"), { recursive: true });
  // Pi opens no session whose folder is gone.
  writeFileSync(session, readFileSync(session, "utf8").replace('"/home/user/work"', JSON.stringify(scene.home.cwd)));
  return openPi(scene, { args: ["--session", session] });
}

test("the samples hold every event", () => {
  const samples = ["journal-v1", "journal-v2", "journal-detached"].map((name) =>
    join(import.meta.dirname, "../fixtures", name, "session.jsonl"),
  );
  expect(new Set(samples.flatMap((session) => new Disk(session).events).map(({ type }) => type))).toEqual(
    new Set(EVENT_TYPES),
  );
});

test("the version 2 sample opens, and its agents go on with their history and their roles", async () => {
  const pi = await openSample("journal-v2");
  expect(await pi.command("/agents")).toMatch(
    /auditor +completed.*\n.*hurried +completed.*cut short.*\n.*slow +interrupted/,
  );
  expect(await pi.command("/agents budget")).toContain("mail started make up $0.25");
  expect((await rootCalls(pi, call("chimera_stats", { target: "default" })))[0]).toContain("test/spare");
  const followUps = ["auditor", "slow"].map((target) => call("followup_task", { target, message: "Go on." }));
  await rootCalls(pi, ...followUps, wait({ until: "all" }));
  expect(pi.model.last("auditor").text).toMatch(/You audit the books[^]*The audit is clean/);
  const root = pi.model.last("root");
  expect(["PELICAN", "Partial output:\nI have begun.", "DONE slow"].map((text) => root.count(text))).toEqual([1, 1, 1]);
});

test("the sample of a detached session opens, and its agents are still waiting for their answer", async () => {
  const pi = await openSample("journal-detached");
  expect(await pi.command("/agents")).toMatch(/lead +waiting.*\n.*asks +waiting.*needs you: Red or blue\?/);
  await pi.command("@asks Blue.");
  expect((await pi.sees("root", "DONE lead")).count("Status:")).toBe(0);
  expect(pi.model.last("lead").count("DONE asks")).toBe(1);
});

test("the version 1 sample opens, and its agents go on with their history", async () => {
  const pi = await openSample("journal-v1");
  const [listing] = await rootCalls(pi, call("list_agents"));
  expect(pi.notices).toEqual([expect.stringContaining("Interrupted when Pi last stopped: /root/lead.")]);
  expect(Object.fromEntries(JSON.parse(listing).agents.map((agent) => [agent.agent_name, agent.agent_status]))).toEqual(
    {
      "/root/editor": "closed",
      "/root/reader": "completed",
      "/root/brief": "paused",
      "/root/broken": "errored",
      "/root/lead": "interrupted",
      "/root/lead/quick": "completed",
    },
  );
  expect(await pi.command("/agents budget")).toContain("of $5.00");

  pi.model.script.reader = { text: "{}" };
  const followUps = ["lead", "reader"].map((target) => call("followup_task", { target, message: "Go on." }));
  await rootCalls(pi, ...followUps, wait({ until: "all" }));
  const [root, lead, reader] = ["root", "lead", "reader"].map((name) => pi.model.last(name));
  expect([lead.count("Do the lead job."), lead.count("The quick answer.")]).toEqual([1, 1]);
  expect([reader.count("The notes repeat one word.") > 0, reader.count("PELICAN")]).toEqual([true, 1]);
  expect(["PELICAN", "Payload:\nI have begun.", "DONE lead"].map((text) => root.count(text))).toEqual([1, 1, 1]);
});

test("5,000 finished agents hold under 50 MiB, and reopening reads none of their transcripts", SLOW, async () => {
  const [result] = await measureReopen([5000], 1);
  expect(result).toMatchObject({ listed: 5000, filesRead: ["journal.jsonl"] });
  expect(result.heapMiB).toBeGreaterThan(1);
  expect(result.heapMiB).toBeLessThan(50);
});
