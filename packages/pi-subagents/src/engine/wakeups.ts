import { ROOT } from "../api/paths.ts";
import type { Event } from "../core/events.ts";

/** Whether an idle root should be woken. Each piece of mail wakes it once at most. */
export class Wakeups {
  readonly #pending = new Set<string>();
  /** After Esc nothing wakes root, until its next run. */
  isSuppressed = false;

  get isDue(): boolean {
    return this.#pending.size > 0 && !this.isSuppressed;
  }

  add(mailId: string): void {
    this.#pending.add(mailId);
  }

  /** Root has been woken. */
  clear(): void {
    this.#pending.clear();
  }

  follow(events: Event[]): void {
    for (const event of events) {
      if (event.path !== ROOT) continue;
      if (event.type === "mail" && !event.mail.quiet) this.#pending.add(event.mail.id);
      if (event.type === "read") for (const id of event.ids) this.#pending.delete(id);
    }
  }
}
