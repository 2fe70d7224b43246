// Hands the agents to a headless Pi, by the user's command or because Pi quits.
import { shortPath } from "../../api/paths.ts";
import { errorText, listed, plainText } from "../../base/text.ts";
import type { Detached, Note } from "../../storage/detached.ts";
import type { Attached } from "../attached.ts";
import { notify } from "./notify.ts";
import { optionsOf } from "./options.ts";
import { obeyRequests, POLL_MS } from "./requests.ts";
import { type Keeper, startKeeper } from "./start-keeper.ts";
import { waitAtMost } from "../../base/waiting.ts";

/** Most steps end within this, and need no word. */
const QUICK_MS = 1500;
const [STAY, WAIT, CUT] = ["Stay here", "Keep waiting", "End them, and detach now"];

class Cancelled extends Error {}

const noteOf = ({ root, engine }: Attached): Note => ({
  sessionId: root.id,
  cwd: engine.config.place.cwd,
  options: optionsOf(root.session),
  isHanded: true,
  said: [],
});

function filesOf({ root, engine }: Attached): Detached {
  const { files } = root.claim;
  if (!files) throw new Error("With --no-session nothing is saved, so no other Pi can take the agents.");
  engine.assertWritable();
  const obstacle = engine.incompatibility ?? engine.config.error ?? engine.store.flush();
  if (obstacle) throw new Error(obstacle);
  return files;
}

function whatRuns({ engine }: Attached): string {
  const steps = engine.handover.busy.map(
    (agent) => `${shortPath(agent.path)} (${engine.supervisor.progressOf(agent)?.activity})`,
  );
  return plainText(listed(steps, 4));
}

/** Stops every agent between two steps. Meanwhile other Pis see the agents as detached, and may stop or hurry them. */
async function bringToRest(attached: Attached, files: Detached): Promise<void> {
  const { engine, root } = attached;
  files.write(noteOf(attached));
  engine.starts.cancel("Pi is quitting.");
  engine.requeueAbortedScripts();
  const timer = setInterval(() => obeyRequests(engine, files), POLL_MS);
  await Promise.all([engine.handover.begin(), waitAtMost(root.session.abort())]).finally(() => clearInterval(timer));
}

/** Returns why the keeper did not take the agents, if it did not. They then go on when the session is next opened. */
async function handOver(attached: Attached, keeper: Keeper): Promise<string | undefined> {
  attached.engine.handover.commit();
  const [failure] = await Promise.all([keeper.go().catch(errorText), attached.close()]);
  if (failure) attached.root.claim.files?.record(failure);
  return failure || undefined;
}

/** Shows choices until `work` is over or the user picks one. It also keeps them from changing a guard meanwhile. */
async function chooseDuring(
  { root }: Attached,
  work: Promise<void>,
  title: string,
  choices: string[],
): Promise<string | undefined> {
  const ui = root.binding.current?.ctx.ui;
  if (!ui || !root.hasUser()) return work.then(() => undefined);
  const over = new AbortController();
  const choice = ui.select(title, choices, { signal: over.signal }).then((chosen) => chosen ?? STAY);
  return Promise.race([work.then(() => undefined), choice]).finally(() => over.abort());
}

export interface Left {
  /** The agents are out of this Pi's hands, and it should quit. */
  isDetached: boolean;
  /** What went wrong, if anything. */
  trouble?: string;
}

export async function leaveByCommand(attached: Attached, suspicion: string | undefined): Promise<Left> {
  const { engine, root } = attached;
  let keeper: Keeper | undefined;
  try {
    const files = filesOf(attached);
    if (!engine.state.unfinished.size)
      throw new Error("No agent is at work. To continue stopped ones: /agents resume all");
    if (suspicion) {
      const choice = await root.binding.current?.ctx.ui.select(plainText(suspicion), [STAY, "Detach without it"]);
      if (!choice || choice === STAY) throw new Error(suspicion);
    }
    keeper = await startKeeper(attached, files);
    if (await chooseDuring(attached, keeper.ready, "Starting a headless Pi for the agents…", [STAY]))
      throw new Cancelled();
    let isAtRest = false;
    const resting = bringToRest(attached, files).then(() => void (isAtRest = true));
    await chooseDuring(attached, waitAtMost(resting, QUICK_MS), "Handing the agents over…", [STAY]).then((choice) => {
      if (choice) throw new Cancelled();
    });
    while (!isAtRest) {
      const title = `Pi quits when these have finished: ${whatRuns(attached)}`;
      const choice = await chooseDuring(attached, resting, title, [WAIT, CUT, STAY]);
      if (choice === STAY) throw new Cancelled();
      if (choice !== CUT) continue;
      engine.handover.hurry();
      await resting;
    }
    return { isDetached: true, trouble: await handOver(attached, keeper) };
  } catch (error) {
    keeper?.ready.catch(() => undefined);
    await keeper?.cancel();
    if (!engine.readOnlyReason) root.claim.files?.forget();
    if (engine.supervisor.isLeaving) engine.handover.stay();
    return { isDetached: false, trouble: error instanceof Cancelled ? undefined : errorText(error) };
  }
}

/** The screen is closed or gone, so nothing can be asked. `say` reaches the terminal if there still is one. */
export async function leaveOnQuit(
  attached: Attached,
  suspicion: string | undefined,
  say: (text: string) => void,
): Promise<Left> {
  const { engine, root } = attached;
  const hurry = (): void => engine.handover.hurry();
  let keeper: Keeper | undefined;
  process.on("SIGINT", hurry);
  try {
    const files = filesOf(attached);
    if (suspicion) throw new Error(`${suspicion} /agents detach offers to go on without it.`);
    const resting = bringToRest(attached, files);
    const telling = waitAtMost(resting, QUICK_MS).then(() => {
      if (whatRuns(attached)) say(`Pi quits when these have finished, or at Ctrl+C: ${whatRuns(attached)}`);
    });
    keeper = await startKeeper(attached, files);
    await Promise.all([keeper.ready, resting, telling]);
    return { isDetached: true, trouble: await handOver(attached, keeper) };
  } catch (error) {
    await keeper?.cancel();
    const trouble = `The agents were not detached. ${errorText(error)}`;
    if (engine.readOnlyReason) return { isDetached: false, trouble };
    root.claim.files?.forget();
    root.claim.files?.record(trouble);
    await notify(attached, noteOf(attached), "needs_user", { isAtWork: false, error: trouble });
    return { isDetached: false, trouble };
  } finally {
    process.off("SIGINT", hurry);
  }
}
