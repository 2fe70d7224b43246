import { renameSync, rmSync, writeFileSync } from "node:fs";

/** A reader finds the old file or the new one, and never half of one. No link is written through. */
export function replaceFile(file: string, text: string, mode?: number): void {
  const draft = `${file}.${process.pid}.new`;
  rmSync(draft, { force: true });
  try {
    writeFileSync(draft, text, { flag: "wx", mode });
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
