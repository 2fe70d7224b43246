// What earlier sessions and finished agents have left behind.
import { Refusal } from "../api/refusal.ts";
import type { Leftover, PastSessionView } from "../api/user.ts";
import { dateOf, listed, plural } from "../base/text.ts";
import { mostRelevant } from "../core/reports.ts";
import { type Agent, descendants, isResumable, isUnfinished } from "../core/state.ts";
import type { Engine } from "./engine.ts";
import type { PastSession, SavedWorktree } from "./ports.ts";

const AGENTS_SHOWN = 5;

const canGoOn = (agent: Agent): boolean => isUnfinished(agent.status) || isResumable(agent);

export function pastSessionsOf({ store }: Engine): PastSessionView[] | undefined {
  return store.pastSessions()?.map(({ id, folder, modifiedAt, inUse, state, damage }) => ({
    id,
    modifiedAt,
    openIn: folder === store.folder ? "this Pi" : inUse ? "another Pi" : undefined,
    cost: state.totals.usage.cost,
    size: state.agents.size,
    agents: mostRelevant(descendants(state.root), AGENTS_SHOWN).map(({ path, status, task }) => ({
      path,
      status: isUnfinished(status) && !inUse ? "interrupted" : status,
      title: task.title,
    })),
    damage,
  }));
}

function historyLeftover(session: PastSession): Leftover {
  const { id, size, modifiedAt, state, damage } = session;
  const open = [...state.agents.values()].filter(canGoOn).length;
  const note = damage ? ", UNREADABLE in part" : open ? `, ${open} NOT FINISHED` : "";
  return {
    kind: "history",
    key: `${id} ${size}`,
    description: `session ${id} (${dateOf(modifiedAt)}): ${plural(state.agents.size, "agent")}${note}`,
    losesWork: Boolean(note),
    remove: () => session.remove(),
  };
}

export async function leftoversOf(engine: Engine, before: number): Promise<Leftover[]> {
  const { store, ports, config } = engine;
  const others = (store.pastSessions() ?? []).filter(({ folder }) => folder !== store.folder);
  // A journal whose header cannot be read may be another workspace's, or a newer version's.
  const old = others.filter((session) => !session.inUse && session.cwd && session.modifiedAt <= before);
  const sessionWith = new Map(
    others.flatMap((session) =>
      [...session.state.agents.values()].map(({ spec }) => [spec.worktree?.ref, session] as const),
    ),
  );
  const isSpared = (ref: string, isHeld = false): boolean => {
    const own = [...engine.state.agents.values()].find(({ spec }) => spec.worktree?.ref === ref);
    // Descendants work in their ancestor's worktree, or merge their own into it.
    if (own) return Boolean(engine.readOnlyReason) || [own, ...descendants(own)].some(canGoOn);
    const session = sessionWith.get(ref);
    // One that no journal here knows is being set up, or is from `--no-session` or another workspace.
    return session ? !old.includes(session) : isHeld;
  };
  const worktreeLeftover = ({ ref, folder, files, at }: SavedWorktree): Leftover => ({
    kind: "worktree",
    key: `${ref} ${at} ${files.join()}`,
    description: `${ref}${folder ? " and its folder" : ""}${files.length ? `, NOT APPLIED: ${listed(files, 3)}` : ""}`,
    losesWork: files.length > 0,
    async remove() {
      if (isSpared(ref)) throw new Refusal("busy", "its agent is at work again");
      await ports.workspaces.drop(config.place.cwd, ref);
    },
  });
  const worktrees = await ports.workspaces.list(config.place.cwd, isSpared);
  return [...worktrees.filter(({ at }) => at <= before).map(worktreeLeftover), ...old.map(historyLeftover)];
}
