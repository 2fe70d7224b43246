import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { git, refused } from "./git.ts";
import { fields, type GitPath, gitPath, inspect, joined, onDisk, readable, within } from "./paths.ts";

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
    level = folders.flatMap((path) => readdirSync(onDisk(cwd, path), "latin1").map((entry) => `${path}/${entry}`));
  }
  return found.map((path) => join(realpathSync(cwd), readable(path)));
}

const MAX_ABSENT = 12;

/** The first few things that git ignores in `origin` and that `folder` lacks, those nearest the top first. */
export async function absentFrom(folder: string, origin: string): Promise<string[]> {
  const ignored = fields(await git(origin, ["ls-files", "-zoi", "--exclude-standard", "--directory"]));
  const bare = (path: GitPath): GitPath => path.replace(/\/$/, "");
  const rank = (path: GitPath): number => bare(path).split("/").length * 2 - Number(path.endsWith("/"));
  const absent: GitPath[] = [];
  for (const path of ignored.sort((a, b) => rank(a) - rank(b))) {
    if (absent.length === MAX_ABSENT) break;
    const isCovered = absent.some((other) => within(path, bare(other)));
    if (!isCovered && !existsSync(onDisk(folder, bare(path)))) absent.push(path);
  }
  return absent.map(readable);
}

function destination(top: string, path: GitPath): GitPath | undefined {
  const place = onDisk(top, path);
  return existsSync(place) ? realpathSync.native(place, "latin1").replaceAll(sep, "/") : undefined;
}

/** Whether a symlink in `folder` leads to something of the origin's that the copy was not given, as `given` lists. */
export function borrowsFromOrigin(folder: string, origin: string, path: GitPath, given: Iterable<GitPath>): boolean {
  const target = destination(folder, path);
  if (!target || within(target, gitPath(folder))) return false;
  if (target === destination(origin, path)) return true;
  const top = `${gitPath(origin)}/`;
  return target.startsWith(top) && ![...given].some((file) => within(file, target.slice(top.length)));
}
