import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { git, refused } from "./git.ts";
import { gitPath, inspect, joined, within } from "./paths.ts";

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
  const listed = await git(cwd, ["ls-files", "-zoi", "--exclude-standard", "--directory", "--", name]);
  // That lists a folder too when no rule names it and all in it is ignored. With its slash, `*` would match it.
  const input = listed.toString().replaceAll("/\0", "\0");
  const ignored = await git(cwd, ["check-ignore", "-z", "--stdin"], { input }).catch(refused);
  const paths = ignored?.toString().split("\0") ?? [];
  return paths.filter((path) => path.startsWith(name)).map((path) => join(realpathSync(cwd), path));
}
