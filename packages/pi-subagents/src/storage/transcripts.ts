// The children's Pi session files. Root writes them from the entries that children report, wherever those run.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CURRENT_SESSION_VERSION, type SessionEntry, type SessionHeader } from "@earendil-works/pi-coding-agent";
import { parseEntry } from "./entries.ts";
import { LineWriter, readLines } from "./lines.ts";

export interface Transcript {
  entries: SessionEntry[];
  /** What could not be read. */
  loss?: string;
}

/** Where the next entry goes: the size of the file, and the id of its last entry. */
interface Tail {
  size: number;
  last: string | null;
  /** What Pi appends before a conversation starts. It is written with the first message, as Pi itself does. */
  pending?: SessionEntry[];
  writer?: LineWriter;
}

const headerFor = (id: string, cwd: string): SessionHeader => ({
  type: "session",
  version: CURRENT_SESSION_VERSION,
  id,
  timestamp: new Date().toISOString(),
  cwd,
});

/** Whether the entry is a tool result whose call is missing, which providers refuse. */
function lacksCall(entry: SessionEntry, before: SessionEntry[]): boolean {
  if (entry.type !== "message" || entry.message.role !== "toolResult") return false;
  const reply = before.findLast((other) => other.type === "message" && other.message.role === "assistant");
  return !JSON.stringify(reply ?? "").includes(JSON.stringify(entry.message.toolCallId));
}

export class Transcripts {
  readonly #folder?: string;
  readonly #cwd: string;
  readonly #tails = new Map<string, Tail>();
  /** With no folder, as under `--no-session`, the transcripts are kept here. */
  readonly #memory = new Map<string, SessionEntry[]>();

  constructor(folder: string | undefined, cwd: string) {
    this.#folder = folder;
    this.#cwd = cwd;
  }

  file(id: string): string | undefined {
    return this.#folder && join(this.#folder, `${id}.jsonl`);
  }

  read(id: string): Transcript & Tail {
    const file = this.file(id);
    if (!file) return { entries: [...(this.#memory.get(id) ?? [])], size: 0, last: null };
    if (!existsSync(file)) return { entries: [], size: 0, last: null, loss: `${file} is missing` };
    const entries: SessionEntry[] = [];
    const damaged: number[] = [];
    const size = readLines(file, (line, number) => {
      const entry = parseEntry(line);
      if (!entry) damaged.push(number);
      else if (entry.type !== "session" && !(damaged.length && lacksCall(entry, entries))) {
        // Pi would drop all that comes before a gap, so each entry is chained to the last one that is whole.
        entries.push({ ...entry, parentId: entries.at(-1)?.id ?? null });
      }
    });
    if (!entries.length) return { entries, size, last: null, loss: `${file} holds no history` };
    const loss = damaged.length ? `${file} has ${damaged.length} damaged line(s), from line ${damaged[0]}` : undefined;
    return { entries, size, last: entries.at(-1)?.id ?? null, loss };
  }

  /** Reads a transcript in order to add to it. */
  open(id: string): Transcript {
    const { entries, loss, size, last } = this.read(id);
    if (!this.#tails.has(id)) this.#tails.set(id, { size, last });
    return { entries, loss };
  }

  append(id: string, entry: SessionEntry): void {
    const file = this.file(id);
    if (!file) {
      const entries = this.#memory.get(id) ?? [];
      entries.push({ ...entry, parentId: entries.at(-1)?.id ?? null });
      this.#memory.set(id, entries);
      return;
    }
    if (!this.#tails.has(id)) this.open(id);
    const tail = this.#tails.get(id) as Tail;
    const entries = [...(tail.pending ?? []), { ...entry, parentId: tail.last }];
    if (!tail.size && (entry.type !== "message" || entry.message.role === "system")) {
      this.#tails.set(id, { size: 0, last: entry.id, pending: entries });
      return;
    }
    const writer = (tail.writer ??= new LineWriter(file, tail.size));
    try {
      writer.append(tail.size ? entries : [headerFor(id, this.#cwd), ...entries]);
    } catch (error) {
      // The file is then read again, in case it is the file that has changed.
      if (tail.size) this.release(id);
      throw error;
    }
    this.#tails.set(id, { size: writer.size, last: entry.id, writer });
  }

  release(id: string): void {
    this.#tails.get(id)?.writer?.close();
    this.#tails.delete(id);
  }
}
