// One worktree: the state that the store keeps of it, and the places where its parts are. The "origin" is the checkout
// that the agent's copy was made from.
import * as fs from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { gitPath, type GitPath } from "../../base/git-paths.ts";
import { gitDirOf, sidecarOf } from "../../base/git.ts";
import { replaceFile } from "../../base/text-files.ts";
import type { Worktree } from "../../core/spec.ts";
import type { Position } from "./checkout.ts";
import type { Folder } from "./snapshots.ts";
import { readText, type Store } from "./store.ts";
import type { Change, Entry, TreeId, Version } from "./trees.ts";
import type { Target } from "./write.ts";

/** A change of the agent's. `replaces` means that `to` lacks lines which the user had not committed. */
export type Edit = Change & { replaces?: boolean };

/**
 * An edit that met a conflict. `marked` is the file as the merge left it. Until that changes, the edit counts in its
 * place.
 */
export type Conflict = Edit & { marked: Version };

/** One apply: the agent's edits, and what each did to the origin's file. */
export interface Landing {
  edits: Edit[];
  writes: Change[];
  position: Position;
  /** The commit that the agent had started from. */
  start?: string;
  /** The apply was cut short, and the next one is the rest of it. */
  isPartial?: boolean;
}

/** The agent's side of its git directory. */
export interface History extends Pick<Position, "head" | "branch"> {
  /** The branches and tags that the agent made or moved. */
  refs: [name: string, commit: string][];
  /** The lines of its stash's reflog. */
  stash: string[];
}

/** What the agent's repository on a machine points to. */
export interface FarRefs extends Pick<History, "head" | "branch"> {
  /** All its branches. */
  refs: [name: string, commit: string][];
  /** Oldest first. */
  stash: [commit: string, message: string][];
}

export interface MachineHistory extends FarRefs {
  /** The worktree's HEAD when this history was last sent to the machine. */
  start?: string;
  /** The commits that were sent to the machine without their parents. */
  shallow: string[];
}

/** What the folder's files are compared with, to tell the agent's work from everything else. */
export interface Baseline {
  /** The origin's files as the folder last got them, with `generated`. */
  base: TreeId;
  /** What is in the folder without being the origin's or the agent's, such as the output of set-up. */
  generated: Change[];
  conflicts: Conflict[];
}

/** What is known of a copy's folder for as long as it exists. */
export interface Built extends Pick<Baseline, "base" | "generated"> {
  /** The folder's files at the last save. */
  work: TreeId;
  /** When its files had been checked out, by the disk's clock. */
  at?: number;
  /** Submodules and nested repositories, each with the commit that it was given. */
  repositories: [path: GitPath, head?: string][];
  /** The files that were staged in its indexes. */
  staged?: Entry[];
  /** What the origin had besides its tree, for set-up to copy. */
  others?: GitPath[];
  /** Until set-up has succeeded, what changes in the folder is not the agent's work. */
  isSettingUp?: boolean;
  /** A machine's set-up has had its one chance to add to `generated`. */
  isSetUpOnMachine?: boolean;
  /** Recorded before an update writes to the folder, so that a crash leaves a record of what may have changed. */
  updating?: Baseline & { writes: Change[] };
}

/** A worktree's `state.json`. It is enough to list, apply, undo and rebuild the work with no folder. */
export interface State {
  version: 3;
  worktree: Worktree;
  /** The folder of the journal that knows the worktree. */
  session?: string;
  /** When the agent's work last changed, in milliseconds since 1970. */
  at: number;
  /** Where the origin stood when the agent started. */
  start: Position;
  /** The branches and tags that the copy was given. */
  givenRefs: [name: string, commit: string][];
  /** Each state of the origin's files that the copy has had since `start`, less the agent's own applies. */
  givenTrees: TreeId[];
  /** Set while the worktree has a folder. */
  built?: Built;

