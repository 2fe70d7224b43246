import { existsSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { git, gitIn, text, withExactGit } from "./git.ts";
import { fields, type GitPath, gitPath, inspect, joined, readable, within } from "./paths.ts";

interface Source {
  top: string;
  /** Names the index that says which files are tracked, when `top/.git` cannot be trusted. */
  env?: Record<string, string>;
  /** Files that count even if they are ignored by now. */
  known?: GitPath[];
}

/** Files of submodules and nested repositories count as plain files, so edits in them travel. */
async function listFiles({ top, env, known = [] }: Source): Promise<GitPath[]> {
  const listed = await git(top, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    env: { GIT_DIR: join(top, ".git"), GIT_WORK_TREE: top, ...env },
  });
  const files: GitPath[] = [];
  for (const [count, entry] of [...new Set([...fields(listed), ...known])].entries()) {
    if (count % 500 === 0) await setImmediate();
    const path = entry.replace(/\/$/, "");
    const stats = inspect(top, path);
    if (stats?.isFile() || stats?.isSymbolicLink()) files.push(path);
    else if (stats && existsSync(join(top, readable(path), ".git"))) {
      const nested = await listFiles({ top: join(top, readable(path)) });
      for (const file of nested) files.push(`${path}/${file}`);
    }
  }
  return files;
}

/** Stores a folder's files, except ignored ones and `links`, and returns the tree's id. */
export async function snapshot(repository: string, source: Source, links: string[]): Promise<string> {
  const skipped = links.map(gitPath);
  const files = (await listFiles(source)).filter((f) => !skipped.some((link) => within(f, link)));
  return withExactGit({ repository, top: source.top }, async (run) => {
    await run(["update-index", "--add", "--remove", "-z", "--stdin"], joined(files.sort()));
    return text(await run(["write-tree"]));
  });
}

/** The mode of a side on which the file does not exist. */
export const ABSENT: string = "000000";
export interface Entry {
  mode: string;
  id: string;
}
export interface Change {
  path: GitPath;
  before: Entry;
  after: Entry;
}

export async function changes(repository: string, from: string, to: string): Promise<Change[]> {
  const raw = await gitIn(repository, ["diff-tree", "-r", "-z", "--no-renames", from, to, "--"]);
  return [...raw.toString("latin1").matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g)].map(
    ([, oldMode = "", mode = "", oldId = "", id = "", path = ""]) => ({
      path,
      before: { mode: oldMode, id: oldId },
      after: { mode, id },
    }),
  );
}
