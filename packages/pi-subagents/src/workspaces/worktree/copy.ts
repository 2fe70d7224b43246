// One worktree, opened for one operation: its state on the ref, and its manifest if it has a folder.
import { existsSync } from "node:fs";
import type { Worktree } from "../../core/spec.ts";
import { Blobs } from "./blobs.ts";
import { clearStaging, readFile } from "./files.ts";
import { registration } from "./folder.ts";
import { afterApply, afterUndo } from "./landings.ts";
import { mergeFile } from "./merge.ts";
import { readRefs, readState, writeState } from "./refs.ts";
import { formatOf, repositoryOf } from "./repository.ts";
import { newState, type Reversal, type State } from "./state.ts";
import {
  arrive,
  blobsOf,
  isSettingUp,
  makeStore,
  type Manifest,
  readManifest,
  storeOf,
  writeManifest,
} from "./store.ts";
import { manifestOfLinked, stateFromNote } from "./version-1.ts";

export interface Copy {
  worktree: Worktree;
  repository: string;
  blobs: Blobs;
  /** The ref's commit, if there is a ref. */
  tip?: string;
  state: State;
  /** Only while the folder holds the agent's work. */
  manifest?: Manifest;
  /** Whether the last undo was cut short. */
  wasUndoing?: boolean;
}

/** Writes `state` to the ref, unless it is there already. */
export async function record(copy: Copy, state: State): Promise<void> {
  if (copy.tip && JSON.stringify(state) === JSON.stringify(copy.state)) return;
  copy.tip = await writeState(copy, copy.tip ? copy.state : undefined, state);
  copy.state = state;
  followRebase(copy);
}

function followRebase({ worktree, state: { rebase }, manifest }: Copy): void {
  if (!manifest || manifest.turn >= rebase.turn) return;
  for (const [path, origin] of rebase.bases) arrive(manifest, { path, origin, to: origin });
  Object.assign(manifest, { turn: rebase.turn, restored: [] });
  writeManifest(worktree.folder, manifest);
}

async function openFolder({ worktree, repository, state }: Copy): Promise<Manifest | undefined> {
  const { folder, ref, links, removed } = worktree;
  if (removed || !existsSync(folder) || isSettingUp(folder)) return undefined;
  const manifest = readManifest(folder);
  if (manifest) return manifest;
  if (!state.linked)
    throw new Error(
      `The files in ${folder} cannot be saved, because ${storeOf(folder)} is gone. Take what you need from the folder, and delete it. What was saved earlier is in ${ref}.`,
    );
  const linked = await manifestOfLinked(
    repository,
    state,
    (await registration(repository, folder))?.directory ?? repository,
  );
  makeStore(folder, { repository, ref, links });
  writeManifest(folder, linked);
  return linked;
}

/** Those of an interrupted apply's or undo's writes that reached the origin. The user may have edited on since. */
async function written<Write extends Reversal>(
  { worktree, repository, blobs }: Copy,
  writes: Write[],
): Promise<Write[]> {
  const done: Write[] = [];
  for (const write of writes) {
    const ours = readFile(worktree.origin, write.edit.path);
    const merged = await mergeFile(repository, {
      base: await blobs.file(write.before),
      ours,
      theirs: await blobs.file(write.after),
    });
    const now = blobs.add(ours);
    if (now === write.after || (merged !== "conflict" && blobs.add(merged) === now)) done.push(write);
  }
  return done.some(({ before, after }) => before !== after) ? done : [];
}

/** Takes note of how far an update, an apply or an undo got before it was cut short. */
async function recover(copy: Copy): Promise<void> {
  const { worktree, blobs, manifest, state } = copy;
  followRebase(copy);
  if (manifest?.arriving.length) clearStaging(worktree.folder, worktree.ref);
  if (state.applying ?? state.undoing) clearStaging(worktree.origin, worktree.ref);
  for (const arrival of manifest?.arriving.splice(0) ?? []) {
    if (manifest && blobs.add(readFile(worktree.folder, arrival.path)) === arrival.to) arrive(manifest, arrival);
  }
  if (state.applying) await record(copy, afterApply(state, await written(copy, state.applying), true));
  if (state.undoing) await record(copy, afterUndo(state, await written(copy, state.undoing)));
}

/** What the ref holds. The folder is not looked at. */
export async function readSaved(
  worktree: Worktree,
): Promise<Pick<Copy, "repository" | "blobs" | "tip"> & { state?: State }> {
  const repository = await repositoryOf(worktree);
  const [format, [tip]] = await Promise.all([formatOf(repository), readRefs(repository, worktree.ref)]);
  const blobs = new Blobs(repository, format, blobsOf(worktree.folder));
  const state = tip && ((await readState(repository, tip)) ?? (await stateFromNote(repository, blobs, tip)));
  return { repository, blobs, tip: tip?.commit, state };
}

/** The caller holds the folder's lock. */
export async function openCopy(worktree: Worktree): Promise<Copy> {
  const { state, ...saved } = await readSaved(worktree);
  const copy: Copy = { worktree, ...saved, state: state ?? newState(worktree) };
  copy.manifest = await openFolder(copy);
  if (!state && copy.manifest) {
    const { start, startBranch, turn } = copy.manifest;
    copy.state = { ...newState(worktree, start, startBranch), rebase: { turn, bases: [] } };
  }
  copy.wasUndoing = Boolean(state?.undoing);
  await recover(copy);
  return copy;
}

export function assertOriginExists({ origin, ref }: Worktree, outcome: string): void {
  if (!existsSync(origin))
    throw new Error(`${outcome}: the parent's folder ${origin} has been removed. The changes are in ${ref}.`);
}
