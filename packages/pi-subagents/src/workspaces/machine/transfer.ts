// Git as a way to copy files. The machine has a git directory of ours beside the agent's, whose index follows the files
// there as the store's does here.
import { fields, type GitPath } from "../../features/worktrees/paths.ts";
import { type IndexGit, updateIndex, writeTree } from "../../features/worktrees/snapshots.ts";
import {
  type Change,
  changesIn,
  GITLINK,
  idOf,
  indexUpdate,
  modeIn,
  pathsOf,
  REGULAR,
} from "../../features/worktrees/trees.ts";

/** For every call, whatever that side's own config says. A split index is quick to write when little has changed. */
export const SETTINGS: string[] = [
  "core.splitIndex=true",
  // A split index names its shared part by that hash. `feature.manyFiles` leaves it out, and the index then reads as empty.
  "index.skipHash=false",
  "core.excludesFile=",
  "core.fsync=none",
  "core.safecrlf=false",
  "core.protectNTFS=false",
  "diff.renames=false",
];

const FOLDER = "040000";

export interface Side {
  git(args: string[], input?: Buffer): Promise<Buffer>;
  /** Runs two calls of git side by side, and returns the fields that each printed. No field may be empty. */
  listInParallel(first: string[], second: string[]): Promise<[GitPath[], GitPath[]]>;
}

export interface Delta {
  tree: string;
  pack: Buffer;
  changes: Change[];
}

/** Has the next snapshot look at these paths even if git ignores them. It puts in what it finds, or takes them out. */
export async function putStandIns(side: Side, tree: string, paths: GitPath[]): Promise<void> {
  const entries = paths.map((path) => ({ path, to: `${REGULAR} ${tree}` }));
  if (entries.length) await side.git(...indexUpdate(tree, entries));
}

/** Brings the index, which holds `last`, up to date with the files that git does not ignore, and returns their tree. */
export async function snapshot(side: Side, last: string): Promise<string> {
  const run: IndexGit = (args, input) => side.git(args, input);
  const isGone = ({ to }: Change): boolean => !to || modeIn(to) === GITLINK;
  const entered = new Set<GitPath>();
  for (;;) {
    const [raw, untracked] = await side.listInParallel(["diff-files", "-z"], ["ls-files", "-zo", "--exclude-standard"]);
    const [changes, added] = [changesIn(raw), untracked.filter((path) => !path.endsWith("/"))];
    const repositories = untracked.filter((path) => path.endsWith("/") && !entered.has(path));
    if (!changes.length && !added.length && !repositories.length && !entered.size) return last;
    const read = [...pathsOf(changes.filter((change) => !isGone(change))), ...added];
    await updateIndex(run, last, read, pathsOf(changes.filter(isGone)));
    if (!repositories.length) return writeTree(run);
    // Git looks into a nested repository only if the index has a file there. The next round finds this one missing.
    await putStandIns(
      side,
      last,
      repositories.map((path) => `${path}.pi-subagents`),
    );
    for (const path of repositories) entered.add(path);
  }
}

/** What a side that has the tree `from` lacks of `to`. In the pack, a changed file is a delta against its last version. */
export async function deltaBetween(side: Pick<Side, "git">, from: string, to: string): Promise<Delta> {
  const all = changesIn(fields(await side.git(["diff-tree", "-r", "-z", "-t", "--no-renames", from, to])));
  const objects = all
    .filter((change) => change.to)
    // A name only helps to find the last version, and ends with its line.
    .map((change) => `${idOf(change.to)} ${change.path.replaceAll("\n", "").slice(0, 1000)}\n`);
  const list = Buffer.from(`-${from}\n${to} \n${objects.join("")}`, "latin1");
  const pack = await side.git(["pack-objects", "--stdout", "--quiet", "--delta-base-offset"], list);
  return { tree: to, pack, changes: all.filter((change) => modeIn(change.to || change.from) !== FOLDER) };
}
