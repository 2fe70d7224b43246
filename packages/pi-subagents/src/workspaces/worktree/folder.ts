// Who a copy's folder belongs to, and removing it.
import { existsSync } from "node:fs";
import { readdir, readFile, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { text } from "./git.ts";
import { ownerOf, storeOf } from "./store.ts";

/** Half a folder would read as deleted files, so it is built and taken apart under this name. */
export const partial = (folder: string): string => `${folder}.partial`;

const erase = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** Git's own directory for a linked worktree of version 1, and the ref that is the reason of its lock. */
export async function registration(
  repository: string,
  folder: string,
): Promise<{ directory: string; ref: string } | undefined> {
  const all = join(repository, "worktrees");
  for (const name of await readdir(all).catch(() => [])) {
    const directory = join(all, name);
    const read = (file: string): Promise<string> => readFile(join(directory, file)).then(text, () => "");
    if (resolve(directory, await read("gitdir")) === join(folder, ".git"))
      return { directory, ref: await read("locked") };
  }
  return undefined;
}

/** Refs travel with a clone of the repository, so a ref's word alone does not make a folder this repository's. */
export async function owns(repository: string, ref: string, folder: string): Promise<boolean> {
  const owner = ownerOf(folder);
  if (owner) return owner.repository === repository && owner.ref === ref;
  const linked = await registration(repository, folder);
  // With no folder, what a crash left of one holds nobody's work.
  return linked ? linked.ref === ref : !existsSync(folder);
}

/** Where a Pi marks the folder as in use. The mark goes when the folder does. */
export async function markPlace(repository: string, folder: string): Promise<string | undefined> {
  const linked = await registration(repository, folder);
  return linked?.directory ?? (existsSync(storeOf(folder)) ? storeOf(folder) : undefined);
}

export async function eraseFolder(repository: string, folder: string): Promise<void> {
  await erase(partial(folder));
  // The store goes last, because it says whose the rest is.
  for (const path of [folder, storeOf(folder)]) {
    if (existsSync(path)) await rename(path, partial(folder));
    await erase(partial(folder));
  }
  const linked = await registration(repository, folder);
  if (linked) await erase(linked.directory);
}
