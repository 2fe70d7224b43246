// What becomes of the changes in a stopped agent's worktree. The store keeps them whatever is decided, until `/agents clean`.
import type { Changes } from "../../api/agents.ts";
import { nameOf, parentOf, shortPath, USER } from "../../api/paths.ts";
import { Refusal } from "../../api/refusal.ts";
import { errorText, listed } from "../../base/text.ts";
import { anySignal } from "../../base/waiting.ts";
import type { Worktree } from "../../core/spec.ts";
import { type Agent, descendants, hasUnapplied, isUnfinished, worktreeOwner } from "../../core/state.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { changesOf, type Decision, type Settling } from "../../kernel/workspace.ts";
import { canWrite, hasShell } from "../../policy/tools.ts";
import { type Copies, worktreeOf } from "./copies.ts";
import { settleSteps, undoSteps } from "./shared-folder.ts";
import { besidesTheFiles, notApplied, originMoved, workKept } from "./texts.ts";
import type { Applied } from "./types.ts";

export type DecisionParts = Pick<Kernel, "tree" | "supervisor" | "authority" | "launcher"> & { copies: Copies };
type Applying = Settling & { signal: AbortSignal };

const CHECKING = "checking the merge";
const FILES_LISTED = 200;
const MAX_CHECKS = 3;

/** Merging writes the caller's files, so it takes what writing them would, or the user's grant to the role. */
function assertMayApply({ tree, authority }: DecisionParts, caller: string, agent: Agent, decision: Decision): void {
  if (caller === USER) return;
  const grant = tree.config.roles.get(agent.spec.role.toLowerCase())?.grant ?? [];
  const { capabilities } = authority.capabilitiesOf(caller, tree.root.snapshot());
  if (canWrite(capabilities) || canWrite(grant) || hasShell(grant)) return;
  const action = decision === "apply" ? "apply" : "make a branch of";
  const message = `You cannot edit files, so you cannot ${action} the changes of ${agent.path}. The user can, from /agents.`;
  throw new Refusal("not_allowed", message);
}

export function assertMayDecide(parts: DecisionParts, caller: string, agent: Agent, decision: Decision): void {
  const { path, changed } = agent;
  const owner = worktreeOwner(parts.tree.state, path);
  if (decision === "keep") return;
  if (owner === agent) return decision === "discard" ? undefined : assertMayApply(parts, caller, agent, decision);
  if (owner && owner !== worktreeOwner(parts.tree.state, caller)) {
    const message = `${path} works in the worktree of ${owner.path}, so its changes go with that agent's. Name that one.`;
    throw new Refusal("invalid_argument", message);
  }
  if (decision !== "branch") return;
  const files = changed.size ? `: ${listed([...changed], 20)}` : "";
  throw new Refusal("invalid_argument", `${path} has no worktree, so its edits are already in your files${files}.`);
}

function assertIdle(agent: Agent): void {
  const busy = [agent, ...descendants(agent)].find(({ status }) => isUnfinished(status));
  if (busy) throw new Refusal("busy", `${busy.path} is at work in that worktree. Wait for it, or close it.`);
}

/** Does a job with the agent's worktree and its origin to itself. Then it saves the origin, if that is a worktree. */
async function withOrigin<Result>(
  parts: DecisionParts,
  agent: Agent,
  signal: AbortSignal,
  job: () => Promise<Result>,
): Promise<Result> {
  const { copies, tree } = parts;
  const { origin, folder } = worktreeOf(agent);
  const above = worktreeOwner(tree.state, parentOf(agent.path));
  if (above) await copies.restore(parentOf(above.path), signal);
  copies.activity.set(agent, "waiting for another merge");
  try {
    const merge = async (): Promise<Result> => {
      copies.activity.set(agent, "merging");
      tree.updates.emit();
      if (above) await copies.ensure(above, signal);
      return copies.turns.run(folder, () => {
        assertIdle(agent);
        return job();
      });
    };
    return await copies.turns.run(above ? worktreeOf(above).folder : origin, merge, signal);
  } finally {
    copies.activity.delete(agent);
    if (above) await copies.tidy(above);
    tree.updates.emit();
  }
}

function keepBack(parts: DecisionParts, agent: Agent, problem: NonNullable<Worktree["problem"]>): never {
  parts.copies.amend(agent, { problem });
  throw notApplied(agent, worktreeOf(agent));
}

/**
 * Merges the origin's newer files into the worktree, and refuses unless the outcome passes the agent's check. Files
 * that have passed it already are not checked again. May return a remark.
 */
