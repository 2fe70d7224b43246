// The folder beside a copy. It has the copy's git directory, the starting bytes that no commit has, and the manifest.
import * as fs from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../../base/replace-file.ts";
import { fields, type GitPath, joined } from "./paths.ts";
import type { StatCache } from "./scan.ts";
import { NONE, type Version, type Versions } from "./versions.ts";

export const storeOf = (folder: string): string => `${folder}.store`;
export const gitDirOf = (folder: string): string => join(storeOf(folder), "git");
export const blobsOf = (folder: string): string => join(storeOf(folder), "blobs");

export interface Owner {
  repository: string;
  ref: string;
  links: string[];
}

/** A file that was given markers, and the agent's change from before that. */
export interface Conflict {
  marked: Version;
  base: Version;
  own: Version;
}

/** What the manifest is to say of a path, once the folder's file is `to`. */
export interface Arrival {
  path: GitPath;
  to: Version;
  origin: Version;
  conflict?: Conflict;
}

/** What the folder's files are compared with, to tell the agent's work from everything else. */
export interface Manifest {
  gitDir: string;
  start?: string;
  startBranch?: string;
  /** The branches and tags that the copy was given. */
  refs: Map<string, string>;
  /** The submodules and nested repositories that it was given. */
  repositories: GitPath[];
  /** The origin's files as the folder last got them. */
  origin: Versions;
  /** What the starting commit has, for the paths where `origin` may differ from it. */
  committed: Versions;
  /** What set-up made of these paths. */
  generated: Versions;
  /** A machine's set-up has had its one chance to add to `generated`. */
  isSetUpOnMachine?: boolean;
  conflicts: Map<GitPath, Conflict>;
  /** Files that an update is about to write. */
  arriving: Arrival[];
  /** Files in which an update has put the user's work back. */
  restored: GitPath[];
  /** The last of the state's `rebase` that is taken into account. */
  turn: number;
  folderStats: StatCache;
  originStats: StatCache;
}

const MAPS = ["refs", "origin", "committed", "generated", "conflicts", "folderStats", "originStats"] as const;

function read(folder: string, name: string): Buffer | undefined {
  const file = join(storeOf(folder), name);
  return fs.existsSync(file) ? fs.readFileSync(file) : undefined;
}

function write(folder: string, name: string, value: object): void {
  replaceFile(join(storeOf(folder), name), JSON.stringify(value));
}

export function makeStore(folder: string, owner: Owner): void {
  fs.mkdirSync(blobsOf(folder), { recursive: true, mode: 0o700 });
  write(folder, "owner.json", { ...owner, folder });
}

/** Undefined if `folder` is not a copy, though a project may have a folder with the name of its store. */
export function ownerOf(folder: string): Owner | undefined {
  const stored = read(folder, "owner.json");
  const namesFolder = stored?.toString().endsWith(`"folder":${JSON.stringify(folder)}}`);
  return stored && namesFolder ? (JSON.parse(stored.toString()) as Owner) : undefined;
}

export function newManifest(known: Pick<Manifest, "gitDir"> & Partial<Manifest>): Manifest {
  const maps = Object.fromEntries(MAPS.map((name) => [name, new Map()])) as Pick<Manifest, (typeof MAPS)[number]>;
  return { ...maps, repositories: [], arriving: [], restored: [], turn: 0, ...known };
}

export function readManifest(folder: string): Manifest | undefined {
  const stored = read(folder, "manifest.json");
  if (!stored) return undefined;
  const plain = JSON.parse(stored.toString()) as Manifest;
  return { ...plain, ...Object.fromEntries(MAPS.map((name) => [name, new Map<string, unknown>(plain[name])])) };
}

export function writeManifest(folder: string, manifest: Manifest): void {
  const maps = Object.fromEntries(MAPS.map((name) => [name, [...manifest[name]]]));
  write(folder, "manifest.json", { ...manifest, ...maps });
}

/** The version that a path has in the folder if the agent has not changed it. */
export const baseOf = ({ generated, origin }: Manifest, path: GitPath): Version =>
  generated.get(path) ?? origin.get(path) ?? NONE;

export function arrive(manifest: Manifest, { path, origin, conflict }: Arrival): void {
  if (!manifest.committed.has(path)) manifest.committed.set(path, manifest.origin.get(path) ?? NONE);
  if (origin) manifest.origin.set(path, origin);
  else manifest.origin.delete(path);
  manifest.generated.delete(path);
  if (conflict) manifest.conflicts.set(path, conflict);
  else manifest.conflicts.delete(path);
}

/** Files of a copy that count even if git ignores them. */
export const writtenIn = (folder: string): GitPath[] =>
  fields((ownerOf(folder) && read(folder, "written")) ?? Buffer.alloc(0));

/** Does nothing if `folder` is not a copy. */
export function noteWritten(folder: string, paths: GitPath[]): void {
  const known = new Set(writtenIn(folder));
  const added = paths.filter((path) => !known.has(path));
  if (added.length > 0 && ownerOf(folder)) fs.appendFileSync(join(storeOf(folder), "written"), joined(added));
}

const setUpMark = (folder: string): string => join(storeOf(folder), "setting-up");

/** Until set-up has succeeded, what changes in the folder is not the agent's work. */
export const isSettingUp = (folder: string): boolean => fs.existsSync(setUpMark(folder));
export const beginSetUp = (folder: string): void => fs.writeFileSync(setUpMark(folder), "");
export const endSetUp = (folder: string): void => fs.rmSync(setUpMark(folder));
