// Above the editor: the agents that are at work, are halted, or have a result that root has not read.
import type { Theme } from "@earendil-works/pi-coding-agent";
import type { Views } from "../api/views.ts";
import { listed, plural } from "../base/text.ts";
import { fit, hint, spread } from "./lines.ts";
import { drawOffer } from "./offer.ts";
import { arrange, drawRows, drawTotals } from "./rows.ts";

const ROWS = 7;

export function drawWidget(views: Views, theme: Theme, width: number): string[] {
  const [tree, { agents, heldResults, unapplied, offer }] = [views.tree(), views.attention(ROWS)];
  // Pi is about to quit, and its last screen stays in the terminal.
  if (tree.isHandedOver) return [];
  const waiting = unapplied.length ? [theme.fg("warning", `Not applied: ${listed(unapplied, 4)}`)] : [];
  if (!agents.length) return waiting.map((line) => ` ${spread(line, hint(theme, "↓", "to view"), width - 2)}`);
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
    ...waiting.map((line) => fit(line, width - 2)),
    ...drawOffer(tree, offer, theme, width - 2),
  ].map((line) => ` ${line}`);
}
