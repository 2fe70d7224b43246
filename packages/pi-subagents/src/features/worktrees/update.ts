// Brings a folder to the origin's present files, with the agent's edits on top.
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  fields,
  foldersOf,
  type GitPath,
  gitPath,
  named,
  othersIn,
  parents,
  readable,
  sorted,
} from "../../base/git-paths.ts";
import { git, outputText, refused } from "../../base/git.ts";
import { locate } from "./checkout.ts";
import {
  assertOriginExists,
  type Baseline,
  builtOf,
  type Conflict,
  type Copy,
  type Edit,
  folderAt,
  type Landing,
  ownerOf,
  record,
  targetIn,
} from "./copy.ts";
import { IgnoredFiles, linkTarget, mayName, mirrorIgnored, respelled } from "./ignored.ts";
import { between, canMark, markConflicts, replay, replayAll } from "./merge.ts";
import { guardPushes } from "./push-guard.ts";
import { preservedIn, save } from "./save.ts";
import { pisOwnIn, type Snapshot } from "./snapshots.ts";
import {
  type Change,
  entriesAt,
  entriesOf,
  type File,
  GITLINK,
  modeIn,
  NONE,
  pathsOf,
  REGULAR,
  SYMLINK,
  type TreeId,
  UNREADABLE,
  type Version,
  without,
} from "./trees.ts";
import type { Update } from "./types.ts";
import { judge } from "./user-work.ts";
import { blockedIn, clearStaging, reversed, write } from "./write.ts";

const INCLUDE_FILE = ".worktreeinclude";

/** The origin's files. Those that the agent has changed, or that `.worktreeinclude` names, count even if git ignores them. */
export async function snapshotOrigin({
  worktree: { origin },
  store,
  state,
}: Copy): Promise<Snapshot & { included: GitPath[] }> {
  const snapshot = await folderAt(store, origin).snapshot();
  const listing =
    existsSync(join(origin, INCLUDE_FILE)) &&
    (await git(origin, ["ls-files", "-zoi", `--exclude-from=${INCLUDE_FILE}`]));
  const wanted = sorted([...(listing ? fields(listing) : []), ...state.counted, ...pathsOf(state.edits)]);
  const ignored = wanted.filter((path) => !snapshot.files.has(path));
  const found = await store.find(origin, ignored);
  const entries = ignored
    .map((path) => ({ path, to: found(path).version }))
    .filter(({ to }) => to && to !== UNREADABLE);
  const tree = await store.edit(snapshot.tree, entries);
  return { ...snapshot, tree, files: await store.read(tree), included: pathsOf(entries) };
}

/** Says how to take one side of a conflict, in the text that stands in for a binary file or a symlink. */
function describeSide(file: File | undefined): string {
  if (!file) return "Deleted. To take this side, delete this file.";
  if (file.mode === SYMLINK)
    return `A symlink. To take this side, replace this file by a link to ${file.data.toString()}`;
  return `To take this side, replace this file by the output of: git cat-file blob ${file.id}`;
}

/**
 * The file with markers. If markers cannot show the conflict, it is a text about both sides with `orStandIn`, or
 * undefined.
 */
export async function marked(
  { store, worktree }: Copy,
  edit: Change,
  own: Version,
  orStandIn = false,
): Promise<Version | undefined> {
  const [base, ours, theirs] = await store.files(edit.from, own, edit.to);
  if (canMark({ base, ours, theirs }))
    return store.put(await markConflicts(store, { base, ours, theirs }, worktree.ref));
  return orStandIn
    ? store.put({ mode: REGULAR, data: between(worktree.ref, describeSide(ours), describeSide(theirs)) })
    : undefined;
}

/** The origin's symlinks that name it by its absolute path, as they must be in the copy. */
async function movedLinks({ worktree: { origin, folder }, store }: Copy, { files }: Snapshot): Promise<Change[]> {
  const moved: Change[] = [];
  const links = [...files].filter(([, version]) => version.startsWith(SYMLINK));
  for await (const [[path, from], [link]] of store.load(links, ([, version]) => [version])) {
    const given = link?.data.toString() ?? "";
    const target = linkTarget(origin, folder, path, given);
    if (given.startsWith(origin) && target !== given)
      moved.push({ path, from, to: await store.put({ mode: SYMLINK, data: Buffer.from(target) }) });
  }
  return moved;
}

