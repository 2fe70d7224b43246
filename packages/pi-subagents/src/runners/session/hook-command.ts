// Runs one hook's command, and reads its exit code and output as Claude Code does.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { quote } from "shell-quote";
import type { Hook } from "../../core/role.ts";
import type { RunAsBash } from "./check.ts";
import type { Launch } from "./launch.ts";
import { inCopy } from "./places.ts";

/** How the id of a hook's call begins. */
export const HOOK_ID = "hook-";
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
  const folder = await mkdtemp(join(launch.openSandbox?.temp ?? tmpdir(), "pi-hook-"));
  const file = (name: string): string => quote([join(folder, name)]);
  const read = (name: string): Promise<string> => readFile(join(folder, name), "utf8").catch(() => "");
  const wrap = (command: string): string =>
    `(export CLAUDE_PROJECT_DIR=${quote([inCopy(launch.copies, launch.rootCwd)])}; eval ${quote([command])}) <${file("in")} >${file("out")}; echo $? >${file("code")}`;
  try {
    await writeFile(join(folder, "in"), `${JSON.stringify(input)}\n`);
    const { output } = await bash({ id: HOOK_ID, command: hook.command, seconds: hook.seconds, wrap });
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
