// Agents that have no worktree of their own change their parent's files at once. Checkpoints round their steps say what
// each has changed, and let that be taken out again.
import type { Changes } from "../../api/agents.ts";
import { shortPath, USER } from "../../api/paths.ts";
import { Refusal } from "../../api/refusal.ts";
import { errorText, listed } from "../../base/text.ts";
import { type Agent, descendants, isUnfinished, worktreeOwner } from "../../core/state.ts";
import { listenerAbove } from "../../core/tasks.ts";
import type { Step } from "../../kernel/channel.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Copies } from "./copies.ts";
import { staleWrite, workRemoved } from "./texts.ts";
import type { Stepper } from "./types.ts";

type Parts = Pick<Kernel, "tree" | "supervisor" | "authority"> & { copies: Copies };

export const stepperOf = ({ tree, authority }: Parts, { path, spec }: Agent): Stepper => ({
  agent: path,
  cwd: tree.cwdOf(path),
  ownsCopy: Boolean(spec.worktree),
  isSandboxed: authority.sandboxModeOf(path) !== "off",
  sessionId: tree.root.id,
  session: tree.store.folder,
});

/** Ends a step and records its files. Returns the words for what it has removed of other people's work, if anything. */
async function endStep(parts: Parts, agent: Agent, id: string): Promise<ReturnType<typeof workRemoved> | undefined> {
  const [{ supervisor, tree }, { path }] = [parts, agent];
  const { root, state } = tree;
  const outcome = await parts.copies.operations.steps.end(stepperOf(parts, agent), id);
  const [changed = [], restored = [], lost = [], unsaved = []] = [
    outcome.changed,
    outcome.restored,
    outcome.lost,
    outcome.unsaved,
  ].map((files) => files.map((file) => parts.tree.fileName(agent, file)));
  const added = changed.filter((file) => !agent.changed.has(file));
  if (added.length || (changed.length && agent.isUndone))
    supervisor.recordFact([{ type: "changed", path, files: added }]);
  const gone = new Set(restored.filter((file) => agent.changed.has(file)));
  if (gone.size)
    supervisor.recordFact([
      { type: "changed", path, files: [...agent.changed].filter((file) => !gone.has(file)), all: true },
    ]);
  // In a worktree nothing of the user's is at stake yet, and the end of the task puts it back.
  if (!(lost.length + unsaved.length) || worktreeOwner(state, path)) return undefined;
  const words = workRemoved(path, lost, unsaved, outcome.hasLostIgnored);
  root.warn(words.toUser);
  const notice = { from: path, topic: "loss", quiet: agent.task.by === USER };
  supervisor.notify(listenerAbove(state, path).path, words.toParent, notice);
  supervisor.progressOf(agent)?.warnings.push(words.toParent);
  return words;
}

/** A checkpoint that fails must not stop the agent, but the user must know that the step cannot be undone. */
export async function takeStep(parts: Parts, agent: Agent, { isOver, ...step }: Step): Promise<string | undefined> {
  // Some providers number their calls, so the ids of two agents may be equal.
  const id = `${agent.spec.id} ${step.id}`;
  try {
    if (isOver) return (await endStep(parts, agent, id))?.toAgent;
    const stale = await parts.copies.operations.steps.begin(stepperOf(parts, agent), { ...step, id });
    return stale && staleWrite(stale);
  } catch (error) {
    parts.tree.warnOnce(
      `What ${agent.path} changes cannot be undone, because a checkpoint failed: ${errorText(error)}`,
    );
    return undefined;
  }
}

/** Ends the steps of calls that were cut off, and so never said that they were over. */
export async function endSteps(parts: Parts, agent: Agent): Promise<void> {
  for (const id of parts.copies.operations.steps.openStepsOf(agent.path))
    await endStep(parts, agent, id).catch(() => undefined);
}

/** The agent, and those below it that work in the same folder. */
const membersOf = ({ tree: { state } }: Parts, agent: Agent): Agent[] =>
  [agent, ...descendants(agent)].filter(({ path }) => worktreeOwner(state, path) === worktreeOwner(state, agent.path));

function recordUndone(parts: Parts, agent: Agent, files: string[], isUndone: boolean): string[] {
  const names = files.map((file) => parts.tree.fileName(agent, file));
  if (!names.length) return names;
  const undone = membersOf(parts, agent).map(({ path }) => ({
    type: "changed" as const,
    path,
    files: [],
    undone: isUndone,
  }));
  parts.supervisor.recordFact([{ type: "changed", path: agent.path, files: names, all: true }, ...undone]);
  return names;
}

/** Takes the agent's steps out of the files. Returns the files, or nothing if no step of the agent's is in effect. */
export async function undoSteps(parts: Parts, agent: Agent, isDiscard: boolean): Promise<string[] | undefined> {
  const members = membersOf(parts, agent);
  const busy = members.find(({ status }) => isUnfinished(status));
  if (busy) throw new Refusal("busy", `${busy.path} is at work on those files. Wait for it, or stop it.`);
  await Promise.all(members.map((member) => parts.supervisor.untilClosed(member)));
  const files = await parts.copies.operations.steps.undo(stepperOf(parts, agent), isDiscard);
  return files && recordUndone(parts, agent, files, true);
}

/** An apply has nothing to write, unless it follows a discard or an undo. Returns what the caller must hear. */
export async function settleSteps(
  parts: Parts,
  agent: Agent,
  decision: "apply" | "discard",
): Promise<Pick<Changes, "changes" | "note">> {
  if (decision === "apply") {
    const files = await parts.copies.operations.steps.accept(stepperOf(parts, agent), Boolean(agent.isUndone));
    if (files) recordUndone(parts, agent, files, false);
    return { changes: files && "applied" };
  }
  const before = agent.isUndone ? [] : [...agent.changed];
  const files = await undoSteps(parts, agent, true);
  const left = before.filter((file) => !files?.includes(file));
  if (!files && left.length) {
    const why = `They were applied, or are outside a git repository. The user can take applied ones out with /agents undo ${shortPath(agent.path)}.`;
    throw new Refusal(
      "invalid_argument",
      `Nothing was discarded: the edits of ${agent.path} stay in ${listed(left, 20)}. ${why}`,
    );
  }
  const remarks = [
    files?.length &&
      "Those files are back as they were, also in what anyone else changed during its commands. To reverse that, apply.",
    left.length &&
      `Nothing was changed in ${listed(left, 10)}: its edits there are gone, on another branch or outside git.`,
  ];
  return { changes: files?.length ? "discarded" : undefined, note: remarks.filter(Boolean).join(" ") || undefined };
}
