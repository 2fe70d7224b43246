import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import type { KeyedMutex } from "../../base/keyed-mutex.ts";
import type { Worktree } from "../../core/spec.ts";
import { git, gitIn, text, withExactGit } from "./git.ts";
import { gitPath, inspect, obstacle } from "./paths.ts";

/** Marks git's directory for a worktree as in use by this process. The mark goes when the worktree does. */
export type MarkInUse = (directory: string) => unknown;

/** Half a folder would read as deleted files, so it is built and taken apart under this name. */
function partial(folder: string): string {
  return `${folder}.partial`;
}

function erase(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Git's own directory for a worktree of ours, and the ref that is the reason of its lock. */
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

/** Makes the folder with the files of `commit`, and its HEAD detached at `head`. */
export async function buildFolder(
  locks: KeyedMutex,
  repository: string,
  worktree: Worktree,
  { commit, head = worktree.base }: { commit: string; head?: string },
  markInUse?: MarkInUse,
): Promise<void> {
  const { folder } = worktree;
  const top = partial(folder);
  await eraseFolder(locks, repository, folder);
  await mkdir(top, { recursive: true, mode: 0o700 });
  // `worktree add` fails if it reads an entry that another one is still writing.
  const directory = await locks.run(repository, async () => {
    await gitIn(repository, ["worktree", "add", "--force", "--detach", "--no-checkout", top, head]);
    const added = text(await git(top, ["rev-parse", "--absolute-git-dir"]));
    markInUse?.(added);
    await writeFile(join(added, "locked"), worktree.ref);
    await writeFile(join(added, "gitdir"), `${join(folder, ".git")}\n`);
    // Git copies the main checkout's sparse settings to here.
    await erase(join(added, "config.worktree"));
    return added;
  });
  await withExactGit({ repository, top, index: join(directory, "index") }, async (run) => {
    await run(["read-tree", "--reset", "-u", "--no-recurse-submodules", commit]);
    if (commit !== head) await run(["read-tree", "--reset", head]);
  });
  for (const link of worktree.links) {
    if (obstacle(top, gitPath(link)) || inspect(top, gitPath(link))) continue;
    await mkdir(dirname(join(top, link)), { recursive: true });
    await symlink(join(worktree.origin, link), join(top, link));
  }
  const cwd = relative(folder, worktree.cwd);
  if (!obstacle(top, `${gitPath(cwd)}/`)) await mkdir(join(top, cwd), { recursive: true });
  await rename(top, folder);
}

export async function eraseFolder(locks: KeyedMutex, repository: string, folder: string): Promise<void> {
  await erase(partial(folder));
  if (existsSync(folder)) await rename(folder, partial(folder));
  await erase(partial(folder));
  await locks.run(repository, async () => {
    const entry = await registration(repository, folder);
    if (entry) await erase(entry.directory);
  });
}
