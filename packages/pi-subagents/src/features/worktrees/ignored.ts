// Gives a copy what its origin has besides the tree: dependencies, build output, `.env`. These are private copies in
// which the origin's path is replaced by the copy's, so that a check run there finds the agent's code.
import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import {
  below,
  foldersOf,
  type GitPath,
  gitPath,
  inspect,
  namesIn,
  obstacle,
  onDisk,
  othersIn,
  pacer,
  parentFolder,
  parents,
  readable,
  sorted,
  stampOf,
  statAt,
  walk,
  within,
} from "../../base/git-paths.ts";
import { sidecarOf } from "../../base/git.ts";
import { isInside } from "../../base/paths.ts";
import { replaceFile } from "../../base/text-files.ts";
import type { Copy } from "./copy.ts";
import { isText } from "./merge.ts";
import { attempt, erase, readText } from "./store.ts";
import type { Entry, Trees, Versions } from "./trees.ts";

/** The most that a copy gets, and never more than half of the free space. The largest folders are left out. */
const MAX_IGNORED = { files: 400_000, bytes: 4 * 2 ** 30 };
const MAX_REWRITTEN_BYTES = 16 << 20;
/** A path as short as `/app` is in many files by chance. It is replaced only in those that start a program or find code. */
const LAUNCHERS =
  /(^|\/)(\.?bin\/[^/]+|[^/]+\.(pth|egg-link)|__editable__[^/]+|pyvenv\.cfg|CMakeCache\.txt|Makefile|build\.\w+)$/;
/** The flags with which `cp` clones, where the file system can. Node's own call does not on macOS. */
const CLONING: Record<string, string[]> = { darwin: ["-cRPp"], linux: ["-RPp", "--reflink=auto"] };

/** Whether the origin's path is to be replaced in this file. */
export const mayName = (origin: string, path: GitPath): boolean =>
  dirname(dirname(origin)) !== dirname(origin) || LAUNCHERS.test(path);

/** Replaces a folder's path wherever a text names it or something in it. */
function movePaths(text: string, from: string, to: string): string {
  const escaped = from.replaceAll(/\W/g, (character) => (character < "\x80" ? `\\${character}` : character));
  return text.replace(new RegExp(`(?<=^|[^\\w.~/@})-]|\\s-[A-Z]|file://)${escaped}(?![\\w.@+~-])`, "g"), () => to);
}

/** Replaces a folder's path in those of these files that are text. Returns the ones that this changes. */
export async function respelled<Item extends Entry>(
  store: Trees,
  files: Item[],
  from: string,
  to: string,
): Promise<Item[]> {
  const changed: Item[] = [];
  for await (const [item, [file]] of store.load(files, ({ to: version }) => [version])) {
    if (!file?.data.includes(from) || !isText(file)) continue;
    const data = Buffer.from(movePaths(file.data.toString("latin1"), gitPath(from), gitPath(to)), "latin1");
    changed.push({ ...item, to: await store.put({ mode: file.mode, data }) });
  }
  return changed;
}

/** What a symlink of the origin's must point to in the copy, to mean the same there. */
export function linkTarget(origin: string, folder: string, path: GitPath, target: string): string {
  const meant = resolve(origin, dirname(readable(path)), target);
  if (!isInside(meant, origin)) return isAbsolute(target) ? target : meant;
  const staysInside = !isAbsolute(target) && !join(dirname(readable(path)), target).startsWith("..");
  return staysInside ? target : join(folder, relative(origin, meant));
}

type List = "ignored" | "checks";

/** For each file that a copy was given, its stamp in the origin and in the copy. The output of set-up has no source. */
export class IgnoredFiles extends Map<GitPath, [source: string, copy: string]> {
  /** The list "checks" has the files that only a check has written or deleted. */
  static fileOf = (folder: string, list: List = "ignored"): string => sidecarOf(folder, `${list}.json`);

