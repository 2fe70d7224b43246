// Writes the agent's edits to the origin's files and takes them out again, all or none. Both look at those files as they
// are now, and not at what our records say of them.
import { type GitPath, named, readable, sorted } from "../../base/git-paths.ts";
import { describePosition, locate, type Position, readPosition } from "./checkout.ts";
import {
  assertOriginExists,
  builtOf,
  type Copy,
  type Edit,
  howToRead,
  type Landing,
  record,
  type State,
  targetIn,
} from "./copy.ts";
import { canMark, replay, replayAll } from "./merge.ts";
import { preservedIn, save } from "./save.ts";
import { byPath, type Change, entriesAt, isChange, pathsOf, versionsIn, without } from "./trees.ts";
import type { Applied, Undoing } from "./types.ts";
import { assertContainsStart, marked } from "./update.ts";
import { blockedIn, clearStaging, pruneFolders, reversed, write } from "./write.ts";

const positionOf = async ({ worktree }: Copy): Promise<Position> =>
  readPosition((await locate(worktree.origin)).gitDir);

/** Joins two lists of changes. A path that both have goes from the first's start to the second's end. */
function chained<Item extends Edit>(first: Item[], second: Item[]): Item[] {
  const all = new Map(first.map((item) => [item.path, item]));
  for (const item of second) {
    const earlier = all.get(item.path);
    all.set(item.path, earlier ? { ...item, ...earlier, to: item.to } : item);
  }
  return [...all.values()].sort(byPath);
}

async function afterApply(copy: Copy, landing: Landing): Promise<Partial<State>> {
  const { store, state } = copy;
  const paths = new Set(pathsOf(landing.edits));
  const [last, built] = [state.landings.at(-1), builtOf(copy)];
  const whole = last?.isPartial
    ? { ...landing, edits: chained(last.edits, landing.edits), writes: chained(last.writes, landing.writes) }
    : landing;
  // What has landed is part of the folder's start from now on.
  const base = built && (await store.edit(built.base, entriesAt(await store.read(built.work), paths)));
  return {
    edits: without(state.edits, paths),
    conflicts: without(state.conflicts, paths),
    landings: [
      ...(last?.isPartial ? state.landings.slice(0, -1) : state.landings),
      ...(whole.edits.length ? [whole] : []),
    ],
    ...(!landing.isPartial && { dropped: [], restored: undefined }),
    undone: undefined,
    isUndoPartial: undefined,
    ...(built && base && { built: { ...built, base, generated: without(built.generated, paths) } }),
  };
}

/** Takes these paths out of the last apply. Without a folder, its edits to them wait to be applied again. */
function withdrawn(copy: Copy, paths: Set<GitPath>): Partial<State> {
  const { landings, edits } = copy.state;
  const last = landings.at(-1);
  if (!last) return {};
  const left = { ...last, edits: without(last.edits, paths), writes: without(last.writes, paths) };
  const waiting = copy.isPresent ? [] : last.edits.filter(({ path }) => paths.has(path));
  return {
    landings: [...landings.slice(0, -1), ...(left.edits.length ? [left] : [])],
    edits: chained(waiting, edits).filter(isChange),
  };
}

/** Records what an apply or an undo has written. With `wasCutShort`, the files tell how far it got. */
export async function finishWriting(copy: Copy, wasCutShort: boolean): Promise<void> {
  const { worktree, store, state } = copy;
  if (!state.writing) return;
  const { edits, position, writes: all } = state.writing;
  let writes = all;
  if (wasCutShort) {
    clearStaging(targetIn(worktree, "origin"));
    const found = await store.find(worktree.origin, pathsOf(all));
    writes = [];
    // The user may have edited on since.
    for (const change of all) {
      const now = found(change.path).version;
      if ((await replay(store, change, now)) === now) writes.push(change);
    }
    if (!writes.some(isChange)) return record(copy, { writing: undefined });
    pruneFolders(targetIn(worktree, "origin"), pathsOf(writes.filter(({ to }) => !to)));
  }
  const paths = new Set(pathsOf(writes));
  const landed = edits?.filter(({ path }) => paths.has(path));
  const next = landed
    ? await afterApply(copy, { edits: landed, writes, position, start: state.start.head, isPartial: wasCutShort })
    : {
        ...withdrawn(copy, paths),
        undone: sorted([...(state.undone ?? []), ...pathsOf(writes.filter(isChange))]),
        isUndoPartial: writes.length < all.length,
      };
  record(copy, { ...next, writing: undefined });
}

async function writeOrigin(copy: Copy, writing: NonNullable<State["writing"]>): Promise<void> {
  record(copy, { writing });
  await write(
    copy.store,
    targetIn(copy.worktree, "origin"),
    writing.writes,
    writing.edits ? "applied" : "undone",
  ).catch(async (error: unknown) => {
    await finishWriting(copy, true);
    throw error;
  });
  await finishWriting(copy, false);
}

/** Where the origin was when the agent started, and where it is now, if those differ. */
export async function movedSince(copy: Copy): Promise<{ from: string; to: string } | undefined> {
  assertOriginExists(copy, "Nothing was applied");
  const [from = "", to = ""] = [copy.state.start, await positionOf(copy)].map(describePosition);
  return from === to ? undefined : { from, to };
}

