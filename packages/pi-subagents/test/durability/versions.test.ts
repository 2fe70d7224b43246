// Journals of other releases than this one.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { needProgram } from "../../../../test/kit/programs.ts";
import { needOwnProcess, openPi, setScene, startPi } from "../../../../test/kit/scenario.ts";
import { call, say, spawn, wait } from "../../../../test/kit/script.ts";
import { restoreSession } from "./restore.ts";
import { diskOf, rootCalls } from "./scene.ts";

test("migrating a version 1 journal changes one byte, and it opens the same on either side of that", async () => {
  needProgram("git");
  const listings = [];
  for (const isCutAfterMigrating of [false, true]) {
    const scene = await setScene({});
    const disk = restoreSession(scene.home);
    const migrated = readFileSync(disk.journal, "utf8").replace('"version":1', '"version":2');
    if (isCutAfterMigrating) writeFileSync(disk.journal, migrated);
    const [listing] = await rootCalls(openPi(scene), call("list_agents"));
    listings.push(JSON.parse(listing));
    expect(readFileSync(disk.journal, "utf8").slice(0, migrated.length)).toBe(migrated);
  }
  expect(listings[0].agents).toHaveLength(5);
  expect(listings[1]).toEqual(listings[0]);
});

async function reopenWith(record) {
  const first = await startPi({ root: [spawn("a"), wait()] });
  await first.prompt();
  const { journal } = await diskOf(first);
  await first.quit();
  appendFileSync(journal, `${JSON.stringify({ at: 1, ...record })}\n`);
  const pi = openPi(first);
  const [result] = await rootCalls(pi, call("followup_task", { target: "a", message: "More." }));
  return result;
}

test("an event, a field or a reason from a later release is passed over", async () => {
  const status = { type: "status", path: "/root/a", status: "paused", reason: "usage-limit", until: 9 };
  expect(await reopenWith({ events: [{ type: "phase", path: "/root/a" }, status] })).toContain('"status":"running"');
});

test("a record that needs a later release's feature makes the session read only, and names it", async () => {
  const result = await reopenWith({ needs: ["teleport"], events: [] });
  expect(result).toMatch(/read only.*needs the feature "teleport".*Update pi-subagents/);
});

test("an answer that a crash left without its record is cut like any other", async () => {
  needOwnProcess(1);
  const answer = `HEAD ${"x".repeat(200_000)} TAIL`;
  const first = await startPi({ default: say(answer) });
  await first.command("/agents run default Write a lot");
  const disk = await diskOf(first);
  await first.until(() => disk.statuses["/root/default"] === "completed");
  await first.kill();
  writeFileSync(disk.journal, readFileSync(disk.journal, "utf8").replace(/.*"status":"completed"[^]*/, ""));
  expect(disk.unfinished).toEqual(["/root/default"]);

  const pi = openPi(first);
  await pi.prompt();
  const { text } = pi.model.last("root").messages.at(-1);
  expect(text.length).toBeLessThan(17_000);
  expect(text).toMatch(/Payload:\nHEAD [^]* TAIL$/);
  expect(readFileSync(/whole text is in (\S+)/.exec(text)[1], "utf8")).toBe(answer);
});
