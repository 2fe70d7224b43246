// Where one root session's agents are kept: a folder beside its session file, or under `--no-session`, memory.
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { SessionManager } from "@earendil-works/pi-coding-agent";
import type { JournalRecord } from "../core/events.ts";
import { emptyState, type State } from "../core/state.ts";
import { folderOf } from "../journal/history.ts";
import { FileJournal } from "../journal/journal.ts";
import { Transcripts } from "../journal/transcripts.ts";

export class Storage {
  readonly folder?: string;
  readonly journal?: FileJournal;
  readonly state: State;
  readonly transcripts: Transcripts;
  readonly #manager: SessionManager;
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
    if (!this.#rootSaved) this.#saveRoot();
    this.journal.append(record);
  }

  /** Pi writes no session file before the first prompt, and without one these agents could not be reopened. */
  #saveRoot(): void {
    const file = this.#manager.getSessionFile();
    if (file && !existsSync(file)) {
      const entries = [this.#manager.getHeader(), ...this.#manager.getEntries()];
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""), { flag: "wx" });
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

  close(): void {
    this.journal?.close();
    if (this.#scratch) rmSync(this.#scratch, { recursive: true, force: true });
  }
}
