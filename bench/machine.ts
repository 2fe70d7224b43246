// The time that a machine adds to a command, in a large repository with one file changed, beside a `git status` there.
// The machine is a local `sh`, so this is our own work alone: a network adds its round trips.
import { join } from "node:path";
import { makeHome } from "../test/kit/home.ts";
import { startModel } from "../test/kit/model.ts";
import { Pi } from "../test/kit/pi.ts";
import { call, type Reply, say, spawn, waitAll } from "../test/kit/script.ts";
import { FILES, fillRepository, nameOf } from "./large-repository.ts";
import { median } from "./measuring.ts";

/** Until a second has passed, git reads new files in full at every look. */
const WARM_UP_ROUNDS = 5;

export interface MachineCost {
  files: number;
  gitStatusMs: number;
  /** After a file tool has changed a file, when the command changes one, and with no change. */
  addedMs: { sent: number; fetched: number; unchanged: number };
}

const bash = (command: string): Reply => call("bash", { command });

/** One round. Each step's time runs from the model's reply to its next request. */
const stepsOf = (round: number): Record<string, Reply> => ({
  write: call("write", { path: nameOf(0), content: `export const round = ${round};\n` }),
  sent: bash("true"),
  fetched: bash(`echo // ${round} >>${nameOf(1)}`),
  settle: bash("true"),
  unchanged: bash("true"),
  status: bash("git status"),
});

export async function measureMachine(rounds = 15): Promise<MachineCost> {
  const labels = Object.keys(stepsOf(0));
  const steps = Array.from({ length: WARM_UP_ROUNDS + rounds }, (_, round) => Object.values(stepsOf(round))).flat();
  // The two agents take turns, round by round, so that a slow spell hits both alike.
  const turn = { here: Promise.withResolvers<void>(), there: Promise.withResolvers<void>() };
  turn.there.resolve();
  const scriptOf = (own: keyof typeof turn, other: keyof typeof turn) =>
    [...steps, say("Done.")].map((step, index) => async (): Promise<Reply> => {
      if (index % labels.length) return step;
      if (index) turn[other].resolve();
      if (index < steps.length) await turn[own].promise;
      turn[own] = Promise.withResolvers();
      return step;
    });
  const model = await startModel({
    root: [spawn("here", { isolation: "worktree" }), spawn("there", { machine: "box" }), waitAll()],
    here: scriptOf("here", "there"),
    there: scriptOf("there", "here"),
  });
  const home = makeHome(model.url, { config: { machines: { box: { command: ["env"] } } } });
  fillRepository(home);
  const pi = new Pi(model, home, { args: ["--mode", "rpc", "--session-dir", join(home.root, "sessions")] });
  try {
    await pi.type("Go.");
    await pi.until(() => model.requests("here").length > steps.length, 600_000);
    const timeOf = (agent: string, label: string): number => {
      const requests = model.requests(agent);
      const times = steps.map((_, index) => (requests[index + 1]?.at ?? 0) - (requests[index]?.repliedAt ?? 0));
      return median(times.filter((_, index) => labels[index % labels.length] === label).slice(WARM_UP_ROUNDS));
    };
    const failed = model.last("there").results.find((text) => /exited with code|failed on the machine/.test(text));
    if (failed) throw new Error(failed);
    const added = (label: string): number => timeOf("there", label) - timeOf("here", label);
    return {
      files: FILES,
      gitStatusMs: timeOf("here", "status") - timeOf("here", "unchanged"),
      addedMs: { sent: added("sent"), fetched: added("fetched"), unchanged: added("unchanged") },
    };
  } finally {
    await pi.kill();
    model.close();
    home.remove();
  }
}

if (import.meta.main) console.log(JSON.stringify(await measureMachine(), undefined, 2));
