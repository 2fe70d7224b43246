// Putting batches into a Pi session. Root and children do it alike: right before a request.
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { MAIL_TYPE } from "../api/names.ts";
import type { MailBatch } from "../core/mail-batches.ts";
import { batchIn } from "../storage/entries.ts";
import { appendNow } from "./compat/session.ts";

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
