// What a user has after `git clone`: the repository's files, and the commands in its README.
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { REPO } from "./home.ts";

const NOT_CLONED = [".git", ".tools", ".turbo", "node_modules"];

/** Copies the working tree, uncommitted changes included, over whatever is in `folder`. */
export function copyCheckout(folder: string): void {
  cpSync(REPO, folder, { recursive: true, filter: (path) => !NOT_CLONED.includes(basename(path)) });
}

/** The commands of the README's shell block that holds `marker`, each as its words. */
export function readmeCommands(marker: string): string[][] {
  const blocks = readFileSync(join(REPO, "README.md"), "utf8").matchAll(/```sh\n([^]*?)\n```/g);
  const block = [...blocks].map((match) => match[1]!).find((commands) => commands.includes(marker));
  if (!block) throw new Error(`No shell block in the README holds "${marker}".`);
  return block.split("\n").map((line) => line.replace(/#.*/, "").trim().split(/ +/));
}
