import { renameSync, rmSync, writeFileSync } from "node:fs";

/**
 * A reader finds the old file or the new one, and never half of one. No link is written through. The next write removes
 * a draft that a crash has left, so writers that hold no lock each need a `draft` of their own.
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