export async function apply(copy: Copy, withMarkers: boolean): Promise<Applied> {
  const { worktree, store } = copy;
  await save(copy);
  assertOriginExists(copy, "Nothing was applied");
  await assertContainsStart(copy, "Nothing was applied");
  const [{ edits, landings }, preserved] = [copy.state, preservedIn(copy.state)];
  const found = await store.find(worktree.origin, pathsOf(edits));
  const unresolved = new Map(copy.state.conflicts.map((conflict) => [conflict.path, conflict]));
  const [writes, conflicts] = [[] as Change[], [] as GitPath[]];
  for (const edit of edits) {
    const [{ path }, { version: from, permissions }] = [edit, found(edit.path)];
    const to = (await replay(store, edit, from, true)) ?? (withMarkers ? await marked(copy, edit, from) : undefined);
    const [base, ours, theirs] = unresolved.has(path) ? await store.files(edit.from, from, edit.to) : [];
    const hasMarkers = unresolved.has(path) && unresolved.get(path)?.to !== edit.to;
    if (to === undefined || (hasMarkers && !(withMarkers && canMark({ base, ours, theirs })))) conflicts.push(path);
    else writes.push({ path, from, to, permissions });
  }
  conflicts.push(...blockedIn(worktree.origin, writes));
  if (conflicts.length) {
    const fix = withMarkers ? "Markers cannot show these conflicts. " : "";
    throw new Error(
      `Nothing was applied: the agent's changes conflict with ${worktree.origin} in ${named(conflicts)}. ${fix}Have the agent resolve them, or make each file the same on both sides, then apply again. To see the agent's side: ${howToRead(copy)}`,
    );
  }
  const isWanted = edits.length > 0 || landings.at(-1)?.isPartial;
  if (isWanted) await writeOrigin(copy, { edits, writes, position: await positionOf(copy) });
  // An apply that is repeated after a crash has nothing left to write, and its caller has yet to hear what it did.
  const last = copy.state.landings.at(-1);
  const written = new Set(pathsOf(last?.writes.filter(isChange) ?? []));
  return {
    files: (isWanted && last ? sorted(pathsOf(last.edits)) : []).map(readable),
    preserved: preserved.map(readable),
    replaced: sorted(pathsOf(last?.edits.filter(({ path, replaces }) => replaces && written.has(path)) ?? [])).map(
      readable,
    ),
  };
}

/** Compares the last apply with the origin's files. What has gone from them waits to be applied again. */
export async function reopen(copy: Copy): Promise<{ gone: string[]; rewritten: string[] }> {
  const { worktree, store, state } = copy;
  assertOriginExists(copy, "Nothing was applied");
  const last = state.landings.at(-1);
  const found = await store.find(worktree.origin, pathsOf(last?.edits ?? []));
  const landed = versionsIn(last?.writes ?? []);
  const [gone, rewritten] = [new Set<GitPath>(), [] as GitPath[]];
  for (const edit of last?.edits.filter(({ path }) => found(path).version !== landed.get(path)) ?? []) {
    const merged = await replay(store, edit, found(edit.path).version, true);
    if (merged === undefined) rewritten.push(edit.path);
    else if (merged !== found(edit.path).version) gone.add(edit.path);
  }
  if (gone.size) record(copy, withdrawn(copy, gone));
  return { gone: pathsOf(copy.state.edits).map(readable), rewritten: rewritten.map(readable) };
}

export async function undo(copy: Copy): Promise<Undoing> {
  const { worktree, store } = copy;
  const { origin, removed } = worktree;
  await save(copy);
  assertOriginExists(copy, "Nothing was undone");
  const { undone, isUndoPartial, landings } = copy.state;
  // A record that still says "apply" after an undo means that a crash kept the caller from hearing of it.
  const isRepeat = undone && (removed === "apply" || isUndoPartial);
  const last = isRepeat && !isUndoPartial ? undefined : landings.at(-1);
  if (!last && !isRepeat) throw new Error(`Nothing was undone: no changes of this agent's are applied in ${origin}.`);
  if (!isRepeat) record(copy, { undone: undefined });
  if (last) {
    const [found, position] = [await store.find(origin, pathsOf(last.writes)), await positionOf(copy)];
    const { merged, conflicts } = await replayAll(store, reversed(last.writes), (path) => found(path).version);
    const [then, now] = [last.position, position].map(describePosition);
    // An apply that an older version made has no position.
    const moved =
      then !== now && last.position.head ? `They were applied ${then}, and your checkout is now ${now}.` : "";
    conflicts.push(...blockedIn(origin, merged));
    if (conflicts.length) {
      const fix = moved ? `${moved} Go back` : "Take those edits out";
      throw new Error(
        `Nothing was undone: later edits in ${origin} overlap the agent's changes in ${named(sorted(conflicts))}. ${fix} and undo again, or reverse the changes by hand. To see them: ${howToRead(copy)}`,
      );
    }
    if (moved && (position.operation || !merged.some(isChange)))
      throw new Error(
        `Nothing was undone, since the changes may be elsewhere. ${moved} Go back, or finish that, and undo again.`,
      );
    await writeOrigin(copy, { writes: merged, position });
  }
  return { files: (copy.state.undone ?? []).map(readable), hasLanded: copy.state.landings.length > 0 };
}
