// Append-only files of JSON lines, which a crash or a full disk leaves whole up to their last line.
import { closeSync, fstatSync, ftruncateSync, openSync, readSync, writeFileSync } from "node:fs";

const CHUNK_BYTES = 256 * 1024;
const LINE_FEED = 10;

/** Calls `take` with each whole line, a chunk at a time. Returns their size: what lies beyond is a torn line. */
export function readLines(file: string, take: (line: string, number: number) => void): number {
  const fd = openSync(file, "r");
  try {
    let [size, number] = [0, 0];
    let parts: Buffer[] = [];
    for (let chunk; ;) {
      chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      chunk = chunk.subarray(0, readSync(fd, chunk));
      if (!chunk.length) return size;
      for (let end; (end = chunk.indexOf(LINE_FEED)) >= 0; chunk = chunk.subarray(end + 1)) {
        const line = Buffer.concat([...parts, chunk.subarray(0, end)]);
        parts = [];
        size += line.length + 1;
        take(line.toString(), ++number);
      }
      parts.push(chunk);
    }
  } finally {
    closeSync(fd);
  }
}

export class LineWriter {
  readonly #fd: number;
  #size: number;

  /** Drops whatever lies beyond `size`. */
  constructor(file: string, size: number) {
    this.#fd = openSync(file, "a", 0o600);
    this.#size = size;
    if (fstatSync(this.#fd).size > size) ftruncateSync(this.#fd, size);
  }

  get size(): number {
    return this.#size;
  }

  append(...values: unknown[]): void {
    const bytes = Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
    try {
      writeFileSync(this.#fd, bytes);
      this.#size += bytes.length;
    } catch (error) {
      ftruncateSync(this.#fd, this.#size);
      throw error;
    }
  }

  close(): void {
    closeSync(this.#fd);
  }
}
