// Puts mail into root's or a child's session, right before a request. Mail has arrived only when a request that had it
// was answered. Until then it is kept in the context, and made to fit.
import { isContextOverflow } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { MAIL_TYPE } from "../api/names.ts";
import { byteLength } from "../base/text.ts";
import type { MailBatch } from "../core/mail-batches.ts";
import { AGAIN_TYPE, batchIn, type Piece, unanswered } from "../storage/entries.ts";
import { appendNow } from "./compat/session.ts";

// This estimate is low on purpose: code and other scripts than Latin take more tokens than prose.
const BYTES_PER_TOKEN = 3;
const REPEAT_TYPE = "pi-subagents:task";

const RETRY_TYPE = "pi-subagents:retry";

/** Mail is never cut below this. If that is refused, the mail is not what fills the context. */
const MIN_BYTES = 4096;
/** Each refusal leaves a quarter, so this is enough for megabytes. */
const MAX_REFUSALS = 6;

/** The bytes that fill a quarter of the session's free context. */
export function roomIn(session: AgentSession): number {
  const usage = session.getContextUsage();
  if (!usage) return 64 * 1024;
  const used = usage.tokens ?? JSON.stringify(session.messages).length / BYTES_PER_TOKEN;
  return (Math.max(0, usage.contextWindow - used) / 4) * BYTES_PER_TOKEN;
}

export const asMessage = ({ text, details }: MailBatch): Parameters<typeof appendNow>[1] => ({
  customType: MAIL_TYPE,
  content: text,
  display: true,
  details,
});

export function deliver(session: AgentSession, batches: MailBatch[]): void {
  for (const batch of batches) appendNow(session, asMessage(batch));
}

/** Says the present task again, word for word, if a compaction has summed it up. */
export function repeatTask(session: AgentSession): void {
  const { sessionManager } = session;
  const context = sessionManager.buildContextEntries();
  if (context[0]?.type !== "compaction") return;
  const batches = sessionManager.getBranch().map((entry) => ({ id: entry.id, batch: batchIn(entry) }));
  const round = batches.findLast(({ batch }) => batch?.details.round)?.batch?.details.round;
  const present = new Set(
    context.map((entry) =>
      entry.type === "custom_message" && entry.customType === REPEAT_TYPE ? entry.details : entry.id,
    ),
  );
  for (const { id, batch } of batches) {
    if (!round || batch?.details.round !== round || present.has(id)) continue;
    const content = `[pi-subagents] Your task, repeated after compaction. Carry on from where you are.\n\n${batch.text}`;
    appendNow(session, { customType: REPEAT_TYPE, content, display: false, details: id });
  }
}

const joined = (pieces: Piece[]): string => pieces.map(({ text }) => text).join("\n\n");
const isToolResult = ({ entry }: Piece): boolean => entry.type === "message" && entry.message.role === "toolResult";
/** A tool's result has to stay with its call. */
const movable = (pieces: Piece[]): Piece[] => pieces.filter((piece) => !isToolResult(piece));
const canShrink = (copies: Piece[]): boolean => byteLength(joined(movable(copies))) > MIN_BYTES;

interface Repetition {
  /** The mail as it was first given, and as it was last given. */
  first: string;
  last: string;
  isTooLong: boolean;
  /** Puts `content` in the place of every copy. */
  give(content: string): void;
}

/** Mail is given again if a compaction has summed it up, or if it was refused and no compaction has made room. */
function dueRepetition(session: AgentSession): Repetition | undefined {
  const { sessionManager } = session;
  const { pieces, copies, trouble } = unanswered(sessionManager);
  if (!trouble) return undefined;
  const context = new Set(sessionManager.buildContextEntries().map(({ id }) => id));
  const isPresent = ({ entry }: Piece): boolean => context.has(entry.id);
  const isTooLong = trouble === "refused" && canShrink(copies);
  if (!isTooLong && copies.every(isPresent)) return undefined;

  // All of it moves, so that it stays in order.
  const mustMove = (piece: Piece): boolean => !isToolResult(piece) || !isPresent(piece);
  const [given, replaced] = [pieces.filter(mustMove), copies.filter(mustMove)];
  return {
    first: joined(given),
    last: joined(replaced),
    isTooLong,
    give(content) {
      // The old copies go first. After a crash in between, the repetition is still due.
      for (const { entry } of replaced.filter(isPresent)) sessionManager.appendContextEdit(entry.id, null);
      appendNow(session, {
        customType: AGAIN_TYPE,
        content,
        display: false,
        details: given.map(({ entry }) => entry.id),
      });
    },
  };
}

/**
 * Gives unanswered mail again if that is due. Call it before each request. The mail never grows back, so that the tries
 * come to an end.
 */
export async function repeatMail(
  session: AgentSession,
  shorten: (text: string, room: number) => string | Promise<string>,
): Promise<void> {
  const due = dueRepetition(session);
  if (!due) return;
  const size = byteLength(due.last) / (due.isTooLong ? 4 : 1);
  due.give(await shorten(due.first, Math.max(MIN_BYTES, Math.min(roomIn(session), size))));
}

/** Pi tries a request that is too long once more, if it can compact. Where it gives up, this goes on with less mail. */
function retryWithLessMail(session: AgentSession): void {
  function retry(): void {
    const { copies, refusals, trouble } = unanswered(session.sessionManager);
    if (trouble !== "refused" || refusals > MAX_REFUSALS || !canShrink(copies)) return;
    // A queued message keeps the run going. Esc may drop it, so the mail itself is left to `repeatMail`.
    const content = "[pi-subagents] The last request was too long, so your unread mail is shortened.";
    session.agent.steer({ role: "custom", customType: RETRY_TYPE, content, display: false, timestamp: Date.now() });
  }

  session.subscribe((event) => {
    if (event.type === "compaction_end") {
      if (event.reason === "overflow" && !event.result && !event.aborted) retry();
    } else if (event.type === "agent_end") {
      const reply = event.messages.at(-1);
      if (!session.autoCompactionEnabled && reply?.role === "assistant" && isContextOverflow(reply)) retry();
    } else if (event.type === "entry_appended" && event.entry.type === "context_edit") {
      // Pi takes the refusal back and compacts at once. If there is too little to compact, no event says so.
      queueMicrotask(() => session.isCompacting || retry());
    }
  });
}

/** For a virtual model, Pi compacts after `repeatMail` has run, once it knows where the request goes. */
function repeatAfterRouting(session: AgentSession): void {
  let isPreparing = false;
  session.subscribe((event) => {
    if (event.type === "turn_start") isPreparing = true;
    else if (event.type === "message_start" && event.message.role === "assistant") isPreparing = false;
    else if (event.type === "compaction_end" && isPreparing) {
      const due = dueRepetition(session);
      due?.give(due.last);
    }
  });
}

/** Does what cannot wait for the next `repeatMail`. */
export function watchArrival(session: AgentSession): void {
  retryWithLessMail(session);
  repeatAfterRouting(session);
}
