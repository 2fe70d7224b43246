// The tree as people are shown it.
import { nameOf, ROOT, shortPath, USER } from "../api/paths.ts";
import type { AgentView, TranscriptEntry, Views } from "../api/views.ts";
import { errorText, oneLine } from "../base/text.ts";
import { reportIn } from "../core/answers.ts";
import { raisedBudget, treeBudget } from "../core/budget.ts";
import { mailViews, payloads } from "../core/mail-batches.ts";
import { mostRelevant, totalsOf } from "../core/reports.ts";
import {
  type Agent,
  agentAt,
  awaitsProvider,
  canContinue,
  descendants,
  isCutShort,
  isResumable,
  isUnfinished,
  isWorkflow,
  resolveSubordinate,
  shownStatus,
  type State,
  type Task,
} from "../core/state.ts";
import { activityOf } from "../kernel/activity.ts";
import type { Kernel } from "../kernel/kernel.ts";
import type { Tree } from "../kernel/tree.ts";
import type { AttentionTracker } from "./attention.ts";

/** Titles that begin with this many equal characters count as alike. */
const SHARED_CHARS = 16;
/** How much of the common part is kept, so that what differs makes sense. */
const CONTEXT_CHARS = 12;

const TASK_CHARS = 20_000;

const beginAlike = (a: string, b: string): boolean =>
  a.length >= SHARED_CHARS && b.startsWith(a.slice(0, SHARED_CHARS));

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/**
 * The task's text from just before it differs from the most similar other. Undefined if its beginning tells it apart.
 */
function distinctPart(task: string, others: string[]): string | undefined {
  const shared = Math.max(0, ...others.filter((other) => other !== task).map((other) => sharedLength(task, other)));
  if (shared < SHARED_CHARS) return undefined;
  const earliest = shared - CONTEXT_CHARS;
  const wordStart = task.indexOf(" ", earliest - 1) + 1;
  // Scripts such as Chinese have no spaces.
  const start = wordStart && wordStart <= shared ? wordStart : earliest;
  return `…${task.slice(start, start + 200).toWellFormed()}`;
}

/** The state keeps only the start of a task, so the rest is looked up. */
function wholeTask({ store }: Tree, agent: Agent): string {
  const { title } = agent.task;
  const tasks = [...agent.inbox.values()].filter(({ kind }) => kind === "NEW_TASK").map(({ text }) => text);
  try {
    const batches = store.read(agent).entries.map((entry) => store.batchIn(entry));
    tasks.unshift(...batches.flatMap((batch) => (batch?.details.round ? payloads(batch.text) : [])));
  } catch {
    // The title will do.
  }
  return (
    tasks.map((text) => oneLine(text, TASK_CHARS)).findLast((text) => text.startsWith(title.slice(0, -1))) ?? title
  );
}

/**
 * Returns a function that gives the agents of one list titles that tell them apart. Parallel tasks often begin with the
 * same words, and a row has room only for the beginning.
 */
function distinctTitles(tree: Tree): (agents: Agent[]) => string[] {
  const known = new WeakMap<Task, string>();
  function textOf(agent: Agent): string {
    const { task } = agent;
    if (task.title.endsWith("…") && !known.has(task)) known.set(task, wholeTask(tree, agent));
    return known.get(task) ?? task.title;
  }
  return (agents) =>
    agents.map((agent) => {
      const alike = agents.filter((other) => other !== agent && beginAlike(agent.task.title, other.task.title));
      return (alike.length && distinctPart(textOf(agent), alike.map(textOf))) || agent.task.title;
    });
}

const addressOf = ({ byName }: State, { path }: Agent): string =>
  byName.get(nameOf(path))?.length === 1 ? nameOf(path) : shortPath(path);

const isElsewhere = ({ store }: Tree): boolean => store.elsewhere === "open" || store.elsewhere === "detached";

type Parts = Pick<Kernel, "tree" | "supervisor" | "workspaceOf">;

function viewOf({ tree, supervisor, workspaceOf }: Parts, agent: Agent): AgentView {
  const { state, config, readOnlyReason } = tree;
  const { path, spec, status, createdAt, since } = agent;
  const now = tree.clock.now();
  const progress = supervisor.progressOf(agent);
  const question = supervisor.waits.questionForUser(agent);
  const activity = activityOf(tree, supervisor, agent);
  const isLimited = awaitsProvider(agent) || activity.code === "usage-limit";
  // With no Pi behind it, nobody knows for how long the agent has had its status.
  const until = readOnlyReason && !isElsewhere(tree) ? since : now;
  const totals = totalsOf([agent], until);
  const steers = [...agent.inbox.values()].filter(({ from, kind }) => from === USER && kind === "MESSAGE");
  return {
    path,
    address: addressOf(state, agent),
    role: spec.role,
    model: spec.model,
    machine: spec.machine,
    colour: config.roles.get(spec.role.toLowerCase())?.color,
    title: agent.task.title,
    status: shownStatus(agent),
    isAtWork: isUnfinished(status),
    isCutShort: isCutShort(agent),
    isResumable: isResumable(agent) || isLimited,
    canContinue: canContinue(agent) || isLimited,
    stoppedByUser: agent.reason === "user",
    descendantsAtWork: agent.below,
    activity: activity.text,
    // A login that has expired has a row of its own kind.
    needsUser: Boolean(activity.needsUser) && activity.code !== "usage-limit",
    isStuck: Boolean(activity.isStuck),
    question,
    steering: steers.map(({ text }) => text),
    streaming: progress?.streaming ?? "",
    output: progress?.output ?? "",
    createdAt,
    since,
    totals,
    shown: isWorkflow(agent)
      ? { cost: totalsOf(descendants(agent), until).usage.cost, ms: (isUnfinished(status) ? until : since) - createdAt }
      : { cost: totals.usage.cost, ms: totals.running_ms },
    changedFiles: agent.changed.size,
    isUndone: Boolean(agent.isUndone),
    ...workspaceOf(agent).changes.view(),
  };
}

