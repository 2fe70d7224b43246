// Three-way merge of one path. `undefined` is a side on which the file does not exist.
import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { diffArrays } from "diff";
import type { GitPath } from "../../base/git-paths.ts";
import { inScratch, refused } from "../../base/git.ts";
import { type Change, type File, REGULAR, SYMLINK, type Trees, UNREADABLE, type Version } from "./trees.ts";

export const same = (a: File | undefined, b: File | undefined): boolean =>
  a && b ? a.mode === b.mode && a.data.equals(b.data) : a === b;

export const isText = ({ mode, data }: File): boolean => mode !== SYMLINK && !data.subarray(0, 8000).includes(0);

/** Lines `from` up to `to` of the old list are lines `start` up to `end` of the new one. */
export interface Hunk {
  from: number;
  to: number;
  start: number;
  end: number;
}

/** Time grows with the square of this. Lists that differ in more lines get a single hunk. */
const MAX_EDITS = 3000;

/** Each line has its ending, and one character for each byte. */
export const linesOf = (data: Buffer): string[] => data.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];

export function diffLines(a: string[], b: string[]): Hunk[] {
  const parts = diffArrays(a, b, { maxEditLength: MAX_EDITS });
  if (!parts) return [{ from: 0, to: a.length, start: 0, end: b.length }];
  const hunks: Hunk[] = [];
  let [to, end] = [0, 0];
  for (const { added, removed, count } of parts) {
    const [from, start, last] = [to, end, hunks.at(-1)];
    [to, end] = [added ? to : to + count, removed ? end : end + count];
    if (!added && !removed) continue;
    if (last?.to === from && last.end === start) Object.assign(last, { to, end });
    else hunks.push({ from, to, start, end });
  }
  return hunks;
}

export const addedBy = (hunks: Hunk[], lines: string[]): string[] =>
  hunks.flatMap(({ start, end }) => lines.slice(start, end));

interface Sides {
  base: File | undefined;
  ours: File | undefined;
  theirs: File | undefined;
}

async function mergeText(
  store: Trees,
  { base, ours, theirs }: Sides,
  flags: string[],
): Promise<{ data: Buffer; isClean: boolean }> {
  return inScratch(async (scratch) => {
    const sides = Object.entries({ ours, base, theirs });
    for (const [name, file] of sides) await writeFile(join(scratch, name), file?.data ?? "");
    const files = sides.map(([name]) => join(scratch, name));
    const isClean = Boolean(await store.git(["merge-file", ...flags, ...files]).catch(refused));
    return { data: await readFile(join(scratch, "ours")), isClean };
  });
}

/** Whether our side of a conflict has all that their side adds, in its order, and nothing that their side removes. */
function containsTheirs(ours: string[], base: string[], theirs: string[]): boolean {
  const hunks = diffLines(base, theirs);
  const count = (lines: string[], line: string): number => lines.filter((other) => other === line).length;
  const removed = hunks.flatMap(({ from, to }) => base.slice(from, to));
  // A blank line or a brace is on both sides by chance.
  const addsWords = addedBy(hunks, theirs).some((line) => /[\w\x80-\xff]/.test(line));
  const keepsAll = diffLines(theirs, ours).every(({ from, to }) => from === to);
  return addsWords && keepsAll && removed.every((line) => count(ours, line) <= count(theirs, line));
}

async function mergeData(store: Trees, sides: Sides, isLenient: boolean): Promise<Buffer | undefined> {
  const label = randomUUID();
  const merged = await mergeText(store, sides, ["--diff3", "-L", label, "-L", label, "-L", label]);
  if (merged.isClean) return merged.data;
  if (!isLenient) return undefined;
  const conflict = new RegExp(
    `<{7} ${label}\r?\n([^]*?)\\|{7} ${label}\r?\n([^]*?)(?<=\n)={7}\r?\n([^]*?)>{7} ${label}`,
    "g",
  );
  const lines = (part = ""): string[] => linesOf(Buffer.from(part, "latin1"));
  const conflicts = [...merged.data.toString("latin1").matchAll(conflict)];
  const isContained = conflicts.every(([, ours, base, theirs]) =>
    containsTheirs(lines(ours), lines(base), lines(theirs)),
  );
  if (conflicts.length === 0 || !isContained) return undefined;
  return (await mergeText(store, sides, ["--diff3", "--ours"])).data;
}

