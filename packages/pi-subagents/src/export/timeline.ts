// When each agent worked, as a bar from its start to its last stop.
import { setImmediate as nextTick } from "node:timers/promises";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { AgentView, TreeView, Views } from "../api/views.ts";
import { duration } from "../base/text.ts";
import { type Markup, markup } from "./markup.ts";

export interface Timeline {
  length: number;
  barOf(agent: AgentView): Markup;
}

async function endOf(views: Views, tree: TreeView, agent: AgentView): Promise<number> {
  const { path, status, isAtWork, createdAt, since } = agent;
  // Where another Pi has the session, nobody knows whether an agent is still at work.
  if (status !== "closed") return isAtWork && !tree.readOnlyReason ? tree.now : since;
  // An agent may be closed hours after it stopped, which only its transcript tells. Pi's screen gets a turn before each.
  await nextTick();
  try {
    const last = views.transcript(path).entries.at(-1)?.entry as SessionEntry | undefined;
    return Math.max(createdAt, Date.parse(last?.timestamp ?? "") || since);
  } catch {
    // The agent's own section says why.
    return since;
  }
}

export async function timelineOf(views: Views, tree: TreeView, agents: AgentView[]): Promise<Timeline> {
  const ends = new Map<AgentView, number>();
  for (const agent of agents) ends.set(agent, await endOf(views, tree, agent));
  const first = agents.reduce((at, { createdAt }) => Math.min(at, createdAt), Infinity);
  const length = [...ends.values()].reduce((at, end) => Math.max(at, end), first + 1) - first;
  const percent = (ms: number): string => ((100 * ms) / length).toFixed(2);
  return {
    length,
    barOf(agent) {
      const [from, to] = [agent.createdAt - first, (ends.get(agent) ?? agent.since) - first];
      return markup`<div class="track" title="${duration(from)} to ${duration(to)}"><div class="bar ${agent.status}" style="left:${percent(from)}%;width:${percent(to - from)}%"></div></div>`;
    },
  };
}
