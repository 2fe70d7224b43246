// Putting letters into a Pi session. Root and children do it alike: right before a request.
import { contentText } from "@earendil-works/pi-ai";
import type { AgentSession, SessionEntry } from "@earendil-works/pi-coding-agent";
import { type Letter, type LetterDetails, MAIL_TYPE } from "../core/letters.ts";
import { appendNow } from "./pi-internals.ts";

// Low on purpose: code and other scripts than Latin take more tokens than prose.
const BYTES_PER_TOKEN = 3;
const REPEAT_TYPE = "pi-subagents:task";

/** The bytes that fill a quarter of the session's free context. */
export function roomIn(session: AgentSession): number {
  const usage = session.getContextUsage();
  if (!usage) return 64 * 1024;
  const used = usage.tokens ?? JSON.stringify(session.messages).length / BYTES_PER_TOKEN;
  return (Math.max(0, usage.contextWindow - used) / 4) * BYTES_PER_TOKEN;
}

export const asMessage = ({ text, details }: Letter): Parameters<typeof appendNow>[1] => ({
  customType: MAIL_TYPE,
  content: text,
  display: true,
  details,
});

export function deliver(session: AgentSession, letters: Letter[]): void {
  for (const letter of letters) appendNow(session, asMessage(letter));
}

/** The letter that an entry holds, if any. The one that starts a child's run is a user message; others are custom. */
export function letterIn(entry: SessionEntry): Letter | undefined {
  const holder = entry.type === "message" && entry.message.role === "user" ? entry.message : entry;
  const { content = "", details } = holder as { content?: string; details?: LetterDetails };
  return Array.isArray(details?.mail) ? { text: contentText(content), details } : undefined;
}

/** The ids of the mail that an entry delivers: a letter's, or the notice that a tool's result stands in for. */
export function mailIdsIn(entry: SessionEntry): string[] {
  if (entry.type !== "message" || entry.message.role !== "toolResult") {
    return letterIn(entry)?.details.mail.map(({ id }) => id) ?? [];
  }
  const { mailId } = (entry.message.details ?? {}) as { mailId?: unknown };
  return typeof mailId === "string" ? [mailId] : [];
}

/** Says the present task again, word for word, if a compaction has summed it up. */
export function repeatTask(session: AgentSession): void {
  const { sessionManager } = session;
  const context = sessionManager.buildContextEntries();
  if (context[0]?.type !== "compaction") return;
  const letters = sessionManager.getBranch().map((entry) => ({ id: entry.id, letter: letterIn(entry) }));
  const round = letters.findLast(({ letter }) => letter?.details.round)?.letter?.details.round;
  const present = new Set(
    context.map((entry) =>
      entry.type === "custom_message" && entry.customType === REPEAT_TYPE ? entry.details : entry.id,
    ),
  );
  for (const { id, letter } of letters) {
    if (!round || letter?.details.round !== round || present.has(id)) continue;
    const content = `[pi-subagents] Your task, repeated after compaction. Carry on from where you are.\n\n${letter.text}`;
    appendNow(session, { customType: REPEAT_TYPE, content, display: false, details: id });
  }
}

/** Mistral refuses a user message right after a tool result, which is where mail goes, so a reply is put in between. */
export function spaceOutMail({ agent }: AgentSession): void {
  const { convertToLlm } = agent;
  agent.convertToLlm = async (all) => {
    const messages = await convertToLlm(all);
    if (agent.state.model.api !== "mistral-conversations") return messages;
    return messages.flatMap((message, index) => {
      const needsReply = message.role === "user" && messages[index - 1]?.role === "toolResult";
      const caller = needsReply && messages.slice(0, index).findLast((other) => other.role === "assistant");
      return caller
        ? [{ ...caller, content: [{ type: "text", text: "Noted." }], stopReason: "stop" }, message]
        : [message];
    });
  };
}
