// Turns a file that a user has written into text. Only UTF-8 is read, since a guess at another encoding can garble it.
import { readFileSync } from "node:fs";

const decoder = new TextDecoder("utf-8", { fatal: true });

export class EncodingError extends Error {
  /** The file with only its ASCII legible. That is enough to tell what it was meant for, so that this can be refused. */
  readonly roughText: string;

  constructor(file: string, bytes: Buffer) {
    super(`${file}:1: the file's encoding is not UTF-8 (save it as UTF-8)`);
    this.roughText = bytes
      .toString("latin1")
      .replaceAll(/^[\x80-\xff]+|\0/g, "")
      .replaceAll(/[\x80-\xff]/g, "?");
  }
}

/** Drops a byte order mark. */
export function readUtf8(file: string): string {
  const bytes = readFileSync(file);
  // UTF-16 with no byte order mark can be valid UTF-8, with a NUL beside each letter.
  if (bytes.includes(0)) throw new EncodingError(file, bytes);
  try {
    return decoder.decode(bytes);
  } catch {
    throw new EncodingError(file, bytes);
  }
}
