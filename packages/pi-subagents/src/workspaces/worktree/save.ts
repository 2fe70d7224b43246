// Puts what the agent has done in its folder on the ref.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Copy, record } from "./copy.ts";
import { toEdit } from "./edits.ts";
import { SYMLINK } from "./files.ts";
import { untouchedFiltered } from "./filtered.ts";
import { readHead, readHistory, sendCommits, setAside, wholeHistory } from "./history.ts";
import { readIntent } from "./intent.ts";
import { borrowsFromOrigin } from "./links.ts";
import { type GitPath, gitPath, sorted } from "./paths.ts";
import { listFiles, scan } from "./scan.ts";
import { commitsIn, type Edit, type History, isEmpty, type State } from "./state.ts";
import { baseOf, type Manifest, writeManifest, writtenIn } from "./store.ts";
import { agentsHead } from "./version-1.ts";
import { differing, modeIn, NONE, type Versions } from "./versions.ts";

export async function scanFolder({ worktree, blobs, state }: Copy, manifest: Manifest): Promise<Versions> {
  const { folder, links } = worktree;
  const { gitDir, origin, generated, folderStats } = manifest;
  if (!existsSync(join(folder, ".git"))) writeFileSync(join(folder, ".git"), `gitdir: ${gitDir}\n`);
  const known = [...origin.keys(), ...generated.keys(), ...state.edits.map(({ path }) => path), ...writtenIn(folder)];
  const listing = await listFiles(folder, { gitDir, known, links: links.map(gitPath) });
  return scan(folder, listing, { blobs, cache: folderStats, stored: origin });
}

/** Links to the origin's ignored things are the agent's way to reach them, and no change to the project. */
function isBorrowed({ worktree }: Copy, manifest: Manifest, path: GitPath, files: Versions): boolean {
  const isNewLink = !baseOf(manifest, path) && modeIn(files.get(path) ?? NONE) === SYMLINK;
  return isNewLink && borrowsFromOrigin(worktree.folder, worktree.origin, path, manifest.origin.keys());
}

async function findEdits(
  copy: Copy,
  manifest: Manifest,
  files: Versions,
  paths: GitPath[],
): Promise<{ edits: Edit[]; dropped: GitPath[] }> {
  const { worktree, blobs, state } = copy;
  const landed = new Map(
    state.landed.filter(({ isCommitted }) => !isCommitted).map(({ edit, alone }) => [edit.path, alone]),
  );
  const dirty = paths.filter((path) => manifest.committed.get(path));
  const checkedOut = await untouchedFiltered(worktree.folder, manifest.gitDir, dirty);
  const isMeant = readIntent(worktree.folder);
  const meantBefore = new Map(state.edits.filter((edit) => edit.isMeant).map(({ path, own }) => [path, own]));
  const edits: Edit[] = [];
  const dropped: GitPath[] = [];
  for (const path of paths) {
    const held = files.get(path) ?? NONE;
    const conflict = manifest.conflicts.get(path);
    const isUnresolved = conflict?.marked === held;
    const base = isUnresolved ? conflict.base : baseOf(manifest, path);
    const isAsInOrigin = held === base || held === (manifest.origin.get(path) ?? NONE);
    if (!isUnresolved && isAsInOrigin) continue;
    const atStart = manifest.committed.get(path);
    // What an earlier apply brought is the agent's own to change, though the user has not committed it.
    const committed = atStart === undefined ? base : (landed.get(path) ?? atStart);
    const isReset = atStart !== undefined && (held === atStart || checkedOut.get(path) === atStart);
    const hasLostAll = isReset && committed === atStart && committed !== base;
    const agents = hasLostAll ? committed : held;
    const { edit, hasDropped } = await toEdit(blobs, {
      path,
      committed,
      base,
      held: isUnresolved ? conflict.own : agents,
    });
    // What was meant stays so when the folder is made again.
    if (hasDropped && !isUnresolved && (isMeant(path) || meantBefore.get(path) === held)) {
      edits.push({ path, committed, base, held, own: held, replaces: true, isMeant: true });
      continue;
    }
    if (edit) edits.push({ ...edit, held, replaces: edit.replaces || (isReset && landed.has(path)) });
    if (hasDropped) dropped.push(path);
  }
  return { edits, dropped };
}

/** A linked worktree shares its branches and stash with the user, so only its HEAD is the agent's. */
async function saveHistory({ repository, state }: Copy, manifest: Manifest): Promise<History> {
  const { gitDir } = manifest;
  if (state.linked)
    return { head: await agentsHead(repository, state, (await readHead(gitDir)).head), refs: [], stash: [] };
  const history = await readHistory(manifest);
  await sendCommits(gitDir, repository, commitsIn({ ...state, history }), commitsIn(state));
  return wholeHistory(repository, gitDir, history, state);
}

/** Returns the folder's files. Without a folder there is nothing to save. */
export async function save(copy: Copy): Promise<Versions> {
  const { worktree, state, manifest } = copy;
  if (!manifest) return new Map();
  const [files, history] = await Promise.all([scanFolder(copy, manifest), saveHistory(copy, manifest)]);
  const changed = sorted([...differing(manifest.origin, files), ...manifest.conflicts.keys()]);
  const borrowed = new Set(changed.filter((path) => isBorrowed(copy, manifest, path, files)));
  const { edits, dropped } = await findEdits(
    copy,
    manifest,
    files,
    changed.filter((path) => !borrowed.has(path)),
  );
  const foreign = [...manifest.committed.keys(), ...manifest.generated.keys(), ...borrowed, ...manifest.repositories];
  const next: State = {
    ...state,
    history,
    aside: [
      ...(state.linked ? [] : await setAside(manifest, history)),
      ...Object.values(state.onMachine ?? {}).flatMap(({ aside }) => aside),
    ],
    edits,
    preserved: sorted([...manifest.restored, ...dropped]),
    foreign: history.head === state.start ? [] : sorted([...state.foreign, ...foreign]),
  };
  await record(copy, { ...next, hasHeld: state.hasHeld || !isEmpty(next) });
  writeManifest(worktree.folder, manifest);
  return files;
}
