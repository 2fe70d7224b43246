// Removes other sessions' history and the worktrees that nobody works in, after showing them and asking.
import type { Leftover, UserControls } from "../api/user.ts";
import { errorText, oneLine, plainText } from "../base/text.ts";
import { capped, type Terminal } from "./terminal.ts";

const MAX_ROWS = 8;
const DAY_MS = 86_400_000;

function section(title: string, loss: string, items: Leftover[] = []): string[] {
  if (!items.length) return [];
  const losing = items.filter(({ losesWork }) => losesWork).length;
  const rows = items
    .toSorted((a, b) => Number(b.losesWork) - Number(a.losesWork))
    .map(({ description }) => oneLine(description, 200));
  const heading = `${title}: ${items.length}${losing ? `, ${losing} with ${loss}` : ""}`;
  return [heading, ...capped(rows, MAX_ROWS).map((row) => `  ${row}`)];
}

export async function clean(user: UserControls, days: string, { hasUI, ui }: Terminal): Promise<string> {
  if (!/^\d*$/.test(days)) throw new Error("Use /agents clean, or /agents clean 30 to keep the last 30 days.");
  const before = days ? Date.now() - Number(days) * DAY_MS : Infinity;
  const shown = await user.leftovers(before);
  const { history, worktree } = Object.groupBy(shown, ({ kind }) => kind);
  const preview = [
    ...section("Agent histories", "unfinished work", history),
    ...section("Worktrees", "unapplied changes", worktree),
  ].join("\n");
  if (!preview) return "Nothing to clean.";
  if (!hasUI) return `${preview}\nNothing was removed. Run /agents clean in an interactive Pi, which asks first.`;
  if (!(await ui.confirm("Remove these for good?", plainText(preview)))) return "Nothing was removed.";

  // The question may have been open for long, so only what is still as it was shown goes.
  const current = new Map((await user.leftovers(before)).map((item) => [item.key, item]));
  const kept: string[] = [];
  for (const { key, description } of shown) {
    try {
      const item = current.get(key);
      if (!item) throw new Error("it has changed, or is in use");
      await item.remove();
    } catch (error) {
      kept.push(oneLine(`Kept ${description}: ${errorText(error)}`, 500));
    }
  }
  return [`Removed ${shown.length - kept.length} of ${shown.length}.`, ...capped(kept, MAX_ROWS)].join("\n");
}
