// The subcommands that only report: the tree, statistics, past sessions, roles and the doctor's findings.
// Each report is plain text of bounded length, however many agents there are.
import { resolve } from "node:path";
import { getAgentDir, parseArgs } from "@earendil-works/pi-coding-agent";
import { quote } from "shell-quote";
import { shortPath } from "../api/paths.ts";
import type { Finding, RoleView, UserControls } from "../api/user.ts";
import type { AgentView, Views } from "../api/views.ts";
import { dateOf, dollars, duration, exactDollars, listed, oneLine, plural, withCommas } from "../base/text.ts";
import { capped, more, table } from "./terminal.ts";

const MAX_ROWS = 30;
const MAX_ROLES = 30;
const MAX_PROBLEMS = 10;
const MAX_SESSIONS = 10;
const TIMELINE_CELLS = 16;
const COST_CELLS = 10;
const NO_AGENTS = "No agents yet. Ask the model to delegate, or use /agents run <role> <task>.";

export function spending(views: Views): string {
  const { charged, budget, rootCost, estimatedCost } = views.tree();
  const { cost, tokens } = budget;
  const money = dollars(charged.cost) + (cost === null ? " (no limit)" : ` of ${dollars(cost)}`);
  const used =
    withCommas(charged.tokens) + (tokens === null ? " tokens (no limit)" : ` of ${withCommas(tokens)} tokens`);
  const raise = [
    cost !== null && charged.cost >= cost && `/agents budget ${Math.ceil(charged.cost * 2) || 1}`,
    tokens !== null && charged.tokens >= tokens && `/agents budget ${Math.ceil(charged.tokens / 5e5) || 1}m tokens`,
  ].filter(Boolean);
  const parts = [
    rootCost && ` Turns of the main model that agents' mail started make up ${exactDollars(rootCost)} of that.`,
    estimatedCost && ` ${exactDollars(estimatedCost)} is estimated, for requests that reported no usage.`,
  ].filter(Boolean);
  return `Spent ${money} and ${used}.${parts.join("")}${raise.length ? `\nThe budget is used up. To raise it: ${raise.join(" and ")}` : ""}`;
}

export function overview(views: Views): string {
  const { size, readOnlyReason } = views.tree();
  if (!size) return readOnlyReason ?? NO_AGENTS;
  const shown = views.agents({ max: MAX_ROWS });
  const titles = views.titles(shown.map(({ path }) => path));
  const rows = shown.map(({ path, status, shown: { cost }, activity, worktree, isAtWork, running }, index) => {
    const changes = worktree?.changes === "kept" && !isAtWork ? "changes not applied" : "";
    const doing = [
      oneLine(titles[index] ?? "", 60),
      worktree?.activity ?? changes,
      oneLine(activity, 100),
      running.length ? `left running: ${running.join(", ")}` : "",
    ]
      .filter(Boolean)
      .join(" · ");
    return [path, status, dollars(cost), doing];
  });
  return [...table(rows), ...more(size - rows.length), spending(views), readOnlyReason].filter(Boolean).join("\n");
}

export async function stats(user: UserControls): Promise<string> {
  const [all, { now, readOnlyReason }] = [user.agents(), user.tree()];
  if (!all.length) return readOnlyReason ?? NO_AGENTS;
  const costOf = ({ totals }: AgentView): number => totals.usage.cost;
  const endOf = ({ isAtWork, since }: AgentView): number => (isAtWork ? now : since);
  const first = all.reduce((at, { createdAt }) => Math.min(at, createdAt), Infinity);
  const span = all.reduce((at, agent) => Math.max(at, endOf(agent)), first + 1) - first;
  const cellAt = (at: number): number =>
    Math.min(TIMELINE_CELLS - 1, Math.floor(((at - first) / span) * TIMELINE_CELLS));
  const costliest = all.toSorted((a, b) => costOf(b) - costOf(a)).slice(0, MAX_ROWS);
  const top = Math.max(...costliest.map(costOf)) || 1;
  const rows = all
    .filter((agent) => costliest.includes(agent))
    .map((agent) => [
      oneLine(shortPath(agent.path), 40),
      agent.machine ? `${agent.status} on ${agent.machine}` : agent.status,
      "━"
        .repeat(Math.max(1, cellAt(endOf(agent)) - cellAt(agent.createdAt) + 1))
        .padStart(cellAt(endOf(agent)) + 1, "·")
        .padEnd(TIMELINE_CELLS, "·"),
      duration(agent.totals.running_ms),
      dollars(costOf(agent)),
      "█".repeat(Math.ceil((costOf(agent) / top) * COST_CELLS)),
    ]);
  const { usage, requests, tool_calls: calls, compactions } = (await user.execute("stats", {})).total;
  return [
    ...table([["agent", "status", `timeline (${duration(span)})`, "ran", "cost"], ...rows]),
    ...more(all.length - rows.length),
    `${plural(all.length, "agent")}, ${plural(requests, "request")}, ${plural(calls, "tool call")}, ${plural(compactions, "compaction")}: ${dollars(usage.cost)}`,
    `Tokens: ${withCommas(usage.input)} in, ${withCommas(usage.output)} out, ${withCommas(usage.cache_read)} cache read, ${withCommas(usage.cache_write)} cache write`,
    spending(user),
  ].join("\n");
}

