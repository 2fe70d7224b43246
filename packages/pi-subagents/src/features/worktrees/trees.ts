// A folder's state is a git tree in a private store, and any work is a list of changes from one tree to another. Trees
// have the bytes on disk: no filter or line-ending rule is applied.
import { readlinkSync, type Stats } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { fields, type GitPath, joined, look, onDisk, quoted, stampOf } from "../../base/git-paths.ts";
import { git, type GitOptions, inScratch, outputText, refused } from "../../base/git.ts";

export type TreeId = string;

/** A git mode, a space and a blob's id. */
export type Version = string;
export type Versions = ReadonlyMap<GitPath, Version>;

/** The version of a file that does not exist. */
export const NONE: Version = "";
/** The version of a file that is too large, or that we may not read. */
export const UNREADABLE: Version = "unreadable";
export const [REGULAR, EXECUTABLE, SYMLINK, GITLINK] = ["100644", "100755", "120000", "160000"];

/** A larger file is left out of every tree. */
export const MAX_FILE_BYTES: number = 100 << 20;
/** Git streams a larger file, and we never read one into memory. It is merged as a whole, as a binary file is. */
export const MAX_TEXT_BYTES: number = 8 << 20;

export const idOf = (version: Version): string => version.slice(7);
export const modeIn = (version: Version): string => version.slice(0, 6);

export interface Change {
  path: GitPath;
  from: Version;
  to: Version;
  /** The permissions of `from`, for putting it back where there is no file. */
  permissions?: number;
  /** The change deletes an ignored file, which is put back only where no other has been made since. */
  isIgnored?: boolean;
}
export type Entry = Pick<Change, "path" | "to">;

export const pathsOf = (changes: Pick<Change, "path">[]): GitPath[] => changes.map(({ path }) => path);
export const isChange = ({ from, to }: Change): boolean => from !== to;
export const byPath = (a: Entry, b: Entry): number => (a.path < b.path ? -1 : 1);
export const without = <Item extends Entry>(items: Item[], paths: Set<GitPath>): Item[] =>
  items.filter(({ path }) => !paths.has(path));
export const entriesOf = (files: Iterable<[GitPath, Version]>): Entry[] =>
  [...files].map(([path, to]) => ({ path, to }));
export const versionsIn = (entries: Entry[]): Map<GitPath, Version> =>
  new Map(entries.map(({ path, to }) => [path, to]));
/** The entries that give each of `paths` the version that it has in `files`, or delete it. */
export const entriesAt = (files: Versions, paths: Iterable<GitPath>): Entry[] =>
  [...paths].map((path) => ({ path, to: files.get(path) ?? NONE }));

/** A file's content. For a symlink, `data` is the target. For a file too large to read, it is a binary stand-in. */
export interface File {
  mode: string;
  data: Buffer;
  /** The blob's id, if the store has it. */
  id?: string;
}

/** A path as it is on disk. */
export interface Found {
  version: Version;
  stamp: string;
  permissions?: number;
}

/** Reads the fields of git's raw diff. */
export function changesIn(raw: GitPath[]): Change[] {
  const version = (mode = "", id = ""): Version => (Number(mode) ? `${mode} ${id}` : NONE);
  return raw.flatMap((entry, index) => {
    if (index % 2) return [];
    const [fromMode, toMode, fromId, toId] = entry.slice(1).split(" ");
    return [{ path: raw[index + 1] ?? "", from: version(fromMode, fromId), to: version(toMode, toId) }];
  });
}

/** The git command that enters these versions in an index, and its input. `anyId` gives the length of an id. */
export function indexUpdate(anyId: string, entries: Entry[]): [args: string[], input: Buffer] {
  // Deletions first: they make room where a file becomes a folder, or the reverse.
  const ordered = entries.toSorted((a, b) => Number(Boolean(a.to)) - Number(Boolean(b.to)));
  const lines = ordered.map(({ path, to }) => `${to || `0 ${"0".repeat(anyId.length)}`}\t${path}`);
  return [["update-index", "-z", "--add", "--replace", "--index-info"], joined(lines)];
}

