// The tree, its statistics and past sessions as plain text, bounded however many agents there are.
import { dirname } from "node:path";
import { activityOf } from "../../control/live.ts";
import { treeBudget } from "../../core/budget.ts";
import { mostRelevant, totalsOf } from "../../core/reports.ts";
import { type Agent, descendants, isUnfinished } from "../../core/state.ts";
import { dollars, duration, listed, oneLine, plural } from "../../core/text.ts";
import { type PastSession, pastSessions } from "../../journal/history.ts";
import { titlesOf } from "../titles.ts";
import type { Tree } from "../tree.ts";
import { shortPath } from "./completion.ts";

const MAX_ROWS = 30;
const MAX_SESSIONS = 10;
const SESSION_ROWS = 5;
const TIMELINE_CELLS = 16;
const COST_CELLS = 10;
const NO_AGENTS = "No agents yet. Ask the model to delegate, or use /agents run <role> <task>.";

const more = (count: number): string[] => (count > 0 ? [`… and ${count} more`] : []);
const grouped = (amount: number): string => amount.toLocaleString("en-US");

export const capped = (rows: string[], max: number): string[] => [...rows.slice(0, max), ...more(rows.length - max)];
export const pathsOf = (agents: Agent[]): string =>
  listed(
    agents.map(({ path }) => path),
    8,
  );

/** Swedish is the locale that writes local time as 2030-01-31 14:05. */
export const dateOf = (at: number): string => new Date(at).toLocaleString("sv").slice(0, 16);

function table(rows: string[][]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join("  ")
      .trimEnd(),
  );
}

export function spending(tree: Tree): string {
  const { charged } = tree.state;
  const { cost, tokens } = treeBudget(tree.state, tree.env());
  const money = dollars(charged.cost) + (cost === null ? " (no limit)" : ` of ${dollars(cost)}`);
  const used = grouped(charged.tokens) + (tokens === null ? " tokens (no limit)" : ` of ${grouped(tokens)} tokens`);
  const raise = [
    cost !== null && charged.cost >= cost && `/agents budget ${Math.ceil(charged.cost * 2) || 1}`,
    tokens !== null && charged.tokens >= tokens && `/agents budget ${Math.ceil(charged.tokens / 5e5) || 1}m tokens`,
  ].filter(Boolean);
  return `Spent ${money} and ${used}.${raise.length ? `\nThe budget is used up. To raise it: ${raise.join(" and ")}` : ""}`;
}

export function overview(tree: Tree): string {
  const all = descendants(tree.state.root);
  if (!all.length) return tree.fault ?? NO_AGENTS;
  const shown = mostRelevant(all, MAX_ROWS);
  const titles = titlesOf(tree, shown);
  const rows = shown.map((agent, index) => {
    const activity = oneLine(activityOf(agent, tree.supervisor.live(agent), Date.now()), 100);
    const doing = oneLine(titles[index] ?? "", 60) + (activity && ` · ${activity}`);
    return [agent.path, agent.status, dollars(agent.totals.usage.cost), doing];
  });
  return [...table(rows), ...more(all.length - rows.length), spending(tree), tree.fault].filter(Boolean).join("\n");
}

export function stats(tree: Tree): string {
  const all = descendants(tree.state.root);
  if (!all.length) return tree.fault ?? NO_AGENTS;
  const now = Date.now();
  const costOf = ({ totals }: Agent): number => totals.usage.cost;
  const endOf = ({ status, since }: Agent): number => (isUnfinished(status) ? now : since);
  const first = all.reduce((at, { createdAt }) => Math.min(at, createdAt), Infinity);
  const span = all.reduce((at, agent) => Math.max(at, endOf(agent)), first + 1) - first;
  const cellAt = (at: number): number =>
    Math.min(TIMELINE_CELLS - 1, Math.floor(((at - first) / span) * TIMELINE_CELLS));
  const dearest = all.toSorted((a, b) => costOf(b) - costOf(a)).slice(0, MAX_ROWS);
  const top = Math.max(...dearest.map(costOf)) || 1;
  const rows = all
    .filter((agent) => dearest.includes(agent))
    .map((agent) => [
      oneLine(shortPath(agent), 40),
      agent.status,
      "━"
        .repeat(Math.max(1, cellAt(endOf(agent)) - cellAt(agent.createdAt) + 1))
        .padStart(cellAt(endOf(agent)) + 1, "·")
        .padEnd(TIMELINE_CELLS, "·"),
      duration(totalsOf([agent], now).running_ms),
      dollars(costOf(agent)),
      "█".repeat(Math.ceil((costOf(agent) / top) * COST_CELLS)),
    ]);
  const { usage, requests, tool_calls: calls, compactions } = totalsOf(all, now);
  return [
    ...table([["agent", "status", `timeline (${duration(span)})`, "ran", "cost"], ...rows]),
    ...more(all.length - rows.length),
    `${plural(all.length, "agent")}, ${plural(requests, "request")}, ${plural(calls, "tool call")}, ${plural(compactions, "compaction")}: ${dollars(usage.cost)}`,
    `Tokens: ${grouped(usage.input)} in, ${grouped(usage.output)} out, ${grouped(usage.cache_read)} cache read, ${grouped(usage.cache_write)} cache write`,
    spending(tree),
  ].join("\n");
}

/** This workspace's sessions with agents. Under `--no-session` Pi has no folder of sessions. */
export function sessionsOf({ root: { sessionManager } }: Tree): PastSession[] {
  const file = sessionManager.getSessionFile();
  return file ? pastSessions(dirname(file), sessionManager.getCwd()) : [];
}

export function history(tree: Tree): string {
  if (!tree.storage.folder) return "With --no-session, no history is read or written.";
  const sessions = sessionsOf(tree);
  if (!sessions.length) return "No session of this workspace has had agents.";
  const blocks = sessions.slice(0, MAX_SESSIONS).flatMap(({ id, folder, modifiedAt, inUse, state, fault }) => {
    const all = descendants(state.root);
    const rows = mostRelevant(all, SESSION_ROWS).map(({ path, status, task }) => [
      path,
      isUnfinished(status) && !inUse ? "interrupted" : status,
      oneLine(task.title, 60),
    ]);
    const where =
      folder === tree.storage.folder ? "this session" : inUse ? `${id} is open in another Pi` : `pi --session ${id}`;
    return [
      `${dateOf(modifiedAt)} · ${plural(all.length, "agent")} · ${dollars(state.totals.usage.cost)} · ${where}`,
      ...[...table(rows), ...more(all.length - rows.length), ...(fault ? [oneLine(fault, 500)] : [])].map(
        (row) => `  ${row}`,
      ),
    ];
  });
  const reopen = "Reopen a session with its command or /resume. There, /agents resume all continues its agents.";
  return [...blocks, ...more(sessions.length - MAX_SESSIONS), reopen].join("\n");
}
