// The one place where state changes, both live and when a journal is read back.
import type { Status, Totals } from "../api/agents.ts";
import { nameOf, parentOf } from "../api/paths.ts";
import type { Event, JournalRecord, Spend } from "./events.ts";
import type { Spec } from "./spec.ts";
import {
  type Agent,
  agentAt,
  ancestors,
  type Charge,
  isAgent,
  isDone,
  isUnfinished,
  isWorkflow,
  memberAt,
  newMember,
  noTotals,
  type State,
  worktreeOwner,
} from "./state.ts";

const USAGE_KEYS = ["input", "output", "cache_read", "cache_write", "cost"] as const;
const COUNT_KEYS = ["requests", "tool_calls", "compactions", "queued_ms", "running_ms"] as const;

export function addTotals(sum: Totals, more: Partial<Totals>): void {
  for (const key of USAGE_KEYS) sum.usage[key] += more.usage?.[key] ?? 0;
  for (const key of COUNT_KEYS) sum[key] += more[key] ?? 0;
}

function count(state: State, agent: Agent, totals: Partial<Totals>): void {
  addTotals(agent.totals, totals);
  addTotals(state.totals, totals);
}

/** Enters the agent in the indexes of its status, or with -1 takes it out. */
function index(state: State, agent: Agent, step: 1 | -1): void {
  state.counts[agent.status] += step;
  if (agent.status === "running") state.running[agent.spec.runner] += step;
  if (agent.status === "queued")
    (isWorkflow(agent) ? state.queuedWorkflows : state.queue)[step > 0 ? "add" : "delete"](agent);
  if (isUnfinished(agent.status)) {
    for (const member of [state.root, ...ancestors(state, agent.path)]) member.below += step;
  }
}

function spawned(state: State, path: string, spec: Spec, at: number): void {
  if (state.agents.has(path)) throw new Error(`${path} is spawned twice.`);
  const agent: Agent = {
    ...newMember(path),
    spec,
    status: "closed",
    createdAt: at,
    since: at,
    task: { by: parentOf(path), title: "", round: 0, turns: 0, runningMs: 0, charged: { cost: 0, tokens: 0 } },
    totals: noTotals(),
    lastCharge: { cost: 0, tokens: 0 },
    loopPauses: 0,
    changed: new Set(),
    written: new Set(),
  };
  memberAt(state, parentOf(path)).children.push(agent);
  state.agents.set(path, agent);
  const namesakes = state.byName.get(nameOf(path)) ?? [];
  namesakes.push(agent);
  state.byName.set(nameOf(path), namesakes);
  if (spec.key) state.byKey.set(spec.key, agent);
  index(state, agent, 1);
}

/** Adds the time since the agent's last change to the totals of the status that it has had. */
function clock(state: State, agent: Agent, at: number): void {
  const elapsed = Math.max(0, at - agent.since);
  if (agent.status === "queued") count(state, agent, { queued_ms: elapsed });
  if (agent.status === "running") {
    count(state, agent, { running_ms: elapsed });
    agent.task.runningMs += elapsed;
  }
  agent.since = at;
}

function setStatus(state: State, agent: Agent, status: Status, at: number): void {
  clock(state, agent, at);
  index(state, agent, -1);
  agent.status = status;
  index(state, agent, 1);
  state.unfinished[isUnfinished(status) ? "add" : "delete"](agent);
}

export const chargeOf = ({ usage, free }: Spend): Charge => ({
  cost: free ? 0 : usage.cost,
  tokens: usage.input + usage.cache_write + usage.output,
});

function charge(state: State, spend: Spend, accounts: Charge[]): void {
  const { cost, tokens } = chargeOf(spend);
  for (const account of [state.charged, ...accounts, ...(spend.estimated ? [state.estimated] : [])]) {
    account.cost += cost;
    account.tokens += tokens;
  }
}

function spent(state: State, agent: Agent, spend: Spend): void {
  const { usage, source, toolCalls } = spend;
  count(state, agent, { usage, requests: source === "tool" ? 0 : 1, tool_calls: toolCalls });
  if (source === "turn") {
    agent.task.turns++;
    agent.lastCharge = chargeOf(spend);
  }
  charge(
    state,
    spend,
    [agent, ...ancestors(state, agent.path)].map(({ task }) => task.charged),
  );
}

