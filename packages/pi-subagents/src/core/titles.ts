// Parallel tasks often begin with the same words, and a row has room only for the beginning.

/** A shorter common beginning leaves room for what differs. */
const SHARED_CHARS = 16;
/** Scripts such as Chinese have no spaces, so the search for the start of a word goes back only this far. */
const WORD_CHARS = 12;

export const beginAlike = (a: string, b: string): boolean =>
  a.length >= SHARED_CHARS && b.startsWith(a.slice(0, SHARED_CHARS));

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The task from the word at which it parts from the one most like it. Undefined if its beginning tells it apart. */
export function distinctPart(task: string, others: string[]): string | undefined {
  const shared = Math.max(0, ...others.filter((other) => other !== task).map((other) => sharedLength(task, other)));
  if (shared < SHARED_CHARS) return undefined;
  const wordStart = task.lastIndexOf(" ", shared - 1) + 1;
  const start = Math.max(wordStart, shared - WORD_CHARS);
  return `…${task.slice(start, start + 200).toWellFormed()}`;
}
