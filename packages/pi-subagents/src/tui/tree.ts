// Draws the tree of agents: a line of totals, a row for each agent, and the offer to continue halted ones.
// The widget above the editor is made of these, and so is the top of the viewer.
import type { Theme, ThemeColor } from "@earendil-works/pi-coding-agent";
import { type Color, parseColor, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import type { Status } from "../api/agents.ts";
import { parentOf, ROOT } from "../api/paths.ts";
import type { UserControls } from "../api/user.ts";
import type { AgentView, Attention, TreeView, Views } from "../api/views.ts";
import { dollars, duration, exactDollars, listed, plainText, plural } from "../base/text.ts";
import { cell, CUT_SHORT_MARK, fit, gist, hint, MARKS, phrase, spread } from "./lines.ts";

export const FRAME_MS = 100;
/** The offer is a line and this key, since a dialog would take what the user is typing. */
export const OFFER_KEY = "ctrl+r";
const WIDGET_ROWS = 7;
const REASON_ROWS = 3;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const COUNTED: Status[] = ["running", "waiting", "queued", "paused", "interrupted", "errored", "completed"];
/** The colour names of Claude Code's agent files, in the terminal's palette. */
const PALETTE = new Map(
  Object.entries({ red: 1, green: 2, yellow: 3, blue: 4, purple: 5, magenta: 5, cyan: 6, orange: 208, pink: 205 }),
);

export interface Row {
  path: string;
  /** The lines that join the row to its parent, such as `│ └ `. */
  branch: string;
  /** The agent's path from the nearest ancestor that has a row. */
  name: string;
}

export function arrange(agents: AgentView[]): Row[] {
  const shown = new Set(agents.map(({ path }) => path));
  const shownAbove = (path: string, above = parentOf(path)): string =>
    above === ROOT || shown.has(above) ? above : shownAbove(above);
  const families = Map.groupBy(
    agents.toSorted((a, b) => a.createdAt - b.createdAt),
    ({ path }) => shownAbove(path),
  );
  const below = (parent: string, stem: string): Row[] =>
    (families.get(parent) ?? []).flatMap(({ path }, index, { length }) => {
      const [twig, trunk] = parent === ROOT ? ["", ""] : index < length - 1 ? ["├ ", "│ "] : ["└ ", "  "];
      return [{ path, branch: stem + twig, name: path.slice(parent.length + 1) }, ...below(path, stem + trunk)];
    });
  return below(ROOT, "");
}

/** Whether the statuses are current. In a read-only session they are only if this Pi follows another. */
export const isLive = ({ readOnlyReason, isElsewhere }: TreeView): boolean => !readOnlyReason || isElsewhere;

const compact = (count: number): string =>
  count >= 1e6 ? `${+(count / 1e6).toFixed(1)}M` : count >= 1e3 ? `${+(count / 1e3).toFixed(1)}k` : String(count);

function doing(agent: AgentView, views: Views, tree: TreeView): [string, ThemeColor] {
  const { path, status, activity } = agent;
  if (!isLive(tree)) return [agent.isAtWork ? `was ${status}` : status, "dim"];
  if (status === "closed") return [status, "dim"];
  if (agent.isCutShort) return [`cut short: ${gist(views.answer(path))}`, "warning"];
  if (status === "completed") return [gist(views.answer(path)) || status, "text"];
  if (agent.stoppedByUser) return [`${status} by you`, MARKS[status][1]];
  if (!agent.isAtWork) return [`${status}: ${activity}`, MARKS[status][1]];
  return [activity, agent.needsUser || agent.isStuck ? "warning" : "muted"];
}

/** What has become of a stopped agent's changes. */
function fate({ worktree, isAtWork, isUndone }: AgentView): [string, ThemeColor] | undefined {
  if (isAtWork) return undefined;
  if (!worktree) return isUndone ? ["undone", "dim"] : undefined;
  const { changes, branch, problem, activity } = worktree;
  if (activity) return [activity, "accent"];
  if (problem) return [problem === "check" ? "merge fails its check" : "conflict", "error"];
  if (changes === "kept") return ["not applied", "warning"];
  return changes === "none" ? undefined : [branch ? `on ${phrase(branch)}` : changes, "dim"];
}

function mark(agent: AgentView, tree: TreeView, theme: Theme): string {
  if (agent.needsUser) return theme.fg("warning", "?");
  const [still, colour] = agent.isCutShort ? CUT_SHORT_MARK : MARKS[agent.status];
  const spins = agent.status === "running" && isLive(tree);
  return theme.fg(colour, spins ? SPINNER.charAt(Math.floor(tree.now / FRAME_MS) % SPINNER.length) : still);
}

function ink(colour = ""): Color | ThemeColor {
  const value = /^#([\da-f]{3}){1,2}$/i.test(colour) ? colour : PALETTE.get(colour.toLowerCase());
  return value ? parseColor(value) : "text";
}

/** As the terminal narrows, the title goes first and then the figures. What an agent is doing stays. */
export function drawRows(rows: Row[], views: Views, theme: Theme, width: number, chosen?: string): string[] {
  const tree = views.tree();
  const longest = (size: (row: Row) => number): number => Math.max(0, ...rows.map(size));
  const names = Math.min(longest(({ branch, name }) => branch.length + name.length) + 2, Math.floor(width / 2.5));
  const room = width - names - 2 - (width < 44 ? 0 : 15);
  const tasks = room < 40 ? [] : views.titles(rows.map(({ path }) => path)).map(phrase);
  const titles = tasks.length && Math.min(Math.max(...tasks.map(visibleWidth)) + 2, Math.floor(room * 0.45));
  return rows.map(({ path, branch, name }, index) => {
    const agent = views.agent(path);
    const { ms, cost } = agent.shown;
    const [activity, colour] = doing(agent, views, tree);
    const [changes, changesColour] = fate(agent) ?? [];
    const prefix = changes && changesColour ? `${theme.fg(changesColour, changes)} · ` : "";
    const label = theme.style(name, { fg: path === chosen ? "accent" : ink(agent.colour), bold: true });
    return [
      cell(`${theme.fg("dim", branch)}${mark(agent, tree, theme)} ${label}`, names),
      "  ",
      titles ? `${cell(tasks[index] ?? "", titles - 2)}  ` : "",
      cell(prefix + theme.fg(colour, phrase(activity)), room - titles),
      width < 44 ? "" : theme.fg("dim", duration(ms).padStart(7) + exactDollars(cost).padStart(8)),
    ].join("");
  });
}

/** What has been spent, against the limit that is nearest to being reached. */
function spending({ charged, budget: { cost, tokens } }: TreeView): string {
  if (tokens !== null && charged.tokens / tokens > Math.max(0.5, charged.cost / (cost ?? Infinity))) {
    return `${dollars(charged.cost)} · ${compact(charged.tokens)} of ${compact(tokens)} tokens`;
  }
  return dollars(charged.cost) + (cost === null ? "" : ` of ${dollars(cost)}`);
}

export function drawTotals(tree: TreeView, theme: Theme, width: number, keys: string): string {
  const { counts } = tree;
  const tally = COUNTED.filter((status) => counts[status]).map((status) => `${counts[status]} ${status}`);
  const spent = spending(tree);
  const counted = [...(tree.readOnlyReason ? ["read only"] : []), ...(isLive(tree) ? tally : [])].join(" · ");
  const facts = `${fit(counted, Math.max(9, width - spent.length - 10))}${counted && " · "}${spent}`;
  return spread(`${theme.fg("accent", theme.bold("Agents"))} ${theme.fg("muted", facts)}`, keys, width);
}

type Offer = NonNullable<Attention["offer"]>;

export async function acceptOffer(user: UserControls, { paths, budget }: Offer): Promise<void> {
  if (budget) user.setBudget(budget);
  await user.resume(paths);
}

/** Draws the offer to continue halted agents, or the reason why the session is read only. */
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

/** Above the editor: the agents that are at work, are halted, or have a result that root has not read. */
export function drawWidget(views: Views, theme: Theme, width: number): string[] {
  const [tree, { agents, unreadResults, unapplied, offer }] = [views.tree(), views.attention(WIDGET_ROWS)];
  // Pi is about to quit, and its last screen stays in the terminal.
  if (tree.isHandedOver) return [];
  const waiting = unapplied.length ? [theme.fg("warning", `Not applied: ${listed(unapplied, 4)}`)] : [];
  if (!agents.length) return waiting.map((line) => ` ${spread(line, hint(theme, "↓", "to view"), width - 2)}`);
  const hidden = tree.atWork - agents.filter(({ isAtWork }) => isAtWork).length;
  const asker = agents.find(({ question }) => question);
  const reminders = [
    asker && `answer with @${asker.address} <text>`,
    hidden && `… and ${hidden} more`,
    unreadResults && `${plural(unreadResults, "result")} will go to the model with your next prompt`,
  ].filter(Boolean);
  return [
    drawTotals(tree, theme, width - 2, hint(theme, "↓", "to view")),
    ...drawRows(arrange(agents), views, theme, width - 2),
    ...(reminders.length ? [theme.fg("dim", reminders.join(" · "))] : []),
    ...waiting.map((line) => fit(line, width - 2)),
    ...drawOffer(tree, offer, theme, width - 2),
  ].map((line) => ` ${line}`);
}
