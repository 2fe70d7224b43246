// What becomes of the changes in a stopped agent's worktree. The ref stays whatever is decided, until `/agents clean`.
import type { Changes } from "../api/agents.ts";
import type { Arguments } from "../api/arguments.ts";
import { nameOf, parentOf, shortPath } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { listed } from "../base/text.ts";
import type { Worktree } from "../core/spec.ts";
import { type Agent, descendants, hasUnapplied, isUnfinished, worktreeOwner } from "../core/state.ts";
import { heldBack, workAside, workKept } from "../core/worktree-text.ts";
import { assertMayApply } from "./authority.ts";
import { checkAlone } from "./check.ts";
import { worktreeOf } from "./copies.ts";
import type { Engine } from "./engine.ts";
import { MachineShell } from "./machine-shell.ts";
import type { Landing } from "./ports.ts";
import { assertSandboxAllows, assertSandboxCovers } from "./sandbox.ts";

type Decision = NonNullable<Arguments<"close">["changes"]>;

interface Applying {
  by: string;
  isForced: boolean;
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
  if (decision === "apply" || (decision === "discard" && !changed.size)) return;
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
    await copies.saveHeld(agent, true);
  }
}

function remarksOnLanding({ path }: Agent, { preserved, replaced }: Landing): string[] {
  const undo = `The user can get them back with /agents undo ${shortPath(path)}.`;
  return [
    workKept(preserved),
    replaced.length ? `It replaced uncommitted lines in ${listed(replaced, 10)}. ${undo}` : "",
  ];
}

async function applyHeld(engine: Engine, agent: Agent, applying: Applying): Promise<string[]> {
  const { by, isForced, signal } = applying;
  const { copies, ports, supervisor } = engine;
  if (worktreeOf(agent).removed === "apply") return [];
  await copies.ensure(agent, signal);
  await copies.saveHeld(agent);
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
  await copies.remove(agent, { removed: "apply" });
  const markers = conflicts.length ? `There are conflicts to resolve in ${listed(conflicts, 10)}.` : "";
  return [remark, markers, ...remarksOnLanding(agent, landing)];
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
  await copies.ensure(agent, signal);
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
  { caller, signal, isForced = false }: { caller: string; signal?: AbortSignal; isForced?: boolean },
): Promise<Changes> {
  const { copies, state, supervisor } = engine;
  const stopped = AbortSignal.any([engine.starts.signal, ...(signal ? [signal] : [])]);
  await Promise.all([agent, ...descendants(agent)].map((member) => supervisor.untilClosed(member)));
  await copies.tidy(agent);
  if (decision === "keep" || !agent.spec.worktree) return changesOf(agent);
  if (decision === "discard") {
    await discard(engine, agent);
    // The worktrees above may have been kept only for this one's sake.
    await copies.tidy(agent);
    const stays = `What was applied before stays. The user can take it out with /agents undo ${shortPath(agent.path)}.`;
    return changesOf(agent, decision, worktreeOf(agent).hasLanded ? stays : "");
  }
  if (worktreeOf(agent).removed === "unbuilt" && !agent.changed.size) {
    const note = `It has no changes. ${workKept(worktreeOf(agent).dropped)}`.trim();
    return changesOf(agent, decision === "apply" ? decision : "keep", note);
  }

  const remarks = await (decision === "apply"
    ? apply(engine, agent, { by: caller, isForced, signal: stopped })
    : withOrigin(engine, agent, stopped, () => branch(engine, agent, stopped)));
  const above = worktreeOwner(state, parentOf(agent.path));
  if (above && above !== worktreeOwner(state, caller)) {
    const rest = decision === "apply" ? "your files until that is applied" : "your repository";
    remarks.push(`They went to the worktree of ${above.path}, and are not in ${rest}.`);
  }
  remarks.push(workAside(worktreeOf(agent)));
  const left = descendants(agent).flatMap((member) => (hasUnapplied(member) ? [member.path] : []));
  if (left.length) remarks.push(`The changes of ${listed(left, 5)} are not among them.`);
  return changesOf(agent, decision, remarks.filter(Boolean).join(" "));
}

export async function undoChanges(engine: Engine, agent: Agent): Promise<string[]> {
  const { copies, ports, state } = engine;
  const { path, spec } = agent;
  if (!spec.worktree) throw new Refusal("invalid_argument", `${path} had no worktree, so its edits cannot be undone.`);
  if (spec.worktree.branch && !spec.worktree.hasLanded) {
    throw new Refusal(
      "invalid_argument",
      `Nothing of ${path} is in your files. Its work is on the branch ${spec.worktree.branch}.`,
    );
  }
  const above = worktreeOwner(state, parentOf(path));
  if (above && worktreeOf(above).removed) {
    const message = `${path} applies to the worktree of ${above.path}, which is settled. Undo that agent's changes instead.`;
    throw new Refusal("invalid_argument", message);
  }
  return withOrigin(engine, agent, engine.starts.signal, async () => {
    const { files, hasLanded } = await ports.workspaces.undo(worktreeOf(agent));
    const { removed } = worktreeOf(agent);
    copies.amend(agent, { hasLanded: hasLanded || undefined, removed: removed && "undo" });
    if (removed) engine.supervisor.note([{ type: "changed", path, files, all: true }]);
    else await copies.saveHeld(agent);
    return files;
  });
}
