// Root's turns that mail has started. Nobody may be watching those, so they count against the agents' budget.
import type { Usage } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { ROOT } from "../api/paths.ts";
import { spentBudget, treeBudget } from "../core/budget.ts";
import type { Supervisor } from "../kernel/supervisor.ts";
import type { Tree } from "../kernel/tree.ts";
import { estimatedUsage, spendOf } from "./spend.ts";

/** Once the budget is spent: one to look at how things stand, and one to say so. */
const LAST_REQUESTS = 2;

export class WokenTurns {
  readonly #tree: Tree;
  readonly #supervisor: Supervisor;
  readonly #session: AgentSession;
  #isWoken = false;
  #wasStopped = false;
  /** The requests that root has made since this budget was spent. */
  #over?: { budget: string; requests: number };

  constructor(tree: Tree, supervisor: Supervisor, session: AgentSession) {
    this.#supervisor = supervisor;
    this.#tree = tree;
    this.#session = session;
    session.subscribe((event) => {
      if (event.type === "message_start" && event.message.role === "user") this.#isWoken = false;
      if (!this.#isWoken || tree.readOnlyReason) return;
      const { model } = session;
      if (event.type === "compaction_end") this.#charge(model?.provider ?? "", event.result?.usage);
      if (event.type !== "message_end") return;
      const { message } = event;
      if (message.role === "toolResult") this.#charge("tools", message.usage);
      if (message.role !== "assistant") return;
      const hasSaid = message.content.some((part) => part.type !== "text" || part.text);
      const estimated = model && hasSaid ? estimatedUsage(model, session.messages, message) : undefined;
      this.#charge(message.provider, estimated ?? message.usage, estimated && true);
    });
  }

  #charge(provider: string, usage: Usage | undefined, estimated?: boolean): void {
    if (!usage) return;
    const spend = spendOf(this.#session, provider, usage, { source: "request", toolCalls: 0, estimated });
    this.#supervisor.recordFact([{ type: "woken", path: ROOT, spend }]);
  }

  /** Undefined while the budget lasts. */
  #overrun(): { reading: string; count: { requests: number } } | undefined {
    const [{ state }, env] = [this.#tree, this.#tree.env()];
    const [reading, budget] = [spentBudget(state, env), JSON.stringify(treeBudget(state, env))];
    if (!reading) return undefined;
    if (this.#over?.budget !== budget) this.#over = { budget, requests: 0 };
    return { reading, count: this.#over };
  }

  /** Returns whether root may be woken. The turn counts until `end`, or until the user speaks in it. */
  begin(): boolean {
    if (this.#overrun()?.count.requests) return false;
    return (this.#isWoken = true);
  }

  /** Returns whether the budget stopped the turn, which looks to Pi like the user's Esc. */
  end(): boolean {
    const wasStopped = this.#wasStopped;
    this.#isWoken = this.#wasStopped = false;
    return wasStopped;
  }

  /** Comes before each of root's requests, and ends a turn that has gone past the budget. */
  admit(): void {
    const overrun = this.#isWoken && !this.#tree.readOnlyReason && this.#overrun();
    if (!overrun) return;
    const spent = `The agents' budget is spent (${overrun.reading})`;
    if (++overrun.count.requests === 1) {
      const text = `${spent}, and this turn counts against it. Tell the user how things stand, and end your turn.`;
      this.#supervisor.notify(ROOT, text, { forUser: `${spent}. To raise it: /agents budget` });
    }
    if (overrun.count.requests <= LAST_REQUESTS) return;
    this.#tree.root.warn(`${spent}, so the turn that their mail started was stopped.`);
    this.#wasStopped = true;
    // Aborting first keeps Pi from treating the error as one to retry.
    void this.#session.abort();
    throw new Error("Stopped.");
  }
}
