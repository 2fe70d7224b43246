// The life of the headless Pi: it proves that it is like the one that quits, takes the agents, and leaves when they can
// do no more by themselves or another Pi wants them.
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { errorText } from "../../base/text.ts";
import { type Agent, isDone } from "../../core/state.ts";
import type { Tree } from "../../kernel/tree.ts";
import { beforeQuit, type Start } from "../../pi/compat/process.ts";
import type { Detached, Note } from "../../storage/detached.ts";
import { amend, needingUser, notify, obeyRequests, POLL_MS, sayWhatTheyDo } from "./away.ts";
import type { Detachable } from "./claim.ts";
import { type FromKeeper, matchRoot, takeOn, type ToKeeper } from "./start-keeper.ts";

/** A workflow's script is between two calls for a moment, with no agent at work. */
const REST_MS = 1500;
const LOCK_MS = 20_000;
const EXIT_MS = 15_000;
const SAID_KEPT = 50;

/** Gives nothing once the other Pi has gone or has changed its mind. */
const nextMessage = (): Promise<ToKeeper | undefined> =>
  new Promise((resolve) => {
    if (!process.connected) resolve(undefined);
    process.once("message", resolve).once("disconnect", () => resolve(undefined));
  });

const reply = (message: FromKeeper): Promise<unknown> => new Promise((sent) => process.send?.(message, sent));

/** Returns whether this Pi has the agents. A Pi with a user may have been quicker, and then the note is gone. */
async function take({ tree, lifecycle, claim }: Detachable, files: Detached): Promise<boolean> {
  claim.isGranted = true;
  for (const until = Date.now() + LOCK_MS; files.note; await sleep(20)) {
    lifecycle.follow();
    if (!tree.readOnlyReason) return true;
    if (Date.now() > until) throw new Error(tree.readOnlyReason);
  }
  return false;
}

/** An agent that has stopped since the hand-over and could be continued needs the user too. A failed one does not. */
function outcomeOf({ state }: Tree, since: number): "finished" | "needs_user" {
  const open = state.root.children.filter((agent) => !isDone(agent) && agent.since >= since && agent.reason !== "user");
  return state.unfinished.size || open.some(({ status }) => status !== "errored") ? "needs_user" : "finished";
}

/** Whether any agent is at work, or will be with no help from the user. */
function canGoOnAlone(attached: Detachable): boolean {
  const stuck = new Set(needingUser(attached));
  return [...attached.tree.state.unfinished].some(
    (agent) => !stuck.has(agent) && (agent.status !== "waiting" || attached.supervisor.runs.get(agent)?.hasNextStep),
  );
}

async function work(attached: Detachable, files: Detached, note: Note): Promise<void> {
  const { tree, supervisor, suspension, lifecycle, root } = attached;
  const since = Date.now();
  amend(files, note, { isHanded: false });
  root.said.add((said) => amend(files, note, { said: [...note.said, said].slice(-SAID_KEPT) }));

  const told = new Set<Agent>();
  let [workedAt, wasStopped, isAtRest] = [since, false, false];
  for (; !tree.readOnlyReason; await sleep(POLL_MS)) {
    if (obeyRequests(attached, files)) wasStopped = !tree.state.unfinished.size;
    if (!isAtRest) sayWhatTheyDo(attached, files, note);
    const canGoOn = canGoOnAlone(attached);
    if (canGoOn) workedAt = Date.now();
    isAtRest ||= !tree.state.unfinished.size || Date.now() - workedAt > REST_MS;
    if (isAtRest || files.isAsked("back")) {
      if (!supervisor.isSuspending) void suspension.begin();
      if (!supervisor.runs.size) break;
    } else if (supervisor.isSuspending) suspension.cancel();
    else if (canGoOn) {
      const news = needingUser(attached).filter((agent) => !told.has(agent));
      for (const agent of news) told.add(agent);
      if (news.length) void notify(attached, note, "needs_user", { isAtWork: true });
    }
  }
  // Pi is quitting at a signal, and has closed the tree as any Pi does.
  if (tree.readOnlyReason) return;

  const isHanded = tree.state.unfinished.size > 0;
  const outcome = !isAtRest ? undefined : wasStopped ? "stopped" : outcomeOf(tree, since);
  suspension.save();
  amend(files, note, { isHanded, outcome });
  files.tidy();
  await lifecycle.close();
  if (outcome && outcome !== "stopped") await notify(attached, note, outcome, { isAtWork: false });
}

export async function keep(session: AgentSession, start: Start, current: () => Detachable): Promise<void> {
  // An extension's timer or server must not keep this process for ever.
  beforeQuit(session.extensionRunner, async () => void setTimeout(() => process.exit(), EXIT_MS).unref());
  const first = await nextMessage();
  if (first?.type !== "brief") process.exit();
  const failures = new Map<string, string>();
  try {
    await takeOn(session, first.brief);
    await start(({ extensionPath, event, error }) => {
      if (event === "session_start") failures.set(extensionPath, error);
      console.error(`${extensionPath}: ${error}`);
    });
    const attached = current();
    await matchRoot(attached, first.brief, failures);
    const [second] = await Promise.all([nextMessage(), reply({ type: "ready" })]);
    const { files } = attached.claim;
    if (!second || !files) process.exit();
    const hasThem = await take(attached, files);
    const { note } = files;
    await reply({ type: "done" });
    if (!hasThem || !note) return;
    await work(attached, files, note).catch(async (error: unknown) => {
      await attached.close();
      await notify(attached, note, "needs_user", { isAtWork: false, error: errorText(error) });
      throw error;
    });
  } catch (error) {
    console.error(errorText(error));
    await reply({ type: "refused", why: errorText(error) });
    process.exit(1);
  }
}
