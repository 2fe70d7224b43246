import { Refusal } from "../api/refusal.ts";

/** Commands that are under way, by caller. The calls of one reply run side by side, so a later one must wait for these. */
class Pending {
  readonly #calls = new Map<string, Set<Promise<unknown>>>();

  track<Result>(caller: string, work: Promise<Result>): Promise<Result> {
    const calls = this.#calls.get(caller) ?? new Set();
    this.#calls.set(caller, calls.add(work));
    return work.finally(() => calls.delete(work) && !calls.size && this.#calls.delete(caller));
  }

  /** Resolves when those that are under way now have ended. */
  settled(caller: string): Promise<unknown> {
    return Promise.allSettled([...(this.#calls.get(caller) ?? [])]);
  }
}

/** The commands that may yet start an agent, and those that they must wait for. */
export class Starts {
  /** Spawns and follow-ups. */
  readonly tasks = new Pending();
  /** Closes, which may change the files that a later task starts from. */
  readonly closes = new Pending();
  /** By caller: how many of its scripts' agents are under way, and the calls that wait for a turn. */
  readonly #lines = new Map<string, { open: number; waiting: (() => void)[] }>();
  #controller = new AbortController();

  /** Aborts at the next `cancel`. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Refuses the agents that are on their way: those being set up, and all that a running script would go on to start. */
  cancel(why: string): void {
    this.#controller.abort(new Refusal("aborted", why));
    this.#controller = new AbortController();
  }

  /** Runs up to `max` of a caller's jobs at once, and at least one. */
  async inLine<Result>(caller: string, max: number, job: () => Promise<Result>): Promise<Result> {
    const line = this.#lines.get(caller) ?? { open: 0, waiting: [] };
    this.#lines.set(caller, line);
    if (!line.open || line.open < max) line.open++;
    else await new Promise<void>((resolve) => line.waiting.push(resolve));
    try {
      return await job();
    } finally {
      const next = line.waiting.shift();
      if (next) next();
      else if (!--line.open) this.#lines.delete(caller);
    }
  }
}
