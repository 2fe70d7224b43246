// `list_agents` and `chimera_stats`. Both are bounded in size, and say how many agents they left out.
import { activityOf } from "../control/live.ts";
import type { Supervisor } from "../control/supervisor.ts";
import { treeBudget } from "../core/budget.ts";
import { isWithin, normalizeTarget } from "../core/paths.ts";
import { meansEveryAgent } from "../core/placeholders.ts";
import { mostRelevant, totalsOf } from "../core/reports.ts";
import { descendants, type Env, isAgent, isKnown, resolveTarget, type State } from "../core/state.ts";
import { oneLine } from "../core/text.ts";
import type { Arguments } from "./definitions.ts";

const MAX_LISTED = 60;
const MAX_STATS = 40;

/** The text, or nothing if it asks for every agent. */
const narrowing = (state: State, caller: string, text = ""): string =>
  meansEveryAgent(text) && !isKnown(state, caller, text) ? "" : text;

export function listAgents(supervisor: Supervisor, env: Env, caller: string, args: Arguments<"list_agents">): object {
  const prefix = normalizeTarget(narrowing(supervisor.state, caller, args.path_prefix));
  const start = prefix && !prefix.startsWith("/") ? `${caller}/${prefix}` : prefix;
  const named = supervisor.state.byName.get(prefix) ?? [];
  const all = descendants(supervisor.state.root).filter(
    ({ path }) => path.startsWith(start) || named.some((top) => isWithin(path, top.path)),
  );
  const agents = mostRelevant(all, MAX_LISTED).map((agent) => ({
    agent_name: agent.path,
    agent_status: agent.status,
    agent_type: agent.spec.role,
    task: agent.task.title,
    activity: oneLine(activityOf(agent, supervisor.live(agent), env.now), 120),
  }));
  return { agents, omitted: all.length - agents.length || undefined };
}

export function stats({ state }: Supervisor, env: Env, caller: string, args: Arguments<"chimera_stats">): object {
  const target = narrowing(state, caller, args.target);
  const top = target ? resolveTarget(state, caller, target) : state.root;
  const all = [...(isAgent(top) ? [top] : []), ...descendants(top)];
  const dearest = new Set(all.toSorted((a, b) => b.totals.usage.cost - a.totals.usage.cost).slice(0, MAX_STATS));
  const { cost, tokens } = treeBudget(state, env);
  const left = (limit: number | null, used: number): number | null =>
    limit === null ? null : Number(Math.max(0, limit - used).toFixed(8));
  return {
    total: totalsOf(all, env.now),
    budget: { cost_left: left(cost, state.charged.cost), tokens_left: left(tokens, state.charged.tokens) },
    agents: all
      .filter((agent) => dearest.has(agent))
      .map((agent) => ({
        agent_name: agent.path,
        agent_status: agent.status,
        model: agent.spec.model,
        ...totalsOf([agent], env.now),
      })),
    omitted: all.length - dearest.size || undefined,
  };
}
