// What an agent has to show for a task. Models often write their report, make one more call, and then only sign off.
import { byteLength } from "./text.ts";

/** How many of an agent's latest replies may be part of its report. */
export const REPLIES_KEPT = 5;

/** A shorter reply is a remark between two calls. */
const SMALLEST_REPORT_BYTES = 300;

/**
 * The last reply, after those of the few before it that are over twice its size. It goes by size and not by words such
 * as "see above", so that it works in any language.
 */
export function reportIn(replies: string[]): string {
  const last = replies.at(-1) ?? "";
  const isReport = (reply: string): boolean =>
    byteLength(reply) > Math.max(SMALLEST_REPORT_BYTES, 2 * byteLength(last));
  return [...new Set(replies.slice(-REPLIES_KEPT, -1).filter(isReport)), last].join("\n\n");
}

/** A program may parse or compare such a reply, so nothing is put in front of it. */
export const isBareValue = (reply: string): boolean => /^([\w-]+|\{.*\}|\[.*\])$/s.test(reply);
