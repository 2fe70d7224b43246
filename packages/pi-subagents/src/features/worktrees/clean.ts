// Removing worktrees, and finding what is left in the stores.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { holderOf, markInUse } from "../../base/process-lock.ts";
import type { SavedWork } from "../../engine/ports.ts";
import { type Copy, readState, record, recordOf, REFS } from "./copy.ts";
import { eraseAll, setFilesAside, slotsOf, takeApart } from "./folder.ts";
import { refused } from "./git.ts";
import { namesIn, readable } from "./paths.ts";
import { save } from "./save.ts";
import type { State } from "./state.ts";
import { stepsFileIn } from "./step-log.ts";
import { erase, linesIn, type Store } from "./store.ts";
import { pathsOf } from "./trees.ts";

/** Shows `/agents clean` in any Pi that this one may still want the worktree, for as long as it runs. */
export function markUsed({ store, worktree }: Copy): void {
  if (existsSync(recordOf(store, worktree.ref))) markInUse(recordOf(store, worktree.ref));
}

/** Deletes the folder and the saved work, with any changes that were not applied. */
export async function drop({ store, worktree }: Pick<Copy, "store" | "worktree">): Promise<void> {
  await eraseAll(store, worktree);
  if (store.exists) await store.git(["update-ref", "-d", worktree.ref]).catch(refused);
  await erase(recordOf(store, worktree.ref));
}

/** Saves the folder and gives it up. The record goes too if it has never held anything of the agent's. */
export async function remove(copy: Copy): Promise<void> {
  const { store, worktree, isPresent } = copy;
  setFilesAside(worktree.folder, (await save(copy, true)).unapplied);
  if (copy.state.built) record(copy, { built: undefined });
  await takeApart(store, worktree.folder, isPresent);
  if (!copy.state.hasHeld) await erase(recordOf(store, worktree.ref));
}

/** The worktrees that a store has a record of. One that cannot be read is passed over. */
export const statesIn = (store: Store): State[] =>
  (namesIn(store.dir, "work") ?? []).flatMap((name) => {
    try {
      return readState(store, REFS + name) ?? [];
    } catch {
      return [];
    }
  });

export function describe(
  store: Store,
  { worktree: { ref, folder, origin }, session, edits, aside, unapplied, at }: State,
): SavedWork {
  const isPresent = existsSync(folder);
  return {
    id: ref,
    store: store.dir,
    session: session && existsSync(session) && existsSync(origin) ? session : undefined,
    isHeld: Boolean(holderOf(recordOf(store, ref))),
    ...(isPresent && { folder, ignored: unapplied.map(readable) }),
    files: [...pathsOf(edits).map(readable), ...aside],
    at,
  };
}

/** Deletes a store's pooled copies, and the store too if it has no record and no checkpoint left. */
export async function shrink(store: Store): Promise<void> {
  for (const slot of slotsOf(store)) await erase(slot);
  const isUsed = (name: string): boolean => Boolean(namesIn(store.dir, `work/${name}`)?.length);
  if (!namesIn(store.dir, "work")?.some(isUsed) && !namesIn(store.dir, "steps")?.length) await erase(store.dir);
}

/** The logs that a store has. */
export const logsIn = (store: Store): SavedWork[] =>
  (namesIn(store.dir, "steps") ?? []).map((name) => {
    const folder = join(store.dir, "steps", name);
    const [, session = ""] = /^(".*")$/.exec(linesIn(stepsFileIn(folder))[0] ?? "") ?? [];
    const known = [session && (JSON.parse(session) as string)].find((each) => each && existsSync(each));
    const at = statSync(stepsFileIn(folder), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return { id: `steps/${name}`, store: store.dir, session: known, isHeld: Boolean(holderOf(folder)), files: [], at };
  });
