// The way to Pi's `pi` and `ctx`. A reload makes both stale and leaves a gap with neither, while children run on.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { plainText } from "../base/text.ts";

export interface Bound {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  /** Aborts when this `pi` goes stale. */
  signal: AbortSignal;
}

export class Binding {
  #bound?: Bound;
  #stale = new AbortController();
  #deferred: ((bound: Bound) => void)[] = [];

  get current(): Bound | undefined {
    try {
      // Pi can make them stale without a `session_shutdown`, and then any use of them throws.
      this.#bound?.ctx.isIdle();
    } catch {
      this.detach();
    }
    return this.#bound;
  }

  attach(pi: ExtensionAPI, ctx: ExtensionContext): void {
    this.detach();
    this.#stale = new AbortController();
    const bound = { pi, ctx, signal: this.#stale.signal };
    this.#bound = bound;
    for (const action of this.#deferred.splice(0)) action(bound);
  }

  detach(): void {
    this.#bound = undefined;
    this.#stale.abort();
  }

  /** Acts now, or as soon as a reload is over. */
  use(action: (bound: Bound) => void): void {
    const bound = this.current;
    if (bound) action(bound);
    else this.#deferred.push(action);
  }

  ready(): Promise<Bound> {
    return new Promise((resolve) => this.use(resolve));
  }

  /** Tells the user. With no UI that goes to stderr, which keeps the output of `pi -p` clean. */
  say(text: string, level: "info" | "warning" | "error" = "warning"): void {
    const plain = plainText(text);
    this.use(({ ctx }) => (ctx.hasUI ? ctx.ui.notify(plain, level) : console.error(plain)));
  }
}
