// Reads Pi's session entries for what they hold of ours: mail, and what an agent has said.
import { contentText } from "@earendil-works/pi-ai";
import type { SessionEntry, SessionHeader } from "@earendil-works/pi-coding-agent";
import type { BatchDetails, MailBatch } from "../core/mail-batches.ts";
import type { Recollection } from "../engine/ports.ts";

/** `round` is that of the present task, which the transcript may not have reached. */
export function recall(entries: SessionEntry[], round?: number): Recollection {
  let replies: string[] = [];
  let answered = false;
  let reached: number | undefined;
  for (const entry of entries) {
    const batch = batchIn(entry);
    const { round: task, readIn } = batch?.details ?? {};
    if (readIn && readIn !== reached) [reached, replies] = [readIn, []];
    // A task that continues a stopped one keeps its round, and what was said before it has not been handed in yet.
    if (task && (task !== reached || answered)) [reached, replies] = [task, []];
    if (batch || entry.type === "message") answered = false;
    if (entry.type !== "message" || entry.message.role !== "assistant") continue;
    const text = contentText(entry.message.content).trim();
    if (text) replies.push(text);
    answered =
      Boolean(text) &&
      entry.message.stopReason === "stop" &&
      entry.message.content.every(({ type }) => type !== "toolCall");
  }
  const delivered = entries.flatMap(mailIdsIn);
  return reached === round ? { delivered, replies, answered } : { delivered, replies: [], answered: false };
}

/** The batch that an entry holds, if any. The one that starts a child's run is a user message; others are custom. */
export function batchIn(entry: SessionEntry): MailBatch | undefined {
  const holder = entry.type === "message" && entry.message.role === "user" ? entry.message : entry;
  const { content = "", details } = holder as { content?: string; details?: BatchDetails };
  return Array.isArray(details?.mail) ? { text: contentText(content), details } : undefined;
}

/** The ids of the mail that an entry delivers: a batch's, or the notice that a tool's result stands in for. */
export function mailIdsIn(entry: SessionEntry): string[] {
  if (entry.type !== "message" || entry.message.role !== "toolResult") {
    return batchIn(entry)?.details.mail.map(({ id }) => id) ?? [];
  }
  const { mailId } = (entry.message.details ?? {}) as { mailId?: unknown };
  return typeof mailId === "string" ? [mailId] : [];
}

/** A line of a session file, unless it is damaged. */
export function parseEntry(line: string): SessionEntry | SessionHeader | undefined {
  try {
    const entry = JSON.parse(line) as SessionEntry | SessionHeader;
    if (entry.type === "message" && entry.message.role === "assistant" && !Array.isArray(entry.message.content)) {
      return undefined;
    }
    return typeof entry.id === "string" && (entry.type !== "message" || entry.message.role) ? entry : undefined;
  } catch {
    return undefined;
  }
}
