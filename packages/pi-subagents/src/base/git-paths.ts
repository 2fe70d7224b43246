// File paths as git spells them, and ways to look at the files that they name without following a symlink.
import { lstatSync, readdirSync, type Stats } from "node:fs";
import { sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { listed } from "./text.ts";

/** A path as git prints it, one character for each byte: file names need not be UTF-8. */
export type GitPath = string;

/** Splits the output of a git command that was run with `-z`. */
export function fields(output: Buffer): GitPath[] {
  return output.toString("latin1").split("\0").slice(0, -1);
}

/** The input for a git command that is run with `-z`. */
export function joined(paths: GitPath[]): Buffer {
  return Buffer.from(paths.map((path) => `${path}\0`).join(""), "latin1");
}

export function gitPath(name: string): GitPath {
  return Buffer.from(name.replaceAll(sep, "/")).toString("latin1");
}

export function readable(path: GitPath): string {
  return Buffer.from(path, "latin1").toString();
}

/** One byte, as both git and `printf` read an escape. */
export const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;

/** Quotes a path for git's line-based input. */
export const quoted = (path: GitPath): string => `"${path.replace(/[^ -~]|["\\]/g, octal)}"`;

/** Lists the first few paths, for a message. */
export const named = (paths: GitPath[]): string => listed(paths.map(readable), 20);

/** Sorted, and without repeats. */
export const sorted = (paths: Iterable<GitPath>): GitPath[] => [...new Set(paths)].sort();

/** A path for `node:fs`. It is a string if it is all ASCII, since Node takes strings much faster. */
type DiskPath = string | Buffer;

export function onDisk(top: string, path: GitPath): DiskPath {
  if (!/[\x80-\xff]/.test(path)) return top + sep + path;
  return Buffer.concat([Buffer.from(top + sep), Buffer.from(path, "latin1")]);
}

export function within(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** `a/b/c` gives `a` and `a/b`. */
export function parents(path: GitPath): GitPath[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

export const parentFolder = (path: GitPath): GitPath => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const below = (folder: GitPath, name: GitPath): GitPath => (folder ? `${folder}/${name}` : name);

/** A key that is equal for names that a case-insensitive disk takes for the same. */
export const folded = (path: GitPath): string => readable(path).toLowerCase();

/** The stats of a path. Undefined if there is nothing there, or if we may not look. */
export function statAt(top: string, path: GitPath): Stats | undefined {
  try {
    return lstatSync(onDisk(top, path), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The names in a folder, spelled as git spells them. Undefined if it cannot be read. */
export function namesIn(top: string, folder: GitPath): GitPath[] | undefined {
  try {
    if (process.platform !== "darwin") return readdirSync(onDisk(top, folder), "latin1");
    return readdirSync(onDisk(top, folder)).map((name) => gitPath(name.normalize()));
  } catch {
    return undefined;
  }
}

/** The file or symlink that stands where `path` needs a folder. */
export const obstacle = (top: string, path: GitPath): GitPath | undefined =>
  parents(path).find((parent) => statAt(top, parent)?.isDirectory() === false);

/** Like `statAt`, but undefined if a folder on the way is a symlink. */
export const inspect = (top: string, path: GitPath): Stats | undefined =>
  obstacle(top, path) === undefined ? statAt(top, path) : undefined;

/** A stamp differs once its file has been written to or replaced. */
export const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";

/** Returns a function to await in a long loop of synchronous work, so that Pi's screen stays alive. */
export function pacer(): () => Promise<void> | undefined {
  let due = performance.now() + 20;
  return () => (performance.now() < due ? undefined : setImmediate().then(() => void (due = performance.now() + 20)));
}

/** What is at each of `paths`. It never looks through a symlink, and a name counts only in its exact case. */
export async function look(top: string, paths: Iterable<GitPath>): Promise<Map<GitPath, Stats>> {
  const listings = new Map<GitPath, Set<GitPath>>();
  const stat = (path: GitPath): Stats | undefined => {
    const parent = parentFolder(path);
    if (!listings.has(parent))
      listings.set(parent, new Set(!parent || stat(parent)?.isDirectory() ? namesIn(top, parent) : []));
    return listings.get(parent)?.has(path.slice(parent ? parent.length + 1 : 0)) ? statAt(top, path) : undefined;
  };
  const [found, pace] = [new Map<GitPath, Stats>(), pacer()];
  for (const path of paths) {
    const [stats, pause] = [stat(path), pace()];
    if (stats) found.set(path, stats);
    if (pause) await pause;
  }
  return found;
}

/** Everything at or under `path`, with each folder before its content. */
export function* walk(top: string, path: GitPath): Generator<[GitPath, Stats]> {
  const stats = statAt(top, path);
  if (stats) yield [path, stats];
  for (const name of (stats?.isDirectory() && namesIn(top, path)) || []) yield* walk(top, below(path, name));
}

/** The files and symlinks at or under `path`. */
export const filesUnder = (top: string, path: GitPath): GitPath[] =>
  [...walk(top, path)].flatMap(([inner, stats]) => (stats.isDirectory() ? [] : inner));

/** All the folders that lead to these files. */
export function foldersOf(files: Iterable<GitPath>): Set<GitPath> {
  const folders = new Set<GitPath>([""]);
  for (const file of files) for (let at = parentFolder(file); !folders.has(at); at = parentFolder(at)) folders.add(at);
  return folders;
}

interface Search {
  /** Whether to list a `.git` too. */
  withGit?: boolean;
  /** Folders that have not changed since this time, nor been moved, are taken to have nothing else. */
  since?: number;
  /** Folders that are searched all the same. */
  always?: Set<GitPath>;
}

/** The paths in `top` besides `files`. A folder with none of `files` in it stands for all its content. */
export function othersIn(
  top: string,
  files: ReadonlyMap<GitPath, unknown>,
  { withGit, since = 0, always }: Search = {},
): GitPath[] {
  const [folders, others] = [new Set<GitPath>(), [] as GitPath[]];
  const changed = new Set<GitPath>();
  // Each folder comes after its parent, so that none is reached through a symlink.
  for (const folder of sorted(foldersOf(files.keys()))) {
    const stats = (!folder || folders.has(parentFolder(folder))) && statAt(top, folder);
    if (!stats || !stats.isDirectory()) continue;
    folders.add(folder);
    // A folder that is moved with its parent keeps its time.
    if (stats.ctimeMs >= since || (parentFolder(folder) && changed.has(parentFolder(folder)))) changed.add(folder);
  }
  for (const folder of [...folders].filter((each) => changed.has(each) || always?.has(each)))
    for (const name of namesIn(top, folder) ?? []) {
      const path = below(folder, name);
      if (!files.has(path) && !folders.has(path) && (name !== ".git" || withGit)) others.push(path);
    }
  return others;
}