function countFailures(agent: Agent): void {
  const { status, reason, cause = "", failures } = agent;
  if (status === "completed") agent.failures = undefined;
  if (status !== "errored" && !(status === "paused" && reason === "provider")) return;
  // Request ids and times differ each time. A short number, such as a status or a count of failing tests, tells.
  const how = cause.replaceAll(/[\w-]*\d[\w:.-]*/g, (word) => (/^\d{1,3}:?$/.test(word) ? word : ""));
  agent.failures = { how, count: failures?.how === how ? failures.count + 1 : 1 };
}

function applyEvent(state: State, event: Event, at: number): void {
  if (event.type === "spawned") return spawned(state, event.path, event.spec, at);
  if (event.type === "role") return void state.roles.set(event.key, event);
  if (event.type === "handed") return void (state.handed = event);
  if (event.type === "woken") return charge(state, event.spend, [state.chargedToRoot]);
  if (event.type === "budget") {
    Object.assign(state.budget, event.budget);
    state.toldOfBudget = false;
    return;
  }
  const member = memberAt(state, event.path);
  if (event.type === "mail") {
    const { mail } = event;
    member.inbox.set(mail.id, mail);
    member.unread[mail.kind]++;
    if (mail.kind === "NOTICE" && mail.reason && isAgent(member)) {
      member.task.wrapUp = { mailId: mail.id, reason: mail.reason };
    }
    if (member === state.root && !mail.quiet && mail.status === "paused") {
      state.toldOfBudget ||= state.agents.get(mail.from)?.reason === "budget";
    }
    return;
  }
  if (event.type === "read") {
    for (const id of event.ids) {
      const mail = member.inbox.get(id);
      if (mail) member.unread[mail.kind]--;
      member.inbox.delete(id);
    }
    return;
  }

  const agent = agentAt(state, event.path);
  switch (event.type) {
    case "task": {
      const fresh = isDone(agent);
      const title = event.title || agent.task.title;
      const round = agent.task.round + Number(fresh);
      // A stopped agent gets a task only while the tree's budget has room, so a pause after this is news again. The
      // settings can raise that budget with no event.
      if (!isUnfinished(agent.status) && agent.status !== "completed") state.toldOfBudget = false;
      clock(state, agent, at);
      // A workflow's budget is for its whole run. Only a resume after that was reached renews it.
      const goesOn = isWorkflow(agent) && !fresh && agent.reason !== "task-budget";
      const charged = goesOn ? agent.task.charged : { cost: 0, tokens: 0 };
      const { by, input = agent.task.input } = event;
      agent.task = { by, title, input, round, turns: 0, runningMs: 0, charged };
      if ((fresh || agent.isUndone) && !agent.spec.worktree) agent.changed.clear();
      return;
    }
    case "status":
      setStatus(state, agent, event.status, at);
      state.handed = undefined;
      // Older journals have only the cause for a check that failed.
      agent.reason = event.reason ?? (event.cause?.startsWith("The check (") ? "check" : undefined);
      agent.cause = event.cause;
      if (event.status !== "closed") agent.answerFile = event.answerFile;
      if (event.status === "paused" && event.reason === "loop") agent.loopPauses++;
      return countFailures(agent);
    case "spent":
      return spent(state, agent, event.spend);
    case "model":
      agent.task.left = [...(agent.task.left ?? []), { model: agent.spec.model, cause: event.cause }];
      agent.wasMoved = true;
      agent.spec = { ...agent.spec, model: event.model, thinking: event.thinking };
      return;
    case "compacted":
      return count(state, agent, { compactions: 1 });
    case "changed":
      if (event.all) agent.changed.clear();
      agent.isUndone = event.undone ?? (event.all && agent.isUndone);
      for (const file of event.files) agent.changed.add(file);
      for (const file of event.all ? [] : event.files) worktreeOwner(state, agent.path)?.written.add(file);
      return;
    case "worktree":
      agent.spec = { ...agent.spec, worktree: event.worktree };
  }
}

export function apply(state: State, { at, events }: JournalRecord): void {
  for (const event of events) applyEvent(state, event, at);
  state.at = at;
}
