// Gives up copies, and finds and removes what is left in the stores. A used copy waits in a pool, since bringing it up to
// date costs less than making another. Files that the agent changed and no apply brings are kept at the copy's path.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  filesUnder,
  type GitPath,
  namesIn,
  obstacle,
  onDisk,
  parentFolder,
  readable,
  statAt,
} from "../../base/git-paths.ts";
import { refused, sidecarOf } from "../../base/git.ts";
import { holderOf, markInUse } from "../../base/process-lock.ts";
import type { Worktree } from "../../core/spec.ts";
import { type Copy, ownerOf, readState, record, recordOf, REFS, type State } from "./copy.ts";
import { save } from "./save.ts";
import { stepsFileIn } from "./step-log.ts";
import { attempt, erase, linesIn, type Store } from "./store.ts";
import { pathsOf } from "./trees.ts";
import type { SavedWork } from "./types.ts";

/** How many copies the pool keeps, for all repositories together. */
const POOL_SIZE = 4;
/** The parts of a sidecar that describe the copy's files, and so go to the pool with them. */
const POOLED = ["index", "ignored.json"];

const poolOf = (store: Store): string => join(dirname(store.dir), "pool");

/** The places in the pool, newest first. A name is a time, a random part and the store's name. */
const slotsIn = (store: Store): string[] =>
  (namesIn(poolOf(store), "") ?? [])
    .sort()
    .reverse()
    .map((name) => join(poolOf(store), name));

export const slotsOf = (store: Store): string[] =>
  slotsIn(store).filter((slot) => slot.endsWith(`-${basename(store.dir)}`));

/** Where the agent's kept files wait while there is a copy at their place, or one is being taken apart. */
const keptOf = (folder: string): string => `${folder}.kept`;

/** Moves files to the same paths in another folder, in place of what is there. */
function moveFiles(from: string, to: string, paths: GitPath[]): void {
  for (const path of paths) {
    const parent = parentFolder(path);
    if (obstacle(to, path) || statAt(to, path)?.isDirectory()) continue;
    fs.mkdirSync(onDisk(to, parent), { recursive: true });
    const move = (): void => fs.renameSync(onDisk(from, path), onDisk(to, path));
    if (attempt(move) || !statAt(from, path)) continue;
    // A command may have made the folder read-only.
    fs.chmodSync(onDisk(from, parent), 0o700);
    move();
  }
}

/** Moves a pooled copy to `folder`, if there is one. Of several Pis, the one whose rename succeeds has it. */
export async function takeFromPool(store: Store, folder: string): Promise<boolean> {
  const taken = sidecarOf(folder, "pooled");
  if (!slotsOf(store).some((slot) => attempt(() => fs.renameSync(slot, taken)))) return false;
  const isWhole = attempt(() => fs.renameSync(join(taken, "files"), folder));
  for (const name of isWhole ? POOLED : []) attempt(() => fs.renameSync(join(taken, name), sidecarOf(folder, name)));
  await erase(taken);
  return isWhole;
}

async function giveToPool(store: Store, folder: string): Promise<void> {
  const packed = sidecarOf(folder, "pooled");
  await erase(join(folder, ".git"));
  await erase(packed);
  fs.mkdirSync(packed, { mode: 0o700 });
  fs.renameSync(folder, join(packed, "files"));
  for (const name of POOLED) attempt(() => fs.renameSync(sidecarOf(folder, name), join(packed, name)));
  fs.mkdirSync(poolOf(store), { recursive: true });
  // It fails across file systems, and the files then go with the sidecar.
  attempt(() => fs.renameSync(packed, join(poolOf(store), `${Date.now()}-${randomUUID()}-${basename(store.dir)}`)));
  for (const [count, slot] of slotsIn(store).slice(POOL_SIZE).entries())
    attempt(() => fs.renameSync(slot, sidecarOf(folder, `evicted-${count}`)));
}

/** Takes a copy apart, and leaves only its kept files at its place. Each step can be repeated after a crash. */
async function takeApart(store: Store, folder: string, mayPool: boolean): Promise<void> {
  store.forget(folder);
  if (fs.existsSync(sidecarOf(folder))) {
    if (mayPool && fs.existsSync(folder)) await giveToPool(store, folder).catch(() => undefined);
    // The sidecar goes last, because it says that the folder is a copy.
    for (const path of [folder, sidecarOf(folder)]) await erase(path);
  }
  if (fs.existsSync(keptOf(folder)) && !fs.existsSync(folder)) fs.renameSync(keptOf(folder), folder);
}

/** Makes room for a new copy. With `isFresh`, the kept files will not come back into it. */
export async function makeRoom(store: Store, folder: string, isFresh: boolean): Promise<void> {
  await takeApart(store, folder, false);
  if (fs.existsSync(folder)) fs.renameSync(folder, isFresh ? `${folder}.discarded-${Date.now()}` : keptOf(folder));
}

/** Moves the kept files into the copy, where the agent had them. */
export async function bringKeptBack(folder: string): Promise<void> {
  const kept = keptOf(folder);
  if (!fs.existsSync(kept)) return;
  moveFiles(kept, folder, filesUnder(kept, ""));
  if (filesUnder(kept, "").length) fs.renameSync(kept, `${folder}.discarded-${Date.now()}`);
  else await erase(kept);
}

/** Deletes a worktree's folder with all that belongs to it. */
async function eraseAll(store: Store, { folder, ref }: Worktree): Promise<void> {
  if (ref !== (ownerOf(folder)?.ref ?? ref)) return;
  await takeApart(store, folder, false);
  const others = (namesIn(dirname(folder), "") ?? []).filter((name) => name.startsWith(`${basename(folder)}.`));
  for (const path of [folder, ...others.map((name) => join(dirname(folder), name))]) await erase(path);
}

/** Shows `/agents clean` in any Pi that this one may still want the worktree, for as long as it runs. */
export function markUsed({ store, worktree }: Copy): void {
  if (fs.existsSync(recordOf(store, worktree.ref))) markInUse(recordOf(store, worktree.ref));
}

/** Deletes the folder and the saved work, with any changes that were not applied. */
export async function drop({ store, worktree }: Pick<Copy, "store" | "worktree">): Promise<void> {
  await eraseAll(store, worktree);
  if (store.exists) await store.git(["update-ref", "-d", worktree.ref]).catch(refused);
  await erase(recordOf(store, worktree.ref));
}

/** Saves the folder and gives it up. The record goes too if it has never had anything of the agent's. */
export async function remove(copy: Copy): Promise<void> {
  const { store, worktree, isPresent } = copy;
  moveFiles(worktree.folder, keptOf(worktree.folder), (await save(copy, true)).unapplied);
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
  const isPresent = fs.existsSync(folder);
  return {
    id: ref,
    store: store.dir,
    session: session && fs.existsSync(session) && fs.existsSync(origin) ? session : undefined,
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

/** The checkpoint logs that a store has. */
export const logsIn = (store: Store): SavedWork[] =>
  (namesIn(store.dir, "steps") ?? []).map((name) => {
    const folder = join(store.dir, "steps", name);
    const [, session = ""] = /^(".*")$/.exec(linesIn(stepsFileIn(folder))[0] ?? "") ?? [];
    const journal = session && (JSON.parse(session) as string);
    const known = fs.existsSync(journal) ? journal : undefined;
    const at = fs.statSync(stepsFileIn(folder), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return { id: `steps/${name}`, store: store.dir, session: known, isHeld: Boolean(holderOf(folder)), files: [], at };
  });
