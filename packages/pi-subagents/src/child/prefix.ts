// A full fork's requests start with its parent's last one, byte for byte, so that the provider's cache is hit.
import type { Message } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { type AroundStream, changePayload, type RequestShaper } from "../pi/compat/requests.ts";
import type { AgentMessage } from "../pi/compat/session.ts";
import { cacheKeyOf, type Prefix } from "../pi/root.ts";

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
function routeToCache(session: AgentSession, cacheKey: string): AroundStream {
  return (stream) => (model, context, options) => {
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
}

/** System messages after its first reply stay, since they declare the tools that it has loaded since. */
function withoutOwnPrompt(own: AgentMessage[]): AgentMessage[] {
  const firstReply = own.findIndex(({ role }) => role === "assistant");
  return own.filter(({ role }, index) => role !== "system" || (firstReply >= 0 && index > firstReply));
}

export interface PrefixTracker {
  messages(all: AgentMessage[], convert: Parameters<RequestShaper["messages"]>[1]): Promise<Message[]>;
  route: AroundStream;
}

/** Tells `listener` of each request of the session. With `inherited`, that replaces the history that was forked. */
export function trackPrefix(
  session: AgentSession,
  listener: (prefix: Prefix) => void,
  inherited?: Prefix,
): PrefixTracker {
  const cacheKey = inherited?.cacheKey ?? cacheKeyOf(session);
  if (inherited) {
    changePayload(session, (body) => {
      // A key that an extension chose is the same for the parent.
      const field = ["prompt_cache_key", "promptCacheKey"].find((name) => body[name] === session.sessionId);
      return field ? { ...body, [field]: cacheKey } : body;
    });
  }
  return {
    route: inherited ? routeToCache(session, cacheKey) : (stream) => stream,
    async messages(all, convert) {
      // The forked messages have no `details`, so the first one with mail is the child's own first.
      const own = all.findIndex((message) => message.role === "user" && "details" in message);
      const intact = inherited && own >= 0 && !all.some(({ role }) => role === "compactionSummary");
      const messages = intact
        ? [...inherited.messages, ...(await convert(withoutOwnPrompt(all.slice(own))))]
        : await convert(all);
      listener({ messages, cacheKey });
      return messages;
    },
  };
}