export function viewsOf(parts: Parts, attention: AttentionTracker): Views {
  const { tree, supervisor } = parts;
  const at = (path: string): Agent => agentAt(tree.state, path);
  const view = (agent: Agent): AgentView => viewOf(parts, agent);
  const titles = distinctTitles(tree);
  const answers = new WeakMap<Task, string>();
  const withMail = (entry: object): TranscriptEntry => {
    const batch = tree.store.batchIn(entry);
    return { entry, mail: batch && mailViews(batch) };
  };
  /** The transcript that was last asked for, and how many entries of it have been shown. */
  let shown: { path: string; count: number } | undefined;
  /** Another Pi writes the entries, so they are read from its file. */
  function readOn(listener: (path: string, entry: TranscriptEntry) => void): void {
    if (!shown || !isElsewhere(tree)) return;
    const { entries } = tree.store.read(at(shown.path));
    for (const entry of entries.slice(shown.count)) listener(shown.path, withMail(entry));
    shown.count = entries.length;
  }
  return {
    tree() {
      const [{ state, readOnlyReason }, env] = [tree, tree.env()];
      const limited = [...state.queue].filter(awaitsProvider).length;
      const counts = { ...state.counts, queued: state.counts.queued - limited, paused: state.counts.paused + limited };
      const figures = {
        counts,
        rootCost: state.chargedToRoot.cost,
        estimatedCost: state.estimated.cost,
        charged: { ...state.charged },
        budget: treeBudget(state, env),
      };
      return {
        now: env.now,
        size: state.agents.size,
        atWork: state.unfinished.size,
        ...figures,
        readOnlyReason,
        isElsewhere: isElsewhere(tree),
        isHandedOver: tree.isClosed && Boolean(state.handed),
      };
    },
    agent: (target) => view(tree.state.agents.get(target) ?? resolveSubordinate(tree.state, USER, target)),
    agents: ({ matching = () => true, max = Infinity } = {}) =>
      mostRelevant(
        descendants(tree.state.root).filter(({ path }) => matching(path)),
        max,
      ).map(view),
    isAddress(name) {
      const { agents, byName } = tree.state;
      return name === "all" ? agents.size > 0 : byName.has(name) || agents.has(name) || agents.has(`${ROOT}/${name}`);
    },
    attention(max) {
      const { state, readOnlyReason } = tree;
      const unread = supervisor.wakeups.isDue || readOnlyReason ? [] : [...state.root.inbox.values()];
      const halted = readOnlyReason ? [] : attention.halted;
      const offer = { paths: halted.map(({ path }) => path), budget: raisedBudget(state, tree.env(), halted) };
      return {
        agents: attention.pressing(max).map(view),
        // Word that an agent was stopped is no result.
        unreadResults: unread.filter(({ kind, status }) => kind === "MESSAGE" || status === "completed").length,
        unapplied: readOnlyReason ? [] : attention.unapplied.map((agent) => addressOf(state, agent)),
        offer: halted.length ? offer : undefined,
      };
    },
    titles: (paths) => titles(paths.map(at)),
    answer(path) {
      const { task } = at(path);
      try {
        if (!answers.has(task)) answers.set(task, reportIn(tree.store.read(at(path)).replies).slice(0, 1000));
      } catch (error) {
        answers.set(task, errorText(error));
      }
      return answers.get(task) ?? "";
    },
    transcript(path) {
      const { entries, loss } = tree.store.read(at(path));
      shown = { path, count: entries.length };
      const file = entries.length ? tree.store.transcriptOf(at(path).spec.id) : undefined;
      return { entries: entries.map(withMail), file, loss: at(path).totals.requests ? loss : undefined };
    },
    async diff(path) {
      return (await parts.workspaceOf(at(path)).changes.patches()).rest;
    },
    onChange: tree.updates.add,
    onEntry(listener) {
      const own = tree.entries.add(({ path }, entry) => listener(path, withMail(entry)));
      const others = tree.updates.add(() => readOn(listener));
      return () => {
        own();
        others();
      };
    },
  };
}
