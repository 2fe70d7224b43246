import * as fs from "node:fs";
import { basename, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { errorText } from "../../base/text.ts";
import { type GitPath, inspect, named, obstacle, onDisk, parents, readable } from "./paths.ts";

export const SYMLINK: string = "120000";
export const REGULAR: string = "100644";
const EXECUTABLE: string = "100755";

/** A file with its git mode. For a symlink, `data` is the target. */
export interface File {
  mode: string;
  data: Buffer;
  /** For a file that is put back where there is none. */
  permissions?: number;
}
export interface Step {
  path: GitPath;
  from: File | undefined;
  to: File | undefined;
}

export function same(a: File | undefined, b: File | undefined): boolean {
  return a && b ? a.mode === b.mode && a.data.equals(b.data) : a === b;
}

export function modeOf(stats: fs.Stats): string {
  if (stats.isSymbolicLink()) return SYMLINK;
  return stats.mode & 0o100 ? EXECUTABLE : REGULAR;
}

export const isText = ({ mode, data }: File): boolean => mode !== SYMLINK && !data.subarray(0, 8000).includes(0);

export function readFile(top: string, path: GitPath): File | undefined {
  const stats = inspect(top, path);
  const place = onDisk(top, path);
  if (stats?.isSymbolicLink()) return { mode: SYMLINK, data: fs.readlinkSync(place, "buffer") };
  if (!stats?.isFile()) return undefined;
  return { mode: modeOf(stats), data: fs.readFileSync(place), permissions: stats.mode & 0o777 };
}

/** Everything at or under `path`, with each folder after its content. */
export function walk(top: string, path: GitPath): { path: GitPath; folder: boolean }[] {
  const stats = inspect(top, path);
  if (!stats?.isDirectory()) return stats ? [{ path, folder: false }] : [];
  const names = fs.readdirSync(onDisk(top, path), "latin1");
  return [...names.flatMap((name) => walk(top, `${path}/${name}`)), { path, folder: true }];
}

/** Whether something that is not `leaving` stands where a new file is to go. */
export function isBlocked(top: string, path: GitPath, leaving: Set<GitPath>): boolean {
  const inside = walk(top, path).flatMap((entry) => (entry.folder || entry.path === path ? [] : [entry.path]));
  return [obstacle(top, path), ...inside].some((other) => other !== undefined && !leaving.has(other));
}

function stage(staged: string, file: File, old: fs.Stats | undefined): void {
  fs.rmSync(staged, { force: true });
  if (file.mode === SYMLINK) return fs.symlinkSync(file.data, staged);
  const executable = file.mode === EXECUTABLE;
  fs.writeFileSync(staged, file.data, { mode: file.permissions ?? (executable ? 0o777 : 0o666) });
  if (!old?.isFile()) return;
  // Git knows only the executable bit; a private file must stay private.
  const flipped = executable ? old.mode | ((old.mode & 0o444) >> 2) : old.mode & ~0o111;
  fs.chmodSync(staged, executable === Boolean(old.mode & 0o100) ? old.mode : flipped);
}

/** Synchronous, to keep the gap between the last look at the file and the rename short. */
function swap(top: string, staged: string, { path, from, to }: Step): void {
  if (to) stage(staged, to, inspect(top, path));
  if (obstacle(top, path) || !same(readFile(top, path), from))
    throw new Error(`${readable(path)} was edited meanwhile`);
  if (!to) return fs.unlinkSync(onDisk(top, path));
  if (!from) {
    for (const entry of walk(top, path)) fs.rmdirSync(onDisk(top, entry.path));
    fs.mkdirSync(onDisk(top, parents(path).at(-1) ?? ""), { recursive: true });
  }
  fs.renameSync(staged, onDisk(top, path));
}

/** Removes the folders that the absence of `paths` leaves empty, as git does, except `keep`. */
export function pruneFolders(top: string, paths: GitPath[], keep: GitPath): void {
  for (const parent of paths.flatMap((path) => parents(path).reverse())) {
    if (parent === keep || !inspect(top, parent)?.isDirectory()) continue;
    try {
      fs.rmdirSync(onDisk(top, parent));
    } catch {
      // It has other content.
    }
  }
}

const stagingIn = (top: string, ref: string): string => join(top, `.pi-subagents-${basename(ref)}`);

export const clearStaging = (top: string, ref: string): void =>
  fs.rmSync(stagingIn(top, ref), { recursive: true, force: true });

/**
 * Takes every step or none. Files pass through a folder that is named for `ref`, and is inside `top` because a rename
 * is atomic only within one file system.
 */
export async function writeSteps(top: string, ref: string, steps: Step[], action: "apply" | "undo"): Promise<void> {
  const staging = stagingIn(top, ref);
  const staged = join(staging, "file");
  const done: Step[] = [];
  try {
    fs.mkdirSync(staging, { recursive: true, mode: 0o700 });
    fs.writeFileSync(join(staging, ".gitignore"), "*\n");
    // Deletions first: they make room where a file becomes a folder, or the reverse.
    for (const step of [...steps.filter(({ to }) => !to), ...steps.filter(({ to }) => to)]) {
      swap(top, staged, step);
      done.push(step);
      await setImmediate();
    }
  } catch (error) {
    const kept: string[] = [];
    for (const { path, from, to } of done.reverse()) {
      try {
        swap(top, staged, { path, from: to, to: from });
      } catch {
        kept.push(path);
      }
    }
    const outcome = action === "apply" ? "applied" : "undone";
    const state = kept.length > 0 ? `Only ${named(kept)} got ${outcome}` : `Nothing was ${outcome}`;
    throw new Error(`${state}: ${errorText(error)}. It is safe to ${action} again.`, { cause: error });
  } finally {
    clearStaging(top, ref);
  }
}
