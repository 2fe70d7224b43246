import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { measureReopen } from "../../../../bench/reopen.ts";
import { openPi, setScene } from "../../../../test/kit/scenario.ts";
import { call, wait } from "../../../../test/kit/script.ts";
import { Disk } from "../../../../test/soak/disk.ts";
import { JournalRecord } from "../../src/core/events.ts";
import { rootCalls } from "./scene.ts";

// The sample stands for the files that users have. It must never be changed to suit the code.
const SAMPLE = join(import.meta.dirname, "../fixtures/journal-v1");

test("the version 1 sample holds every event, opens, and its agents go on with their history", async () => {
  const scene = await setScene({});
  const session = join(scene.home.root, "sample/session.jsonl");
  cpSync(SAMPLE, join(scene.home.root, "sample"), { recursive: true });
  // Pi opens no session whose folder is gone.
  writeFileSync(session, readFileSync(session, "utf8").replace('"/home/user/work"', JSON.stringify(scene.home.cwd)));
  expect(new Set(new Disk(session).events.map(({ type }) => type))).toEqual(
    new Set(JournalRecord.properties.events.items.anyOf.map(({ properties }) => properties.type.const)),
  );

  const pi = openPi(scene, { args: ["--session", session] });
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

test("5,000 finished agents hold under 50 MiB, and reopening reads none of their transcripts", async () => {
  const [result] = await measureReopen([5000], 1);
  expect(result).toMatchObject({ listed: 5000, filesRead: ["journal.jsonl"] });
  expect(result.heapMiB).toBeGreaterThan(1);
  expect(result.heapMiB).toBeLessThan(50);
});
