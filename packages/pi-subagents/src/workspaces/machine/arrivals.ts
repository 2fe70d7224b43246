// Writes what a command changed into the worktree. Whatever comes from the far side is taken to be hostile.
import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isInside } from "../../base/paths.ts";
import type { Copy } from "../../features/worktrees/copy.ts";
import { type GitPath, readable } from "../../features/worktrees/paths.ts";
import { type Change, GITLINK, modeIn, pathsOf, SYMLINK } from "../../features/worktrees/trees.ts";
import { blockedIn } from "../../features/worktrees/write.ts";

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
  steps: Change[];
  /** They would lead out of the worktree, or into a `.git`. */
  unsafe: GitPath[];
  /** The worktree no longer has what the command started from. */
  overtaken: GitPath[];
}

export async function sortArrivals({ worktree: { folder }, store }: Copy, changes: Change[]): Promise<Arrivals> {
  const isSafe = ({ path, from, to }: Change): boolean =>
    isInWorktree(path) && ![from, to].map(modeIn).includes(GITLINK);
  const unsafe = new Set(pathsOf(changes.filter((change) => !isSafe(change))));
  const links = changes.filter(({ path, to }) => modeIn(to) === SYMLINK && !unsafe.has(path));
  for await (const [{ path }, [link]] of store.load(links, ({ to }) => [to]))
    if (!link || link.data.includes(0) || leadsOut(folder, path, link.data.toString())) unsafe.add(path);
  const safe = changes.filter(({ path }) => !unsafe.has(path));
  const found = await store.find(folder, pathsOf(safe));
  const due = safe.filter(({ path, to }) => found(path).version !== to);
  // What is missing here, such as a link that was left there, is nobody's edit to lose.
  const edited = new Set(pathsOf(due.filter(({ path, from }) => found(path).version && found(path).version !== from)));
  const steps = due
    .filter(({ path }) => !edited.has(path))
    .map((change) => ({ ...change, from: found(change.path).version }));
  const overtaken = new Set([...edited, ...blockedIn(folder, steps)]);
  return { steps: steps.filter(({ path }) => !overtaken.has(path)), unsafe: [...unsafe], overtaken: [...overtaken] };
}
