// Notices an agent that makes the same call for the same result, again and again.
import type { Report } from "./ports.ts";

export const WARN_AT_REPEATS = 5;
export const PAUSE_AT_REPEATS = 10;

/** A wait that took longer than this did wait, and may be repeated for as long as need be. */
const AT_ONCE_MS = 2000;

export class LoopGuard {
  #calls = { signature: "", count: 0 };
  /** Counted apart, so that a loop of one call and one wait is seen too. */
  #emptyWaits = 0;

  get repeats(): number {
    return Math.max(this.#calls.count, this.#emptyWaits);
  }

  /** `hasMail` means that somebody's mail follows the result. Returns whether to warn the agent now. */
  count({ signature, waitedMs }: Report & { type: "tool" }, hasMail: boolean): boolean {
    const before = this.repeats;
    if (waitedMs !== undefined) {
      this.#emptyWaits = waitedMs < AT_ONCE_MS && !hasMail ? this.#emptyWaits + 1 : 0;
    } else if (signature === this.#calls.signature) {
      this.#calls.count++;
    } else {
      this.#calls = { signature, count: 1 };
      this.#emptyWaits = 0;
    }
    return before < WARN_AT_REPEATS && this.repeats === WARN_AT_REPEATS;
  }
}
