// The `list` and `stats` commands. Both are bounded in size, and say how many agents they left out.
import type { Results } from "../api/agents.ts";
import type { Arguments } from "../api/arguments.ts";
import { isWithin } from "../api/paths.ts";
import { meansEveryAgent } from "../base/placeholders.ts";
import { oneLine } from "../base/text.ts";
import { treeBudget } from "../core/budget.ts";
import { normalizeTarget } from "../core/names.ts";
import { mostRelevant, totalsOf } from "../core/reports.ts";
import {
  type Agent,
  descendants,
  isAgent,
  isKnown,
  isPutBack,
  isUnfinished,
  resolveTarget,
  shownStatus,
  type State,
} from "../core/state.ts";
import type { Engine } from "./engine.ts";
import { activityOf } from "./progress.ts";
import { search } from "./roles.ts";

const MAX_LISTED = 60;
const MAX_STATS = 40;

const rounded = (amount: number): number => Number(amount.toFixed(8));

/** The text, or nothing if it asks for every agent. */
const narrowing = (state: State, caller: string, text = ""): string =>
  meansEveryAgent(text) && !isKnown(state, caller, text) ? "" : text;

export const activityNow = ({ supervisor, ports, holds, slots, store }: Engine, agent: Agent): string =>
  (isUnfinished(agent.status) ? store.doing?.[agent.path]?.activity : undefined) ??
  (supervisor.isLeaving && agent.status === "queued" && !agent.reason ? "held for the hand-over" : undefined) ??
  holds.describe(agent) ??
  // A Pi that only looks does not know of the other one's holds, but the journal has the cause.
  (isPutBack(agent) ? agent.cause : undefined) ??
  slots.describe(agent) ??
  activityOf(agent, supervisor.progressOf(agent), supervisor.waits.questionForUser(agent), ports.now());

export function listAgents(engine: Engine, caller: string, args: Arguments<"list">): Results["list"] {
  const prefix = normalizeTarget(narrowing(engine.state, caller, args.path_prefix));
  const start = prefix && !prefix.startsWith("/") ? `${caller}/${prefix}` : prefix;
  const named = engine.state.byName.get(prefix) ?? [];
  const all = descendants(engine.state.root).filter(
    ({ path }) => path.startsWith(start) || named.some((top) => isWithin(path, top.path)),
  );
  const agents = mostRelevant(all, MAX_LISTED).map((agent) => ({
    agent_name: agent.path,
    agent_status: shownStatus(agent),
    agent_type: agent.spec.role,
    task: agent.task.title,
    activity: oneLine(activityNow(engine, agent), 120),
  }));
  const found = args.roles ? search(engine, caller, args.roles) : {};
  return { agents, omitted: all.length - agents.length || undefined, ...found, note: engine.readOnlyReason };
}

export function stats(engine: Engine, caller: string, args: Arguments<"stats">): Results["stats"] {
  const [{ state }, env] = [engine, engine.env()];
  const target = narrowing(state, caller, args.target);
  const top = target ? resolveTarget(state, caller, target) : state.root;
  const all = [...(isAgent(top) ? [top] : []), ...descendants(top)];
  const costliest = new Set(all.toSorted((a, b) => b.totals.usage.cost - a.totals.usage.cost).slice(0, MAX_STATS));
  const { cost, tokens } = treeBudget(state, env);
  const left = (limit: number | null, used: number): number | null =>
    limit === null ? null : rounded(Math.max(0, limit - used));
  return {
    total: totalsOf(all, env.now),
    budget: {
      cost_left: left(cost, state.charged.cost),
      tokens_left: left(tokens, state.charged.tokens),
      root_cost: rounded(state.chargedToRoot.cost) || undefined,
      estimated_cost: rounded(state.estimated.cost) || undefined,
    },
    agents: all
      .filter((agent) => costliest.has(agent))
      .map((agent) => ({
        agent_name: agent.path,
        agent_status: shownStatus(agent),
        model: agent.spec.model,
        machine: agent.spec.machine,
        ...totalsOf([agent], env.now),
      })),
    omitted: all.length - costliest.size || undefined,
    note: engine.readOnlyReason,
  };
}
