// What becomes of the changes in a stopped agent's worktree. The store keeps them whatever is decided, until `/agents clean`.
import type { Changes } from "../api/agents.ts";
import type { Arguments } from "../api/arguments.ts";
import { nameOf, parentOf, shortPath } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { errorText, listed } from "../base/text.ts";
import type { Worktree } from "../core/spec.ts";
import { type Agent, descendants, hasUnapplied, isUnfinished, worktreeOwner } from "../core/state.ts";
import { besidesTheFiles, heldBack, originMoved, workKept } from "../core/worktree-text.ts";
import { assertMayApply } from "./authority.ts";
import { checkAlone } from "./check.ts";
import { worktreeOf } from "./copies.ts";
import type { Engine } from "./engine.ts";
import { MachineShell } from "./machine-shell.ts";
import type { Applied } from "./ports.ts";
import { assertSandboxAllows, assertSandboxCovers } from "./sandbox.ts";
import { settleSteps, undoSteps } from "./shared-folder.ts";

type Decision = NonNullable<Arguments<"close">["changes"]>;

interface Applying {
  by: string;
  isForced: boolean;
  /** Its caller reads a refusal before it asks again, as a model or a person does and a script need not. */
  isAttended: boolean;
  signal: AbortSignal;
  /** Where its check runs, if not here. */
  machine?: MachineShell;
}

/** Ends an attempt at an apply whose check would have to wait for a slot. */
class NoFreeSlot extends Error {}

const CHECKING = "checking the merge";
const FILES_LISTED = 200;
const MAX_CHECKS = 3;
const OUTCOMES = { keep: "kept", apply: "applied", discard: "discarded", branch: "branch" } as const;

