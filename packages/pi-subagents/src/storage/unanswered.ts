// Finds the mail in a session that no answered request has held yet.
import { contentText, isContextOverflow } from "@earendil-works/pi-ai";
import type { SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import { envelope } from "../core/mail-batches.ts";
import { batchIn, mailIdsIn } from "./entries.ts";

/** The `customType` of an entry that gives mail again. Its `details` are the ids of the entries that it stands for. */
export const AGAIN_TYPE = "pi-subagents:again";

export interface Piece {
  entry: SessionEntry;
  text: string;
}

export interface Unanswered {
  /** The mail as it was first given, oldest first. */
  pieces: Piece[];
  /** What stands for it now: the last repetition, and the pieces that it does not cover. */
  copies: Piece[];
  /** How often the provider has refused it as too long. */
  refusals: number;
  /** What last happened to it, unless it has been given again since. */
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

/** A task is left out, since it is repeated after every compaction. */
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
