// Tells a removal that the agent meant from one that git made for it. The files look the same after both, so its calls
// are noted before they run. What is not known to be meant leaves the user's work in place.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { dirname, join, matchesGlob, resolve } from "node:path";
import { type GitPath, readable } from "./paths.ts";
import { ownerOf, storeOf } from "./store.ts";

/** After one of these, any file may lack the user's work by accident. */
const RESTORES =
  /\bgit\b[^;&|\n]*\s(reset|checkout|restore|stash|clean|switch|read-tree|checkout-index|--abort)(\s|$|[;&|)])/;
const ACCIDENT = "!";

const fileOf = (folder: string): string => join(storeOf(folder), "meant");

/** `paths` are absolute, and may be folders or globs. */
export function noteMeant(folder: string, paths: string[]): void {
  if (paths.length && ownerOf(folder)) appendFileSync(fileOf(folder), paths.map((path) => `${path}\0`).join(""));
}

/** Notes what a command names to `rm` or `mv`. A bare `*` names nothing. */
export function noteCommand(folder: string, cwd: string, command: string): void {
  if (RESTORES.test(command)) return noteMeant(folder, [ACCIDENT]);
  let here = cwd;
  for (const part of command.split(/[;&|()\n]+/)) {
    const words = (part.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replaceAll(/["']/g, ""));
    const [program, ...args] = words[0] === "git" ? words.slice(1) : words;
    const names = args.filter((word) => !word.startsWith("-") && /[^*./]/.test(word));
    if (program === "cd") here = resolve(here, args[0] ?? "");
    if (program !== "rm" && program !== "mv") continue;
    noteMeant(
      folder,
      (program === "mv" ? names.slice(0, -1) : names).map((name) => resolve(here, name)),
    );
  }
}

/** Returns what tells whether the agent meant what it did to a file. */
export function readIntent(folder: string): (path: GitPath) => boolean {
  const noted = existsSync(fileOf(folder)) ? readFileSync(fileOf(folder), "utf8").split("\0").slice(0, -1) : [];
  const named = noted.includes(ACCIDENT) ? [] : [...new Set(noted)];
  const isNamed = (path: string): boolean =>
    path.length > folder.length &&
    (named.some((name) => name === path || matchesGlob(path, name)) || isNamed(dirname(path)));
  return (path) => isNamed(join(folder, readable(path)));
}
