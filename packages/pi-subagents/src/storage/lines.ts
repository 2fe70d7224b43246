// Append-only files of JSON lines, which a crash or a full disk leaves whole up to their last line, and in order.
import { closeSync, existsSync, fstatSync, openSync, readSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { Refusal } from "../api/refusal.ts";
import { errorText } from "../base/text.ts";

const CHUNK_BYTES = 256 * 1024;
const LINE_FEED = 10;

/** A file's size in bytes, or 0 if there is no such file. */
export const sizeOf = (file: string | undefined): number => statSync(file ?? "", { throwIfNoEntry: false })?.size ?? 0;

/** Calls `take` with each whole line after byte `from`. Returns where they end: what lies beyond is a torn line. */
export function readLines(file: string, take: (line: string, number: number) => void, from = 0): number {
  const fd = openSync(file, "r");
  try {
    let [size, position, number] = [from, from, 0];
    let parts: Buffer[] = [];
    for (let chunk; ;) {
      chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      chunk = chunk.subarray(0, readSync(fd, chunk, { position }));
      position += chunk.length;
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

/** Adds lines after the first `size` bytes of a file. It opens the file when first needed, and again after a failure. */
export class LineWriter {
  size: number;
  readonly #file: string;
  readonly #beforeCut?: () => void;
  #fd?: number;

  /** `beforeCut` is called when the file is longer than expected, and may throw to keep the rest. */
  constructor(file: string, size: number, beforeCut?: () => void) {
    this.#beforeCut = beforeCut;
    this.#file = file;
    this.size = size;
  }

  /** Writes all the values or none. */
  append(values: unknown[]): void {
    const text = values.map((value) => `${JSON.stringify(value)}\n`).join("");
    const gone = (): Error => new Error(`${this.#file} was removed or cut while in use`);
    if (this.#fd === undefined && this.size && !existsSync(this.#file)) throw gone();
    this.#fd ??= openSync(this.#file, "a", 0o600);
    try {
      const { size, nlink } = fstatSync(this.#fd);
      if (!nlink || size < this.size) throw gone();
      if (size > this.size) {
        this.#beforeCut?.();
        truncateSync(this.#file, this.size);
      }
      try {
        writeFileSync(this.#fd, text);
      } catch (error) {
        dropTornLine(this.#file, this.size);
        throw error;
      }
    } catch (error) {
      this.close();
      throw error;
    }
    this.size += Buffer.byteLength(text);
  }

  close(): void {
    if (this.#fd !== undefined) closeSync(this.#fd);
    this.#fd = undefined;
  }
}

/** Cuts off what a failed write has left. It never throws, since that write's error matters more. */
export function dropTornLine(file: string, size?: number): void {
  try {
    truncateSync(file, size ?? readLines(file, () => undefined));
  } catch {
    // Readers pass over a torn last line.
  }
}

/** Writes in order, and keeps what the disk has no room for, so that no record overtakes the entry that it speaks of. */
export class WriteQueue {
  readonly #owed: (() => void)[] = [];
  readonly #onFailure: (reason: string) => void;

  /** `onFailure` hears of the first failure after a time without any. */
  constructor(onFailure: (reason: string) => void) {
    this.#onFailure = onFailure;
  }

  /** Writes what is owed, and returns why that failed, if it did. */
  flush(): string | undefined {
    try {
      for (let write; (write = this.#owed[0]); this.#owed.shift()) write();
      return undefined;
    } catch (error) {
      return errorText(error);
    }
  }

  /** Writes now, or throws and keeps nothing. */
  now(write: () => void): void {
    const reason = this.flush();
    if (reason) throw new Refusal("read_only", reason);
    write();
  }

  /** Writes now, or when there is room. */
  soon(write: () => void): void {
    const wasHealthy = this.#owed.push(write) === 1;
    const reason = this.flush();
    if (reason && wasHealthy) this.#onFailure(reason);
  }
}
