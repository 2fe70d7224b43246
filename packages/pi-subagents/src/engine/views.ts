// The tree as people are shown it.
import { nameOf, ROOT, shortPath, USER } from "../api/paths.ts";
import type { AgentView, TranscriptEntry, Views, WorktreeView } from "../api/views.ts";
import { errorText } from "../base/text.ts";
import { reportIn } from "../core/answers.ts";
import { raisedBudget, treeBudget } from "../core/budget.ts";
import { mailViews } from "../core/mail-batches.ts";
import { mostRelevant, totalsOf } from "../core/reports.ts";
import type { Worktree } from "../core/spec.ts";
import {
  type Agent,
  agentAt,
  awaitsDialog,
  canContinue,
  descendants,
  hasUnapplied,
  isCutShort,
  isPutBack,
  isResumable,
  isUnfinished,
  isWorkflow,
  resolveSubordinate,
  shownStatus,
  type State,
  type Task,
} from "../core/state.ts";
import type { AttentionTracker } from "./attention.ts";
import type { Engine } from "./engine.ts";
import { patchesOf } from "./past.ts";
import { activityNow } from "./queries.ts";
import { distinctTitles } from "./titles.ts";

const addressOf = ({ byName }: State, { path }: Agent): string =>
  byName.get(nameOf(path))?.length === 1 ? nameOf(path) : shortPath(path);

const isElsewhere = ({ store }: Engine): boolean => store.elsewhere === "open" || store.elsewhere === "detached";

const DECIDED = { apply: "applied", discard: "discarded", undo: "undone", branch: "branch" } as const;

function worktreeView(worktree: Worktree, hasChanges: boolean, activity: string | undefined): WorktreeView {
  const { removed, branch, hasLanded, problem } = worktree;
  return {
    changes: removed && removed !== "unbuilt" ? DECIDED[removed] : hasChanges ? "kept" : "none",
    branch,
    canUndo: Boolean(hasLanded),
    problem: problem && (problem.check ? "check" : "conflict"),
    activity,
  };
}

function viewOf(engine: Engine, agent: Agent): AgentView {
  const { state, supervisor, config, readOnlyReason } = engine;
  const { path, spec, status, createdAt, since } = agent;
  const now = engine.ports.now();
  const progress = supervisor.progressOf(agent);
  const question = supervisor.waits.questionForUser(agent);
  const activity = activityNow(engine, agent);
  const isHeld = isPutBack(agent) || engine.holds.describe(agent) !== undefined;
  // With no Pi behind it, nobody knows for how long the agent has had its status.
  const until = readOnlyReason && !isElsewhere(engine) ? since : now;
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
    isResumable: isResumable(agent) || isHeld,
    canContinue: canContinue(agent) || isHeld,
    stoppedByUser: agent.reason === "user",
    descendantsAtWork: agent.below,
    activity,
    needsUser: Boolean(progress?.dialogs || question || engine.store.doing?.[path]?.needsUser) || awaitsDialog(agent),
    isStuck: isHeld || (progress?.retry?.at ?? 0) > now || activity.startsWith("stalled"),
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
    running: (engine.ports.workspaces.processes.isAnyLeft(spec.id) && engine.copies.running.get(agent)) || [],
    worktree: spec.worktree && worktreeView(spec.worktree, hasUnapplied(agent), engine.copies.activity.get(agent)),
  };
}

export function viewsOf(engine: Engine, attention: AttentionTracker): Views {
  const at = (path: string): Agent => agentAt(engine.state, path);
  const view = (agent: Agent): AgentView => viewOf(engine, agent);
  const titles = distinctTitles(engine);
  const answers = new WeakMap<Task, string>();
  const withMail = (entry: object): TranscriptEntry => {
    const batch = engine.store.batchIn(entry);
    return { entry, mail: batch && mailViews(batch) };
  };
  /** The transcript that was last asked for, and how many entries of it have been shown. */
  let shown: { path: string; count: number } | undefined;
  /** Another Pi writes the entries, so they are read from its file. */
  function readOn(listener: (path: string, entry: TranscriptEntry) => void): void {
    if (!shown || !isElsewhere(engine)) return;
    const { entries } = engine.store.read(at(shown.path));
    for (const entry of entries.slice(shown.count)) listener(shown.path, withMail(entry));
    shown.count = entries.length;
  }
  return {
    tree() {
      const [{ state, readOnlyReason }, env] = [engine, engine.env()];
      const putBack = engine.holds.isAny ? [...state.queue].filter(isPutBack).length : 0;
      const counts = { ...state.counts, queued: state.counts.queued - putBack, paused: state.counts.paused + putBack };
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
        isElsewhere: isElsewhere(engine),
        isHandedOver: engine.isClosed && Boolean(state.handed),
      };
    },
    agent: (target) => view(engine.state.agents.get(target) ?? resolveSubordinate(engine.state, USER, target)),
    agents: ({ matching = () => true, max = Infinity } = {}) =>
      mostRelevant(
        descendants(engine.state.root).filter(({ path }) => matching(path)),
        max,
      ).map(view),
    isAddress(name) {
      const { agents, byName } = engine.state;
      return name === "all" ? agents.size > 0 : byName.has(name) || agents.has(name) || agents.has(`${ROOT}/${name}`);
    },
    attention(max) {
      const { state, supervisor, readOnlyReason } = engine;
      const held = supervisor.wakeups.isDue || readOnlyReason ? [] : [...state.root.inbox.values()];
      const halted = readOnlyReason ? [] : attention.halted;
      const offer = { paths: halted.map(({ path }) => path), budget: raisedBudget(state, engine.env(), halted) };
      return {
        agents: attention.pressing(max).map(view),
        // Word that an agent was stopped is no result.
        heldResults: held.filter(({ kind, status }) => kind === "MESSAGE" || status === "completed").length,
        unapplied: readOnlyReason ? [] : attention.unapplied.map((agent) => addressOf(state, agent)),
        offer: halted.length ? offer : undefined,
      };
    },
    titles: (paths) => titles(paths.map(at)),
    answer(path) {
      const { task } = at(path);
      try {
        if (!answers.has(task)) answers.set(task, reportIn(engine.store.read(at(path)).replies).slice(0, 1000));
      } catch (error) {
        answers.set(task, errorText(error));
      }
      return answers.get(task) ?? "";
    },
    transcript(path) {
      const { entries, loss } = engine.store.read(at(path));
      shown = { path, count: entries.length };
      const file = entries.length ? engine.store.transcriptOf(at(path).spec.id) : undefined;
      return { entries: entries.map(withMail), file, loss: at(path).totals.requests ? loss : undefined };
    },
    async diff(path) {
      return (await patchesOf(engine, at(path))).rest;
    },
    onChange: engine.changes.add,
    onEntry(listener) {
      const own = engine.entries.add(({ path }, entry) => listener(path, withMail(entry)));
      const others = engine.changes.add(() => readOn(listener));
      return () => {
        own();
        others();
      };
    },
  };
}
