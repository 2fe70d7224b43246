import { realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Worktree } from "../../core/spec.ts";
import { git, gitIn, GitRefusal, refused, text } from "./git.ts";

/** `repository` is the git directory that all checkouts of a project share. */
export async function locate(cwd: string): Promise<{ top: string; repository: string }> {
  try {
    const top = await realpath(text(await git(cwd, ["rev-parse", "--show-toplevel"])));
    const common = text(await git(top, ["rev-parse", "--git-common-dir"]));
    return { top, repository: await realpath(resolve(top, common)) };
  } catch (error) {
    if (!(error instanceof GitRefusal)) throw error;
    throw new Error(`Worktrees need a git repository. ${error.message}`, { cause: error });
  }
}

/** Either end may be gone, or may have become another repository. */
export async function repositoryOf({ origin, folder, base, ref }: Worktree): Promise<string> {
  for (const top of [origin, folder]) {
    const env = { GIT_DIR: join(top, ".git") };
    const common = await git(top, ["rev-parse", "--git-common-dir"], { env }).catch(refused);
    if (!common) continue;
    const repository = await realpath(resolve(top, text(common)));
    if (await gitIn(repository, ["cat-file", "-e", base]).catch(refused)) return repository;
  }
  throw new Error(
    `The checkout that this worktree came from, ${origin}, is gone or no longer has its commits. Saved changes are in ${ref}, unless /agents clean removed it.`,
  );
}