  static of(folder: string, list?: List): IgnoredFiles {
    return new IgnoredFiles(
      JSON.parse(readText(IgnoredFiles.fileOf(folder, list)) || "[]") as [GitPath, [string, string]][],
    );
  }

  saveFor(folder: string, list?: List): void {
    replaceFile(IgnoredFiles.fileOf(folder, list), JSON.stringify([...this]));
  }

  isUntouched(path: GitPath, stats: fs.Stats): boolean {
    return this.get(path)?.[1] === stampOf(stats);
  }

  isAsLeft(folder: string, path: GitPath): boolean {
    return this.has(path) && this.get(path)?.[1] === stampOf(statAt(folder, path));
  }

  /** Whether the origin still has the file as it was when it was copied. */
  isAsCopied(origin: string, path: GitPath): boolean {
    const [source] = this.get(path)?.[0].split("\0") ?? [];
    return Boolean(source) && source === stampOf(statAt(origin, path));
  }
}

/**
 * The files besides `files` and `except` that are not as the copy was given them. It adds all that it finds to `seen`.
 * A folder that is older than `builtAt` has no new names.
 */
export async function changedIgnored(
  folder: string,
  files: Versions,
  ignored: IgnoredFiles,
  except: GitPath[],
  seen = new Set<GitPath>(),
  builtAt = 0,
): Promise<GitPath[]> {
  const skipped = new Set(except);
  const [changed, pace] = [[] as GitPath[], pacer()];
  const others = othersIn(folder, files, { since: builtAt, always: foldersOf(ignored.keys()) });
  for (const other of others.filter((path) => !skipped.has(path))) {
    for (const [path, stats] of walk(folder, other)) {
      const isFile = stats.isFile() || stats.isSymbolicLink();
      seen.add(path);
      if (isFile && !ignored.isUntouched(path, stats) && !skipped.has(path)) changed.push(path);
      await pace();
    }
  }
  return changed;
}

/** Names many files in one folder by the folder, with a slash. Files outside such folders, such as `.env`, come first. */
export function summarize(paths: GitPath[], files: Versions): GitPath[] {
  const inUse = foldersOf(paths.length ? files.keys() : []);
  const groups = Map.groupBy(paths, (path) => parents(path).find((parent) => !inUse.has(parent)) ?? path);
  return [...groups]
    .sort(([a, ofA], [b, ofB]) => Number(b === ofB[0]) - Number(a === ofA[0]))
    .flatMap(([group, some]) => (some.length > 3 ? [`${group}/`] : some));
}

interface Mirroring {
  origin: string;
  folder: string;
  /** What the origin has besides its tree. */
  others: GitPath[];
  /** The files of the copy's tree, which are left alone. */
  inCopy: Versions;
  /** The files that the agent has changed. */
  edited: GitPath[];
  /** Paths that are neither copied nor removed. */
  except: GitPath[];
  /** Paths that are copied whatever their size. If it is absent, nothing is copied. */
  needed?: GitPath[];
  /** Everything else that the folder has goes. Otherwise what the agent or its set-up wrote stays. */
  isReset: boolean;
  signal?: AbortSignal;
}

/** Splits the origin's other files and folders into those that fit in the limit, and the rest. */
async function choose({ origin, folder, others, except, needed, signal }: Mirroring): Promise<[GitPath[], GitPath[]]> {
  if (!needed) return [[], []];
  const { bavail, bsize } = fs.statfsSync(folder);
  const [bytes, pace] = [Math.min(MAX_IGNORED.bytes, (bavail * bsize) / 2), pacer()];
  const isExcepted = (path: GitPath): boolean => except.some((other) => within(path, other));
  const weights = new Map<GitPath, number>();
  const weigh = async (path: GitPath, sum: [files: number, bytes: number]): Promise<number> => {
    const stats = isExcepted(path) ? undefined : statAt(origin, path);
    const share = (): number => Math.max(sum[0] / MAX_IGNORED.files, sum[1] / bytes);
    sum[0]++;
    sum[1] += stats?.size ?? 0;
    await pace();
    signal?.throwIfAborted();
    for (const name of (stats?.isDirectory() && namesIn(origin, path)) || [])
      if ((await weigh(below(path, name), sum)) > 1) break;
    return share();
  };
  for (const path of others.filter((other) => !isExcepted(other)))
    weights.set(path, needed.some((other) => within(other, path)) ? 0 : await weigh(path, [0, 0]));
  const [chosen, leftOut] = [[] as GitPath[], [] as GitPath[]];
  let total = 0;
  for (const [path, weight] of [...weights].sort(([, a], [, b]) => a - b))
    ((total += weight) > 1 ? leftOut : chosen).push(path);
  return [chosen, leftOut];
}

