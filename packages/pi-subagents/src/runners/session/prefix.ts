// A full fork's requests start with its parent's last one, byte for byte, so that the provider's cache is hit.
import type { Message } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { aroundMessages, aroundStream, changePayload } from "../../pi/compat/requests.ts";
import type { AgentMessage } from "../../pi/compat/session.ts";

/** A request as it went to the provider, after every extension had had its say. System messages hold the tools. */
export interface Prefix {
  messages: Message[];
  cacheKey: string;
}

const MAX_CACHE_KEY = 64;

/** By API: the header by which its servers find a prompt cache, whatever key the body has. */
const ROUTING_HEADERS: Record<string, string> = {
  "openai-codex-responses": "session-id",
  "mistral-conversations": "x-affinity",
};

/**
 * Sends a fork's turns to where its parent's cache is. Only the header changes. Pi keeps a WebSocket and its last
 * response under the session id, so a fork with its parent's id would take both from the parent. A WebSocket's header
 * is always that id, so the fork uses HTTP, unless the user has asked for WebSockets.
 */
function routeToCache(session: AgentSession, cacheKey: string): void {
  const routed: Parameters<typeof aroundStream>[1] = (stream) => (model, context, options) => {
    const header = ROUTING_HEADERS[model.api];
    if (!header || options?.sessionId !== session.sessionId || options.transport?.startsWith("websocket")) {
      return stream(model, context, options);
    }
    const send: typeof fetch = (url, init) => {
      const headers = new Headers(init?.headers);
      if (headers.get(header) !== session.sessionId) return (options.fetch ?? fetch)(url, init);
      headers.set(header, cacheKey);
      return (options.fetch ?? fetch)(url, { ...init, headers });
    };
    return stream(model, context, { ...options, transport: "sse", fetch: send });
  };
  // The meter reports a request that goes round this.
  aroundStream(session, routed, () => undefined);
}

/** System messages after its first reply stay, since they declare the tools that it has loaded since. */
function withoutOwnPrompt(own: AgentMessage[]): AgentMessage[] {
  const firstReply = own.findIndex(({ role }) => role === "assistant");
  return own.filter(({ role }, index) => role !== "system" || (firstReply >= 0 && index > firstReply));
}

/** Tells `listener` of each request of the session. With `inherited`, that replaces the history that was forked. */
export function trackPrefix(session: AgentSession, listener: (prefix: Prefix) => void, inherited?: Prefix): void {
  const cacheKey = inherited?.cacheKey ?? session.sessionId.slice(0, MAX_CACHE_KEY);

  aroundMessages(session, async (all, convertToLlm) => {
    // The forked messages have no `details`, so the first one with mail is the child's own first.
    const own = all.findIndex((message) => message.role === "user" && "details" in message);
    const intact = inherited && own >= 0 && !all.some(({ role }) => role === "compactionSummary");
    const messages = intact
      ? [...inherited.messages, ...(await convertToLlm(withoutOwnPrompt(all.slice(own))))]
      : await convertToLlm(all);
    listener({ messages, cacheKey });
    return messages;
  });
  if (!inherited) return;
  routeToCache(session, cacheKey);
  changePayload(session, (body) => {
    // A key that an extension chose is the same for the parent.
    const field = ["prompt_cache_key", "promptCacheKey"].find((name) => body[name] === session.sessionId);
    return field ? { ...body, [field]: cacheKey } : body;
  });
}
