// Decides whether an agent may start, and whether it may make its next request. Each reason to wait is a gate.
import { chargeOf } from "../core/apply.ts";
import { spentBudget } from "../core/budget.ts";
import { type Agent, agentAt, type Charge, isWorkflow } from "../core/state.ts";
import type { Tree } from "./tree.ts";

/** Why an agent waits. Rules go by `code`, and the screen shows `text`. */
export interface Blocked {
  code:
    | "slot"
    | "budget"
    | "suspended"
    | "dialog"
    | "question"
    | "agents"
    | "workspace"
    | "usage-limit"
    | "retry"
    | "stalled";
  text: string;
  /** The agent will not go on until the user acts. */
  needsUser?: boolean;
  /** When to ask the gate again. Without it, that is at the next `reschedule` or the end of a request. */
  retryAt?: number;
}

/** `start` is when a queued agent would begin or go on with its task. */
export type Moment = "start" | "request";

/** One reason to keep an agent waiting. */
export interface Gate {
  /** Why the agent must wait, if it must. This must change nothing, since the screen asks too. */
  check(agent: Agent, at: Moment): Blocked | undefined;
  /** The agent has passed every gate. For a request of about `tokens`, it may return a function to call at its end. */
  enter?(agent: Agent, at: Moment, tokens: number): (() => void) | void;
  /** Called when the user resumes the agent, and so thinks that the reason to wait is gone. */
  retry?(agent: Agent): void;
  /** Whether it would keep back any agent on this model. */
  blocksModel?(model: string): boolean;
}

export const NO_SLOT: Blocked = { code: "slot", text: "waiting for a slot" };

/** A long reply, such as a report after a few short calls. Every request is taken to get one. */
const LONG_REPLY_TOKENS = 32_000;

export class Scheduler {
  /** The gates are asked in turn, and the limits on running agents after them. */
  readonly gates: Gate[] = [];
  readonly #tree: Tree;
  readonly #closingProcesses: () => number;
  readonly #sleepers = new Set<() => void>();

  /** `closingProcesses` counts the processes whose task is over, and that still load the computer. */
  constructor(tree: Tree, closingProcesses: () => number) {
    this.#tree = tree;
    this.#closingProcesses = closingProcesses;
  }

  blocked(agent: Agent, at: Moment): Blocked | undefined {
    for (const gate of this.gates) {
      const blocked = gate.check(agent, at);
      if (blocked) return blocked;
    }
    return at === "start" && !this.#hasSlotFor(agent) ? NO_SLOT : undefined;
  }

  get #isFull(): boolean {
    const { state, config } = this.#tree;
    return state.counts.running - state.running.script >= config.settings.limits.concurrency;
  }

  #hasSlotFor(agent: Agent): boolean {
    const { state, config } = this.#tree;
    if (isWorkflow(agent)) return true;
    if (agent.spec.runner !== "process") return !this.#isFull;
    return !this.#isFull && state.running.process + this.#closingProcesses() < config.settings.limits.processes;
  }

  /** The queued agent that starts next, if any may. */
  next(): Agent | undefined {
    const { queuedWorkflows, queue } = this.#tree.state;
    for (const agents of this.#isFull ? [queuedWorkflows] : [queuedWorkflows, queue]) {
      for (const agent of agents) if (!this.blocked(agent, "start")) return agent;
    }
    return undefined;
  }

  /** Lets the agent through every gate. Returns a function to call once, when its request is over. */
  enter(agent: Agent, at: Moment, tokens = 0): () => void {
    const leaving = this.gates.map((gate) => gate.enter?.(agent, at, tokens));
    return () => {
      for (const leave of leaving) leave?.();
      this.wakeAll();
    };
  }

  blocksModel(model: string): boolean {
    return this.gates.some((gate) => gate.blocksModel?.(model));
  }

  retry(agent: Agent): void {
    for (const gate of this.gates) gate.retry?.(agent);
  }

  /** Calls `wake` when the gate may have opened. Returns a function that cancels that. */
  watch({ retryAt }: Blocked, wake: () => void): () => void {
    const { clock } = this.#tree;
    if (retryAt !== undefined) return clock.after(retryAt - clock.now(), wake);
    this.#sleepers.add(wake);
    return () => void this.#sleepers.delete(wake);
  }

  wakeAll(): void {
    for (const wake of this.#sleepers) wake();
  }
}

/** The gate of the tree's budget. Requests that have been sent and not yet billed count against it at an estimate. */
export class InFlight implements Gate {
  readonly #tree: Tree;
  readonly #requests = new Set<Charge>();
  /** By model: its last answered request, and the most tokens that it has written in one reply. */
  readonly #seen = new Map<string, { last: Charge; longest: number }>();

  constructor(tree: Tree) {
    this.#tree = tree;
    tree.events.add((events) => {
      for (const event of events) {
        if (event.type !== "spent" || event.spend.source !== "turn") continue;
        const { model } = agentAt(tree.state, event.path).spec;
        const longest = Math.max(this.#seen.get(model)?.longest ?? 0, event.spend.usage.output);
        this.#seen.set(model, { last: chargeOf(event.spend), longest });
      }
    });
  }

  /** A budget that is spent already keeps nobody waiting: it pauses them. */
  check(_agent: Agent, at: Moment): Blocked | undefined {
    if (at !== "request") return undefined;
    const [{ state }, env] = [this.#tree, this.#tree.env()];
    const expected = { cost: 0, tokens: 0 };
    for (const { cost, tokens } of this.#requests) {
      expected.cost += cost;
      expected.tokens += tokens;
    }
    if (spentBudget(state, env) || !spentBudget(state, env, expected)) return undefined;
    return { code: "budget", text: "waiting: the requests under way may use up the budget" };
  }

  /** Input is priced as if the cache were missed, since it may be. */
  enter({ spec }: Agent, at: Moment, input: number): (() => void) | undefined {
    if (at !== "request") return undefined;
    const model = this.#tree.root.model(spec.model);
    const { last = { cost: 0, tokens: 0 }, longest = 0 } = this.#seen.get(spec.model) ?? {};
    const output = Math.max(longest, Math.min(model?.maxOutput ?? 0, LONG_REPLY_TOKENS));
    const cost = model ? (input * model.price.input + output * model.price.output) / 1e6 : 0;
    const estimate = { cost: Math.max(cost, last.cost), tokens: Math.max(input + output, last.tokens) };
    this.#requests.add(estimate);
    return () => void this.#requests.delete(estimate);
  }
}