/** Works out what the folder is to have, as `work`. */
export async function mergeEdits(
  copy: Copy,
  origin: Snapshot & { included: GitPath[] },
): Promise<Baseline & { work: TreeId }> {
  const { store, state } = copy;
  const theirs = (path: GitPath): Version => origin.files.get(path) ?? NONE;
  const edited = new Set(pathsOf(state.edits));
  const made = [...(await movedLinks(copy, origin)), ...(builtOf(copy)?.generated ?? [])];
  const generated = [
    ...new Map(
      made.filter(({ path, from }) => !edited.has(path) && theirs(path) === from).map((each) => [each.path, each]),
    ).values(),
  ];
  const earlier = new Map(state.conflicts.map((conflict) => [conflict.path, conflict]));
  const [entries, conflicts] = [new Map<GitPath, Version>(), [] as Conflict[]];
  for (const edit of state.edits) {
    const merged = await replay(store, edit, theirs(edit.path), true);
    const to = merged ?? (await marked(copy, edit, theirs(edit.path), true)) ?? NONE;
    const old = earlier.get(edit.path);
    if (merged === undefined) conflicts.push({ ...edit, marked: to });
    // The agent has worked on a file that still has markers.
    else if (old && old.to !== edit.to) conflicts.push({ ...old, marked: UNREADABLE });
    entries.set(edit.path, to);
  }
  // Where one side has a file and the other a folder, the copy keeps the agent's and goes without the origin's.
  const own = new Set(pathsOf(state.edits.filter(({ path, to }) => to && entries.get(path))));
  const folders = foldersOf(own);
  const isInTheWay = (path: GitPath): boolean => folders.has(path) || parents(path).some((parent) => own.has(parent));
  const evicted = [...(own.size ? origin.files.keys() : [])].filter(
    (path) => isInTheWay(path) && entries.get(path) !== NONE,
  );
  for (const path of evicted) entries.delete(path);
  for (const conflict of conflicts) if (!entries.has(conflict.path)) conflict.marked = NONE;
  const base = await store.edit(origin.tree, [...generated, ...evicted.map((path) => ({ path, to: NONE }))]);
  // As in any other ignored file, the checkout's path gives way to the copy's. A save turns that back.
  const { origin: top, folder } = copy.worktree;
  const ignored = origin.included
    .filter((path) => mayName(top, path))
    .map((path) => ({ path, to: entries.get(path) ?? theirs(path) }));
  for (const { path, to } of await respelled(store, ignored, top, folder)) entries.set(path, to);
  const work = await store.edit(base, entriesOf(entries));
  return { base, generated, conflicts, work };
}

/** The applies whose files the user has not committed since. */
export async function uncommittedWork<Item extends Change>(
  { store, state }: Copy,
  part: (landing: Landing) => Item[],
): Promise<Item[]> {
  const items: Item[] = [];
  for (const landing of state.landings) {
    const committed = new Set(pathsOf(await store.diff(landing.start ?? store.empty, state.start.head ?? store.empty)));
    items.push(...without(part(landing), committed));
  }
  return items;
}

/** Records that the copy has been given `base`, so that no branch or push carries what is uncommitted in it. */
export async function recordGiven(copy: Copy, base: TreeId): Promise<void> {
  const { store, state } = copy;
  const [files, own] = [await store.read(base), await uncommittedWork(copy, ({ writes }) => writes)];
  const { merged } = await replayAll(store, reversed(own), (path) => files.get(path) ?? NONE);
  record(copy, { givenTrees: [...new Set([...state.givenTrees, await store.edit(base, merged)])] });
  await guardPushes(copy);
}

/** Takes the new baseline for the files that an update has written, also if it was cut short. */
export async function finishUpdate(copy: Copy): Promise<void> {
  const { worktree, store, state } = copy;
  const updating = builtOf(copy)?.updating;
  if (!updating || !state.built) return;
  clearStaging(targetIn(worktree, "folder"));
  const found = await store.find(worktree.folder, pathsOf(updating.writes));
  const missed = new Set(pathsOf(updating.writes.filter(({ path, to }) => found(path).version !== to)));
  const old = await store.read(state.built.base);
  const base = await store.edit(updating.base, entriesAt(old, missed));
  const pick = <Item extends Change>(before: Item[], after: Item[]): Item[] => [
    ...before.filter(({ path }) => missed.has(path)),
    ...without(after, missed),
  ];
  const generated = pick(state.built.generated, updating.generated);
  record(copy, {
    built: { ...state.built, base, generated, updating: undefined },
    conflicts: pick(state.conflicts, updating.conflicts),
  });
}

