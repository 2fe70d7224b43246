// Hands the agents to a headless Pi, by the user's command or because Pi quits.
import { shortPath } from "../../api/paths.ts";
import { errorText, listed, plainText } from "../../base/text.ts";
import { waitAtMost } from "../../base/waiting.ts";
import type { Detached, HandOver } from "../../storage/detached.ts";
import { amend, notify, obeyRequests, POLL_MS, sayWhatTheyDo } from "./away.ts";
import { commandToOpen, type Detachable, optionsOf } from "./claim.ts";
import { type Keeper, startKeeper } from "./start-keeper.ts";

/** Most steps end within this time, so the user hears of the wait only after it. */
const QUICK_MS = 1500;
const [STAY, WAIT, CUT] = ["Stay here", "Keep waiting", "End them, and detach now"];

class Cancelled extends Error {}

const newHandOver = ({ root, tree }: Detachable): HandOver => ({
  sessionId: root.id,
  cwd: tree.config.place.cwd,
  options: optionsOf(root.session),
  open: commandToOpen(root.session),
  since: Date.now(),
  isHanded: false,
  said: [],
});

function filesOf({ tree, claim }: Detachable): Detached {
  const { files } = claim;
  if (!files) throw new Error("With --no-session nothing is saved, so no other Pi can take the agents.");
  tree.assertWritable();
  const obstacle = tree.incompatibility ?? tree.config.error ?? tree.store.flush();
  if (obstacle) throw new Error(obstacle);
  return files;
}

function whatRuns({ supervisor }: Detachable): string {
  const steps = [...supervisor.runs]
    .filter(([, run]) => !run.stopped)
    .map(([agent]) => `${shortPath(agent.path)} (${supervisor.progressOf(agent)?.activity})`);
  return plainText(listed(steps, 4));
}

/** Stops every agent between two steps. Meanwhile other Pis see the agents as detached, and may stop or hurry them. */
function bringToRest(attached: Detachable, files: Detached, handOver: HandOver): Promise<void> {
  const { supervisor, suspension } = attached;
  files.write(handOver);
  suspension.requeueAbortedScripts();
  const timer = setInterval(() => {
    obeyRequests(attached, files);
    if (supervisor.isSuspending && !supervisor.isHalted) sayWhatTheyDo(attached, files, handOver);
  }, POLL_MS);
  return suspension.begin().finally(() => clearInterval(timer));
}

/** Throws while the agents are still this Pi's. If the keeper fails after that, they go on at the next opening. */
async function giveToKeeper(attached: Detachable, files: Detached, handOver: HandOver, keeper: Keeper): Promise<Left> {
  keeper.assertAlive();
  attached.suspension.save();
  files.write({ ...handOver, isHanded: true, doing: undefined });
  const [trouble] = await Promise.all([keeper.go().catch(errorText), attached.close()]);
  if (!trouble) return { isDetached: true };
  await report(attached, handOver, trouble);
  return { isDetached: true, trouble };
}

/** Logs the trouble and runs `notify`, since the user may not be there to see it. */
async function report(attached: Detachable, handOver: HandOver, trouble: string): Promise<void> {
  attached.claim.files?.record(trouble);
  await notify(attached, handOver, "needs_user", { isAtWork: false, error: trouble });
}

