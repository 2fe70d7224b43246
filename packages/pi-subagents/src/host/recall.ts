// What the transcripts know that the journal may not, when Pi stopped between writing the one and the other.
import { contentText } from "@earendil-works/pi-ai";
import type { SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import type { Recollection } from "../control/recovery.ts";
import type { Usage } from "../core/events.ts";
import type { Agent, State } from "../core/state.ts";
import { letterIn, mailIdsIn } from "../session/mailbox.ts";

/** The `kind` of the entries in root's session that add the agents' spend to Pi's total. */
export const USAGE_KIND = "subagent";

/** `round` is that of the present task, which the transcript may not have reached. */
export function recall(entries: SessionEntry[], round?: number): Recollection {
  let [said, answered] = ["", false];
  let reached: number | undefined;
  for (const entry of entries) {
    const letter = letterIn(entry);
    if (letter?.details.round) [reached, said] = [letter.details.round, ""];
    if (letter || entry.type === "message") answered = false;
    if (entry.type !== "message" || entry.message.role !== "assistant") continue;
    const text = contentText(entry.message.content).trim();
    said = text || said;
    answered =
      Boolean(text) &&
      entry.message.stopReason === "stop" &&
      entry.message.content.every(({ type }) => type !== "toolCall");
  }
  const delivered = entries.flatMap(mailIdsIn);
  return reached === round ? { delivered, said, answered } : { delivered, said: "", answered: false };
}

/** Root's entries without those that a fork took over from another session, whose agents stayed there. */
export function ownEntries(manager: SessionManager): SessionEntry[] {
  const born = manager.getHeader()?.timestamp ?? "";
  return manager.getEntries().filter(({ timestamp }) => !manager.getHeader()?.parentSession || timestamp >= born);
}

/** The spend that is in the journal but not in Pi's total. */
export function unbilled(state: State, entries: SessionEntry[]): [Agent, Usage][] {
  const owed = new Map([...state.agents.values()].map((agent) => [agent, { ...agent.totals.usage }]));
  for (const entry of entries) {
    if (entry.type !== "usage" || entry.kind !== USAGE_KIND) continue;
    const agent = state.agents.get(entry.note ?? "");
    const rest = agent && owed.get(agent);
    if (!rest) continue;
    const { input, output, cacheRead, cacheWrite, cost } = entry.usage;
    const billed: Usage = { input, output, cache_read: cacheRead, cache_write: cacheWrite, cost: cost.total };
    for (const key of Object.keys(billed) as (keyof Usage)[]) rest[key] = Math.max(0, rest[key] - billed[key]);
  }
  // Sums of prices are inexact.
  return [...owed].filter(([, usage]) => Object.values(usage).some((amount) => amount > 1e-9));
}
