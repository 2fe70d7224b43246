// Kills Pi at random moments of a 20-agent tree, and reopens and continues it each time. Then the tree is audited.
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { makeHome } from "../kit/home.ts";
import { startModel } from "../kit/model.ts";
import { Pi } from "../kit/pi.ts";
import { Bill } from "./bill.ts";
import { Disk } from "./disk.ts";
import { errorsOf, type Ledger } from "./ledger.ts";
import { untilSettingsAreFree } from "./settings-lock.ts";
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

export async function soakTree(ledger: Ledger): Promise<void> {
  const { tally, moment, latency } = ledger;
  const model = await startModel({});
  const home = makeHome(model.url);
  const open = (...args: string[]): Pi => new Pi(model, home, { args: [...args, "--mode", "rpc"] });
  let pi = open();
  try {
    const { sessionFile, sessionId } = await pi.call<{ sessionFile: string; sessionId: string }>("get_state");
    const startMs = performance.now() - pi.startedAt;
    const disk = new Disk(sessionFile, sessionId);
    const [bill, script] = [
      new Bill(),
      scriptFor(
        PLAN,
        () => disk,
        () => latency() * 40,
      ),
    ];
    model.script = { ...script, "*": bill.metered(script["*"]) };
    await pi.type("Go.");
    const done: [paths: string[], from: number][] = [];

    for (;;) {
      const target = ledger.wantsKills ? model.all.length + 1 + Math.floor(moment() * MAX_REQUESTS) : Infinity;
      await pi.until(async () => model.all.length >= target || (await isOver(pi, disk)));
      if (model.all.length < target) break;
      await sleep(moment() * 50);
      ledger.fault("errors", errorsOf(pi));
      await pi.kill();
      tally.kills++;
      await sleep(IN_FLIGHT_MS);
      const requests = model.all.length;
      done.push([finished(disk), requests]);

      if (moment() < 0.1 && ledger.wantsKills) {
        pi = open("--continue");
        await sleep(startMs * (0.6 + moment() * 0.5));
        await pi.kill();
        tally.kills++;
        tally.whileStarting++;
        await untilSettingsAreFree(home);
      }
      pi = open("--continue");
      await pi.call("get_state");
      ledger.fault(
        "requestsAfterKill",
        model.all.slice(requests).map(({ path }) => path),
      );
      await carryOn(pi);
    }

    await pi.prompt("Report.");
    const { results, lost, doubled } = audit(PLAN, model, disk);
    const again = done.flatMap(([paths, from]) => model.all.slice(from).filter(({ path }) => paths.includes(path)));
    tally.trees++;
    tally.results += results;
    ledger.fault("lost", lost);
    ledger.fault("doubled", doubled);
    ledger.fault(
      "ranAgain",
      [...new Set(again)].map(({ path }) => path),
    );
    ledger.fault("errors", errorsOf(pi));
    ledger.check(bill, disk);
  } catch (error) {
    ledger.fault("errors", [inspect(error)]);
  } finally {
    await pi.kill();
    model.close();
  }
  ledger.close(home);
}
