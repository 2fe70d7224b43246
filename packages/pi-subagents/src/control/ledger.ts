import { apply } from "../core/apply.ts";
import type { Event, JournalRecord } from "../core/events.ts";
import type { State } from "../core/state.ts";
import { errorText } from "../core/text.ts";
import type { Ports } from "./ports.ts";

/** Writes events to the journal and then applies them. */
export class Ledger {
  readonly state: State;
  readonly #ports: Ports;
  /** Facts that the disk had no room for, oldest first. */
  readonly #unwritten: JournalRecord[] = [];
  #applied: Event[] = [];

  constructor(state: State, ports: Ports) {
    this.state = state;
    this.#ports = ports;
  }

  /** Writes what is owed, and returns why that failed, if it did. */
  flush(): string | undefined {
    try {
      for (let owed = this.#unwritten[0]; owed; owed = this.#unwritten[0]) {
        this.#ports.journal.append(owed);
        this.#unwritten.shift();
      }
      return undefined;
    } catch (error) {
      return errorText(error);
    }
  }

  /** For new work, which is refused unless it is on disk. */
  commit(events: Event[]): void {
    const record = { at: this.#ports.env().now, events };
    const fault = this.flush();
    if (fault) throw new Error(fault);
    this.#ports.journal.append(record);
    this.#apply(record);
  }

  /** For what has happened anyway, such as spend or an ending. It holds even while the disk is full. */
  note(events: Event[], at = this.#ports.env().now): void {
    if (!events.length) return;
    const healthy = !this.#unwritten.length;
    this.#unwritten.push({ at, events });
    const fault = this.flush();
    this.#apply({ at, events });
    if (fault && healthy) this.#ports.warn(fault);
  }

  /** The events applied since the last call. */
  drain(): Event[] {
    const events = this.#applied;
    this.#applied = [];
    return events;
  }

  #apply(record: JournalRecord): void {
    apply(this.state, record);
    this.#applied.push(...record.events);
  }
}
