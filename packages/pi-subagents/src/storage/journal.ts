// A session's journal on disk: its format, its replay, writing under the lock, and the journals of past sessions.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { basename, join } from "node:path";
import { Compile, type Validator } from "typebox/compile";
import { holderOf, lock, Locked, whyLocked } from "../base/process-lock.ts";
import { errorText, quote } from "../base/text.ts";
import { apply } from "../core/apply.ts";
import { EVENT_TYPES, JournalRecord } from "../core/events.ts";
import { emptyState, type State } from "../core/state.ts";
import type { PastSession, Store } from "../kernel/ports.ts";
import { Detached } from "./detached.ts";
import { LineWriter, readLines, sizeOf } from "./lines.ts";

const FORMAT = "pi-subagents";
const VERSION = 2;
const LEFT = "the Pi that had them has gone. This one takes over at your next prompt or command";

/** What a record may list under `needs`: the features without which it would be misread. */
const FEATURES: string[] = ["machines"];

/** Marks a record that starts an agent on a machine. A release without machines would run its commands here. */
const withNeeds = (record: JournalRecord): object =>
  record.events.some((event) => event.type === "spawned" && event.spec.machine)
    ? { ...record, needs: ["machines"] }
    : record;

/** The folder of a session's agents. Pi lists only the files directly in `sessionDir`, so none shows in `/resume`. */
export const folderOf = (sessionDir: string, sessionId: string): string =>
  join(sessionDir, "subagents", sessionId.replace(/[^\w-]/g, "_"));

const journalFile = (folder: string): string => join(folder, "journal.jsonl");

interface Replay extends Pick<PastSession, "state" | "size" | "cwd" | "damage"> {
  /** How many lines have been read. */
  lines?: number;
  /** In a version 1 journal, the position of the header's version digit. */
  oldVersionAt?: number;
}

/** The journal is whole, but this release cannot read it. */
class TooNew extends Error {}

function readHeader(line: string): Pick<Replay, "cwd" | "oldVersionAt"> {
  const { format, version, cwd } = JSON.parse(line) as Record<string, unknown>;
  if (format !== FORMAT || typeof version !== "number") throw new Error("not a journal header");
  if (version > VERSION) throw new TooNew(`has format version ${version}, newer than ${VERSION}`);
  if (version === VERSION) return { cwd: String(cwd) };
  const beforeDigit = /^.*?"version"\s*:\s*(?=1\s*[,}])/.exec(line)?.[0];
  if (!beforeDigit) throw new Error("unknown version");
  return { cwd: String(cwd), oldVersionAt: Buffer.byteLength(beforeDigit) };
}

/** A later release may add events, which are passed over. Where that would be wrong, its record says what it needs. */
function withKnownEvents(line: string): unknown {
  const record = JSON.parse(line) as { needs?: unknown[]; events?: { type?: unknown }[] };
  const lacking = record.needs?.find((feature) => !FEATURES.includes(String(feature)));
  if (lacking) throw new TooNew(`needs the feature ${quote(lacking)}, which this release lacks`);
  const events = record.events?.filter(({ type }) => typeof type !== "string" || EVENT_TYPES.includes(type));
  return { ...record, events };
}

let validator: Validator<{}, typeof JournalRecord> | undefined;

/** Reads a journal, or what has been added to it since `result` was read. */
function replay(folder: string, result: Replay = { state: emptyState(), size: 0 }): Replay {
  const file = journalFile(folder);
  if (!existsSync(file)) return result;
  const records = (validator ??= Compile(JournalRecord));
  const take = (text: string): void => {
    result.lines = (result.lines ?? 0) + 1;
    if (result.lines === 1) return void Object.assign(result, readHeader(text));
    // Version 1 had a fixed list of events, so there an unknown one is damage.
    const record: unknown = result.oldVersionAt ? JSON.parse(text) : withKnownEvents(text);
    if (!records.Check(record)) throw new Error("not a journal record");
    apply(result.state, record);
  };
  try {
    result.size = readLines(file, take, result.size);
  } catch (error) {
    result.damage =
      error instanceof TooNew
        ? `${file} ${error.message}. Update pi-subagents`
        : `${file} is damaged at line ${result.lines ?? 0} (${errorText(error)}) and was left as it is. Mend or move it, or start a new session`;
  }
  return result;
}

