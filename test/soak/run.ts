// Kills the real Pi at random moments of a 20-agent tree, and reopens and continues it each time. When a tree is
// done it is audited and another begins. The seed fixes the moments, but not how far the system's scheduler has got.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { makeHome } from "../kit/home.ts";
import { startModel } from "../kit/model.ts";
import { Pi } from "../kit/pi.ts";
import { Disk } from "./disk.ts";
import { audit, carryOn, finished, isOver, type Plan, scriptFor } from "./plan.ts";

const LEAVES = ["leaf1", "leaf2", "leaf3", "leaf4"];
const PLAN: Plan = {
  "/root": ["lead1", "lead2", "lead3", "again", "late", "brief", "solo1", "solo2"],
  "/root/lead1": LEAVES,
  "/root/lead2": LEAVES,
  "/root/lead3": LEAVES,
};
/** A kill comes a few milliseconds after one of the next so many requests, or one time in ten while Pi starts. */
const MAX_REQUESTS = 10;
/** What was on its way to the model when Pi died arrives within this time. */
const IN_FLIGHT_MS = 50;

const { values } = parseArgs({
  options: { kills: { type: "string", default: "200" }, seed: { type: "string", default: "1" } },
});
const [kills, seed] = [Number(values.kills), Number(values.seed)];
if (![kills, seed].every((value) => Number.isSafeInteger(value) && value > 0)) {
  console.error("--kills and --seed take whole numbers above zero.");
  process.exit(2);
}

/** Mulberry32. */
function generator(state: number): () => number {
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}
const [moment, latency] = [generator(seed), generator(-seed)];

const tally = { kills: 0, whileStarting: 0, trees: 0, results: 0 };
const faults = { lost: 0, doubled: 0, ranAgain: 0, requestsAfterKill: 0, wrongTotals: 0, errors: 0 };

async function soakTree(): Promise<void> {
  const model = await startModel({});
  const home = makeHome(model.url);
  const open = (...args: string[]): Pi => new Pi(model, home, { args: [...args, "--mode", "rpc"] });
  const faultsBefore = JSON.stringify(faults);
  let pi = open();
  try {
    const { sessionFile, sessionId } = await pi.call<{ sessionFile: string; sessionId: string }>("get_state");
    const startMs = performance.now() - pi.startedAt;
    const disk = new Disk(sessionFile, sessionId);
    model.script = scriptFor(
      PLAN,
      () => disk,
      () => latency() * 40,
    );
    await pi.type("Go.");
    const done: [paths: string[], from: number][] = [];

    for (;;) {
      const target = tally.kills < kills ? model.all.length + 1 + Math.floor(moment() * MAX_REQUESTS) : Infinity;
      await pi.until(async () => model.all.length >= target || (await isOver(pi, disk)));
      if (model.all.length < target) break;
      await sleep(moment() * 50);
      faults.errors += pi.errors.length;
      await pi.kill();
      tally.kills++;
      await sleep(IN_FLIGHT_MS);
      const requests = model.all.length;
      done.push([finished(disk), requests]);

      if (moment() < 0.1 && tally.kills < kills) {
        pi = open("--continue");
        await sleep(startMs * (0.6 + moment() * 0.5));
        await pi.kill();
        tally.kills++;
        tally.whileStarting++;
      }
      pi = open("--continue");
      await pi.call("get_state");
      faults.requestsAfterKill += model.all.length - requests;
      await carryOn(pi);
    }

    await pi.prompt("Report.");
    const { results, lost, doubled, unbilled } = audit(PLAN, model, disk);
    const again = done.flatMap(([paths, from]) => model.all.slice(from).filter(({ path }) => paths.includes(path)));
    tally.trees++;
    tally.results += results;
    faults.lost += lost.length;
    faults.doubled += doubled.length;
    faults.ranAgain += new Set(again).size;
    faults.wrongTotals += Number(unbilled !== 0);
    faults.errors += pi.errors.length;
    console.error(`${tally.kills} kills`, ...lost.map((id) => `lost ${id}`), ...doubled.map((id) => `doubled ${id}`));
  } catch (error) {
    faults.errors++;
    console.error(error);
  } finally {
    await pi.kill();
    model.close();
  }
  if (JSON.stringify(faults) === faultsBefore) home.remove();
  else console.error(`The faulty tree is kept in ${home.root}`);
}

while (tally.kills < kills && !faults.errors) await soakTree();
console.log(JSON.stringify({ seed, ...tally, ...faults }, undefined, 2));
process.exitCode = Object.values(faults).some(Boolean) ? 1 : 0;
