// A file of notes that many agents, in many processes, add to.
import * as fs from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "../../base/process-lock.ts";
import { readUtf8, replaceFile } from "../../base/text-files.ts";

const SHOWN_LINES = 200;
const SHOWN_BYTES = 25_000;
const MAX_BYTES = 1 << 20;
const LOCK_MS = 20_000;

interface Notes {
  file: string;
  /** No part of the file's path below this folder may be a link. */
  base: string;
}

function assertNoLink({ file, base }: Notes): void {
  for (let path = file; path !== base && path !== dirname(path); path = dirname(path)) {
    if (fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
      throw new Error(`${path} is a link, and notes must stay in their own folder`);
  }
}

export function readNotes(notes: Notes): string {
  assertNoLink(notes);
  const stats = fs.statSync(notes.file, { throwIfNoEntry: false });
  if (stats && (!stats.isFile() || stats.size > MAX_BYTES)) throw new Error(`${notes.file} is not a file under 1 MiB`);
  return stats ? readUtf8(notes.file) : "";
}

/** The part that goes in a prompt. */
export function headOfNotes(text: string): string {
  const lines = text.trim().split("\n").slice(0, SHOWN_LINES).join("\n");
  return Buffer.from(lines).subarray(0, SHOWN_BYTES).toString();
}

async function lockFolder(folder: string): Promise<string> {
  for (const deadline = Date.now() + LOCK_MS; ; await sleep(5 + Math.random() * 40)) {
    try {
      return lock(folder);
    } catch (error) {
      if ("code" in Object(error)) throw error;
      if (Date.now() > deadline) throw new Error(`Another Pi keeps ${folder} locked.`, { cause: error });
    }
  }
}

/** Replaces the file in one step with what `change` makes of it, and returns that. */
export async function changeNotes(notes: Notes, change: (text: string) => string): Promise<string> {
  const { file } = notes;
  assertNoLink(notes);
  fs.mkdirSync(dirname(file), { recursive: true });
  const lockFile = await lockFolder(dirname(file));
  try {
    const text = change(readNotes(notes));
    replaceFile(file, text);
    return text;
  } finally {
    fs.rmSync(lockFile, { force: true });
  }
}
