// Where one root session's agents are kept: a folder beside its session file, or under `--no-session`, memory.
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import type { JournalRecord } from "../core/events.ts";
import { emptyState, type State } from "../core/state.ts";
import { errorText } from "../core/text.ts";
import { folderOf } from "../journal/history.ts";
import { FileJournal } from "../journal/journal.ts";
import { dropTornLine, LineWriter } from "../journal/lines.ts";
import { Transcripts } from "../journal/transcripts.ts";

/** Pi leaves half a line when the disk fills, and its next entry would be lost with it. Agents write there too. */
export function keepWhole(manager: SessionManager): void {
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

export class Storage {
  readonly folder?: string;
  readonly journal?: FileJournal;
  readonly state: State;
  readonly transcripts: Transcripts;
  readonly #manager: SessionManager;
  /** Transcript entries that the disk had no room for, oldest first. No record may overtake them. */
  readonly #owed: [id: string, entry: SessionEntry][] = [];
  #closed = false;
  #scratch?: string;
  #rootSaved = false;

  constructor(manager: SessionManager) {
    const file = manager.getSessionFile();
    this.#manager = manager;
    this.folder = file && folderOf(dirname(file), manager.getSessionId().replace(/[^\w-]/g, "_"));
    if (this.folder) this.journal = new FileJournal(this.folder, manager.getCwd());
    this.state = this.journal?.state ?? emptyState();
    this.transcripts = new Transcripts(this.folder, manager.getCwd());
  }

  append(record: JournalRecord): void {
    if (!this.journal) return;
    if (this.journal.fault) throw new Error(this.journal.fault);
    try {
      if (!this.#rootSaved) this.#saveRoot();
      this.#catchUp();
      this.journal.append(record);
    } catch (cause) {
      const text = `The agents' history in ${this.folder} cannot be written (${errorText(cause)}).`;
      throw new Error(`${text} No new work starts until it can be.`, { cause });
    }
  }

  /** Adds an entry to a transcript, now or when there is room: a tool's result that is lost means a call made twice. */
  record(id: string, entry: SessionEntry): void {
    if (this.#closed) return;
    this.#owed.push([id, entry]);
    this.#tryToCatchUp();
  }

  #catchUp(): void {
    for (let next; !this.#closed && (next = this.#owed[0]); this.#owed.shift()) this.transcripts.append(...next);
  }

  #tryToCatchUp(): void {
    try {
      this.#catchUp();
    } catch {
      // The next record fails in the same way, which is reported and pauses the agents.
    }
  }

  /** Pi writes no session file before the first prompt, and without one these agents could not be reopened. */
  #saveRoot(): void {
    const file = this.#manager.getSessionFile();
    if (file && !existsSync(file)) {
      const entries = [this.#manager.getHeader(), ...this.#manager.getEntries()];
      mkdirSync(dirname(file), { recursive: true });
      try {
        const writer = new LineWriter(file, 0);
        writer.append(entries);
        writer.close();
      } catch (error) {
        // Pi refuses to start its session file where there is one already.
        rmSync(file, { force: true });
        throw error;
      }
      this.#manager.setSessionFile(file);
    }
    this.#rootSaved = true;
  }

  save(name: string, text: string): string {
    const folder = this.folder ?? (this.#scratch ??= mkdtempSync(join(tmpdir(), "pi-subagents-")));
    const file = join(folder, `${name.replace(/[^\w-]/g, "_")}.md`);
    writeFileSync(file, text, { mode: 0o600 });
    return file;
  }

  /** Where a file from `save` is now: the session's folder may have been moved since. */
  locate(file: string): string {
    return this.folder ? join(this.folder, basename(file)) : file;
  }

  close(): void {
    this.#tryToCatchUp();
    this.#closed = true;
    this.journal?.close();
    if (this.#scratch) rmSync(this.#scratch, { recursive: true, force: true });
  }
}