async function mergeAndCheck(parts: DecisionParts, agent: Agent, { signal }: Applying): Promise<string> {
  const { copies, launcher } = parts;
  const { check } = agent.spec;
  let earlier: string[] = [];
  for (let checks = 0; ; checks++) {
    const { arrived, isAnyTracked, conflicts } = await copies.operations.update(worktreeOf(agent));
    if (conflicts.length) keepBack(parts, agent, { conflicts: conflicts.slice(0, FILES_LISTED) });
    if (!check) return "";
    const { digest } = await copies.saveInTurn(agent);
    if (digest === worktreeOf(agent).passed) return checks ? "Its check passed on the merge." : "";
    // An untracked log or database that is being written to must not delay an apply for ever.
    const isRestless = checks > 1 && arrived.length && !isAnyTracked && arrived.every((file) => earlier.includes(file));
    if (isRestless) return `Its check passed on the merge, though ${listed(arrived, 5)} kept changing while that ran.`;
    if (checks === MAX_CHECKS) {
      const message = `Nothing was applied: your files changed during each of ${checks} checks, last in ${listed(arrived, 5)}. Apply again when they are at rest.`;
      throw new Refusal("busy", message);
    }
    earlier = arrived;
    copies.activity.set(agent, CHECKING);
    parts.tree.updates.emit();
    const failure = await launcher.checkAlone(agent, check, signal);
    if (failure) keepBack(parts, agent, { conflicts: [], check: failure });
    await copies.saveInTurn(agent, { hasPassed: true });
  }
}

function remarksOnLanding({ path }: Agent, { preserved, replaced }: Applied): string[] {
  const undo = `The user can get them back with /agents undo ${shortPath(path)}.`;
  return [
    workKept(preserved),
    replaced.length ? `It replaced uncommitted lines in ${listed(replaced, 10)}. ${undo}` : "",
  ];
}

async function applyInTurn(parts: DecisionParts, agent: Agent, applying: Applying): Promise<string[]> {
  const { isForced = false, signal } = applying;
  const { copies, supervisor } = parts;
  if (worktreeOf(agent).removed === "apply") {
    const { gone, rewritten } = await copies.operations.reopen(worktreeOf(agent));
    const since = `They were applied before, and have since been rewritten in ${listed(rewritten, 10)}.`;
    if (!gone.length) return rewritten.length ? [since] : [];
    copies.amend(agent, { removed: "undo" });
  }
  const moved = isForced ? undefined : await copies.operations.movedSince(worktreeOf(agent));
  if (moved && !(applying.isAttended && moved.to === worktreeOf(agent).movedTo)) {
    copies.amend(agent, { movedTo: moved.to });
    throw new Refusal("busy", originMoved(agent.path, moved));
  }
  await copies.ensure(agent, signal, { isToSettle: true });
  await copies.saveInTurn(agent);
  await copies.bringHome(agent);
  const remark = isForced || !agent.changed.size ? "" : await mergeAndCheck(parts, agent, applying);
  // The check may have written files too.
  if (applying.approve) await applying.approve((await copies.saveInTurn(agent)).files);
  // The check may have taken long enough for a follow-up to come in.
  assertIdle(agent);
  signal.throwIfAborted();
  const conflicts = isForced ? (await copies.operations.update(worktreeOf(agent))).conflicts : [];
  const landing = await copies.operations.apply(worktreeOf(agent), { withMarkers: isForced });
  if (landing.files.length) {
    supervisor.recordFact([{ type: "changed", path: agent.path, files: landing.files, all: true }]);
    copies.amend(agent, { hasLanded: true });
  }
  // The changes have landed, whatever becomes of the folder.
  const leftover = await copies.remove(agent, { removed: "apply" }).catch((error: unknown) => {
    copies.amend(agent, { problem: undefined, removed: "apply" });
    return `Its folder could not be removed: ${errorText(error)}`;
  });
  const markers = conflicts.length ? `There are conflicts to resolve in ${listed(conflicts, 10)}.` : "";
  return [remark, markers, leftover ?? "", ...remarksOnLanding(agent, landing)];
}

async function branch(parts: DecisionParts, agent: Agent, signal: AbortSignal): Promise<string[]> {
  const { copies } = parts;
  if (worktreeOf(agent).removed === "branch") return [];
  await copies.ensure(agent, signal, { isToSettle: true });
  await copies.saveInTurn(agent);
  await copies.bringHome(agent);
  const name = await copies.operations.branch(worktreeOf(agent), nameOf(agent.path), agent.task.title);
  await copies.remove(agent, { removed: "branch", branch: name });
  return [];
}

