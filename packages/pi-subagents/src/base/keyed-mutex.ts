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
