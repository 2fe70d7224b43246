import type { KeyedMutex } from "../base/keyed-mutex.ts";
import type { Listeners } from "../base/listeners.ts";
import type { Event } from "../core/events.ts";
import type { Configuration } from "../core/settings.ts";
import type { State } from "../core/state.ts";
import type { Ports, Store } from "./ports.ts";
import type { Supervisor } from "./supervisor.ts";

/** The engine as the parts that it owns see it. They do not see each other. */
export interface EngineContext {
  readonly ports: Ports;
  readonly config: Configuration;
  readonly state: State;
  readonly store: Store;
  readonly supervisor: Supervisor;
  readonly locks: KeyedMutex;
  readonly changes: Listeners<[events: Event[]]>;
  warnOnce(text: string): void;
}
