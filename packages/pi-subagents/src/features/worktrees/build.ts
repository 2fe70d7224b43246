// Makes a copy's folder: the origin's files and git state as they are now, with the agent's earlier work.
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import {
  foldersOf,
  type GitPath,
  gitPath,
  inspect,
  obstacle,
  onDisk,
  othersIn,
  readable,
  sorted,
} from "../../base/git-paths.ts";
import { gitDirOf, refused, sidecarOf } from "../../base/git.ts";
import type { Worktree } from "../../core/spec.ts";
import { type Checkout, locate, type Position, readPosition, readTips } from "./checkout.ts";
import {
  type Built,
  type Copy,
  folderAt,
  makeSidecar,
  newState,
  ownerOf,
  readState,
  record,
  type State,
} from "./copy.ts";
import { cloneGitDir, excludeLinks, restoreHistory } from "./git-dir.ts";
import { givenCommits, sendCommits } from "./history.ts";
import { IgnoredFiles } from "./ignored.ts";
import { leadsBack } from "./plan.ts";
import { makeRoom, takeFromPool } from "./removal.ts";
import { preservedIn, save } from "./save.ts";
import { erase } from "./store.ts";
import { GITLINK, type TreeId } from "./trees.ts";
import { mergeEdits, recordGiven, snapshotOrigin } from "./update.ts";
import { stagedIn } from "./user-work.ts";

/** Where a rebuilt copy starts: at the agent's own commits, unless they are all applied and the user has committed since. */
function nextHistory({ history, start, edits }: State, now: Position, isFresh: boolean): Partial<State> {
  const hasOwnHead = history.head !== undefined && (history.head !== start.head || history.branch !== start.branch);
  if (hasOwnHead && !isFresh && (edits.length > 0 || now.head === start.head)) return {};
  const refs = history.refs.filter(([name]) => name !== now.branch);
  return { start: now, history: { ...history, head: now.head, branch: now.branch, refs } };
}

/** Gives the folder exactly the files of `tree`, besides the ignored ones that a pooled copy was given. */
async function checkOut({ worktree: { folder }, store }: Copy, tree: TreeId, isPooled: boolean): Promise<void> {
  const fill = async (): Promise<void> => {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    await folderAt(store, folder).checkOut(tree);
  };
  try {
    await fill();
    if (!isPooled) return;
    const ignored = [...IgnoredFiles.of(folder).keys()];
    const given = new Set([...ignored, ...foldersOf(ignored)]);
    for (const path of othersIn(folder, await store.read(tree), { withGit: true }))
      if (!given.has(path)) fs.rmSync(onDisk(folder, path), { recursive: true });
  } catch {
    // The last agent may have left it in any state.
    for (const path of [folder, sidecarOf(folder, "index"), IgnoredFiles.fileOf(folder)]) await erase(path);
    await fill();
  }
}

/** Checks out the origin's commit, which is most of the copy, while the slow first snapshot of the origin is taken. */
async function checkOutAhead(copy: Copy, source: Checkout, head: string | undefined): Promise<void> {
  const { worktree, store } = copy;
  if (
    !head ||
    !folderAt(store, worktree.origin).isUnread ||
    fs.existsSync(join(source.gitDir, "info", "sparse-checkout"))
  )
    return;
  const tree = await store.treeOf(head);
  // A partial clone may lack some of its files. Those that were written are then in no index.
  await checkOut(copy, tree, false).catch(() => erase(worktree.folder));
  store.remember(head, await store.read(tree));
}

/**
 * Clones a submodule's or nested repository's git directory, and returns its path and commit. One that git cannot read,
 * or that has another hash format than the store, gets only its files.
 */
async function cloneNested(
  { worktree: { origin, folder }, store }: Copy,
  path: GitPath,
): Promise<Built["repositories"]> {
  const source = await locate(join(origin, readable(path))).catch(refused);
  if (source?.format !== store.format || obstacle(folder, `${path}/`)) return [];
  const [position, isTemporary] = [await readPosition(source.gitDir), Boolean(ownerOf(origin))];
  if (!isTemporary) await store.absorb(source.common);
  await cloneGitDir(store, source, position, join(folder, readable(path), ".git"), isTemporary);
  return [[path, position.head]];
}

async function makeFolders({ worktree: { origin, folder, cwd, links }, store, state }: Copy): Promise<void> {
  const isFree = (path: GitPath): boolean => !obstacle(folder, path) && !inspect(folder, path);
  for (const link of links.filter((each) => isFree(gitPath(each)))) {
    fs.mkdirSync(dirname(join(folder, link)), { recursive: true });
    fs.symlinkSync(join(origin, link), join(folder, link));
  }
  // Git shows a submodule that is not checked out as deleted, unless it has an empty folder.
  const hasSubmodules = fs.existsSync(join(origin, ".gitmodules"));
  const submodules = [...(hasSubmodules ? await store.read(state.start.head) : [])]
    .filter(([path, version]) => version.startsWith(GITLINK) && inspect(origin, path))
    .map(([path]) => path);
  for (const path of [...submodules, gitPath(relative(folder, cwd))].filter(isFree))
    fs.mkdirSync(onDisk(folder, path), { recursive: true });
}

