// The requests that have been sent and not yet billed. They count against the tree's budget at an estimate.
import { chargeOf } from "../core/apply.ts";
import type { Spend } from "../core/events.ts";
import type { Charge } from "../core/state.ts";
import type { ModelInfo } from "../policy/snapshot.ts";

/** A long reply, such as a report after a few short calls. Every request is taken to get one. */
const LONG_REPLY_TOKENS = 32_000;

export class InFlight {
  readonly #requests = new Map<object, Charge>();
  /** By model: its last answered request. */
  readonly #last = new Map<string, Spend>();
  /** By model: the most tokens that it has written in one reply. */
  readonly #longest = new Map<string, number>();
  readonly #waiting = new Set<() => void>();

  get total(): Charge {
    const sum = { cost: 0, tokens: 0 };
    for (const { cost, tokens } of this.#requests.values()) {
      sum.cost += cost;
      sum.tokens += tokens;
    }
    return sum;
  }

  /** Input is priced as if the cache were missed, since it may be. */
  add(owner: object, key: string, model: ModelInfo | undefined, input: number): void {
    const last = this.#last.get(key);
    const output = Math.max(this.#longest.get(key) ?? 0, Math.min(model?.maxOutput ?? 0, LONG_REPLY_TOKENS));
    const cost = model ? (input * model.price.input + output * model.price.output) / 1e6 : 0;
    const floor = last ? chargeOf(last) : { cost: 0, tokens: 0 };
    this.#requests.set(owner, { cost: Math.max(cost, floor.cost), tokens: Math.max(input + output, floor.tokens) });
  }

  learn(key: string, spend: Spend): void {
    this.#last.set(key, spend);
    this.#longest.set(key, Math.max(this.#longest.get(key) ?? 0, spend.usage.output));
  }

  remove(owner: object): void {
    if (this.#requests.delete(owner)) this.wakeAll();
  }

  /** Calls `wake` once, when there may be more room. */
  onRoom(wake: () => void): void {
    this.#waiting.add(wake);
  }

  wakeAll(): void {
    const waiting = [...this.#waiting];
    this.#waiting.clear();
    for (const wake of waiting) wake();
  }
}
