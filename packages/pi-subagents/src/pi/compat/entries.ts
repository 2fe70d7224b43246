// Patches of how a session stores its entries.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import { parseEntry } from "../../storage/entries.ts";
import { LineWriter, readLines, sizeOf } from "../../storage/lines.ts";

interface EntryWatcher {
  /** Is called before the entry is stored, and may add to it. */
  before?(entry: SessionEntry): void;
  /** A throw from this fails the append. */
  stored?(entry: SessionEntry): void;
  failed?(): void;
}

const watchers = new WeakMap<SessionManager, EntryWatcher[]>();

/** Tells the watcher of each entry that the session stores. Watchers are called in the order that they came. */
export function watchEntries(manager: SessionManager, watcher: EntryWatcher): void {
  const all = watchers.get(manager) ?? [];
  watchers.set(manager, all);
  if (all.push(watcher) > 1) return;
  const persist = manager._persist.bind(manager);
  manager._persist = (entry) => {
    for (const each of all) each.before?.(entry);
    try {
      persist(entry);
    } catch (error) {
      for (const each of all) each.failed?.();
      throw error;
    }
    for (const each of all) each.stored?.(entry);
  };
}

/** Pi writes no session file before the first prompt. This writes one, unless there is one. */
export function saveSessionNow(manager: SessionManager): void {
  const file = manager.getSessionFile();
  if (!file || existsSync(file)) return;
  mkdirSync(dirname(file), { recursive: true });
  try {
    const writer = new LineWriter(file, 0);
    writer.append([manager.getHeader(), ...manager.getEntries()]);
    writer.close();
  } catch (error) {
    // Pi refuses to start its session file where there is one already.
    rmSync(file, { force: true });
    throw error;
  }
  manager.setSessionFile(file);
}

/**
 * Returns a function that takes in the entries that another Pi has added to the session's file after byte `from`, and gives them.
 * They count in the session's totals, and its own branch stays as it is.
 */
export function mergeForeignEntries(manager: SessionManager, from: number): () => SessionEntry[] {
  const own = manager as unknown as { fileEntries: object[]; byId: Map<string, SessionEntry> };
  let position = from;
  // Where the file has grown by just this Pi's own entry, there is nothing to read.
  watchEntries(manager, {
    stored(entry) {
      const end = position + Buffer.byteLength(JSON.stringify(entry)) + 1;
      if (sizeOf(manager.getSessionFile()) === end) position = end;
    },
  });
  return () => {
    const [file, foreign]: [string | undefined, SessionEntry[]] = [manager.getSessionFile(), []];
    if (!file || sizeOf(file) <= position) return foreign;
    const take = (line: string): void => {
      const entry = parseEntry(line);
      if (!entry || entry.type === "session" || own.byId.has(entry.id)) return;
      own.byId.set(entry.id, entry);
      // The last one may be on its way to the file, and Pi takes that one back if the write fails.
      own.fileEntries.splice(Math.max(1, own.fileEntries.length - 1), 0, entry);
      foreign.push(entry);
    };
    position = readLines(file, take, position);
    return foreign;
  };
}
