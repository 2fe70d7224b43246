import { existsSync } from "node:fs";
import type { KeyedMutex } from "../../base/keyed-mutex.ts";
import type { Worktree } from "../../core/spec.ts";
import type { SavedWorktree } from "../../engine/ports.ts";
import { eraseFolder, registration } from "./folder.ts";
import { gitIn } from "./git.ts";
import { readable } from "./paths.ts";
import { readRefs, REFS } from "./refs.ts";
import { locate } from "./repository.ts";
import { lastSaved, save } from "./save.ts";
import { changes } from "./snapshot.ts";

/** Refs travel with a copy of the repository, so a record alone does not make a folder ours. */
async function owns(repository: string, ref: string, worktree: Worktree): Promise<boolean> {
  return worktree.ref === ref && (await registration(repository, worktree.folder))?.ref === ref;
}

/**
 * Saves each folder first, as a crash may not have. Those that are spared are neither saved nor listed; `directory` is
 * where a `MarkInUse` leaves its mark.
 */
export async function listLeftovers(
  locks: KeyedMutex,
  cwd: string,
  isSpared?: (ref: string, directory?: string) => boolean,
): Promise<SavedWorktree[]> {
  const { repository } = await locate(cwd);
  const leftovers: SavedWorktree[] = [];
  for (const { ref, worktree } of await readRefs(repository, REFS)) {
    if (!worktree) continue;
    const { folder, base } = worktree;
    const entry = await registration(repository, folder);
    if (isSpared?.(ref, entry?.directory)) continue;
    const present = existsSync(folder) && (await owns(repository, ref, worktree));
    if (present) await locks.run(folder, () => save(repository, worktree));
    const { commit, at } = await lastSaved(repository, ref);
    const files = (await changes(repository, base, commit)).map(({ path }) => readable(path));
    leftovers.push({ ref, ...(present && { folder }), files, at });
  }
  return leftovers;
}

/** Deletes the folder and the ref, with any changes that were not applied. */
export async function dropLeftover(locks: KeyedMutex, cwd: string, ref: string): Promise<void> {
  const { repository } = await locate(cwd);
  const worktree = (await readRefs(repository, REFS)).find((saved) => saved.ref === ref)?.worktree;
  if (!worktree) throw new Error(`${ref} is not an agent's worktree in this repository.`);
  await locks.run(worktree.folder, async () => {
    if (await owns(repository, ref, worktree)) await eraseFolder(locks, repository, worktree.folder);
    await gitIn(repository, ["update-ref", "-d", ref]);
  });
}
