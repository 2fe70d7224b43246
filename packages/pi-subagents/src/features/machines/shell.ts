// An agent's shell on its machine, for one task, check or apply: a slot there, and a placement that is replaced when it
// is lost.
import { isBelow } from "../../api/paths.ts";
import { lazy } from "../../base/lazy.ts";
import { errorText } from "../../base/text.ts";
import { anySignal, KeyedMutex, untilAborted } from "../../base/waiting.ts";
import { type Agent, worktreeOwner } from "../../core/state.ts";
import type { Exec } from "../../kernel/channel.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Blocked, Gate, Moment } from "../../kernel/scheduler.ts";
import type { Supervisor } from "../../kernel/supervisor.ts";
import type { Tree } from "../../kernel/tree.ts";
import { type Copies, worktreeOf, writtenInside } from "../worktrees/index.ts";
import { machineNamed } from "./settings.ts";
import { connectionLost, placedAnew } from "./texts.ts";
import type { Placement } from "./types.ts";

/** The exit code that `ssh` gives for a failure that is not the command's. */
const NOT_RUN = 255;

export const loadPlacement = lazy(() => import("./placement.ts"));

export type MachineParts = Pick<Kernel, "tree" | "authority"> & { slots: Slots; copies: Copies };

interface SlotUser {
  readonly agent: Agent;
  /** The slot is for the agent's task, and not just for a check. */
  readonly isForTask: boolean;
  /** Has this user give its slot back once its running command is over. It takes one again for its next. */
  stepAside(): void;
}

const on = (machine: string | undefined, users: Iterable<SlotUser>): SlotUser[] =>
  [...users].filter(({ agent }) => agent.spec.machine === machine);

/**
 * Who is on which machine. Agents that have not started wait in the supervisor's queue, and the rest wait here. A
 * slot's holder may wait for a folder's turn, so nobody may wait for a slot in such a turn.
 */
export class Slots implements Gate {
  readonly #tree: Tree;
  readonly #supervisor: Supervisor;
  /** Each agent's task that has begun and not ended, whether it has a slot or has stepped aside. */
  readonly #tasks = new Map<Agent, SlotUser>();
  readonly #holders = new Set<SlotUser>();
  /** In the order that they came. */
  readonly #waiting = new Map<SlotUser, () => void>();
  /** The holders that have been told to step aside. */
  readonly #leaving = new Set<SlotUser>();

  constructor(tree: Tree, supervisor: Supervisor) {
    this.#tree = tree;
    this.#supervisor = supervisor;
    tree.events.add((events) => {
      if (this.#holders.size && events.some(({ type }) => type === "status")) this.#makeRoom();
    });
  }

  /** A machine that is no longer in the settings has room, so that the task starts and fails with the reason. */
  #isFull(machine = ""): boolean {
    return on(machine, this.#holders).length >= (this.#tree.config.settings.machines[machine]?.slots ?? Infinity);
  }

  /** Whether the agent must stay in the queue for want of a slot. A task that has begun needs one only for a command. */
  #keepsWaiting(agent: Agent): boolean {
    const { machine, needsSlot } = agent.spec;
    return Boolean(needsSlot) && !this.#tasks.has(agent) && this.#isFull(machine);
  }

  check(agent: Agent, at: Moment): Blocked | undefined {
    if (at !== "start" || !this.#keepsWaiting(agent)) return undefined;
    return { code: "workspace", text: `waiting for a slot on ${agent.spec.machine}` };
  }

  /** For a task that leaves the queue. It takes its slot at once, so that the next in the queue finds it taken. */
  beginTask(user: SlotUser): void {
    this.#tasks.set(user.agent, user);
    this.takeIfFree(user);
  }

  /** Returns whether the user has a slot now. */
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
    this.#supervisor.reschedule();
    this.#makeRoom();
  }

