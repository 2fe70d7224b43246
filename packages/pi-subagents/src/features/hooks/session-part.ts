// Runs a role's hooks in a child's session as Claude Code does: with its names for tools and arguments, and its reading
// of exit codes and output.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { contentText } from "@earendil-works/pi-ai";
import type { ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { quote } from "shell-quote";
import { inCopy } from "../../base/paths.ts";
import { errorText, oneLine } from "../../base/text.ts";
import { absolute, type Launch } from "../../child/launch.ts";
import type { ParsedCall, Part, RunAsBash, SessionPart } from "../../child/parts.ts";
import type { Hook } from "../../core/role.ts";
import { WEB_TOOLS } from "../../core/tool-names.ts";
import type { SupervisorChannel } from "../../kernel/channel.ts";
import { type Call, inCodexTerms, inRootsTerms } from "../../policy/codex-calls.ts";

declare module "../../kernel/ports.ts" {
  interface LaunchPlan {
    hooks?: (Hook & { isInherited: boolean })[];
  }
}

/** From this code on, the shell could not start the command, or a signal ended it. */
const NOT_RUN = 126;
/** An interpreter that cannot find its script, or what that imports, exits with an ordinary code. */
const NOT_FOUND = /Cannot find (module|package)|ModuleNotFoundError|command not found|No such file or directory/;

const REASON_CHARS = 8000;

const RENAMED = new Map([
  ["bash", "Bash"],
  ["powershell", "Bash"],
  ["grep", "Grep"],
  ["find", "Glob"],
  ["ls", "LS"],
  ...Object.entries(WEB_TOOLS).flatMap(([theirs, ours]) => ours.map((name) => [name, theirs] as const)),
]);

interface HookOutcome {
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
async function runHook(bash: RunAsBash, launch: Launch, hook: Hook, input: object): Promise<HookOutcome> {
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

/** A tool call as Claude Code's hooks expect it. */
interface HookCall {
  tool_name: string;
  tool_input: Record<string, unknown>;
}

const asCall = (name: string, input: HookCall["tool_input"]): HookCall[] => [{ tool_name: name, tool_input: input }];

function fromStock(stock: Call, locate: (path: string) => string): HookCall[] {
  const { toolName, input } = stock;
  const { path, edits, ...rest } = input;
  const file = { file_path: locate(String(path)) };
  switch (toolName) {
    case "read":
      return asCall("Read", { ...rest, ...file });
    case "write":
      return asCall("Write", { ...rest, ...file });
    case "edit":
      return ([edits].flat() as ({ oldText?: string; newText?: string } | undefined)[]).flatMap((edit) =>
        asCall("Edit", { ...file, old_string: edit?.oldText, new_string: edit?.newText }),
      );
    case "git":
      return Array.isArray(input.args)
        ? asCall("Bash", { command: inCodexTerms(stock)?.input.cmd })
        : asCall("git", input);
    case "spawn_agent":
    case "run_agent":
      return asCall("Agent", { ...input, prompt: input.message, subagent_type: input.agent_type });
    default:
      return asCall(RENAMED.get(toolName) ?? toolName, input);
  }
}

/** The call as Claude Code would have made it. That can be several calls, as for two edits or a patch of two files. */
function inClaudesTerms(given: Call, locate: (path: string) => string): HookCall[] {
  const [stock = [given]] = inRootsTerms(given, []);
  return stock.flatMap((each) => fromStock(each, locate));
}

class Hooks implements Part {
  readonly #launch: Launch;
  readonly #channel: SupervisorChannel;
  readonly #bash: RunAsBash;
  readonly #warned = new Set<Hook>();
  #hasSentBack = false;

  constructor(launch: Launch, channel: SupervisorChannel, bash: RunAsBash) {
    this.#launch = launch;
    this.#channel = channel;
    this.#bash = bash;
  }

  async #run(hook: Hook, input: object): Promise<HookOutcome> {
    const { rootSessionId, sessionId, transcript = "", cwd, role } = this.#launch;
    const outcome = await runHook(this.#bash, this.#launch, hook, {
      session_id: rootSessionId,
      transcript_path: transcript,
      cwd,
      permission_mode: "default",
      hook_event_name: hook.event === "Stop" ? "SubagentStop" : hook.event,
      agent_id: sessionId,
      agent_type: role,
      ...input,
    }).catch((error: unknown): HookOutcome => ({ verdict: "not run", text: errorText(error) }));
    if (outcome.verdict === "pass" || outcome.verdict === "block") return outcome;
    const what = outcome.verdict === "error" ? "failed" : "could not run";
    const text = `The ${hook.event} hook (${oneLine(hook.command, 100)}) ${what}. ${oneLine(outcome.text, 400)}`;
    if (!this.#warned.has(hook)) this.#channel.report({ type: "warning", text });
    this.#warned.add(hook);
    return { ...outcome, text };
  }

  /** Runs the hooks that match the call, one by one. A check is its parent's command, and meets only the parent's. */
  async *#outcomes(name: Hook["event"], parsed: ParsedCall, more = {}): AsyncIterable<HookOutcome> {
    const { tool: toolName, id, input, origin } = parsed;
    if (origin === "hook") return;
    const hooks = (this.#launch.hooks ?? []).filter(
      (hook) => hook.event === name && (hook.isInherited || origin === "model"),
    );
    const calls = inClaudesTerms({ toolName, input: { ...input } }, (path) => absolute(this.#launch.cwd, path));
    for (const hook of hooks) {
      const matcher = new RegExp(hook.matcher);
      // `Task` is the older name of `Agent`.
      const isMatch = (theirs: string): boolean =>
        [theirs, theirs.replace(/^Agent$/, "Task"), toolName].some((each) => matcher.test(each));
      for (const call of calls.filter((each) => isMatch(each.tool_name))) {
        yield await this.#run(hook, { ...call, tool_use_id: id, ...more });
      }
    }
  }

  async judge(call: ParsedCall): Promise<string | undefined> {
    for await (const { verdict, text } of this.#outcomes("PreToolUse", call)) {
      if (verdict === "block") return `A PreToolUse hook blocked this call. ${text}`;
      if (verdict === "not run") return `${text} So the call was blocked.`;
    }
    return undefined;
  }

  async afterCall(call: ParsedCall, event: ToolResultEvent): Promise<string | undefined> {
    if (event.isError) return undefined;
    const output = contentText(event.content);
    const response = { tool_response: { success: true, stdout: output, stderr: "" } };
    const said: string[] = [];
    for await (const { verdict, text } of this.#outcomes("PostToolUse", call, response)) {
      if (text && (verdict === "block" || verdict === "pass")) said.push(`A PostToolUse hook says: ${text}`);
    }
    return said.join("\n");
  }

  async review(answer: string): Promise<string | undefined> {
    const input = {
      agent_transcript_path: this.#launch.transcript ?? "",
      last_assistant_message: answer,
      stop_hook_active: this.#hasSentBack,
    };
    for (const hook of (this.#launch.hooks ?? []).filter(({ event }) => event === "Stop")) {
      const { verdict, text } = await this.#run(hook, input);
      this.#hasSentBack ||= verdict === "block";
      if (verdict === "block") return `A Stop hook refused the answer: ${text}`;
    }
    return undefined;
  }
}

export const sessionPart: SessionPart = (launch, { channel, bash }) =>
  launch.hooks?.length ? new Hooks(launch, channel, bash) : undefined;
