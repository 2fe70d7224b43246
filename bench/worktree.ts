// What copies and checkpoints cost, each beside the least that git or cp needs for the same job.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { type Home, makeHome, writeFiles } from "../test/kit/home.ts";
import { startModel } from "../test/kit/model.ts";
import { Pi } from "../test/kit/pi.ts";
import { call, say, type Script, spawn, wait } from "../test/kit/script.ts";
import { fillRepository, nameOf } from "./large-repository.ts";
import { median, REPORT_USAGE, usageOf } from "./measuring.ts";

const ROUNDS = 4;
const FIRST_TASKS = 7;
const COMMANDS = 15;
const DEPENDENCIES = { files: 30_000, bytes: 300_000_000 };

type Sample = [ours: number, theirs: number];

const run = (home: Home, cwd: string, command: string): string =>
  execFileSync("sh", ["-c", command], { cwd, env: home.env, encoding: "utf8", stdio: "pipe" });

/** Neither side is to pay for writing the other's files, or the scene, to the disk. */
const sync = (home: Home): string => run(home, home.cwd, "sync");

function timed(job: () => unknown): number {
  const startedAt = performance.now();
  job();
  return performance.now() - startedAt;
}

async function withPi<Result>(
  script: Script,
  prepare: (home: Home) => void,
  measure: (pi: Pi) => Promise<Result>,
): Promise<Result> {
  const model = await startModel(script);
  const home = makeHome(model.url, { env: { NODE_OPTIONS: REPORT_USAGE } });
  prepare(home);
  sync(home);
  const pi = new Pi(model, home, { args: ["--mode", "rpc"] });
  try {
    return await measure(pi);
  } finally {
    await pi.kill();
    model.close();
    home.remove();
  }
}

/**
 * Each agent writes one file and is then discarded. Its clock runs from root's spawn to the request that holds its
 * result. Returns its time and that of `yardstick`, for each round. With `isWarm`, Pi has run one such agent before, in
 * another repository, and so has loaded its modules.
 */
function isolatedTasks(
  rounds: number,
  prepare: (home: Home) => void,
  yardstick: (copy: string) => string,
  isWarm = true,
): Promise<Sample[]> {
  const names = Array.from({ length: rounds }, (_, round) => `a${round}`);
  const discard = (target: string) => call("close_agent", { target, changes: "discard" });
  const task = (name: string, cwd?: string) => [
    spawn(name, { isolation: "worktree", cwd }),
    wait(),
    discard(name),
    say("OK"),
  ];
  const script = {
    root: [...(isWarm ? task("warm", "other") : []), ...names.flatMap((name) => task(name))],
    "*": [call("write", { path: nameOf(0), content: "changed\n" }), say("Done.")],
  };
  return withPi(script, prepare, async (pi) => {
    const samples: Sample[] = [];
    if (isWarm) {
      run(pi.home, pi.home.cwd, "git init -q other");
      await pi.prompt();
      run(pi.home, pi.home.cwd, "rm -r other");
    }
    for (const name of names) {
      sync(pi.home);
      const theirs = timed(() => run(pi.home, pi.home.cwd, yardstick(join(pi.home.root, name))));
      sync(pi.home);
      await pi.prompt();
      const [first, , last] = pi.model.requests("root").slice(-4);
      if (!last?.messages.at(-1)?.text.includes(nameOf(0))) throw new Error(`${name} has changed nothing.`);
      samples.push([last.at - (first?.repliedAt ?? Number.NaN), theirs]);
    }
    return samples;
  });
}

const ratioOf = (samples: Sample[]): number =>
  median(samples.map(([ours]) => ours)) / median(samples.map(([, theirs]) => theirs));

