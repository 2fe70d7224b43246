// Makes a copy's folder: the origin's files and git state as they are now, with the agent's earlier work.
import * as fs from "node:fs";
import { copyFile, rename } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import { markInUse } from "../../base/process-lock.ts";
import type { Worktree } from "../../core/spec.ts";
import { readObjects } from "./blobs.ts";
import { cloneGitDir, excludeLinks, restoreHistory } from "./clone.ts";
import { type Copy, record } from "./copy.ts";
import { modeOf } from "./files.ts";
import { untouchedFiltered } from "./filtered.ts";
import { eraseFolder, partial } from "./folder.ts";
import { readHead, readTips, sendCommits } from "./history.ts";
import { absentFrom } from "./links.ts";
import { type GitPath, gitPath, inspect, obstacle, onDisk, readable } from "./paths.ts";
import { type Checkout, formatOf, locate } from "./repository.ts";
import { save } from "./save.ts";
import { type Listing, look, scan, stampOf, vanished } from "./scan.ts";
import { newState, type State } from "./state.ts";
import { gitDirOf, makeStore, type Manifest, newManifest, storeOf, writeManifest } from "./store.ts";
import { listOrigin, mergeInto } from "./update.ts";
import { blobId, differing, GITLINK, idOf, modeIn, NONE, readTree, type Versions } from "./versions.ts";

const LARGE_BYTES = 1 << 20;

/** Returns the blob ids of the small files, whose bytes pass through here anyway. */
async function copyFiles(from: string, to: string, { files }: Listing, format: string): Promise<Map<GitPath, string>> {
  const ids = new Map<GitPath, string>();
  const folders = new Set<GitPath>([""]);
  let count = 0;
  for (const [path, stats] of files) {
    if (++count % 200 === 0) await setImmediate();
    const parent = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    if (!folders.has(parent)) fs.mkdirSync(onDisk(to, parent), { recursive: true });
    folders.add(parent);
    const [source, target] = [onDisk(from, path), onDisk(to, path)];
    try {
      if (stats.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source, "buffer"), target);
      else if (stats.size > LARGE_BYTES) await copyFile(source, target, fs.constants.COPYFILE_FICLONE);
      else {
        const data = fs.readFileSync(source);
        fs.writeFileSync(target, data, { mode: stats.mode & 0o777 });
        ids.set(path, blobId(format, data));
      }
    } catch (error) {
      vanished(error);
    }
  }
  return ids;
}

/** The agent goes on from its own commits, unless they are all applied and the user has committed since. */
async function nextState(copy: Copy, source: Checkout): Promise<{ state: State; keepsHead: boolean }> {
  const { worktree, repository, state } = copy;
  const { head, branch } = await readHead(source.gitDir);
  const { history, start } = state;
  const hasOwnHead = history.head !== undefined && (history.head !== start || history.branch !== state.startBranch);
  const keepsHead = hasOwnHead && (state.edits.length > 0 || head === start);
  // The caller has heard of the last apply by now.
  const applied = state.applied?.isPartial === false ? { ...state.applied, replaced: [] } : state.applied;
  const kept = { ...state, worktree: newState(worktree).worktree, applied, linked: undefined };
  if (keepsHead) return { state: kept, keepsHead };
  if (head && source.common !== repository) {
    const known = (await readHead(repository)).head;
    await sendCommits(source.gitDir, repository, [head], known ? [known] : []);
  }
  const hasNewStart = head !== start && state.landed.length > 0;
  const committed = new Set(
    hasNewStart ? differing(await readTree(repository, start), await readTree(repository, head)) : [],
  );
  const landed = state.landed.map((item) =>
    committed.has(item.edit.path) ? { edit: item.edit, isCommitted: true } : item,
  );
  const refs = history.refs.filter(([name]) => name !== branch);
  return {
    state: { ...kept, start: head, startBranch: branch, history: { ...history, head, branch, refs }, landed },
    keepsHead,
  };
}

/**
 * Notes where the files of one repository, which is at `prefix`, differ from its commit `tree`. The committed bytes of a
 * submodule go in the store, since the user's repository does not have them.
 */
