// What an agent or a workflow has to show for a task, and how much of that its parent gets.
import { byteLength, cut } from "../base/text.ts";
import type { Spec } from "./spec.ts";

/** How many of an agent's latest replies may be part of its report. */
export const REPLIES_KEPT = 5;

/** A shorter reply is a remark between two calls. */
const SMALLEST_REPORT_BYTES = 300;

const MAX_ANSWER_BYTES = 16 * 1024;

/**
 * Models often write their report, make one more call, and then only sign off. So a report is the last reply, after
 * those of the few before it that are over twice its size. This goes by size and not by words such as "see above", so
 * that it works in any language.
 */
export function reportIn(replies: string[]): string {
  const last = replies.at(-1) ?? "";
  const isReport = (reply: string): boolean =>
    byteLength(reply) > Math.max(SMALLEST_REPORT_BYTES, 2 * byteLength(last));
  return [...new Set(replies.slice(-REPLIES_KEPT, -1).filter(isReport)), last].join("\n\n");
}

/** The report of a task that completed. A program may parse or compare the last reply, so some get nothing in front. */
export function answerIn(replies: string[], { schema, key }: Spec): string {
  const last = replies.at(-1) ?? "";
  const isBareValue = /^([\w-]+|\{.*\}|\[.*\])$/s.test(last);
  return schema || (key && isBareValue) ? last : reportIn(replies);
}

export const isLongAnswer = (text: string): boolean => byteLength(text) > MAX_ANSWER_BYTES;

/** An agent's answer at the size that its parent gets it. */
export const fitAnswer = (text: string, file = "its transcript"): string =>
  isLongAnswer(text) ? cut(text, MAX_ANSWER_BYTES, file) : text;

/** Reads a workflow's answer back into its return value. */
export function valueIn(answer: string): unknown {
  try {
    return JSON.parse(answer);
  } catch {
    return answer;
  }
}

/**
 * A workflow's return value as its answer: text as it is, and anything else as JSON. Text that would be read back as
 * something else, such as "42", is quoted.
 */
export const answerOf = (value: unknown): string =>
  typeof value === "string" && value.trim() && valueIn(value) === value
    ? value
    : JSON.stringify(value ?? null, null, 2);
