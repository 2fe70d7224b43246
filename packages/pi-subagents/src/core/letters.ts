// How mail reaches a model: as text in Codex's envelope, cut to fit.
import type { Mail } from "./events.ts";
import { isAgent, type Member } from "./state.ts";
import { byteLength, cut } from "./text.ts";

/** The `customType` of the transcript entries that hold mail. */
export const MAIL_TYPE = "pi-subagents:mail";
/** The `customType` of the entries in root's session that show the user an agent's message. No model reads them. */
export const TO_USER_TYPE = "pi-subagents:to-user";

const NOTICE = "[pi-subagents]";
const MIN_PAYLOAD = 320;
const LOOKS_LIKE_HEADER =
  /(^|[\v\f\x85])(?=[\p{Zs}\p{Cf}\t]*(?:(?:Message Type|Task name|Sender|Payload)[ \t]*:|\[pi-subagents\]))/gimu;

/** Saved with the transcript entry. The ids are how recovery knows what was delivered. */
export interface LetterDetails {
  mail: Pick<Mail, "id" | "kind" | "from" | "status" | "reason">[];
  /** On a task: the round that it belongs to. */
  round?: number;
}

/** One transcript entry's worth of mail. */
export interface Letter {
  text: string;
  details: LetterDetails;
}

export function envelope(to: string, { kind, from, text }: Pick<Mail, "kind" | "from" | "text">): string {
  const payload = text.replace(LOOKS_LIKE_HEADER, "$1\\");
  if (kind === "NOTICE") return `${NOTICE} ${payload}`;
  return `Message Type: ${kind}\nTask name: ${to}\nSender: ${from}\nPayload:\n${payload}`;
}

/** The payloads in a letter's text, in the order of `details.mail`. */
export function payloads(text: string): string[] {
  return text.split(/(?:^|\n\n)(?:Message Type: .*\nTask name: .*\nSender: .*\nPayload:\n|\[pi-subagents\] )/).slice(1);
}

/** The size that the largest payloads must be cut to, so that all fit in `room`. Small ones stay whole. */
function fairShare(sizes: number[], room: number): number {
  let left = room;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = left / (sizes.length - index);
    if (size > share) return Math.max(MIN_PAYLOAD, share);
    left -= size;
  }
  return Infinity;
}

/**
 * A member's unread mail in order, in about `room` bytes. A task is never cut, and is a letter of its own so that
 * it can be repeated after a compaction. `save` stores a text that is cut here and returns the file.
 */
export function compose(
  member: Member,
  room: number,
  save: (mail: Mail) => string,
  inbox: Mail[] = [...member.inbox.values()],
): Letter[] {
  const cuttable = inbox.filter(({ kind }) => kind !== "NEW_TASK");
  const headers = cuttable.reduce((sum, mail) => sum + envelope(member.path, { ...mail, text: "" }).length + 2, 0);
  const sizes = cuttable.map(({ text }) => byteLength(text));
  const share = fairShare(sizes, room - headers);

  const letters: Letter[] = [];
  for (const mail of inbox) {
    const { id, kind, from, status, reason } = mail;
    const fits = kind === "NEW_TASK" || byteLength(mail.text) <= share;
    const text = envelope(member.path, fits ? mail : { ...mail, text: cut(mail.text, share, mail.file ?? save(mail)) });
    const stub = { id, kind, from, status, reason };
    const open = letters.at(-1);
    if (kind === "NEW_TASK" && isAgent(member)) {
      letters.push({ text, details: { mail: [stub], round: member.task.round } });
    } else if (open && open.details.round === undefined) {
      open.text += `\n\n${text}`;
      open.details.mail.push(stub);
    } else {
      letters.push({ text, details: { mail: [stub] } });
    }
  }
  return letters;
}
