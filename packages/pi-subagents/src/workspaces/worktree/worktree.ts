import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, realpath } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import type { KeyedMutex } from "../../base/keyed-mutex.ts";
import type { Worktree } from "../../core/spec.ts";
import { buildFolder, eraseFolder, type MarkInUse, registration } from "./folder.ts";
import { git, gitIn, refused, text, withExactGit } from "./git.ts";
import { checkLinks } from "./links.ts";
import { gitPath, joined, readable, within } from "./paths.ts";
import { commitTree, readRefs, REFS, writeRef } from "./refs.ts";
import { locate, repositoryOf } from "./repository.ts";
import { lastSaved, save } from "./save.ts";
import { changes, snapshot } from "./snapshot.ts";

/**
 * `from` is the parent's working folder, `folder` a new absolute path outside the repository, and
 * `label` any text for the ref's name.
 */
export async function createWorktree(
  locks: KeyedMutex,
  options: {
    from: string;
    folder: string;
    label: string;
    link: string[];
    markInUse?: MarkInUse;
  },
): Promise<Worktree> {
  const { top: origin, repository } = await locate(options.from);
  await mkdir(dirname(options.folder), { recursive: true });
  const folder = join(await realpath(dirname(options.folder)), basename(options.folder));
  if (existsSync(folder)) throw new Error(`Cannot make a worktree at ${folder}: it exists.`);
  if (within(gitPath(folder), gitPath(origin)))
    throw new Error(`Cannot make a worktree at ${folder}: it is inside the repository ${origin}.`);

  const parent = await registration(repository, origin);
  const [saved] = parent?.ref.startsWith(REFS) ? await readRefs(repository, parent.ref) : [];
  const inherited = saved?.worktree?.links ?? [];
  const links = await checkLinks(origin, [...inherited, ...options.link], inherited);
  const tree = await locks.run(origin, () => snapshot(repository, { top: origin }, links));
  const head = await git(origin, ["rev-parse", "--verify", "HEAD"]).then(text, refused);
  const base = await commitTree(repository, tree, [head], "Start from the files as they are");

  const name = options.label.match(/\w+/g)?.join("-").slice(0, 40) ?? "agent";
  const ref = `${REFS}${name}-${randomBytes(4).toString("hex")}`;
  const cwd = join(folder, relative(origin, await realpath(options.from)));
  const worktree: Worktree = { origin, folder, cwd, ref, base, links };
  await locks.run(folder, async () => {
    await writeRef(repository, worktree, tree, undefined);
    await buildFolder(locks, repository, worktree, { commit: base }, options.markInUse);
  });
  return worktree;
}

function withRepository<T>(locks: KeyedMutex, worktree: Worktree, job: (repository: string) => Promise<T>): Promise<T> {
  return locks.run(worktree.folder, async () => job(await repositoryOf(worktree)));
}

/**
 * Moves what `worktree.setup` wrote since the folder was created or restored into the base.
 * Files that the agent had changed before a restore stay its own.
 */
export function rebaseline(locks: KeyedMutex, worktree: Worktree): Promise<Worktree> {
  return withRepository(locks, worktree, async (repository) => {
    const before = await lastSaved(repository, worktree.ref);
    const own = new Set((await changes(repository, worktree.base, before.commit)).map(({ path }) => path));
    const entries = (await changes(repository, before.commit, await save(repository, worktree)))
      .filter(({ path }) => !own.has(path))
      .map(({ path, after }) => `${after.mode} ${after.id}\t${path}`);
    if (entries.length === 0) return worktree;
    const tree = await withExactGit({ repository, top: worktree.folder }, async (run) => {
      await run(["read-tree", worktree.base]);
      await run(["update-index", "-z", "--index-info"], joined(entries));
      return text(await run(["write-tree"]));
    });
    const base = await commitTree(repository, tree, [worktree.base], "Run worktree.setup");
    const moved: Worktree = { ...worktree, base };
    const last = await lastSaved(repository, worktree.ref);
    await writeRef(repository, moved, last.tree, last);
    if (last.head !== worktree.base) return moved;
    // Otherwise `git checkout .` in the worktree would undo the setup, as a change of the agent's.
    await git(worktree.folder, ["update-ref", "--no-deref", "HEAD", base]);
    await git(worktree.folder, ["read-tree", "--reset", base]);
    return moved;
  });
}

/** Commits the folder, if it exists, to the ref. Returns the changed files, relative to the top. */
export function saveChanges(locks: KeyedMutex, worktree: Worktree): Promise<string[]> {
  return withRepository(locks, worktree, async (repository) => {
    const changed = await changes(repository, worktree.base, await save(repository, worktree));
    return changed.map(({ path }) => readable(path));
  });
}

/** A stat and a unified diff; empty if nothing changed. */
export function diffChanges(locks: KeyedMutex, worktree: Worktree): Promise<string> {
  return withRepository(locks, worktree, async (repository) => {
    const commit = await save(repository, worktree);
    const flags = ["--patch", "--stat", "-M", "--no-color", "--no-ext-diff", "--no-textconv"];
    return (await gitIn(repository, ["diff-tree", ...flags, worktree.base, commit, "--"])).toString();
  });
}

/** Saves, then removes the folder. The ref stays. */
export function removeWorktree(locks: KeyedMutex, worktree: Worktree): Promise<void> {
  return locks.run(worktree.folder, async () => {
    if (!existsSync(worktree.folder)) return;
    const repository = await repositoryOf(worktree);
    await save(repository, worktree);
    await eraseFolder(locks, repository, worktree.folder);
  });
}

/** Brings a removed folder back from the ref, without ignored files. True if it had to. */
export function restoreWorktree(locks: KeyedMutex, worktree: Worktree, markInUse?: MarkInUse): Promise<boolean> {
  return locks.run(worktree.folder, async () => {
    if (!worktree.removed && existsSync(worktree.folder)) {
      // An agent can go on in a folder whose repository is gone.
      const entry = await repositoryOf(worktree).then(
        (repository) => registration(repository, worktree.folder),
        () => undefined,
      );
      if (entry) markInUse?.(entry.directory);
      return false;
    }
    const repository = await repositoryOf(worktree);
    await buildFolder(locks, repository, worktree, await lastSaved(repository, worktree.ref), markInUse);
    return true;
  });
}
