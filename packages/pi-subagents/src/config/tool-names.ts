// Other hosts' names for tools, as Pi's.
import { GIT, READ_ONLY_GIT, STOCK_TOOLS } from "../core/tool-names.ts";
import type { Dialect } from "./dialects.ts";

/** Each key lists names, in lower case, and its value what they stand for. */
type Table = Record<string, string>;

const SEARCH = "grep find ls";

/** No Pi extension is likely to mean something else by these. */
const ANYWHERE: Table = {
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
};

/** Words such as `search` may be the name of an extension's tool, so they count only in their own host's files. */
const IN_DIALECT: Partial<Record<Dialect, Table>> = {
  gemini: { replace: "edit", web_fetch: "WebFetch", web_search: "WebSearch", "mcp_*": "mcp__*" },
  opencode: { "edit write multiedit patch apply_patch": "edit write", list: "ls" },
  copilot: {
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
  },
};

/** The sets that Copilot sorts its own tools into, as in `edit/editFiles`. Any other prefix is an MCP server. */
const COPILOT_SETS = /^(read|edit|search|execute|web|agent|vscode|browser|runCommands|runTasks|runNotebooks|new)\//;

const indexes = new WeakMap<Table, Map<string, string>>();

function lookUp(table: Table | undefined, name: string): string[] | undefined {
  if (!table) return undefined;
  const index =
    indexes.get(table) ??
    new Map(Object.entries(table).flatMap(([names, value]) => names.split(" ").map((each) => [each, value])));
  indexes.set(table, index);
  return index.get(name.toLowerCase())?.split(" ");
}

const mcpName = (server: string, tool = "*"): string => `mcp__${server}__${tool}`.replaceAll(/[^\w*]/g, "_");

/** A name that is not known stays as it is. */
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

/** For a deny list, which must not miss a tool because the file did not show its dialect. */
export function everyMeaning(given: string, dialect: Dialect): string[] {
  const names = piNames(given, dialect);
  const isStock = names.every((name) => STOCK_TOOLS.includes(name));
  const elsewhere = isStock ? [] : (lookUp(IN_DIALECT.opencode, given) ?? lookUp({ replace: "edit" }, given) ?? []);
  // opencode calls a server's tool `server_tool`, and either name may have a `_` of its own.
  const words = dialect === "opencode" && !isStock && given !== "*" ? given.split("_") : [];
  const splits = words
    .slice(1)
    .map((_, index) => mcpName(words.slice(0, index + 1).join("_"), words.slice(index + 1).join("_")));
  const prefix = words.length && given.endsWith("*") ? [`mcp__${given.replaceAll(/[^\w*]/g, "_")}`] : [];
  return [...names, ...elsewhere, ...splits, ...prefix];
}
