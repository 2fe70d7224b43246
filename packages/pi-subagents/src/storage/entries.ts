// Reads Pi's session entries for our part in them: the mail, which of it is unanswered, and what an agent has said.
import { contentText, isContextOverflow } from "@earendil-works/pi-ai";
import type { SessionEntry, SessionHeader, SessionManager } from "@earendil-works/pi-coding-agent";
import { type BatchDetails, envelope, type MailBatch } from "../core/mail-batches.ts";
import type { Recollection } from "../kernel/ports.ts";

/**
 * What an agent has read, and what it has said in its present task. `round` is that task's number, which the transcript
 * may not have reached.
 */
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

/** The batch of mail in an entry, if any. The one that starts a child's run is a user message; others are custom. */
export function batchIn(entry: SessionEntry): MailBatch | undefined {
  const carrier = entry.type === "message" && entry.message.role === "user" ? entry.message : entry;
  const { content = "", details } = carrier as { content?: string; details?: BatchDetails };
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

/** Parses a line of a session file. Returns nothing if it is damaged. */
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

/** The `customType` of an entry that gives mail again. Its `details` are the ids of the entries that it stands for. */
export const AGAIN_TYPE = "pi-subagents:again";

export interface Piece {
  entry: SessionEntry;
  text: string;
}

export interface Unanswered {
  /** The mail as it was first given, oldest first. */
  pieces: Piece[];
  /** What stands for the mail now: the last repetition, and the pieces that it does not cover. */
  copies: Piece[];
  /** How often the provider has refused the mail as too long. */
  refusals: number;
  /** What last happened to the mail, unless it has been given again since. */
  trouble?: "refused" | "compacted";
}

/** The entries after the last reply that counts, oldest first. Only they are read. */
function sinceLastAnswer(manager: SessionManager): SessionEntry[] {
  const entries: SessionEntry[] = [];
  // Pi takes back a reply that was cut off for lack of context.
  const takenBack = new Set<string>();
  for (let entry = manager.getLeafEntry(); entry; entry = manager.getEntry(entry.parentId ?? "")) {
    if (entry.type === "context_edit" && !entry.replacement) takenBack.add(entry.targetId);
    if (entry.type === "message" && entry.message.role === "assistant" && !takenBack.has(entry.id)) {
      if (entry.message.stopReason !== "error" && entry.message.stopReason !== "aborted") break;
    }
    entries.push(entry);
  }
  return entries.toReversed();
}

/** The text of the mail in an entry. A task is left out, since it is repeated after every compaction. */
function mailIn(entry: SessionEntry): string | undefined {
  if (entry.type === "message" && entry.message.role === "toolResult" && mailIdsIn(entry).length) {
    const text = `${entry.message.toolName} returned: ${contentText(entry.message.content)}`;
    return envelope("", { kind: "NOTICE", from: "", text });
  }
  const batch = batchIn(entry);
  return batch?.details.round === undefined ? batch?.text : undefined;
}

const isTooLong = (entry: SessionEntry): boolean =>
  entry.type === "message" && entry.message.role === "assistant" && isContextOverflow(entry.message);

/** Finds the mail that the model has not answered yet, since every request that had it failed or was cut off. */
export function unanswered(manager: SessionManager): Unanswered {
  const mail: Unanswered = { pieces: [], copies: [], refusals: 0 };
  for (const entry of sinceLastAnswer(manager)) {
    const text = mailIn(entry);
    if (text) {
      mail.pieces.push({ entry, text });
      mail.copies.push({ entry, text });
    } else if (!mail.pieces.length) continue;
    else if (entry.type === "custom_message" && entry.customType === AGAIN_TYPE) {
      const covered = new Set(entry.details as string[]);
      const others = mail.pieces.filter((piece) => !covered.has(piece.entry.id));
      mail.copies = [...others, { entry, text: contentText(entry.content) }];
      mail.trouble = undefined;
    } else if (entry.type === "compaction") mail.trouble = "compacted";
    else if (isTooLong(entry)) {
      mail.trouble = "refused";
      mail.refusals++;
    }
  }
  return mail;
}