async function noteCommitted(
  copy: Copy,
  manifest: Manifest,
  source: Checkout,
  prefix: GitPath,
  tree: Versions,
): Promise<void> {
  const top = partial(copy.worktree.folder);
  const inner = manifest.repositories.map((path) => `${path}/`).filter((path) => path.length > prefix.length);
  const files: Versions = new Map();
  for (const [path, version] of manifest.origin) {
    if (path.startsWith(prefix) && !inner.some((other) => path.startsWith(other)))
      files.set(path.slice(prefix.length), version);
  }
  const committed: Versions = new Map([...tree].filter(([, version]) => modeIn(version) !== GITLINK));
  for (const path of tree.keys()) {
    // Git shows a submodule that is not checked out as deleted, unless it has an empty folder.
    const isEmptySubmodule = !committed.has(path) && inspect(source.top, path)?.isDirectory();
    if (isEmptySubmodule) fs.mkdirSync(onDisk(top, prefix + path), { recursive: true });
  }
  const paths = differing(committed, files);
  const untouched = await untouchedFiltered(
    source.top,
    source.gitDir,
    paths.filter((path) => committed.has(path) && files.has(path)),
  );
  const dirty = paths.filter((path) => !untouched.has(path) || untouched.get(path) !== committed.get(path));
  for (const path of dirty) manifest.committed.set(prefix + path, committed.get(path) ?? NONE);
  const ids = prefix ? dirty.map((path) => idOf(committed.get(path) ?? NONE)).filter(Boolean) : [];
  for (const [id, data] of await readObjects(source.gitDir, ids)) copy.blobs.keep(id, data);
}

async function cloneNested(copy: Copy, manifest: Manifest, path: GitPath, isTemporary: boolean): Promise<void> {
  const { origin, folder } = copy.worktree;
  const source = await locate(join(origin, readable(path)));
  const { head } = await cloneGitDir(source, join(partial(folder), readable(path), ".git"), isTemporary);
  if ((await formatOf(source.gitDir)) !== copy.blobs.format) return;
  await noteCommitted(copy, manifest, source, `${path}/`, await readTree(source.gitDir, head));
}

function linkAndEnter({ origin, folder, cwd, links }: Worktree): void {
  const top = partial(folder);
  for (const link of links) {
    if (obstacle(top, gitPath(link)) || inspect(top, gitPath(link))) continue;
    fs.mkdirSync(dirname(join(top, link)), { recursive: true });
    fs.symlinkSync(join(origin, link), join(top, link));
  }
  const start = relative(folder, cwd);
  if (!obstacle(top, `${gitPath(start)}/`)) fs.mkdirSync(join(top, start), { recursive: true });
}

async function copyOrigin(copy: Copy, source: Checkout): Promise<Manifest> {
  const { worktree, repository, blobs, state } = copy;
  const { origin, folder } = worktree;
  const [top, gitDir] = [partial(folder), gitDirOf(folder)];
  const isTemporary = source.common !== repository;
  const listing = await listOrigin(copy);
  const tree = await readTree(repository, state.start);
  await cloneGitDir(source, gitDir, isTemporary);
  excludeLinks(gitDir, worktree.links);
  fs.mkdirSync(top, { mode: 0o700 });
  fs.writeFileSync(join(top, ".git"), `gitdir: ${gitDir}\n`);
  const ids = await copyFiles(origin, top, listing, blobs.format);

  const { start, startBranch, rebase } = state;
  const { repositories } = listing;
  const manifest = newManifest({
    gitDir,
    start,
    startBranch,
    repositories,
    turn: rebase.turn,
    refs: await readTips(gitDir),
  });
  const copied = { at: Date.now(), files: await look(top, listing.files.keys()) };
  // A file that is as the commit has it need not be read again.
  for (const [path, stats] of copied.files) {
    const version = `${modeOf(stats)} ${ids.get(path)}`;
    if (version === tree.get(path)) manifest.folderStats.set(path, [stampOf(stats, copied.at), version]);
  }
  manifest.origin = await scan(top, copied, { blobs, cache: manifest.folderStats, stored: tree });
  for (const [path, stats] of listing.files) {
    const version = manifest.origin.get(path);
    if (version) manifest.originStats.set(path, [stampOf(stats, listing.at), version]);
  }
  await noteCommitted(copy, manifest, source, "", tree);
  for (const path of repositories) await cloneNested(copy, manifest, path, isTemporary);
  return manifest;
}

export async function build(copy: Copy, links: string[]): Promise<Worktree> {
  const { origin, folder, ref } = copy.worktree;
  const { repository } = copy;
  await save(copy);
  const { removed: _removed, base: _base, ...rest } = copy.worktree;
  const worktree: Worktree = { ...rest, repository, links };
  Object.assign(copy, { worktree, manifest: undefined });
  const source = await locate(origin);
  await eraseFolder(repository, folder);
  // The ref comes before the folder, so that no crash leaves a folder that `list` cannot find.
  const { state, keepsHead } = await nextState(copy, source);
  await record(copy, state);
  makeStore(folder, { repository, ref, links });
  markInUse(storeOf(folder));

  const manifest = await copyOrigin(copy, source);
  await restoreHistory(manifest.gitDir, state.history, keepsHead);
  await mergeInto(copy, manifest, partial(folder), new Map(manifest.origin), new Map(manifest.origin));
  linkAndEnter(worktree);
  writeManifest(folder, manifest);
  await rename(partial(folder), folder);
  return { ...worktree, absent: await absentFrom(folder, origin) };
}
