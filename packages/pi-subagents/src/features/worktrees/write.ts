// Writes changes to a folder, all or none. Each file is replaced in one step, so after a crash it is either old or new.
import * as fs from "node:fs";
import { join } from "node:path";
import {
  filesUnder,
  folded,
  type GitPath,
  inspect,
  named,
  obstacle,
  onDisk,
  pacer,
  parentFolder,
  parents,
  readable,
  stampOf,
  walk,
} from "../../base/git-paths.ts";
import { errorText } from "../../base/text.ts";
import { attempt } from "./store.ts";
import { type Change, indexUpdate, isChange, pathsOf, type Trees } from "./trees.ts";

/** The files that `changes` add and that have no room in the folder, because something that stays is in its way. */
export function blockedIn(top: string, changes: Change[]): GitPath[] {
  const leaving = new Set(pathsOf(changes.filter(({ to }) => !to)).map(folded));
  const isBlocked = (path: GitPath): boolean => {
    const above = obstacle(top, path);
    const inTheWay = above ? [above] : filesUnder(top, path);
    return inTheWay.some((other) => !leaving.has(folded(other)));
  };
  return pathsOf(changes.filter(({ from, to }) => !from && to)).filter(isBlocked);
}

export const reversed = (changes: Change[]): Change[] =>
  changes.map((change) => ({ ...change, from: change.to, to: change.from })).toReversed();

export interface Target {
  top: string;
  /** Names the temporary folder. It is inside `top`, because a rename is atomic only within one file system. */
  tag: string;
  /** A folder that stays even if it is left empty, since somebody works in it. */
  keep?: GitPath;
  /** The files are the user's, and are synced to the disk. */
  isDurable?: boolean;
}

const stagingOf = ({ top, tag }: Target): string => join(top, `.pi-subagents-${tag}`);

export const clearStaging = (target: Target): void => fs.rmSync(stagingOf(target), { recursive: true, force: true });

function sync(path: string | Buffer): void {
  const descriptor = fs.openSync(path, "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Removes the folders that the absence of `paths` leaves empty, as git does. */
export function pruneFolders({ top, keep }: Target, paths: GitPath[]): void {
  for (const parent of paths.flatMap((path) => parents(path).reverse())) {
    if (parent === keep || !inspect(top, parent)?.isDirectory()) continue;
    attempt(() => fs.rmdirSync(onDisk(top, parent)));
  }
}

/**
 * Replaces or deletes one file. It is synchronous, to keep the gap between the last look at the file and the rename
 * short.
 */
function swap({ top, isDurable }: Target, { path, to, permissions }: Change, stamp: string, staged: string): void {
  const made = to ? fs.lstatSync(staged) : undefined;
  const first = inspect(top, path);
  if (made?.isFile()) {
    if (isDurable) sync(staged);
    // Git knows only the executable bit, and a private file must stay private.
    const mode = first?.isFile() ? first.mode & 0o777 : (permissions ?? made.mode & 0o777);
    const flipped = made.mode & 0o100 ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
    fs.chmodSync(staged, (made.mode & 0o100) === (mode & 0o100) ? mode : flipped);
  }
  const old = inspect(top, path);
  if (obstacle(top, path) || stampOf(old?.isDirectory() ? undefined : old) !== stamp)
    throw new Error(`${readable(path)} was edited meanwhile`);
  if (!to) return fs.unlinkSync(onDisk(top, path));
  if (old?.isDirectory()) for (const [inner] of [...walk(top, path)].reverse()) fs.rmdirSync(onDisk(top, inner));
  fs.mkdirSync(onDisk(top, parentFolder(path)), { recursive: true });
  fs.renameSync(staged, onDisk(top, path));
}

/** Writes the changes one by one, and adds each to `done` once it is made. */
async function writeEach(store: Trees, target: Target, changes: Change[], done: Change[]): Promise<void> {
  const [{ top }, staging, pace] = [target, stagingOf(target), pacer()];
  const found = await store.find(top, pathsOf(changes));
  const edited = changes.find(({ path, from }) => found(path).version !== from);
  if (edited) throw new Error(`${readable(edited.path)} was edited meanwhile`);
  const [deleted, written] = [changes.filter(({ to }) => !to), changes.filter(({ to }) => to)];
  clearStaging(target);
  fs.mkdirSync(staging, { mode: 0o700 });
  fs.writeFileSync(join(staging, ".gitignore"), "*\n");
  const numbered = written.map(({ to }, number) => ({ path: String(number), to }));
  const [index, [args, input]] = [join(staging, "index"), indexUpdate(store.empty, numbered)];
  await store.git(args, { index, input });
  await store.git(["checkout-index", "--all"], { index, top: staging });
  // Deletions first: they make room where a file becomes a folder, or a name changes its case.
  for (const group of [deleted, written]) {
    for (const [number, change] of group.entries()) {
      swap(target, change, found(change.path).stamp, join(staging, String(number)));
      done.push({ ...change, permissions: found(change.path).permissions });
      await pace();
    }
    if (group === deleted) pruneFolders(target, pathsOf(deleted));
  }
  const folders = new Set(
    target.isDurable && process.platform !== "win32" ? ["", ...pathsOf(changes).flatMap(parents)] : [],
  );
  for (const folder of folders) if (!folder || inspect(top, folder)?.isDirectory()) sync(onDisk(top, folder));
}

/** Writes all the changes or none. It refuses if a file is not at its `from`. `outcome` is for errors, such as "applied". */
export async function write(store: Trees, target: Target, all: Change[], outcome: string): Promise<void> {
  const [changes, done, restored] = [all.filter(isChange), [] as Change[], [] as Change[]];
  if (!changes.length) return;
  try {
    await writeEach(store, target, changes, done);
  } catch (error) {
    if (done.length) await writeEach(store, target, reversed(done), restored).catch(() => undefined);
    const back = new Set(pathsOf(restored));
    const left = pathsOf(done).filter((path) => !back.has(path));
    const state = left.length ? `Only ${named(left)} got ${outcome}` : `Nothing was ${outcome}`;
    throw new Error(`${state}: ${errorText(error)}. It is safe to try again.`, { cause: error });
  } finally {
    clearStaging(target);
  }
}
