// The life of the headless Pi: it proves that it is like the one that quits, takes the agents, and leaves when they can
// do no more by themselves or another Pi wants them.
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { errorText } from "../../base/text.ts";
import { type Agent, isDone } from "../../core/state.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Detached, Note } from "../../storage/detached.ts";
import type { Attached } from "../attached.ts";
import { beforeQuit } from "../compat/quitting.ts";
import type { Start } from "../compat/headless.ts";
import { matchRoot, takeOn } from "./brief.ts";
import { notify } from "./notify.ts";
import { amend, obeyRequests, POLL_MS, sayWhatTheyDo } from "./requests.ts";
import type { FromKeeper, ToKeeper } from "./start-keeper.ts";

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
async function take({ engine, root }: Attached, files: Detached): Promise<boolean> {
  root.claim.isGranted = true;
  for (const until = Date.now() + LOCK_MS; files.note; await sleep(20)) {
    engine.follow();
    if (!engine.readOnlyReason) return true;
    if (Date.now() > until) throw new Error(engine.readOnlyReason);
  }
  return false;
}

/** An agent that has stopped since the hand-over and could be continued needs the user too. A failed one does not. */
function outcomeOf({ state }: Engine, since: number): "finished" | "needs_user" {
  const open = state.root.children.filter((agent) => !isDone(agent) && agent.since >= since && agent.reason !== "user");
  return state.unfinished.size || open.some(({ status }) => status !== "errored") ? "needs_user" : "finished";
}

async function work(attached: Attached, files: Detached, note: Note): Promise<void> {
  const { engine, root } = attached;
  const { handover } = engine;
  const since = Date.now();
  amend(files, note, { isHanded: false });
  root.said.add((said) => amend(files, note, { said: [...note.said, said].slice(-SAID_KEPT) }));

  const told = new Set<Agent>();
  let [workedAt, wasStopped, isAtRest] = [since, false, false];
  for (; !engine.readOnlyReason; await sleep(POLL_MS)) {
    if (obeyRequests(engine, files)) wasStopped = !engine.state.unfinished.size;
    if (!isAtRest) sayWhatTheyDo(engine, files, note);
    const canGoOn = handover.canGoOnAlone;
    if (canGoOn) workedAt = Date.now();
    isAtRest ||= !engine.state.unfinished.size || Date.now() - workedAt > REST_MS;
    if (isAtRest || files.isAsked("back")) {
      if (!engine.supervisor.isLeaving) void handover.begin();
      if (!engine.supervisor.runs.size) break;
    } else if (engine.supervisor.isLeaving) handover.stay();
    else if (canGoOn) {
      const news = handover.needingUser.filter((agent) => !told.has(agent));
      for (const agent of news) told.add(agent);
      if (news.length) void notify(attached, note, "needs_user", { isAtWork: true });
    }
  }
  // Pi is quitting at a signal, and has closed the engine as any Pi does.
  if (engine.readOnlyReason) return;

  const isHanded = engine.state.unfinished.size > 0;
  const outcome = !isAtRest ? undefined : wasStopped ? "stopped" : outcomeOf(engine, since);
  handover.commit();
  amend(files, note, { isHanded, outcome });
  files.tidy();
  await engine.close();
  if (outcome && outcome !== "stopped") await notify(attached, note, outcome, { isAtWork: false });
}

export async function keep(session: AgentSession, start: Start, current: () => Attached): Promise<void> {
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
    const { files } = attached.root.claim;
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
