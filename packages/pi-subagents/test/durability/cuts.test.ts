import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect } from "vitest";
import { openPi, startPi } from "../../../../test/kit/scenario.ts";
import { sampled } from "../../../../test/kit/slow.ts";
import { Disk, linesOf } from "../../../../test/soak/disk.ts";
import { audit, carryOn, finished, isOver, scriptFor } from "../../../../test/soak/plan.ts";

const PLAN = { "/root": ["lead1", "again", "late", "brief"], "/root/lead1": ["leaf"] };
const env = { NODE_OPTIONS: `--import=${new URL("log-writes.mjs", import.meta.url).href}` };

/** For each record of the journal, the size of every file when half of it was written, and when all of it was. */
function cutsIn(writes, journal, sizes = {}) {
  return writes.flatMap(({ file, size }) => {
    const torn = { ...sizes, [file]: Math.floor(((sizes[file] ?? 0) + size) / 2) };
    sizes = { ...sizes, [file]: size };
    return file === journal ? [torn, sizes] : [];
  });
}

function copyAt(cut, from, to) {
  for (const [file, size] of Object.entries<number>(cut)) {
    const copy = join(to, relative(dirname(from.session), file));
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, readFileSync(file).subarray(0, size));
  }
  return new Disk(join(to, relative(dirname(from.session), from.session)));
}

sampled("a tree recovers from a cut at and within every record, those of a recovery too", async (isWhole) => {
  const first = await startPi({}, { env });
  const { model, home } = first;
  const { sessionFile, sessionId } = await first.call("get_state");
  const recorded = new Disk(sessionFile, sessionId);
  let disk = recorded;
  model.script = scriptFor(PLAN, () => disk);
  await first.prompt();
  await first.until(() => isOver(first, disk));
  expect(audit(PLAN, model, disk)).toMatchObject({ lost: [], doubled: [], unbilled: 0 });
  expect(recorded.events.map(({ status }) => status)).toEqual(expect.arrayContaining(["paused", "waiting"]));
  const requests = model.all.splice(0);
  const writes = () => linesOf<{ file: string; size: number }>(join(home.root, "writes.log"));
  const cuts = cutsIn(writes(), recorded.journal).map((cut) => [cut, recorded]);
  expect(cuts).toHaveLength(2 * linesOf(recorded.journal).length);

  // The recovery from the busiest moment is recorded, and cut in turn.
  const copies = cuts.map(([cut], index) => copyAt(cut, recorded, join(home.root, `cut-${index}`)));
  const busiest = copies.toSorted((a, b) => b.unfinished.length - a.unfinished.length)[0];
  const [start] = cuts
    .filter((_, index) => index % 2)
    .findLast((_, index) => copies[2 * index + 1].unfinished.length === busiest.unfinished.length);
  const recovering = copyAt(start, recorded, join(home.root, "recovering"));
  const moved = Object.entries(start).map(([file, size]) => [
    file.replace(dirname(sessionFile), dirname(recovering.session)),
    size,
  ]);
  const from = writes().length;
  await first.call("switch_session", { sessionPath: recovering.session });
  await first.quit();
  const more = cutsIn(writes().slice(from), recovering.journal, Object.fromEntries(moved));
  expect(more.length).toBeGreaterThanOrEqual(8);
  copies.push(...more.map((cut, index) => copyAt(cut, recovering, join(home.root, `recut-${index}`))));

  delete home.env.NODE_OPTIONS;
  const pi = openPi(first, {});
  // An odd step takes torn and whole records in turn.
  for (disk of copies.filter((_, index) => isWhole || index % 31 === 30)) {
    const { session } = disk;
    await pi.call("switch_session", { sessionPath: session });
    const done = finished(disk);
    expect([disk.unfinished, model.all], session).toEqual([[], []]);
    await carryOn(pi);
    await pi.until(() => isOver(pi, disk));
    await pi.prompt("Report.");

    // An agent that had finished is not asked again, so what it saw is in the recording.
    expect(
      model.all.filter(({ path }) => done.includes(path)),
      session,
    ).toEqual([]);
    const earlier = requests.filter(({ path }) => done.includes(path));
    expect(audit(PLAN, model, disk, earlier), session).toMatchObject({ lost: [], doubled: [], unbilled: 0 });
    // Each was continued before root's next request, so word of the interruption would be false.
    expect(model.last("root").count("Status: interrupted"), session).toBe(0);
    model.all.length = 0;
  }
  expect([pi.errors, pi.stderr]).toEqual([[], ""]);
});
