// A full fork's requests start with its parent's last one, byte for byte, so that the provider's cache is hit.
import type { Message } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { aroundMessages, changePayload } from "../../pi/compat/requests.ts";
import type { AgentMessage } from "../../pi/compat/session.ts";

/** A request as it went to the provider, after every extension had had its say. System messages hold the tools. */
export interface Prefix {
  messages: Message[];
  cacheKey: string;
}

const MAX_CACHE_KEY = 64;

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
  changePayload(session, (body) => {
    // A key that an extension chose is the same for the parent.
    const field = ["prompt_cache_key", "promptCacheKey"].find((name) => body[name] === session.sessionId);
    return field ? { ...body, [field]: cacheKey } : body;
  });
}
