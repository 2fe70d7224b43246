// The offer to continue halted agents. It is a line and a key: a dialog would take what the user is typing.
import type { Theme } from "@earendil-works/pi-coding-agent";
import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import type { UserControls } from "../api/user.ts";
import type { Attention, TreeView } from "../api/views.ts";
import { dollars, plainText, plural } from "../base/text.ts";
import { compact } from "./rows.ts";

export const OFFER_KEY = "ctrl+r";

const REASON_ROWS = 3;

export type Offer = NonNullable<Attention["offer"]>;

export async function acceptOffer(user: UserControls, { paths, budget }: Offer): Promise<void> {
  if (budget) user.setBudget(budget);
  await user.resume(paths);
}

/** The offer, or why nothing can be done. */
export function drawOffer(
  { readOnlyReason }: TreeView,
  offer: Offer | undefined,
  theme: Theme,
  width: number,
): string[] {
  if (readOnlyReason)
    return wrapTextWithAnsi(theme.fg("warning", plainText(readOnlyReason)), width).slice(0, REASON_ROWS);
  if (!offer) return [];
  const { cost, tokens } = offer.budget ?? {};
  const limits = [cost && dollars(cost), tokens && `${compact(tokens)} tokens`].filter(Boolean).join(" and ");
  const raise = limits && `raise the budget to ${limits} and `;
  const action = theme.fg("warning", `to ${raise}continue ${plural(offer.paths.length, "agent")}`);
  return wrapTextWithAnsi(`${theme.bold(OFFER_KEY)} ${action}`, width);
}
