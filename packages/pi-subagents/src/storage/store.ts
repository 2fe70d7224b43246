// Where one root session's agents are kept: a folder beside its session file, or under `--no-session`, memory.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { Refusal } from "../api/refusal.ts";
import { errorText } from "../base/text.ts";
import type { JournalRecord } from "../core/events.ts";
import { type Agent, emptyState, type State } from "../core/state.ts";
import type { Doing, History, PastSession, Store } from "../kernel/ports.ts";
import { Detached } from "./detached.ts";
import { batchIn, mailIdsIn, recall } from "./entries.ts";
import { FileJournal, folderOf, pastSessions } from "./journal.ts";
import { WriteQueue } from "./lines.ts";
import { Transcripts } from "./transcripts.ts";

export interface Location {
  /** Root's session file. There is none under `--no-session`. */
  sessionFile: string | undefined;
  sessionId: string;
  cwd: string;
  /** Called before the first record. Pi writes no session file before the first prompt, and these agents need one. */
  saveRoot(): void;
  /** Why this Pi should leave the agents alone, if they are detached. */
  whyNotTake?: () => string | undefined;
  warn(text: string): void;
}

export class FileStore implements Store {
  readonly folder?: string;
  readonly state: State;
  readonly batchIn = batchIn as Store["batchIn"];
  doing?: Doing;
  readonly #location: Location;
  readonly #journal?: FileJournal;
  readonly #transcripts: Transcripts;
  readonly #queue: WriteQueue;
  #hasSavedRoot = false;
  #closed = false;
  #scratch?: string;

  constructor(location: Location) {
    const { sessionFile, sessionId, cwd } = location;
    this.#location = location;
    this.folder = sessionFile && folderOf(dirname(sessionFile), sessionId);
    if (this.folder) this.#journal = new FileJournal(this.folder, cwd, location.whyNotTake);
    this.state = this.#journal?.state ?? emptyState();
    this.#transcripts = new Transcripts(this.folder, cwd);
    this.#queue = new WriteQueue((reason) => location.warn(reason));
  }

  get readOnlyReason(): string | undefined {
    return this.#journal?.readOnlyReason;
  }

  get isStale(): boolean {
    return this.#journal?.isStale ?? false;
  }

  get elsewhere(): Store["elsewhere"] {
    return this.#journal?.elsewhere;
  }

  follow(): boolean {
    const [hasChanged, before] = [this.#journal?.follow() ?? false, this.doing];
    this.doing = this.folder && this.elsewhere === "detached" ? new Detached(this.folder).handOver?.doing : undefined;
    return hasChanged || !isDeepStrictEqual(this.doing, before);
  }

  /** Wraps a write so that its failure is a refusal that says what it means. */
  #explained(write: () => void): () => void {
    return () => {
      if (this.readOnlyReason) throw new Refusal("read_only", this.readOnlyReason);
      try {
        write();
      } catch (cause) {
        const text = `The agents' history in ${this.folder} cannot be written (${errorText(cause)}).`;
        throw new Refusal("read_only", `${text} No new work starts until it can be.`, { cause });
      }
    };
  }

  #appending(record: JournalRecord): () => void {
    return this.#explained(() => {
      if (!this.#hasSavedRoot) this.#location.saveRoot();
      this.#hasSavedRoot = true;
      this.#journal?.append(record);
    });
  }

  recordOrRefuse(record: JournalRecord): void {
    this.#queue.now(this.#appending(record));
  }

  recordFact(record: JournalRecord): void {
    if (!this.#closed) this.#queue.soon(this.#appending(record));
  }

  flush(): string | undefined {
    return this.#closed ? undefined : this.#queue.flush();
  }

  record(id: string, entry: SessionEntry): string[] {
    if (!this.#closed) this.#queue.soon(this.#explained(() => this.#transcripts.append(id, entry)));
    return mailIdsIn(entry);
  }

  seed(id: string, entries: SessionEntry[]): void {
    const write = (): void => {
      this.#journal?.claim();
      for (const entry of entries) this.#transcripts.append(id, entry);
    };
    try {
      this.#queue.now(this.#explained(write));
    } finally {
      this.release(id);
    }
  }

  read({ spec, task }: Agent, toAppend = false): History {
    const { entries, loss } = toAppend ? this.#transcripts.open(spec.id) : this.#transcripts.read(spec.id);
    return { entries, loss, ...recall(entries, task.round) };
  }

  transcriptOf(id: string): string | undefined {
    return this.#transcripts.file(id);
  }

  release(id: string): void {
    this.#transcripts.release(id);
  }

  save(name: string, text: string): string {
    const folder = this.folder ?? (this.#scratch ??= mkdtempSync(join(tmpdir(), "pi-subagents-")));
    const file = join(folder, `${name.replace(/[^\w-]/g, "_")}.md`);
    writeFileSync(file, text, { mode: 0o600 });
    return file;
  }

  readSaved(file: string): string | undefined {
    // The session's folder may have been moved since.
    const moved = this.folder ? join(this.folder, basename(file)) : file;
    return existsSync(moved) ? readFileSync(moved, "utf8") : undefined;
  }

  pastSessions(): PastSession[] | undefined {
    const { sessionFile, cwd } = this.#location;
    return sessionFile ? pastSessions(dirname(sessionFile), cwd) : undefined;
  }

  close(): void {
    this.flush();
    this.#closed = true;
    this.#journal?.close();
    if (this.#scratch) rmSync(this.#scratch, { recursive: true, force: true });
  }
}
