import { existsSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Compile } from "typebox/compile";
import type { Journal } from "../control/ports.ts";
import { apply } from "../core/apply.ts";
import { JournalRecord } from "../core/events.ts";
import { emptyState, type State } from "../core/state.ts";
import { errorText } from "../core/text.ts";
import { LineWriter, readLines } from "./lines.ts";
import { lock } from "./lock.ts";

const FORMAT = "pi-subagents";
const VERSION = 1;

export const journalFile = (folder: string): string => join(folder, "journal.jsonl");

export interface Replay {
  /** As far as the journal could be read. */
  state: State;
  size: number;
  /** The folder that the session ran in. */
  cwd?: string;
  /** Why it could not be read to its end. */
  fault?: string;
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
      const value: unknown = JSON.parse(text);
      if (number > 1) {
        if (!validator.Check(value)) throw new Error("not a journal record");
        return apply(result.state, value);
      }
      const { format, version, cwd } = value as Record<string, unknown>;
      if (format !== FORMAT || typeof version !== "number") throw new Error("not a journal header");
      if (version > VERSION)
        result.fault = `${file} has format version ${version}, newer than ${VERSION}. Update pi-subagents`;
      if (version !== VERSION) throw new Error("unknown version");
      result.cwd = String(cwd);
    });
  } catch (error) {
    result.fault ??= `${file} is damaged at line ${line} (${errorText(error)}) and was left as it is. Mend or move it, or start a new session`;
  }
  return result;
}

/** A root session's journal. It writes nothing, and takes no lock, until the session has an agent. */
export class FileJournal implements Journal {
  readonly state: State;
  /** Why this Pi cannot write to it. */
  readonly fault?: string;
  readonly #folder: string;
  readonly #cwd: string;
  readonly #writer: LineWriter;
  #release?: () => void;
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
    const { state, size, fault = locked } = replay(folder);
    this.state = state;
    this.#writer = new LineWriter(journalFile(folder), size);
    if (fault) this.fault = `Agents are read only in this session: ${fault}.`;
  }

  /** Whether what is on disk may differ from `state`, or the fault be gone, so that it is worth opening again. */
  get isStale(): boolean {
    if (this.fault) return true;
    return !this.#release && Boolean(statSync(journalFile(this.#folder), { throwIfNoEntry: false })?.size);
  }

  /** Throws unless this Pi may write in the folder. */
  claim(): void {
    if (this.fault) throw new Error(this.fault);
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
