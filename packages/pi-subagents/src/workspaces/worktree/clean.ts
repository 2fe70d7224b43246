// Removing worktrees, and finding those that are left.
import { existsSync } from "node:fs";
import type { KeyedMutex } from "../../base/keyed-mutex.ts";
import { holderOf } from "../../base/process-lock.ts";
import type { Worktree } from "../../core/spec.ts";
import type { SavedWorktree } from "../../engine/ports.ts";
import { type Copy, openCopy } from "./copy.ts";
import { eraseFolder, markPlace, owns } from "./folder.ts";
import { gitIn } from "./git.ts";
import { readable } from "./paths.ts";
import { readRefs, readState, REFS, type Tip } from "./refs.ts";
import { save } from "./save.ts";
import { noteIn } from "./version-1.ts";

export async function remove(copy: Copy): Promise<void> {
  const { repository, worktree } = copy;
  await save(copy);
  await eraseFolder(repository, worktree.folder);
  if (copy.tip && !copy.state.hasHeld) await gitIn(repository, ["update-ref", "-d", worktree.ref, copy.tip]);
}

/** The record that the ref has, which outlasts the session that made it. */
export async function recordOn(repository: string, tip: Tip): Promise<Worktree | undefined> {
  const worktree = (await readState(repository, tip))?.worktree ?? noteIn(tip.message)?.worktree;
  return worktree && { ...worktree, repository, ref: tip.ref };
}

/** Saves each folder first, as a crash may not have. Those that are spared are neither saved nor listed. */
export async function listLeftovers(
  locks: KeyedMutex,
  repository: string,
  isSpared: (ref: string, isHeld: boolean) => boolean,
): Promise<SavedWorktree[]> {
  const leftovers: SavedWorktree[] = [];
  for (const tip of await readRefs(repository, REFS)) {
    const worktree = await recordOn(repository, tip);
    if (!worktree) continue;
    const { ref, folder } = worktree;
    const isOurs = await owns(repository, ref, folder);
    const marks = isOurs && (await markPlace(repository, folder));
    if (isSpared(ref, Boolean(marks && holderOf(marks)))) continue;
    const isPresent = isOurs && existsSync(folder);
    const { edits, aside } = await locks.run(folder, async () => {
      const copy = await openCopy(isPresent ? worktree : { ...worktree, removed: "discard" });
      await save(copy);
      return copy.state;
    });
    const [{ at } = tip] = await readRefs(repository, ref);
    const files = [...edits.map(({ path }) => readable(path)), ...aside];
    leftovers.push({ ref, ...(isPresent && { folder }), files, at });
  }
  return leftovers;
}

/** Deletes the folder and the ref, with any changes that were not applied. */
export async function dropLeftover(locks: KeyedMutex, repository: string, ref: string): Promise<void> {
  const tip = (await readRefs(repository, REFS)).find((other) => other.ref === ref);
  if (!tip && ref.startsWith(REFS)) return;
  const worktree = tip && (await recordOn(repository, tip));
  if (!worktree) throw new Error(`${ref} is not an agent's worktree in this repository.`);
  await locks.run(worktree.folder, async () => {
    if (await owns(repository, ref, worktree.folder)) await eraseFolder(repository, worktree.folder);
    await gitIn(repository, ["update-ref", "-d", ref]);
  });
}
