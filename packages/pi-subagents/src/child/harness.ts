// Makes a Pi session a child of the supervisor. Both runners use it, each in the process that holds the session.
import { randomUUID } from "node:crypto";
import { type AssistantMessage, contentText, isRetryableAssistantError } from "@earendil-works/pi-ai";
import type { AgentSession, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { errorText } from "../base/text.ts";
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
import { GATEWAYS } from "../policy/tools.ts";
import type { Launch } from "./launch.ts";
import { meter } from "./meter.ts";
import { type BashCall, bashWith, type Part, type RunAsBash } from "./parts.ts";
import type { PrefixTracker } from "./prefix.ts";
import { reportOutput, reportProgress } from "./progress.ts";

// Pi retries an error whose text looks like a provider's, so this has no digits.
const STOPPED = new Error("Stopped.");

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

/** Its `close` only stops the work. Ending the extensions and the session is for the runner, which started them. */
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

const OUTPUT_CHARS = 8000;

/**
 * Runs a check or a hook as a `bash` call: past the child's guards, and in its sandbox or through an extension's `bash`.
 * The child itself need not have the tool, since the command is its caller's. `shell` takes the place of its own.
 */
export async function runAsBash(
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
  const output = contentText(seen?.content ?? content).slice(-OUTPUT_CHARS);
  return { result: isError || seen?.isError ? "failed" : "passed", output };
}
