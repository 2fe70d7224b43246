// Adds the agents' spend to Pi's own total, once.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Usage } from "../core/events.ts";
import { splitModel } from "../core/spec.ts";
import type { Agent, State } from "../core/state.ts";
import { errorText } from "../core/text.ts";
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
      // Pi has had it since 1.8.
      pi.appendUsage?.({ kind: USAGE_KIND, provider, model, usage, note: path });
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

/** Pi can stop between the journal's record of a request and root's. */
export function billWhatIsOwed(binding: Binding, state: State, entries: SessionEntry[]): void {
  for (const [{ path, spec }, usage] of unbilled(state, entries)) bill(binding, path, ...splitModel(spec.model), usage);
}
