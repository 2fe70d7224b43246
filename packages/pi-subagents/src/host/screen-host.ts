// A tree as the terminal interface sees it.
import { reportIn } from "../core/answers.ts";
import { treeBudget } from "../core/budget.ts";
import { USER } from "../core/paths.ts";
import { type Agent, agentAt, canContinue, isUnfinished, type State, type Task } from "../core/state.ts";
import { errorText } from "../core/text.ts";
import { letterIn } from "../session/mailbox.ts";
import { display } from "../tui/display.ts";
import type { Host, Sight } from "../tui/host.ts";
import { gist } from "../tui/lines.ts";
import { ROWS } from "../tui/widget.ts";
import { closeAgent, resumeAgents, setBudget, stopAgents, tellAgents } from "./actions.ts";
import { diffOf } from "./checkouts.ts";
import { recall } from "./recall.ts";
import { titlesOf } from "./titles.ts";
import type { Tree } from "./tree.ts";

/** Kept up from events, so that drawing never looks through all agents. The user's next prompt declines the offer. */
function track(tree: Tree, signal: AbortSignal): () => Pick<Sight, "halted" | "recent" | "answer"> {
  const halted = new Set<Agent>();
  const answers = new WeakMap<Task, string>();
  let recent: Agent[] = [];
  let known: State | undefined;
  function review(agent: Agent): void {
    if (canContinue(agent) && ["budget", "task-budget", "exit"].includes(agent.reason ?? "")) halted.add(agent);
    else halted.delete(agent);
  }
  function answer({ spec, task }: Agent): string {
    try {
      if (!answers.has(task))
        answers.set(task, gist(reportIn(recall(tree.storage.transcripts.read(spec.id).entries, task.round).replies)));
    } catch (error) {
      answers.set(task, errorText(error));
    }
    return answers.get(task) ?? "";
  }
  const stops = [
    tree.subscribe((events) => {
      for (const event of events) {
        if (event.type === "status") {
          const agent = agentAt(tree.state, event.path);
          review(agent);
          if (!isUnfinished(agent.status)) recent = [...new Set([agent, ...recent])].slice(0, ROWS);
        } else if (event.type === "mail" && event.mail.status === "completed") {
          // This saves reading its transcript. Mail that is passed on may be from an earlier task.
          const { task, status } = agentAt(tree.state, event.mail.from);
          if (status === "completed" && events.some(({ type, path }) => type === "status" && path === event.mail.from))
            answers.set(task, gist(event.mail.text));
        }
      }
      if (!tree.state.unfinished.size) recent = [];
    }),
    tree.root.subscribe((event) => {
      if (event.type !== "message_start" || event.message.role !== "user") return;
      halted.clear();
      recent = [];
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
    return { halted, recent, answer };
  };
}

function hostOf(tree: Tree, signal: AbortSignal): Host {
  const tracked = track(tree, signal);
  const colour = ({ spec }: Agent): string | undefined => tree.config.roles.get(spec.role.toLowerCase())?.color;
  return {
    cwd: tree.root.sessionManager.getCwd(),
    look() {
      const { state, supervisor, fault } = tree;
      const env = tree.env();
      const live = supervisor.live.bind(supervisor);
      const held = tree.delivery.isHeld;
      const titles = (agents: Agent[]): string[] => titlesOf(tree, agents);
      return { state, now: env.now, budget: treeBudget(state, env), held, fault, live, colour, titles, ...tracked() };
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
