// A tree's state, and the ways to look things up in it. Only `apply` changes it.
import type { Status, Totals } from "../api/agents.ts";
import { isBelow, nameOf, parentOf, ROOT, USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { nearest } from "../base/words.ts";
import type { Mail, Question, Reason, SavedWait } from "./events.ts";
import { normalizeTarget, underscored } from "./names.ts";
import type { Role } from "./role.ts";
import type { Limits, Spec, TaskBudget, TreeBudget } from "./spec.ts";

/** What counts against a budget. */
export interface Charge {
  cost: number;
  tokens: number;
}

/** Root or an agent. */
export interface Member {
  path: string;
  children: Agent[];
  /** How many of its descendants are unfinished. */
  below: number;
  inbox: Map<string, Mail>;
  unread: Record<Mail["kind"], number>;
}

export interface Task {
  /** Who gave it: a path, or `user`. */
  by: string;
  title: string;
  /** A workflow's arguments. For one of its agents, the key of the call that last gave it a follow-up. */
  input?: string;
  /** Goes up with each task after an answer. A task that continues a stopped one keeps the number. */
  round: number;
  turns: number;
  runningMs: number;
  /** What the task has spent, with the spend of the agents below. */
  charged: Charge;
  /** The models that the agent has left in this task, and why if it fell back. */
  left?: { model: string; cause?: string }[];
  /** The notice that tells the agent to wrap up, once there is one. */
  wrapUp?: { mailId: string; reason: Reason };
}

export interface Agent extends Member {
  spec: Spec;
  status: Status;
  reason?: Reason;
  cause?: string;
  createdAt: number;
  /** When it got its status. */
  since: number;
  task: Task;
  /** The agent's own figures, without its descendants' and without the time in its present status. */
  totals: Totals;
  lastCharge: Charge;
  loopPauses: number;
  /** The agent has been moved to another model since its spawn. */
  wasMoved?: boolean;
  /** How its last tasks failed, and how many in a row did so. */
  failures?: { how: string; count: number };
  changed: Set<string>;
  /** The agent has no worktree, and its changes have been taken out of the files. */
  isUndone?: boolean;
  /** What file tools have written in its worktree, whether or not git ignores it. */
  written: Set<string>;
  /** The file with the answer to its last task, if a script may ask for that again. */
  answerFile?: string;
}

export interface State {
  root: Member;
  agents: Map<string, Agent>;
  byName: Map<string, Agent[]>;
  byKey: Map<string, Agent>;
  /** By key: each role that an agent was given, and how far the project was trusted then. */
  roles: Map<string, { role: Record<string, unknown>; trust: string }>;
  unfinished: Set<Agent>;
  /** The queued agents. A workflow needs no slot, so those are kept apart. */
  queue: Set<Agent>;
  queuedWorkflows: Set<Agent>;
  running: Record<Spec["runner"], number>;
  /** How many agents have each status. */
  counts: Record<Status, number>;
  totals: Totals;
  charged: Charge;
  /** The parts of `charged` that root's turns and that estimates make up. */
  chargedToRoot: Charge;
  estimated: Charge;
  /** What the user set with `/agents budget`, over the settings. */
  budget: TreeBudget;
  /** Root has had a pause for the present tree budget, so that further ones do not wake it. */
  toldOfBudget: boolean;
  /** Set from a hand-over until any agent's status changes. */
  handed?: { waits: SavedWait[]; questions: Question[] };
  /** When the last record was written. */
  at: number;
}

/** What a decision needs besides the state. */
export interface Env {
  now: number;
  limits: Limits;
  budget: TreeBudget;
  taskBudget: TaskBudget;
  newId: () => string;
}

export const noTotals = (): Totals => ({
  usage: { input: 0, output: 0, cache_read: 0, cache_write: 0, cost: 0 },
  requests: 0,
  tool_calls: 0,
  compactions: 0,
  queued_ms: 0,
  running_ms: 0,
});

export const newMember = (path: string): Member => ({
  path,
  children: [],
  below: 0,
  inbox: new Map(),
  unread: { NEW_TASK: 0, MESSAGE: 0, FINAL_ANSWER: 0, NOTICE: 0 },
});

export const emptyState = (): State => ({
  root: newMember(ROOT),
  agents: new Map(),
  byName: new Map(),
  byKey: new Map(),
  roles: new Map(),
  unfinished: new Set(),
  queue: new Set(),
  queuedWorkflows: new Set(),
  running: { "in-process": 0, process: 0, script: 0 },
  counts: { queued: 0, running: 0, waiting: 0, paused: 0, interrupted: 0, completed: 0, errored: 0, closed: 0 },
  totals: noTotals(),
  charged: { cost: 0, tokens: 0 },
  chargedToRoot: { cost: 0, tokens: 0 },
  estimated: { cost: 0, tokens: 0 },
  budget: {},
  toldOfBudget: false,
  at: 0,
});

export const isUnfinished = (status: Status): boolean =>
  status === "queued" || status === "running" || status === "waiting";

/** Whether the agent answered after it was told to wrap up for a budget. */
export const isCutShort = ({ status, reason }: Agent): boolean => status === "completed" && reason !== undefined;

/** Whether the agent was stopped in the middle of a task by something other than its own failure. */
export const isResumable = ({ status }: Agent): boolean => status === "paused" || status === "interrupted";

/** Whether the agent may have work left, which a plain "Continue." would have it do. */
export const canContinue = (agent: Agent): boolean =>
  isResumable(agent) || isCutShort(agent) || agent.status === "errored";

/** Whether the agent's last task is over and done with, so the next one is new work and not more of the same. */
export const isDone = (agent: Agent): boolean =>
  agent.status === "closed" || (agent.status === "completed" && !isCutShort(agent));

/** Whether the agent's provider has stopped it in the middle of a task. It goes on by itself. */
export const awaitsProvider = ({ status, reason }: Pick<Agent, "status" | "reason">): boolean =>
  status === "queued" && reason === "provider";

/** Whether the agent needed a dialog while nobody could be shown one. It goes on when somebody can. */
export const awaitsDialog = ({ status, reason }: Agent): boolean => status === "queued" && reason === "dialog";

/**
 * To the tree, an agent that awaits its provider is still queued, so that whoever waits for it keeps waiting. To a
 * reader it is paused.
 */
export const shownStatus = (agent: Pick<Agent, "status" | "reason">): Status =>
  awaitsProvider(agent) ? "paused" : agent.status;

/** Why only the user may give the agent another task, if that is so. */
export function needsUser({ reason, loopPauses, failures }: Agent): string | undefined {
  // `reason` and `failures` outlive a close, or closing the agent would lift the stop.
  if (reason === "loop" && loopPauses > 1) return "has been paused twice for looping";
  return failures && failures.count >= 3 ? `has failed the same way ${failures.count} times running` : undefined;
}

/** Whether the member has an unread notice that must not wait for its next request. */
export const hasAlert = ({ unread, inbox }: Member): boolean =>
  unread.NOTICE > 0 && [...inbox.values()].some(({ kind, quiet }) => kind === "NOTICE" && !quiet);

export const isAgent = (member: Member): member is Agent => member.path !== ROOT;

export const isAtWork = (member: Member | undefined): boolean =>
  member !== undefined && isAgent(member) && isUnfinished(member.status);

export const isWorkflow = (member: Member | undefined): boolean =>
  member !== undefined && isAgent(member) && member.spec.runner === "script";

export function agentAt(state: State, path: string): Agent {
  const agent = state.agents.get(path);
  if (!agent) throw new Refusal("unknown_agent", `There is no agent ${path}.`);
  return agent;
}

export const memberAt = (state: State, path: string): Member => (path === ROOT ? state.root : agentAt(state, path));

/** The role as it was at the agent's spawn, and how far the project was trusted then. Version 1 stored neither. */
export const givenRole = ({ roles }: State, { spec }: Agent): { role: Role; trust: string } | undefined =>
  roles.get(spec.roleKey ?? "") as { role: Role; trust: string } | undefined;

/** The agents above `path`, nearest first. */
export function ancestors(state: State, path: string): Agent[] {
  const parent = state.agents.get(parentOf(path));
  return parent ? [parent, ...ancestors(state, parent.path)] : [];
}

/** The agents from root's child down to the one at `path`. The list is empty for root and the user. */
export function lineageOf(state: State, path: string): Agent[] {
  const agent = state.agents.get(path);
  return agent ? [agent, ...ancestors(state, path)].toReversed() : [];
}

/** How deep root or an agent is, for `limits.depth`. A workflow takes no level. */
export const levelOf = (state: State, path: string): number =>
  lineageOf(state, path).filter((agent) => !isWorkflow(agent)).length;

/**
 * Whether the agent's check is run when it answers. That would say nothing of a workflow that has left its work in
 * worktrees.
 */
export const runsOwnCheck = (agent: Agent): boolean =>
  Boolean(agent.spec.check) &&
  !(isWorkflow(agent) && descendants(agent).some((below) => hasUnapplied(below) && below.spec.check));

/** All agents below the member, each parent before its children. */
export const descendants = (member: Member): Agent[] =>
  member.children.flatMap((child) => [child, ...descendants(child)]);

/** The agent whose worktree `path` works in, if any. */
export const worktreeOwner = (state: State, path: string): Agent | undefined =>
  [state.agents.get(path), ...ancestors(state, path)].find((agent) => agent?.spec.worktree);

/** The agent at a path or below `base`, or else all that have the name. `wanted` is spelled as paths are. */
function candidates(state: State, base: string, wanted: string): Agent[] {
  const found = state.agents.get(wanted.startsWith("/") ? wanted : `${base}/${wanted}`);
  return found ? [found] : (state.byName.get(wanted) ?? []);
}

/** Whether a target is some agent's name or path. */
export const isKnown = (state: State, caller: string, target: string): boolean =>
  candidates(state, caller, normalizeTarget(target)).length > 0;

/** A target is a full path, a path below the caller, or a name that is unique in the tree. */
export function resolveTarget(state: State, caller: string, target: string): Member {
  const wanted = normalizeTarget(target.slice(0, 1000));
  if (wanted === ROOT) return state.root;
  const base = caller === USER ? ROOT : caller;
  let named = candidates(state, base, wanted);
  if (!named.length) named = candidates(state, base, normalizeTarget(target.slice(0, 1000), underscored));
  if (named[0] && named.length === 1) return named[0];
  if (!named.length && base !== ROOT && /^(parent|\.\.)$/i.test(target.trim())) return memberAt(state, parentOf(base));
  if (named.length) {
    const paths = named.slice(0, 8).map(({ path }) => path);
    throw new Refusal(
      "invalid_argument",
      `"${wanted}" names ${named.length} agents. Use a full path: ${paths.join(", ")}.`,
    );
  }
  const known = nearest(nameOf(wanted), state.byName.keys(), 8)
    .flatMap((name) => state.byName.get(name) ?? [])
    .slice(0, 8)
    .map(({ path }) => path);
  const hint = known.length ? `Nearest: ${known.join(", ")}.` : "No agent has been spawned yet.";
  const parent = isBelow(base, ROOT) ? ` Your parent is ${parentOf(base)}.` : "";
  throw new Refusal("unknown_agent", `There is no agent "${target.slice(0, 200)}". ${hint}${parent}`);
}

/** Resolves a target that the caller wants to task, interrupt or close. */
export function resolveSubordinate(state: State, caller: string, target: string): Agent {
  const member = resolveTarget(state, caller, target);
  if (isAgent(member) && (caller === USER || isBelow(member.path, caller))) return member;
  throw new Refusal(
    "not_allowed",
    `${member.path} is not below you. Only an ancestor may task, interrupt or close an agent; use send_message.`,
  );
}

/** Whether the agent's worktree has changes that nobody has applied, discarded or put on a branch. */
export const hasUnapplied = ({ spec: { worktree }, changed }: Agent): boolean =>
  Boolean(worktree && !worktree.removed && (changed.size || worktree.aside));

/** Whether the agent is at work, or could be continued in the middle of its task. */
export const canGoOn = (agent: Agent): boolean => isUnfinished(agent.status) || isResumable(agent);

export const isUnfinishedWorkflow = (agent: Agent): boolean => isWorkflow(agent) && canGoOn(agent);
