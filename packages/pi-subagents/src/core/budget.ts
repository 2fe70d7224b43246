// The check that comes before every model request of every child.
import { Refusal } from "../api/refusal.ts";
import type { Budget } from "../api/views.ts";
import { dollars } from "../base/text.ts";
import type { Reason } from "./events.ts";
import type { TaskBudget, TreeBudget } from "./spec.ts";
import { type Agent, ancestors, type Charge, type Env, type State } from "./state.ts";

export const BUDGET_KEYS = ["turns", "cost", "tokens", "minutes"] as const;
type Key = (typeof BUDGET_KEYS)[number];

export const DEFAULT_BUDGET = { cost: 25, tokens: 10_000_000 };

const WRAP_UP_AT = 0.8;
// Sums of prices are inexact: five requests at $0.02 must reach a limit of $0.10.
const EPSILON = 1e-9;

interface Gauge {
  owner: string;
  reason: Reason;
  key: Key;
  used: number;
  limit: number;
}

/** The lowest limit for each key. */
export function tightest(...budgets: (TaskBudget | undefined)[]): TaskBudget {
  const lowest = BUDGET_KEYS.map(
    (key) => [key, Math.min(...budgets.map((budget) => budget?.[key] ?? Infinity))] as const,
  );
  return Object.fromEntries(lowest.filter(([, limit]) => limit < Infinity));
}

export function treeBudget(state: State, env: Env): Budget {
  const { cost = null, tokens = null } = { ...env.budget, ...state.budget };
  return { cost, tokens };
}

function gauges(owner: string, reason: Reason, limits: TaskBudget, used: Partial<Record<Key, number>>): Gauge[] {
  return BUDGET_KEYS.flatMap((key) => {
    const [limit, amount] = [limits[key], used[key]];
    return typeof limit === "number" && amount !== undefined ? [{ owner, reason, key, used: amount, limit }] : [];
  });
}

const treeGauges = (state: State, env: Env, used = state.charged): Gauge[] =>
  gauges("the tree's", "budget", treeBudget(state, env), used);

function allGauges(state: State, env: Env, agent: Agent): Gauge[] {
  const { turns, runningMs, charged } = agent.task;
  const minutes = (runningMs + (agent.status === "running" ? env.now - agent.since : 0)) / 60_000;
  const limitsOf = ({ spec }: Agent): TaskBudget => tightest(env.taskBudget, spec.budget);
  return [
    ...treeGauges(state, env),
    ...gauges("its task's", "task-budget", limitsOf(agent), { turns, minutes, ...charged }),
    ...ancestors(state, agent.path)
      .filter(({ status }) => status !== "completed" && status !== "closed")
      .flatMap((above) => gauges(`${above.path}'s`, "task-budget", limitsOf(above), above.task.charged)),
  ];
}

function reading({ key, used, limit }: Gauge): string {
  if (key === "cost") return `${dollars(used)} of ${dollars(limit)}`;
  return `${Number(used.toFixed(2))} of ${limit} ${key}`;
}

const isSpent = ({ used, limit }: Gauge): boolean => used + EPSILON >= limit;
const causeOf = (gauge: Gauge): string => `It reached ${gauge.owner} budget (${reading(gauge)}).`;

interface BudgetCheck {
  pause?: { reason: Reason; cause: string };
  /** The limit that the agent is close to. */
  warning?: { reason: Reason; reading: string };
}

/** Whether an agent should wrap up. `next` is what one more request is expected to use. */
const isNearLimit = (used: number, limit: number, next: number): boolean =>
  used >= limit * WRAP_UP_AT || used + next + EPSILON >= limit;

/** How long the agent's task may still run, which is infinite unless it has a limit in minutes. */
export function msLeft(state: State, env: Env, agent: Agent): number {
  const time = allGauges(state, env, agent).find(({ key }) => key === "minutes");
  return time ? (time.limit - time.used) * 60_000 : Infinity;
}

export function checkBudgets(state: State, env: Env, agent: Agent): BudgetCheck {
  const all = allGauges(state, env, agent);
  const spent = all.find(isSpent);
  if (spent) return { pause: { reason: spent.reason, cause: causeOf(spent) } };
  const next = { turns: 1, minutes: 0, ...agent.lastCharge };
  const close = all.find(({ used, limit, key }) => isNearLimit(used, limit, next[key]));
  if (!close) return {};
  return { warning: { reason: close.reason, reading: reading(close) } };
}

/** If one of the tree's limits is reached, says which, as in "$25 of $25". `more` counts as spent too. */
export function spentBudget(state: State, env: Env, more: Charge = { cost: 0, tokens: 0 }): string | undefined {
  const used = { cost: state.charged.cost + more.cost, tokens: state.charged.tokens + more.tokens };
  const spent = treeGauges(state, env, used).find(isSpent);
  return spent && reading(spent);
}

export function assertTreeBudget(state: State, env: Env): void {
  const spent = spentBudget(state, env);
  const message = `The agents' budget is spent (${spent}). Only the user can raise it, with /agents budget.`;
  if (spent) throw new Refusal("budget_spent", message);
}

/** The tree's limits that would only stop these agents again, each doubled until there is room to work in. */
export function raisedBudget(state: State, env: Env, agents: Agent[]): TreeBudget | undefined {
  const stoppedByIt = agents.filter(({ reason }) => reason === "budget");
  let limits: TreeBudget | undefined;
  for (const key of ["cost", "tokens"] as const) {
    const [limit, used] = [treeBudget(state, env)[key], state.charged[key]];
    if (limit === null) continue;
    const isNear = stoppedByIt.some(({ lastCharge }) => isNearLimit(used, limit, lastCharge[key]));
    if (used + EPSILON < limit && !isNear) continue;
    let next = limit * 2 || DEFAULT_BUDGET[key];
    while (next < used * 1.25) next *= 2;
    limits = { ...limits, [key]: next };
  }
  return limits;
}
