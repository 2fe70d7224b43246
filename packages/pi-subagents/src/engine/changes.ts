// Where agents work, and what becomes of the changes in their worktrees.
import { parentOf } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { listed } from "../base/text.ts";
import { type Agent, descendants, isUnfinished, worktreeOwner } from "../core/state.ts";
import { assertMayApply } from "./authority.ts";
import type { Engine } from "./engine.ts";

type Decision = "keep" | "apply" | "discard";

/** The folder that root or an agent works in. */
export const cwdOf = ({ state, config }: Engine, path: string): string =>
  worktreeOwner(state, path)?.spec.worktree?.cwd ?? config.place.cwd;

/** Brings back the folder that the agent works in, and those that it came from, if they were removed. */
export function restoreCheckout(engine: Engine, agent: Agent, signal: AbortSignal): Promise<void> | undefined {
  const owner = worktreeOwner(engine.state, agent.path);
  if (!owner) return undefined;
  // The lock keeps a new task from starting in a folder that is being merged or removed.
  return engine.locks.run(owner.spec.id, async () => {
    const above = worktreeOwner(engine.state, parentOf(owner.path));
    if (above) await restoreCheckout(engine, above, signal);
    const { worktree } = owner.spec;
    const restored =
      worktree && (await engine.ports.workspaces.restore(worktree, engine.config.settings.worktree, signal));
    if (restored) engine.supervisor.note([{ type: "worktree", path: owner.path, worktree: restored }]);
  });
}

export function assertMayDecide(engine: Engine, caller: string, agent: Agent, decision: Decision): void {
  if (decision === "apply") assertMayApply(engine, caller, agent);
  if (decision !== "discard" || agent.spec.worktree || !agent.changed.size) return;
  const message = `${agent.path} has no worktree, so its edits are already in your files: ${listed([...agent.changed], 20)}.`;
  throw new Refusal("invalid_argument", message);
}

/** Applies or discards a stopped agent's changes and removes its folder. The ref stays, until `/agents clean`. */
export async function decideChanges(engine: Engine, agent: Agent, decision: Decision): Promise<void> {
  const { supervisor, ports } = engine;
  const subtree = [agent, ...descendants(agent)];
  await Promise.all(subtree.map((member) => supervisor.untilClosed(member)));
  if (decision === "keep") return;
  await engine.locks.run(agent.spec.id, async () => {
    const { worktree } = agent.spec;
    if (!worktree || worktree.removed === "apply") return;
    const busy = subtree.find(({ status }) => isUnfinished(status));
    if (busy) throw new Refusal("busy", `${busy.path} is at work in that worktree again. Wait for it, or close it.`);
    if (decision === "apply") {
      const applied = await ports.workspaces.apply(worktree);
      const files = applied.files.length ? applied.files : [...agent.changed];
      supervisor.note([
        { type: "worktree", path: agent.path, worktree: applied.worktree },
        { type: "changed", path: agent.path, files, all: true },
      ]);
    }
    for (const { path, spec } of decision === "discard" ? subtree.toReversed() : [agent]) {
      if (!spec.worktree || spec.worktree.removed === "apply") continue;
      await ports.workspaces.remove(spec.worktree);
      supervisor.note([{ type: "worktree", path, worktree: { ...spec.worktree, removed: decision } }]);
    }
  });
}