/**
 * Refuses if the agent's HEAD lacks the commit that it started from. A switch to another branch takes the user's commits
 * out of the copy. That looks like edits and deletions by the agent, and applying them would undo those commits.
 */
export async function assertContainsStart({ store, state }: Copy, outcome: string): Promise<void> {
  const [start, head] = [state.start.head, state.history.head];
  if (!start || head === start || !state.edits.length) return;
  const fork = head && (await store.git(["merge-base", head, start]).then(outputText, refused));
  if (fork === start) return;
  const [atFork, atStart, atHead] = await Promise.all([fork, start, head].map((commit) => store.read(commit)));
  const sidesOf = ({ path, to }: Edit): Version[] => [atFork?.get(path) ?? NONE, atStart?.get(path) ?? NONE, to];
  const suspects = state.edits.filter((edit) => {
    const [old = NONE, users = NONE] = sidesOf(edit);
    return old !== users && (atHead?.get(edit.path) ?? NONE) !== users && ![old, users].map(modeIn).includes(GITLINK);
  });
  const lacking: GitPath[] = [];
  for await (const [{ path }, sides] of store.load(suspects, sidesOf)) {
    // An amended commit lacks its original too, but has its changes.
    const { dropped, hasReplaced } = judge(sides);
    if (dropped.length || hasReplaced) lacking.push(path);
  }
  if (!lacking.length) return;
  throw new Error(
    `${outcome}: the agent's branch lacks the commit that it started from, so its changes could undo earlier work in ${named(lacking)}. Have the agent commit and run "git merge ${start.slice(0, 12)}", then try again. If that work is meant to go, it should then use "git revert".`,
  );
}

/** The paths that a copy of the origin's ignored files must pass by. */
export const notMirrored = ({ worktree: { origin, links }, store }: Copy): GitPath[] => [
  ...links.map(gitPath),
  ...pisOwnIn(origin, store),
];

export async function update(copy: Copy): Promise<Update> {
  const { worktree, store } = copy;
  const { origin, folder } = worktree;
  await save(copy);
  assertOriginExists(copy, "Nothing was applied");
  const built = builtOf(copy);
  if (!built) return { arrived: [], isAnyTracked: false, conflicts: [] };
  await assertContainsStart(copy, "Nothing was applied");
  if (!ownerOf(origin)) await store.absorb((await locate(origin)).common);
  const snapshot = await snapshotOrigin(copy);
  const { work, ...baseline } = await mergeEdits(copy, snapshot);
  // What arrives takes the place of an ignored file. A folder of the agent's stays, and the copy goes without.
  const all = await store.diff(built.work, work);
  const found = await store.find(folder, pathsOf(all.filter(({ from }) => !from)));
  const changes = all.map((change) => (change.from ? change : { ...change, from: found(change.path).version }));
  const blocked = new Set([
    ...blockedIn(folder, changes),
    ...pathsOf(changes.filter(({ from }) => from === UNREADABLE)),
  ]);
  const writes = without(changes, blocked);
  const counted = sorted([...copy.state.counted, ...snapshot.included]);
  if (changes.length || baseline.base !== built.base) {
    record(copy, {
      counted,
      restored: preservedIn(copy.state),
      built: { ...built, updating: { ...baseline, writes: changes } },
    });
    await write(store, targetIn(worktree, "folder"), writes, "applied").finally(() => finishUpdate(copy));
    await recordGiven(copy, baseline.base);
    await folderAt(store, folder).snapshot({ also: pathsOf(writes), skips: () => true });
    await save(copy);
  }
  // New code may come with new dependencies.
  if (writes.length && IgnoredFiles.of(folder).size) {
    const inCopy = await store.read(copy.state.built?.work);
    await mirrorIgnored({
      origin,
      folder,
      others: othersIn(origin, snapshot.files),
      inCopy,
      edited: pathsOf(copy.state.edits),
      except: notMirrored(copy),
      needed: [],
      isReset: false,
    });
  }
  const { edits, conflicts, start } = copy.state;
  const committed = await store.read(start.head);
  const onOrigin = edits.map((edit) => ({ ...edit, from: snapshot.files.get(edit.path) ?? NONE }));
  return {
    arrived: sorted(pathsOf(writes)).map(readable),
    isAnyTracked: writes.some(({ path }) => committed.has(path)),
    conflicts: sorted([...pathsOf(conflicts), ...blockedIn(origin, onOrigin)]).map(readable),
  };
}
