// What the transcripts know that the journal may not, when Pi stopped between writing the one and the other.
import { contentText } from "@earendil-works/pi-ai";
import type { SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import type { Recollection } from "../control/recovery.ts";
import { letterIn, mailIdsIn } from "../session/mailbox.ts";

/** `round` is that of the present task, which the transcript may not have reached. */
export function recall(entries: SessionEntry[], round?: number): Recollection {
  let replies: string[] = [];
  let answered = false;
  let reached: number | undefined;
  for (const entry of entries) {
    const letter = letterIn(entry);
    const task = letter?.details.round;
    // A task that continues a stopped one keeps its round, and what was said before it has not been handed in yet.
    if (task && (task !== reached || answered)) [reached, replies] = [task, []];
    if (letter || entry.type === "message") answered = false;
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

/** Root's entries without those that a fork took over from another session, whose agents stayed there. */
export function ownEntries(manager: SessionManager): SessionEntry[] {
  const born = manager.getHeader()?.timestamp ?? "";
  return manager.getEntries().filter(({ timestamp }) => !manager.getHeader()?.parentSession || timestamp >= born);
}
