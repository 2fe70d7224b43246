// `npm run bench`: this extension, the peers and the floor, in turn on the real Pi. Only ratios within a run count.
import { writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { REPO } from "../test/kit/home.ts";
import { chart } from "./chart.ts";
import {
  bare,
  cold,
  type Contender,
  crowded,
  explorersAlone,
  explorersInCrowd,
  floor,
  installPeers,
  nicobailon,
  ours,
  tintinweb,
  withoutGuard,
  withRoles,
} from "./contenders.ts";
import { fanOut, type Sample } from "./fan-out.ts";
import { measureMachine } from "./machine.ts";
import { median as middle } from "./measuring.ts";
import { measureReopen } from "./reopen.ts";
import { measureScale } from "./scale.ts";
import { typing } from "./typing.ts";
import { measureWorktree } from "./worktree.ts";

const { values } = parseArgs({ options: { runs: { type: "string", default: "5" } } });
const runs = Number(values.runs);
if (!Number.isInteger(runs) || runs < 1) throw new Error("--runs takes a whole number from 1.");

interface Cell {
  contender: Contender;
  n: number;
  samples: Sample[];
}

const cellsOf = (n: number, ...contenders: Contender[]): Cell[] =>
  contenders.map((contender) => ({ contender, n, samples: [] }));
const [oursCold, tintinwebCold] = [cold(ours), cold(tintinweb)];
const [oursBare, floorBare, tintinwebBare] = [withoutGuard(ours), withoutGuard(floor), withoutGuard(tintinweb)];
const EXPLORERS = 32;
const small = [...cellsOf(0, bare), ...cellsOf(1, ours, floor, tintinweb, nicobailon, crowded, withRoles)];
const large = [
  ...cellsOf(1, oursCold, tintinwebCold),
  ...[1, EXPLORERS + 1].flatMap((n) => cellsOf(n, explorersAlone, explorersInCrowd)),
  ...cellsOf(128, ours, floor, tintinweb, nicobailon, crowded, oursBare, floorBare, tintinwebBare),
  ...cellsOf(1000, ours, floor),
];
const cells = [...small, ...large];

function median(contender: Contender, n: number, key: keyof Sample): number {
  const samples = cells.find((cell) => cell.contender === contender && cell.n === n)?.samples ?? [];
  return middle(samples.map((sample) => sample[key]));
}

const added = (contender: Contender, key: keyof Sample): number => median(contender, 1, key) - median(bare, 0, key);
const ratio = (other: Contender, n: number, key: keyof Sample): number => median(ours, n, key) / median(other, n, key);

function printTable(rows: (string | number)[][]): void {
  const show = (value: string | number): string =>
    typeof value === "string"
      ? value
      : Number.isNaN(value)
        ? "-"
        : value.toLocaleString("en", { maximumFractionDigits: value < 20 ? 2 : 0 });
  const [head = [], ...body] = rows.map((row) => row.map(show));
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((row) => row[column]?.length ?? 0)));
  for (const row of [head, widths.map((width) => "-".repeat(width)), ...body]) {
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`);
  }
  console.log();
}

installPeers();
// The first run of each fills its compile caches, and is not counted.
for (const { contender, n } of small) await fanOut(contender, n);
await fanOut(explorersInCrowd, 1);
// Start-up is short and noisy, so it gets more rounds. Cells take turns, so that a slow spell hits all alike.
for (const [group, rounds] of [
  [small, runs * 3],
  [large, runs],
] as const) {
  for (let round = 1; round <= rounds; round++) {
    console.error(`${group === small ? "One child" : "Fan-outs"}: round ${round} of ${rounds}`);
    for (const cell of group) cell.samples.push(await fanOut(cell.contender, cell.n));
  }
}

const compared = [ours, floor, tintinweb, nicobailon];
const row = (title: string, value: (contender: Contender) => number): (string | number)[] => [
  title,
  ...compared.map(value),
];
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}. Medians.\n`);
printTable([
  ["Measure", ...compared.map(({ name }) => name)],
  row("Characters added to a request", (contender) => added(contender, "promptChars")),
  row("Start-up added, ms", (contender) => Math.round(added(contender, "startupMs"))),
  row("Spawn to first request, ms", (contender) => median(contender, 1, "spawnMs")),
  row("128 children, ms", (contender) => median(contender, 128, "totalMs")),
  row("128 children, peak MiB", (contender) => median(contender, 128, "peakMiB")),
  row("1,000 children, ms", (contender) => median(contender, 1000, "totalMs")),
]);

const ourSamples = large.filter(({ contender }) => contender === ours).flatMap(({ samples }) => samples);
const [thousand, tenThousand] = [await measureScale(1000), await measureScale(10_000)];
const worktree = await measureWorktree();
const bareRatio = (other: Contender, key: keyof Sample): number => median(oursBare, 128, key) / median(other, 128, key);
// The first child also pays for what is loaded once.
const explorersCpu = (contender: Contender): number =>
  median(contender, EXPLORERS + 1, "cpuMs") - median(contender, 1, "cpuMs");
