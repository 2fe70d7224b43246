// Makes a Pi session a child of the supervisor. Both runners use it, each in the process that holds the session.
import { type AssistantMessage, contentText, isRetryableAssistantError } from "@earendil-works/pi-ai";
import type { AgentSession, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { errorText } from "../../base/text.ts";
import { waitAtMost } from "../../base/waiting.ts";
import type { BatchDetails } from "../../core/mail-batches.ts";
import type { Child, Outcome, SupervisorChannel } from "../../engine/channel.ts";
import { fitConversion } from "../../integrations/codex-conversion.ts";
import { repeatMail, watchArrival } from "../../pi/arrival.ts";
import { tapEntries } from "../../pi/compat/entries.ts";
import { incompatible } from "../../pi/compat/probes.ts";
import { beforeRequest } from "../../pi/compat/requests.ts";
import { deliver, repeatTask, roomIn } from "../../pi/mailbox.ts";
import { keepMessageOrder } from "../../pi/message-order.ts";
import { usableTools } from "../../pi/snapshot.ts";
import { tokensOf } from "../../pi/spend.ts";
import { GATEWAYS } from "../../policy/tools.ts";
import { type RunAsBash, runAsBash } from "./check.ts";
import type { Launch } from "./launch.ts";
import { meter } from "./meter.ts";
import { reportOutput, reportProgress } from "./progress.ts";
import { refusalIn } from "./refusals.ts";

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
  hostBash?: () => ToolDefinition | undefined,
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
    const verdict = closing.signal.aborted
      ? "stop"
      : await channel.admit(session.getContextUsage()?.tokens ?? tokensOf(session.messages));
    if (verdict !== "stop") return verdict;
    // Aborting first keeps Pi from treating the error as one to retry.
    void session.abort();
    throw STOPPED;
  }

  tapEntries(sessionManager, (entry) => {
    hasRecorded = true;
    if (!closed) channel.record(entry);
  });
  keepMessageOrder(session);
  const stopWatching = reportProgress(session, channel);
  meter(session, channel, {
    async admit(isTurn) {
      if (!isTurn || !admitted) await admit();
      admitted = false;
    },
    giveUp(cause) {
      failure = cause;
      void session.abort();
    },
  });

  fitConversion(session, launch);

  const prepare = async (signal?: AbortSignal): Promise<void> => {
    signal?.throwIfAborted();
    // Its task has been stored by now. An entry that is not recorded would be lost with this session.
    if (!hasRecorded)
      channel.report({ type: "incompatible", text: incompatible("an entry was stored unseen").message });
    channel.report({ type: "tools", names: usableTools(session) });
    const verdict = await admit();
    admitted = true;
    if (mayHaveLostTask) repeatTask(session);
    mayHaveLostTask = false;
    await repeatMail(session, (text, room) => channel.shorten(text, room));
    if (verdict === "mail") deliver(session, await channel.fetch(roomIn(session)));
  };
  beforeRequest(session, prepare, (text) => channel.report({ type: "incompatible", text }));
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
        const refusal = refusalIn(errorText(error), false);
        if (refusal) channel.report(refusal);
        throw error;
      });
      await session.waitForIdle();
      return { ...outcomeOf(reply), ...(failure && { error: failure, isOutage: true }) };
    },
    bash: (call) =>
      runAsBash(session, launch, call, closing.signal, (output) => reportOutput(channel, output), hostBash?.()),
    async close() {
      closing.abort(STOPPED);
      if (!session.isIdle) await waitAtMost(session.abort());
      stopWatching();
      closed = true;
    },
  };
}
