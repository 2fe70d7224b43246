// The versions that git can put in place of a checkout's files: the committed ones and the staged ones.
import { isCheckout } from "./copy.ts";
import { filteredAmong, git, gitIn, refused, tracksModes } from "./git.ts";
import { fields, type GitPath, readable } from "./paths.ts";
import type { Built } from "./state.ts";
import type { Store } from "./store.ts";
import {
  type Change,
  changesIn,
  type Entry,
  EXECUTABLE,
  GITLINK,
  idOf,
  modeIn,
  NONE,
  pathsOf,
  REGULAR,
  SYMLINK,
  type Version,
} from "./trees.ts";

/** As git would write them in `top`. The user's filters run only for a file that has one and is not at that version. */
async function asCheckedOut(
  store: Store,
  top: string | undefined,
  versions: Map<GitPath, Version>,
  changes: Change[],
): Promise<(path: GitPath) => Version> {
  if (!top || !isCheckout(top)) return (path) => versions.get(path) ?? NONE;
  const hasOtherMode = ({ path, from }: Change): boolean =>
    [modeIn(versions.get(path) ?? NONE), modeIn(from)].sort().join() === `${REGULAR},${EXECUTABLE}`;
  if (changes.some(hasOtherMode) && !(await tracksModes(top)))
    for (const { path, from } of changes.filter(hasOtherMode))
      versions.set(path, `${modeIn(from)} ${idOf(versions.get(path) ?? NONE)}`);
  const suspects = pathsOf(changes.filter(({ path, from }) => versions.get(path) && versions.get(path) !== from));
  for (const path of (await filteredAmong(top, suspects).catch(refused)) ?? []) {
    const version = versions.get(path) ?? NONE;
    const data = await git(top, ["cat-file", "--filters", `--path=${readable(path)}`, idOf(version)]).catch(refused);
    if (data && modeIn(version) !== SYMLINK) versions.set(path, await store.put({ mode: modeIn(version), data }));
  }
  return (path) => versions.get(path) ?? NONE;
}

/**
 * Returns a function that gives what `git reset --hard` would leave at each of `changes`, in a checkout whose
 * repositories are at `heads`.
 */
export async function committedVersions(
  store: Store,
  top: string | undefined,
  heads: Built["repositories"],
  changes: Change[],
): Promise<(path: GitPath) => Version> {
  const committed = new Map<GitPath, Version>();
  for (const [folder, head] of heads) {
    const inside = pathsOf(changes).filter((path) => !folder || path.startsWith(`${folder}/`));
    const files = inside.length ? await store.read(head).catch(refused) : undefined;
    for (const path of inside) {
      const version = files?.get(folder ? path.slice(folder.length + 1) : path) ?? NONE;
      committed.set(path, modeIn(version) === GITLINK ? NONE : version);
    }
  }
  return asCheckedOut(store, top, committed, changes);
}

/** The files that a repository has staged. `folder` is its place in the checkout. */
export async function stagedIn(store: Store, gitDir: string, folder: GitPath = ""): Promise<Entry[]> {
  const since = (tree: string): Promise<Buffer | undefined> =>
    gitIn(gitDir, ["diff-index", "--cached", "-z", tree, "--"]).catch(refused);
  return changesIn(fields((await since("HEAD")) ?? (await since(store.empty)) ?? Buffer.of()))
    .filter(({ to }) => to && modeIn(to) !== GITLINK)
    .map(({ path, to }) => ({ path: folder ? `${folder}/${path}` : path, to }));
}

/** Returns a function that gives what `git checkout -- .` would leave at those of `changes` that are staged. */
export const stagedVersions = (
  store: Store,
  top: string | undefined,
  staged: Entry[],
  changes: Change[],
): Promise<(path: GitPath) => Version> =>
  asCheckedOut(store, top, new Map(staged.map(({ path, to }) => [path, to])), changes);
