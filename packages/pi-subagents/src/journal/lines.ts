// Append-only files of JSON lines, which a crash or a full disk leaves whole up to their last line.
import { closeSync, openSync, readSync, statSync, truncateSync, writeFileSync } from "node:fs";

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

/**
 * Adds all the values or none after the first `size` bytes, and returns the new size. The file is opened each time, so
 * that nothing is ever written to one that has been deleted.
 */
export function appendLines(file: string, size: number, values: unknown[]): number {
  const bytes = Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
  const found = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (found < size) throw new Error(`${file} was removed or cut while in use`);
  if (found > size) truncateSync(file, size);
  try {
    writeFileSync(file, bytes, { flag: "a", mode: 0o600 });
  } catch (error) {
    dropTornLine(file, size);
    throw error;
  }
  return size + bytes.length;
}

/** For after a failed write, whose error matters more than any from here. */
export function dropTornLine(file: string, size?: number): void {
  try {
    truncateSync(file, size ?? readLines(file, () => undefined));
  } catch {
    // Readers pass over a torn last line.
  }
}
