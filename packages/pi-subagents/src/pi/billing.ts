// Adds the agents' spend to Pi's own total, once.
import type { SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import type { Usage } from "../api/agents.ts";
import { errorText } from "../base/text.ts";
import { splitModel } from "../core/spec.ts";
import type { Agent, State } from "../core/state.ts";
import type { Store } from "../kernel/ports.ts";
import { batchIn } from "../storage/entries.ts";
import type { Binding } from "./binding.ts";

/** The `kind` of the entries in root's session that add the agents' spend to Pi's total. */
const USAGE_KIND = "subagent";

export function bill(binding: Binding, path: string, provider: string, model: string, spent: Usage): void {
  const { input, output, cache_read: cacheRead, cache_write: cacheWrite, cost: total } = spent;
  const totalTokens = input + output + cacheRead + cacheWrite;
  if (!totalTokens && !total) return;
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total };
  const usage = { input, output, cacheRead, cacheWrite, totalTokens, cost };
  binding.use(({ pi }) => {
    try {
      pi.appendUsage({ kind: USAGE_KIND, provider, model, usage, note: path });
    } catch (error) {
      binding.say(`Pi's total leaves out a request of ${path} until the session is reopened: ${errorText(error)}`);
    }
  });
}

/** The spend that is in the journal but not in Pi's total. */
function unbilled(state: State, entries: SessionEntry[]): [Agent, Usage][] {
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

/** Root's session and the journal are written one after the other, and can be moved or deleted apart. */
export function compareWithJournal(binding: Binding, manager: SessionManager, { state, folder }: Store): void {
  const entries = ownEntries(manager);
  for (const [{ path, spec }, usage] of unbilled(state, entries)) bill(binding, path, ...splitModel(spec.model), usage);
  if (!state.agents.size && entries.some(batchIn)) {
    binding.say(`This session's earlier agents cannot be continued: ${folder} has no history.`);
  }
}

/** Root's entries without those that a fork took over from another session, whose agents stayed there. */
function ownEntries(manager: SessionManager): SessionEntry[] {
  const born = manager.getHeader()?.timestamp ?? "";
  return manager.getEntries().filter(({ timestamp }) => !manager.getHeader()?.parentSession || timestamp >= born);
}
