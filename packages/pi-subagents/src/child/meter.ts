// Every model request of a child passes through here: it is admitted first, watched for silence, and then billed.
import type { AssistantMessage, Usage } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { errorText } from "../base/text.ts";
import type { Spend } from "../core/events.ts";
import type { SupervisorChannel } from "../kernel/channel.ts";
import { aroundStream, type AroundStream, onResponse } from "../pi/compat/requests.ts";
import { estimatedUsage, spendOf } from "../pi/spend.ts";
import type { Part } from "./parts.ts";

const DEFAULT_IDLE_TIMEOUT_MS = 300_000;
// In units of Pi's HTTP idle timeout. That timeout comes first, and is retried; keep-alives can defeat it, though.
const STALLED_AFTER = 0.4;
const GIVE_UP_AFTER = 2;

interface Metering {
  /** Throws if the request must not be made. A request that is no turn is a compaction's. */
  admit(isTurn: boolean): Promise<void>;
  giveUp(cause: string): void;
  readError: NonNullable<Part["readError"]>;
  /** Wraps each request after its admission, right before the provider. */
  route: AroundStream;
}

export function meter(session: AgentSession, channel: SupervisorChannel, metering: Metering): void {
  const { settingsManager } = session;
  const isPatient = !settingsManager.getHttpIdleTimeoutMs();
  const timeout = settingsManager.getHttpIdleTimeoutMs() || DEFAULT_IDLE_TIMEOUT_MS;
  let heard: (() => void) | undefined;

  /** What the provider has answered to the present request. */
  let response: { status: number; retryAfterMs: number } | undefined;

  function bill(
    from: { provider: string; model: string },
    usage: Partial<Usage> | undefined,
    source: Spend["source"],
    more: Partial<Spend> = {},
  ): void {
    const spend = spendOf(session, from.provider, usage, { source, toolCalls: 0, ...more });
    channel.report({ type: "spent", spend, provider: from.provider, model: from.model });
  }

  function watchForSilence(activity: string): () => void {
    let silentMs = 0;
    const timer = setInterval(() => {
      silentMs += timeout * STALLED_AFTER;
      const silence = `nothing from the model for ${Math.round(silentMs / 1000)}s`;
      channel.report({ type: "activity", text: `stalled: ${silence}`, isStalled: true });
      if (!isPatient && silentMs >= timeout * GIVE_UP_AFTER) metering.giveUp(`Its stream stalled: ${silence}.`);
    }, timeout * STALLED_AFTER).unref();
    heard = () => {
      if (silentMs) channel.report({ type: "activity", text: activity });
      silentMs = 0;
      timer.refresh();
    };
    channel.report({ type: "activity", text: activity });
    return () => {
      heard = undefined;
      clearInterval(timer);
    };
  }

  function billReply(reply: AssistantMessage, isTurn: boolean, estimate?: () => Usage | undefined): void {
    const failed = reply.stopReason === "error" || reply.stopReason === "aborted";
    const toolCalls = failed ? 0 : reply.content.filter(({ type }) => type === "toolCall").length;
    const error = reply.stopReason === "error" ? (reply.errorMessage ?? "") : "";
    const isLogin = session.modelRuntime.isUsingOAuth(reply.provider);
    const meaning = error
      ? metering.readError(error, { isLogin, retryAfterMs: response?.retryAfterMs ?? 0 })
      : undefined;
    const wasServed = !failed || reply.content.length > 0 || (response?.status === 200 && meaning?.type !== "refused");
    const estimated = wasServed ? estimate?.() : undefined;
    bill(reply, estimated ?? reply.usage, isTurn && !failed ? "turn" : "request", {
      toolCalls,
      estimated: estimated && true,
    });
    if (meaning) channel.report(meaning);
  }

  // Pi resolves credentials ahead for a stream function that it does not know. The real one must resolve its own.
  const metered: AroundStream =
    (stream) =>
    async (model, context, { apiKey: _key, headers: _headers, env: _env, ...options } = {}) => {
      const isTurn = options.sessionId === session.sessionId;
      await metering.admit(isTurn);
      response = undefined;
      const stopWatching = watchForSilence(isTurn ? "thinking" : "compacting");
      try {
        // The session has no events for a summary that is streaming.
        const listening = isTurn ? options : { ...options, onProviderStreamEvent: () => heard?.() };
        const events = await stream(model, context, listening);
        events
          .result()
          .then((reply) => {
            stopWatching();
            billReply(reply, isTurn, () => estimatedUsage(model, context.messages, reply));
          })
          .catch((error: unknown) => {
            stopWatching();
            metering.giveUp(`Its request could not be billed: ${errorText(error)}`);
          });
        return events;
      } catch (error) {
        stopWatching();
        throw error;
      }
    };

  aroundStream(
    session,
    (stream) => metered(metering.route(stream)),
    (reply, text) => {
      billReply(reply, true);
      channel.report({ type: "incompatible", text });
    },
  );

  onResponse(session, (status, headers) => {
    const seconds = status === 429 ? Number(headers["retry-after"]) : 0;
    response = { status, retryAfterMs: seconds > 0 ? seconds * 1000 : 0 };
  });

  session.subscribe((event) => {
    if (event.type === "message_update") heard?.();
    // Tools and extensions can call models too, and then say what that cost.
    else if (event.type === "message_end" && event.message.role === "toolResult" && event.message.usage) {
      bill({ provider: "tools", model: event.message.toolName }, event.message.usage, "tool");
    } else if (event.type === "entry_appended" && event.entry.type === "usage") {
      bill(event.entry, event.entry.usage, "tool");
    } else if (event.type === "compaction_end" && event.result?.usage) {
      const entry = session.sessionManager.getBranch().findLast(({ type }) => type === "compaction");
      if (entry?.type === "compaction" && entry.fromHook) {
        bill({ provider: "tools", model: "compaction" }, event.result.usage, "request");
      }
    }
  });
}