/** The shell command that reopens a session. It repeats this Pi's folder options, or the session would not be found. */
function commandToOpen(id: string): string {
  const { unknownFlags, sessionDir } = parseArgs(process.argv.slice(2));
  const agentDir = unknownFlags.has("agent-dir") ? ["--agent-dir", getAgentDir()] : [];
  return quote(["pi", ...agentDir, ...(sessionDir ? ["--session-dir", resolve(sessionDir)] : []), "--session", id]);
}

export function history(user: UserControls): string {
  const sessions = user.history();
  if (!sessions) return "With --no-session, no history is read or written.";
  if (!sessions.length) return "No session of this workspace has had agents.";
  const blocks = sessions.slice(0, MAX_SESSIONS).flatMap((session) => {
    const { id, folder, modifiedAt, openIn, detached, cost, size, agents, damage } = session;
    const rows = agents.map(({ path, status, title, transcript }) => [path, status, oneLine(title, 60), transcript]);
    const isTaken = openIn && !detached;
    const where =
      openIn === "this Pi"
        ? "this session"
        : isTaken
          ? `${id} is open in another Pi`
          : (detached?.open ?? commandToOpen(id));
    const asking = detached?.needUser.length ? `, and you are needed by ${listed(detached.needUser, 4)}` : "";
    const progress = detached && `${detached.completed} of ${size} completed${asking}`;
    const lines = [
      ...(detached?.isAtWork ? [`Detached and at work, ${progress}. To stop it: /agents stop ${id}`] : []),
      ...(detached && !detached.isAtWork ? [`Was detached, ${progress}. Nothing of it is running.`] : []),
      ...table(rows),
      ...more(size - rows.length),
      `Transcripts are in ${folder}`,
      ...(damage ? [oneLine(damage, 500)] : []),
    ];
    return [
      `${dateOf(modifiedAt)} · ${plural(size, "agent")} · ${dollars(cost)} · ${where}`,
      ...lines.map((line) => `  ${line}`),
    ];
  });
  const reopen =
    "Reopen a session with its command or /resume. There, /agents resume all continues its interrupted agents.";
  return [...blocks, ...more(sessions.length - MAX_SESSIONS), reopen].join("\n");
}

function linesOn({ gets }: RoleView): string[] {
  if (typeof gets === "string") return [`cannot run: ${gets}`];
  const { model, isOwnModel, inPlaceOf, thinking, tools, withheld, sandbox } = gets;
  const whose = inPlaceOf ? ` (in place of ${inPlaceOf})` : isOwnModel ? "" : " (the parent's)";
  return [
    `model: ${model}${whose}, thinking ${thinking}`,
    `tools: ${listed(tools, 20) || "none"}${withheld.length ? ` (not ${withheld.join(", ")}, which root lacks)` : ""}`,
    ...(sandbox ? [`sandbox: ${sandbox}`] : []),
  ];
}

export function roles(user: UserControls, name: string): string {
  const blocks = user.roles(name).map((role) => {
    const ignored = role.ignored.length ? [`ignored: ${listed(role.ignored, 10)}`] : [];
    const { file, problem } = role.memory ?? {};
    const notes = file ? [`notes: ${file}${problem ? `, not used: ${problem}` : ""}`] : [];
    return [`${role.name} (${role.source})`, ...linesOn(role), ...notes, ...ignored]
      .map((line) => oneLine(line, 500))
      .join("\n  ");
  });
  const hint = blocks.length > MAX_ROLES ? ["To see one: /agents roles <name>"] : [];
  return [...capped(blocks, MAX_ROLES), ...hint].join("\n") || "Every role is disabled.";
}

export function doctor(findings: Record<string, Finding>): string {
  const lines = Object.entries(findings).flatMap(([name, [summary, ...problems]]) => [
    `${problems.length ? "✗" : "✓"} ${name}: ${oneLine(summary, 1500)}`,
    ...capped(problems, MAX_PROBLEMS).map((problem) => `    ${oneLine(problem, 800)}`),
  ]);
  const count = Object.values(findings).reduce((sum, finding) => sum + finding.length - 1, 0);
  return [...lines, count ? `${plural(count, "problem")} found.` : "No problems found."].join("\n");
}
