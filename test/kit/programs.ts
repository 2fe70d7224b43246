// Decides which programs a test's Pi or launcher finds, whatever this machine has.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Writes a shell script for each name into `folder`, and returns that folder. */
export function writePrograms(folder: string, scripts: Record<string, string>): string {
  mkdirSync(folder, { recursive: true });
  for (const [name, script] of Object.entries(scripts)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return folder;
}

/** Stand-ins for ripgrep and fd that find nothing, each with the exit code that the real one then has. */
export const SEARCH_PROGRAMS = { rg: 'test "$1" = --version', fd: "exit 0" };

/** The path of one of this machine's programs. Without it this throws, and `runner.ts` leaves the test out. */
export function needProgram(name: string): string {
  // A program that is there and does not work counts as missing too.
  if (process.env.KIT_MISSING_PROGRAMS?.split(",").includes(name)) {
    throw Object.assign(new Error(`${name} does not work here`), { code: "ENOENT", path: name });
  }
  const { error } = spawnSync(name, ["--version"], { stdio: "ignore" });
  if (error) throw error;
  const candidates = process.env.PATH!.split(delimiter).map((folder) => join(folder, name));
  return candidates.find((path) => existsSync(path))!;
}
