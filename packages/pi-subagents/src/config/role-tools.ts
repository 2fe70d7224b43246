// The role keys that name tools, with other hosts' names turned into Pi's.
import { quote } from "../base/text.ts";
import { GIT, READ_ONLY, READ_ONLY_GIT, STOCK_TOOLS } from "../core/tool-names.ts";
import { common } from "../policy/roles.ts";
import { isKeys, looksLikePath, NEEDS_TRUST } from "./files.ts";
import * as read from "./role-values.ts";
import { ignore, paths, roleNames, type Rule } from "./role-values.ts";

const TOOL_NAMES = new Map([
  ...[...STOCK_TOOLS, GIT].map((name) => [name, name] as const),
  ...Object.entries({ glob: "find", multiedit: "edit", shell: "bash", all: "*" }),
]);

const STARTS_AGENTS = /^(agent|task|subagent|spawn_agent|run_agent)$/i;
const TALKS_TO_AGENTS =
  /^(contact_supervisor|intercom|(get_|steer_)?subagent_?\w*|(wait|close|interrupt)_agent|list_agents|send_message|followup_task|chimera_stats|SendMessage)$/;
/** Built into another host, with nothing like them in Pi. */
const FOREIGN_TOOL =
  /^(Web(Fetch|Search)|Todo(Read|Write)|Notebook(Read|Edit)|(Task|Team|Cron)[A-Z]\w+|BashOutput|Kill(Bash|Shell)|(Enter|Exit)(PlanMode|Worktree)|AskUserQuestion|Skill|SlashCommand|ToolSearch|LSP|Monitor|\w+McpResources?(Tool)?|watchdog_\w+|bg_wait|structured_output)$/;

/** Splits at commas and spaces, but not inside `Bash(git log, git diff)`. */
function toolList(value: unknown): string[] {
  return read.asFlag(value) === false ? [] : read.list(value === true ? "*" : value, /[^\s,;(]+(\s?\([^)]*\)?)?|\(/g);
}

/** A tool under Pi's name for it, with what stood in brackets after it. */
function tool(entry: string): { name: string; pattern: string | undefined } {
  const [, given, pattern] = /^([\w*][\w*.:/@-]*)\s?(?:\(([^)]*)\))?$/.exec(entry) ?? [];
  if (!given) read.wrong("a list of tool names", entry);
  const mcp = /^mcp:([^/]+)(?:\/(.+))?$/.exec(given) ?? /^mcp__(.+?)(?:__(.+))?$/.exec(given);
  const name = mcp ? `mcp__${mcp[1]}__${mcp[2] ?? "*"}`.replaceAll(/[^\w*]/g, "_") : given;
  return { name: TOOL_NAMES.get(name.toLowerCase()) ?? name, pattern: pattern === "*" ? undefined : pattern };
}

export const readOnly: Rule = (_, { role }) => ({ tools: common(role.tools ?? READ_ONLY, READ_ONLY) });

export const allow: Rule = (value, at) => {
  const { role } = at;
  const tools: string[] = [];
  for (const entry of toolList(value)) {
    if (!/^(ext|mcp):|\(/.test(entry) && looksLikePath(entry)) {
      role.extraExtensions.push(...paths([entry], at));
      continue;
    }
    const { name, pattern } = tool(entry);
    if (STARTS_AGENTS.test(name)) {
      const listed = pattern === undefined ? true : roleNames(pattern);
      if (at.from.kind === "file")
        role.spawn = Array.isArray(role.spawn) && Array.isArray(listed) ? [...role.spawn, ...listed] : listed;
    } else if (pattern !== undefined || FOREIGN_TOOL.test(name)) {
      role.ignored.push(`tools: ${quote(entry)}`);
      if (pattern !== undefined)
        at.warn(`allows only part of a tool, which cannot be enforced, so ${quote(entry)} gives nothing`);
    } else if (!TALKS_TO_AGENTS.test(name)) tools.push(name);
  }
  // When the list is later cut down to what a read-only role may have, this is what remains of `git`.
  if (tools.includes(GIT)) tools.push(READ_ONLY_GIT);
  if (!tools.includes("*") && tools.join() !== "inherit") return { tools: [...new Set(tools)] };
  // Beside an `ext:` entry, `*` stands for the stock tools alone.
  const chosen = tools.filter((name) => name.startsWith("ext:"));
  return { tools: chosen.length > 0 ? [...STOCK_TOOLS, ...chosen] : undefined };
};

export const deny: Rule = (value, { role, warn }) => {
  const names = toolList(value).map((entry) => tool(entry).name);
  for (const name of names.filter((each) => !STOCK_TOOLS.includes(each))) {
    const meant = STOCK_TOOLS.find((stock) => stock.length > 2 && read.resembles(name.toLowerCase(), stock));
    if (meant) warn(`names ${quote(name)}, which does not deny ${quote(meant)}`);
  }
  const tools = names.filter((name) => !STARTS_AGENTS.test(name));
  // Pi's extensions call Claude Code's `WebSearch` and `WebFetch` so.
  const web = tools.filter((name) => /^Web[A-Z]/.test(name)).map((name) => `web_${name.slice(3).toLowerCase()}`);
  return {
    disallowedTools: [...new Set([...role.disallowedTools, ...tools, ...web])],
    spawn: tools.length === names.length && role.spawn,
  };
};

export const permission: Rule = (value, at) => {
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
      grant: toolList(value).map((entry) => {
        const { name, pattern } = tool(entry);
        return pattern === undefined ? name : read.wrong("a list of whole tools", entry);
      }),
    };
  at.warn("has no effect here: only pi-subagents.json can grant tools");
  return ignore(value, at);
};
