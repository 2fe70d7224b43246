// Git as a way to copy files. Each side has a git directory of ours beside the agent's, whose index follows the files
// byte for byte. The same code drives both.
import { REGULAR } from "../worktree/files.ts";
import { UNPACK_LIMIT } from "../worktree/git.ts";
import { fields, type GitPath, joined } from "../worktree/paths.ts";
import { GITLINK, idOf, modeIn, NONE, type Version } from "../worktree/versions.ts";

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

/** For `info/attributes`, which outranks the project's. */
export const NO_CONVERSION = "* -text -filter -ident -working-tree-encoding\n";

const FOLDER = "040000";

export interface Side {
  git(args: string[], input?: Buffer): Promise<Buffer>;
  /** Runs two calls of git side by side, and returns the fields that each printed. No field may be empty. */
  listInParallel(first: string[], second: string[]): Promise<[GitPath[], GitPath[]]>;
}

export interface Change {
  path: GitPath;
  from: Version;
  to: Version;
}

export interface Delta {
  tree: string;
  pack: Buffer;
  changes: Change[];
}

function changesIn(raw: GitPath[]): Change[] {
  const version = (mode = "", id = ""): Version => (Number(mode) ? `${mode} ${id}` : NONE);
  return raw.flatMap((entry, index) => {
    if (index % 2) return [];
    const [fromMode, toMode, fromId, toId] = entry.slice(1).split(" ");
    return [{ path: raw[index + 1] ?? "", from: version(fromMode, fromId), to: version(toMode, toId) }];
  });
}

/** The call that enters these versions in the index, and its input. `tree` is any id of this repository, for its length. */
export function indexUpdate(tree: string, changes: Omit<Change, "from">[]): [args: string[], input: Buffer] {
  const entries = changes.map(({ path, to }) => `${to || `0 ${"0".repeat(tree.length)}`}\t${path}`);
  return [["update-index", "-z", "--add", "--replace", "--index-info"], joined(entries)];
}

export async function setInIndex(side: Side, tree: string, changes: Omit<Change, "from">[]): Promise<void> {
  if (changes.length) await side.git(...indexUpdate(tree, changes));
}

/** Has the next snapshot look at these paths even if git ignores them. It puts in what it finds, or takes them out. */
export async function putStandIns(side: Side, tree: string, paths: GitPath[]): Promise<void> {
  await setInIndex(
    side,
    tree,
    paths.map((path) => ({ path, to: `${REGULAR} ${tree}` })),
  );
}

export async function addToIndex(side: Side, paths: GitPath[]): Promise<void> {
  if (paths.length) await side.git(["update-index", "-z", "--add", "--remove", "--replace", "--stdin"], joined(paths));
}

export async function writeTree(side: Side): Promise<string> {
  const tree = (await side.git(["write-tree"])).toString().trim();
  if (!/^[\da-f]{40,64}$/.test(tree)) throw new Error("git gave no id for its files");
  return tree;
}

/**
 * Brings the index, which holds `last`, up to date with the files that git does not ignore, and returns their tree.
 * `also` count even if it does, and `except` are left as the index has them.
 */
export async function snapshot(
  side: Side,
  last: string,
  { also = [], except }: { also?: GitPath[]; except?: { has(path: GitPath): boolean } } = {},
): Promise<string> {
  const counts = (path: GitPath): boolean => !except?.has(path);
  const isGone = ({ to }: Change): boolean => !to || modeIn(to) === GITLINK;
  const entered = new Set<GitPath>();
  for (;;) {
    const [raw, untracked] = await side.listInParallel(["diff-files", "-z"], ["ls-files", "-zo", "--exclude-standard"]);
    const changes = changesIn(raw).filter(({ path }) => counts(path));
    const added = [...untracked, ...also].filter((path) => !path.endsWith("/") && counts(path));
    const repositories = untracked.filter((path) => path.endsWith("/") && !entered.has(path));
    if (!changes.length && !added.length && !repositories.length && !entered.size) return last;
    const removals = changes.filter(isGone).map(({ path }) => ({ path, to: NONE }));
    await setInIndex(side, last, removals);
    await addToIndex(side, [...changes.filter((change) => !isGone(change)).map(({ path }) => path), ...added]);
    if (!repositories.length) return writeTree(side);
    // Git looks into a nested repository only if the index has a file there. The next round finds this one missing.
    await putStandIns(
      side,
      last,
      repositories.map((path) => `${path}.pi-subagents`),
    );
    for (const path of repositories) entered.add(path);
  }
}

/** The files that differ, and with `-t` the folders too. */
export const changesBetween = async (side: Side, from: string, to: string, ...flags: string[]): Promise<Change[]> =>
  changesIn(fields(await side.git(["diff-tree", "-r", "-z", ...flags, from, to])));

/** What a side that has the tree `from` lacks of `to`. In the pack, a changed file is a delta against its last version. */
export async function deltaBetween(side: Side, from: string, to: string): Promise<Delta> {
  const all = await changesBetween(side, from, to, "-t");
  const objects = all
    .filter((change) => change.to)
    // A name only helps to find the last version, and ends with its line.
    .map((change) => `${idOf(change.to)} ${change.path.replaceAll("\n", "").slice(0, 1000)}\n`);
  const list = Buffer.from(`-${from}\n${to} \n${objects.join("")}`, "latin1");
  const pack = await side.git(["pack-objects", "--stdout", "--quiet", "--delta-base-offset"], list);
  return { tree: to, pack, changes: all.filter((change) => modeIn(change.to || change.from) !== FOLDER) };
}

/** The call that stores a pack. It reads its input to the pack's end, and waits for nothing after that. */
export const unpacking = (pack: Buffer): string[] =>
  pack.length < 12 || pack.readUInt32BE(8) < UNPACK_LIMIT
    ? ["unpack-objects", "-q"]
    : ["index-pack", "--stdin", "--fix-thin"];
