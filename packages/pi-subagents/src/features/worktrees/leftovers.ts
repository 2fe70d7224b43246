// The worktrees and checkpoints that `/agents clean` may remove: those that no live Pi or unfinished workflow needs.
import { parentOf } from "../../api/paths.ts";
import { Refusal } from "../../api/refusal.ts";
import type { Leftover } from "../../api/user.ts";
import { isInside } from "../../base/paths.ts";
import { dateOf, listed } from "../../base/text.ts";
import { type Agent, ancestors, canGoOn, descendants, isUnfinishedWorkflow, worktreeOwner } from "../../core/state.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { PastSession } from "../../kernel/ports.ts";
import type { ServiceLeftovers } from "../../kernel/service.ts";
import type { Copies } from "./copies.ts";
import type { SavedWork } from "./types.ts";

export async function leftoversIn(
  { tree, supervisor, copies }: Pick<Kernel, "tree" | "supervisor"> & { copies: Copies },
  before: number,
  { others, old }: { others: PastSession[]; old: PastSession[] },
): Promise<ServiceLeftovers> {
  const sessionWith = new Map(
    others.flatMap((session) =>
      [...session.state.agents.values()].map(({ spec }) => [spec.worktree?.ref, session] as const),
    ),
  );
  const ownerOf = (ref: string): Agent | undefined =>
    [...tree.state.agents.values()].find(({ spec }) => spec.worktree?.ref === ref);
  const isSpared = ({ id, session: folder, isHeld }: SavedWork): boolean => {
    const own = ownerOf(id);
    // Descendants work in their ancestor's worktree, or merge their own into it.
    const isNeeded =
      own && ([own, ...descendants(own)].some(canGoOn) || ancestors(tree.state, own.path).some(isUnfinishedWorkflow));
    if (own) return Boolean(tree.readOnlyReason ?? isNeeded);
    const session = sessionWith.get(id) ?? others.find((other) => other.folder === folder);
    // A journal that is not known here is another workspace's, and only a clean there can tell what it needs.
    return session ? !old.includes(session) : isHeld || folder !== undefined;
  };
  const worktreeLeftover = (work: SavedWork, { id, folder, files, ignored = [], at } = work): Leftover => ({
    kind: "worktree",
    key: `${id} ${at} ${files.join()} ${ignored.join()}`,
    description: [
      id.startsWith("steps/") ? "checkpoints" : id,
      at ? ` (${dateOf(at)})` : "",
      folder ? " and its folder" : "",
      files.length ? `, NOT APPLIED: ${listed(files, 3)}` : "",
      ignored.length ? `, with ignored files that it changed: ${listed(ignored, 3)}` : "",
    ].join(""),
    losesWork: files.length > 0,
    async remove() {
      if (isSpared(work)) throw new Refusal("busy", "its agent is at work again");
      await copies.operations.drop(work);
      const owner = ownerOf(id);
      if (!owner) return;
      copies.amend(owner, {
        removed: "unbuilt",
        hasLanded: undefined,
        aside: undefined,
        unapplied: undefined,
        problem: undefined,
      });
      supervisor.recordFact([{ type: "changed", path: owner.path, files: [], all: true }]);
    },
  });
  // An agent with a `cwd` may have had a worktree of another repository than root's.
  const origins = [tree.state, ...old.map(({ state }) => state)].flatMap((state) =>
    [...state.agents.values()].flatMap(({ path, spec }) =>
      spec.worktree && !worktreeOwner(state, parentOf(path)) && isInside(spec.worktree.origin, tree.config.place.cwd)
        ? [spec.worktree.origin]
        : [],
    ),
  );
  const found = new Map<string, SavedWork>();
  for (const checkout of new Set([tree.config.place.cwd, ...origins])) {
    for (const work of await copies.operations.list(checkout, isSpared))
      if (work.at <= before) found.set(work.id, work);
  }
  // A session's checkpoints go with its history.
  const isOfSession = ({ id, session }: SavedWork): boolean => !id.startsWith("refs/") && session !== undefined;
  const dropSteps = async ({ folder }: PastSession): Promise<void> => {
    for (const work of found.values())
      if (isOfSession(work) && work.session === folder) await copies.operations.drop(work);
  };
  const own = [...found.values()].filter((work) => !isOfSession(work)).map((work) => worktreeLeftover(work));
  return { own, forget: dropSteps };
}
