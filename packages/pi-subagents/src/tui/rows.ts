// Agents as the rows of a tree, under a line of totals. The widget and the viewer share them.
import type { Theme, ThemeColor } from "@earendil-works/pi-coding-agent";
import { type Color, parseColor, visibleWidth } from "@earendil-works/pi-tui";
import { activityOf } from "../control/live.ts";
import type { Status } from "../core/events.ts";
import { ROOT } from "../core/paths.ts";
import { type Agent, ancestors, isCutShort, isUnfinished, type State } from "../core/state.ts";
import { dollars, duration, exactDollars } from "../core/text.ts";
import type { Sight } from "./host.ts";
import { cell, CUT_SHORT_MARK, fit, MARKS, phrase, spread } from "./lines.ts";

export const FRAME_MS = 100;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const COUNTED: Status[] = ["running", "waiting", "queued", "paused", "interrupted", "errored", "completed"];
/** The colour names of Claude Code's agent files, in the terminal's palette. */
const PALETTE = new Map(
  Object.entries({ red: 1, green: 2, yellow: 3, blue: 4, purple: 5, magenta: 5, cyan: 6, orange: 208, pink: 205 }),
);

export interface Row {
  agent: Agent;
  branch: string;
  /** Its path from the nearest ancestor that has a row. */
  name: string;
}

export function arrange(state: State, agents: Iterable<Agent>): Row[] {
  const shown = new Set(agents);
  const families = Map.groupBy(
    [...shown].toSorted((a, b) => a.createdAt - b.createdAt),
    ({ path }) => ancestors(state, path).find((above) => shown.has(above))?.path ?? ROOT,
  );
  const below = (parent: string, stem: string): Row[] =>
    (families.get(parent) ?? []).flatMap((agent, index, { length }) => {
      const [twig, trunk] = parent === ROOT ? ["", ""] : index < length - 1 ? ["├ ", "│ "] : ["└ ", "  "];
      const row = { agent, branch: stem + twig, name: agent.path.slice(parent.length + 1) };
      return [row, ...below(agent.path, stem + trunk)];
    });
  return below(ROOT, "");
}

export const compact = (count: number): string =>
  count >= 1e6 ? `${+(count / 1e6).toFixed(1)}M` : count >= 1e3 ? `${+(count / 1e3).toFixed(1)}k` : String(count);

function doing(agent: Agent, sight: Sight): [string, ThemeColor] {
  const { status } = agent;
  if (sight.fault) return [isUnfinished(status) ? `was ${status}` : status, "dim"];
  if (status === "closed") return [status, "dim"];
  if (isCutShort(agent)) return [`cut short: ${sight.answer(agent)}`, "warning"];
  if (status === "completed") return [sight.answer(agent) || status, "text"];
  const live = sight.live(agent);
  const activity = activityOf(agent, live, sight.now);
  if (agent.reason === "user") return [`${status} by you`, MARKS[status][1]];
  if (!isUnfinished(status)) return [`${status}: ${activity}`, MARKS[status][1]];
  const isStuck = live?.needsUser || (live?.retry?.at ?? 0) > sight.now || activity.startsWith("stalled");
  return [activity, isStuck ? "warning" : "muted"];
}

function mark(agent: Agent, { now, fault, live }: Sight, theme: Theme): string {
  if (live(agent)?.needsUser) return theme.fg("warning", "?");
  const [still, colour] = isCutShort(agent) ? CUT_SHORT_MARK : MARKS[agent.status];
  const spins = agent.status === "running" && !fault;
  return theme.fg(colour, spins ? SPINNER.charAt(Math.floor(now / FRAME_MS) % SPINNER.length) : still);
}

function ink(colour = ""): Color | ThemeColor {
  const value = /^#([\da-f]{3}){1,2}$/i.test(colour) ? colour : PALETTE.get(colour.toLowerCase());
  return value ? parseColor(value) : "text";
}

/** As the terminal narrows, the title goes first and then the figures. What an agent is doing stays. */
export function drawRows(rows: Row[], sight: Sight, theme: Theme, width: number, chosen?: Agent): string[] {
  const longest = (size: (row: Row) => number): number => Math.max(0, ...rows.map(size));
  const names = Math.min(longest(({ branch, name }) => branch.length + name.length) + 2, Math.floor(width / 2.5));
  const room = width - names - 2 - (width < 44 ? 0 : 15);
  const tasks = room < 40 ? [] : sight.titles(rows.map(({ agent }) => agent)).map(phrase);
  const titles = tasks.length && Math.min(Math.max(...tasks.map(visibleWidth)) + 2, Math.floor(room * 0.45));
  return rows.map(({ agent, branch, name }, index) => {
    const { totals, status, since } = agent;
    const ms = totals.running_ms + (status === "running" && !sight.fault ? sight.now - since : 0);
    const [activity, colour] = doing(agent, sight);
    const label = theme.style(name, { fg: agent === chosen ? "accent" : ink(sight.colour(agent)), bold: true });
    return [
      cell(`${theme.fg("dim", branch)}${mark(agent, sight, theme)} ${label}`, names),
      "  ",
      titles ? `${cell(tasks[index] ?? "", titles - 2)}  ` : "",
      cell(theme.fg(colour, phrase(activity)), room - titles),
      width < 44 ? "" : theme.fg("dim", duration(ms).padStart(7) + exactDollars(totals.usage.cost).padStart(8)),
    ].join("");
  });
}

/** The limit that is nearest to being reached. */
function spending({ state: { charged }, budget: { cost, tokens } }: Sight): string {
  if (tokens !== null && charged.tokens / tokens > Math.max(0.5, charged.cost / (cost ?? Infinity))) {
    return `${dollars(charged.cost)} · ${compact(charged.tokens)} of ${compact(tokens)} tokens`;
  }
  return dollars(charged.cost) + (cost === null ? "" : ` of ${dollars(cost)}`);
}

export function drawTotals(sight: Sight, theme: Theme, width: number, keys: string): string {
  const { counts } = sight.state;
  const tally = COUNTED.filter((status) => counts[status]).map((status) => `${counts[status]} ${status}`);
  const spent = spending(sight);
  const counted = sight.fault ? "read only" : tally.join(" · ");
  const facts = `${fit(counted, Math.max(9, width - spent.length - 10))}${counted && " · "}${spent}`;
  return spread(`${theme.fg("accent", theme.bold("Agents"))} ${theme.fg("muted", facts)}`, keys, width);
}
