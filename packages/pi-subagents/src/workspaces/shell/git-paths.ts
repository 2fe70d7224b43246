// Where, besides `.git`, the user's git takes hooks and config from. Their next commit runs these outside any sandbox.
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { withHome } from "../../base/text.ts";
import { git, text } from "../../features/worktrees/git.ts";

/** They need not exist. */
export interface GitPaths {
  folders: string[];
  files: string[];
}

export const NO_GIT_PATHS: GitPaths = { folders: [], files: [] };

const INCLUDE = /^include(if\..*)?\.path$/s;

const from = (folder: string, path: string): string => resolve(folder, withHome(path, homedir()));

/** A hook may be a link to a script elsewhere. */
const hooksIn = async (folder: string): Promise<string[]> =>
  (await readdir(folder, { withFileTypes: true }).catch(() => []))
    .filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => join(folder, name));

export async function gitPathsOf(project: string): Promise<GitPaths> {
  const found = await git(project, ["rev-parse", "--show-toplevel", "--git-common-dir"]).catch(() => undefined);
  if (!found) return NO_GIT_PATHS;
  const [top = project, common = ".git"] = text(found).split("\n");
  const list = (await git(top, ["config", "--list", "-z", "--show-origin", "--includes"])).toString();
  const [folders, files] = [new Set([resolve(project, common, "hooks")]), new Set<string>()];
  for (const [, origin = "", key = "", value] of list.matchAll(/([^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/g)) {
    if (!origin.startsWith("file:")) continue;
    const file = resolve(top, origin.slice("file:".length));
    files.add(file);
    if (value && key === "core.hookspath") folders.add(from(top, value));
    // One whose condition does not hold now may hold on another branch.
    if (value && INCLUDE.test(key)) files.add(from(dirname(file), value));
  }
  return { folders: [...folders], files: [...files, ...(await Promise.all([...folders].map(hooksIn))).flat()] };
}
