// The role keys that name tools, with other hosts' names turned into Pi's.
import { isKeys, type Keys, quote } from "../base/text.ts";
import { resembles } from "../base/words.ts";
import { GIT, READ_ONLY, READ_ONLY_GIT, STOCK_TOOLS, WEB_TOOLS } from "../core/tool-names.ts";
import { commonNames } from "../policy/roles.ts";
import { everyMeaning, piNames } from "./dialects.ts";
import { looksLikePath, NEEDS_TRUST } from "./files.ts";
import * as read from "./role-values.ts";
import { ignore, paths, type Reading, roleNames, type Rule } from "./role-values.ts";

const STARTS_AGENTS = /^(agent|task|subagent|spawn_agent|run_agent)$/i;
const TALKS_TO_AGENTS =
  /^(contact_supervisor|intercom|(get_|steer_)?subagent_?\w*|(wait|close|interrupt)_agent|list_agents|send_message|followup_task|chimera_stats|SendMessage)$/;
/** Tools that are built into another host, with nothing like them in Pi. */
const FOREIGN_TOOL =
  /^(Todo(Read|Write)|Notebook(Read|Edit)|(Task|Team|Cron)[A-Z]\w+|BashOutput|Kill(Bash|Shell)|(Enter|Exit)(PlanMode|Worktree)|AskUserQuestion|Skill|SlashCommand|ToolSearch|LSP|Monitor|\w+McpResources?(Tool)?|watchdog_\w+|bg_wait|structured_output)$|^(todo(read|write|s)?|write_todos|save_memory|activate_skill|ask_user)$/;
/** Names that another host uses, and that a Pi extension's tool may really have. */
const LIKE_AN_EXTENSIONS = /^([a-z]+(_[a-z]+)+|shell|glob|websearch|webfetch)$/;
/** Matches the `Bash(...)` patterns that the read-only git tool can serve. */
const READS_GIT = /(^|,)\s*git(\s*:?\s*\*|\s+(diff|log|show|status|blame|ls-files|merge-base|rev-parse)\b)/;

/** Splits at commas and spaces, but not inside `Bash(git log, git diff)`. */
function toolList(value: unknown): string[] {
  return read.asFlag(value) === false ? [] : read.list(value === true ? "*" : value, /[^\s,;(]+(\s?\([^)]*\)?)?|\(/g);
}

/** A tool's name, and what stood in brackets after it. */
function parts(entry: string): { given: string; pattern: string | undefined } {
  const [, given, pattern] = /^([\w*][\w*.:/@-]*)\s?(?:\(([^)]*)\))?$/.exec(entry) ?? [];
  if (!given) read.wrong("a list of tool names", entry);
  return { given, pattern: pattern === "*" ? undefined : pattern };
}

export const readOnly: Rule = (_, { role }) => ({ tools: commonNames(role.tools ?? READ_ONLY, READ_ONLY) });

/** opencode's `{write: false}` switches tools off and leaves the rest on, unless `"*"` is off too. */
function switches(value: Keys, at: Reading): ReturnType<Rule> {
  const names = (isOn: boolean): string[] =>
    Object.keys(value).filter((name) => name !== "*" && read.flag(value[name]) === isOn);
  const reading: Reading = { ...at, dialect: "opencode" };
  const only = "*" in value && !read.flag(value["*"]) ? allow(names(true), reading) : {};
  const isStarting = !only.tools || names(true).some((name) => STARTS_AGENTS.test(name));
  if (!("*" in value) && !names(false).length && at.key === "tools")
    at.warn("switches nothing off, so the role has every tool. To allow only some, write a list");
  at.role.spawn &&= isStarting;
  return { ...only, ...deny(names(false), reading) };
}

