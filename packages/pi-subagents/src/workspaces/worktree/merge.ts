// Three-way merge of one path. `undefined` is a side on which the file does not exist.
import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { type File, isText, REGULAR, same } from "./files.ts";
import { gitIn, inScratch, refused } from "./git.ts";
import { addedBy, diffLines, linesOf } from "./line-diff.ts";

export interface Sides {
  base: File | undefined;
  ours: File | undefined;
  theirs: File | undefined;
}

async function mergeText(
  repository: string,
  { base, ours, theirs }: Sides,
  flags: string[],
): Promise<{ data: Buffer; isClean: boolean }> {
  return inScratch(async (scratch) => {
    const sides = Object.entries({ ours, base, theirs });
    for (const [name, file] of sides) await writeFile(join(scratch, name), file?.data ?? "");
    const files = sides.map(([name]) => join(scratch, name));
    const isClean = Boolean(await gitIn(repository, ["merge-file", ...flags, ...files]).catch(refused));
    return { data: await readFile(join(scratch, "ours")), isClean };
  });
}

/** Whether our side of a conflict has all that their side adds, in its order, and nothing that their side removes. */
function holdsTheirs(ours: string[], base: string[], theirs: string[]): boolean {
  const hunks = diffLines(base, theirs);
  const count = (lines: string[], line: string): number => lines.filter((other) => other === line).length;
  const removed = hunks.flatMap(({ from, to }) => base.slice(from, to));
  // A blank line or a brace is on both sides by chance.
  const addsWords = addedBy(hunks, theirs).some((line) => /[\w\x80-\xff]/.test(line));
  const keepsAll = diffLines(theirs, ours).every(({ from, to }) => from === to);
  return addsWords && keepsAll && removed.every((line) => count(ours, line) <= count(theirs, line));
}

async function mergeData(repository: string, sides: Sides, isLenient: boolean): Promise<Buffer | undefined> {
  const label = randomUUID();
  const merged = await mergeText(repository, sides, ["--diff3", "-L", label, "-L", label, "-L", label]);
  if (merged.isClean) return merged.data;
  if (!isLenient) return undefined;
  const conflict = new RegExp(
    `<{7} ${label}\r?\n([^]*?)\\|{7} ${label}\r?\n([^]*?)(?<=\n)={7}\r?\n([^]*?)>{7} ${label}`,
    "g",
  );
  const lines = (part = ""): string[] => linesOf(Buffer.from(part, "latin1"));
  const conflicts = [...merged.data.toString("latin1").matchAll(conflict)];
  const isHeld = conflicts.every(([, ours, base, theirs]) => holdsTheirs(lines(ours), lines(base), lines(theirs)));
  if (conflicts.length === 0 || !isHeld) return undefined;
  return (await mergeText(repository, sides, ["--diff3", "--ours"])).data;
}

const modeFor = ({ base, ours, theirs }: Sides): string =>
  (theirs?.mode === base?.mode ? ours?.mode : theirs?.mode) ?? ours?.mode ?? theirs?.mode ?? REGULAR;

export const canMark = ({ base, ours, theirs }: Sides): boolean =>
  [base, ours, theirs].every((file) => !file || isText(file));

/** With `isLenient`, a conflict in which our side already holds their lines is resolved as ours. */
export async function mergeFile(
  repository: string,
  sides: Sides,
  isLenient = false,
): Promise<File | undefined | "conflict"> {
  const { base, ours, theirs } = sides;
  if (same(ours, base) || same(ours, theirs)) return theirs;
  if (same(theirs, base)) return ours;
  if (!ours || !theirs || (!base && !isLenient)) return "conflict";
  if ([base, ours, theirs].some((file) => file && !file.mode.startsWith("100"))) return "conflict";
  const mode = modeFor(sides);
  if (base?.data.equals(ours.data)) return { mode, data: theirs.data };
  if (base?.data.equals(theirs.data) || theirs.data.equals(ours.data)) return { mode, data: ours.data };
  const data = canMark(sides) && (await mergeData(repository, sides, isLenient));
  return data ? { mode, data } : "conflict";
}

/** They name the worktree, so that no file has such lines for another reason. */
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

/** For sides that `canMark`. One that deleted the file is shown as empty. */
export async function markConflicts(repository: string, sides: Sides, ref: string): Promise<File> {
  const { ours, theirs } = sides;
  const [parent, agent] = labels(ref);
  const merged = ours && theirs && (await mergeText(repository, sides, ["-L", parent, "-L", "base", "-L", agent]));
  return { mode: modeFor(sides), data: merged?.data ?? between(ref, ours?.data ?? "", theirs?.data ?? "") };
}
