// Above the editor: the agents that are at work, are halted, or have a result that root has not read.
import type { Theme } from "@earendil-works/pi-coding-agent";
import type { Views } from "../api/views.ts";
import { plural } from "../base/text.ts";
import { hint } from "./lines.ts";
import { drawOffer } from "./offer.ts";
import { arrange, drawRows, drawTotals } from "./rows.ts";

const ROWS = 7;

export function drawWidget(views: Views, theme: Theme, width: number): string[] {
  const [tree, { agents, heldResults, offer }] = [views.tree(), views.attention(ROWS)];
  if (!agents.length) return [];
  const hidden = tree.atWork - agents.filter(({ isAtWork }) => isAtWork).length;
  const asker = agents.find(({ question }) => question);
  const notes = [
    asker && `answer with @${asker.address} <text>`,
    hidden && `… and ${hidden} more`,
    heldResults && `${plural(heldResults, "result")} will go to the model with your next prompt`,
  ].filter(Boolean);
  return [
    drawTotals(tree, theme, width - 2, hint(theme, "↓", "to view")),
    ...drawRows(arrange(agents), views, theme, width - 2),
    ...(notes.length ? [theme.fg("dim", notes.join(" · "))] : []),
    ...drawOffer(tree, offer, theme, width - 2),
  ].map((line) => ` ${line}`);
}
