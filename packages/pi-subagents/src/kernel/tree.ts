// One root session's agents, for reading: their state, the settings in force, and word of each change. Only the
// supervisor changes the state.
import { randomBytes } from "node:crypto";
import { join, relative, resolve, sep } from "node:path";
import { parentOf } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { isInside } from "../base/paths.ts";
import { Listeners, untilAborted } from "../base/waiting.ts";
import type { Event } from "../core/events.ts";
import type { Configuration } from "../core/settings.ts";
import { type Agent, type Env, type State, worktreeOwner } from "../core/state.ts";
import type { Clock, Root, Store } from "./ports.ts";

export class Tree {
  readonly root: Root;
  readonly clock: Clock;
  /** The events of each decision, once they are applied. */
  readonly events = new Listeners<[events: Event[]]>();
  /** Anything has changed, perhaps only an agent's progress. That is often, so listeners must be cheap. */
  readonly updates = new Listeners<[]>();
  readonly entries = new Listeners<[agent: Agent, entry: object]>();
  config: Configuration;
  store: Store;
  /** Why no agent may work with this Pi, once that is known. */
  incompatibility?: string;
  isClosed = false;
  readonly #warned = new Set<string>();
  // Mail ids must differ from those of other trees and earlier runs, which a forked or reopened transcript may have.
  readonly #idPrefix = randomBytes(5).toString("hex");
  #ids = 0;

  constructor(root: Root, clock: Clock, config: Configuration, store: Store) {
    this.root = root;
    this.clock = clock;
    this.config = config;
    this.store = store;
  }

  get state(): State {
    return this.store.state;
  }

  /** Why the agents can only be looked at. */
  get readOnlyReason(): string | undefined {
    return this.isClosed ? "This session's agents are closed." : this.store.readOnlyReason;
  }

  assertWritable(): void {
    if (this.readOnlyReason) throw new Refusal(this.isClosed ? "unavailable" : "read_only", this.readOnlyReason);
  }

  env(): Env {
    const { limits, budget, taskBudget } = this.config.settings;
    return { now: this.clock.now(), limits, budget, taskBudget, newId: this.#newId };
  }

  readonly #newId = (): string => `${this.#idPrefix}-${++this.#ids}`;

  /** Resolves when the condition is true, or the signal aborts. */
  until(isOver: () => boolean, signal?: AbortSignal): Promise<void> {
    const { promise, resolve: end } = Promise.withResolvers<void>();
    if (isOver()) end();
    return untilAborted(promise, signal, end).finally(this.updates.add(() => isOver() && end()));
  }

  /** The folder that root or an agent works in. */
  cwdOf(path: string): string {
    const spec = this.state.agents.get(path)?.spec;
    return spec ? (spec.worktree?.cwd ?? join(this.cwdOf(parentOf(path)), spec.cwd ?? "")) : this.config.place.cwd;
  }

  /** Names a file of the agent's from the top of its worktree, or else from root's folder. One outside is absolute. */
  fileName({ path }: Agent, file: string): string {
    const top = worktreeOwner(this.state, path)?.spec.worktree?.folder ?? this.config.place.cwd;
    const absolute = resolve(this.cwdOf(path), file);
    return isInside(absolute, top) ? relative(top, absolute).replaceAll(sep, "/") : absolute;
  }

  /** Returns whether the user has yet to be told this. From then on they count as told. */
  isNews(text: string): boolean {
    return !this.#warned.has(text) && Boolean(this.#warned.add(text));
  }

  warnOnce(text: string): void {
    if (this.isNews(text)) this.root.warn(text);
  }
}
