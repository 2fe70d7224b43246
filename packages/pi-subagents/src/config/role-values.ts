// Reads the values of role keys, in the spellings of every dialect. Each reader throws on a value it cannot use.
import { READ_ONLY } from "./built-in-roles.ts";
import { isKeys, type Keys, quote } from "./files.ts";

export const STOCK_TOOLS = [...READ_ONLY, "bash", "powershell", "edit", "write"];

const TOOL_NAMES = new Map([
  ...STOCK_TOOLS.map((name) => [name, name] as const),
  ...Object.entries({ glob: "find", multiedit: "edit", shell: "bash", all: "*" }),
]);

export const STARTS_AGENTS = /^(agent|task|subagent|spawn_agent|run_agent)$/i;
export const TALKS_TO_AGENTS =
  /^(contact_supervisor|intercom|(get_|steer_)?subagent_?\w*|(wait|close|interrupt)_agent|list_agents|send_message|followup_task|chimera_stats|SendMessage)$/;
/** Built into another host, with nothing like them in Pi. */
export const FOREIGN_TOOL =
  /^(Web(Fetch|Search)|Todo(Read|Write)|Notebook(Read|Edit)|(Task|Team|Cron)[A-Z]\w+|BashOutput|Kill(Bash|Shell)|(Enter|Exit)(PlanMode|Worktree)|AskUserQuestion|Skill|SlashCommand|ToolSearch|LSP|Monitor|\w+McpResources?(Tool)?|watchdog_\w+|bg_wait|structured_output)$/;

export function wrong(wanted: string, value: unknown): never {
  throw new Error(`must be ${wanted}, not ${quote(value)}`);
}

/** Drops the curly quotes of word processors too, which YAML takes for part of the value. */
export function word(value: unknown): string {
  return text(value)
    .replace(/^["'‘“]/, "")
    .replace(/["'’”]$/, "")
    .trim();
}

export function text(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : wrong("text", value);
}

function asFlag(value: unknown): boolean | undefined {
  if (typeof value !== "string") return typeof value === "boolean" ? value : undefined;
  return /^(true|yes|on|all|\*)$/i.test(word(value))
    ? true
    : /^(false|no|off|none)$/i.test(word(value))
      ? false
      : undefined;
}

export function flag(value: unknown): boolean {
  return asFlag(value) ?? wrong("true or false", value);
}

export function amount(value: unknown): number {
  const number = typeof value === "string" && /^\d+(\.\d+)?$/.test(word(value)) ? Number(word(value)) : value;
  return typeof number === "number" && number >= 0 && number < Infinity ? number : wrong("a number, 0 or more", value);
}

export function choice<const T extends string>(
  value: unknown,
  choices: readonly T[],
  synonyms: Record<string, T> = {},
): T {
  const given = word(typeof value === "boolean" ? String(value) : value).toLowerCase();
  const found = choices.find((each) => each.toLowerCase() === given || each === synonyms[given]);
  return found ?? wrong(`one of ${choices.join(", ")}`, value);
}

export function object(value: unknown): Keys {
  const parsed: unknown = typeof value === "string" && value.startsWith("{") ? JSON.parse(value) : value;
  return isKeys(parsed) ? parsed : wrong("a map of keys", value);
}

export function list(value: unknown, item = /[^,\n]+/g): string[] {
  const parts: unknown[] = Array.isArray(value) ? value : [value ?? ""];
  return parts
    .flatMap((part) => text(part).match(item) ?? [])
    .map(word)
    .filter(Boolean);
}

export function flagOrList(value: unknown): boolean | string[] {
  return asFlag(value) ?? (list(value).length > 0 && list(value));
}

/** Splits at commas and spaces, but not inside `Bash(git log, git diff)`. */
export function toolList(value: unknown): string[] {
  return asFlag(value) === false ? [] : list(value === true ? "*" : value, /[^\s,;(]+(\s?\([^)]*\)?)?|\(/g);
}

/** A tool under Pi's name for it, with what stood in brackets after it. */
export function tool(entry: string): { name: string; pattern: string | undefined } {
  const [, given, pattern] = /^([\w*][\w*.:/@-]*)\s?(?:\(([^)]*)\))?$/.exec(entry) ?? [];
  if (!given) wrong("a list of tool names", entry);
  const mcp = /^mcp:([^/]+)(?:\/(.+))?$/.exec(given) ?? /^mcp__(.+?)(?:__(.+))?$/.exec(given);
  const name = mcp ? `mcp__${mcp[1]}__${mcp[2] ?? "*"}`.replaceAll(/[^\w*]/g, "_") : given;
  return { name: TOOL_NAMES.get(name.toLowerCase()) ?? name, pattern: pattern === "*" ? undefined : pattern };
}

/** What two allow lists both allow. Where two patterns merely overlap, it errs towards less. */
export function common(a: string[], b: string[]): string[] {
  const within = (names: string[], patterns: string[]): string[] => {
    const exact = new Set(patterns);
    const prefixes = patterns.filter((each) => each.endsWith("*")).map((each) => each.slice(0, -1));
    return names.filter((name) => exact.has(name) || prefixes.some((prefix) => name.startsWith(prefix)));
  };
  return [...new Set([...within(a, b), ...within(b, a)])];
}

export function both(a: boolean | string[], b: boolean | string[]): boolean | string[] {
  if (a === true || b === true) return a === true ? b : a;
  const names = a && b ? common(a, b) : [];
  return names.length > 0 && names;
}

/** Whether a few slips of the finger turn `a` into `b`. */
export function resembles(a: string, b: string, slips = b.length > 8 ? 2 : 1): boolean {
  if (a === b || slips === 0 || Math.abs(a.length - b.length) > slips) return a === b;
  if (a[0] === b[0]) return resembles(a.slice(1), b.slice(1), slips);
  const rest = (i: number, j: number): boolean => resembles(a.slice(i), b.slice(j), slips - 1);
  return rest(1, 0) || rest(0, 1) || rest(1, 1) || (a[0] === b[1] && a[1] === b[0] && rest(2, 2));
}
