// Finding the git directories of a checkout and of a worktree.
import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Worktree } from "../../core/spec.ts";
import { git, gitIn, GitRefusal, refused, text } from "./git.ts";
import { ownerOf } from "./store.ts";

export interface Checkout {
  top: string;
  gitDir: string;
  /** The git directory that all of its linked worktrees share. */
  common: string;
  /** The user's git directory: the same as `common`, unless the checkout is an agent's copy. */
  repository: string;
}

export async function locate(cwd: string): Promise<Checkout> {
  try {
    const top = await realpath(text(await git(cwd, ["rev-parse", "--show-toplevel"])));
    const ask = async (flag: string): Promise<string> =>
      realpath(resolve(top, text(await git(top, ["rev-parse", flag]))));
    const [gitDir, common] = await Promise.all([ask("--git-dir"), ask("--git-common-dir")]);
    return { top, gitDir, common, repository: ownerOf(top)?.repository ?? common };
  } catch (error) {
    if (!(error instanceof GitRefusal)) throw error;
    throw new Error(`Worktrees need a git repository. ${error.message}`, { cause: error });
  }
}

/** A record of version 1 does not name it, and either end of that may be gone or have become another repository. */
export async function repositoryOf({ repository, origin, folder, base, ref }: Worktree): Promise<string> {
  const known = repository ?? ownerOf(folder)?.repository ?? ownerOf(origin)?.repository;
  if (known && existsSync(join(known, "objects"))) return known;
  for (const top of [origin, folder]) {
    const env = { GIT_DIR: join(top, ".git") };
    const common = await git(top, ["rev-parse", "--git-common-dir"], { env }).catch(refused);
    if (!common) continue;
    const found = await realpath(resolve(top, text(common)));
    if (!base || (await gitIn(found, ["cat-file", "-e", base]).catch(refused))) return found;
  }
  throw new Error(
    `The checkout that this worktree came from, ${origin}, is gone or no longer has its commits. Saved changes are in ${ref}, unless /agents clean removed it.`,
  );
}

export const formatOf = async (repository: string): Promise<string> =>
  text(await gitIn(repository, ["rev-parse", "--show-object-format"]));
