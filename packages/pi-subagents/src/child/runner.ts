// The `Runner` port. It loads opener.ts, and what the features add to a session, for the first child.
import { setImmediate as nextLoop } from "node:timers/promises";
import { buildSessionContext, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { lazy } from "../base/lazy.ts";
import type { Child, SupervisorChannel } from "../kernel/channel.ts";
import type { LaunchPlan, Opening, Runner } from "../kernel/ports.ts";
import type { PiRoot, Prefix } from "../pi/root.ts";
import { tokensOf } from "../pi/spend.ts";
import { forkEntries } from "./history.ts";
import type { DefineTools, Opener } from "./opener.ts";
import type { ChildPart } from "./parts.ts";

const OPENINGS_AT_ONCE = 16;

const loadOpener = lazy(() => import("./opener.ts"));

export class PiRunner implements Runner {
  readonly #root: PiRoot;
  readonly #defineTools: DefineTools;
  readonly #features: ChildPart[];
  /** By path: what a fork that has not yet started will share. */
  readonly #forkPrefixes = new Map<string, Prefix>();
  #openings = { ready: Promise.resolve(), size: 0 };
  #opener?: Opener;

  constructor(root: PiRoot, defineTools: DefineTools, features: ChildPart[]) {
    this.#root = root;
    this.#defineTools = defineTools;
    this.#features = features;
  }

  /** A few children open in each turn of the event loop, so that a large fan-out holds up neither keys nor requests. */
  async nextTurn(): Promise<unknown> {
    await this.#load();
    const { ready, size } = this.#openings;
    this.#openings =
      size < OPENINGS_AT_ONCE ? { ready, size: size + 1 } : { ready: ready.then(() => nextLoop()), size: 1 };
    return this.#openings.ready;
  }

  fork(history: SessionEntry[] | undefined, turns: "all" | number): SessionEntry[] {
    const { messages } = history
      ? buildSessionContext(history)
      : this.#root.session.sessionManager.buildSessionContext();
    return forkEntries(messages, turns);
  }

  tokensIn(history: SessionEntry[]): number {
    const last = history.findLast(
      (entry) =>
        entry.type === "compaction" ||
        (entry.type === "message" && entry.message.role === "assistant" && entry.message.usage.totalTokens > 0),
    );
    const counted = last?.type === "message" && last.message.role === "assistant" ? last.message.usage.totalTokens : 0;
    const since = last ? history.slice(history.indexOf(last) + 1) : [];
    const added = tokensOf(since.flatMap((entry) => (entry.type === "message" ? [entry.message] : [])));
    return Math.max(counted + added, tokensOf(buildSessionContext(history).messages));
  }

  sharePrefix(parent: string, path: string): void {
    const prefix = this.#root.lastRequests.get(parent);
    if (prefix) this.#forkPrefixes.set(path, prefix);
  }

  hasPrefix(path: string): boolean {
    return this.#forkPrefixes.has(path);
  }

  async open(plan: LaunchPlan, channel: SupervisorChannel, opening: Opening): Promise<Child> {
    const prefix = this.#forkPrefixes.get(plan.path);
    this.#forkPrefixes.delete(plan.path);
    return (await this.#load()).open(plan, channel, { ...opening, prefix });
  }

  async #load(): Promise<Opener> {
    if (this.#opener) return this.#opener;
    const { Opener, loadChildModules } = await loadOpener();
    const modules = await loadChildModules(this.#features);
    return (this.#opener ??= new Opener(this.#root, this.#defineTools, modules));
  }
}
