// Notices an agent that makes the same call for the same result, again and again.
import type { Report } from "./channel.ts";

export const WARN_AT_REPEATS = 5;
export const PAUSE_AT_REPEATS = 10;

/** A wait that took longer than this did wait, and may be repeated for as long as need be. */
const AT_ONCE_MS = 2000;

interface Streak {
  signature: string;
  count: number;
}

const NO_STREAK: Streak = { signature: "", count: 0 };

const extend = (streak: Streak, signature: string): Streak => ({
  signature,
  count: signature === streak.signature ? streak.count + 1 : 1,
});

export class LoopGuard {
  #calls = NO_STREAK;
  /** Counted apart, so that a loop of one call and one wait is seen too. */
  #emptyWaits = NO_STREAK;

  get repeats(): number {
    return Math.max(this.#calls.count, this.#emptyWaits.count);
  }

  /** `hasMail` means that somebody's mail follows the result. Returns whether to warn the agent now. */
  count({ signature, waitedMs }: Report & { type: "tool" }, hasMail: boolean): boolean {
    const before = this.repeats;
    if (waitedMs === undefined) {
      this.#calls = extend(this.#calls, signature);
      if (this.#calls.count === 1) this.#emptyWaits = NO_STREAK;
    } else {
      this.#emptyWaits = waitedMs < AT_ONCE_MS && !hasMail ? extend(this.#emptyWaits, signature) : NO_STREAK;
    }
    return before < WARN_AT_REPEATS && this.repeats === WARN_AT_REPEATS;
  }
}
