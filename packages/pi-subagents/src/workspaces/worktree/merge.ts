import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type File, same, SYMLINK } from "./files.ts";
import { gitIn, inScratch, refused, text } from "./git.ts";

/**
 * A merge done twice can repeat a change among similar lines. So each result leaves a receipt, a
 * small object in the repository, by which an apply after a crash knows the file as finished.
 */
function receipt(...versions: Buffer[]): { input: string } {
  return { input: versions.map((data) => createHash("sha256").update(data).digest("hex")).join() };
}

async function mergeData(repository: string, base: Buffer, ours: Buffer, theirs: Buffer): Promise<Buffer | undefined> {
  if (ours.equals(base)) return theirs;
  if (theirs.equals(base) || theirs.equals(ours)) return ours;
  const id = text(await gitIn(repository, ["hash-object", "--stdin"], receipt(base, theirs, ours)));
  if (await gitIn(repository, ["cat-file", "-e", id]).catch(refused)) return ours;
  return inScratch(async (scratch) => {
    const versions = Object.entries({ ours, base, theirs });
    for (const [name, data] of versions) await writeFile(join(scratch, name), data);
    const files = versions.map(([name]) => join(scratch, name));
    if (!(await gitIn(repository, ["merge-file", ...files]).catch(refused))) return undefined;
    const merged = await readFile(join(scratch, "ours"));
    await gitIn(repository, ["hash-object", "-w", "--stdin"], receipt(base, theirs, merged));
    return merged;
  });
}

/** Three-way merge of one path. `undefined` is a side on which the file does not exist. */
export async function mergeFile(
  repository: string,
  base: File | undefined,
  ours: File | undefined,
  theirs: File | undefined,
): Promise<File | undefined | "conflict"> {
  if (same(ours, base) || same(ours, theirs)) return theirs;
  if (!base || !ours || !theirs || [base, ours, theirs].some(({ mode }) => mode === SYMLINK)) return "conflict";
  const data = await mergeData(repository, base.data, ours.data, theirs.data);
  return data ? { mode: theirs.mode === base.mode ? ours.mode : theirs.mode, data } : "conflict";
}
