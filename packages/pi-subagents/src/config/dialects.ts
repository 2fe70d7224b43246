// Tells which host a role file was written for, and gives that host's defaults and Pi's names for its tools.
// The hosts' formats share folders, so mostly a file's keys must tell.
import { sep } from "node:path";
import { GIT, READ_ONLY_GIT, STOCK_TOOLS } from "../core/tool-names.ts";
import type { Definition, Draft } from "./definition.ts";

export type Dialect = "own" | "pi-subagents" | "tintinweb" | "claude" | "codex" | "opencode" | "gemini" | "copilot";

export const COPILOT_SUFFIX = /\.(agent|chatmode)\.md$/i;

const hasKey =
  (pattern: RegExp) =>
  ({ keys }: Definition): boolean =>
    Object.keys(keys).some((key) => pattern.test(key));
/** Whether one whole entry of `tools` matches. */
const hasTool = ({ keys }: Definition, pattern: RegExp): boolean =>
  [keys.tools]
    .flat()
    .some((list) => typeof list === "string" && list.split(/[\s,;(]+/).some((entry) => pattern.test(entry)));

/** What gives each dialect away. The first that matches wins. */
const SIGNS: [Dialect, (file: Definition) => boolean][] = [
  ["codex", hasKey(/^developer_instructions$/)],
  ["own", hasKey(/^(spawn|budget|fork_turns|check|output_schema)$/)],
  [
    "copilot",
    (from) =>
      COPILOT_SUFFIX.test(from.file) ||
      hasKey(/^(handoffs|mcp-servers)$/)(from) ||
      hasTool(from, /^(\w+\/)?(codebase|editFiles|runCommands|runInTerminal|readFile)$/),
  ],
  [
    "opencode",
    ({ keys }) =>
      ["subagent", "primary", "all"].some((mode) => keys.mode === mode) || "webfetch" in Object(keys.permission),
  ],
  [
    "gemini",
    (from) =>
      "timeout_mins" in from.keys ||
      ["local", "remote"].some((kind) => from.keys.kind === kind) ||
      hasTool(from, /^(read_many_files|grep_search|list_directory|run_shell_command)$/),
  ],
  [
    "pi-subagents",
    hasKey(
      /^(systemPromptMode|inherit(ProjectContext|GlobalContext|Skills)|excludeTools|allow(NestedSubagents|edAgents)|default(Context|Reads|Progress)|acceptance(Role)?|subagentOnlyExtensions|maxSubagentDepth|timeoutMs|advertise|async|package)$/,
    ),
  ],
  [
    "tintinweb",
    hasKey(
      /^(display_name|max_turns|inherit_(context|extensions|skills)|run_in_background|isolated|exclude_extensions|allowed_subagents|persist_session|output_transcript)$/,
    ),
  ],
  [
    "claude",
    (from) =>
      hasTool(from, /^(Read|Grep|Glob|Bash|Edit|Write)$/) ||
      "permissionMode" in from.keys ||
      from.scope === "plugin" ||
      from.file.includes(`${sep}.claude${sep}agents${sep}`),
  ],
];

export const dialectOf = (from: Definition): Dialect =>
  (from.kind === "file" && SIGNS.find(([, isShown]) => isShown(from))?.[0]) || "own";

export function defaultsOf(dialect: Dialect, { keys: { tools } }: Definition): Partial<Draft> {
  if (dialect === "pi-subagents") return { spawn: false, promptMode: "replace", contextFiles: false, skills: false };
  if (dialect === "tintinweb" || dialect === "gemini") return { spawn: false, promptMode: "replace" };
  // In these two, starting agents is a tool like any other.
  const spawn = tools === undefined || [tools].flat().includes("*");
  if (dialect === "claude") return { spawn, promptMode: "replace" };
  return dialect === "copilot" ? { spawn } : {};
}

/** Whether the file's author, and not this user, may have chosen its model. */
export const isForeign = (dialect: Dialect, { kind, scope, file }: Definition): boolean =>
  kind === "file" &&
  (dialect !== "own" || scope === "package" || [".claude", ".codex"].some((name) => file.includes(sep + name + sep)));

/** Pi's tools, by another host's name for them in lower case. */
type Table = Map<string, string>;

/** Each key lists names, and its value the tools that each of them stands for. */
const table = (rows: Record<string, string>): Table =>
  new Map(Object.entries(rows).flatMap(([names, tools]) => names.split(" ").map((name) => [name, tools])));

const SEARCH = "grep find ls";

/** The names that count in every dialect, since no Pi extension is likely to mean something else by them. */
const ANYWHERE = table({
  ...Object.fromEntries([...STOCK_TOOLS, GIT].map((name) => [name, name])),
  "read_file read_many_files": "read",
  write_file: "write",
  multiedit: "edit",
  "grep_search search_file_content": "grep",
  glob: "find",
  list_directory: "ls",
  "shell run_shell_command": "bash",
  "websearch google_web_search": "WebSearch",
  webfetch: "WebFetch",
  all: "*",
});

/** Words such as `search` may be the name of an extension's tool, so they count only in their own host's files. */
const IN_DIALECT: Partial<Record<Dialect, Table>> = {
  gemini: table({ replace: "edit", web_fetch: "WebFetch", web_search: "WebSearch", "mcp_*": "mcp__*" }),
  opencode: table({ "edit write multiedit patch apply_patch": "edit write", list: "ls" }),
  copilot: table({
    "execute runcommands runinterminal terminalcommand terminal run_in_terminal": "bash",
    "readfile view": "read",
    "edit editfiles edit_file": "edit write",
    "createfile createdirectory create_file new": "write",
    "search codebase usages semantic_search": `read ${SEARCH}`,
    "filesearch file_search": "find",
    textsearch: "grep",
    "listdirectory list_dir": "ls",
    changes: READ_ONLY_GIT,
    web: "WebSearch WebFetch",
    "fetch web_fetch": "WebFetch",
    "custom-agent runsubagent": "agent",
  }),
};

/** The sets that Copilot sorts its own tools into, as in `edit/editFiles`. Any other prefix is an MCP server. */
const COPILOT_SETS = /^(read|edit|search|execute|web|agent|vscode|browser|runCommands|runTasks|runNotebooks|new)\//;

const lookUp = (names: Table | undefined, name: string): string[] | undefined =>
  names?.get(name.toLowerCase())?.split(" ");

const mcpName = (server: string, tool = "*"): string => `mcp__${server}__${tool}`.replaceAll(/[^\w*]/g, "_");

/** Pi's names for a tool of another host. A name that is not known stays as it is. */
export function piNames(given: string, dialect: Dialect): string[] {
  const name = dialect === "copilot" ? given.replace(COPILOT_SETS, "") : given;
  const known = lookUp(IN_DIALECT[dialect], name) ?? lookUp(ANYWHERE, name);
  if (known) return known;
  const [, server, tool] =
    /^mcp:([^/]+)(?:\/(.+))?$/.exec(given) ??
    /^mcp__(.+?)(?:__(.+))?$/.exec(given) ??
    (dialect === "gemini" ? /^mcp_([^_]+)_(.+)$/.exec(given) : null) ??
    (dialect === "copilot" && name === given ? /^(.+)\/([^/]+)$/.exec(given) : null) ??
    [];
  return [server ? mcpName(server, tool) : given];
}

/** Every tool that a name may mean. A deny list must not miss one because the file did not show its dialect. */
export function everyMeaning(given: string, dialect: Dialect): string[] {
  const names = piNames(given, dialect);
  const isStock = names.every((name) => STOCK_TOOLS.includes(name));
  const elsewhere = isStock
    ? []
    : (lookUp(IN_DIALECT.opencode, given) ?? lookUp(table({ replace: "edit" }), given) ?? []);
  // opencode calls a server's tool `server_tool`, and either name may have a `_` of its own.
  const words = dialect === "opencode" && !isStock && given !== "*" ? given.split("_") : [];
  const splits = words
    .slice(1)
    .map((_, index) => mcpName(words.slice(0, index + 1).join("_"), words.slice(index + 1).join("_")));
  const prefix = words.length && given.endsWith("*") ? [`mcp__${given.replaceAll(/[^\w*]/g, "_")}`] : [];
  return [...names, ...elsewhere, ...splits, ...prefix];
}
