// An agent's workspace: its own copy or its parent's folder, with a record of all that it changes there.
import type { Patches } from "../../api/user.ts";
import type { WorktreeView } from "../../api/views.ts";
import { oneLine } from "../../base/text.ts";
import type { Worktree } from "../../core/spec.ts";
import { type Agent, descendants, hasUnapplied, isWorkflow, worktreeOwner } from "../../core/state.ts";
import type { LaunchPlan } from "../../kernel/ports.ts";
import type { Progress } from "../../kernel/progress.ts";
import type { OpenWorkspace, Workspace } from "../../kernel/workspace.ts";
import { hasShell } from "../../policy/tools.ts";
import { type Copies, ownersFrom, worktreeOf } from "./copies.ts";
import { assertMayDecide, decideChanges, type DecisionParts, undoChanges } from "./decisions.ts";
import { endSteps, stepperOf, takeStep } from "./shared-folder.ts";
import {
  besidesTheFiles,
  changesAreGone,
  fixTask,
  leftOut,
  OWN_PORTS,
  stillRunning,
  userWorkRestored,
  whereChangesAre,
  whereYouAre,
  workKept,
} from "./texts.ts";

const DECIDED = { apply: "applied", discard: "discarded", undo: "undone", branch: "branch" } as const;

function worktreeView(worktree: Worktree, hasChanges: boolean, activity: string | undefined): WorktreeView {
  const { removed, branch, hasLanded, problem } = worktree;
  return {
    changes: removed && removed !== "unbuilt" ? DECIDED[removed] : hasChanges ? "kept" : "none",
    branch,
    canUndo: Boolean(hasLanded),
    problem: problem && (problem.check ? "check" : "conflict"),
    activity,
  };
}

function open(parts: DecisionParts, agent: Agent, signal: AbortSignal, progress: Progress | undefined): OpenWorkspace {
  const { tree, supervisor, copies } = parts;
  const { path } = agent;
  let variables: LaunchPlan["variables"] = {};
  let hasRunCommand = false;
  return {
    async setUp() {
      const reminder = !isWorkflow(agent) && changesAreGone(agent);
      if (reminder) supervisor.notify(path, reminder, { from: path });
      let wasSetUp = false;
      await copies.restore(path, signal, (command) => {
        if (!progress || isWorkflow(agent)) return;
        wasSetUp = true;
        progress.activity = `setting up: ${oneLine(command ?? "copying ignored files", 200)}`;
        tree.updates.emit();
      });
      // The task's minutes start now.
      if (wasSetUp && !signal.aborted) supervisor.recordFact([{ type: "task", path, by: agent.task.by }]);
    },
    async connect() {
      variables = await copies.processes.variablesFor(agent.spec.id);
    },
    equip(plan) {
      const worktrees = ownersFrom(tree.state, path).map(worktreeOf).toReversed();
      plan.copies = worktrees.map(({ origin, folder, links }) => ({ origin, folder, links }));
      plan.variables = variables;
    },
    step(step) {
      hasRunCommand ||= !step.isOver && !step.files;
      return takeStep(parts, agent, step);
    },
    afterTurn: () => endSteps(parts, agent),
    async review() {
      // Without a shell, all that an agent removes is by a file tool, and so is meant.
      const restored = hasRunCommand ? await copies.restoreUserWork(agent) : [];
      return restored.length ? userWorkRestored(restored) : undefined;
    },
    async check(run) {
      const { worktree: own, machine } = agent.spec;
      // While its children or its background jobs work in its folder, what changes there may be theirs.
      const isAlone = own && !machine && !agent.below && !(await hasJobs(copies, agent));
      const failure = await (isAlone ? copies.operations.checking(own, run) : run());
      const { passed, absent } = worktreeOwner(tree.state, path)?.spec.worktree ?? {};
      return failure && absent && !passed ? `${failure}\nThe worktree ${leftOut(absent)}` : failure;
    },
    async save(isAccepted) {
      await copies.saveForResult(agent, isAccepted);
      const running = await copies.findRunning(agent);
      if (running.length) progress?.warnings.push(stillRunning(running));
    },
    close: async () => progress && endSteps(parts, agent),
  };
}

async function hasJobs({ processes }: Copies, agent: Agent): Promise<boolean> {
  const ids = [agent, ...descendants(agent)].map(({ spec }) => spec.id).filter((id) => processes.isAnyLeft(id));
  return (await Promise.all(ids.map((id) => processes.list(id)))).flat().length > 0;
}

async function patchesOf(parts: DecisionParts, agent: Agent): Promise<Patches> {
  const [{ operations }, { worktree }] = [parts.copies, agent.spec];
  if (!worktree)
    return { applied: [], rest: agent.changed.size ? await operations.steps.diff(stepperOf(parts, agent)) : "" };
  // The folder may have edits that are newer than the last save.
  if (!worktree.removed && !parts.tree.readOnlyReason) await operations.save(worktree, [], true);
  return operations.savedPatches(worktree);
}

export function trackedWorkspace(parts: DecisionParts, agent: Agent): Workspace {
  const { tree, copies } = parts;
  return {
    prompt(tools) {
      const copy = worktreeOwner(tree.state, agent.path)?.spec.worktree;
      return [...(copy ? [whereYouAre(copy)] : []), ...(hasShell(tools) ? [OWN_PORTS] : [])];
    },
    open: (signal, progress) => open(parts, agent, signal, progress),
    changes: {
      assertMay: (caller, decision) => assertMayDecide(parts, caller, agent, decision),
      settle: (decision, how) => decideChanges(parts, agent, decision, how),
      undo: () => undoChanges(parts, agent),
      patches: () => patchesOf(parts, agent),
      howToFix: () => fixTask(agent),
      describe(reader) {
        const { worktree } = agent.spec;
        const besides = worktree ? [...besidesTheFiles(worktree), workKept(worktree.dropped)] : [];
        return [whereChangesAre(tree.state, reader, agent), ...besides];
      },
      view() {
        const { id, worktree } = agent.spec;
        return {
          running: (copies.processes.isAnyLeft(id) && copies.running.get(agent)) || [],
          worktree: worktree && worktreeView(worktree, hasUnapplied(agent), copies.activity.get(agent)),
        };
      },
    },
  };
}
