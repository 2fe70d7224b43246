// Makes a Pi session a child of the supervisor: it takes its mail, reports what it is doing, and runs checks and hooks.
// Both runners use this, each in the process that has the session.
import { hash, randomUUID } from "node:crypto";
import { basename } from "node:path";
import {
  type AssistantMessage,
  contentText,
  isRetryableAssistantError,
  type ToolResultMessage,
} from "@earendil-works/pi-ai";
import type { AgentSession, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { errorText, oneLine } from "../base/text.ts";
import { waitAtMost } from "../base/waiting.ts";
import type { BatchDetails } from "../core/mail-batches.ts";
import type { CheckResult, Child, Outcome, Report, SupervisorChannel } from "../kernel/channel.ts";
import { watchEntries } from "../pi/compat/entries.ts";
import { incompatible } from "../pi/compat/probes.ts";
import { shapeRequests } from "../pi/compat/requests.ts";
import { deliver, repeatMail, repeatTask, roomIn, watchArrival } from "../pi/mailbox.ts";
import { inMessageOrder } from "../pi/message-order.ts";
import { usableTools } from "../pi/snapshot.ts";
import { tokensOf } from "../pi/spend.ts";
import { watchTools } from "../pi/tool-watch.ts";
import { GATEWAYS } from "../policy/tools.ts";
import type { Launch } from "./launch.ts";
import { meter } from "./meter.ts";
import { type BashCall, bashWith, type Part, type RunAsBash } from "./parts.ts";
import type { PrefixTracker } from "./prefix.ts";

// Pi retries an error whose text looks like a provider's, so this has no digits.
const STOPPED = new Error("Stopped.");

/** Tools that are meant to be called again and again with the same result, so long as they do wait. */
const WAITING_TOOLS = ["wait_agent", "wait", "write_stdin"];
const TELLING_ARGUMENTS = ["command", "cmd", "pattern", "path", "task_name", "target", "query", "url", "code"];
const OUTPUT_CHARS = 4000;

const CHECK_OUTPUT_CHARS = 8000;

function outcomeOf(reply: AssistantMessage | undefined): Outcome {
  if (!reply) return { text: "", error: "An extension took the task before the model saw it." };
  const text = contentText(reply.content).trim();
  if (reply.stopReason === "length")
    return { text, error: "Its reply was cut off at the model's output length limit." };
  if (reply.stopReason === "aborted") return { text, error: "An extension aborted its run." };
  return {
    text,
    error: reply.stopReason === "error" ? (reply.errorMessage ?? "The model's request failed.") : undefined,
    isOutage: isRetryableAssistantError(reply),
  };
}

/** A tool that is only reached through codemode or a search is declared outright to a child that has neither. */
function declareUnreachable(session: AgentSession, launch: Launch): void {
  const active = session.getActiveToolNames();
  const reachable = active.some((name) => GATEWAYS.includes(name));
  const hidden = reachable ? [] : session.getCallableToolNames().filter((name) => launch.tools.includes(name));
  // Pi starts with every tool of the allow list declared, and `run_agent` is for scripts alone.
  const names = [...new Set([...active, ...hidden])].filter((name) => name !== "run_agent");
  if (names.join() !== active.join()) session.setActiveToolsByName(names);
}

/**
 * Runs a check or a hook as a `bash` call: past the child's guards, and in its sandbox or through an extension's `bash`.
 * The child itself need not have the tool, since the command is its caller's. `shell` takes the place of its own.
 */
async function runAsBash(
  session: AgentSession,
  launch: Launch,
  { origin, command, seconds, wrap }: BashCall,
  signal: AbortSignal,
  onOutput: (partialResult: unknown) => void,
  shell: ToolDefinition | undefined,
): Promise<CheckResult> {
  const { extensionRunner: runner } = session;
  const call = { toolName: "bash", toolCallId: `${origin}-${randomUUID()}`, input: { command, timeout: seconds } };
  const ruling = await runner
    .emitToolCall({ type: "tool_call", ...call })
    .catch((error: unknown) => ({ block: true, reason: errorText(error) }));
  if (ruling?.block || signal.aborted) return { result: "blocked", output: ruling?.reason ?? "A guard blocked it." };

  const bash = shell ?? session.getToolDefinition("bash") ?? runner.getToolDefinition("bash") ?? bashWith(launch);
  const input = wrap ? { ...call.input, command: wrap(call.input.command) } : call.input;
  const { content, details, isError } = await bash
    .execute(call.toolCallId, input, signal, onOutput, runner.createToolContext(call.toolCallId, signal))
    .catch((error: unknown) => ({
      content: [{ type: "text" as const, text: errorText(error) }],
      details: undefined,
      isError: true,
    }));
  const seen = await runner.emitToolResult({
    type: "tool_result",
    ...call,
    content,
    details,
    isError: Boolean(isError),
  });
  const output = contentText(seen?.content ?? content).slice(-CHECK_OUTPUT_CHARS);
  return { result: isError || seen?.isError ? "failed" : "passed", output };
}

const contentOf = (result: unknown): ToolResultMessage["content"] =>
  (result as Partial<ToolResultMessage> | undefined)?.content ?? [];

function describeCall(tool: string, args: Record<string, unknown> | undefined): string {
  const words = Array.isArray(args?.args) ? args.args.join(" ") : "";
  const subject = TELLING_ARGUMENTS.map((key) => args?.[key]).find((value) => typeof value === "string") ?? words;
  // A row is cut at its end, which is where a path says most.
  const shown = subject === args?.path && subject.length > 30 ? `…/${basename(subject)}` : subject;
  return oneLine(`${tool === "bash" || tool === "exec_command" ? "$" : tool} ${shown}`, 200);
}

function reportOutput(channel: SupervisorChannel, partialResult: unknown): void {
  channel.report({ type: "output", text: contentText(contentOf(partialResult)).slice(-OUTPUT_CHARS) });
}

/** Turns the session's events into reports. Returns a function that stops watching its tools. */
function reportProgress(
  session: AgentSession,
  channel: SupervisorChannel,
  isRateLimit: (error: string) => boolean,
): () => void {
  session.subscribe((event) => {
    if (event.type === "message_update" && event.message.role === "assistant") {
      const { type } = event.assistantMessageEvent;
      if (type === "text_start") channel.report({ type: "activity", text: "writing" });
      if (type === "text_delta") channel.report({ type: "text", text: contentText(event.message.content) });
    } else if (event.type === "message_end" && event.message.role === "assistant") {
      const text = contentText(event.message.content).trim();
      // A reply that failed is tried again, and its beginning must not pass for an earlier report.
      channel.report({ type: "replied", text: event.message.stopReason === "error" ? "" : text });
    } else if (event.type === "tool_execution_start") {
      const text = describeCall(event.toolName, event.args as Record<string, unknown>);
      channel.report({ type: "call", id: event.toolCallId, text });
    } else if (event.type === "tool_execution_end") {
      channel.report({ type: "returned", id: event.toolCallId });
    } else if (event.type === "tool_execution_update") {
      reportOutput(channel, event.partialResult);
    } else if (event.type === "auto_retry_start") {
      channel.report({ type: "retry", ms: event.delayMs, limited: isRateLimit(event.errorMessage) });
    } else if (event.type === "compaction_end" && event.result) channel.report({ type: "compacted" });
  });
  return watchTools(
    session,
    (file) => channel.report({ type: "wrote", file }),
    ({ tool, args, result, ms }) => {
      // With `chars`, `write_stdin` types into a program and is no wait.
      const waitedMs = WAITING_TOOLS.includes(tool) && !args.chars ? ms : undefined;
      const call = JSON.stringify([tool, waitedMs === undefined ? args : null, contentOf(result)]);
      channel.report({ type: "tool", signature: hash("sha1", call, "base64"), waitedMs });
    },
  );
}

/**
 * Joins the session to the channel. The `close` that it returns only stops the work. Ending the extensions and the
 * session is for the runner, which started them.
 */
export function harness(
  session: AgentSession,
  launch: Launch,
  channel: SupervisorChannel,
  {
    parts,
    prefix,
    hostBash,
  }: { parts: Part[]; prefix: PrefixTracker; hostBash(this: void): ToolDefinition | undefined },
): Pick<Child, "run" | "close"> & { bash: RunAsBash } {
  const { sessionManager } = session;
  const closing = new AbortController();
  let closed = false;
  let admitted = false;
  let hasRecorded = false;
  let mayHaveLostTask = launch.entries.length > 0;
  let opening: BatchDetails | undefined;
  let reply: AssistantMessage | undefined;
  let failure: string | undefined;

  async function admit(): Promise<"go" | "mail"> {
    const answer = closing.signal.aborted
      ? "stop"
      : await channel.admit(session.getContextUsage()?.tokens ?? tokensOf(session.messages));
    if (answer !== "stop") return answer;
    // Aborting first keeps Pi from treating the error as one to retry.
    void session.abort();
    throw STOPPED;
  }

  watchEntries(sessionManager, {
    stored(entry) {
      hasRecorded = true;
      if (!closed) channel.record(entry);
    },
  });
  const readError = (text: string, facts = { isLogin: false, retryAfterMs: 0 }): Report | undefined =>
    parts.map((part) => part.readError?.(text, facts)).find(Boolean);
  const stopWatching = reportProgress(session, channel, (error) => readError(error)?.type === "retry");
  meter(session, channel, {
    readError,
    route: prefix.route,
    async admit(isTurn) {
      if (!isTurn || !admitted) await admit();
      admitted = false;
    },
    giveUp(cause) {
      failure = cause;
      void session.abort();
    },
  });

  const prepare = async (signal?: AbortSignal): Promise<void> => {
    signal?.throwIfAborted();
    // Its task has been stored by now. An entry that is not recorded would be lost with this session.
    if (!hasRecorded)
      channel.report({ type: "incompatible", text: incompatible("an entry was stored unseen").message });
    channel.report({ type: "tools", names: usableTools(session) });
    const answer = await admit();
    admitted = true;
    if (mayHaveLostTask) repeatTask(session);
    mayHaveLostTask = false;
    await repeatMail(session, (text, room) => channel.shorten(text, room));
    if (answer === "mail") deliver(session, await channel.fetch(roomIn(session)));
  };
  shapeRequests(session, {
    before: prepare,
    messages: async (all, convert, model) => inMessageOrder(await prefix.messages(all, convert), model),
    onIncompatible: (text) => channel.report({ type: "incompatible", text }),
  });
  watchArrival(session);

  session.subscribe((event) => {
    if (event.type === "message_start" && event.message.role === "user" && opening) {
      Object.assign(event.message, { details: opening });
      opening = undefined;
    } else if (event.type === "turn_start") reply = undefined;
    else if (event.type === "message_end" && event.message.role === "assistant") reply = event.message;
    else if (event.type === "compaction_end") mayHaveLostTask = true;
    // Compacting after the answer would pay for a context that may never be used. The next task does it if need be.
    else if (event.type === "compaction_start" && reply?.stopReason === "stop") session.abortCompaction();
  });

  return {
    async run() {
      await session.waitForIdle();
      const [batch] = await channel.fetch(roomIn(session));
      closing.signal.throwIfAborted();
      declareUnreachable(session, launch);
      opening = batch?.details;
      reply = undefined;
      const text = batch?.text ?? "[pi-subagents] Your agents have finished. Give your answer.";
      await session.prompt(text, { expandPromptTemplates: false, source: "extension" }).catch((error: unknown) => {
        // Pi checks the login before it makes a request.
        const meaning = readError(errorText(error));
        if (meaning?.type === "refused") channel.report(meaning);
        throw error;
      });
      await session.waitForIdle();
      return { ...outcomeOf(reply), ...(failure && { error: failure, isOutage: true }) };
    },
    bash(call) {
      const ofPart = parts.map((part) => part.shellFor?.(call.origin)).findLast(Boolean);
      const shell = ofPart ?? (session.getToolDefinition("bash") ? undefined : hostBash());
      return runAsBash(session, launch, call, closing.signal, (output) => reportOutput(channel, output), shell);
    },
    async close() {
      closing.abort(STOPPED);
      if (!session.isIdle) await waitAtMost(session.abort());
      stopWatching();
      closed = true;
    },
  };
}
