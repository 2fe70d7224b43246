// What only the person may do to agents.
import { depthOf, ROOT, USER } from "../api/paths.ts";
import type { UserControls } from "../api/user.ts";
import { listed } from "../base/text.ts";
import { userDid } from "../core/notices.ts";
import {
  type Agent,
  agentAt,
  ancestors,
  awaitsProvider,
  descendants,
  isDone,
  isResumable,
  isUnfinished,
  isWorkflow,
} from "../core/state.ts";
import { CARRYING_ON, followUp, nextTask } from "../core/tasks.ts";
import type { Kernel } from "./kernel.ts";
import type { WorkspaceChanges } from "./workspace.ts";

type Parts = Pick<Kernel, "tree" | "supervisor" | "lifecycle" | "moves" | "workspaceOf">;

async function resume(
  { tree, supervisor, lifecycle, moves }: Parts,
  paths: string[],
  model?: string,
): Promise<string[]> {
  await lifecycle.assertStartable();
  const [{ state }, { scheduler }] = [tree, supervisor];
  const isLimited = (agent: Agent): boolean => scheduler.blocked(agent, "start")?.code === "usage-limit";
  const tops = paths.map((path) => agentAt(state, path));
  const all = new Set(
    tops.flatMap((agent) => [
      agent,
      ...descendants(agent).filter((below) => isResumable(below) || awaitsProvider(below)),
    ]),
  );
  // A workflow continues those of its agents that it still needs.
  const isLeftToWorkflow = ({ path }: Agent): boolean =>
    ancestors(state, path)
      .slice(0, 1)
      .some((parent) => isWorkflow(parent) && all.has(parent) && !isUnfinished(parent.status));
  const stopped = [...all].filter((agent) => !isUnfinished(agent.status) && !isLeftToWorkflow(agent));
  const limited = [...all].filter((agent) => awaitsProvider(agent) || (agent.status === "queued" && isLimited(agent)));
  // Parents that wait for these would run into the same limit as soon as they hear from them.
  const waiting = limited
    .flatMap(({ path }) => ancestors(state, path))
    .filter(({ status, spec }) => status === "waiting" && scheduler.blocksModel(spec.model));
  // Worked out first, so that one history that does not fit leaves every agent as it is.
  const movesOf = new Map([...new Set([...all, ...waiting])].map((agent) => [agent, moves.asked(agent, model)]));
  for (const agent of [...stopped, ...limited]) if (!movesOf.get(agent)?.length) scheduler.retry(agent);
  const byUser = new Set(stopped.filter(({ reason }) => reason === "user"));
  // Children first, so that each parent finds them at work. All are queued before any of them runs.
  for (const agent of stopped.toSorted((a, b) => depthOf(b.path) - depthOf(a.path))) {
    // A workflow that is not continued with it will not collect its result.
    const isForUser = isDone(agent) || isWorkflow(state.agents.get(agent.task.by));
    const task = followUp(state, tree.env(), agent, USER, CARRYING_ON, isForUser ? USER : agent.task.by);
    supervisor.recordOrRefuse([...task, ...(movesOf.get(agent) ?? [])]);
  }
  const moved = [...movesOf.keys()].filter((agent) => !stopped.includes(agent) && movesOf.get(agent)?.length);
  supervisor.recordOrRefuse(moved.flatMap((agent) => movesOf.get(agent) ?? []));
  supervisor.reschedule();
  const resumed = [...new Set([...stopped, ...limited, ...moved])];
  const verbOf = (agent: Agent): string => (byUser.has(agent) ? "stopped and then continued" : "continued");
  for (const [verb, agents] of Map.groupBy(resumed, verbOf)) {
    supervisor.tellRoot(
      userDid(
        verb,
        agents.map(({ path }) => path),
        model ? ` on ${model}.` : ".",
      ),
    );
  }
  return resumed.map(({ path }) => path);
}

async function tell(
  { tree, supervisor, lifecycle, workspaceOf }: Parts,
  paths: string[],
  text: string,
  news = userDid("wrote directly to", paths, `: ${text}`),
): Promise<void> {
  if (paths.some((path) => !isUnfinished(agentAt(tree.state, path).status))) await lifecycle.assertStartable();
  tree.assertWritable();
  const agents = paths.map((path) => agentAt(tree.state, path));
  for (const agent of agents.filter((each) => agents.length === 1 || !isWorkflow(each))) {
    if (isUnfinished(agent.status)) supervisor.send(USER, agent, text);
    else
      supervisor.recordOrRefuse(
        followUp(tree.state, tree.env(), agent, USER, nextTask(text, workspaceOf(agent).changes.howToFix())),
      );
  }
  supervisor.tellRoot(news);
}

export function userActions(
  parts: Parts,
): Pick<UserControls, "refresh" | "tell" | "resume" | "applyAnyway" | "askToFix" | "undo" | "stopAll" | "setBudget"> {
  const { tree, supervisor, lifecycle } = parts;
  function changesAt(path: string): WorkspaceChanges {
    tree.assertWritable();
    return parts.workspaceOf(agentAt(tree.state, path)).changes;
  }
  return {
    refresh: () => lifecycle.refresh(),
    tell: (paths, text) => tell(parts, paths, text),
    resume: (paths, model) => resume(parts, paths, model),
    async applyAnyway(path) {
      const outcome = await changesAt(path).settle("apply", { caller: USER, isForced: true });
      supervisor.tellRoot(userDid("applied the changes of", [path], ` as they were. ${outcome.note ?? ""}`));
      return outcome;
    },
    async askToFix(path) {
      const news = userDid("asked", [path], " to fix what kept its changes from being applied.");
      await tell(parts, [path], changesAt(path).howToFix(), news);
    },
    async undo(path) {
      const files = await changesAt(path).undo();
      if (files.length) supervisor.tellRoot(userDid("undid the changes of", [path], ` in ${listed(files, 10)}.`));
      return files;
    },
    stopAll() {
      supervisor.cancelStarts("The user stopped all agents. Start no more unless they ask for it.");
      tree.assertWritable();
      supervisor.stop(tree.state.root.children, USER, "interrupted");
    },
    setBudget(budget) {
      tree.assertWritable();
      supervisor.recordOrRefuse([{ type: "budget", path: ROOT, budget }]);
      supervisor.reschedule();
    },
  };
}
