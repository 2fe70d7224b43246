// One worktree, opened for one operation, and the places where its parts are.
import * as fs from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { replaceFile } from "../../base/replace-file.ts";
import type { Worktree } from "../../core/spec.ts";
import { gitPath } from "./paths.ts";
import type { Folder } from "./snapshots.ts";
import type { Built, State } from "./state.ts";
import { readText, type Store } from "./store.ts";
import type { Target } from "./write.ts";

export const REFS: string = "refs/pi-subagents/";

/** The folder beside a copy, with its git directory and our index. A folder that has none is no copy. */
export const sidecarOf = (folder: string, ...inside: string[]): string => join(`${folder}.store`, ...inside);

export const gitDirOf = (folder: string): string => sidecarOf(folder, "git");

/** Holds a worktree's state, and a mark for each Pi that has used it. */
export const recordOf = (store: Store, ref: string): string => join(store.dir, "work", basename(ref));

export interface Copy {
  worktree: Worktree;
  store: Store;
  state: State;
  /** Whether the folder holds the agent's work. If so, the state has `built`. */
  isPresent: boolean;
}

export const builtOf = ({ state, isPresent }: Copy): Built | undefined => (isPresent ? state.built : undefined);

export function readState(store: Store, ref: string): State | undefined {
  const file = join(recordOf(store, ref), "state.json");
  const stored = readText(file);
  const state = stored ? (JSON.parse(stored) as State) : undefined;
  if (state && state.version !== 3) throw new Error(`${file} is from a newer pi-subagents. Update this one.`);
  return state;
}

export function record(copy: Pick<Copy, "store" | "state">, news: Partial<State>): void {
  const state = { ...copy.state, ...news };
  const [file, json] = [join(recordOf(copy.store, state.worktree.ref), "state.json"), JSON.stringify(state)];
  if (json !== JSON.stringify(copy.state) || !fs.existsSync(file)) {
    fs.mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, json, { isDurable: state.hasHeld });
  }
  copy.state = state;
}

type Owner = Pick<Worktree, "repository" | "store" | "ref" | "links">;

export function makeSidecar({ repository, store, ref, links, folder }: Worktree): void {
  fs.mkdirSync(sidecarOf(folder), { recursive: true, mode: 0o700 });
  replaceFile(sidecarOf(folder, "owner.json"), JSON.stringify({ repository, store, ref, links, folder }));
}

/** Undefined if `folder` is not a copy, though a project may have a folder with the name of its sidecar. */
export function ownerOf(folder: string): Owner | undefined {
  const stored = readText(sidecarOf(folder, "owner.json"));
  return stored.endsWith(`"folder":${JSON.stringify(folder)}}`) ? (JSON.parse(stored) as Owner) : undefined;
}

/** What follows the files of a checkout or of a copy. */
export const folderAt = (store: Store, top: string): Folder =>
  store.folder(top, ownerOf(top) && { index: sidecarOf(top, "index"), gitDir: gitDirOf(top) });

export const targetIn = ({ origin, folder, cwd, ref }: Worktree, side: "origin" | "folder"): Target => ({
  top: side === "origin" ? origin : folder,
  tag: basename(ref),
  keep: gitPath(relative(folder, cwd)),
  isDurable: side === "origin" && !ownerOf(origin),
});

/** A command that shows the agent's saved work. */
export const howToRead = ({ store, worktree }: Copy): string =>
  `git --git-dir=${JSON.stringify(store.dir)} log --first-parent --patch ${worktree.ref}`;

export const isCheckout = (top: string): boolean =>
  fs.existsSync(join(top, ".git")) || Boolean(ownerOf(top) && fs.existsSync(top));

export function assertOriginExists(copy: Copy, outcome: string): void {
  const { origin } = copy.worktree;
  if (isCheckout(origin)) return;
  throw new Error(`${outcome}: the parent's folder ${origin} has been removed. To see the changes: ${howToRead(copy)}`);
}
