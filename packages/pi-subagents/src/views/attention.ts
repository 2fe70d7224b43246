// Which agents matter most to the user now. It is kept up from events, so that it never looks through all agents.
import {
  type Agent,
  agentAt,
  ancestors,
  awaitsProvider,
  canContinue,
  hasUnapplied,
  isUnfinished,
  isWorkflow,
  type State,
} from "../core/state.ts";
import type { Supervisor } from "../kernel/supervisor.ts";
import type { Tree } from "../kernel/tree.ts";

const RECENT = 7;
/** A result keeps its place however many agents are at work. */
const RESULT_ROWS = 2;

export class AttentionTracker {
  readonly #tree: Tree;
  readonly #supervisor: Supervisor;
  /** The agents that a budget or Pi's exit has stopped. */
  readonly #halted = new Set<Agent>();
  /** The last few agents that stopped beside others still at work. */
  #recent: Agent[] = [];
  #known?: State;
  #unapplied?: { state: State; agents: Set<Agent> };

  constructor(tree: Tree, supervisor: Supervisor) {
    this.#tree = tree;
    this.#supervisor = supervisor;
    tree.events.add((events) => {
      for (const { path } of events.filter(({ type }) => type === "status")) {
        const agent = agentAt(tree.state, path);
        this.#review(agent);
        if (!isUnfinished(agent.status)) this.#recent = [...new Set([agent, ...this.#recent])].slice(0, RECENT);
      }
      for (const { path } of events.filter(({ type }) => type === "changed" || type === "worktree")) {
        const agent = agentAt(tree.state, path);
        this.#unapplied?.agents[hasUnapplied(agent) ? "add" : "delete"](agent);
      }
      if (!tree.state.unfinished.size) this.#recent = [];
    });
  }

  /** The user has sent a prompt, which declines the offer to continue. */
  dismiss(): void {
    this.#known = this.#tree.state;
    this.#halted.clear();
    this.#recent = [];
    this.#tree.updates.emit();
  }

  #review(agent: Agent): void {
    const isHalted = canContinue(agent) && ["budget", "task-budget", "exit"].includes(agent.reason ?? "");
    this.#halted[isHalted ? "add" : "delete"](agent);
  }

  get halted(): Agent[] {
    // The state is replaced when another Pi has had the journal.
    if (this.#known !== this.#tree.state) {
      this.#known = this.#tree.state;
      this.#halted.clear();
      for (const agent of this.#known.agents.values()) this.#review(agent);
    }
    return [...this.#halted];
  }

  /** The stopped agents whose changes wait for a decision. */
  get unapplied(): Agent[] {
    const { state } = this.#tree;
    if (this.#unapplied?.state !== state) {
      this.#unapplied = { state, agents: new Set([...state.agents.values()].filter(hasUnapplied)) };
    }
    const isLeftToWorkflow = ({ path }: Agent): boolean =>
      ancestors(state, path).some((above) => isWorkflow(above) && isUnfinished(above.status));
    return [...this.#unapplied.agents].filter((agent) => !isUnfinished(agent.status) && !isLeftToWorkflow(agent));
  }

  /** The agents to show, the most pressing first. */
  pressing(max: number): Agent[] {
    const [{ state }, supervisor] = [this.#tree, this.#supervisor];
    const atWork = [...state.unfinished];
    const results = new Set<Agent>();
    for (const { from, kind } of state.root.inbox.values()) {
      const agent = state.agents.get(from);
      if (agent && kind !== "NOTICE" && results.add(agent).size >= max) break;
    }
    const agents = new Set([
      ...atWork.filter((agent) => supervisor.progressOf(agent)?.dialogs || supervisor.waits.questionForUser(agent)),
      ...[...results].slice(0, RESULT_ROWS),
      ...atWork.filter(({ status }) => status !== "queued"),
      ...atWork.filter(awaitsProvider),
      ...this.halted,
      ...results,
      ...atWork,
      ...this.#recent,
    ]);
    return [...agents].slice(0, max);
  }
}
