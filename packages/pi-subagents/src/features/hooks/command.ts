// Runs one hook's command, and reads its exit code and output as Claude Code does.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { quote } from "shell-quote";
import { inCopy, type Launch } from "../../child/launch.ts";
import type { RunAsBash } from "../../child/parts.ts";
import type { Hook } from "../../core/role.ts";
import { WEB_TOOLS } from "../../core/tool-names.ts";
import { type Call, inCodexTerms, inRootsTerms } from "../../policy/codex-calls.ts";

/** From this code on, the shell could not start the command, or a signal ended it. */
const NOT_RUN = 126;
/** An interpreter that cannot find its script, or what that imports, exits with an ordinary code. */
const NOT_FOUND = /Cannot find (module|package)|ModuleNotFoundError|command not found|No such file or directory/;

const REASON_CHARS = 8000;

export interface HookOutcome {
  /** After an `error` things go on. So they do after `not run`, unless the hook was to approve a call. */
  verdict: "pass" | "block" | "error" | "not run";
  /** The reason, or for a pass what the hook has to add. */
  text: string;
}

interface Reply {
  decision?: string;
  reason?: string;
  continue?: boolean;
  stopReason?: string;
  hookSpecificOutput?: {
    permissionDecision?: string;
    permissionDecisionReason?: string;
    updatedInput?: object;
    additionalContext?: string;
  };
}

/** A hook that exits with 0 may give its verdict as JSON. Other output is not for the model. */
function outcomeIn(stdout: string, { event }: Hook): HookOutcome {
  let reply: Reply;
  try {
    reply = Object(JSON.parse(stdout));
  } catch {
    return { verdict: "pass", text: "" };
  }
  const { permissionDecision, permissionDecisionReason, updatedInput, additionalContext } =
    reply.hookSpecificOutput ?? {};
  if (updatedInput) return { verdict: "not run", text: "It changes the call's arguments, which is not supported." };
  const isRefused = reply.decision === "block" || permissionDecision === "deny" || permissionDecision === "ask";
  return isRefused || (reply.continue === false && event !== "Stop")
    ? { verdict: "block", text: String(permissionDecisionReason ?? reply.reason ?? reply.stopReason ?? "") }
    : { verdict: "pass", text: String(additionalContext ?? "") };
}

/** A `bash` call has no stdin and one output, so input, stdout and exit code go through files. Its output is stderr. */
export async function runHook(bash: RunAsBash, launch: Launch, hook: Hook, input: object): Promise<HookOutcome> {
  const folder = await mkdtemp(join(launch.tempFolder ?? tmpdir(), "pi-hook-"));
  const file = (name: string): string => quote([join(folder, name)]);
  const read = (name: string): Promise<string> => readFile(join(folder, name), "utf8").catch(() => "");
  const wrap = (command: string): string =>
    `(export CLAUDE_PROJECT_DIR=${quote([inCopy(launch.copies, launch.rootCwd)])}; eval ${quote([command])}) <${file("in")} >${file("out")}; echo $? >${file("code")}`;
  try {
    await writeFile(join(folder, "in"), `${JSON.stringify(input)}\n`);
    const { output } = await bash({ origin: "hook", command: hook.command, seconds: hook.seconds, wrap });
    const text = output.replace(/^\(no output\)$/, "").trim();
    const code = Number.parseInt(await read("code"), 10);
    if (code === 0) return outcomeIn(await read("out"), hook);
    // Test runners print their failures to stdout.
    if (code === 2)
      return { verdict: "block", text: text || (await read("out")).trim().slice(-REASON_CHARS) || `(${hook.command})` };
    return { verdict: code < NOT_RUN && !NOT_FOUND.test(text) ? "error" : "not run", text };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

// A tool call as Claude Code's hooks expect it, with that program's names for tools and arguments.

export interface HookCall {
  tool_name: string;
  tool_input: Record<string, unknown>;
}

const RENAMED = new Map([
  ["bash", "Bash"],
  ["powershell", "Bash"],
  ["grep", "Grep"],
  ["find", "Glob"],
  ["ls", "LS"],
  ...Object.entries(WEB_TOOLS).flatMap(([theirs, ours]) => ours.map((name) => [name, theirs] as const)),
]);

const call = (name: string, input: HookCall["tool_input"]): HookCall[] => [{ tool_name: name, tool_input: input }];

function fromStock(stock: Call, absolute: (path: string) => string): HookCall[] {
  const { toolName, input } = stock;
  const { path, edits, ...rest } = input;
  const file = { file_path: absolute(String(path)) };
  switch (toolName) {
    case "read":
      return call("Read", { ...rest, ...file });
    case "write":
      return call("Write", { ...rest, ...file });
    case "edit":
      return ([edits].flat() as ({ oldText?: string; newText?: string } | undefined)[]).flatMap((edit) =>
        call("Edit", { ...file, old_string: edit?.oldText, new_string: edit?.newText }),
      );
    case "git":
      return Array.isArray(input.args) ? call("Bash", { command: inCodexTerms(stock)?.input.cmd }) : call("git", input);
    case "spawn_agent":
    case "run_agent":
      return call("Agent", { ...input, prompt: input.message, subagent_type: input.agent_type });
    default:
      return call(RENAMED.get(toolName) ?? toolName, input);
  }
}

/** There are several where that program would have made several, as for two edits or a patch of two files. */
export function inClaudesTerms(given: Call, absolute: (path: string) => string): HookCall[] {
  const [stock = [given]] = inRootsTerms(given, []);
  return stock.flatMap((each) => fromStock(each, absolute));
}
