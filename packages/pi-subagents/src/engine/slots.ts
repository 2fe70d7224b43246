// Who is on which machine. Agents that have not started wait in the supervisor's queue, and the rest wait here.
// A holder may wait for a folder's lock, so nobody may wait for a slot while holding one of those locks.
import { isBelow } from "../api/paths.ts";
import { untilAborted } from "../base/waiting.ts";
import type { Agent } from "../core/state.ts";
import type { EngineContext } from "./context.ts";

export interface SlotUser {
  readonly agent: Agent;
  /** It is there for the agent's task, and not just for a check. */
  readonly isForTask: boolean;
  /** Has it give its slot back once its running command is over. It takes one again for its next. */
  stepAside(): void;
}

const on = (machine: string | undefined, users: Iterable<SlotUser>): SlotUser[] =>
  [...users].filter(({ agent }) => agent.spec.machine === machine);

export class Slots {
  readonly #engine: EngineContext;
  /** Each agent's task that has begun and not ended, whether it has a slot or has stepped aside. */
  readonly #tasks = new Map<Agent, SlotUser>();
  readonly #holders = new Set<SlotUser>();
  /** In the order that they came. */
  readonly #waiting = new Map<SlotUser, () => void>();
  /** The holders that have been told to step aside. */
  readonly #leaving = new Set<SlotUser>();

  constructor(engine: EngineContext) {
    this.#engine = engine;
    engine.changes.add((events) => {
      if (this.#holders.size && events.some(({ type }) => type === "status")) this.#makeRoom();
    });
  }

  /** A machine that is no longer in the settings has room, so that the task starts and fails with the reason. */
  #isFull(machine = ""): boolean {
    return on(machine, this.#holders).length >= (this.#engine.config.settings.machines[machine]?.slots ?? Infinity);
  }

  /** Whether the agent must stay in the queue for want of a slot. A task that has begun needs one only for a command. */
  keepsWaiting(agent: Agent): boolean {
    const { machine, needsSlot } = agent.spec;
    return Boolean(needsSlot) && !this.#tasks.has(agent) && this.#isFull(machine);
  }

  describe(agent: Agent): string | undefined {
    const isHeldUp = agent.status === "queued" && this.keepsWaiting(agent);
    return isHeldUp ? `waiting for a slot on ${agent.spec.machine}` : undefined;
  }

  /** For a task that leaves the queue. It takes its slot at once, so that the next in the queue finds it taken. */
  beginTask(user: SlotUser): void {
    this.#tasks.set(user.agent, user);
    this.takeIfFree(user);
  }

  /** Returns whether it has a slot now. */
  takeIfFree(user: SlotUser): boolean {
    this.#admit();
    if (!this.#isFull(user.agent.spec.machine)) this.#holders.add(user);
    return this.#holders.has(user);
  }

  async take(user: SlotUser, signal: AbortSignal): Promise<void> {
    // One that has ended would never give the slot back.
    signal.throwIfAborted();
    if (this.takeIfFree(user)) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#waiting.set(user, resolve);
    this.#makeRoom();
    await untilAborted(promise, signal, () => {
      this.#waiting.delete(user);
      resolve();
    });
    signal.throwIfAborted();
  }

  give(user: SlotUser): void {
    this.#leaving.delete(user);
    if (!this.#holders.delete(user)) return;
    this.#admit();
    this.#engine.supervisor.reschedule();
    this.#makeRoom();
  }

  /** For one that will take no slot again. */
  end(user: SlotUser): void {
    if (this.#tasks.get(user.agent) === user) this.#tasks.delete(user.agent);
    this.give(user);
  }

  #admit(): void {
    for (const [user, resolve] of this.#waiting) {
      if (this.#isFull(user.agent.spec.machine)) continue;
      this.#waiting.delete(user);
      this.#holders.add(user);
      resolve();
    }
  }

  /** How many want a slot that this holder would make way for. It may be waiting for those very agents. */
  #claimsOn({ agent: { path, status, spec } }: SlotUser): number {
    const waiting = on(spec.machine, this.#waiting.keys());
    const isQueuedForSlot = (agent: Agent): boolean => agent.spec.machine === spec.machine && this.keepsWaiting(agent);
    if (status === "waiting") return waiting.length + [...this.#engine.state.queue].filter(isQueuedForSlot).length;
    // Those that wait here count against the limit on running agents, which may be all that keeps this one queued.
    const isAboutToGoOn = status === "queued";
    const mayAwaitApply = waiting.some(({ agent, isForTask }) => !isForTask && isBelow(agent.path, path));
    return isAboutToGoOn || mayAwaitApply ? waiting.length : 0;
  }

  #makeRoom(): void {
    for (const holder of this.#holders) {
      const { machine } = holder.agent.spec;
      const mayBeAsked = holder.isForTask && !this.#leaving.has(holder) && this.#isFull(machine);
      if (!mayBeAsked || this.#claimsOn(holder) <= on(machine, this.#leaving).length) continue;
      this.#leaving.add(holder);
      holder.stepAside();
    }
  }
}
