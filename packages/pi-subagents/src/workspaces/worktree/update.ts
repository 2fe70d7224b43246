// Brings a folder to the origin's present files with the agent's edits on top.
import { relative } from "node:path";
import type { Update } from "../../engine/ports.ts";
import { refuseIfAdrift } from "./adrift.ts";
import { assertOriginExists, type Copy } from "./copy.ts";
import { isBlocked, pruneFolders, readFile, REGULAR, type Step, SYMLINK, writeSteps } from "./files.ts";
import { gitIn } from "./git.ts";
import { between, canMark, hasMarkers, markConflicts, mergeFile } from "./merge.ts";
import { type GitPath, gitPath, parents, readable, sorted } from "./paths.ts";
import { save } from "./save.ts";
import { included, listFiles, type Listing, scan } from "./scan.ts";
import { type Edit, pathsOf } from "./state.ts";
import { type Arrival, arrive, type Manifest, noteWritten, writeManifest, writtenIn } from "./store.ts";
import { differing, idOf, modeIn, NONE, type Version, type Versions } from "./versions.ts";

/** The origin's files that a copy gets. Those that the agent has changed count even if git ignores them. */
export async function listOrigin({ worktree, state }: Copy, known: Iterable<GitPath> = []): Promise<Listing> {
  const { origin, links } = worktree;
  const own = [...state.edits.map(({ path }) => path), ...pathsOf(state.landed)];
  const ignored = [...(await included(origin)), ...writtenIn(origin)];
  return listFiles(origin, { known: [...own, ...ignored, ...known], links: links.map(gitPath) });
}

/** A binary file or a symlink cannot hold markers, so a note stands in for it, which says how to get either side. */
async function describeSide({ blobs }: Copy, manifest: Manifest, version: Version): Promise<string> {
  const file = await blobs.file(version);
  if (!file) return "Deleted. To take this side, delete this file.";
  if (modeIn(version) === SYMLINK)
    return `A symlink. To take this side, replace this file by a link to ${file.data.toString()}`;
  await gitIn(manifest.gitDir, ["hash-object", "-w", "--stdin"], { input: file.data });
  return `To take this side, replace this file by the output of: git cat-file blob ${idOf(version)}`;
}

async function mergeEdit(copy: Copy, manifest: Manifest, { path, base, own }: Edit, origin: Version): Promise<Arrival> {
  const { repository, blobs, worktree } = copy;
  if (origin === base || origin === own) return { path, origin, to: own };
  const sides = { base: await blobs.file(base), ours: await blobs.file(origin), theirs: await blobs.file(own) };
  const merged = await mergeFile(repository, sides, true);
  if (merged !== "conflict") return { path, origin, to: blobs.add(merged) };
  const describe = (version: Version): Promise<string> => describeSide(copy, manifest, version);
  const marked = blobs.add(
    canMark(sides)
      ? await markConflicts(repository, sides, worktree.ref)
      : { mode: REGULAR, data: between(worktree.ref, await describe(origin), await describe(own)) },
  );
  return { path, origin, to: marked, conflict: { marked, base, own } };
}

/** Where one side has a file and the other a folder, the copy keeps the agent's and goes without the origin's. */
function makeRoom(arrivals: Map<GitPath, Arrival>, edits: Edit[], origin: Versions): void {
  const files = new Set(edits.filter(({ path, own }) => own && arrivals.get(path)?.to).map(({ path }) => path));
  const folders = new Set([...files].flatMap(parents));
  for (const path of files.size > 0 ? origin.keys() : []) {
    if (!folders.has(path) && !parents(path).some((parent) => files.has(parent))) continue;
    const { conflict } = arrivals.get(path) ?? {};
    if (conflict) arrivals.set(path, { path, to: NONE, origin: NONE, conflict: { ...conflict, marked: NONE } });
    else if (arrivals.get(path)?.to !== NONE) arrivals.set(path, { path, to: NONE, origin: NONE });
  }
}

/** `top` has `files`, and gets `origin` with the state's edits. Returns those that this changed. */
export async function mergeInto(
  copy: Copy,
  manifest: Manifest,
  top: string,
  files: Versions,
  origin: Versions,
): Promise<GitPath[]> {
  const { worktree, blobs, state } = copy;
  const arrivals = new Map<GitPath, Arrival>();
  for (const path of [...differing(manifest.origin, origin), ...state.preserved, ...manifest.conflicts.keys()]) {
    const version = origin.get(path) ?? NONE;
    arrivals.set(path, { path, origin: version, to: version });
  }
  for (const edit of state.edits)
    arrivals.set(edit.path, await mergeEdit(copy, manifest, edit, origin.get(edit.path) ?? NONE));
  makeRoom(arrivals, state.edits, origin);

  const moving = [...arrivals.values()].filter(({ path, to }) => to !== (files.get(path) ?? NONE));
  const leaving = new Set(moving.filter(({ to }) => !to).map(({ path }) => path));
  await blobs.load(moving.map(({ to }) => to));
  const steps: Step[] = [];
  for (const { path, to } of moving) {
    const from = readFile(top, path);
    if (files.has(path) && blobs.add(from) !== files.get(path))
      throw new Error(
        `Nothing was applied: ${readable(path)} was edited meanwhile in ${top}. It is safe to apply again.`,
      );
    if (to && isBlocked(top, path, leaving)) arrivals.delete(path);
    else if (from || to) steps.push({ path, from, to: await blobs.file(to) });
  }
  noteWritten(
    worktree.folder,
    state.edits.map(({ path }) => path),
  );
  manifest.restored = state.preserved;
  if (steps.length > 0) {
    writeManifest(worktree.folder, { ...manifest, arriving: [...arrivals.values()] });
    await writeSteps(top, worktree.ref, steps, "apply");
    pruneFolders(top, [...leaving], gitPath(relative(worktree.folder, worktree.cwd)));
  }
  for (const arrival of arrivals.values()) arrive(manifest, arrival);
  return steps.map(({ path }) => path);
}

async function conflictsIn({ worktree, blobs, state }: Copy, manifest: Manifest): Promise<GitPath[]> {
  const leaving = new Set(state.edits.filter(({ own }) => !own).map(({ path }) => path));
  const conflicts: GitPath[] = [];
  for (const { path, own, held } of state.edits) {
    const isUnresolved =
      manifest.conflicts.get(path)?.marked === held || hasMarkers(await blobs.file(own), worktree.ref);
    if (isUnresolved || (own && isBlocked(worktree.origin, path, leaving))) conflicts.push(path);
  }
  return sorted(conflicts);
}

export async function update(copy: Copy): Promise<Update> {
  const { worktree, blobs, manifest } = copy;
  const files = await save(copy);
  assertOriginExists(worktree, "Nothing was applied");
  if (!manifest) return { arrived: [], isAnyTracked: false, conflicts: [] };
  await refuseIfAdrift(copy, "Nothing was applied");
  const listing = await listOrigin(copy, manifest.origin.keys());
  const origin = await scan(worktree.origin, listing, { blobs, cache: manifest.originStats, stored: manifest.origin });
  const arrived = await mergeInto(copy, manifest, worktree.folder, files, origin);
  const hasNewBase = copy.state.edits.some(({ path, base }) => base !== (origin.get(path) ?? NONE));
  writeManifest(worktree.folder, manifest);
  if (arrived.length > 0 || hasNewBase) await save(copy);
  return {
    arrived: sorted(arrived).map(readable),
    isAnyTracked: arrived.some((path) => manifest.committed.get(path)),
    conflicts: (await conflictsIn(copy, manifest)).map(readable),
  };
}
