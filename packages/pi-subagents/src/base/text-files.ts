// Reads and replaces whole text files. Only UTF-8 is read, since a guess at another encoding can garble the text.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";

const decoder = new TextDecoder("utf-8", { fatal: true });

export class EncodingError extends Error {
  /** The file with only its ASCII legible. That is enough to tell which role or setting it was meant for. */
  readonly roughText: string;

  constructor(file: string, bytes: Buffer) {
    super(`${file}:1: the file's encoding is not UTF-8 (save it as UTF-8)`);
    this.roughText = bytes
      .toString("latin1")
      .replaceAll(/^[\x80-\xff]+|\0/g, "")
      .replaceAll(/[\x80-\xff]/g, "?");
  }
}

/** Reads a file that a user has written, without its byte order mark. Throws an `EncodingError` unless it is UTF-8. */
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

/**
 * Replaces a file so that a reader finds the old one or the new, never half of one. No link is written through. The
 * next write removes a draft that a crash has left, so writers that have no lock each need a `draft` of their own.
 */
export function replaceFile(
  file: string,
  text: string,
  { mode = 0o666, draft = `${file}.new`, isDurable = false } = {},
): void {
  rmSync(draft, { force: true });
  try {
    writeFileSync(draft, text, { flag: "wx", mode, flush: isDurable });
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
