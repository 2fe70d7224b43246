// Ways to wait: with a time limit, until an abort, for a turn, or for an event.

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

/** A signal that aborts with the first of these, leaving out any that is undefined. */
export const anySignal = (...signals: (AbortSignal | undefined)[]): AbortSignal =>
  AbortSignal.any(signals.filter((signal) => signal !== undefined));

/** Runs one job at a time for each key, in the order that they come. */
export class KeyedMutex {
  readonly #tails = new Map<string, Promise<unknown>>();

  /** An abort before the job's turn rejects at once, and the job never runs. After that, the signal is the job's affair. */
  run<Result>(key: string, job: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(signal?.reason as Error);
      signal?.addEventListener("abort", giveUp);
      const start = (): Promise<Result> => {
        signal?.removeEventListener("abort", giveUp);
        signal?.throwIfAborted();
        return job();
      };
      const tail: Promise<unknown> = (this.#tails.get(key) ?? Promise.resolve())
        .then(start)
        .then(resolve, reject)
        .then(() => this.#tails.get(key) === tail && this.#tails.delete(key));
      this.#tails.set(key, tail);
    });
  }
}

export class Listeners<Values extends unknown[]> {
  readonly #listeners = new Set<(...values: Values) => void>();

  /** Returns a function that removes the listener. */
  readonly add = (listener: (...values: Values) => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  emit(...values: Values): void {
    for (const listener of this.#listeners) listener(...values);
  }
}