/** The first task in a repository is measured in a new Pi and a new repository each time. */
async function measureCopies(): Promise<Record<"first" | "firstInNewPi" | "later", number>> {
  const add = (copy: string): string => `git worktree add --detach '${copy}' && git -C '${copy}' status`;
  const [firsts, colds, later] = [[] as Sample[], [] as Sample[], [] as Sample[]];
  for (let count = 0; count < FIRST_TASKS; count++) {
    const samples = await isolatedTasks(count ? 1 : ROUNDS + 1, fillRepository, add);
    firsts.push(...samples.slice(0, 1));
    later.push(...samples.slice(1));
    colds.push(...(await isolatedTasks(1, fillRepository, add, false)));
  }
  return { first: ratioOf(firsts), firstInNewPi: ratioOf(colds), later: ratioOf(later) };
}

function fillDependencies(home: Home): void {
  const content = (): string => randomBytes(DEPENDENCIES.bytes / DEPENDENCIES.files / 2).toString("hex");
  for (let n = 0; n < DEPENDENCIES.files; n++)
    writeFiles(home.cwd, { [`node_modules/p${n % 1500}/f${n}.js`]: content() });
  writeFiles(home.cwd, { ".gitignore": "node_modules\n" });
  run(home, home.cwd, "git init -q");
}

async function measureDependencies(): Promise<Record<"firstMs" | "laterMs" | "cpMs", number>> {
  const samples = await isolatedTasks(ROUNDS, fillDependencies, (copy) => `cp -a node_modules '${copy}'`);
  const [firstMs = Number.NaN, ...later] = samples.map(([ours]) => ours);
  return { firstMs, laterMs: median(later), cpMs: median(samples.map(([, theirs]) => theirs)) };
}

/** What a command takes in the repository, over what it takes outside one, in `git status` calls. */
async function measureCheckpoint(command: (count: number) => string): Promise<number> {
  const steps = Array.from({ length: COMMANDS }, (_, count) => call("bash", { command: command(count) }));
  const script = { root: [spawn("a"), wait(), say("OK")], a: [...steps, say("Done.")] };
  const callMs = async (pi: Pi): Promise<number> => {
    await pi.prompt();
    const requests = pi.model.requests("a");
    return median(requests.slice(2).map(({ at }, index) => at - (requests[index + 1]?.repliedAt ?? Number.NaN)));
  };
  const outside = await withPi(script, (home) => writeFiles(home.cwd, { [nameOf(0)]: "" }), callMs);
  return withPi(script, fillRepository, async (pi) => {
    const inside = await callMs(pi);
    const status = (): number => timed(() => execFileSync("git", ["status"], { cwd: pi.home.cwd, env: pi.home.env }));
    return (inside - outside) / median(Array.from({ length: COMMANDS }, status));
  });
}

/** Pi's peak memory when an agent makes a file of this size, and that is applied. */
function peakWith(mebibytes: number): Promise<number> {
  const script = {
    root: [
      spawn("a", { isolation: "worktree" }),
      wait(),
      call("close_agent", { target: "a", changes: "apply" }),
      say("OK"),
    ],
    a: [call("bash", { command: `head -c ${mebibytes << 20} /dev/urandom > data` }), say("Done.")],
  };
  return withPi(
    script,
    (home) => run(home, home.cwd, "git init -q"),
    async (pi) => {
      await pi.prompt();
      if (!pi.model.last("root").results.at(-1)?.includes("data")) throw new Error("The file was not named.");
      await pi.quit();
      return usageOf(pi).peakMiB;
    },
  );
}

export async function measureWorktree() {
  // The first Pi to load changed sources also compiles them, which takes more memory than any file.
  await peakWith(1);
  const small = await peakWith(1);
  return {
    ...(await measureCopies()),
    checkpoint: await measureCheckpoint((count) => `echo ${count}`),
    checkpointWithEdit: await measureCheckpoint((count) => `echo ${count} > ${nameOf(0)}`),
    memory: Math.max(await peakWith(95), await peakWith(600)) / small,
    dependencies: await measureDependencies(),
  };
}

if (import.meta.main) console.log(await measureWorktree());
