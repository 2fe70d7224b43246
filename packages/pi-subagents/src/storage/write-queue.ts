import { Refusal } from "../api/refusal.ts";
import { errorText } from "../base/text.ts";

/** Writes in order, and keeps what the disk has no room for, so that no record overtakes the entry that it speaks of. */
export class WriteQueue {
  readonly #owed: (() => void)[] = [];
  readonly #onFailure: (reason: string) => void;

  /** `onFailure` hears of the first failure after a time without any. */
  constructor(onFailure: (reason: string) => void) {
    this.#onFailure = onFailure;
  }

  /** Writes what is owed, and returns why that failed, if it did. */
  flush(): string | undefined {
    try {
      for (let write; (write = this.#owed[0]); this.#owed.shift()) write();
      return undefined;
    } catch (error) {
      return errorText(error);
    }
  }

  /** Writes now, or throws and keeps nothing. */
  now(write: () => void): void {
    const reason = this.flush();
    if (reason) throw new Refusal("read_only", reason);
    write();
  }

  /** Writes now, or when there is room. */
  soon(write: () => void): void {
    const wasHealthy = this.#owed.push(write) === 1;
    const reason = this.flush();
    if (reason && wasHealthy) this.#onFailure(reason);
  }
}
