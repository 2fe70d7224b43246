// Kills the real Pi again and again, in scenes that take turns. The seed fixes the moments, but not how far the system's
// scheduler has got.
import { parseArgs } from "node:util";
import { Ledger } from "./ledger.ts";
import { soakNight } from "./night.ts";
import { soakTree } from "./tree.ts";

const SCENES = { tree: soakTree, night: soakNight };

/** A scene that cannot even start would never get to its kills. */
const MAX_ERRORS = 10;

const { values } = parseArgs({
  options: {
    kills: { type: "string", default: "200" },
    seed: { type: "string", default: "1" },
    scene: { type: "string" },
  },
});
const [kills, seed] = [Number(values.kills), Number(values.seed)];
const scenes = Object.entries(SCENES).flatMap(([name, scene]) => (name === (values.scene ?? name) ? [scene] : []));
if (!scenes.length || ![kills, seed].every((value) => Number.isSafeInteger(value) && value > 0)) {
  console.error(
    `--kills and --seed take whole numbers above zero, and --scene takes ${Object.keys(SCENES).join(" or ")}.`,
  );
  process.exit(2);
}

const ledger = new Ledger(seed, kills);
const { tally, faults } = ledger;
while (ledger.wantsKills && faults.errors < MAX_ERRORS) {
  for (const scene of scenes) if (ledger.wantsKills) await scene(ledger);
}
console.log(JSON.stringify({ seed, ...tally, ...faults }, undefined, 2));
process.exitCode = Object.values(faults).some(Boolean) ? 1 : 0;