export function assertMayDecide(engine: Engine, caller: string, agent: Agent, decision: Decision): void {
  const { path, changed } = agent;
  const owner = worktreeOwner(engine.state, path);
  if (decision === "keep") return;
  if (owner === agent && decision !== "discard") assertSandboxAllows(engine, caller, agent, decision);
  if (owner === agent) return decision === "discard" ? undefined : assertMayApply(engine, caller, agent, decision);
  if (owner && owner !== worktreeOwner(engine.state, caller)) {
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
  engine: Engine,
  agent: Agent,
  signal: AbortSignal,
  job: () => Promise<Result>,
): Promise<Result> {
  const { copies, locks, state } = engine;
  const { origin, folder } = worktreeOf(agent);
  const above = worktreeOwner(state, parentOf(agent.path));
  if (above) await copies.restore(parentOf(above.path), signal);
  copies.activity.set(agent, "waiting for another merge");
  try {
    const merge = async (): Promise<Result> => {
      copies.activity.set(agent, "merging");
      engine.changes.emit([]);
      if (above) await copies.ensure(above, signal);
      return locks.run(folder, () => {
        assertIdle(agent);
        return job();
      });
    };
    return await locks.run(above ? worktreeOf(above).folder : origin, merge, signal);
  } finally {
    copies.activity.delete(agent);
    if (above) await copies.tidy(above);
    engine.changes.emit([]);
  }
}

function holdBack(engine: Engine, agent: Agent, problem: NonNullable<Worktree["problem"]>): never {
  engine.copies.amend(agent, { problem });
  throw new Refusal(problem.check ? "check_failed" : "conflict", heldBack(agent, worktreeOf(agent)));
}

/**
 * Merges the origin's newer files into the worktree, and refuses unless the outcome passes the agent's check. Files
 * that have passed it already are not checked again. May return a remark.
 */
async function mergeAndCheck(engine: Engine, agent: Agent, { signal, machine }: Applying): Promise<string> {
  const { copies, ports, slots } = engine;
  const { check } = agent.spec;
  let earlier: string[] = [];
  for (let checks = 0; ; checks++) {
    const { arrived, isAnyTracked, conflicts } = await ports.workspaces.update(worktreeOf(agent));
    if (conflicts.length) holdBack(engine, agent, { conflicts: conflicts.slice(0, FILES_LISTED) });
    if (!check) return "";
    const { digest } = await copies.saveHeld(agent);
    if (digest === worktreeOf(agent).passed) return checks ? "Its check passed on the merge." : "";
    // An untracked log or database that is being written to must not hold an apply up for ever.
    const isRestless = checks > 1 && arrived.length && !isAnyTracked && arrived.every((file) => earlier.includes(file));
    if (isRestless) return `Its check passed on the merge, though ${listed(arrived, 5)} kept changing while that ran.`;
    if (checks === MAX_CHECKS) {
      const message = `Nothing was applied: your files changed during each of ${checks} checks, last in ${listed(arrived, 5)}. Apply again when they are at rest.`;
      throw new Refusal("busy", message);
    }
    earlier = arrived;
    if (machine && !slots.takeIfFree(machine)) throw new NoFreeSlot();
    copies.activity.set(agent, CHECKING);
    engine.changes.emit([]);
    const failure = await checkAlone(engine, agent, check, signal, machine);
    if (failure) holdBack(engine, agent, { conflicts: [], check: failure });
    await copies.saveHeld(agent, { hasPassed: true });
  }
}

function remarksOnLanding({ path }: Agent, { preserved, replaced }: Applied): string[] {
  const undo = `The user can get them back with /agents undo ${shortPath(path)}.`;
  return [
    workKept(preserved),
    replaced.length ? `It replaced uncommitted lines in ${listed(replaced, 10)}. ${undo}` : "",
  ];
}

async function applyHeld(engine: Engine, agent: Agent, applying: Applying): Promise<string[]> {
  const { by, isForced, signal } = applying;
  const { copies, ports, supervisor } = engine;
  if (worktreeOf(agent).removed === "apply") {
    const { gone, rewritten } = await ports.workspaces.reopen(worktreeOf(agent));
    const since = `They were applied before, and have since been rewritten in ${listed(rewritten, 10)}.`;
    if (!gone.length) return rewritten.length ? [since] : [];
    copies.amend(agent, { removed: "undo" });
  }
  const moved = isForced ? undefined : await ports.workspaces.movedSince(worktreeOf(agent));
  if (moved && !(applying.isAttended && moved.to === worktreeOf(agent).movedTo)) {
    copies.amend(agent, { movedTo: moved.to });
    throw new Refusal("busy", originMoved(agent.path, moved));
  }
  await copies.ensure(agent, signal, { isToSettle: true });
  await copies.saveHeld(agent);
  await copies.bringHome(agent);
  const remark = isForced || !agent.changed.size ? "" : await mergeAndCheck(engine, agent, applying);
  await assertSandboxCovers(engine, by, agent, () => copies.saveHeld(agent));
  // The check may have taken long enough for a follow-up to come in.
  assertIdle(agent);
  signal.throwIfAborted();
  const conflicts = isForced ? (await ports.workspaces.update(worktreeOf(agent))).conflicts : [];
  const landing = await ports.workspaces.apply(worktreeOf(agent), { withMarkers: isForced });
  if (landing.files.length) {
    supervisor.note([{ type: "changed", path: agent.path, files: landing.files, all: true }]);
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

/** A slot's holder may be waiting for the folders' locks, so an apply lets go of them while it waits for a slot. */
async function apply(engine: Engine, agent: Agent, applying: Applying): Promise<string[]> {
  const { activity } = engine.copies;
  const show = (text: string | undefined): unknown => activity.set(agent, text ?? CHECKING);
  const machine = agent.spec.machine ? new MachineShell(engine, agent, false, show) : undefined;
  const attempt = (): Promise<string[]> =>
    withOrigin(engine, agent, applying.signal, () => applyHeld(engine, agent, { ...applying, machine }));
  if (!machine) return attempt();
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof NoFreeSlot)) throw error;
    await machine.waitForSlot(applying.signal);
    return await attempt();
  } finally {
    activity.delete(agent);
    engine.changes.emit([]);
    await machine.close();
  }
}

async function branch(engine: Engine, agent: Agent, signal: AbortSignal): Promise<string[]> {
  const { copies, ports } = engine;
  if (worktreeOf(agent).removed === "branch") return [];
  await copies.ensure(agent, signal, { isToSettle: true });
  await copies.saveHeld(agent);
  await copies.bringHome(agent);
  const name = await ports.workspaces.branch(worktreeOf(agent), nameOf(agent.path), agent.task.title);
  await copies.remove(agent, { removed: "branch", branch: name });
  return [];
}

async function discard({ copies, locks }: Engine, agent: Agent): Promise<void> {
  for (const member of [agent, ...descendants(agent)].filter(({ spec }) => spec.worktree).toReversed()) {
    await locks.run(worktreeOf(member).folder, async () => {
      assertIdle(agent);
      if (!worktreeOf(member).removed) await copies.remove(member, { removed: "discard" });
    });
  }
}

/** `asked` is what counts for a worktree with nothing in it. */
export function changesOf({ changed, spec: { worktree } }: Agent, asked: Decision = "keep", note = ""): Changes {
  const removed = worktree?.removed;
  const decision = removed === "unbuilt" ? asked : removed === "undo" ? "discard" : (removed ?? "keep");
  return {
    changed_files: [...changed].slice(0, FILES_LISTED),
    changed_files_omitted: Math.max(0, changed.size - FILES_LISTED) || undefined,
    changes: worktree && OUTCOMES[decision],
    branch: worktree?.branch,
    note: note || undefined,
  };
}

