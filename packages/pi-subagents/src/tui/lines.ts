// Makes text safe to draw. Pi exits when a line is wider than the terminal, so every view's lines leave through `fit`.
import type { Theme, ThemeColor, ToolRenderers } from "@earendil-works/pi-coding-agent";
import { type Component, truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import type { Status } from "../api/agents.ts";
import type { UserControls } from "../api/user.ts";
import { oneLine, plainText } from "../base/text.ts";

/** What the views work with. */
export interface Screen {
  user: UserControls;
  cwd: string;
  renderers(tool: string): ToolRenderers | undefined;
}

export type Draw = (width: number) => readonly string[];

const LONGEST_TEXT = 20_000;
const NARROWEST_LAYOUT = 12;

export const MARKS: Record<Status, [mark: string, colour: ThemeColor]> = {
  queued: ["○", "dim"],
  running: ["●", "accent"],
  waiting: ["◐", "muted"],
  paused: ["‖", "warning"],
  interrupted: ["■", "warning"],
  completed: ["✓", "success"],
  errored: ["✗", "error"],
  closed: ["–", "dim"],
};

export const CUT_SHORT_MARK: [mark: string, colour: ThemeColor] = ["◔", "warning"];

export const fit = (line: string, width: number): string =>
  visibleWidth(line) > width ? truncateToWidth(line, width, "…") : line;

export const cell = (text: string, width: number): string => truncateToWidth(text, Math.max(0, width), "…", true);

/** Anybody's text, as one safe line. */
export const phrase = (text: string): string => plainText(oneLine(text, 240));

/** An answer on one line, without Markdown's loudest marks. */
export const gist = (text: string): string =>
  phrase(
    text
      .trimStart()
      .slice(0, 1000)
      .replace(/^#+ |\*\*(?=\w)|(?<=[\w.:])\*\*/gm, ""),
  );

/** Anybody's text, safe to draw and short enough to lay out between two keys. */
export function passage(text: string): string {
  const extra = text.length - LONGEST_TEXT;
  if (extra <= 0) return plainText(text);
  const half = LONGEST_TEXT / 2;
  return plainText(`${text.slice(0, half)}\n… ${extra} characters not shown …\n${text.slice(-half)}`);
}

export const hint = (theme: Theme, key: string, action: string): string =>
  `${theme.fg("dim", key)} ${theme.fg("muted", action)}`;

/** Puts `left` and `right` at the two ends of a line. `right` is dropped when both do not fit. */
export function spread(left: string, right: string, width: number): string {
  const gap = width - visibleWidth(left) - visibleWidth(right);
  return gap > 0 ? left + " ".repeat(gap) + right : left;
}

/** A component that keeps its lines, and draws again only for another width or after `invalidate`. */
export function drawn(draw: Draw): Component {
  let last: { width: number; lines: string[] } | undefined;
  return {
    render(width) {
      if (last?.width !== width) {
        last = { width, lines: draw(Math.max(width, NARROWEST_LAYOUT)).map((line) => fit(line, width)) };
      }
      return last.lines;
    },
    invalidate: () => (last = undefined),
  };
}
