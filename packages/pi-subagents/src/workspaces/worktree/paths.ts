import { lstatSync, type Stats } from "node:fs";
import { sep } from "node:path";
import { listed } from "../../base/text.ts";

/** A path as git prints it, one character for each byte: file names need not be UTF-8. */
export type GitPath = string;

export function fields(output: Buffer): GitPath[] {
  return output.toString("latin1").split("\0").slice(0, -1);
}

export function joined(paths: GitPath[]): Buffer {
  return Buffer.from(paths.map((path) => `${path}\0`).join(""), "latin1");
}

export function gitPath(name: string): GitPath {
  return Buffer.from(name.replaceAll(sep, "/")).toString("latin1");
}

export function readable(path: GitPath): string {
  return Buffer.from(path, "latin1").toString();
}

/** One byte, as both git and `printf` read an escape. */
export const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;

/** For a message. */
export const named = (paths: GitPath[]): string => listed(paths.map(readable), 20);

export const sorted = (paths: Iterable<GitPath>): GitPath[] => [...new Set(paths)].sort();

/** A string where that can say it, since Node takes strings much faster. */
export type DiskPath = string | Buffer;

export function onDisk(top: string, path: GitPath): DiskPath {
  if (!/[\x80-\xff]/.test(path)) return top + sep + path;
  return Buffer.concat([Buffer.from(top + sep), Buffer.from(path, "latin1")]);
}

export function within(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** `a/b/c` gives `a` and `a/b`. */
export function parents(path: GitPath): GitPath[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

/** The file or symlink that stands where `path` needs a folder. */
export function obstacle(top: string, path: GitPath): GitPath | undefined {
  return parents(path).find(
    (parent) => lstatSync(onDisk(top, parent), { throwIfNoEntry: false })?.isDirectory() === false,
  );
}

/** Never looks through a symlink, at any depth. */
export function inspect(top: string, path: GitPath): Stats | undefined {
  if (obstacle(top, path) !== undefined) return undefined;
  return lstatSync(onDisk(top, path), { throwIfNoEntry: false });
}