/** Shows choices until `work` is over or the user picks one. It also keeps them from changing a guard meanwhile. */
async function chooseDuring(
  { root }: Detachable,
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

/** How an attempt at a hand-over has ended. */
export interface Left {
  /** The agents are out of this Pi's hands, and it should quit. */
  isDetached: boolean;
  /** What went wrong, if anything. */
  trouble?: string;
}

/** Returns when the agents are at rest, and throws if the user would rather stay. */
async function awaitRest(attached: Detachable, resting: Promise<void>): Promise<void> {
  let choice = await chooseDuring(attached, waitAtMost(resting, QUICK_MS), "Handing the agents over…", [STAY]);
  while (choice !== STAY && choice !== CUT && whatRuns(attached)) {
    const title = `The other agents wait, and Pi quits when these have finished: ${whatRuns(attached)}`;
    choice = await chooseDuring(attached, resting, title, [WAIT, CUT, STAY]);
  }
  if (choice === STAY) throw new Cancelled();
  if (choice === CUT) attached.suspension.hurry();
  await resting;
}

/** `quitting` aborts when Pi quits meanwhile, and nobody is left to answer. */
export async function leaveByCommand(
  attached: Detachable,
  suspicion: string | undefined,
  quitting: AbortSignal,
): Promise<Left> {
  const { tree, supervisor, suspension, claim, root } = attached;
  const [handOver, wasSuppressed] = [newHandOver(attached), supervisor.wakeups.isSuppressed];
  let keeper: Keeper | undefined;
  try {
    const files = filesOf(attached);
    if (!tree.state.unfinished.size)
      throw new Error("No agent is at work. To continue stopped ones: /agents resume all");
    if (suspicion) {
      const choices = [STAY, "Detach without it"];
      const choice = await root.binding.current?.ctx.ui.select(plainText(suspicion), choices, { signal: quitting });
      if (!choice || choice === STAY) throw new Error(suspicion);
    }
    // A turn of root's could change a guard after the keeper has read it. The agents of its script must not end with it.
    const early = root.session.isIdle ? undefined : bringToRest(attached, files, handOver);
    await waitAtMost(root.session.abort());
    supervisor.wakeups.isSuppressed = true;
    keeper = await startKeeper(attached, files);
    if (await chooseDuring(attached, keeper.ready, "Starting a headless Pi for the agents…", [STAY]))
      throw new Cancelled();
    await awaitRest(attached, early ?? bringToRest(attached, files, handOver));
    return await giveToKeeper(attached, files, handOver, keeper);
  } catch (error) {
    keeper?.ready.catch(() => undefined);
    await keeper?.cancel();
    if (!tree.readOnlyReason) claim.files?.forget();
    supervisor.wakeups.isSuppressed = wasSuppressed;
    if (!tree.readOnlyReason) suspension.cancel();
    return { isDetached: false, trouble: error instanceof Cancelled ? undefined : errorText(error) };
  }
}

/**
 * Hands the agents over as Pi quits. The screen is closed or gone, so nothing can be asked. `say` reaches the terminal
 * if there still is one.
 */
export async function leaveOnQuit(
  attached: Detachable,
  suspicion: string | undefined,
  say: (text: string) => void,
): Promise<Left> {
  const { tree, suspension, claim, root } = attached;
  const handOver = newHandOver(attached);
  const hurry = (): void => suspension.hurry();
  let keeper: Keeper | undefined;
  process.on("SIGINT", hurry);
  try {
    const files = filesOf(attached);
    if (suspicion) throw new Error(`${suspicion} /agents detach offers to go on without it.`);
    const resting = bringToRest(attached, files, handOver);
    await waitAtMost(root.session.abort());
    const telling = waitAtMost(resting, QUICK_MS).then(() => {
      if (whatRuns(attached)) say(`Pi quits when these have finished, or at Ctrl+C: ${whatRuns(attached)}`);
    });
    keeper = await startKeeper(attached, files);
    await Promise.all([keeper.ready, resting, telling]);
    return await giveToKeeper(attached, files, handOver, keeper);
  } catch (error) {
    await keeper?.cancel();
    const trouble = `The agents were not detached. ${errorText(error)}`;
    const { files } = claim;
    if (tree.readOnlyReason || !files) return { isDetached: false, trouble };
    await attached.close();
    amend(files, handOver, { outcome: "refused", doing: undefined, said: [{ text: trouble }] });
    await report(attached, handOver, trouble);
    return { isDetached: false, trouble };
  } finally {
    process.off("SIGINT", hurry);
  }
}
