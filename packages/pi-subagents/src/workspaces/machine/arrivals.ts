// Writes what a command changed into the worktree. Whatever comes from the far side is taken to be hostile.
import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isInside } from "../../base/paths.ts";
import { errorText } from "../../base/text.ts";
import { readObjects } from "../worktree/blobs.ts";
import {
  type File,
  isBlocked,
  pruneFolders,
  readFile,
  same,
  type Step,
  SYMLINK,
  writeSteps,
} from "../worktree/files.ts";
import { type GitPath, readable } from "../worktree/paths.ts";
import { GITLINK, idOf, modeIn, type Version } from "../worktree/versions.ts";
import type { Change } from "./snapshots.ts";

/** `.git` in every spelling that some file system takes for it. macOS passes over invisible characters. */
const isGit = (name: string): boolean => /^(\.git|git~1)[. ]*(:|$)/i.test(name.replace(/\p{Cf}/gu, ""));

const isPlainName = (name: string): boolean => !["", ".", ".."].includes(name) && !isGit(name);

/** A backslash is an ordinary character in a name, except on Windows. */
const namesIn = (path: string): string[] => path.split(process.platform === "win32" ? /[/\\]/ : "/");

export const isInWorktree = (path: GitPath): boolean => namesIn(readable(path)).every(isPlainName);

/**
 * A file tool would write through a link that leads out. Only its first steps may go up: a later `..` could follow
 * another link, and so end up higher than it seems to.
 */
export function staysInWorktree(link: GitPath, target: string): boolean {
  if (/^([/\\]|[a-z]:)/i.test(target)) return false;
  const steps = namesIn(target).filter((name) => name !== "" && name !== ".");
  const up = steps.findLastIndex((name) => name === "..") + 1;
  const isClimb = steps.slice(0, up).every((name) => name === "..");
  return isClimb && up < link.split("/").length && steps.slice(up).every(isPlainName);
}

/** Also by way of a link that the worktree has already, such as one of `worktree.link`. */
function leadsOut(folder: string, link: GitPath, target: string): boolean {
  if (!staysInWorktree(link, target)) return true;
  let place = resolve(folder, dirname(readable(link)), target);
  while (!existsSync(place)) place = dirname(place);
  return !isInside(realpathSync(place), realpathSync(folder));
}

interface Arrivals {
  steps: Step[];
  /** They would lead out of the worktree, or into a `.git`. */
  unsafe: GitPath[];
  /** The worktree no longer has what the command started from. */
  overtaken: GitPath[];
}

export async function sortArrivals(folder: string, gitDir: string, changes: Change[]): Promise<Arrivals> {
  const isSafe = ({ path, from, to }: Change): boolean =>
    isInWorktree(path) && ![from, to].map(modeIn).includes(GITLINK);
  const ids = changes.filter(isSafe).flatMap(({ from, to }) => [from, to].filter(Boolean).map(idOf));
  const objects = await readObjects(gitDir, [...new Set(ids)]);
  const fileOf = (version: Version): File | undefined => {
    const data = objects.get(idOf(version));
    return data && { mode: modeIn(version), data };
  };
  const arrivals: Arrivals = { steps: [], unsafe: [], overtaken: [] };
  const leaving = new Set<GitPath>();
  // Deletions come first, since they make room where a file becomes a folder, or the reverse.
  for (const change of changes.toSorted((a, b) => Number(Boolean(a.to)) - Number(Boolean(b.to)))) {
    const { path } = change;
    const [from, to] = [fileOf(change.from), fileOf(change.to)];
    if (!isSafe(change) || (to?.mode === SYMLINK && leadsOut(folder, path, to.data.toString()))) {
      arrivals.unsafe.push(path);
      continue;
    }
    const now = readFile(folder, path);
    if (same(now, to)) continue;
    // What is missing here, such as a link that was left there, is nobody's edit to lose.
    if ((now && !same(now, from)) || (to && isBlocked(folder, path, leaving))) arrivals.overtaken.push(path);
    else {
      arrivals.steps.push({ path, from: now, to });
      if (!to) leaving.add(path);
    }
  }
  return arrivals;
}

/** `keep` is the folder that the agent works in, which must stay even if it is empty. */
export async function writeArrivals(folder: string, steps: Step[], keep: GitPath): Promise<void> {
  if (!steps.length) return;
  await writeSteps(folder, randomUUID(), steps, "apply").catch((error: unknown) => {
    throw new Error(`its changes could not be written here: ${errorText(Object(error).cause ?? error)}`);
  });
  const deleted = steps.filter(({ to }) => !to).map(({ path }) => path);
  pruneFolders(folder, deleted, keep);
}
