// An agent's shell on its machine, for one task, check or apply: a slot, and a placement that is replaced when it is lost.
import { parentOf } from "../api/paths.ts";
import { KeyedMutex } from "../base/keyed-mutex.ts";
import { errorText } from "../base/text.ts";
import { connectionLost, placedAnew } from "../core/machine.ts";
import { type Agent, worktreeOwner } from "../core/state.ts";
import { machineNamed } from "../policy/machines.ts";
import { equipmentFor, roleOf } from "./authority.ts";
import { worktreeOf, writtenInside } from "./copies.ts";
import type { Engine } from "./engine.ts";
import type { Placement, RemoteShell } from "./machine-port.ts";
import type { SlotUser } from "./slots.ts";

/** As `ssh` has it for a failure that is not the command's. */
const NOT_RUN = 255;

export class MachineShell implements SlotUser {
  readonly agent: Agent;
  readonly isForTask: boolean;
  readonly #engine: Engine;
  readonly #name: string;
  readonly #show: (activity: string | undefined) => void;
  readonly #ended = new AbortController();
  readonly #turns = new KeyedMutex();
  /** Whether it may have run a command in an earlier task. */
  readonly #hadCommands: boolean;
  #placement?: Placement;
  /** The placement of the agent's last command in this task. */
  #lastUsed?: Placement;

  /** `show` gets what it is waiting for, and then undefined. */
  constructor(engine: Engine, agent: Agent, isForTask: boolean, show: (activity: string | undefined) => void) {
    this.agent = agent;
    this.isForTask = isForTask;
    this.#engine = engine;
    this.#hadCommands = agent.totals.tool_calls > 0;
    this.#name = agent.spec.machine ?? "";
    this.#show = (activity) => {
      show(activity);
      engine.changes.emit([]);
    };
    if (isForTask && agent.spec.needsSlot) engine.slots.beginTask(this);
  }

  #inTurn<Result>(job: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#turns.run("", job, signal);
  }

  #orEnd(signal: AbortSignal | undefined): AbortSignal {
    return signal ? AbortSignal.any([signal, this.#ended.signal]) : this.#ended.signal;
  }

  async waitForSlot(signal: AbortSignal): Promise<void> {
    this.#show(`waiting for a slot on ${this.#name}`);
    await this.#engine.slots.take(this, this.#orEnd(signal)).finally(() => this.#show(undefined));
  }

  async #place(signal: AbortSignal): Promise<Placement> {
    const [{ config, ports, state }, { path, spec }] = [this.#engine, this.agent];
    // The set-up is a command too, so it must not run for an agent that may no longer.
    equipmentFor(this.#engine, ports.root.snapshot(), parentOf(path), roleOf(this.#engine, this.agent), spec.check);
    const machine = machineNamed(config.settings, this.#name);
    const owner = worktreeOwner(state, path) ?? this.agent;
    try {
      await this.#leave();
      await this.waitForSlot(signal);
      return (this.#placement = await ports.workspaces.place(worktreeOf(owner), {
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
    await this.#inTurn(() => this.#place(this.#orEnd(signal)));
  }

  readonly exec: RemoteShell = async (command, cwd, { onData, timeout, signal: given }) => {
    const signal = this.#orEnd(given);
    const note = (text: string): unknown => onData(Buffer.from(`\n[${text}]\n`));
    const run = async (): Promise<number | "timeout"> => {
      const placement = this.#placement && !this.#placement.isLost ? this.#placement : await this.#place(signal);
      const hasMoved = this.#lastUsed ? this.#lastUsed !== placement : this.#hadCommands;
      this.#lastUsed = placement;
      const { PI_AGENT_PORT: port } = await this.#engine.ports.workspaces.processes.variablesFor(this.agent.spec.id);
      const end = await placement
        .exec(`export PI_AGENT_PORT=${port}; ${command}`, cwd, { onData, timeout, signal })
        .catch((cause: unknown) => {
          throw new Error(connectionLost(this.#name, errorText(cause)), { cause });
        });
      if (hasMoved && this.isForTask) note(placedAnew(this.#name));
      return end;
    };
    const end = await this.#inTurn(run, signal).catch((error: unknown) => {
      if (!signal.aborted) note(errorText(error));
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
      this.#engine.slots.give(this);
    });
  }

  /** It never rejects. */
  async close(): Promise<void> {
    this.#ended.abort();
    await this.disconnect();
    this.#engine.slots.end(this);
  }
}
