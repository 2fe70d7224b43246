// The journals of all the sessions of a workspace.
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { holderOf, lock } from "../base/process-lock.ts";
import type { PastSession } from "../engine/ports.ts";
import { Detached } from "./detached.ts";
import { journalFile, replay } from "./journal.ts";

/** Pi lists only the files directly in a session folder, so nothing here shows in `/resume` or `pi -c`. */
export const folderOf = (sessionDir: string, sessionId: string): string =>
  join(sessionDir, "subagents", sessionId.replace(/[^\w-]/g, "_"));

/** Newest first. A folder of sessions can be shared by workspaces, so those of others are left out. */
export function pastSessions(sessionDir: string, cwd: string): PastSession[] {
  const top = folderOf(sessionDir, "");
  return (existsSync(top) ? readdirSync(top) : [])
    .map((name) => join(top, name))
    .filter((folder) => existsSync(journalFile(folder)))
    .map((folder) => ({
      ...replay(folder),
      id: basename(folder),
      folder,
      modifiedAt: statSync(journalFile(folder)).mtimeMs,
      inUse: Boolean(holderOf(folder)),
      detached: new Detached(folder).note,
      remove() {
        lock(folder);
        new Detached(folder).forget();
        rmSync(folder, { recursive: true, force: true });
      },
    }))
    .filter((session) => (session.cwd ?? cwd) === cwd)
    .toSorted((a, b) => b.modifiedAt - a.modifiedAt);
}
