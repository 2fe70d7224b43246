// Finds out what files a checkout has, and reads only those whose size or times have changed.
import * as fs from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Blobs } from "./blobs.ts";
import { modeOf } from "./files.ts";
import { git, refused } from "./git.ts";
import { type DiskPath, fields, type GitPath, onDisk, readable, within } from "./paths.ts";
import { blobId, type Version, type Versions } from "./versions.ts";

const LARGE_BYTES = 4 << 20;
const INCLUDE_FILE = ".worktreeinclude";

/** For each file, its stamp and the version that it had with that stamp. */
export type StatCache = Map<GitPath, [stamp: string, version: Version]>;

export interface Listing {
  files: Map<GitPath, fs.Stats>;
  /** Submodules and nested repositories, each before those inside it. */
  repositories: GitPath[];
  /** When the look at the files began. */
  at: number;
}

/** For a file that went, or became something else, between a look at it and the read. */
export function vanished(error: unknown): undefined {
  if (!["ENOENT", "ENOTDIR", "EISDIR", "EINVAL"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
}

/** Empty for a file so new that another write could still get the same time. Some disks count in whole seconds. */
export function stampOf({ mtimeMs, ctimeMs, size, ino, mode }: fs.Stats, at: number): string {
  const tick = ctimeMs % 1000 === 0 ? 2000 : 20;
  return Math.max(mtimeMs, ctimeMs) + tick > at ? "" : `${mtimeMs} ${ctimeMs} ${size} ${ino} ${mode}`;
}

/** Looks at `paths`, never through a symlink. */
export async function look(top: string, paths: Iterable<GitPath>): Promise<Map<GitPath, fs.Stats>> {
  const folders = new Map<GitPath, boolean>([["", true]]);
  const stat = (path: GitPath): fs.Stats | undefined => {
    const parent = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    if (!folders.has(parent)) folders.set(parent, stat(parent)?.isDirectory() ?? false);
    return folders.get(parent) ? fs.lstatSync(onDisk(top, path), { throwIfNoEntry: false }) : undefined;
  };
  const found = new Map<GitPath, fs.Stats>();
  let count = 0;
  for (const path of paths) {
    if (++count % 1000 === 0) await setImmediate();
    const stats = stat(path);
    if (stats) found.set(path, stats);
  }
  return found;
}

/** The ignored files that `.worktreeinclude` asks for. */
export async function included(top: string): Promise<GitPath[]> {
  if (!fs.existsSync(join(top, INCLUDE_FILE))) return [];
  return fields(await git(top, ["ls-files", "-zoi", `--exclude-from=${INCLUDE_FILE}`]));
}

/**
 * What git tracks or does not ignore, and `known` even if it is ignored, but nothing in `links`. Files of submodules and
 * nested repositories count as plain files, so edits in them travel.
 */
export async function listFiles(
  top: string,
  { gitDir = join(top, ".git"), known = [], links = [] }: { gitDir?: string; known?: GitPath[]; links?: GitPath[] },
): Promise<Listing> {
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: top };
  const listed = fields(await git(top, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { env }));
  const paths = new Set([...listed, ...known].map((entry) => (entry.endsWith("/") ? entry.slice(0, -1) : entry)));
  const listing: Listing = { files: new Map(), repositories: [], at: Date.now() };
  for (const [path, stats] of await look(top, paths)) {
    if (stats.isFile() || stats.isSymbolicLink()) listing.files.set(path, stats);
    else if (fs.existsSync(join(top, readable(path), ".git"))) {
      const nested = await listFiles(join(top, readable(path)), {}).catch(refused);
      if (!nested) continue;
      listing.repositories.push(path, ...nested.repositories.map((inner) => `${path}/${inner}`));
      for (const [file, inner] of nested.files) listing.files.set(`${path}/${file}`, inner);
    }
  }
  for (const link of links) {
    for (const path of listing.files.keys()) if (within(path, link)) listing.files.delete(path);
    listing.repositories = listing.repositories.filter((path) => !within(path, link));
  }
  return listing;
}

async function readVersion(
  blobs: Blobs,
  place: DiskPath,
  stats: fs.Stats,
  stored: Version | undefined,
): Promise<Version> {
  const mode = modeOf(stats);
  if (stats.size > LARGE_BYTES) {
    const isStored = stored !== undefined && stored === `${mode} ${await blobs.identify(place)}`;
    return isStored ? stored : `${mode} ${await blobs.keepFile(place)}`;
  }
  const data = stats.isSymbolicLink() ? fs.readlinkSync(place, "buffer") : fs.readFileSync(place);
  const id = blobId(blobs.format, data);
  if (stored !== `${mode} ${id}`) blobs.keep(id, data);
  return `${mode} ${id}`;
}

/** Every version that this returns can be read later: it is in `stored`, or its bytes are put in the store. */
export async function scan(
  top: string,
  { files, at }: Pick<Listing, "files" | "at">,
  { blobs, cache, stored }: { blobs: Blobs; cache: StatCache; stored: Versions },
): Promise<Versions> {
  const versions: Versions = new Map();
  let count = 0;
  for (const [path, stats] of files) {
    const stamp = stampOf(stats, at);
    const [seen, cached] = cache.get(path) ?? [];
    if (stamp && stamp === seen && cached) {
      versions.set(path, cached);
      continue;
    }
    if (++count % 200 === 0) await setImmediate();
    const version = await readVersion(blobs, onDisk(top, path), stats, stored.get(path)).catch(vanished);
    if (!version) continue;
    versions.set(path, version);
    cache.set(path, [stamp, version]);
  }
  return versions;
}
