// Agents that have no worktree of their own change their parent's files at once. Checkpoints round their steps say what
// each has changed, and let that be taken out again.
import { resolve } from "node:path";
import type { Changes } from "../api/agents.ts";
import { shortPath, USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { errorText, listed } from "../base/text.ts";
import { type Agent, descendants, isUnfinished, worktreeOwner } from "../core/state.ts";
import { listenerAbove } from "../core/tasks.ts";
import { staleWrite, workRemoved } from "../core/worktree-text.ts";
import type { Step } from "./channel.ts";
import { cwdOf, fileName } from "./copies.ts";
import type { Engine } from "./engine.ts";
import type { Stepper } from "./ports.ts";
import { sandboxOf } from "./sandbox.ts";

export const stepperOf = (engine: Engine, { path, spec }: Agent): Stepper => ({
  agent: path,
  cwd: cwdOf(engine, path),
  ownsCopy: Boolean(spec.worktree),
  isSandboxed: Boolean(sandboxOf(engine, path)),
  sessionId: engine.ports.root.id,
  session: engine.store.folder,
});

/** Ends a step and records its files. Returns the words for what it has removed of other people's work, if anything. */
async function endStep(engine: Engine, agent: Agent, id: string): Promise<ReturnType<typeof workRemoved> | undefined> {
  const [{ supervisor, ports, state }, { path }] = [engine, agent];
  const outcome = await ports.workspaces.steps.end(stepperOf(engine, agent), id);
  const [changed = [], restored = [], lost = [], unsaved = []] = [
    outcome.changed,
    outcome.restored,
    outcome.lost,
    outcome.unsaved,
  ].map((files) => files.map((file) => fileName(engine, agent, file)));
  const added = changed.filter((file) => !agent.changed.has(file));
  if (added.length || (changed.length && agent.isUndone)) supervisor.note([{ type: "changed", path, files: added }]);
  const gone = new Set(restored.filter((file) => agent.changed.has(file)));
  if (gone.size)
    supervisor.note([
      { type: "changed", path, files: [...agent.changed].filter((file) => !gone.has(file)), all: true },
    ]);
  // In a worktree nothing of the user's is at stake yet, and the end of the task puts it back.
  if (!(lost.length + unsaved.length) || worktreeOwner(state, path)) return undefined;
  const words = workRemoved(path, lost, unsaved, outcome.hasLostIgnored);
  ports.root.warn(words.toUser);
  const notice = { from: path, topic: "loss", quiet: agent.task.by === USER };
  supervisor.notify(listenerAbove(state, path).path, words.toParent, notice);
  supervisor.progressOf(agent)?.warnings.push(words.toParent);
  return words;
}

/** A checkpoint that fails must not stop the agent, but the user must know that the step cannot be undone. */
export async function takeStep(engine: Engine, agent: Agent, { isOver, ...step }: Step): Promise<string | undefined> {
  // Some providers number their calls, so the ids of two agents may be equal.
  const id = `${agent.spec.id} ${step.id}`;
  try {
    if (isOver) return (await endStep(engine, agent, id))?.toAgent;
    const stale = await engine.ports.workspaces.steps.begin(stepperOf(engine, agent), { ...step, id });
    return stale && staleWrite(stale);
  } catch (error) {
    engine.warnOnce(`What ${agent.path} changes cannot be undone, because a checkpoint failed: ${errorText(error)}`);
    return undefined;
  }
}

/** For calls that were cut off, and so never said that they were over. */
export async function endSteps(engine: Engine, agent: Agent): Promise<void> {
  for (const id of engine.ports.workspaces.steps.openStepsOf(agent.path))
    await endStep(engine, agent, id).catch(() => undefined);
}

/** Keeps a file that root has written out of the agents' commands that are running. */
export function rootWrote(engine: Engine, file: string): void {
  void engine.ports.workspaces.steps.apart([resolve(engine.config.place.cwd, file)], () => Promise.resolve());
}

/** The agent, and those below it that work in the same folder. */
const membersOf = ({ state }: Engine, agent: Agent): Agent[] =>
  [agent, ...descendants(agent)].filter(({ path }) => worktreeOwner(state, path) === worktreeOwner(state, agent.path));

function recordUndone(engine: Engine, agent: Agent, files: string[], isUndone: boolean): string[] {
  const names = files.map((file) => fileName(engine, agent, file));
  if (!names.length) return names;
  const undone = membersOf(engine, agent).map(({ path }) => ({
    type: "changed" as const,
    path,
    files: [],
    undone: isUndone,
  }));
  engine.supervisor.note([{ type: "changed", path: agent.path, files: names, all: true }, ...undone]);
  return names;
}

/** Returns the files that it has put back, or nothing if no step of the agent's is in effect. */
export async function undoSteps(engine: Engine, agent: Agent, isDiscard: boolean): Promise<string[] | undefined> {
  const members = membersOf(engine, agent);
  const busy = members.find(({ status }) => isUnfinished(status));
  if (busy) throw new Refusal("busy", `${busy.path} is at work on those files. Wait for it, or stop it.`);
  await Promise.all(members.map((member) => engine.supervisor.untilClosed(member)));
  const files = await engine.ports.workspaces.steps.undo(stepperOf(engine, agent), isDiscard);
  return files && recordUndone(engine, agent, files, true);
}

/** An apply has nothing to write, unless it follows a discard or an undo. Returns what the caller must hear. */
export async function settleSteps(
  engine: Engine,
  agent: Agent,
  decision: "apply" | "discard",
): Promise<Pick<Changes, "changes" | "note">> {
  if (decision === "apply") {
    const files = await engine.ports.workspaces.steps.accept(stepperOf(engine, agent), Boolean(agent.isUndone));
    if (files) recordUndone(engine, agent, files, false);
    return { changes: files && "applied" };
  }
  const before = agent.isUndone ? [] : [...agent.changed];
  const files = await undoSteps(engine, agent, true);
  const left = before.filter((file) => !files?.includes(file));
  if (!files && left.length) {
    const why = `They were applied, or are outside a git repository. The user can take applied ones out with /agents undo ${shortPath(agent.path)}.`;
    throw new Refusal(
      "invalid_argument",
      `Nothing was discarded: the edits of ${agent.path} stay in ${listed(left, 20)}. ${why}`,
    );
  }
  const notes = [
    files?.length &&
      "Those files are back as they were, also in what anyone else changed during its commands. To reverse that, apply.",
    left.length &&
      `Nothing was changed in ${listed(left, 10)}: its edits there are gone, on another branch or outside git.`,
  ];
  return { changes: files?.length ? "discarded" : undefined, note: notes.filter(Boolean).join(" ") || undefined };
}
