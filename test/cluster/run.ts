// Sixteen agents with checks on a real Slurm, with a job cancelled and Pi killed. `scripts/cluster.mjs` starts this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeHome } from "../kit/home.ts";
import { startModel } from "../kit/model.ts";
import { Pi } from "../kit/pi.ts";
import { call, type Reply, say, spawn, together } from "../kit/script.ts";
import { startSlurm } from "./slurm.ts";

const AGENTS = 16;
/** Fewer than the slots, so that some agents wait for Slurm, and others for a slot. */
const CPUS = 6;
const SLOTS = 10;
const PATIENCE_MS = 300_000;

const [unpacked = "", outerNetwork = ""] = process.argv.slice(2);
const names = Array.from({ length: AGENTS }, (_, n) => `agent_${n}`);
const model = await startModel({});
const home = makeHome(model.url, { workFiles: { ".gitignore": "deps\n" }, env: { PROVIDER_API_KEY: "secret" } });
const [scratch, shared] = [join(home.root, "scratch"), join(home.root, "shared")];
for (const folder of [scratch, shared]) mkdirSync(folder);

const bash = (command: string): Reply => call("bash", { command });
const stepsOf = (name: string): Reply[] => [
  call("write", { path: `${name}.in`, content: `${name}\n` }),
  bash(`test -n "$SLURM_JOB_ID" && test -z "$PROVIDER_API_KEY" && cat ${name}.in deps >${name}.out`),
  bash(`echo $SLURM_JOB_ID >${shared}/${name}; until test -e ${shared}/go; do sleep 0.2; done`),
  bash(`echo last >>${name}.out`),
];
/** The agents that are in their long command, each with its job. */
const holding = (): [name: string, job: string][] =>
  readdirSync(shared)
    .map((name): [string, string] => [name, readFileSync(join(shared, name), "utf8").trim()])
    .filter(([, job]) => job);

async function test(): Promise<void> {
  const slurm = await startSlurm(unpacked, outerNetwork, join(home.root, "slurm"), CPUS);
  const jobs = (...flags: string[]): string[] => slurm.ask("squeue", "--noheader", "--format=%i", ...flags);
  const git = (...args: string[]): unknown => execFileSync("git", args, { cwd: home.cwd, env: home.env });
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("-c", "user.name=User", "-c", "user.email=user@example.com", "commit", "--quiet", "--message=First");
  const command = [...slurm.srun, "-u", "--quiet", "env", `TMPDIR=${scratch}`];
  const settings = {
    limits: { concurrency: AGENTS },
    machines: { cluster: { command, slots: SLOTS, setup: "echo deps >deps" } },
  };
  writeFileSync(join(home.agentDir, "pi-subagents.json"), JSON.stringify(settings));
  Object.assign(home.env, slurm.env);
  for (const name of names) model.script[name] = stepsOf(name);
  const spawns = names.map((name) =>
    spawn(name, { machine: "cluster", check: `grep last ${name}.out && test -f deps` }),
  );
  model.script.root = [together(...spawns)];

  const first = new Pi(model, home, { args: ["--mode", "rpc"] });
  await first.prompt();
  await first.until(() => holding().length === CPUS && jobs().length === SLOTS, PATIENCE_MS);
  const overview = await first.command("/agents");
  assert.equal(overview.split("cluster: waiting for").length - 1, SLOTS - CPUS, overview);
  assert.equal(overview.split("waiting for a slot on cluster").length - 1, AGENTS - SLOTS, overview);
  console.log(`${CPUS} agents are in a command, ${SLOTS - CPUS} wait for Slurm and ${AGENTS - SLOTS} for a slot.`);

  const [victim = "", job = ""] = holding()[0] ?? [];
  slurm.ask("scancel", job);
  const told = await first.request(victim, 4);
  assert.match(told.results.at(-1) ?? "", /failed on the machine cluster: \S+ ended with .* new placement/);
  console.log(`Cancelled job ${job}. ${victim} was told: ${told.results.at(-1)?.trim().split("\n")[0]}`);

  await first.until(() => holding().length === CPUS + 1 && jobs().length === SLOTS, PATIENCE_MS);
  await first.kill();
  await first.until(() => !jobs().length, PATIENCE_MS);
  assert.deepEqual(readdirSync(scratch), []);
  console.log(`Killed Pi with ${SLOTS} jobs in Slurm. No job and no folder is left.`);

  // The victim's last command was waiting for Slurm when Pi was killed, so it runs that again.
  model.script[victim] = [...stepsOf(victim), ...stepsOf(victim).slice(-1)];
  writeFileSync(join(shared, "go"), "");
  const pi = new Pi(model, home, { args: ["--continue", "--mode", "rpc"] });
  await pi.command("/agents resume all");
  await pi.until(() => names.every((name) => model.last("root").count(`DONE ${name}\n`)), PATIENCE_MS);
  await pi.idle();
  const applies = names.map((target) => call("close_agent", { target, changes: "apply" }));
  model.script.root = () => applies.shift() ?? say("Applied.");
  await pi.type("Apply them.");
  await pi.until(() => model.last("root").count('"previous_status"') === AGENTS, PATIENCE_MS);
  for (const name of names) {
    assert.equal(model.last("root").count(`DONE ${name}\n`), 1, `The result of ${name} must come once.`);
    assert.equal(readFileSync(join(home.cwd, `${name}.out`), "utf8"), `${name}\ndeps\nlast\n`);
  }
  assert.equal(existsSync(join(home.cwd, "deps")), false);
  await pi.until(() => !jobs().length);
  assert.deepEqual(readdirSync(scratch), []);
  await pi.quit();
  const [version] = slurm.ask("sinfo", "--version");
  console.log(
    `All ${AGENTS} results came once, and their work is applied. ${jobs("--states=all").length} jobs ran on ${version}, and none is left.`,
  );
}

await test().then(
  () => home.remove(),
  (error: unknown) => {
    console.error(error, `\nIts files are in ${home.root}`);
    process.exitCode = 1;
  },
);
// The namespace takes Slurm's daemons, and a Pi that a failure has left, with it.
process.exit();
