// Files that git stores in another form than they have on disk, as with LFS and git-crypt.
import { lstatSync } from "node:fs";
import { git } from "./git.ts";
import { fields, type GitPath, inspect, joined, onDisk } from "./paths.ts";
import type { Versions } from "./versions.ts";

const INDEX_ENTRY = /(\d+ \w+) 0\t([^\0]+)\0 +ctime: \S+\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+)/g;

/**
 * The index's version of each of `paths` that has a filter and has not been touched since git last saw it. Only the
 * filter could say so from the bytes, and we run none.
 */
export async function untouchedFiltered(top: string, gitDir: string, paths: GitPath[]): Promise<Versions> {
  const untouched: Versions = new Map();
  if (paths.length === 0) return untouched;
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: top };
  const args = ["check-attr", "-z", "--stdin", "filter", "ident", "working-tree-encoding"];
  const answers = fields(await git(top, args, { env, input: joined(paths) }));
  const isSet = (value = ""): boolean => !["unspecified", "unset"].includes(value);
  const filtered = new Set(answers.filter((_, index) => index % 3 === 0 && isSet(answers[index + 2])));
  if (filtered.size === 0) return untouched;
  const index = (await git(top, ["ls-files", "-z", "--stage", "--debug"], { env })).toString("latin1");
  for (const [, version = "", path = "", seconds = "", nanoseconds = "", size = ""] of index.matchAll(INDEX_ENTRY)) {
    if (!filtered.has(path) || !inspect(top, path)) continue;
    const stats = lstatSync(onDisk(top, path), { bigint: true });
    const isSameTime = stats.mtimeNs === BigInt(seconds) * 1_000_000_000n + BigInt(nanoseconds);
    if (isSameTime && BigInt.asUintN(32, stats.size) === BigInt(size)) untouched.set(path, version);
  }
  return untouched;
}
