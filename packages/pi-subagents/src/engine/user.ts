// What only the person may do.
import { depthOf, ROOT, USER } from "../api/paths.ts";
import type { UserControls } from "../api/user.ts";
import { listed } from "../base/text.ts";
import type { Mail } from "../core/events.ts";
import { CONTINUE, userDid } from "../core/notices.ts";
import { remarksOn, resultText } from "../core/result-text.ts";
import {
  type Agent,
  agentAt,
  ancestors,
  descendants,
  isDone,
  isPutBack,
  isResumable,
  isUnfinished,
  isWorkflow,
} from "../core/state.ts";
import { followUp } from "../core/tasks.ts";
import { fixTask } from "../core/worktree-text.ts";
import { findRole } from "../policy/roles.ts";
import type { AttentionTracker } from "./attention.ts";
import { decideChanges, undoChanges } from "./changes.ts";
import { executeAs, tellRoot } from "./commands.ts";
import type { Engine } from "./engine.ts";
import { askedMove } from "./moves.ts";
import { leftoversOf, pastSessionsOf, patchesOf, workOf } from "./past.ts";
import { describeRole } from "./roles.ts";
import { viewsOf } from "./views.ts";

async function resume(engine: Engine, paths: string[], model?: string): Promise<string[]> {
  await engine.assertStartable();
  const { state, supervisor } = engine;
  const tops = paths.map((path) => agentAt(state, path));
  const all = new Set(
    tops.flatMap((agent) => [agent, ...descendants(agent).filter((below) => isResumable(below) || isPutBack(below))]),
  );
  // A workflow continues those of its agents that it still needs.
  const isLeftToWorkflow = ({ path }: Agent): boolean =>
    ancestors(state, path)
      .slice(0, 1)
      .some((parent) => isWorkflow(parent) && all.has(parent) && !isUnfinished(parent.status));
  const stopped = [...all].filter((agent) => !isUnfinished(agent.status) && !isLeftToWorkflow(agent));
  const held = [...all].filter((agent) => engine.holds.describe(agent) ?? isPutBack(agent));
  // Parents that wait for these would run into the same limit as soon as they hear from them.
  const waiting = held
    .flatMap(({ path }) => ancestors(state, path))
    .filter(({ status, spec }) => status === "waiting" && engine.holds.isHeld(spec.model));
  // Worked out first, so that one history that does not fit leaves every agent as it is.
  const moves = new Map([...new Set([...all, ...waiting])].map((agent) => [agent, askedMove(engine, agent, model)]));
  for (const agent of [...stopped, ...held]) if (!moves.get(agent)?.length) engine.holds.tryNow(agent);
  const byUser = new Set(stopped.filter(({ reason }) => reason === "user"));
  // Children first, so that each parent finds them at work. All are queued before any of them runs.
  for (const agent of stopped.toSorted((a, b) => depthOf(b.path) - depthOf(a.path))) {
    // A workflow that is not continued with it will not collect its result.
    const isForUser = isDone(agent) || isWorkflow(state.agents.get(agent.task.by));
    const task = followUp(state, engine.env(), agent, USER, CONTINUE, isForUser ? USER : agent.task.by);
    supervisor.commit([...task, ...(moves.get(agent) ?? [])]);
  }
  const moved = [...moves.keys()].filter((agent) => !stopped.includes(agent) && moves.get(agent)?.length);
  supervisor.commit(moved.flatMap((agent) => moves.get(agent) ?? []));
  supervisor.reschedule();
  const resumed = [...new Set([...stopped, ...held, ...moved])];
  const verbOf = (agent: Agent): string => (byUser.has(agent) ? "stopped and then continued" : "continued");
  for (const [verb, agents] of Map.groupBy(resumed, verbOf)) {
    tellRoot(
      engine,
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
  engine: Engine,
  paths: string[],
  text: string,
  news = userDid("wrote directly to", paths, `: ${text}`),
): Promise<void> {
  if (paths.some((path) => !isUnfinished(agentAt(engine.state, path).status))) await engine.assertStartable();
  engine.assertWritable();
  const agents = paths.map((path) => agentAt(engine.state, path));
  for (const agent of agents.filter((each) => agents.length === 1 || !isWorkflow(each))) {
    if (isUnfinished(agent.status)) engine.supervisor.send(USER, agent, text);
    else engine.supervisor.commit(followUp(engine.state, engine.env(), agent, USER, text));
  }
  tellRoot(engine, news);
}

function watchResults(engine: Engine): ReturnType<UserControls["watchResults"]> {
  const results = new Map<string, Mail>();
  const stop = engine.changes.add((events) => {
    for (const event of events) {
      const isResult = event.type === "mail" && event.mail.kind === "FINAL_ANSWER";
      if (isResult && event.path === ROOT) results.set(event.mail.from, event.mail);
    }
  });
  return () => {
    stop();
    return [...results].map(([from, mail]) => {
      const agent = agentAt(engine.state, from);
      return {
        from,
        status: mail.status,
        text: resultText(engine.state, ROOT, mail, []),
        remarks: remarksOn(agent, mail),
      };
    });
  };
}

export const userControlsOf = (engine: Engine, attention: AttentionTracker): UserControls => ({
  ...viewsOf(engine, attention),
  execute: executeAs(engine, USER),
  refresh: () => engine.refresh(),
  tell: (paths, text) => tell(engine, paths, text),
  resume: (paths, model) => resume(engine, paths, model),
  async applyAnyway(path) {
    engine.assertWritable();
    const outcome = await decideChanges(engine, agentAt(engine.state, path), "apply", { caller: USER, isForced: true });
    tellRoot(engine, userDid("applied the changes of", [path], ` as they were. ${outcome.note ?? ""}`));
    return outcome;
  },
  askToFix(path) {
    const news = userDid("asked", [path], " to fix what kept its changes from being applied.");
    return tell(engine, [path], fixTask(agentAt(engine.state, path)), news);
  },
  async undo(path) {
    engine.assertWritable();
    const files = await undoChanges(engine, agentAt(engine.state, path));
    if (files.length) tellRoot(engine, userDid("undid the changes of", [path], ` in ${listed(files, 10)}.`));
    return files;
  },
  stopAll() {
    engine.starts.cancel("The user stopped all agents. Start no more unless they ask for it.");
    engine.assertWritable();
    engine.supervisor.stop(engine.state.root.children, USER, "interrupted");
  },
  setBudget(budget) {
    engine.assertWritable();
    engine.supervisor.commit([{ type: "budget", path: ROOT, budget }]);
    engine.inFlight.wakeAll();
  },
  watchResults: () => watchResults(engine),
  machineNames: () => Object.keys(engine.config.settings.machines),
  roleNames: () =>
    [...engine.config.roles.values()].map(({ name, description, refusal, script }) => ({
      name,
      description,
      canRun: !refusal,
      isWorkflow: script !== undefined,
    })),
  roles(name) {
    const { roles } = engine.config;
    const [root, models] = [engine.ports.root.snapshot(), engine.ports.root.models()];
    const chosen = name ? [roles.get(name.toLowerCase()) ?? findRole(roles, name)] : [...roles.values()];
    return chosen.map((role) => describeRole(engine, root, models, role));
  },
  newRole: (name) => engine.ports.root.newRole(engine.config, name),
  history: () => pastSessionsOf(engine),
  work: (path) => workOf(engine, agentAt(engine.state, path)),
  patches: (path) => patchesOf(engine, agentAt(engine.state, path)),
  leftovers: (before) => leftoversOf(engine, before),
});
