// Above the editor: the agents that are at work, are halted, or have a result that root has not read.
import type { Theme } from "@earendil-works/pi-coding-agent";
import type { Agent } from "../core/state.ts";
import { plural } from "../core/text.ts";
import { mentionOf } from "./completion.ts";
import type { Sight } from "./host.ts";
import { hint } from "./lines.ts";
import { drawOffer } from "./offer.ts";
import { arrange, drawRows, drawTotals } from "./rows.ts";

export const ROWS = 7;
/** A result keeps its place however many agents are at work. */
const RESULT_ROWS = 2;

function first(agents: Iterable<Agent>, test: (agent: Agent) => unknown = Boolean): Agent[] {
  const found: Agent[] = [];
  for (const agent of agents) if (test(agent) && found.push(agent) === ROWS) break;
  return found;
}

/** The few agents that matter most now, the most pressing first. It never looks through the finished ones. */
export function pressing({ state, halted, recent, live }: Sight): Agent[] {
  const results = new Set<Agent>();
  for (const { from, kind } of state.root.inbox.values()) {
    const agent = state.agents.get(from);
    if (agent && kind !== "NOTICE") results.add(agent);
    if (results.size === ROWS) break;
  }
  const agents = new Set([
    ...first(state.unfinished, (agent) => live(agent)?.needsUser),
    ...[...results].slice(0, RESULT_ROWS),
    ...first(state.unfinished, ({ status }) => status !== "queued"),
    ...first(halted),
    ...results,
    ...first(state.unfinished),
    ...recent,
  ]);
  return [...agents].slice(0, ROWS);
}

export function drawWidget(sight: Sight, theme: Theme, width: number): string[] {
  const { state, held, fault } = sight;
  const agents = pressing(sight);
  if (!agents.length) return [];
  const rows = arrange(state, agents);
  const hidden = state.unfinished.size - rows.filter(({ agent }) => state.unfinished.has(agent)).length;
  const unread = held && !fault ? [...state.root.inbox.values()] : [];
  // Word that an agent was stopped is no result, least of all once it has been continued.
  const waiting = unread.filter(({ kind, status }) => kind === "MESSAGE" || status === "completed").length;
  const asker = agents.find((agent) => sight.live(agent)?.question);
  const notes = [
    asker && `answer with ${mentionOf(state, asker.path)} <text>`,
    hidden && `… and ${hidden} more`,
    waiting && `${plural(waiting, "result")} will go to the model with your next prompt`,
  ].filter(Boolean);
  return [
    drawTotals(sight, theme, width - 2, hint(theme, "↓", "to view")),
    ...drawRows(rows, sight, theme, width - 2),
    ...(notes.length ? [theme.fg("dim", notes.join(" · "))] : []),
    ...drawOffer(sight, theme, width - 2),
  ].map((line) => ` ${line}`);
}