const modeFor = ({ base, ours, theirs }: Sides): string =>
  (theirs?.mode === base?.mode ? ours?.mode : theirs?.mode) ?? ours?.mode ?? theirs?.mode ?? REGULAR;

export const canMark = ({ base, ours, theirs }: Sides): boolean =>
  [base, ours, theirs].every((file) => !file || isText(file));

/** With `isLenient`, a conflict in which our side already has their lines is resolved as ours. */
async function mergeFile(store: Trees, sides: Sides, isLenient = false): Promise<File | undefined | "conflict"> {
  const { base, ours, theirs } = sides;
  if (same(ours, base) || same(ours, theirs)) return theirs;
  if (same(theirs, base)) return ours;
  // A disk that has no executable bit shows another mode than was written.
  if (!theirs && base && ours?.data.equals(base.data) && ![base.mode, ours.mode].includes(SYMLINK)) return undefined;
  if (!ours || !theirs || (!base && !isLenient)) return "conflict";
  if ([base, ours, theirs].some((file) => file && !file.mode.startsWith("100"))) return "conflict";
  const mode = modeFor(sides);
  if (base?.data.equals(ours.data)) return { ...theirs, mode };
  if (base?.data.equals(theirs.data) || theirs.data.equals(ours.data)) return { ...ours, mode };
  const data = canMark(sides) && (await mergeData(store, sides, isLenient));
  return data ? { mode, data } : "conflict";
}

/** Makes a change on `ours`, which may have moved on from where the change began. Returns undefined for a conflict. */
export async function replay(
  store: Trees,
  { from, to }: Pick<Change, "from" | "to">,
  ours: Version,
  isLenient = false,
): Promise<Version | undefined> {
  if (ours === from || ours === to) return to;
  if (from === to) return ours;
  if (ours === UNREADABLE) return undefined;
  const [base, own, theirs] = await store.files(from, ours, to);
  const merged = await mergeFile(store, { base, ours: own, theirs }, isLenient);
  return merged === "conflict" ? undefined : store.put(merged);
}

/** Replays changes in their order, on the files that `versionOf` gives. Returns one change for each path that merged. */
export async function replayAll(
  store: Trees,
  changes: Change[],
  versionOf: (path: GitPath) => Version,
): Promise<{ merged: Change[]; conflicts: GitPath[] }> {
  const [merged, conflicts] = [new Map<GitPath, Change>(), new Set<GitPath>()];
  for (const change of changes) {
    const [{ path }, from] = [change, versionOf(change.path)];
    const to = await replay(store, change, merged.get(path)?.to ?? from);
    if (to === undefined) conflicts.add(path);
    else merged.set(path, { path, from, to, permissions: change.permissions });
  }
  return { merged: [...merged.values()].filter(({ path }) => !conflicts.has(path)), conflicts: [...conflicts] };
}

/** The labels of conflict markers. They name the worktree, so that no file has such lines for another reason. */
const labels = (ref: string): [string, string] => [`parent of ${basename(ref)}`, `agent ${basename(ref)}`];

export const hasMarkers = (file: File | undefined, ref: string): boolean =>
  Boolean(file?.data.includes(`<<<<<<< ${labels(ref)[0]}`) || file?.data.includes(`>>>>>>> ${labels(ref)[1]}`));

/** A file that is one conflict from top to bottom. */
export function between(ref: string, ours: Buffer | string, theirs: Buffer | string): Buffer {
  const ended = (side: Buffer | string): string =>
    Buffer.from(side)
      .toString("latin1")
      .replace(/[^\n]$/, "$&\n");
  const [parent, agent] = labels(ref);
  return Buffer.from(`<<<<<<< ${parent}\n${ended(ours)}=======\n${ended(theirs)}>>>>>>> ${agent}\n`, "latin1");
}

/** The file with conflict markers, for sides that `canMark`. A side that deleted the file is shown as empty. */
export async function markConflicts(store: Trees, sides: Sides, ref: string): Promise<File> {
  const { ours, theirs } = sides;
  const [parent, agent] = labels(ref);
  const merged = ours && theirs && (await mergeText(store, sides, ["-L", parent, "-L", "base", "-L", agent]));
  return { mode: modeFor(sides), data: merged?.data ?? between(ref, ours?.data ?? "", theirs?.data ?? "") };
}
