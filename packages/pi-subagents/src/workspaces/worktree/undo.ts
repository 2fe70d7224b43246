// Takes the last apply out of the origin's working files, all or none.
import { relative } from "node:path";
import type { Undoing } from "../../engine/ports.ts";
import { blockedIn } from "./apply.ts";
import { assertOriginExists, type Copy, record } from "./copy.ts";
import { type File, pruneFolders, readFile, same, type Step, writeSteps } from "./files.ts";
import { afterUndo } from "./landings.ts";
import { mergeFile } from "./merge.ts";
import { type GitPath, gitPath, inspect, named, readable } from "./paths.ts";
import { save } from "./save.ts";
import type { Edit, Move, Reversal } from "./state.ts";
import { baseOf } from "./store.ts";

async function reverse(
  { repository, blobs }: Copy,
  move: Move,
  ours: File | undefined,
): Promise<File | undefined | "conflict"> {
  return mergeFile(repository, { base: await blobs.file(move.after), ours, theirs: await blobs.file(move.before) });
}

/** The edit that waits after the undo: the one that was applied, with what the agent has done to the file since. */
async function waitingEdit(copy: Copy, move: Move, newer: Edit | undefined): Promise<Edit> {
  const { blobs, manifest } = copy;
  const { edit } = move;
  const given = newer?.base ?? (manifest ? baseOf(manifest, edit.path) : edit.held);
  const agents = newer ? { own: newer.own, held: newer.held } : { own: given, held: given };
  if (given === edit.held) return newer ? { ...edit, ...agents, replaces: edit.replaces || newer.replaces } : edit;
  const base = await reverse(copy, move, await blobs.file(given));
  return { ...edit, ...agents, base: base === "conflict" ? edit.base : blobs.add(base) };
}

async function plan(copy: Copy, moves: Move[]): Promise<{ reversals: Reversal[]; steps: Step[] }> {
  const { worktree, blobs, state } = copy;
  await blobs.load(moves.flatMap(({ before, after }) => [before, after]));
  const newer = new Map(state.edits.map((edit) => [edit.path, edit]));
  const reversals: Reversal[] = [];
  const steps: Step[] = [];
  const conflicts: GitPath[] = [];
  for (const move of moves) {
    const { path } = move.edit;
    const from = readFile(worktree.origin, path);
    const to = await reverse(copy, move, from);
    if (to === "conflict") {
      conflicts.push(path);
      continue;
    }
    reversals.push({
      edit: await waitingEdit(copy, move, newer.get(path)),
      before: blobs.add(from),
      after: blobs.add(to),
    });
    if (!same(from, to)) steps.push({ path, from, to: to && { ...to, permissions: move.permissions } });
  }
  conflicts.push(...blockedIn(worktree.origin, steps));
  if (conflicts.length === 0) return { reversals, steps };
  throw new Error(
    `Nothing was undone: later edits in ${worktree.origin} overlap the agent's changes in ${named(conflicts)}. Take those edits out and undo again, or reverse the changes by hand. To see them: git log --first-parent --patch ${worktree.ref}`,
  );
}

export async function undo(copy: Copy): Promise<Undoing> {
  const { origin, folder, cwd, ref, removed } = copy.worktree;
  await save(copy);
  assertOriginExists(copy.worktree, "Nothing was undone");
  const { undone, older = [] } = copy.state;
  // A record that still says so after an undo means that a crash kept the caller from hearing of it.
  const isRepeat = undone && (removed === "apply" || copy.wasUndoing);
  if (!copy.state.applied && !isRepeat && older.length > 0)
    await record(copy, { ...copy.state, applied: older.at(-1), older: older.slice(0, -1) });
  const { applied } = copy.state;
  if (!applied && !isRepeat) {
    const orGone = copy.tip ? "" : `, or ${ref} was deleted`;
    throw new Error(`Nothing was undone: no changes of this agent's are applied in ${origin}${orGone}.`);
  }
  const { reversals, steps } = await plan(copy, applied?.moves ?? []);
  if (steps.length > 0) {
    await record(copy, { ...copy.state, undoing: reversals });
    await writeSteps(origin, ref, steps, "undo");
  }
  const next = afterUndo(copy.state, reversals);
  const files = next.undone ?? [];
  pruneFolders(
    origin,
    files.filter((path) => !inspect(origin, path)),
    gitPath(relative(folder, cwd)),
  );
  await record(copy, next);
  return { files: files.map(readable), hasLanded: Boolean(next.older?.length) };
}
