// Chooses the places of a new copy, and the ignored paths that it shares with its origin as symlinks.
import { randomBytes } from "node:crypto";
import { existsSync, readlinkSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import {
  below,
  fields,
  gitPath,
  type GitPath,
  inspect,
  joined,
  namesIn,
  onDisk,
  pacer,
  readable,
  statAt,
  within,
} from "../../base/git-paths.ts";
import { git, refused } from "../../base/git.ts";
import { isInside, real } from "../../base/paths.ts";
import type { Worktree } from "../../core/spec.ts";
import { assertRecentGit, type Checkout, locate } from "./checkout.ts";
import { ownerOf, readState, REFS } from "./copy.ts";
import { Store, storeFor } from "./store.ts";

const plainName = (name: string): string => name.match(/\w+/g)?.join("-").slice(0, 40) ?? "agent";

/** The paths that a copy of `origin` shares with it. If the origin is itself a copy, its own links are among them. */
export function linksFor(origin: string, wanted: string[]): Promise<string[]> {
  const inherited = ownerOf(origin)?.links ?? [];
  return checkLinks(origin, [...inherited, ...wanted], inherited);
}

/** The checkout to copy for an agent in `from`. For a submodule of a copy it is that whole copy, whose end it shares. */
export async function originOf(from: string): Promise<Checkout> {
  const checkout = await locate(from);
  for (let above = dirname(checkout.top); above !== dirname(above); above = dirname(above)) {
    const owner = ownerOf(above);
    if (!owner?.store) continue;
    const given = readState(new Store(owner.store), owner.ref)?.built?.repositories ?? [];
    if (given.some(([path]) => path === gitPath(relative(above, checkout.top)))) return locate(above);
    throw new Error(
      `Cannot make a worktree of ${checkout.top}: that repository was made inside a worktree and goes with it, so it could not keep the agent's work. Leave isolation out.`,
    );
  }
  return checkout;
}

export async function plan(
  agentDir: string,
  options: { from: string; name: string; id: string; link: string[] },
): Promise<Worktree> {
  await assertRecentGit();
  const { top: origin, common, format } = await originOf(options.from);
  const { repository = common, store = storeFor(agentDir, repository, format) } = ownerOf(origin) ?? {};
  const name = plainName(options.name);
  // A home folder can itself be a repository, and a copy cannot lie inside its origin.
  const places = [agentDir, tmpdir()].map((home) => real(join(home, "subagent-worktrees")));
  const place = places.find((other) => !within(gitPath(other), gitPath(origin)));
  if (!place)
    throw new Error(
      `Cannot make a worktree in ${places.join(" or ")}: both are inside the repository ${origin}. Set TMPDIR to a folder outside it.`,
    );
  const folder = join(place, `${name}-${plainName(options.id.slice(-12))}`);
  if (existsSync(folder))
    throw new Error(`Cannot make a worktree at ${folder}: it exists. Move it away, or start the agent again.`);
  return {
    origin,
    folder,
    cwd: join(folder, relative(origin, realpathSync(options.from))),
    ref: `${REFS}${name}-${randomBytes(4).toString("hex")}`,
    repository,
    store,
    links: await linksFor(origin, options.link),
    removed: "unbuilt",
  };
}

/**
 * Checks `worktree.link`. A path that does not exist is left out, since one setting may serve many
 * projects. `inherited` are the origin's own links, which a rule such as `cache/` does not match.
 */
async function checkLinks(origin: string, wanted: string[], inherited: string[]): Promise<string[]> {
  const links = new Set<string>();
  for (const given of wanted) {
    const link = relative(origin, resolve(origin, given)).replaceAll(sep, "/");
    if (!link || isAbsolute(link) || within(link, "..") || link.split("/").includes(".git"))
      throw new Error(`worktree.link: "${given}" is not a path among the files of ${origin}.`);
    if (!inspect(origin, gitPath(link))) continue;
    // Git is asked in the path's own folder, so that a submodule answers for its paths.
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

/** The names that mark an environment or a build folder, which records where the project's code is. */
const ENVIRONMENTS = new Set(["pyvenv.cfg", "conda-meta", "CMakeCache.txt"]);
/** Package managers put their links near the top, so the first entries of a large folder of data tell enough. */
const ENTRIES_SEARCHED = 50_000;

/** Whether code that is run from the folder `link` would find the origin's files, as a workspace's `node_modules` does. */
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
