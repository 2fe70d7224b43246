// Patches of how a session stores its entries.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import { dropTornLine, LineWriter } from "../../storage/lines.ts";

/** Calls `listener` with each entry once it is stored. A throw from the listener fails the append. */
export function tapEntries(manager: SessionManager, listener: (entry: SessionEntry) => void): void {
  const persist = manager._persist.bind(manager);
  manager._persist = (entry) => {
    persist(entry);
    listener(entry);
  };
}

/** Pi leaves half a line when the disk fills, and its next entry would be lost with it. Agents write there too. */
export function repairTornWrites(manager: SessionManager): void {
  const persist = manager._persist.bind(manager);
  manager._persist = (entry) => {
    try {
      persist(entry);
    } catch (error) {
      dropTornLine(manager.getSessionFile() ?? "");
      throw error;
    }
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
