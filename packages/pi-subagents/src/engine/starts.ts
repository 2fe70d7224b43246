import { Refusal } from "../api/refusal.ts";

/** The commands that may yet start an agent. */
export class Starts {
  /** By caller. */
  readonly #pending = new Map<string, Set<Promise<unknown>>>();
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

  /** The calls of one reply run side by side, and the later ones must see the agents and tasks that these start. */
  track<Result>(caller: string, work: Promise<Result>): Promise<Result> {
    const calls = this.#pending.get(caller) ?? new Set();
    this.#pending.set(caller, calls.add(work));
    return work.finally(() => calls.delete(work) && !calls.size && this.#pending.delete(caller));
  }

  earlier(caller: string): Promise<unknown> {
    return Promise.allSettled([...(this.#pending.get(caller) ?? [])]);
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
