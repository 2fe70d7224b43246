// Which tool a role file was written for. The formats share folders, so mostly its keys must tell.
import { sep } from "node:path";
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

/** The first that matches wins. */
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