  /** What an apply would do. Uncommitted work that the agent merely dropped is not among it. */
  edits: Edit[];
  /** The files that still have markers. */
  conflicts: Conflict[];
  /** Files in which the agent has dropped the user's work. */
  dropped: GitPath[];
  /** Files in which an update or a new folder has put that work back, without the agent being asked. */
  restored?: GitPath[];
  /** The pieces of the user's work that the agent meant to drop, by their keys. */
  meant: [path: GitPath, keys: string[]][];
  /** Files that count although git ignores them. */
  counted: GitPath[];
  /** What else the agent changed, which no apply brings: ignored files, and those past a limit. A folder ends in a slash. */
  unapplied: GitPath[];

  history: History;
  /** By agent's id, since agents that share a worktree have a repository each on their machine. */
  onMachine?: Record<string, MachineHistory>;
  /** Commits that the agent made or moved to in a submodule or a nested repository. */
  nested: [path: GitPath, commit: string][];
  /** The agent's branches that are in the origin's repository: each with its commit in the copy, and its name there. */
  home: [ref: string, commit: string, name: string][];
  /** In words: the agent's commits that neither its files nor `home` bring. */
  aside: string[];

  /** The applies that are not undone, oldest first. */
  landings: Landing[];
  /** The files of the last undo, until the next apply. */
  undone?: GitPath[];
  /** The last undo was cut short, and the next is the rest of it. */
  isUndoPartial?: boolean;
  /** An apply, or without `edits` an undo, that is about to write to the origin. */
  writing?: Pick<Landing, "writes" | "position"> & { edits?: Edit[] };
  /** Whether the worktree has ever had anything of the agent's. */
  hasHeld: boolean;
}

export function newState({ origin, folder, cwd, ref, repository, store, links }: Worktree): State {
  return {
    version: 3,
    worktree: { origin, folder, cwd, ref, repository, store, links },
    at: Date.now(),
    start: {},
    givenRefs: [],
    givenTrees: [],
    edits: [],
    conflicts: [],
    dropped: [],
    meant: [],
    counted: [],
    unapplied: [],
    history: { refs: [], stash: [] },
    nested: [],
    home: [],
    aside: [],
    landings: [],
    hasHeld: false,
  };
}

/** Whether there is nothing that waits for a decision. */
export const isEmpty = ({ edits, aside, start, history, onMachine = {} }: State): boolean =>
  edits.length + aside.length === 0 &&
  history.head === start.head &&
  Object.values(onMachine).every((far) => far.head === far.start);

/** The commit in a line of the stash's reflog. */
export const stashed = (line: string): string => line.split(" ")[1] ?? "";

/** Every commit that HEAD, a ref or the stash points to. */
export const tipsOf = ({ head, refs, stash }: FarRefs | History): string[] => [
  ...(head ? [head] : []),
  ...refs.map(([, commit]) => commit),
  ...stash.map((entry) => (typeof entry === "string" ? stashed(entry) : entry[0])),
];

export const REFS: string = "refs/pi-subagents/";

/** The store's folder for a worktree. It has the state, and a mark for each Pi that has used it. */
export const recordOf = (store: Store, ref: string): string => join(store.dir, "work", basename(ref));

/** A worktree, opened for one operation. */
export interface Copy {
  worktree: Worktree;
  store: Store;
  state: State;
  /** Whether the folder exists and has the agent's work. If so, the state has `built`. */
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

/** Changes a worktree's state, in `copy` and in the store. */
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

/** The worktree that `folder` is the copy of. Undefined for any other, even beside a folder that is named like a sidecar. */
export function ownerOf(folder: string): Owner | undefined {
  const stored = readText(sidecarOf(folder, "owner.json"));
  return stored.endsWith(`"folder":${JSON.stringify(folder)}}`) ? (JSON.parse(stored) as Owner) : undefined;
}

/** The `Folder` that takes snapshots of a checkout or of a copy. */
export const folderAt = (store: Store, top: string): Folder =>
  store.folder(top, ownerOf(top) && { index: sidecarOf(top, "index"), gitDir: gitDirOf(top) });

/** Where `write` puts changes: in the origin, or in the agent's copy. */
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
