// Wraps an agent's workspace so that its commands and its check run on its machine.
import type { Changes } from "../../api/agents.ts";
import { anySignal, KeyedMutex } from "../../base/waiting.ts";
import type { Agent } from "../../core/state.ts";
import type { Progress } from "../../kernel/progress.ts";
import type { Supervisor } from "../../kernel/supervisor.ts";
import type { OpenWorkspace, Workspace } from "../../kernel/workspace.ts";
import { hasShell } from "../../policy/tools.ts";
import { type MachineParts, MachineShell } from "./shell.ts";
import { describeMachine } from "./texts.ts";

/** Ends an attempt at an apply whose check would have to wait for a slot. */
class NoFreeSlot extends Error {}

/** An apply that is under way: the shell that it keeps for all its checks, and what that is waiting for. */
interface Apply {
  shell: MachineShell;
  wait?: string;
}

export class Machines {
  readonly #parts: MachineParts;
  readonly #supervisor: Supervisor;
  readonly #applies = new Map<Agent, Apply>();
  /** The applies of one agent share its entry there, so they take turns. */
  readonly #turns = new KeyedMutex();

  constructor(parts: MachineParts, supervisor: Supervisor) {
    this.#parts = parts;
    this.#supervisor = supervisor;
  }

  wrap(agent: Agent, inner: Workspace): Workspace {
    const { machine, id } = agent.spec;
    if (!machine) return inner;
    const { changes } = inner;
    return {
      prompt: (tools) => [...inner.prompt(tools), ...(hasShell(tools) ? [describeMachine(machine)] : [])],
      open: (signal, progress) =>
        progress
          ? this.#openForTask(agent, inner.open(signal, progress), signal, progress)
          : this.#openForCheck(agent, inner.open(signal), signal),
      // The set-up runs there, in each placement.
      setUpShell: "elsewhere",
      changes: {
        ...changes,
        settle: (decision, how) => {
          if (decision !== "apply") return changes.settle(decision, how);
          const signal = anySignal(this.#supervisor.startSignal, how.signal);
          const attempt = (): Promise<Changes> => changes.settle(decision, { ...how, signal });
          return this.#turns.run(id, () => this.#apply(agent, attempt, signal), signal);
        },
        view: () => {
          const { running, worktree } = changes.view();
          const activity = this.#applies.get(agent)?.wait ?? worktree?.activity;
          return { running, worktree: worktree && { ...worktree, activity } };
        },
      },
    };
  }

  #openForTask(agent: Agent, inner: OpenWorkspace, signal: AbortSignal, progress: Progress): OpenWorkspace {
    const shell = new MachineShell(this.#parts, agent, true, (text) => (progress.workspaceWait = text));
    return {
      ...inner,
      exec: shell.exec,
      connect: async () => {
        await inner.connect?.();
        if (!agent.spec.needsSlot) return;
        await shell.open(signal);
        // The wait for a machine is not the task's time, unless the task is taken up again and must keep what it has used.
        const { path, task } = agent;
        if (!task.turns && !task.left && !signal.aborted)
          this.#supervisor.recordFact([{ type: "task", path, by: task.by }]);
      },
      async close() {
        await inner.close?.();
        await shell.close();
      },
    };
  }

  #openForCheck(agent: Agent, inner: OpenWorkspace, signal: AbortSignal): OpenWorkspace {
    const ofApply = this.#applies.get(agent)?.shell;
    const shell = ofApply ?? new MachineShell(this.#parts, agent, false, () => undefined);
    return {
      ...inner,
      exec: shell.exec,
      connect: async () => {
        if (ofApply && !this.#parts.slots.takeIfFree(ofApply)) throw new NoFreeSlot();
        await inner.connect?.();
        await shell.open(signal);
      },
      async close() {
        await inner.close?.();
        await (ofApply ? ofApply.disconnect() : shell.close());
      },
    };
  }

  /** Whoever has the slot may be waiting for the folders, so an apply lets go of them while it waits for a slot. */
  async #apply(agent: Agent, attempt: () => Promise<Changes>, stopped: AbortSignal): Promise<Changes> {
    const apply: Apply = { shell: new MachineShell(this.#parts, agent, false, (text) => (apply.wait = text)) };
    this.#applies.set(agent, apply);
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof NoFreeSlot)) throw error;
      await apply.shell.waitForSlot(stopped);
      return await attempt();
    } finally {
      this.#applies.delete(agent);
      await apply.shell.close();
    }
  }
}
