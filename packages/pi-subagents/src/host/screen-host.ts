// A tree as the terminal interface sees it.
import { treeBudget } from "../core/budget.ts";
import { USER } from "../core/paths.ts";
import { type Agent, agentAt, isResumable, type State } from "../core/state.ts";
import { letterIn } from "../session/mailbox.ts";
import { display } from "../tui/display.ts";
import type { Host } from "../tui/host.ts";
import { closeAgent, resumeAgents, setBudget, stopAgents, tellAgents } from "./actions.ts";
import { diffOf } from "./checkouts.ts";
import type { Tree } from "./tree.ts";

/** Kept up from events, so that drawing never looks through all agents. The user's next prompt declines the offer. */
function trackHalted(tree: Tree, signal: AbortSignal): () => Set<Agent> {
  const halted = new Set<Agent>();
  let known: State | undefined;
  function review(agent: Agent): void {
    if (isResumable(agent) && (agent.reason === "budget" || agent.reason === "exit")) halted.add(agent);
    else halted.delete(agent);
  }
  const stops = [
    tree.subscribe((events) => {
      for (const { type, path } of events) if (type === "status") review(agentAt(tree.state, path));
    }),
    tree.root.subscribe((event) => {
      if (event.type !== "message_start" || event.message.role !== "user") return;
      halted.clear();
      tree.supervisor.stirred();
    }),
  ];
  for (const stop of stops) signal.addEventListener("abort", stop);
  return () => {
    // The state is replaced when another Pi has had the journal.
    if (known !== tree.state) {
      known = tree.state;
      halted.clear();
      known.agents.forEach(review);
    }
    return halted;
  };
}

function hostOf(tree: Tree, signal: AbortSignal): Host {
  const halted = trackHalted(tree, signal);
  return {
    cwd: tree.root.sessionManager.getCwd(),
    look() {
      const { state, supervisor, fault } = tree;
      const env = tree.env();
      const live = supervisor.live.bind(supervisor);
      const held = tree.delivery.isHeld;
      return { state, now: env.now, budget: treeBudget(state, env), held, fault, halted: halted(), live };
    },
    subscribe: (listener) => tree.subscribe(listener),
    transcript: ({ spec }) => tree.storage.transcripts.read(spec.id),
    onEntry: (listener) => tree.onEntry(listener),
    letterIn,
    renderers: (tool) => tree.root.getToolDefinition(tool),
    tell: (agent, text) => tellAgents(tree, [agent], text),
    stop: (agent) => stopAgents(tree, [agent]),
    async resume(agents, budget) {
      if (budget) setBudget(tree, budget);
      await resumeAgents(tree, agents);
    },
    diff: diffOf,
    close: (agent, changes) => closeAgent(tree, USER, agent, changes),
  };
}

/** Returns what opens the viewer. */
export function show(tree: Tree): () => void {
  const bound = tree.binding.current;
  return bound ? display(hostOf(tree, bound.signal), bound.ctx.ui, bound.signal) : () => undefined;
}