async function cloneHistory(copy: Copy, source: Checkout, position: Position, keepsHead: boolean): Promise<void> {
  const { origin, folder, links } = copy.worktree;
  const gitDir = gitDirOf(folder);
  await cloneGitDir(copy.store, source, position, gitDir, Boolean(ownerOf(origin)));
  excludeLinks(gitDir, links);
  record(copy, { givenRefs: [...(await readTips(gitDir))] });
  await restoreHistory(gitDir, copy.state.history, keepsHead);
}

interface BuildOptions {
  /** The origin. */
  source: Checkout;
  /** The paths to share. One that would lead a check back to the origin's code is copied instead. */
  links: string[];
  /** The agent's earlier changes were turned down, and stay out. */
  isFresh: boolean;
  session?: string;
}

export async function build(copy: Copy, { source, links: wanted, isFresh, session }: BuildOptions): Promise<Worktree> {
  const { store } = copy;
  const { origin, folder } = copy.worktree;
  await save(copy);
  const links: string[] = [];
  for (const link of wanted) if (!(await leadsBack(origin, link))) links.push(link);
  const { removed: _removed, base: _base, absent: _absent, ...rest } = copy.worktree;
  const worktree: Worktree = { ...rest, links };
  Object.assign(copy, { worktree, isPresent: false });

  const position = await readPosition(source.gitDir);
  if (!ownerOf(origin)) await store.absorb(source.common);
  else await sendCommits(source.gitDir, store.dir, position.head ? [position.head] : [], parentsCommits(copy));
  const history = nextHistory(copy.state, position, isFresh);
  const hasMoved = history.start && history.start.head !== copy.state.start.head;
  // The state comes before the folder, so that no crash leaves a folder that `list` cannot find.
  record(copy, {
    restored: isFresh ? [] : preservedIn(copy.state),
    ...(isFresh && { edits: [], conflicts: [], meant: [], unapplied: [], onMachine: withoutHeads(copy.state) }),
    ...history,
    ...(hasMoved && { givenTrees: [] }),
    worktree: newState(worktree).worktree,
    session,
    built: undefined,
    // By now the caller has been told which edits replaced the user's lines.
    landings: copy.state.landings.map((each) =>
      each.isPartial ? each : { ...each, edits: each.edits.map(({ replaces: _, ...edit }) => edit) },
    ),
  });
  await makeRoom(store, folder, isFresh);
  makeSidecar(worktree);

  const isPooled = await takeFromPool(store, folder);
  const steps = [
    isPooled ? Promise.resolve() : checkOutAhead(copy, source, position.head).catch(refused),
    snapshotOrigin(copy).then((snapshot) => ({ ...snapshot, others: othersIn(origin, snapshot.files) })),
    cloneHistory(copy, source, position, !history.start).then(() => stagedIn(store, gitDirOf(folder))),
  ] as const;
  // After a failure, nothing may still be writing to the folder.
  await Promise.allSettled(steps);
  const [, { others, ...snapshot }, staged] = await Promise.all(steps);
  const { conflicts, ...trees } = await mergeEdits(copy, snapshot);
  await checkOut(copy, trees.work, isPooled);
  fs.writeFileSync(join(folder, ".git"), `gitdir: ${gitDirOf(folder)}\n`);
  const at = fs.statSync(join(folder, ".git")).ctimeMs;
  const repositories: Built["repositories"] = [];
  for (const path of snapshot.repositories) repositories.push(...(await cloneNested(copy, path)));
  for (const [path] of repositories)
    staged.push(...(await stagedIn(store, join(folder, readable(path), ".git"), path)));
  await makeFolders(copy);
  await recordGiven(copy, trees.base);
  const counted = sorted([...copy.state.counted, ...snapshot.included]);
  record(copy, {
    conflicts,
    counted,
    built: { ...trees, at, repositories, others, staged },
  });
  return worktree;
}

/** The commits that an origin which is itself a copy was given, and that the store therefore has. */
function parentsCommits({ worktree, store }: Copy): string[] {
  const state = readState(store, ownerOf(worktree.origin)?.ref ?? "");
  return state ? givenCommits(state) : [];
}

/** Forgets the agent's HEAD on each machine, so that there too a fresh start is from the worktree's commit. */
const withoutHeads = ({ onMachine }: State): State["onMachine"] =>
  onMachine && Object.fromEntries(Object.entries(onMachine).map(([agent, far]) => [agent, { ...far, start: "" }]));
