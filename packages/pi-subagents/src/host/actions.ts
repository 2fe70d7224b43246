// What can be done to an agent that exists, by a model through its tools or by the user.
import type { Status } from "../core/events.ts";
import { depthOf, ROOT, USER } from "../core/paths.ts";
import type { TreeBudget } from "../core/spec.ts";
import { type Agent, descendants, isDone, isResumable, isUnfinished } from "../core/state.ts";
import { CONTINUE, followUp } from "../core/tasks.ts";
import { listed, oneLine } from "../core/text.ts";
import { canWrite, hasShell } from "../session/authority.ts";
import { ceilingOf, rootTools } from "./ceiling.ts";
import { settleChanges } from "./checkouts.ts";
import { assertStartable, spawnAgent } from "./spawning.ts";
import type { Tree } from "./tree.ts";

const QUOTED_CHARS = 2000;

export function assertWritable(tree: Tree): void {
  if (tree.fault) throw new Error(tree.fault);
}

/** Merging writes the caller's files, so it takes what writing them would, or the user's grant to the role. */
export function assertMayApply(tree: Tree, caller: string, agent: Agent): void {
  if (caller === USER || !agent.spec.worktree) return;
  const grant = tree.config.roles.get(agent.spec.role.toLowerCase())?.grant ?? [];
  if (canWrite(ceilingOf(tree, caller, rootTools(tree))) || canWrite(grant) || hasShell(grant)) return;
  throw new Error(
    `You cannot edit files, so you cannot apply the changes of ${agent.path}. The user can, from /agents.`,
  );
}

export function assertMaySettle(tree: Tree, caller: string, agent: Agent, changes: string): void {
  if (changes === "discard" && !agent.spec.worktree && agent.changed.size) {
    throw new Error(
      `${agent.path} has no worktree, so its edits are already in your files: ${listed([...agent.changed], 20)}.`,
    );
  }
  if (changes === "apply") assertMayApply(tree, caller, agent);
}

export async function closeAgent(
  tree: Tree,
  caller: string,
  agent: Agent,
  changes: "keep" | "apply" | "discard",
): Promise<{
  previous_status: Status;
  changed_files: string[];
  partial_output?: string;
  messages?: string[];
  mailId?: string;
}> {
  assertWritable(tree);
  assertMaySettle(tree, caller, agent, changes);
  const previous = agent.status;
  const ending = tree.supervisor.stop([agent], caller, "closed").get(agent);
  await settleChanges(tree, agent, changes);
  if (caller === USER && changes !== "keep") {
    tree.supervisor.notify(ROOT, `The user closed ${agent.path} and chose to ${changes} its changes.`);
  }
  return {
    previous_status: previous,
    changed_files: [...agent.changed],
    partial_output: ending?.text || undefined,
    messages: ending?.messages.length ? ending.messages : undefined,
    mailId: ending?.mailId,
  };
}

/** Stops the agents and their descendants for the user. Returns how many were at work. */
export function stopAgents(tree: Tree, agents: Agent[]): number {
  assertWritable(tree);
  const before = tree.state.unfinished.size;
  tree.supervisor.stop(agents, USER, "interrupted");
  return before - tree.state.unfinished.size;
}

/** Continues the agents for the user, each with those of its descendants that were cut short. Returns them all. */
export async function resumeAgents(tree: Tree, agents: Agent[]): Promise<Agent[]> {
  await assertStartable(tree, USER);
  const all = new Set(agents.flatMap((agent) => [agent, ...descendants(agent).filter(isResumable)]));
  const stopped = [...all].filter(({ status }) => !isUnfinished(status));
  const verb = stopped.some(({ reason }) => reason === "user") ? "stopped and then continued" : "continued";
  // Children first, so that each parent finds them at work. All are queued before any of them runs.
  for (const agent of stopped.toSorted((a, b) => depthOf(b.path) - depthOf(a.path))) {
    const owner = isDone(agent) ? USER : agent.task.by;
    tree.supervisor.commit(followUp(tree.state, tree.env(), agent, USER, CONTINUE, owner));
  }
  if (stopped.length)
    tree.supervisor.notify(
      ROOT,
      `The user ${verb} ${listed(
        stopped.map(({ path }) => path),
        20,
      )}.`,
    );
  return stopped;
}

/** The user's words steer an agent that is at work, and are a new task for one that is not. */
export async function tellAgents(tree: Tree, agents: Agent[], text: string): Promise<void> {
  await (agents.every(({ status }) => isUnfinished(status)) ? assertWritable(tree) : assertStartable(tree, USER));
  for (const agent of agents) {
    if (isUnfinished(agent.status)) tree.supervisor.send(USER, agent, text);
    else tree.supervisor.commit(followUp(tree.state, tree.env(), agent, USER, text));
  }
  const paths = agents.map(({ path }) => path);
  tree.supervisor.notify(ROOT, `The user wrote directly to ${listed(paths, 20)}: ${oneLine(text, QUOTED_CHARS)}`);
}

/** Returns the agent, and the tools of its role that root lacks. */
export function runRole(tree: Tree, role: string, task: string): Promise<{ agent: Agent; withheld: string[] }> {
  return spawnAgent(
    tree,
    { parent: ROOT, by: USER, signal: tree.starts },
    { agent_type: role, message: task },
    (agent, { withheld }) => {
      tree.supervisor.notify(ROOT, `The user started ${agent.path} with this task: ${oneLine(task, QUOTED_CHARS)}`);
      return { agent, withheld };
    },
  );
}

/** Keys that are left out stay as they are. It continues no agent by itself. */
export function setBudget(tree: Tree, budget: TreeBudget): void {
  assertWritable(tree);
  tree.supervisor.commit([{ type: "budget", path: ROOT, budget }]);
}
