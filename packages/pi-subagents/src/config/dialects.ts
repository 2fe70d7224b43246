// Which tool a role file was written for. The formats share folders, so mostly its keys must tell.
import { sep } from "node:path";
import type { Definition, Draft } from "./definition.ts";

export type Dialect = "own" | "pi-subagents" | "tintinweb" | "claude" | "codex" | "opencode" | "gemini" | "copilot";

export const COPILOT_SUFFIX = /\.(agent|chatmode)\.md$/i;

const hasKey =
  (pattern: RegExp) =>
  ({ keys }: Definition): boolean =>
    Object.keys(keys).some((key) => pattern.test(key));
const hasTool = ({ keys }: Definition, pattern: RegExp): boolean =>
  [keys.tools].flat().some((entry) => typeof entry === "string" && pattern.test(entry));

/** The first that matches wins. */
const SIGNS: [Dialect, (file: Definition) => boolean][] = [
  ["codex", hasKey(/^developer_instructions$/)],
  ["own", hasKey(/^(spawn|budget|fork_turns|check|output_schema)$/)],
  [
    "copilot",
    (from) =>
      COPILOT_SUFFIX.test(from.file) ||
      hasKey(/^(handoffs|mcp-servers|argument-hint|user-invocable)$/)(from) ||
      hasTool(from, /\b(codebase|editFiles|runCommands|runInTerminal|readFile)\b/),
  ],
  ["opencode", ({ keys }) => ["subagent", "primary", "all"].some((mode) => keys.mode === mode)],
  [
    "gemini",
    (from) =>
      hasKey(/^(kind|timeout_mins)$/)(from) ||
      hasTool(from, /\b(read_file|read_many_files|write_file|grep_search|list_directory|run_shell_command)\b/),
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
      hasTool(from, /\b(Read|Grep|Glob|Bash|Edit|Write)\b/) ||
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
export const isBorrowed = (dialect: Dialect, { kind, scope, file }: Definition): boolean =>
  kind === "file" &&
  (dialect !== "own" || scope === "package" || [".claude", ".codex"].some((name) => file.includes(sep + name + sep)));
