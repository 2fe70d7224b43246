/** Waits for work that may never end, such as a tool that ignores its signal. It never rejects. */
export function waitAtMost(work: Promise<unknown>, ms = 3000): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    const done = (): void => resolve(clearTimeout(timer));
    work.then(done, done);
  });
}

/** Waits for `work`, and calls `onAbort` if the signal aborts meanwhile or has aborted already. */
export function untilAborted<Result>(
  work: Promise<Result>,
  signal: AbortSignal | undefined,
  onAbort: () => void,
): Promise<Result> {
  if (signal?.aborted) onAbort();
  signal?.addEventListener("abort", onAbort);
  return work.finally(() => signal?.removeEventListener("abort", onAbort));
}
