import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Compile } from "typebox/compile";
import { lock } from "../base/process-lock.ts";
import { errorText, quote } from "../base/text.ts";
import { apply } from "../core/apply.ts";
import { EVENT_TYPES, JournalRecord } from "../core/events.ts";
import { emptyState, type State } from "../core/state.ts";
import type { PastSession } from "../engine/ports.ts";
import { LineWriter, readLines } from "./lines.ts";

const FORMAT = "pi-subagents";
const VERSION = 2;

/** What a record may list under `needs`: the features without which it would be misread. There are none yet. */
const FEATURES: string[] = [];

export const journalFile = (folder: string): string => join(folder, "journal.jsonl");

export interface Replay extends Pick<PastSession, "state" | "size" | "cwd" | "damage"> {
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

export function replay(folder: string): Replay {
  const file = journalFile(folder);
  const result: Replay = { state: emptyState(), size: 0 };
  if (!existsSync(file)) return result;
  const validator = Compile(JournalRecord);
  let line = 0;
  try {
    result.size = readLines(file, (text, number) => {
      line = number;
      if (number === 1) return void Object.assign(result, readHeader(text));
      // Version 1 had a fixed list of events, so there an unknown one is damage.
      const record: unknown = result.oldVersionAt ? JSON.parse(text) : withKnownEvents(text);
      if (!validator.Check(record)) throw new Error("not a journal record");
      apply(result.state, record);
    });
  } catch (error) {
    result.damage =
      error instanceof TooNew
        ? `${file} ${error.message}. Update pi-subagents`
        : `${file} is damaged at line ${line} (${errorText(error)}) and was left as it is. Mend or move it, or start a new session`;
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
  readonly state: State;
  /** Why this Pi cannot write to it. */
  readonly readOnlyReason?: string;
  readonly #folder: string;
  readonly #cwd: string;
  readonly #writer: LineWriter;
  #release?: () => void;
  #oldVersionAt?: number;
  #closed = false;

  constructor(folder: string, cwd: string) {
    this.#folder = folder;
    this.#cwd = cwd;
    let locked: string | undefined;
    try {
      if (existsSync(journalFile(folder))) this.#release = lock(folder);
    } catch (error) {
      locked = errorText(error);
    }
    const { state, size, oldVersionAt, damage: cause = locked } = replay(folder);
    this.#oldVersionAt = oldVersionAt;
    this.state = state;
    this.#writer = new LineWriter(journalFile(folder), size);
    if (cause) this.readOnlyReason = `Agents are read only in this session: ${cause}.`;
  }

  /** Whether what is on disk may differ from `state`, or the fault be gone, so that it is worth opening again. */
  get isStale(): boolean {
    if (this.readOnlyReason) return true;
    return !this.#release && Boolean(statSync(journalFile(this.#folder), { throwIfNoEntry: false })?.size);
  }

  /** Throws unless this Pi may write in the folder. */
  claim(): void {
    if (this.readOnlyReason) throw new Error(this.readOnlyReason);
    if (this.#closed) throw new Error("This session is closed.");
    if (!this.#release) {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      const release = lock(this.#folder);
      if (this.isStale) {
        release();
        throw new Error("another Pi has started agents in this session");
      }
      this.#release = release;
    }
    if (this.#oldVersionAt) migrate(journalFile(this.#folder), this.#oldVersionAt);
    this.#oldVersionAt = undefined;
    if (!this.#writer.size) this.#writer.append([{ format: FORMAT, version: VERSION, cwd: this.#cwd }]);
  }

  append(record: JournalRecord): void {
    this.claim();
    this.#writer.append([record]);
  }

  close(): void {
    this.#writer.close();
    if (!this.#closed) this.#release?.();
    this.#closed = true;
  }
}
