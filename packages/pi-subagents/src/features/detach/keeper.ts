// The life of the headless Pi: it proves that it is like the one that quits, takes the agents, and leaves when they can
// do no more by themselves or another Pi wants them.
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { errorText, listed } from "../../base/text.ts";
import { type Agent, isDone } from "../../core/state.ts";
import { STOCK_TOOLS } from "../../core/tool-names.ts";
import type { Tree } from "../../kernel/tree.ts";
import { setFlags } from "../../pi/compat/extensions.ts";
import { beforeQuit, mirrorSession, type Start } from "../../pi/compat/process.ts";
import { impersonate } from "../../pi/compat/session.ts";
import { availableModels } from "../../pi/snapshot.ts";
import { inheritable, isGuard } from "../../policy/extensions.ts";
import { keyOf } from "../../policy/models.ts";
import type { RootSnapshot } from "../../policy/snapshot.ts";
import type { Detached, HandOver } from "../../storage/detached.ts";
import { amend, needingUser, notify, obeyRequests, POLL_MS, sayWhatTheyDo } from "./away.ts";
import type { Detachable } from "./claim.ts";
import type { Brief, FromKeeper, ToKeeper } from "./start-keeper.ts";

/** A workflow's script is between two calls for a moment, with no agent at work. */
const REST_MS = 1500;
const LOCK_MS = 20_000;
const EXIT_MS = 15_000;
const SAID_KEPT = 50;

const TOOLS_WAIT_MS = 10_000;
const TOOLS_POLL_MS = 50;

/** The next message from the Pi that quits. Undefined once that Pi has gone or has changed its mind. */
const nextMessage = (): Promise<ToKeeper | undefined> =>
  new Promise((resolve) => {
    if (!process.connected) resolve(undefined);
    process.once("message", resolve).once("disconnect", () => resolve(undefined));
  });

const reply = (message: FromKeeper): Promise<unknown> => new Promise((sent) => process.send?.(message, sent));

/**
 * Gives this Pi the other one's session and model. Call it before the extensions start, so that each restores its state
 * as it would in a reopened session.
 */
async function takeOn(session: AgentSession, brief: Brief): Promise<void> {
  mirrorSession(session, brief.session);
  impersonate(session, brief);
  session.agent.state.thinkingLevel = brief.thinking;
  session.setScopedModels(brief.scopedModels);
  setFlags(session.resourceLoader.getExtensions().runtime, brief.flags);
  for (const [provider, key] of brief.apiKeys) await session.modelRuntime.setRuntimeApiKey(provider, key);
  await session.modelRuntime.getAvailable();
}

/** Why a guard of the other Pi's would not bind the agents here. `failures` are the errors at its start, by path. */
function lostGuards(expected: RootSnapshot, here: RootSnapshot, failures: Map<string, string>): string[] {
  const guards = inheritable(expected.extensions)
    .filter(isGuard)
    .flatMap(({ path, events }) => {
      const own = here.extensions.find((extension) => extension.path === path);
      if (!own) return [`the guard ${path} is not loaded there`];
      if (failures.has(path)) return [`the guard ${path} failed to start: ${failures.get(path)}`];
      const lost = isGuard({ ...own, tools: [], events: events.filter((event) => !own.events.includes(event)) });
      return lost ? [`the guard ${path} does not watch the same events there`] : [];
    });
  const replaced = expected.tools
    .filter(({ name, source }) => STOCK_TOOLS.includes(name) && !source.isBuiltIn)
    .filter(({ name, source }) => here.tools.find((tool) => tool.name === name)?.source.path !== source.path)
    .map(({ name, source }) => `${name} is not that of ${source.path} there`);
  return [...guards, ...replaced];
}

/** Gives this Pi the other one's active tools, and throws if it has less of anything else. */
async function matchRoot(
  { root, tree }: Detachable,
  { expected }: Brief,
  failures: Map<string, string>,
): Promise<void> {
  const { session } = root;
  const guards = lostGuards(expected.root, root.snapshot(), failures);
  if (guards.length) throw new Error(listed(guards, 5));
  if (tree.config.error) throw new Error(tree.config.error);
  if (tree.config.place.trust !== expected.trust) throw new Error("it would not trust the project as this Pi does");

  // Pi has no event for an MCP server that has connected.
  const absent = (): string[] => expected.root.activeTools.filter((name) => !session.getToolDefinition(name));
  await root.awaitServers();
  for (const until = Date.now() + TOOLS_WAIT_MS; absent().length && Date.now() < until;) await sleep(TOOLS_POLL_MS);
  if (absent().length) throw new Error(`it lacks the tools ${listed(absent(), 5)}`);
  session.setActiveToolsByName(expected.root.activeTools);

  const known = new Set(availableModels(session).map(keyOf));
  const models = expected.models.filter((key) => !known.has(key));
  if (models.length) throw new Error(`it cannot use ${listed(models, 5)}`);
}

/**
 * Returns whether this Pi has the agents. A Pi with a user may have been quicker, and then the hand-over record is
 * gone.
 */
async function take({ tree, lifecycle, claim }: Detachable, files: Detached): Promise<boolean> {
  claim.isGranted = true;
  for (const until = Date.now() + LOCK_MS; files.handOver; await sleep(20)) {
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

async function work(attached: Detachable, files: Detached, handOver: HandOver): Promise<void> {
  const { tree, supervisor, suspension, lifecycle, root } = attached;
  const since = Date.now();
  amend(files, handOver, { isHanded: false });
  root.said.add((said) => amend(files, handOver, { said: [...handOver.said, said].slice(-SAID_KEPT) }));

  const told = new Set<Agent>();
  let [workedAt, wasStopped, isAtRest] = [since, false, false];
  for (; !tree.readOnlyReason; await sleep(POLL_MS)) {
    if (obeyRequests(attached, files)) wasStopped = !tree.state.unfinished.size;
    if (!isAtRest) sayWhatTheyDo(attached, files, handOver);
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
      if (news.length) void notify(attached, handOver, "needs_user", { isAtWork: true });
    }
  }
  // Pi is quitting at a signal, and has closed the tree as any Pi does.
  if (tree.readOnlyReason) return;

  const isHanded = tree.state.unfinished.size > 0;
  const outcome = !isAtRest ? undefined : wasStopped ? "stopped" : outcomeOf(tree, since);
  suspension.save();
  amend(files, handOver, { isHanded, outcome });
  files.tidy();
  await lifecycle.close();
  if (outcome && outcome !== "stopped") await notify(attached, handOver, outcome, { isAtWork: false });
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
    const { handOver } = files;
    await reply({ type: "done" });
    if (!hasThem || !handOver) return;
    await work(attached, files, handOver).catch(async (error: unknown) => {
      await attached.close();
      await notify(attached, handOver, "needs_user", { isAtWork: false, error: errorText(error) });
      throw error;
    });
  } catch (error) {
    console.error(errorText(error));
    await reply({ type: "refused", why: errorText(error) });
    process.exit(1);
  }
}
