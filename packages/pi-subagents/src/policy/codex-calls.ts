// A guard knows tools by name, and was written for the ones that root uses. This restates a child's call in those.
import { literal } from "../base/paths.ts";
import { PATCH_HEADER, pathInPatch } from "./calls.ts";

type Input = Record<string, unknown>;

export interface Call {
  toolName: string;
  input: Input;
}

/** One way to say a call. It has several parts where no one tool does it all, as for a patch of two files. */
type Wording = Call[];

const text = (value: unknown): string => (typeof value === "string" ? value : "");
/** Guards search this text for paths. `shell-quote` would hide `~/.ssh` or `app/[id]` from them behind backslashes. */
const quoted = (word: string): string => (/^[\w./~@:=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
const command = (...words: unknown[]): string => words.map(text).filter(Boolean).map(quoted).join(" ");
const marked = (mark: string, lines: unknown): string[] =>
  text(lines)
    .split("\n")
    .map((line) => mark + line);

/** By tool that only reads: the command with which a model on Codex's tools does the same. */
const READING = new Map<string, (input: Input) => string>([
  ["read", ({ path }) => command("cat", path)],
  ["grep", ({ pattern, glob, path }) => command("rg", glob && "-g", glob, pattern, path)],
  ["find", ({ pattern, path }) => command("rg", "--files", "-g", pattern, path)],
  ["ls", ({ path }) => command("ls", path)],
  ["git", ({ args }) => command("git", ...[args].flat())],
]);

function patchOf({ toolName, input: { path, content, edits } }: Call): string {
  const hunks = (Array.isArray(edits) ? (edits as Input[]) : []).flatMap(({ oldText, newText }) => [
    "@@",
    ...marked("-", oldText),
    ...marked("+", newText),
  ]);
  const file = literal(text(path));
  const body =
    toolName === "write" ? [`*** Add File: ${file}`, ...marked("+", content)] : [`*** Update File: ${file}`, ...hunks];
  return ["*** Begin Patch", ...body, "*** End Patch"].join("\n");
}

/** The call with a tool of the conversion package. Undefined where the package has no tool for it. */
export function inCodexTerms(call: Call): Call | undefined {
  const { toolName, input } = call;
  if (["exec_command", "write_stdin", "apply_patch", "view_image", "web_run", "imagegen"].includes(toolName))
    return call;
  if (toolName === "write" || toolName === "edit") return { toolName: "apply_patch", input: { input: patchOf(call) } };
  const cmd = toolName === "bash" || toolName === "powershell" ? text(input.command) : READING.get(toolName)?.(input);
  return cmd === undefined ? undefined : { toolName: "exec_command", input: { cmd } };
}

const bash = (line: string): Call => ({ toolName: "bash", input: { command: line } });

function partsOfPatch(patch: string): Wording {
  return patch.split(/^(?=\s*\*\*\* (?:Add|Update|Delete) File: )/m).flatMap((section): Wording => {
    const lines = section.trim().split("\n");
    const unmarked = (marks: string): string =>
      lines.flatMap((line) => (line && marks.includes(line.charAt(0)) ? [line.slice(1)] : [])).join("\n");
    return Array.from(section.matchAll(PATCH_HEADER)).flatMap(([, , action, given = ""]): Wording => {
      const path = pathInPatch(given);
      const edits = [{ oldText: unmarked("- "), newText: unmarked("+ ") }];
      if (action === "Update File") return [{ toolName: "edit", input: { path, edits } }];
      const write = { toolName: "write", input: { path, content: unmarked("+") } };
      return action === "Delete File" ? [write, bash(command("rm", path))] : [write];
    });
  });
}

function inStockTerms({ toolName, input }: Call): Wording[] {
  if (toolName === "apply_patch") return [partsOfPatch(text(input.input))];
  if (toolName === "view_image") return [[{ toolName: "read", input: { path: input.path } }]];
  // What is typed into a shell session is a command as much as the one that opened it.
  if (toolName === "write_stdin") return text(input.chars) ? [[bash(text(input.chars))]] : [];
  if (toolName !== "exec_command") return [];
  const elsewhere = input.workdir ? [[bash(`${command("cd", input.workdir)} && ${text(input.cmd)}`)]] : [];
  return [[bash(text(input.cmd))], ...elsewhere];
}

const NAMES_IN_EXEC = new Map([
  ["web_run", "web__run"],
  ["imagegen", "image_gen__imagegen"],
]);

/** The call as a script makes it inside `exec`, where a tool that takes only text is given it bare. */
export const asNested = ({ toolName, input }: Call): { toolName: string; input: unknown } => ({
  toolName: NAMES_IN_EXEC.get(toolName) ?? toolName,
  input: typeof input.input === "string" && Object.keys(input).length === 1 ? input.input : input,
});

/** By tool: each argument, and the other names that the package takes for it. A guard would not look at those. */
const ALIASES = new Map([
  [
    "exec_command",
    [
      ["cmd", "command"],
      ["workdir", "cwd", "working_directory"],
    ],
  ],
  ["view_image", [["path", "file_path", "image_path"]]],
]);

/** The reverse of `asNested`. */
export function fromNested({ toolName, input }: { toolName: string; input: unknown }): Call {
  const name = [...NAMES_IN_EXEC].find(([, nested]) => nested === toolName)?.[0] ?? toolName;
  const given: Input = typeof input === "object" ? structuredClone({ ...input }) : { input };
  for (const [usual = "", ...others] of ALIASES.get(name) ?? []) {
    const used = [usual, ...others].find((key) => key in given);
    if (used) given[usual] = given[used];
  }
  return { toolName: name, input: given };
}

function asScript(call: Call): Call {
  const { toolName, input } = asNested(call);
  return { toolName: "exec", input: { code: `await tools.${toolName}(${JSON.stringify(input)});` } };
}

/** The ways in which a root with these active tools would have made the call. None if it would make the same one. */
export function inRootsTerms(call: Call, rootTools: string[]): Wording[] {
  const codex = inCodexTerms(call);
  if (!codex || rootTools.includes(call.toolName)) return [];
  const isStock = codex !== call;
  if (rootTools.includes("exec")) return isStock ? [[codex], [asScript(codex)]] : [[asScript(codex)]];
  if (!isStock) return inStockTerms(call);
  return rootTools.includes("exec_command") || rootTools.includes(codex.toolName) ? [[codex]] : [];
}

/** The calls with which such a root would have got the result. Scripts and shell sessions bring commands' output. */
export function sourcesOfResult(call: Call, rootTools: string[]): Call[] {
  if (rootTools.includes(call.toolName)) return [];
  if (!["exec", "wait", "notebook", "write_stdin"].includes(call.toolName)) return inRootsTerms(call, rootTools).flat();
  const shell = bash(text(call.input.code ?? call.input.chars));
  return [...inRootsTerms(shell, rootTools).flat(), shell];
}

const COMMAND_KEYS = new Map([
  ["bash", "command"],
  ["powershell", "command"],
  ["exec_command", "cmd"],
]);

/**
 * The call's arguments, now that a guard has changed those of `shown` to `changed`. Undefined where the call's own tool
 * cannot follow. A tool that only reads runs no command that could be changed, and stays as it is.
 */
export function rewrittenAs({ toolName, input }: Call, shown: Call, changed: Input): Input | undefined {
  if (READING.has(toolName)) return input;
  const [own, theirs] = [COMMAND_KEYS.get(toolName), COMMAND_KEYS.get(shown.toolName)];
  if (!own || !theirs) return undefined;
  // Other changes, such as a time limit, can be done without. Another folder or shell cannot.
  return "workdir" in changed || "shell" in changed ? undefined : { ...input, [own]: changed[theirs] };
}
