import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { KeyedMutex } from "../../base/keyed-mutex.ts";
import type { Worktree } from "../../core/spec.ts";
import { type File, pruneFolders, readFile, same, type Step, walk, writeSteps } from "./files.ts";
import { gitIn, refused, text } from "./git.ts";
import { mergeFile } from "./merge.ts";
import { type GitPath, gitPath, obstacle, readable } from "./paths.ts";
import { type Saved, writeRef } from "./refs.ts";
import { repositoryOf } from "./repository.ts";
import { lastSaved, save } from "./save.ts";
import { ABSENT, type Change, changes, type Entry } from "./snapshot.ts";

async function readEntries(repository: string, entries: Entry[]): Promise<Map<Entry, File>> {
  const present = entries.filter(({ mode }) => mode !== ABSENT);
  const input = present.map(({ id }) => `${id}\n`).join("");
  const output = await gitIn(repository, ["cat-file", "--batch=%(objectsize)"], { input });
  const files = new Map<Entry, File>();
  let at = 0;
  for (const entry of present) {
    const start = output.indexOf("\n", at) + 1;
    const size = Number(output.toString("latin1", at, start));
    if (Number.isNaN(size)) throw new Error(`${repository} has lost the object ${entry.id}.`);
    files.set(entry, { mode: entry.mode, data: output.subarray(start, start + size) });
    at = start + size + 1;
  }
  return files;
}

/**
 * A switch to another branch takes the parent's own work out of the worktree. That looks like
 * edits and deletions by the agent, and applying them would undo that work.
 */
async function refuseIfAdrift(repository: string, last: Saved, changed: Change[]): Promise<void> {
  const { head, start } = last;
  if (!head || !start) return;
  const fork = await gitIn(repository, ["merge-base", head, start]).then(text, refused);
  const left = new Set((fork ? await changes(repository, fork, start) : changed).map((c) => c.path));
  const files = changed.filter(({ path }) => left.has(path)).map(({ path }) => readable(path));
  if (files.length === 0) return;
  throw new Error(
    `Nothing was applied: the agent's branch lacks the commit that it started from, so applying could undo earlier work in ${files.join(", ")}. Have the agent commit and run "git merge ${start.slice(0, 12)}", then apply again.`,
  );
}

async function plan(repository: string, worktree: Worktree, changed: Change[]): Promise<Step[]> {
  const { origin, ref } = worktree;
  const sides = changed.flatMap(({ before, after }) => [before, after]);
  const files = await readEntries(repository, sides);
  const steps: Step[] = [];
  const conflicts: GitPath[] = [];
  for (const { path, before, after } of changed) {
    const from = readFile(origin, path);
    const to = await mergeFile(repository, files.get(before), from, files.get(after));
    if (to === "conflict") conflicts.push(path);
    else if (!same(from, to)) steps.push({ path, from, to });
  }
  const deleted = new Set(steps.filter(({ to }) => !to).map(({ path }) => path));
  for (const { path } of steps.filter(({ from }) => !from)) {
    const inTheWay = walk(origin, path).flatMap((entry) => (entry.folder ? [] : [entry.path]));
    if ([obstacle(origin, path), ...inTheWay].some((other) => other && !deleted.has(other))) conflicts.push(path);
  }
  if (conflicts.length === 0) return steps;
  throw new Error(
    `Nothing was applied: the agent's changes conflict with ${origin} in ${conflicts.map(readable).join(", ")}. Make each of these files the same on both sides, or undo one side's change, then apply again. To see the agent's side: git diff ${worktree.base.slice(0, 12)} ${ref}`,
  );
}

/**
 * Merges the agent's own changes into the origin's working files, all or nothing. In the returned
 * record the base has moved on, so that a later apply brings only newer changes.
 */
export function applyChanges(locks: KeyedMutex, worktree: Worktree): Promise<{ files: string[]; worktree: Worktree }> {
  const { origin, folder, ref } = worktree;
  const apply = async (): Promise<{ files: string[]; worktree: Worktree }> => {
    const repository = await repositoryOf(worktree);
    const commit = await save(repository, worktree);
    if (!existsSync(origin))
      throw new Error(
        `Nothing was applied: the parent's folder ${origin} has been removed. The changes are in ${ref}.`,
      );
    const changed = await changes(repository, worktree.base, commit);
    const last = await lastSaved(repository, ref);
    await refuseIfAdrift(repository, last, changed);
    const steps = await plan(repository, worktree, changed);
    await writeSteps(origin, join(origin, `.pi-subagents-${basename(ref)}`), steps);
    const deleted = changed.filter(({ after }) => after.mode === ABSENT).map(({ path }) => path);
    pruneFolders(origin, deleted, gitPath(relative(folder, worktree.cwd)));
    const moved: Worktree = { ...worktree, base: commit };
    await writeRef(repository, moved, last.tree, last);
    return { files: changed.map(({ path }) => readable(path)), worktree: moved };
  };
  return locks.run(origin, () => locks.run(folder, apply));
}
