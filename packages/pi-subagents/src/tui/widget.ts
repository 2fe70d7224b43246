// Above the editor: the agents that are at work, are halted, or have a result that root has not read.
import type { Theme } from "@earendil-works/pi-coding-agent";
import type { Agent } from "../core/state.ts";
import type { Sight } from "./host.ts";
import { hint, plural } from "./lines.ts";
import { drawOffer } from "./offer.ts";
import { arrange, drawRows, drawTotals, type Row } from "./rows.ts";

const ROWS = 7;
/** A result keeps its place however many agents are at work. */
const RESULT_ROWS = 2;

function first(agents: Iterable<Agent>, test: (agent: Agent) => unknown = Boolean): Agent[] {
  const found: Agent[] = [];
  for (const agent of agents) if (test(agent) && found.push(agent) === ROWS) break;
  return found;
}

/** The few agents that matter most now, the most pressing first. It never looks through the finished ones. */
export function pressing({ state, halted, live }: Sight): Map<Agent, string | undefined> {
  const results = new Map<Agent, string>();
  for (const { from, text, kind } of state.root.inbox.values()) {
    const agent = state.agents.get(from);
    if (agent && kind !== "NOTICE") results.set(agent, text);
    if (results.size === ROWS) break;
  }
  const agents = new Set([
    ...first(state.unfinished, (agent) => live(agent)?.dialogs),
    ...[...results.keys()].slice(0, RESULT_ROWS),
    ...first(state.unfinished, ({ status }) => status !== "queued"),
    ...first(halted),
    ...results.keys(),
    ...first(state.unfinished),
  ]);
  return new Map([...agents].slice(0, ROWS).map((agent) => [agent, results.get(agent)]));
}

export function drawWidget(sight: Sight, theme: Theme, width: number): string[] {
  const { state, held, fault } = sight;
  const agents = pressing(sight);
  if (!agents.size) return [];
  const rows = arrange(state, agents.keys()).map((row): Row => ({ ...row, said: agents.get(row.agent) }));
  const hidden = state.unfinished.size - rows.filter(({ agent }) => state.unfinished.has(agent)).length;
  const waiting = held && !fault ? state.root.unread.FINAL_ANSWER + state.root.unread.MESSAGE : 0;
  const notes = [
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
