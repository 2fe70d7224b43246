// What the store remembers of a worktree. It is enough to list, apply, undo and rebuild the work with no folder.
import type { Worktree } from "../../core/spec.ts";
import type { GitPath } from "./paths.ts";
import type { Change, Entry, TreeId, Version } from "./trees.ts";

/** A change of the agent's. `replaces` means that `to` lacks lines which the user had not committed. */
export type Edit = Change & { replaces?: boolean };

/** An edit that met a conflict. It stands for the file for as long as that is `marked`, as the merge left it. */
export type Conflict = Edit & { marked: Version };

/** Where a checkout stands in git. */
export interface Position {
  head?: string;
  /** The ref that HEAD names, unless it is detached. */
  branch?: string;
  /** A merge, a rebase or the like that is under way. */
  operation?: string;
}

/** One apply: the agent's edits, and what each did to the origin's file. */
export interface Landing {
  edits: Edit[];
  writes: Change[];
  position: Position;
  /** The commit that the agent had started from. */
  start?: string;
  /** It was cut short, and the next apply is the rest of it. */
  isPartial?: boolean;
}

/** The agent's side of its git directory. */
export interface History extends Pick<Position, "head" | "branch"> {
  /** The branches and tags that it made or moved. */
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
  /** The worktree's HEAD when this was last sent there. */
  start?: string;
  /** The commits that were sent there without their parents. */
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

export interface State {
  version: 3;
  worktree: Worktree;
  /** The folder of the journal that knows it. */
  session?: string;
  /** When the agent's work last changed, in milliseconds since 1970. */
  at: number;
  /** Where the origin stood when the agent started. */
  start: Position;
  /** The branches and tags that the copy was given. */
  givenRefs: [name: string, commit: string][];
  /** Each state of the origin's files that the copy has had since `start`, less the agent's own applies. */
  givenTrees: TreeId[];
  /** Set while a folder holds the agent's work. */
  built?: Built;

  /** What an apply would do. Uncommitted work that the agent merely dropped is not among it. */
  edits: Edit[];
  /** The files that still have markers. */
  conflicts: Conflict[];
  /** Files in which the agent has dropped the user's work. */
  dropped: GitPath[];
  /** Files in which an update or a new folder has put that work back, without the agent being asked. */
  restored?: GitPath[];
  /** The pieces of that work which it meant to drop, by their keys. */
  meant: [path: GitPath, keys: string[]][];
  /** Files that count although git ignores them. */
  counted: GitPath[];
  /** What else it changed, which no apply brings: ignored files, and those past a limit. A folder ends in a slash. */
  unapplied: GitPath[];

  history: History;
  /** By agent's id, since agents that share a worktree have a repository each on their machine. */
  onMachine?: Record<string, MachineHistory>;
  /** Commits that it made or moved to in a submodule or a nested repository. */
  nested: [path: GitPath, commit: string][];
  /** Its branches that are in the origin's repository: each with its commit in the copy, and its name there. */
  home: [ref: string, commit: string, name: string][];
  /** In words: its commits that neither its files nor `home` bring. */
  aside: string[];

  /** The applies that are not undone, oldest first. */
  landings: Landing[];
  /** The files of the last undo, until the next apply. */
  undone?: GitPath[];
  /** That undo was cut short, and the next is the rest of it. */
  isUndoPartial?: boolean;
  /** An apply, or without `edits` an undo, that is about to write to the origin. */
  writing?: Pick<Landing, "writes" | "position"> & { edits?: Edit[] };
  /** Whether it has ever held anything of the agent's. */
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

export const stashed = (line: string): string => line.split(" ")[1] ?? "";

export const tipsOf = ({ head, refs, stash }: FarRefs | History): string[] => [
  ...(head ? [head] : []),
  ...refs.map(([, commit]) => commit),
  ...stash.map((entry) => (typeof entry === "string" ? stashed(entry) : entry[0])),
];
