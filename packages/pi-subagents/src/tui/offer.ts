// The offer to continue halted agents. It is a line and a key: a dialog would take what the user is typing.
import type { Theme } from "@earendil-works/pi-coding-agent";
import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { DEFAULTS } from "../config/schema.ts";
import { isNearLimit } from "../core/budget.ts";
import type { TreeBudget } from "../core/spec.ts";
import { dollars, plural } from "../core/text.ts";
import type { Host, Sight } from "./host.ts";
import { phrase } from "./lines.ts";
import { compact } from "./rows.ts";

export const OFFER_KEY = "ctrl+r";

/** Each limit that is spent, or that would only cut the same agents short again, doubled until there is room to work in. */
function raised({ budget, state, halted }: Sight): TreeBudget | undefined {
  const stoppedByIt = [...halted].filter(({ reason }) => reason === "budget");
  let limits: TreeBudget | undefined;
  for (const key of ["cost", "tokens"] as const) {
    const [limit, used] = [budget[key], state.charged[key]];
    if (limit === null) continue;
    if (used + 1e-9 < limit && !stoppedByIt.some(({ lastCharge }) => isNearLimit(used, limit, lastCharge[key])))
      continue;
    let next = limit * 2 || (DEFAULTS.budget[key] ?? 1);
    while (next < used * 1.25) next *= 2;
    limits = { ...limits, [key]: next };
  }
  return limits;
}

export const hasOffer = ({ halted, fault }: Sight): boolean => halted.size > 0 && !fault;

export function acceptOffer(host: Host): Promise<unknown> {
  const sight = host.look();
  return host.resume([...sight.halted], raised(sight));
}

/** The offer, or why nothing can be done. */
export function drawOffer(sight: Sight, theme: Theme, width: number): string[] {
  if (sight.fault) return [theme.fg("warning", phrase(sight.fault))];
  if (!hasOffer(sight)) return [];
  const { cost, tokens } = raised(sight) ?? {};
  const limits = [cost && dollars(cost), tokens && `${compact(tokens)} tokens`].filter(Boolean).join(" and ");
  const raise = limits && `raise the budget to ${limits} and `;
  const action = theme.fg("warning", `to ${raise}continue ${plural(sight.halted.size, "agent")}`);
  return wrapTextWithAnsi(`${theme.bold(OFFER_KEY)} ${action}`, width);
}