const targets: [string, number, number][] = [
  ["Characters added to each root request", added(ours, "promptChars"), 4500],
  [`Start-up added, of ${tintinweb.name}`, added(ours, "startupMs") / added(tintinweb, "startupMs"), 0.08],
  [
    "The same on the first start after an install",
    added(oursCold, "startupMs") / added(tintinwebCold, "startupMs"),
    0.35,
  ],
  ["Start-up with 500 roles, of that with none", 1 / ratio(withRoles, 1, "startupMs"), 1.2],
  [`Spawn to first request, of ${tintinweb.name}`, ratio(tintinweb, 1, "spawnMs"), 1],
  ["128 children with no guard, time, of the floor", bareRatio(floorBare, "totalMs"), 1.25],
  [`128 children with no guard, time, of ${tintinweb.name}`, bareRatio(tintinwebBare, "totalMs"), 0.5],
  ["128 children with a guard, time, of the floor", ratio(floor, 128, "totalMs"), 1.35],
  ["128 children with no guard, peak memory, of the floor", bareRatio(floorBare, "peakMiB"), 1.1],
  ["1,000 children with a guard, time, of the floor", ratio(floor, 1000, "totalMs"), 1.5],
  ["10,000 children, time, of 1,000", tenThousand.totalMs / thousand.totalMs, 11],
  ["10,000 children, peak memory, of 1,000", tenThousand.peakMiB / thousand.peakMiB, 2],
  ["A repository's first isolated task, of git worktree add and git status", worktree.first, 1.5],
  ["The same as the first agent of its Pi", worktree.firstInNewPi, 1.5],
  ["A later isolated task, of git worktree add and git status", worktree.later, 1],
  ["What checkpoints add to a command, of git status", worktree.checkpoint, 2],
  ["The same for a command that edits a file", worktree.checkpointWithEdit, 2],
  ["Peak memory with a file of 95 or 600 MiB, of that with 1 MiB", worktree.memory, 1.1],
  [
    "An explorer's CPU beside nine extensions, of that beside none",
    explorersCpu(explorersInCrowd) / explorersCpu(explorersAlone),
    3,
  ],
  ["Root requests for a fan-out, at most", Math.max(...ourSamples.map(({ rootRequests }) => rootRequests)), 3],
];
printTable([
  ["Target", "Measured", "At most", "Met"],
  ...targets.map(([title, value, limit]) => [title, value, limit, value <= limit ? "yes" : "no"]),
]);

const coldSpawn = (contender: Contender): string => median(contender, 1, "spawnMs").toFixed(0);
console.log(
  `The first spawn after an install takes ${coldSpawn(oursCold)} ms, and ${coldSpawn(tintinwebCold)} ms in ${tintinweb.name}.`,
);
const extra = (n: number, key: keyof Sample): string =>
  ((median(crowded, n, key) - median(ours, n, key)) / n).toFixed(1);
console.log(
  `Ten more extensions add ${extra(1, "spawnMs")} ms to the first spawn, and ${extra(128, "totalMs")} ms a child to 128.`,
);
const { firstMs, laterMs, cpMs } = worktree.dependencies;
console.log(
  `An isolated task with 300 MB of dependencies takes ${(firstMs / cpMs).toFixed(1)} times cp -a of them the first time, and ${(laterMs / cpMs).toFixed(1)} after that.`,
);

const echo = await typing();
console.log();
printTable([
  ["Key to echo, ms", "Bare Pi", "128 agents streaming", "Ratio"],
  ["Median", echo.bare.medianMs, echo.busy.medianMs, echo.ratio.median],
  ["95th percentile", echo.bare.p95Ms, echo.busy.p95Ms, echo.ratio.p95],
]);
printTable([
  ["Finished agents", "Journal, MiB", "Reopening, ms", "Heap, MiB"],
  ...(await measureReopen()).map(({ agents, journalMiB, reopenMs, heapMiB }) => [
    agents,
    journalMiB,
    reopenMs,
    heapMiB,
  ]),
]);
const { files, gitStatusMs, addedMs } = await measureMachine();
const onMachine = (title: string, ms: number): (string | number)[] => [title, ms, gitStatusMs, ms / gitStatusMs, 3];
printTable([
  [`A command on a machine, ${files.toLocaleString("en")} files`, "Added, ms", "git status, ms", "Ratio", "At most"],
  onMachine("One file changed before it", addedMs.sent),
  onMachine("One file changed by it", addedMs.fetched),
  onMachine("No file changed", addedMs.unchanged),
]);

const panel = (title: string, value: (contender: Contender) => number): Parameters<typeof chart>[0][number] => ({
  title,
  bars: compared.map((contender) => ({
    label: contender.name,
    value: Math.max(0, value(contender)),
    highlight: contender === ours,
  })),
});
const file = join(REPO, "docs/images/benchmark.svg");
writeFileSync(
  file,
  chart([
    panel("Characters added to each request", (contender) => added(contender, "promptChars")),
    panel("Start-up time added (ms)", (contender) => added(contender, "startupMs")),
    panel("128 children with a scripted model (ms)", (contender) => median(contender, 128, "totalMs")),
  ]),
);
console.log(`Wrote ${file}`);
