// Names for the states of a file, and reading them from git's trees.
import { createHash, type Hash } from "node:crypto";
import { gitIn } from "./git.ts";
import { fields, type GitPath } from "./paths.ts";

/** A git mode, a space, and the id that the file's bytes have as a blob. No filter or line-ending rule is applied. */
export type Version = string;
export type Versions = Map<GitPath, Version>;

/** The version of a file that does not exist. */
export const NONE: Version = "";
export const GITLINK: string = "160000";

export const idOf = (version: Version): string => version.slice(7);
export const modeIn = (version: Version): string => version.slice(0, 6);

export const blobHash = (format: string, size: number): Hash => createHash(format).update(`blob ${size}\0`);
export const blobId = (format: string, data: Buffer): string =>
  blobHash(format, data.length).update(data).digest("hex");

export async function readTree(repository: string, commit: string | undefined): Promise<Versions> {
  if (!commit) return new Map();
  const entries = fields(await gitIn(repository, ["ls-tree", "-r", "-z", "--full-tree", commit]));
  return new Map(
    entries.map((entry) => {
      const tab = entry.indexOf("\t");
      return [entry.slice(tab + 1), entry.slice(0, 6) + entry.slice(entry.indexOf(" ", 7), tab)];
    }),
  );
}

export function differing(a: Versions, b: Versions): GitPath[] {
  const paths: GitPath[] = [];
  for (const [path, version] of a) if (version !== (b.get(path) ?? NONE)) paths.push(path);
  for (const [path, version] of b) if (version && !a.has(path)) paths.push(path);
  return paths;
}

export function digest(versions: Versions): string {
  const entries = [...versions].flatMap(([path, version]) => (version ? [`${path}\0${version}`] : []));
  return createHash("sha256").update(entries.sort().join("\0")).digest("hex");
}
