// Only a folder that exists can be made read-only. So a missing one is made, empty, for as long as a sandbox is open.
import { mkdirSync, rmdirSync } from "node:fs";

/** For each folder that was made here, how many open sandboxes need it. */
const users = new Map<string, number>();

/** False if something is there already, or if nothing can be made there, in which case an agent cannot either. */
export function makeFolder(path: string): boolean {
  try {
    mkdirSync(path);
    return true;
  } catch {
    return false;
  }
}

function release(path: string): void {
  const left = (users.get(path) ?? 1) - 1;
  if (left) return void users.set(path, left);
  users.delete(path);
  try {
    rmdirSync(path);
  } catch {
    // The user has put something in it.
  }
}

/** Returns what gives them up again. */
export function reserveFolders(paths: string[]): () => void {
  const held = paths.filter((path) => makeFolder(path) || users.has(path));
  for (const path of held) users.set(path, (users.get(path) ?? 0) + 1);
  return () => held.splice(0).forEach(release);
}
