// The ignored paths that a copy shares with its origin on purpose.
import { existsSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { isInside } from "../../base/paths.ts";
import { git, refused } from "./git.ts";
import {
  below,
  fields,
  type GitPath,
  gitPath,
  inspect,
  joined,
  namesIn,
  onDisk,
  pacer,
  readable,
  statAt,
  within,
} from "./paths.ts";

/**
 * Checks `worktree.link`. A path that does not exist is left out, since one setting may serve many
 * projects. `inherited` are the origin's own links, which a rule such as `cache/` does not match.
 */
export async function checkLinks(origin: string, wanted: string[], inherited: string[]): Promise<string[]> {
  const links = new Set<string>();
  for (const given of wanted) {
    const link = relative(origin, resolve(origin, given)).replaceAll(sep, "/");
    if (!link || isAbsolute(link) || within(link, "..") || link.split("/").includes(".git"))
      throw new Error(`worktree.link: "${given}" is not a path among the files of ${origin}.`);
    if (!inspect(origin, gitPath(link))) continue;
    // Asked in its own folder, so that a submodule answers for its paths.
    const ignored =
      inherited.includes(link) ||
      (await git(dirname(join(origin, link)), ["check-ignore", "-z", "--stdin"], {
        input: joined([`./${gitPath(basename(link))}`]),
      }).catch(refused));
    if (!ignored)
      throw new Error(`worktree.link: git does not ignore "${given}". Ignore it, or take it out of the setting.`);
    links.add(link);
  }
  return [...links].filter((link) => ![...links].some((other) => link.startsWith(`${other}/`)));
}

/** The absolute paths of what git ignores in `cwd`'s subfolder `name`. */
export async function ignoredIn(cwd: string, name: string): Promise<string[]> {
  if (!existsSync(join(cwd, name))) return [];
  const found: GitPath[] = [];
  // This asks level by level, because `ls-files` before git 2.32 misses what is ignored in an untracked folder.
  for (let level = [gitPath(name)]; level.length > 0;) {
    const answer = await git(cwd, ["check-ignore", "-z", "--stdin"], { input: joined(level) }).catch(refused);
    const ignored = new Set(answer && fields(answer));
    found.push(...ignored);
    const isPlainFolder = (path: GitPath): boolean =>
      Boolean(inspect(cwd, path)?.isDirectory()) && !inspect(cwd, `${path}/.git`);
    const folders = level.filter((path) => !ignored.has(path) && isPlainFolder(path));
    level = folders.flatMap((path) => (namesIn(cwd, path) ?? []).map((entry) => `${path}/${entry}`));
  }
  return found.map((path) => join(realpathSync(cwd), readable(path)));
}

/** These record where the project's code is. */
const ENVIRONMENTS = new Set(["pyvenv.cfg", "conda-meta", "CMakeCache.txt"]);
/** Package managers put their links near the top, so the first entries of a large folder of data tell enough. */
const ENTRIES_SEARCHED = 50_000;

/** Whether code that is run from this folder would find the origin's files, as a workspace's `node_modules` does. */
export async function leadsBack(origin: string, link: string): Promise<boolean> {
  const [queue, pace] = [[gitPath(link)], pacer()];
  for (const [count, path] of queue.entries()) {
    if (count > ENTRIES_SEARCHED) break;
    await pace();
    if (ENVIRONMENTS.has(basename(path))) return true;
    const stats = statAt(origin, path);
    if (stats?.isDirectory() && queue.length < ENTRIES_SEARCHED)
      for (const name of namesIn(origin, path) ?? []) queue.push(below(path, name));
    const target = stats?.isSymbolicLink() && resolve(origin, readable(path), "..", readlinkSync(onDisk(origin, path)));
    if (target && isInside(target, origin) && !isInside(target, join(origin, link))) return true;
  }
  return false;
}