/** Copies one file or symlink. Returns whether the result names the copy's folder, and so is of no use in another. */
function copyFile({ origin, folder }: Mirroring, path: GitPath, stats: fs.Stats, isCloned: boolean): boolean {
  const [source, target] = [onDisk(origin, path), onDisk(folder, path)];
  if (stats.isSymbolicLink()) {
    const given = fs.readlinkSync(source);
    const moved = linkTarget(origin, folder, path, given);
    if (isCloned) fs.unlinkSync(target);
    fs.symlinkSync(moved === given ? fs.readlinkSync(source, "buffer") : moved, target);
    return moved !== given;
  }
  const data = stats.size <= MAX_REWRITTEN_BYTES && mayName(origin, path) ? fs.readFileSync(source) : undefined;
  const names = data?.includes(origin) && !data.includes(0);
  if (data && names) {
    if (isCloned) fs.unlinkSync(target);
    const moved = movePaths(data.toString("latin1"), gitPath(origin), gitPath(folder));
    fs.writeFileSync(target, moved, { encoding: "latin1", mode: stats.mode & 0o777 });
  } else if (isCloned) return false;
  else fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
  // Build tools go by these times.
  fs.utimesSync(target, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  return Boolean(names);
}

/** Copies the ignored files that have changed since the last time. Returns the paths left out, a folder with a slash. */
export async function mirrorIgnored(job: Mirroring): Promise<GitPath[]> {
  const { origin, folder, inCopy, except, isReset, signal } = job;
  const [last, next, pace] = [IgnoredFiles.of(folder), new IgnoredFiles(), pacer()];
  const [chosen, lacking] = await choose(job);
  // What the agent has deleted stays so.
  const [lastFolders, deleted] = [foldersOf(last.keys()), [] as GitPath[]];

  async function remove(path: GitPath): Promise<void> {
    if (except.includes(path)) return;
    if (isReset && !except.some((other) => within(other, path))) {
      const place = onDisk(folder, path);
      return typeof place === "string" ? erase(place) : fs.rmSync(place, { recursive: true, force: true });
    }
    for (const [inner, stats] of walk(folder, path)) {
      const had = last.get(inner);
      if (had?.[0] && last.isUntouched(inner, stats)) fs.unlinkSync(onDisk(folder, inner));
      else if (had) next.set(inner, had);
    }
  }

  async function mirror(path: GitPath, isCloned: boolean): Promise<void> {
    await pace();
    signal?.throwIfAborted();
    if (except.includes(path) || inCopy.has(path)) return;
    const [source, had] = [statAt(origin, path), last.get(path)];
    let own = statAt(folder, path);
    if (!isReset && !own && (had ?? lastFolders.has(path))) return void deleted.push(path);
    if (source?.isDirectory()) {
      const names = namesIn(origin, path);
      if (!names) return void lacking.push(path);
      if (own && !own.isDirectory()) await remove(path);
      own = statAt(folder, path);
      if (own && !own.isDirectory()) return;
      const flags = !own && names.length && !except.some((other) => within(other, path)) && CLONING[process.platform];
      // What `cp` fails to copy is tried again below, and named if that fails too.
      const places = [origin, folder].map((top) => join(top, readable(path)));
      if (flags) await new Promise((done) => execFile("cp", [...flags, ...places], { signal }).once("close", done));
      fs.mkdirSync(onDisk(folder, path), { recursive: true });
      for (const name of new Set([...names, ...(namesIn(folder, path) ?? [])]))
        await mirror(below(path, name), isCloned || Boolean(flags));
      return;
    }
    const isUntouched = own !== undefined && last.isUntouched(path, own);
    const isCurrent =
      isUntouched && [stampOf(source), `${stampOf(source)}\0${basename(folder)}`].includes(had?.[0] ?? "");
    if (source && had && isCurrent) return void next.set(path, had);
    const isGood =
      isCloned && own?.size === source?.size && (own?.isSymbolicLink() || own?.mtimeMs === source?.mtimeMs);
    if (own && isCloned && !isGood) fs.rmSync(onDisk(folder, path), { recursive: true });
    else if (own && !isGood) await remove(path);
    if (!(source?.isFile() || source?.isSymbolicLink()) || (own && !isGood && statAt(folder, path))) return;
    const copy = (): void => {
      const suffix = copyFile(job, path, source, isGood) ? `\0${basename(folder)}` : "";
      next.set(path, [stampOf(source) + suffix, stampOf(statAt(folder, path))]);
    };
    if (!attempt(copy) && statAt(origin, path)) lacking.push(path);
  }

  const [wanted, leadsToWanted] = [new Set(chosen), foldersOf(chosen)];
  const sweep = async (path: GitPath): Promise<void> => {
    if (wanted.has(path)) return;
    if (!leadsToWanted.has(path) || !statAt(folder, path)?.isDirectory()) return remove(path);
    for (const name of namesIn(folder, path) ?? []) if (name !== ".git") await sweep(below(path, name));
  };
  for (const path of last.size ? othersIn(folder, inCopy) : []) await sweep(path);
  // A folder that the agent has deleted, or made a file of, stays so.
  for (const path of chosen) {
    const parent = parentFolder(path);
    if (!obstacle(folder, path) && statAt(folder, parent)?.isDirectory()) await mirror(path, false);
  }
  const gone = new Set(deleted);
  for (const [path, had] of gone.size ? last : [])
    if ([path, ...parents(path)].some((each) => gone.has(each))) next.set(path, had);
  next.saveFor(folder);
  // A build tool must not take the origin's output for that of the agent's files.
  const now = new Date();
  for (const path of next.size ? job.edited : [])
    if (inspect(folder, path)) fs.lutimesSync(onDisk(folder, path), now, now);
  return sorted(lacking).map((path) => (statAt(origin, path)?.isDirectory() ? `${path}/` : path));
}

/** The files outside the tree that are not as the copy was given them, nor as a check has left them. */
export async function unaccounted({ worktree: { folder, links }, store, state }: Copy): Promise<Set<GitPath>> {
  const [given, ofChecks, seen] = [IgnoredFiles.of(folder), IgnoredFiles.of(folder, "checks"), new Set<GitPath>()];
  const changed = await changedIgnored(
    folder,
    await store.read(state.built?.work),
    given,
    links.map(gitPath),
    seen,
    state.built?.at,
  );
  const deleted = [...given.keys()].filter((path) => !seen.has(path));
  return new Set([...changed, ...deleted].filter((path) => !ofChecks.isAsLeft(folder, path)));
}

/**
 * Records the caches and build output that a check has left, to tell them from ignored files that the agent has changed.
 * `before` is what was unaccounted for when the check began. That stays the agent's.
 */
export async function recordCheckOutput(copy: Copy, before: Set<GitPath>): Promise<void> {
  const { folder } = copy.worktree;
  const ofChecks = IgnoredFiles.of(folder, "checks");
  for (const path of await unaccounted(copy))
    if (!before.has(path)) ofChecks.set(path, ["", stampOf(statAt(folder, path))]);
  ofChecks.saveFor(folder, "checks");
}
