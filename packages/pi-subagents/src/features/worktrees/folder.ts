// Where a copy's folder comes from and goes to. A used one waits in a pool, since bringing it up to date costs less
// than making another. What the agent changed and no apply brings stays at its path.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Worktree } from "../../core/spec.ts";
import { ownerOf, sidecarOf } from "./copy.ts";
import { moveFiles } from "./ignored.ts";
import { type GitPath, namesIn, walk } from "./paths.ts";
import { attempt, erase, type Store } from "./store.ts";

/** For all repositories together. */
export const POOL_SIZE: number = 4;
/** What of a sidecar describes the files, and so goes with them. */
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

/** Holds the agent's kept files while there is a copy at their place, or one is being taken apart. */
const keptOf = (folder: string): string => `${folder}.kept`;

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

/** Moves the agent's other changes out of a copy that is about to go. */
export const setFilesAside = (folder: string, files: GitPath[]): void => moveFiles(folder, keptOf(folder), files);

/** Takes a copy apart, and leaves only its kept files at its place. Each step can be repeated after a crash. */
export async function takeApart(store: Store, folder: string, mayPool: boolean): Promise<void> {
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
  const filesIn = (): GitPath[] => [...walk(kept, "")].flatMap(([path, stats]) => (stats.isDirectory() ? [] : path));
  moveFiles(kept, folder, filesIn());
  if (filesIn().length) fs.renameSync(kept, `${folder}.discarded-${Date.now()}`);
  else await erase(kept);
}

/** Deletes a worktree's folder with all that belongs to it. */
export async function eraseAll(store: Store, { folder, ref }: Worktree): Promise<void> {
  if (ref !== (ownerOf(folder)?.ref ?? ref)) return;
  await takeApart(store, folder, false);
  const others = (namesIn(dirname(folder), "") ?? []).filter((name) => name.startsWith(`${basename(folder)}.`));
  for (const path of [folder, ...others.map((name) => join(dirname(folder), name))]) await erase(path);
}