/** Every version 1 record is a version 2 record, so migrating changes one byte, and cannot be cut short. */
function migrate(file: string, versionAt: number): void {
  const fd = openSync(file, "r+");
  try {
    writeSync(fd, String(VERSION), versionAt);
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** A root session's journal. It writes nothing, and takes no lock, until the session has an agent. */
export class FileJournal {
  readonly #folder: string;
  readonly #cwd: string;
  readonly #whyNotTake: () => string | undefined;
  readonly #read: Replay;
  readonly #writer: LineWriter;
  /** What kept this Pi from taking the lock. */
  #obstacle?: { kind: Store["elsewhere"]; text: string };
  #lockFile?: string;
  #closed = false;

  /** `whyNotTake` gives a reason to leave a journal of detached agents alone, even if no Pi has its lock. */
  constructor(folder: string, cwd: string, whyNotTake: () => string | undefined = () => undefined) {
    this.#folder = folder;
    this.#cwd = cwd;
    this.#whyNotTake = whyNotTake;
    try {
      if (existsSync(journalFile(folder)) && !this.#checkDetached()) this.#lockFile = lock(folder);
    } catch (error) {
      this.#obstacle = { kind: error instanceof Locked ? "open" : undefined, text: errorText(error) };
    }
    this.#read = replay(folder);
    this.#writer = new LineWriter(journalFile(folder), this.#read.size, () => {
      // The user has told another Pi that this one is gone, so what lies beyond is no torn line but that Pi's work.
      if (!existsSync(this.#lockFile ?? "")) throw new Error("another Pi has taken this session over");
    });
  }

  get state(): State {
    return this.#read.state;
  }

  get elsewhere(): Store["elsewhere"] {
    return this.#read.damage ? undefined : this.#obstacle?.kind;
  }

  /** Why this Pi cannot write to the journal. */
  get readOnlyReason(): string | undefined {
    const cause = this.#read.damage ?? this.#obstacle?.text;
    return cause && `Agents are read only in this session: ${cause}.`;
  }

  /** Whether the journal is worth opening again: the file may differ from `state`, or the fault may be gone. */
  get isStale(): boolean {
    if (this.elsewhere) return !this.#whyNotTake() && !holderOf(this.#folder);
    return Boolean(this.readOnlyReason) || (!this.#lockFile && this.#sizeOnDisk > 0);
  }

  get #sizeOnDisk(): number {
    return sizeOf(journalFile(this.#folder));
  }

  /** Reads what the Pi that has the session has added. Returns whether anything has changed. */
  follow(): boolean {
    if (!this.elsewhere) return false;
    const [{ size }, reason] = [this.#read, this.readOnlyReason];
    if (!this.#checkDetached()) {
      const text = whyLocked(this.#folder);
      this.#obstacle = text ? { kind: "open", text } : { kind: "left", text: LEFT };
    }
    if (this.#sizeOnDisk > size) replay(this.#folder, this.#read);
    return this.#read.size > size || this.readOnlyReason !== reason;
  }

  /** Returns whether the agents are detached and not for this Pi to take, and records that as the obstacle. */
  #checkDetached(): boolean {
    const text = this.#whyNotTake();
    if (text) this.#obstacle = { kind: "detached", text };
    return Boolean(text);
  }

  /** Throws unless this Pi may write in the folder. */
  claim(): void {
    if (this.readOnlyReason) throw new Error(this.readOnlyReason);
    if (this.#closed) throw new Error("This session is closed.");
    if (!this.#lockFile) {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      const file = lock(this.#folder);
      if (this.isStale) {
        rmSync(file, { force: true });
        throw new Error("another Pi has started agents in this session");
      }
      this.#lockFile = file;
    }
    if (this.#read.oldVersionAt) migrate(journalFile(this.#folder), this.#read.oldVersionAt);
    this.#read.oldVersionAt = undefined;
    if (!this.#writer.size) this.#writer.append([{ format: FORMAT, version: VERSION, cwd: this.#cwd }]);
  }

  append(record: JournalRecord): void {
    this.claim();
    this.#writer.append([withNeeds(record)]);
  }

  close(): void {
    this.#writer.close();
    if (!this.#closed && this.#lockFile) rmSync(this.#lockFile, { force: true });
    this.#closed = true;
  }
}

/** The sessions of this workspace that have a journal, newest first. Other workspaces may share `sessionDir`. */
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
      detached: new Detached(folder).handOver,
      remove() {
        lock(folder);
        new Detached(folder).forget();
        rmSync(folder, { recursive: true, force: true });
      },
    }))
    .filter((session) => (session.cwd ?? cwd) === cwd)
    .toSorted((a, b) => b.modifiedAt - a.modifiedAt);
}
