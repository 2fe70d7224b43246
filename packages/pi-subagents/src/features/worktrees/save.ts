// Works out what the agent has done in its folder, and keeps that in the store.
import { appendFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { folded, foldersOf, type GitPath, gitPath, quoted, readable, sorted, within } from "../../base/git-paths.ts";
import { gitDirOf, refused, sidecarOf } from "../../base/git.ts";
import { isInside } from "../../base/paths.ts";
import {
  type Built,
  builtOf,
  type Conflict,
  type Copy,
  type Edit,
  folderAt,
  isEmpty,
  record,
  type State,
  targetIn,
} from "./copy.ts";
import { saveHistory, saveNested, setAside } from "./history.ts";
import { changedIgnored, IgnoredFiles, respelled, summarize } from "./ignored.ts";
import { hasMarkers } from "./merge.ts";
import type { Snapshot } from "./snapshots.ts";
import { linesIn, type Store } from "./store.ts";
import {
  byPath,
  type Change,
  type Entry,
  isChange,
  modeIn,
  NONE,
  pathsOf,
  SYMLINK,
  type TreeId,
  UNREADABLE,
  type Version,
  without,
} from "./trees.ts";
import { committedVersions, judge, stagedVersions } from "./user-work.ts";
import { blockedIn, write } from "./write.ts";

export const OUR_EMAIL: string = "pi-subagents@localhost";

/** The files in which uncommitted work that the agent dropped stays in the origin. */
export const preservedIn = ({ dropped, restored = [] }: State): GitPath[] => sorted([...dropped, ...restored]);

const toolLogOf = (folder: string): string => sidecarOf(folder, "tool-edits");

/** Records what a file tool has done in a copy. What such an edit takes out of the user's work is meant to go. */
export const recordToolEdits = (folder: string, changes: Change[]): void =>
  appendFileSync(toolLogOf(folder), changes.map((change) => `${JSON.stringify(change)}\n`).join(""));

interface Findings extends Pick<State, "edits" | "conflicts" | "meant"> {
  /** For each file with dropped work: what would put that back in the folder, and the keys of its pieces. */
  repairs: (Change & { keys: string[] })[];
}

async function findEdits(
  { worktree, store, state }: Copy,
  built: Built,
  files: Snapshot["files"],
  changes: Change[],
): Promise<Findings> {
  const conflicts: Conflict[] = [];
  const inFolder = (path: GitPath): Version => files.get(path) ?? NONE;
  for await (const [conflict, [file]] of store.load(state.conflicts, ({ path }) => [inFolder(path)]))
    if (inFolder(conflict.path) === conflict.marked || hasMarkers(file, worktree.ref)) conflicts.push(conflict);
  const untouched = conflicts.filter(({ path, marked }) => inFolder(path) === marked);
  const skipped = new Set(pathsOf(untouched));
  // To take out what set-up wrote is no change to the origin.
  const original = new Map(built.generated.map(({ path, from }) => [path, from]));
  const others = changes.filter(({ path, to }) => !skipped.has(path) && to !== original.get(path));

  const byTools = linesIn(toolLogOf(worktree.folder)).map((line) => JSON.parse(line) as Change);
  const base = await store.read(built.base);
  const given = (path: GitPath): Version => base.get(path) ?? NONE;
  // A deletion that the agent has stood by in a conflict is meant, as one by a file tool is.
  for (const { path, to } of state.conflicts) if (!to && !inFolder(path)) byTools.push({ path, from: given(path), to });
  const asked = [...others, ...byTools.map((change) => ({ ...change, from: given(change.path) }))];
  const heads: Built["repositories"] = [["", state.start.head], ...built.repositories];
  const committed = await committedVersions(store, worktree.origin, heads, asked);
  const staged = await stagedVersions(store, worktree.origin, built.staged ?? [], asked);
  const isDirty = ({ path }: Change): boolean => committed(path) !== given(path) || staged(path) !== NONE;

  const meant = new Map(state.meant);
  const sidesOf = ({ path, from, to }: Change): Version[] => [committed(path), given(path), from, to, staged(path)];
  for await (const [{ path }, [old, users, before, after, inIndex]] of store.load(byTools.filter(isDirty), sidesOf)) {
    const earlier = judge([old, users, before, inIndex]).dropped;
    const keys = judge([old, users, after, inIndex]).dropped.filter((key) => !earlier.includes(key));
    if (keys.length) meant.set(path, [...new Set([...(meant.get(path) ?? []), ...keys])]);
  }

  const edits: Edit[] = [
    ...untouched.map(({ marked: _, ...edit }) => edit),
    ...others.filter((change) => !isDirty(change)),
  ];
  const repairs: Findings["repairs"] = [];
  for await (const [change, [old, users, , agents, inIndex]] of store.load(others.filter(isDirty), sidesOf)) {
    const { file, dropped, hasReplaced } = judge([old, users, agents, inIndex], meant.get(change.path));
    const to = await store.put(file);
    edits.push({ ...change, to, ...(hasReplaced && { replaces: true }) });
    if (dropped.length) repairs.push({ path: change.path, from: inFolder(change.path), to, keys: dropped });
  }
  return {
    edits: edits.filter(isChange).sort(byPath),
    conflicts,
    meant: [...meant],
    repairs,
  };
}

/**
 * Adds to the base those new files that are not the agent's work: ignored files that it was given, and links to the
 * origin.
 */
async function widenBase(
  { worktree, store }: Copy,
  built: Built,
  ignored: IgnoredFiles,
  added: Change[],
): Promise<Built> {
  const { origin, folder } = worktree;
  const given = pathsOf(added).filter((path) => ignored.isAsCopied(origin, path));
  const found = await store.find(origin, given);
  const entries = given.map((path) => ({ path, to: found(path).version })).filter(({ to }) => to !== UNREADABLE);
  // A link into the origin is the agent's way to reach something there, and no change to the project.
  const borrowed: Change[] = [];
  for await (const [change, [link]] of store.load(
    added.filter(({ to }) => modeIn(to) === SYMLINK),
    ({ to }) => [to],
  )) {
    const target = resolve(folder, readable(change.path), "..", link?.data.toString() ?? "");
    if (isInside(target, origin) && !isInside(target, folder)) borrowed.push(change);
  }
  const base = await store.edit(built.base, [...entries, ...borrowed]);
  return { ...built, base, generated: [...built.generated, ...borrowed] };
}

/** Turns the copy's path back into the origin's, in files that a tool wrote or that git ignores. */
async function inOriginsTerms({ worktree, store, state }: Copy, changes: Change[]): Promise<Change[]> {
  const counted = new Set(state.counted);
  const moved = await respelled(
    store,
    changes.filter(({ path }) => counted.has(path)),
    worktree.folder,
    worktree.origin,
  );
  return [...new Map([...changes, ...moved].map((change) => [change.path, change])).values()].filter(isChange);
}

/** Adds a commit to the worktree's ref in the store, so that every state of the work can be read with git. */
export async function publish(
  store: Store,
  ref: string,
  base: TreeId,
  changes: Change[],
  parents: (string | undefined)[],
): Promise<void> {
  const [first, second] = parents;
  const tip = await store.git(["rev-parse", "--quiet", "--verify", ref]).then(() => `${ref}^0`, refused);
  const commit = (message: string, from: string[], tree: string, entries: Entry[]): string[] => [
    `commit ${ref}\ncommitter pi-subagents <${OUR_EMAIL}> now\ndata ${message.length}\n${message}`,
    ...from,
    ...(tree ? [tree === store.empty ? "deleteall" : `M 040000 ${tree} ""`] : []),
    ...entries.filter(({ to }) => !to).map(({ path }) => `D ${quoted(path)}`),
    ...entries.filter(({ to }) => to).map(({ path, to }) => `M ${to} ${quoted(path)}`),
  ];
  const before = changes.map(({ path, from }) => ({ path, to: from }));
  const stream = [
    ...commit("Start from the files as they are", (tip ?? first) ? [`from ${tip ?? first}`] : [], base, before),
    ...commit("Save an agent's work", second && second !== first ? [`merge ${second}`] : [], "", changes),
  ];
  await store.git(["fast-import", "--quiet", "--done", "--date-format=now"], { input: `${stream.join("\n")}\ndone\n` });
}

/** A snapshot of the copy, without its links and the ignored files that are as it was given them. */
export const snapshotOf = (
  { worktree, store, state }: Copy,
  ignored = IgnoredFiles.of(worktree.folder),
  also: GitPath[] = [],
): Promise<Snapshot> =>
  folderAt(store, worktree.folder).snapshot({
    also: [...state.counted, ...pathsOf(state.edits), ...also],
    skips: (path, stats) =>
      ignored.isUntouched(path, stats) || worktree.links.some((link) => within(path, gitPath(link))),
  });

/**
 * Saves the agent's work, if it has a folder. Returns the repairs for dropped work, and the files that no apply brings.
 * To look over the ignored folders that the copy was given takes long, and is done only `withIgnored`.
 */
export async function save(
  copy: Copy,
  withIgnored = false,
): Promise<{ repairs: Findings["repairs"]; unapplied: GitPath[] }> {
  const [{ worktree, store, state }, last] = [copy, builtOf(copy)];
  if (!last) return { repairs: [], unapplied: [] };
  const { folder, links, ref } = worktree;
  if (!existsSync(join(folder, ".git"))) writeFileSync(join(folder, ".git"), `gitdir: ${gitDirOf(folder)}\n`);
  const ignored = IgnoredFiles.of(folder);
  const except = [...links.map(gitPath), ...(withIgnored ? [] : foldersOf(ignored.keys()))];
  const seen = new Set<GitPath>();
  const [first, history] = await Promise.all([snapshotOf(copy, ignored), saveHistory(copy)]);
  let unapplied = await changedIgnored(folder, first.files, ignored, except, seen, last.at);
  const deleted = withIgnored
    ? [...ignored].filter(([path, [source]]) => source && !seen.has(path) && !first.files.has(path))
    : [];
  // On a case-insensitive disk, git does not list a file whose name has changed only in its case.
  const names = new Set(
    unapplied.length ? [...first.files.keys(), ...(await store.read(last.base)).keys()].map(folded) : [],
  );
  const renamed = unapplied.filter((path) => names.has(folded(path)));
  const { tree, files, repositories, passedOver } = renamed.length ? await snapshotOf(copy, ignored, renamed) : first;
  const ofChecks = IgnoredFiles.of(folder, "checks");
  unapplied = sorted([
    ...unapplied.filter((path) => !files.has(path) && !ofChecks.isAsLeft(folder, path)),
    ...passedOver.filter((path) => files.has(path)),
  ]);

  const changesFrom = (base: TreeId): Promise<Change[]> => folderAt(store, folder).changes(base, tree);
  const added = (await changesFrom(last.base)).filter(({ from }) => !from);
  const built = { ...(await widenBase(copy, last, ignored, added)), work: tree };
  const { repairs, ...found } = await findEdits(
    copy,
    built,
    files,
    await inOriginsTerms(copy, await changesFrom(built.base)),
  );
  const next = { ...state, ...found, built, history, nested: await saveNested(copy, built, repositories) };
  Object.assign(next, {
    aside: await setAside(store, next),
    dropped: pathsOf(repairs),
    unapplied: withIgnored
      ? [
          ...summarize(unapplied, files),
          ...summarize(
            deleted.map(([path]) => path).filter((path) => !ofChecks.isAsLeft(folder, path)),
            files,
          ).map((path) => `${path} (deleted)`),
        ]
      : state.unapplied,
  });

  const workOf = ({ edits, history: { head }, aside }: State): string => JSON.stringify([edits, head, aside]);
  const isNews = !isEmpty(next) && workOf(next) !== workOf(state);
  if (isNews) await publish(store, ref, built.base, next.edits, [state.start.head, history.head]).catch(refused);
  const hasHeld = state.hasHeld || !isEmpty(next) || unapplied.length > 0;
  record(copy, { ...next, hasHeld, at: isNews ? Date.now() : state.at });
  rmSync(toolLogOf(folder), { force: true });
  return { repairs, unapplied };
}

/**
 * Puts the uncommitted work that has gone from the folder back, in `only` or in all files, and returns those files.
 * From then on, the same work going again is meant.
 */
export async function restoreUserWork(copy: Copy, only?: GitPath[]): Promise<GitPath[]> {
  const { worktree, store } = copy;
  const repairs = (await save(copy)).repairs.filter(({ path }) => only?.includes(path) ?? true);
  if (!repairs.length) return [];
  // Where the agent has put something else in a file's place, it meant the file to go.
  const blocked = new Set(blockedIn(worktree.folder, repairs));
  const possible = without(repairs, blocked);
  await write(store, targetIn(worktree, "folder"), possible, "put back");
  const meant = new Map(copy.state.meant);
  for (const { path, keys } of repairs) meant.set(path, [...(meant.get(path) ?? []), ...keys]);
  record(copy, { meant: [...meant] });
  await save(copy);
  return pathsOf(possible);
}
