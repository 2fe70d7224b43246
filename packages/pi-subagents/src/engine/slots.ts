// Who is on which machine. Agents that have not started wait in the supervisor's queue, and the rest wait here.
import { isBelow } from "../api/paths.ts";
import { untilAborted } from "../base/waiting.ts";
import type { Agent } from "../core/state.ts";
import type { EngineContext } from "./context.ts";

export interface Tenant {
  readonly agent: Agent;
  /** It is there for the agent's task, and not just for a check. */
  readonly isForTask: boolean;
  /** Has it give its slot back once its running command is over. It takes one again for its next. */
  stepAside(): void;
}

const isOn = (machine: string | undefined) => (tenant: Tenant) => tenant.agent.spec.machine === machine;

export class Slots {
  readonly #engine: EngineContext;
  readonly #holders = new Set<Tenant>();
  /** In the order that they came. */
  readonly #waiting = new Map<Tenant, () => void>();
  readonly #leaving = new Set<Tenant>();

  constructor(engine: EngineContext) {
    this.#engine = engine;
    engine.changes.add((events) => {
      if (this.#holders.size && events.some(({ type }) => type === "status")) this.#makeRoom();
    });
  }

  /** A machine that is no longer in the settings has room, so that the task starts and fails with the reason. */
  #isFull(machine = ""): boolean {
    const slots = this.#engine.config.settings.machines[machine]?.slots ?? Infinity;
    return [...this.#holders].filter(isOn(machine)).length >= slots;
  }

  /** Whether the agent must stay in the queue for want of a slot. */
  keepsWaiting(agent: Agent): boolean {
    const { machine, needsSlot } = agent.spec;
    return Boolean(needsSlot) && this.#isFull(machine) && ![...this.#holders].some((each) => each.agent === agent);
  }

  describe(agent: Agent): string | undefined {
    const isHeldUp = agent.status === "queued" && this.keepsWaiting(agent);
    return isHeldUp ? `waiting for a slot on ${agent.spec.machine}` : undefined;
  }

  /** A free slot is taken before this returns. */
  async take(tenant: Tenant, signal: AbortSignal): Promise<void> {
    if (this.#holders.has(tenant)) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#waiting.set(tenant, resolve);
    this.#admit();
    if (this.#waiting.has(tenant)) this.#makeRoom();
    await untilAborted(promise, signal, resolve);
    this.#waiting.delete(tenant);
    signal.throwIfAborted();
  }

  give(tenant: Tenant): void {
    this.#leaving.delete(tenant);
    if (!this.#holders.delete(tenant)) return;
    this.#admit();
    this.#engine.supervisor.reschedule();
    this.#makeRoom();
  }

  #admit(): void {
    for (const [tenant, resolve] of this.#waiting) {
      if (this.#isFull(tenant.agent.spec.machine)) continue;
      this.#waiting.delete(tenant);
      this.#holders.add(tenant);
      resolve();
    }
  }

  /** An agent that holds a slot while it waits may be waiting for the very agent that needs it. */
  #makeRoom(): void {
    for (const holder of this.#holders) {
      const { path, status, spec } = holder.agent;
      if (!holder.isForTask || !this.#isFull(spec.machine)) continue;
      const waiting = [...this.#waiting.keys()].filter(isOn(spec.machine));
      const isCheckingBelow = waiting.some(({ agent, isForTask }) => !isForTask && isBelow(agent.path, path));
      if (!isCheckingBelow && status !== "waiting" && status !== "queued") continue;
      const queued = [...this.#engine.state.queue].filter(
        (agent) => agent.spec.machine === spec.machine && this.keepsWaiting(agent),
      );
      // One that is queued is about to go on, and makes way only for those that hold up the queue.
      const wanted = waiting.length + (status === "waiting" ? queued.length : 0);
      if (this.#leaving.has(holder) || wanted <= [...this.#leaving].filter(isOn(spec.machine)).length) continue;
      this.#leaving.add(holder);
      holder.stepAside();
    }
  }
}
