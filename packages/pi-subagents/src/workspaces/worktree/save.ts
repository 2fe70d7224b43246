import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Worktree } from "../../core/spec.ts";
import { registration } from "./folder.ts";
import { gitIn, refused, text } from "./git.ts";
import { fields } from "./paths.ts";
import { readRefs, type Saved, writeRef } from "./refs.ts";
import { snapshot } from "./snapshot.ts";

export async function lastSaved(repository: string, ref: string): Promise<Saved> {
  const [last] = await readRefs(repository, ref);
  if (!last) throw new Error(`This worktree was removed for good: ${ref} no longer exists.`);
  return last;
}

/** Returns the commit with the worktree's present files. The caller holds the folder's turn. */
export async function save(repository: string, worktree: Worktree): Promise<string> {
  const { folder: top, ref, base, links } = worktree;
  if (worktree.removed || !existsSync(top)) return (await lastSaved(repository, ref)).commit;
  const [last] = await readRefs(repository, ref);
  const entry = await registration(repository, top);
  if (entry && !existsSync(join(top, ".git"))) await writeFile(join(top, ".git"), `gitdir: ${entry.directory}\n`);
  const env: Record<string, string> = { GIT_DIR: entry?.directory ?? repository };
  const list = async (commit: string): Promise<string[]> =>
    fields(await gitIn(repository, ["ls-tree", "-r", "-z", "--name-only", commit]));
  const known = [...(await list(base)), ...(last ? await list(last.commit) : [])];
  const tree = await snapshot(repository, { top, env, known }, links);
  const head = entry && (await gitIn(entry.directory, ["rev-parse", "--verify", "HEAD"]).then(text, refused));
  return writeRef(repository, worktree, tree, last, head);
}