  /** Gives back the slot of a user that will take none again. */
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
    const isQueuedForSlot = (agent: Agent): boolean => agent.spec.machine === spec.machine && this.#keepsWaiting(agent);
    if (status === "waiting") return waiting.length + [...this.#tree.state.queue].filter(isQueuedForSlot).length;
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

export class MachineShell implements SlotUser {
  readonly agent: Agent;
  readonly isForTask: boolean;
  readonly #parts: MachineParts;
  readonly #name: string;
  readonly #show: (activity: string | undefined) => void;
  readonly #ended = new AbortController();
  readonly #turns = new KeyedMutex();
  /** Whether the agent may have run a command in an earlier task. */
  readonly #hadCommands: boolean;
  #placement?: Placement;
  /** The placement of the agent's last command in this task. */
  #lastUsed?: Placement;

  /** `show` gets what it is waiting for, and then undefined. */
  constructor(parts: MachineParts, agent: Agent, isForTask: boolean, show: (activity: string | undefined) => void) {
    this.agent = agent;
    this.isForTask = isForTask;
    this.#parts = parts;
    this.#hadCommands = agent.totals.tool_calls > 0;
    this.#name = agent.spec.machine ?? "";
    this.#show = (activity) => {
      show(activity);
      parts.tree.updates.emit();
    };
    if (isForTask && agent.spec.needsSlot) parts.slots.beginTask(this);
  }

  #inTurn<Result>(job: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#turns.run("", job, signal);
  }

  async waitForSlot(signal: AbortSignal): Promise<void> {
    this.#show(`waiting for a slot on ${this.#name}`);
    await this.#parts.slots.take(this, anySignal(signal, this.#ended.signal)).finally(() => this.#show(undefined));
  }

  async #place(signal: AbortSignal): Promise<Placement> {
    const [{ tree, authority, copies }, { path, spec }] = [this.#parts, this.agent];
    const { config, root, state } = tree;
    // The set-up is a command too, so it must not run for an agent that may no longer.
    authority.configOf(this.agent, root.snapshot());
    const machine = machineNamed(config.settings, this.#name);
    const owner = worktreeOwner(state, path) ?? this.agent;
    try {
      await this.#leave();
      await this.waitForSlot(signal);
      const [worktree, { place }] = [worktreeOf(owner), await loadPlacement()];
      return (this.#placement = await place(worktree, (job) => copies.operations.inCopy(worktree, job), {
        machine: { ...machine, setup: machine.setup ?? config.settings.worktree.setup },
        agent: spec.id,
        project: config.place.cwd,
        signal,
        written: () => writtenInside(owner),
        onActivity: (text) => this.#show(`${this.#name}: ${text}`),
      }));
    } catch (cause) {
      throw new Error(`The machine ${this.#name} could not be used: ${errorText(cause)}`, { cause });
    } finally {
      this.#show(undefined);
    }
  }

  async #leave(): Promise<void> {
    await this.#placement?.close();
    this.#placement = undefined;
  }

  /** Comes before the first request, so that a machine that does not work costs no tokens. */
  async open(signal: AbortSignal): Promise<void> {
    await this.#inTurn(() => this.#place(anySignal(signal, this.#ended.signal)));
  }

  readonly exec: Exec = async (command, cwd, { onData, timeout, signal: given }) => {
    const signal = anySignal(given, this.#ended.signal);
    const tell = (text: string): unknown => onData(Buffer.from(`\n[${text}]\n`));
    const run = async (): Promise<number | "timeout"> => {
      const placement = this.#placement && !this.#placement.isLost ? this.#placement : await this.#place(signal);
      const hasMoved = this.#lastUsed ? this.#lastUsed !== placement : this.#hadCommands;
      this.#lastUsed = placement;
      const { PI_AGENT_PORT: port } = await this.#parts.copies.processes.variablesFor(this.agent.spec.id);
      const end = await placement
        .exec(`export PI_AGENT_PORT=${port}; ${command}`, cwd, { onData, timeout, signal })
        .catch((cause: unknown) => {
          throw new Error(connectionLost(this.#name, errorText(cause)), { cause });
        });
      if (hasMoved && this.isForTask) tell(placedAnew(this.#name));
      return end;
    };
    const end = await this.#inTurn(run, signal).catch((error: unknown) => {
      if (!signal.aborted) tell(errorText(error));
      return NOT_RUN;
    });
    if (signal.aborted) throw new Error("aborted");
    if (end === "timeout") throw new Error(`timeout:${timeout}`);
    return { exitCode: end };
  };

  /** Ends the placement and keeps the slot. After this, nothing of it writes to the worktree. It never rejects. */
  async disconnect(): Promise<void> {
    // Out of turn, since a command on a silent connection would keep its turn for a long while.
    await this.#placement?.close();
    await this.#inTurn(() => this.#leave());
  }

  stepAside(): void {
    void this.#inTurn(async () => {
      await this.#leave();
      this.#parts.slots.give(this);
    });
  }

  /** Ends the placement and gives the slot back. It never rejects. */
  async close(): Promise<void> {
    this.#ended.abort();
    await this.disconnect();
    this.#parts.slots.end(this);
  }
}