export const allow: Rule = (value, at) => {
  if (isKeys(value)) return switches(value, at);
  const { role, dialect } = at;
  const tools: string[] = [];
  const spellings = new Map<string, string[]>();
  for (const entry of toolList(value)) {
    if (dialect !== "copilot" && !/^(ext|mcp):|\(/.test(entry) && looksLikePath(entry)) {
      role.extraExtensions.push(...paths([entry], at));
      continue;
    }
    const { given, pattern } = parts(entry);
    const names = piNames(given, dialect);
    const [name = given] = names;
    if (STARTS_AGENTS.test(name)) {
      const listed = pattern === undefined ? true : roleNames(pattern);
      if (at.from.kind === "file")
        role.spawn = Array.isArray(role.spawn) && Array.isArray(listed) ? [...role.spawn, ...listed] : listed;
    } else if (name === "bash" && READS_GIT.test(pattern ?? "")) {
      tools.push(READ_ONLY_GIT);
    } else if (pattern !== undefined || FOREIGN_TOOL.test(name)) {
      role.ignored.push(`tools: ${quote(entry)}`);
      if (pattern !== undefined)
        at.warn(`allows only part of a tool, which cannot be enforced, so ${quote(entry)} gives nothing`);
    } else if (!TALKS_TO_AGENTS.test(name)) {
      tools.push(...names);
      spellings.set(name, [...(spellings.get(name) ?? []), given]);
    }
  }
  const isRenamed = ([name, all]: [string, string[]]): boolean =>
    all.every((given) => given !== name && LIKE_AN_EXTENSIONS.test(given));
  const renamed = [...spellings].filter(isRenamed);
  role.writtenAs = renamed.length ? Object.fromEntries(renamed) : undefined;
  // When the list is later cut down to what a read-only role may have, this is what remains of `git`.
  if (tools.includes(GIT)) tools.push(READ_ONLY_GIT);
  if (!tools.includes("*") && tools.join() !== "inherit") return { tools: [...new Set(tools)] };
  // Beside an `ext:` entry, `*` stands for the stock tools alone.
  const chosen = tools.filter((name) => name.startsWith("ext:"));
  return { tools: chosen.length > 0 ? [...STOCK_TOOLS, ...chosen] : undefined };
};

export const deny: Rule = (value, { role, dialect, warn }) => {
  const entries = toolList(value).map((entry) => parts(entry).given);
  const names = entries.flatMap((given) => everyMeaning(given, dialect));
  for (const name of names.filter((each) => !STOCK_TOOLS.includes(each))) {
    const meant = STOCK_TOOLS.find((stock) => stock.length > 2 && resembles(name.toLowerCase(), stock));
    if (meant && !names.includes(meant)) warn(`names ${quote(name)}, which does not deny ${quote(meant)}`);
  }
  const tools = names.filter((name) => !STARTS_AGENTS.test(name));
  const web = tools.flatMap((name) => (Object.hasOwn(WEB_TOOLS, name) && WEB_TOOLS[name]) || []);
  const literal = entries.filter((given) => LIKE_AN_EXTENSIONS.test(given) && !STARTS_AGENTS.test(given));
  return {
    disallowedTools: [...new Set([...role.disallowedTools, ...tools, ...web, ...literal])],
    spawn: tools.length === names.length && role.spawn,
  };
};

/** opencode's rules have patterns and questions, which nothing here enforces. A tool that has any is denied whole. */
const opencodePermission: Rule = (value, at) => {
  const rules: [string, unknown][] = Array.isArray(value)
    ? value.map(read.object).map(({ action, effect }) => [read.text(action), effect])
    : Object.entries(typeof value === "string" ? { "*": value } : read.object(value ?? {}));
  const effectsOf = (rule: unknown): string[] =>
    (isKeys(rule) ? Object.values(rule) : [rule]).map((effect) => read.choice(effect, ["allow", "ask", "deny"]));
  const tools: Keys = {};
  for (const [name, rule] of rules) {
    const effects = effectsOf(rule);
    const isAllowed = effects.every((effect) => effect === "allow");
    if (!isAllowed && /^(external_directory|skills?|path|mcp|special)$/.test(name))
      throw new Error(`limits ${quote(name)}, which cannot be enforced`);
    if (!isAllowed && effects.some((effect) => effect !== "deny"))
      at.warn(`asks first for ${quote(name)} or allows part of it, which cannot be enforced, so it is denied`);
    tools[name] = isAllowed && tools[name] !== false;
  }
  const result = switches(tools, at);
  const earlier = at.role.tools;
  return result.tools && earlier ? { ...result, tools: commonNames(earlier, result.tools) } : result;
};

export const permission: Rule = (value, at) => {
  if (at.dialect === "opencode") return opencodePermission(value, at);
  const rules = Object.entries(read.object(value ?? {}));
  const allows = JSON.stringify(rules).includes('"allow"');
  if (allows && at.from.readByPermissionSystem && !at.from.trusted)
    throw new Error(`can lift your own rules, so it ${NEEDS_TRUST}`);
  for (const [, rule] of rules) if (!isKeys(rule)) read.choice(rule, ["allow", "ask", "deny"]);
  // These subjects are not tools, and a `*` has exceptions once anything is allowed.
  const isPlain = ([name, rule]: [string, unknown]): boolean =>
    rule === "deny" && !/^(path|external_directory|mcp|skills?|special)$/.test(name) && !(allows && name.includes("*"));
  const needed = rules.some((rule) => rule[1] !== "allow" && !isPlain(rule));
  if (needed && !(at.from.readByPermissionSystem && at.key === "permission")) {
    throw new Error(
      `has rules that only @gotgenes/pi-permission-system can enforce, and it reads only an indented "permission" block in ` +
        `${at.role.name}.md (UTF-8, no BOM) directly in .pi/agents or in Pi's own agents folder`,
    );
  }
  return {
    ...deny(
      rules.filter(isPlain).map(([name]) => name),
      at,
    ),
    needsPermissionSystem: needed || at.role.needsPermissionSystem,
  };
};

export const grant: Rule = (value, at) => {
  if (at.from.kind === "settings")
    return {
      grant: toolList(value).flatMap((entry) => {
        const { given, pattern } = parts(entry);
        return pattern === undefined ? piNames(given, at.dialect) : read.wrong("a list of whole tools", entry);
      }),
    };
  at.warn("has no effect here: only pi-subagents.json can grant tools");
  return ignore(value, at);
};
