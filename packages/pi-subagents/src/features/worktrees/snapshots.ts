// Turns a folder into a tree. A private index follows the files, so only those whose size or times changed are read.
import { randomUUID } from "node:crypto";
import {
  accessSync,
  constants,
  copyFileSync,
  existsSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  utimesSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import {
  fields,
  folded,
  foldersOf,
  type GitPath,
  gitPath,
  look,
  onDisk,
  parents,
  readable,
  sorted,
  stampOf,
  statAt,
  within,
} from "../../base/git-paths.ts";
import { git, refused } from "../../base/git.ts";
import { isInside, real } from "../../base/paths.ts";
import { KeyedMutex } from "../../base/waiting.ts";
import { type GitRunner, seedIndex, updateIndex, writeTree } from "./git-index.ts";
import {
  type Change,
  changesIn,
  entriesAt,
  indexUpdate,
  MAX_FILE_BYTES,
  pathsOf,
  type TreeId,
  type Trees,
  type Versions,
} from "./trees.ts";

/** The most that one snapshot takes in of files that git neither tracks nor ignores. */
const MAX_UNTRACKED = { files: 20_000, bytes: 512 << 20 };

/** File times come from a coarser clock than ours. */
export const CLOCK_SLACK_MS = 20;

/** Pi's own folders in `top`, since its agent folder may lie in a checkout, or be one. Untracked files there do not count. */
export function pisOwnIn(top: string, { dir }: Trees): GitPath[] {
  const agentDir = real(dirname(dirname(dir)));
  const folders = agentDir === top ? [real(dirname(dir)), join(top, "sessions")] : [agentDir];
  return folders.filter((folder) => isInside(folder, top)).map((folder) => gitPath(relative(top, folder)));
}

export interface Snapshot {
  tree: TreeId;
  files: Versions;
  /** Submodules and nested repositories, each before those inside it. Their files count as plain files. */
  repositories: GitPath[];
  /** Files and folders that git does not ignore, but that are too large or cannot be read. */
  passedOver: GitPath[];
}

/** What one repository's git has listed. Most commands change none of it. */
interface Listed {
  output: Buffer;
  /** For each path, whether git tracks it. */
  paths: Map<GitPath, boolean>;
  /** The paths that are not among `known`. */
  unknown: GitPath[];
  known: Versions;
}

interface Listing {
  lists: Listed[];
  /** Whether any list, or the last tree, is not as at the last snapshot. */
  isNew: boolean;
  /** What is at the listed paths that the last tree lacks. */
  fresh: Map<GitPath, Stats>;
  repositories: GitPath[];
}

interface SnapshotOptions {
  /** Files that count even if git ignores them. */
  also?: GitPath[];
  /** Says of a new file that it does not count, though git lists it. */
  skips?: (path: GitPath, stats: Stats) => boolean;
}

/** Takes snapshots of one folder: a checkout, or an agent's copy. */
export class Folder {
  readonly top: string;
  /** The permissions of the files that others may not read. Git knows only whether a file is executable. */
  readonly privateFiles = new Map<GitPath, number>();
  readonly #store: Trees;
  readonly #index: string;
  /** Set for an agent's copy. There a file stays in the tree when git begins to ignore it, or it would seem deleted. */
  readonly #gitDir?: string;
  readonly #turns = new KeyedMutex();
  /** Untracked folders that are past the limit. Git is told to pass them by. */
  readonly #tooLarge = new Set<GitPath>();
  /** What each repository's git last listed, by the repository's path with a slash. */
  readonly #lists = new Map<GitPath, Listed>();
  #last?: {
    tree: TreeId;
    files: Versions;
    stamp: string;
    isCheckedOut?: boolean;
    step?: { from: TreeId; changes: Change[] };
  };

  constructor(store: Trees, top: string, index: string, gitDir?: string) {
    this.top = top;
    this.#store = store;
    this.#index = index;
    this.#gitDir = gitDir;
  }

  readonly #git: GitRunner = (args, input) => this.#store.git(args, { input, index: this.#index, top: this.top });

  /** The index's stamp, which tells whether it is still the one that `#last` describes. */
  #stamp(): string {
    return stampOf(statSync(this.#index, { throwIfNoEntry: false }));
  }

  /** Whether the folder has had no snapshot yet. */
  get isUnread(): boolean {
    return !existsSync(this.#index);
  }

  /** Gives a copy exactly the files of `tree`. What the index does not know of stays. */
  checkOut(tree: TreeId): Promise<void> {
    return this.#turns.run("", async () => {
      const isDone = this.#last?.tree === tree && this.#last.stamp === this.#stamp();
      const [files] = await Promise.all([
        this.#store.read(tree),
        isDone || this.#git(["read-tree", "--reset", "-u", tree]),
      ]);
      this.#last = { tree, files, stamp: this.#stamp(), isCheckedOut: true };
    });
  }

  /** The changes between two of its snapshots. */
  async changes(from: TreeId, to: TreeId): Promise<Change[]> {
    const last = this.#last;
    return last?.tree === to && last.step?.from === from ? last.step.changes : this.#store.diff(from, to);
  }

  snapshot(options: SnapshotOptions = {}): Promise<Snapshot> {
    return this.#turns.run("", () => this.#snapshot(options));
  }

  async #reload(): Promise<{ tree: TreeId; files: Versions }> {
    rmSync(`${this.#index}.lock`, { force: true });
    if (this.isUnread && !this.#gitDir) await seedIndex(this.#store, this.top, this.#index);
    const tree = existsSync(this.#index) && (await writeTree(this.#git).catch(refused));
    // An index that a crash has damaged is only a cache.
    if (!tree) rmSync(this.#index, { force: true });
    return { tree: tree || this.#store.empty, files: tree ? await this.#store.read(tree) : new Map() };
  }

  /** Lists the files with the folder's own git, so that what counts is what its user sees. */
  async #list(known: Versions, listing: Listing, prefix: GitPath): Promise<Listing> {
    const top = join(this.top, readable(prefix));
    const gitDir = prefix ? join(top, ".git") : this.#gitDir;
    const passed = [...this.#tooLarge, ...pisOwnIn(this.top, this.#store)].filter((path) => path.startsWith(prefix));
    const excludes = passed.map(
      (path) => `--exclude=/${readable(path.slice(prefix.length)).replace(/[\\*?[]/g, "\\$&")}`,
    );
    const env = gitDir ? { GIT_DIR: gitDir, GIT_WORK_TREE: top } : undefined;
    const output = await git(top, ["ls-files", "-zcot", "--exclude-standard", ...excludes], { env });
    let list = this.#lists.get(prefix);
    if (!list?.output.equals(output) || list.known !== known) {
      const pathIn = (entry: string): GitPath => prefix + entry.slice(2, entry.endsWith("/") ? -1 : undefined);
      const paths = list?.output.equals(output)
        ? list.paths
        : new Map(fields(output).map((entry) => [pathIn(entry), !entry.startsWith("?")]));
      list = { output, paths, known, unknown: [...paths.keys()].filter((path) => !known.has(path)) };
      this.#lists.set(prefix, list);
      listing.isNew = true;
    }
    listing.lists.push(list);
    for (const [path, stats] of await look(this.top, list.unknown)) {
      if (!stats.isDirectory()) listing.fresh.set(path, stats);
      else if (statAt(this.top, `${path}/.git`)) {
        listing.repositories.push(path);
        if (!(await this.#list(known, listing, `${path}/`).catch(refused))) listing.repositories.pop();
      }
    }
    return listing;
  }

  /** Takes the largest untracked folders out of `fresh`, until the rest is within the limit. */
  #limit({ lists, fresh }: Listing, known: Versions): void {
    const untracked = [...fresh].filter(
      ([path, { size }]) => lists.some(({ paths }) => paths.get(path) === false) && size <= MAX_FILE_BYTES,
    );
    const weigh = (files: [GitPath, Stats][]): number =>
      Math.max(
        files.length / MAX_UNTRACKED.files,
        files.reduce((sum, [, { size }]) => sum + size, 0) / MAX_UNTRACKED.bytes,
      );
    if (weigh(untracked) <= 1) return;
    const inUse = foldersOf(
      lists
        .flatMap(({ paths }) => [...paths])
        .flatMap(([path, isTracked]) => (isTracked || known.has(path) ? path : [])),
    );
    const groups = Map.groupBy(untracked, ([path]) => parents(path).find((each) => !inUse.has(each)) ?? path);
    let weight = 0;
    for (const [group, files] of [...groups].sort(([, a], [, b]) => weigh(a) - weigh(b))) {
      if ((weight += weigh(files)) <= 1) continue;
      if (files.length > 1) this.#tooLarge.add(group);
      for (const [path] of files) fresh.delete(path);
    }
  }

  /** Fills `privateFiles` for the files that the index already had, and that no snapshot has therefore read. */
  async readPermissions(): Promise<void> {
    for (const [path, stats] of await look(this.top, this.#last?.files.keys() ?? []))
      this.#trackPermissions(path, stats);
  }

  #trackPermissions(path: GitPath, { mode }: Stats): void {
    if (mode & 0o044) this.privateFiles.delete(path);
    else this.privateFiles.set(path, mode & 0o777);
  }

  #canRead(path: GitPath, stats: Stats): boolean {
    if (stats.isSymbolicLink()) return true;
    this.#trackPermissions(path, stats);
    try {
      if (!(stats.mode & 0o004)) accessSync(onDisk(this.top, path), constants.R_OK);
      return stats.isFile() && stats.size <= MAX_FILE_BYTES;
    } catch {
      return false;
    }
  }

  /**
   * Git compares the content of each file that is as new as the index, to the second, whenever it writes the index.
   * After a checkout those are thousands, just compared at `comparedAt`. So git gets a draft index that is dated ahead.
   */
  async #updateAfterCheckout(
    { tree, files }: Pick<Snapshot, "tree" | "files">,
    read: GitPath[],
    gone: GitPath[],
    comparedAt: number,
  ): Promise<TreeId> {
    const draft = `${this.#index}.${randomUUID()}.new`;
    const run: GitRunner = (args, input) => {
      utimesSync(draft, comparedAt, Date.now() / 1000 + 1);
      return this.#store.git(args, { input, index: draft, top: this.top });
    };
    copyFileSync(this.#index, draft);
    // An entry that is made anew has no times, so its file is read even if those have not changed.
    const known = read.filter((path) => files.has(path));
    await run(...indexUpdate(tree, entriesAt(files, known)));
    const next = await updateIndex(run, tree, read, gone).then(() => writeTree(run));
    utimesSync(draft, comparedAt, comparedAt);
    renameSync(draft, this.#index);
    return next;
  }

  async #snapshot({ also = [], skips }: SnapshotOptions): Promise<Snapshot> {
    const last = this.#last?.stamp === this.#stamp() ? this.#last : await this.#reload();
    const [known, comparedAt] = [last.files, (Date.now() - CLOCK_SLACK_MS) / 1000];
    for (const path of this.#tooLarge) if (!statAt(this.top, path)) this.#tooLarge.delete(path);
    const [raw, listing] = await Promise.all([
      known.size ? this.#git(["diff-files", "-z"]) : Buffer.of(),
      this.#list(known, { lists: [], isNew: false, fresh: new Map(), repositories: [] }, ""),
    ]);
    const { lists, isNew, fresh, repositories } = listing;
    for (const [path, stats] of fresh) if (skips?.(path, stats)) fresh.delete(path);
    const wanted = [...fresh.keys()];
    this.#limit(listing, known);
    const named = also.filter((path) => !known.has(path));
    for (const [path, stats] of await look(this.top, named)) if (!stats.isDirectory()) fresh.set(path, stats);

    // A case-insensitive disk still finds a file by the name that it had before.
    const newNames = new Set(known.size ? [...fresh.keys()].map(folded) : []);
    const changed = pathsOf(changesIn(fields(raw)));
    const unlisted = new Set<GitPath>();
    for (const path of isNew || newNames.size ? known.keys() : []) {
      if (!this.#gitDir && !lists.some(({ paths }) => paths.has(path))) unlisted.add(path);
      else if (newNames.size && newNames.has(folded(path))) changed.push(path);
    }
    const present = await look(this.top, changed);
    const isGone = (path: GitPath): boolean => present.get(path)?.isDirectory() ?? true;
    const touched = [...fresh, ...present].filter(([path, stats]) => !stats.isDirectory() && !unlisted.has(path));
    const read = new Set(touched.filter((each) => this.#canRead(...each)).map(([path]) => path));
    const unread = touched.map(([path]) => path).filter((path) => !read.has(path));
    // In a copy, a file that has become unreadable keeps its last version.
    const gone = [
      ...changed.filter(isGone),
      ...unlisted,
      ...(this.#gitDir ? [] : unread.filter((path) => known.has(path))),
    ];

    let { tree, files } = last;
    let step = this.#last?.tree === tree ? this.#last.step : undefined;
    if (read.size || gone.length) {
      const isCheckedOut = last === this.#last && this.#last.isCheckedOut;
      this.#last = undefined;
      if (isCheckedOut) tree = await this.#updateAfterCheckout(last, [...read], gone, comparedAt);
      else tree = await updateIndex(this.#git, tree, [...read], gone).then(() => writeTree(this.#git));
    }
    if (tree !== last.tree) {
      step = known.size ? { from: last.tree, changes: await this.#store.diff(last.tree, tree) } : undefined;
      const next = new Map(known);
      for (const { path, to } of step?.changes ?? []) {
        if (to) next.set(path, to);
        else next.delete(path);
      }
      files = step ? this.#store.remember(tree, next) : await this.#store.read(tree);
    }
    this.#last = { tree, files, step, stamp: this.#stamp() };
    const large = [...this.#tooLarge];
    const lacking = wanted.filter((path) => !files.has(path) && !large.some((folder) => within(path, folder)));
    return { tree, files, repositories, passedOver: sorted([...large, ...unread, ...lacking]) };
  }
}
