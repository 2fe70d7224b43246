// The subcommands that change something, such as stop, resume, undo and budget. Each returns what to tell the user.
import { isWithin, ROOT } from "../api/paths.ts";
import type { UserControls } from "../api/user.ts";
import type { AgentView, Budget } from "../api/views.ts";
import { listed, oneLine, plainText } from "../base/text.ts";
import { spending } from "./reports.ts";
import { capped, type Terminal } from "./terminal.ts";

const MAX_RESULTS = 20;

function pathNamed(user: UserControls, verb: string, target: string): string {
  if (!target || /^\/?root$/.test(target)) throw new Error(`Name an agent: /agents ${verb} <name|all>`);
  return user.agent(target).path;
}

const pathsWhere = (user: UserControls, test: (agent: AgentView) => boolean): string[] =>
  user.agents().flatMap((agent) => (test(agent) ? [agent.path] : []));

const atWork = (user: UserControls): string[] => pathsWhere(user, ({ isAtWork }) => isAtWork);

/**
 * Calls `begin`, which sets agents to work, and returns its confirmation. With no UI, Pi exits when the command
 * returns, so there this waits for all the agents and returns their results instead.
 */
export async function start(user: UserControls, terminal: Terminal, begin: () => Promise<string>): Promise<string> {
  if (terminal.hasUI) return begin();
  const stopWatching = user.watchResults();
  const confirmation = await begin().catch((error: unknown) => {
    stopWatching();
    throw error;
  });
  await terminal.untilAllDone();
  const results = stopWatching();
  if (results.some(({ status }) => status !== "completed")) process.exitCode = 1;
  // Scripts read the answer from stdout, so remarks on it go to stderr.
  for (const { from, remarks } of results) for (const remark of remarks) console.error(plainText(`${from}: ${remark}`));
  const texts = results.map(({ from, text }) => (results.length > 1 ? `${from}:\n${text}` : text));
  return capped(texts, MAX_RESULTS).join("\n\n") || confirmation;
}

export async function stop(user: UserControls, target: string): Promise<string> {
  const top = target === "all" ? ROOT : pathNamed(user, "stop", target);
  const stopped = atWork(user).filter((path) => isWithin(path, top));
  if (target === "all") user.stopAll();
  else await user.execute("interrupt", { target: top });
  if (!stopped.length) return target === "all" ? "No agent is at work." : `${target} is not at work.`;
  return `Stopped ${listed(stopped, 8)}. To continue: /agents resume ${target}`;
}

export function resume(
  user: UserControls,
  args: string,
  terminal: Terminal,
  takeBack: () => Promise<boolean>,
): Promise<string> {
  const [, target = "", model] = /^(\S*)\s*(.+)?$/s.exec(args) ?? [];
  const all = target === "all";
  return start(user, terminal, async () => {
    const cameBack = all && (await takeBack()) ? atWork(user) : [];
    const resumed = await user.resume(
      all ? pathsWhere(user, ({ isResumable }) => isResumable) : [pathNamed(user, "resume", target)],
      model,
    );
    if (resumed.length + cameBack.length) return `Continued ${listed([...new Set([...resumed, ...cameBack])], 8)}.`;
    return all ? "No agent is paused or interrupted." : `${target} is already at work.`;
  });
}

export function tell(user: UserControls, name: string, text: string, terminal: Terminal): Promise<string> {
  const paths = name === "all" ? atWork(user) : [user.agent(name).path];
  if (!paths.length) throw new Error("No agent is at work. Name one to give it a new task.");
  if (!text) throw new Error(`Write the message after the name: @${name} <text>`);
  const steers = paths.every((path) => user.agent(path).isAtWork);
  return start(user, terminal, async () => {
    await user.tell(paths, text);
    return `${steers ? "Sent to" : "New task for"} ${listed(paths, 8)}: ${oneLine(text, 80)}`;
  });
}

export async function undo(user: UserControls, target: string): Promise<string> {
  if (!target) throw new Error("Name an agent: /agents undo <name>");
  const { path } = user.agent(target);
  const files = listed(await user.undo(path), 20);
  if (!files) return `Nothing was undone: the changes of ${path} are not in your files as they are now.`;
  const more = user.agent(path).worktree?.canUndo
    ? " An earlier apply is still in your files: undo again to take it out."
    : "";
  return `Undid the changes of ${path} in ${files}. You can apply them again from /agents.${more}`;
}

type Unit = "cost" | "tokens" | "turns" | "minutes";

/** Reads `50`, `$50`, `20m tokens`, `500k tokens`, `20 turns` or `10 minutes`. */
export function readAmount(typed: string): [Unit, number] | undefined {
  const text = typed.trim().toLowerCase();
  const [, cost] = /^\$?(\d*\.?\d+)$/.exec(text) ?? [];
  const [, tokens, scale] = /^(\d*\.?\d+)\s*([km]?)\s*tokens?$/.exec(text) ?? [];
  const [, turns] = /^(\d+)\s*turns?$/.exec(text) ?? [];
  const [, minutes] = /^(\d*\.?\d+)\s*minutes?$/.exec(text) ?? [];
  const readings: [Unit, number][] = [
    ["cost", Number(cost)],
    ["tokens", Math.round(Number(tokens) * (scale === "m" ? 1e6 : scale === "k" ? 1e3 : 1))],
    ["turns", Number(turns)],
    ["minutes", Number(minutes)],
  ];
  return readings.find(([, amount]) => Number.isFinite(amount));
}

function parseLimit(text: string): Partial<Budget> {
  if (text === "off") return { cost: null, tokens: null };
  const [unit, amount] = readAmount(text) ?? [];
  if (unit === "cost" || unit === "tokens") return { [unit]: amount };
  throw new Error(
    `"${oneLine(text, 40)}" is not a limit. Give dollars (50 or $50), tokens (20m tokens, 500k tokens) or off.`,
  );
}

export function budget(user: UserControls, limit: string): string {
  if (limit) user.setBudget(parseLimit(limit.toLowerCase()));
  const paused = pathsWhere(user, ({ status }) => status === "paused");
  return spending(user) + (paused.length ? `\nPaused: ${listed(paused, 8)}. To continue: /agents resume all` : "");
}

export function newRole(user: UserControls, name: string): string {
  if (!name) throw new Error("Name the role: /agents new <name>");
  return `Wrote ${user.newRole(name)}\nEdit it, then try it with /agents run ${name} <task>. For one project only, move it to .pi/agents there.`;
}