export async function decideChanges(
  engine: Engine,
  agent: Agent,
  decision: Decision,
  {
    caller,
    signal,
    isForced = false,
    isAttended = false,
  }: { caller: string; signal?: AbortSignal; isForced?: boolean; isAttended?: boolean },
): Promise<Changes> {
  const { copies, state, supervisor } = engine;
  const stopped = AbortSignal.any([engine.starts.signal, ...(signal ? [signal] : [])]);
  await Promise.all([agent, ...descendants(agent)].map((member) => supervisor.untilClosed(member)));
  const ending = [agent, ...descendants(agent)].filter(({ status }) => status === "closed" || decision === "discard");
  await Promise.all(ending.map((member) => copies.endRunning(member)));
  await copies.tidy(agent);
  const besides = (): string[] => (agent.spec.worktree ? besidesTheFiles(agent.spec.worktree) : []);
  if (decision === "keep") return changesOf(agent, decision, besides().join(" "));
  if (!agent.spec.worktree) {
    if (decision === "discard") await discard(engine, agent);
    const outcome = decision === "branch" ? {} : await settleSteps(engine, agent, decision);
    return { ...changesOf(agent), ...outcome };
  }
  if (decision === "discard") {
    await discard(engine, agent);
    // The worktrees above may have been kept only for this one's sake.
    await copies.tidy(agent);
    const stays = `What was applied before stays. The user can take it out with /agents undo ${shortPath(agent.path)}.`;
    return changesOf(agent, decision, [...(worktreeOf(agent).hasLanded ? [stays] : []), ...besides()].join(" "));
  }
  if (worktreeOf(agent).removed === "unbuilt" && !agent.changed.size) {
    const note = ["It has no changes.", workKept(worktreeOf(agent).dropped), ...besides()].filter(Boolean).join(" ");
    return changesOf(agent, decision === "apply" ? decision : "keep", note);
  }

  const remarks = await (decision === "apply"
    ? apply(engine, agent, { by: caller, isForced, isAttended, signal: stopped })
    : withOrigin(engine, agent, stopped, () => branch(engine, agent, stopped)));
  const above = worktreeOwner(state, parentOf(agent.path));
  if (above && above !== worktreeOwner(state, caller)) {
    const rest = decision === "apply" ? "your files until that is applied" : "your repository";
    remarks.push(`They went to the worktree of ${above.path}, and are not in ${rest}.`);
  }
  remarks.push(...besides());
  const left = descendants(agent).flatMap((member) => (hasUnapplied(member) ? [member.path] : []));
  if (left.length) remarks.push(`The changes of ${listed(left, 5)} are not among them.`);
  return changesOf(agent, decision, remarks.filter(Boolean).join(" "));
}

export async function undoChanges(engine: Engine, agent: Agent): Promise<string[]> {
  const { copies, ports, state } = engine;
  const { path, spec } = agent;
  if (spec.worktree?.branch && !spec.worktree.hasLanded) {
    throw new Refusal(
      "invalid_argument",
      `Nothing of ${path} is in your files. Its work is on the branch ${spec.worktree.branch}.`,
    );
  }
  const above = worktreeOwner(state, parentOf(path));
  if (above && worktreeOf(above).removed) {
    const message = `The changes of ${path} went to the worktree of ${above.path}, which is settled. Undo that agent's changes instead.`;
    throw new Refusal("invalid_argument", message);
  }
  if (!spec.worktree) {
    const files = await undoSteps(engine, agent, false);
    if (files) return files;
    const why =
      agent.changed.size && !agent.isUndone
        ? "there is no checkpoint of its edits, as outside a git repository"
        : "none of its changes are in your files";
    throw new Refusal("invalid_argument", `Nothing of ${path} was undone: ${why}.`);
  }
  await copies.tidy(agent);
  return withOrigin(engine, agent, engine.starts.signal, async () => {
    const { files, hasLanded } = await ports.workspaces.undo(worktreeOf(agent));
    const { removed } = worktreeOf(agent);
    copies.amend(agent, { hasLanded: hasLanded || undefined, removed: removed && "undo" });
    if (removed) engine.supervisor.note([{ type: "changed", path, files, all: true }]);
    else {
      // What was undone must leave the copy too, or its next task would build on it.
      await ports.workspaces.update(worktreeOf(agent)).catch(() => undefined);
      await copies.saveHeld(agent);
    }
    return files;
  });
}
