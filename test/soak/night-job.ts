// The work of the soak's night: a workflow whose jobs run on both runners, some in worktrees that it applies, under a
// provider that now and then refuses. Each job has one step that must happen once.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { type Home, makeHome, writeFiles } from "../kit/home.ts";
import type { Request } from "../kit/request.ts";
import { call, fail, type Reply, say } from "../kit/script.ts";
import type { Ledger } from "./ledger.ts";

/** By its first letter, a job runs in a worktree, in a process of its own, or plainly. */
export const JOBS = ["w0", "a1", "a2", "p3", "w4", "a5", "a6", "w7", "a8", "p9", "a10", "w11"];
export const RESULT = `NIGHT ${JOBS.map((job) => `<${job}>`).join()}`;
const LIMIT_CHANCE = 0.08;
const [COMMITTED, UNCOMMITTED] = ["A project.\n\nIt is small.\n", "The user's project.\n\nIt is small.\n"];

/** The user's files once every worktree is applied. `w4` also adds to the file that they have not committed. */
export const APPLIED: Record<string, string> = {
  "README.md": `${UNCOMMITTED}w4\n`,
  ...Object.fromEntries(JOBS.filter((job) => job.startsWith("w")).map((job) => [`${job}.txt`, `${job}\n`])),
};

const WORKFLOW = `export const meta = { name: "night", description: "Jobs for the soak" };
const results = await parallel(${JSON.stringify(JOBS)}.map((label) => async () => {
  const options = { w: { isolation: "worktree" }, p: { agentType: "apart" } }[label[0]];
  const answer = await agent("Do " + label, { label, ...options });
  if (label[0] === "w") await settle(label, "apply");
  return answer;
}));
return "NIGHT " + results.join();`;

export function nightHome(modelUrl: string): Home {
  const home = makeHome(modelUrl, {
    config: { limits: { concurrency: 3 }, roles: { apart: { description: "Has a process", runner: "process" } } },
    agentFiles: { "workflows/night.js": WORKFLOW },
    workFiles: { "README.md": COMMITTED },
  });
  const identity = ["-c", "user.name=Soak", "-c", "user.email=soak@example.com"];
  for (const args of [
    ["init", "-b", "main"],
    ["add", "-A"],
    [...identity, "commit", "-m", "First"],
  ]) {
    execFileSync("git", args, { cwd: home.cwd, env: home.env, stdio: "ignore" });
  }
  writeFiles(home.cwd, { "README.md": UNCOMMITTED });
  return home;
}

/** A model that goes by what it finds, and answers only as many requests as it is allowed, so that work is left to cut. */
export class NightModel {
  allowed = 0;
  readonly #ledger: Ledger;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  readonly reply = async (request: Request): Promise<Reply> => {
    const { latency, tally } = this.#ledger;
    while (this.allowed < 1 && !request.aborted) await sleep(10);
    if (request.aborted) return say("");
    this.allowed--;
    await sleep(latency() * 40);
    if (latency() < LIMIT_CHANCE) {
      tally.limits++;
      return fail(429, "You have hit your usage limit. Try again in 300ms.");
    }
    const job = /Do (\w+)/.exec(request.text.split("Message Type: NEW_TASK")[1] ?? "")?.[1] ?? "";
    if (request.results.some((result) => result.includes("STEPPED"))) return say(`<${job}>`);
    // Only a call that it can see, and that has no result, makes it look before it acts.
    const once = (file: string): string =>
      `${request.results.length ? `grep -qsx ${job} ${file} || ` : ""}echo ${job} >> ${file}`;
    const steps = [
      once('"$HOME/steps"'),
      ...(job.startsWith("w") ? [once(`${job}.txt`)] : []),
      ...(job === "w4" ? [once("README.md")] : []),
      "sleep 0.1",
      // A command that outlives its Pi stays, for the audit to find.
      "kill -0 $PPID || sleep 600",
      "echo STEPPED",
    ];
    return call("bash", { command: steps.join("; ") });
  };
}