const EMPTY_TREES: Record<string, TreeId> = {
  sha1: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  sha256: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};
const TREES_CACHED = 6;

const modeOf = (stats: Stats): string => (stats.mode & 0o100 ? EXECUTABLE : REGULAR);

/** The operations on one store's trees. A commit's id may stand for its tree. */
export class Trees {
  /** The store, which is a bare git repository. */
  readonly dir: string;
  readonly format: string;
  readonly empty: TreeId;
  readonly #read = new Map<TreeId, Versions>();

  constructor(dir: string, format: string) {
    this.dir = dir;
    this.format = format;
    this.empty = EMPTY_TREES[format] ?? "";
  }

  /** Runs git on the store, without the user's own git config. `top` is the folder to use as its work tree. */
  git(args: string[], { index, top, ...options }: GitOptions & { index?: string; top?: string } = {}): Promise<Buffer> {
    const env = {
      GIT_DIR: this.dir,
      GIT_CONFIG_GLOBAL: devNull,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CONFIG_COUNT: "0",
      ...(index && { GIT_INDEX_FILE: index }),
      ...(top && { GIT_WORK_TREE: top }),
    };
    return git(top ?? this.dir, args, { ...options, env });
  }

  async read(tree: TreeId = this.empty): Promise<Versions> {
    const known = this.#read.get(tree);
    if (known) return known;
    const files = new Map<GitPath, Version>();
    for (const entry of fields(await this.git(["ls-tree", "-r", "-z", "--full-tree", tree]))) {
      const tab = entry.indexOf("\t");
      files.set(entry.slice(tab + 1), entry.slice(0, 6) + entry.slice(entry.indexOf(" ", 7), tab));
    }
    return this.remember(tree, files);
  }

