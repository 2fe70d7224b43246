// Summaries of a tree, bounded in size however large the tree is.
import type { Totals } from "../api/agents.ts";
import { addTotals } from "./apply.ts";
import { type Agent, descendants, isResumable, isUnfinished, type Member, noTotals } from "./state.ts";

const ROSTER_ROWS = 25;

/** At most `max` of the agents, in their order: those at work first, then those that can continue, then the newest. */
export function mostRelevant(agents: Agent[], max: number): Agent[] {
  if (agents.length <= max) return agents;
  const rank = (agent: Agent): number => (isUnfinished(agent.status) ? 0 : isResumable(agent) ? 1 : 2);
  const kept = new Set(agents.toSorted((a, b) => rank(a) - rank(b) || b.since - a.since).slice(0, max));
  return agents.filter((agent) => kept.has(agent));
}

export function roster(member: Member): string {
  const all = descendants(member);
  const rows = mostRelevant(all, ROSTER_ROWS).map(({ path, status, task }) => `- ${path} (${status}): ${task.title}`);
  if (all.length > rows.length) rows.push(`- and ${all.length - rows.length} more: see list_agents`);
  return `Your agents:\n${rows.join("\n")}`;
}

/** The agents' totals, with the time in their present status counted. */
export function totalsOf(agents: Iterable<Agent>, now: number): Totals {
  const sum = noTotals();
  for (const { totals, status, since } of agents) {
    addTotals(sum, totals);
    if (status === "queued") sum.queued_ms += now - since;
    if (status === "running") sum.running_ms += now - since;
  }
  sum.usage.cost = Number(sum.usage.cost.toFixed(8));
  return sum;
}