async function discard({ copies }: DecisionParts, agent: Agent): Promise<void> {
  for (const member of [agent, ...descendants(agent)].filter(({ spec }) => spec.worktree).toReversed()) {
    await copies.turns.run(worktreeOf(member).folder, async () => {
      assertIdle(agent);
      if (!worktreeOf(member).removed) await copies.remove(member, { removed: "discard" });
    });
  }
}

export async function decideChanges(
  parts: DecisionParts,
  agent: Agent,
  decision: Decision,
  how: Settling,
): Promise<Changes> {
  const { copies, supervisor, tree } = parts;
  const { caller, signal } = how;
  const stopped = anySignal(supervisor.startSignal, signal);
  await Promise.all([agent, ...descendants(agent)].map((member) => supervisor.untilClosed(member)));
  const ending = [agent, ...descendants(agent)].filter(({ status }) => status === "closed" || decision === "discard");
  await Promise.all(ending.map((member) => copies.endRunning(member)));
  await copies.tidy(agent);
  const besides = (): string[] => (agent.spec.worktree ? besidesTheFiles(agent.spec.worktree) : []);
  if (decision === "keep") return changesOf(agent, decision, besides().join(" "));
  if (!agent.spec.worktree) {
    if (decision === "discard") await discard(parts, agent);
    const outcome = decision === "branch" ? {} : await settleSteps(parts, agent, decision);
    return { ...changesOf(agent), ...outcome };
  }
  if (decision === "discard") {
    await discard(parts, agent);
    // The worktrees above may have been kept only for this one's sake.
    await copies.tidy(agent);
    const stays = `What was applied before stays. The user can take it out with /agents undo ${shortPath(agent.path)}.`;
    return changesOf(agent, decision, [...(worktreeOf(agent).hasLanded ? [stays] : []), ...besides()].join(" "));
  }
  if (worktreeOf(agent).removed === "unbuilt" && !agent.changed.size) {
    const note = ["It has no changes.", workKept(worktreeOf(agent).dropped), ...besides()].filter(Boolean).join(" ");
    return changesOf(agent, decision === "apply" ? decision : "keep", note);
  }

  const remarks = await withOrigin(parts, agent, stopped, () =>
    decision === "apply" ? applyInTurn(parts, agent, { ...how, signal: stopped }) : branch(parts, agent, stopped),
  );
  const above = worktreeOwner(tree.state, parentOf(agent.path));
  if (above && above !== worktreeOwner(tree.state, caller)) {
    const rest = decision === "apply" ? "your files until that is applied" : "your repository";
    remarks.push(`They went to the worktree of ${above.path}, and are not in ${rest}.`);
  }
  remarks.push(...besides());
  const left = descendants(agent).flatMap((member) => (hasUnapplied(member) ? [member.path] : []));
  if (left.length) remarks.push(`The changes of ${listed(left, 5)} are not among them.`);
  return changesOf(agent, decision, remarks.filter(Boolean).join(" "));
}

export async function undoChanges(parts: DecisionParts, agent: Agent): Promise<string[]> {
  const { copies, tree } = parts;
  const { path, spec } = agent;
  if (spec.worktree?.branch && !spec.worktree.hasLanded) {
    throw new Refusal(
      "invalid_argument",
      `Nothing of ${path} is in your files. Its work is on the branch ${spec.worktree.branch}.`,
    );
  }
  const above = worktreeOwner(tree.state, parentOf(path));
  if (above && worktreeOf(above).removed) {
    const message = `The changes of ${path} went to the worktree of ${above.path}, which is settled. Undo that agent's changes instead.`;
    throw new Refusal("invalid_argument", message);
  }
  if (!spec.worktree) {
    const files = await undoSteps(parts, agent, false);
    if (files) return files;
    const why =
      agent.changed.size && !agent.isUndone
        ? "there is no checkpoint of its edits, as outside a git repository"
        : "none of its changes are in your files";
    throw new Refusal("invalid_argument", `Nothing of ${path} was undone: ${why}.`);
  }
  await copies.tidy(agent);
  return withOrigin(parts, agent, parts.supervisor.startSignal, async () => {
    const { files, hasLanded } = await copies.operations.undo(worktreeOf(agent));
    const { removed } = worktreeOf(agent);
    copies.amend(agent, { hasLanded: hasLanded || undefined, removed: removed && "undo" });
    if (removed) parts.supervisor.recordFact([{ type: "changed", path, files, all: true }]);
    else {
      // What was undone must leave the copy too, or its next task would build on it.
      await copies.operations.update(worktreeOf(agent)).catch(() => undefined);
      await copies.saveInTurn(agent);
    }
    return files;
  });
}