  /** Saves `read` from asking git for a tree whose files the caller knows. */
  remember(tree: TreeId, files: Versions): Versions {
    this.#read.set(tree, files);
    for (const old of [...this.#read.keys()].slice(0, -TREES_CACHED)) this.#read.delete(old);
    return files;
  }

  /** The id of a commit's tree. */
  async treeOf(commit: string): Promise<TreeId> {
    return outputText(await this.git(["rev-parse", `${commit}^{tree}`]));
  }

  async diff(from: TreeId, to: TreeId): Promise<Change[]> {
    return from === to ? [] : changesIn(fields(await this.git(["diff-tree", "-r", "-z", "--no-renames", from, to])));
  }

  /** Returns the id of `tree` with these versions in it. */
  async edit(tree: TreeId, entries: Entry[]): Promise<TreeId> {
    if (!entries.length) return tree;
    return inScratch(async (scratch) => {
      const [index, [args, input]] = [join(scratch, "index"), indexUpdate(tree, entries)];
      if (tree !== this.empty) await this.git(["read-tree", tree], { index });
      await this.git(args, { index, input });
      return outputText(await this.git(["write-tree", "--missing-ok"], { index }));
    });
  }

  /** A stat and a unified diff, or nothing if there are no changes. */
  async patch(changes: Change[]): Promise<string> {
    if (!changes.length) return "";
    const before = changes.map(({ path, from }) => ({ path, to: from }));
    const sides = await Promise.all([before, changes].map((side) => this.edit(this.empty, side)));
    const flags = ["--patch", "--stat", "-M", "--no-color", "--no-ext-diff", "--no-textconv"];
    return (await this.git(["diff-tree", ...flags, ...sides, "--"])).toString();
  }

  async #catFile(format: string, ids: string[]): Promise<Buffer> {
    return ids.length ? this.git(["cat-file", format], { input: `${ids.join("\n")}\n` }) : Buffer.of();
  }

  /** Yields each item with the files of its versions. Only a few are in memory at a time. */
  async *load<Item>(
    items: Item[],
    versionsOf: (item: Item) => Version[],
  ): AsyncGenerator<[Item, (File | undefined)[]]> {
    const idsOf = (item: Item): string[] =>
      versionsOf(item).flatMap((version) => (version && version !== UNREADABLE ? idOf(version) : []));
    const ids = [...new Set(items.flatMap(idsOf))];
    const lines = outputText(await this.#catFile("--batch-check=%(objectsize)", ids)).split("\n");
    // A blob that the store lacks, as in a partial clone, has no size, and gets a stand-in too.
    const sizes = new Map(ids.map((id, index) => [id, Number(lines[index])]));
    const isSmall = (id: string): boolean => (sizes.get(id) ?? Number.NaN) <= MAX_TEXT_BYTES;
    for (let next = 0; next < items.length;) {
      const [batch, wanted] = [[] as Item[], new Set<string>()];
      for (let bytes = 0; next < items.length && bytes < MAX_TEXT_BYTES; next++) {
        const item = items[next] as Item;
        batch.push(item);
        for (const id of idsOf(item).filter(isSmall)) bytes += (wanted.add(id) && sizes.get(id)) || 0;
      }
      const [output, blobs] = [await this.#catFile("--batch=", [...wanted]), new Map<string, Buffer>()];
      let at = 1;
      for (const id of wanted) blobs.set(id, output.subarray(at, (at += (sizes.get(id) ?? 0) + 2) - 2));
      const fileOf = (version: Version): File | undefined => {
        const id = idOf(version);
        return version ? { mode: modeIn(version), id, data: blobs.get(id) ?? Buffer.from(`\0${id}`) } : undefined;
      };
      for (const item of batch) yield [item, versionsOf(item).map(fileOf)];
    }
  }

  async files(...versions: Version[]): Promise<(File | undefined)[]> {
    for await (const [, files] of this.load([versions], (each) => each)) return files;
    return [];
  }

  async put(file: File | undefined): Promise<Version> {
    if (!file) return NONE;
    return `${file.mode} ${file.id ?? outputText(await this.git(["hash-object", "-w", "--stdin"], { input: file.data }))}`;
  }

  /**
   * Stores what `top` has at these paths, whether or not git ignores them. Returns a function that gives what was found
   * at each. A folder counts as no file.
   */
  async find(top: string, paths: GitPath[]): Promise<(path: GitPath) => Found> {
    const [stats, versions] = [await look(top, paths), new Map<GitPath, Version>()];
    const files = [...stats].filter(([, each]) => each.isFile());
    for (const [path] of files) versions.set(path, UNREADABLE);
    const small = files.filter(([, { size }]) => size <= MAX_FILE_BYTES);
    await eachThatWorks(small, async (some) => {
      const input = some.map(([path]) => `${quoted(path)}\n`).join("");
      const ids = outputText(await this.git(["hash-object", "-w", "--no-filters", "--stdin-paths"], { top, input }));
      for (const [index, id] of ids.split("\n").entries()) {
        const [path, each] = some[index] as [GitPath, Stats];
        versions.set(path, `${modeOf(each)} ${id}`);
      }
    });
    for (const [path] of [...stats].filter(([, each]) => each.isSymbolicLink()))
      versions.set(path, await this.put({ mode: SYMLINK, data: readlinkSync(onDisk(top, path), "buffer") }));
    return (path) => {
      const [version, each] = [versions.get(path), stats.get(path)];
      return version && each
        ? { version, stamp: stampOf(each), permissions: each.isFile() ? each.mode & 0o777 : undefined }
        : { version: NONE, stamp: "" };
    };
  }
}

/** Runs a git job on all the items. If git refuses, it tries each half, so that one bad file costs only itself. */
export async function eachThatWorks<Item>(items: Item[], job: (some: Item[]) => Promise<unknown>): Promise<void> {
  if (!items.length || (await job(items).then(() => true, refused)) || items.length === 1) return;
  const half = items.length >> 1;
  await eachThatWorks(items.slice(0, half), job);
  await eachThatWorks(items.slice(half), job);
}
