// What a request counts for: the usage that its provider reported, or an estimate where that is missing.
import { type Api, type AssistantMessage, calculateCost, type Model, type Usage } from "@earendil-works/pi-ai";
import { type AgentSession, estimateTokens } from "@earendil-works/pi-coding-agent";
import type { Spend } from "../core/events.ts";
import type { AgentMessage } from "./compat/session.ts";

/** Other logins, such as Anthropic's and Copilot's, are billed by the token or may be. */
const FLAT_RATE_LOGINS = ["openai-codex", "openai", "google-ai-ultra"];

/** Kimi's subscription logs in with a key. */
export const isFlatRate = ({ modelRuntime }: AgentSession, provider: string): boolean =>
  provider === "kimi-coding" || (FLAT_RATE_LOGINS.includes(provider) && modelRuntime.isUsingSubscription(provider));

export function spendOf(
  session: AgentSession,
  provider: string,
  usage: Partial<Usage> | undefined,
  facts: Pick<Spend, "source" | "toolCalls" | "estimated">,
): Spend {
  const { input, output, cacheRead: cache_read, cacheWrite: cache_write, cost } = usage ?? {};
  const counted = Object.entries({ input, output, cache_read, cache_write, cost: cost?.total });
  // An extension's provider may leave figures out. A NaN would switch every budget off, and could not be journalled.
  const clean = counted.map(([key, value]) => [key, value && Number.isFinite(value) ? Math.max(value, 0) : 0]);
  const free = isFlatRate(session, provider) || undefined;
  return { usage: Object.fromEntries(clean) as Spend["usage"], ...facts, free };
}

export function noUsage(): Usage {
  const nothing = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  return { ...nothing, totalTokens: 0, cost: { ...nothing, total: 0 } };
}

const inputOf = (usage: Partial<Usage> | undefined): number =>
  (usage?.input ?? 0) + (usage?.cacheRead ?? 0) + (usage?.cacheWrite ?? 0);

export const tokensOf = (messages: AgentMessage[]): number =>
  messages.reduce((sum, message) => sum + estimateTokens(message), 0);

/**
 * The usage of a request that was served, if its reply lacks all or part of it. Most providers send it at the end of
 * the stream, so a stream that is cut has none.
 */
export function estimatedUsage(model: Model<Api>, sent: AgentMessage[], reply: AssistantMessage): Usage | undefined {
  const reported: Partial<Usage> = { ...reply.usage };
  const isCut = reply.stopReason === "error" || reply.stopReason === "aborted";
  const output = Math.max(reported.output ?? 0, estimateTokens(reply));
  if (inputOf(reported) ? !isCut || (reported.output ?? 0) > output / 2 || !output : reported.output) return undefined;
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
  const usage = { input: 0, cacheRead: 0, cacheWrite: 0, totalTokens: 0, ...reported, output, cost };
  if (!inputOf(reported)) {
    const tokens = tokensOf(sent);
    // What the cache held for the last request, it most likely held for this one.
    const last = sent.findLast((message) => message.role === "assistant" && inputOf(message.usage) > 0);
    const { cacheRead = 0, cacheWrite = 0 } = last?.role === "assistant" ? last.usage : {};
    usage.cacheRead = Math.min(tokens, cacheRead + cacheWrite);
    usage.input = tokens - usage.cacheRead;
  }
  calculateCost(model, usage);
  return usage;
}
