// Only a path that exists can be made read-only. So a missing one is made, empty, for as long as a sandbox is open.
import { lstatSync, mkdirSync, rmdirSync, unlinkSync, writeFileSync } from "node:fs";

export interface Reserved {
  path: string;
  isFile?: boolean;
}

/** For each path that was made here, how many open sandboxes need it. */
const users = new Map<string, number>();

/** False if something is there already, or if nothing can be made there, in which case an agent cannot either. */
export function makeEmpty({ path, isFile }: Reserved): boolean {
  try {
    if (isFile) writeFileSync(path, "", { flag: "wx" });
    else mkdirSync(path);
    return true;
  } catch {
    return false;
  }
}

function release({ path, isFile }: Reserved): void {
  const left = (users.get(path) ?? 1) - 1;
  if (left) return void users.set(path, left);
  users.delete(path);
  try {
    if (!isFile) rmdirSync(path);
    else if (!lstatSync(path).size) unlinkSync(path);
  } catch {
    // The user has put something in it, or removed it.
  }
}

/** A folder must come before what it holds. Returns what gives them up again. */
export function reserve(paths: Reserved[]): () => void {
  const held = paths.filter((each) => makeEmpty(each) || users.has(each.path));
  for (const { path } of held) users.set(path, (users.get(path) ?? 0) + 1);
  return () => held.splice(0).toReversed().forEach(release);
}
