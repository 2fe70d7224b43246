// How mail reaches a model: as text in Codex's envelope, cut to fit.
import type { MailView } from "../api/views.ts";
import { byteLength, cut, oneLine } from "../base/text.ts";
import type { Mail } from "./events.ts";
import { isAgent, type Member } from "./state.ts";

const NOTICE = "[pi-subagents]";
const MIN_PAYLOAD = 320;
const LOOKS_LIKE_HEADER =
  /(^|[\v\f\x85])(?=[\p{Zs}\p{Cf}\t]*(?:(?:Message Type|Task name|Sender|Payload)[ \t]*:|\[pi-subagents\]))/gimu;
const HEADER = /((?:^|\n\n)(?:Message Type: .*\nTask name: .*\nSender: .*\nPayload:\n|\[pi-subagents\] ))/;

/** Saved with the transcript entry. The ids are how recovery knows what was delivered. */
export interface BatchDetails {
  mail: (Pick<Mail, "id" | "kind" | "from" | "status" | "reason"> & {
    /** What the mail says to a person. If absent, it is the start of the payload: `length` characters, or all. */
    summary?: string;
    length?: number;
  })[];
  /** On a task: the round that it belongs to. */
  round?: number;
  /** On an agent's other mail: the round in which it was read. A message alone can begin a round. */
  readIn?: number;
}

/** One transcript entry's worth of mail. */
export interface MailBatch {
  text: string;
  details: BatchDetails;
}

const escaped = (payload: string): string => payload.replace(LOOKS_LIKE_HEADER, "$1\\");

export function envelope(to: string, { kind, from, text }: Pick<Mail, "kind" | "from" | "text">): string {
  const payload = escaped(text);
  if (kind === "NOTICE") return `${NOTICE} ${payload}`;
  return `Message Type: ${kind}\nTask name: ${to}\nSender: ${from}\nPayload:\n${payload}`;
}

/** The payloads in a batch's text, in the order of `details.mail`. */
export function payloads(text: string): string[] {
  return text.split(HEADER).filter((_, index) => index > 0 && index % 2 === 0);
}

function stubOf({ id, kind, from, status, reason, cause, forUser, text }: Mail): BatchDetails["mail"][number] {
  if (status === "completed") return { id, kind, from, status, reason, length: text.length };
  return { id, kind, from, status, reason, summary: forUser ?? (cause && oneLine(cause, 240)) };
}

export function mailViews({ text, details }: MailBatch): MailView[] {
  const texts = payloads(text);
  return details.mail.map(({ kind, from, status, reason, summary, length }, index) => ({
    kind,
    from,
    status,
    isCutShort: status === "completed" && reason !== undefined,
    stoppedByUser: reason === "user",
    summary: summary ?? texts[index]?.slice(0, length) ?? "",
    text: texts[index] ?? "",
  }));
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
 * A member's unread mail in order, in about `room` bytes. A task is never cut, and is a batch of its own so that
 * it can be repeated after a compaction. `save` stores a text that is cut here and returns the file.
 */
export function compose(
  member: Member,
  room: number,
  save: (mail: Mail) => string,
  textOf = (mail: Mail): string => mail.text,
): MailBatch[] {
  const inbox = [...member.inbox.values()].map((mail) => ({ ...mail, text: textOf(mail), stub: stubOf(mail) }));
  const cuttable = inbox.filter(({ kind }) => kind !== "NEW_TASK");
  const headers = cuttable.reduce((sum, mail) => sum + envelope(member.path, { ...mail, text: "" }).length + 2, 0);
  const sizes = cuttable.map(({ text }) => byteLength(text));
  const share = fairShare(sizes, room - headers);

  const batches: MailBatch[] = [];
  for (const mail of inbox) {
    const { kind, stub } = mail;
    const fits = kind === "NEW_TASK" || byteLength(mail.text) <= share;
    const text = envelope(member.path, fits ? mail : { ...mail, text: cut(mail.text, share, mail.file ?? save(mail)) });
    const open = batches.at(-1);
    if (kind === "NEW_TASK" && isAgent(member)) {
      batches.push({ text, details: { mail: [stub], round: member.task.round } });
    } else if (open && open.details.round === undefined) {
      open.text += `\n\n${text}`;
      open.details.mail.push(stub);
    } else {
      batches.push({ text, details: { mail: [stub], ...(isAgent(member) && { readIn: member.task.round }) } });
    }
  }
  return batches;
}

/** The text of batches in at most `room` bytes. `save` stores a text that is cut here and returns the file. */
export function shorten(text: string, room: number, save: (text: string) => string): string {
  if (byteLength(text) <= room) return text;
  const headers = text.split(HEADER).filter((_, index) => index % 2 === 1);
  const texts = payloads(text);
  // A cut can make a line look like a header, which takes a byte to escape.
  const left = room - byteLength(headers.join("")) - 2 * headers.length;
  const sizes = texts.map(byteLength);
  const share = fairShare(sizes, left);
  const hasRoomForEach = sizes.reduce((sum, size) => sum + Math.min(size, Math.floor(share)), 0) <= left;
  if (hasRoomForEach) {
    const fit = (one: string): string => (byteLength(one) <= share ? one : escaped(cut(one, share, save(one))));
    return texts.map((one, index) => `${headers[index]}${fit(one)}`).join("");
  }
  return envelope("", {
    kind: "NOTICE",
    from: "",
    text: `${texts.length} messages are too many to show. Read them in ${save(text)}`,
  });
}
