// What a worktree's ref remembers. It is enough to list, apply, undo and rebuild the work with no folder.
import type { Worktree } from "../../core/spec.ts";
import type { GitPath } from "./paths.ts";
import type { Version } from "./versions.ts";

/** The agent's change to one path. */
export interface Edit {
  path: GitPath;
  /** What it started from. */
  base: Version;
  /** What it wants there, with any work of the user's that it dropped put back. */
  own: Version;
  /** `base` without the user's uncommitted work. */
  committed: Version;
  /** What the folder has. It lacks the work that was put back in `own`, or it has markers. */
  held: Version;
  /** Whether `own` has lost lines that the user had not committed. */
  replaces: boolean;
  /** It takes out work that the user had not committed, and the agent meant that. */
  isMeant?: boolean;
}

/** An edit that has been applied. */
export interface Landed {
  edit: Edit;
  /** The edit alone on the committed file, if it can be told from the user's work. */
  alone?: Version;
  /** The user has committed the file since. */
  isCommitted?: boolean;
}

/** What an apply does to one of the origin's files. */
export interface Move extends Landed {
  before: Version;
  after: Version;
  /** Those of `before`. */
  permissions?: number;
  /** What an earlier apply had brought to this path. */
  earlier?: Landed;
}

/** `isPartial` means that the apply was cut short, and that the next one is the rest of it. */
interface Applied {
  moves: Move[];
  replaced: GitPath[];
  isPartial: boolean;
}

/** What an undo does to one of the origin's files, and the edit that is then waiting to be applied again. */
export interface Reversal {
  edit: Edit;
  before: Version;
  after: Version;
}

/** The agent's side of its git directory. */
export interface History {
  head?: string;
  /** The ref that HEAD names, unless it is detached. */
  branch?: string;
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
  /** As for the state. */
  aside: string[];
}

export interface State {
  worktree: Worktree;
  /** The origin's HEAD when the agent started. */
  start?: string;
  startBranch?: string;
  history: History;
  /** By agent's id, since agents that share a worktree have a repository each on their machine. */
  onMachine?: Record<string, MachineHistory>;
  /** Its branches and stash entries that hold work which the files do not have, each with its commit. */
  aside: string[];
  edits: Edit[];
  /** Files in which the agent dropped the user's work. */
  preserved: GitPath[];
  /** Paths at which the agent's commits may hold what is not its own. */
  foreign: GitPath[];
  landed: Landed[];
  /** The last apply, unless it is undone. */
  applied?: Applied;
  /** The applies before that one, oldest first. */
  older?: Applied[];
  /** The files of the last undo, until the next apply. */
  undone?: GitPath[];
  /** These two are written before the origin's files are, so that a crash leaves a record of what may have changed. */
  applying?: Move[];
  undoing?: Reversal[];
  /** The bases that the last apply or undo moved, for the manifest to follow. */
  rebase: { turn: number; bases: [GitPath, Version][] };
  /** Whether the ref has ever held anything of the agent's. */
  hasHeld: boolean;
  /** For a linked worktree of version 1: the commits with the origin's files at first, and with its present base. */
  linked?: { first: string; base: string };
}

export function newState(worktree: Worktree, start?: string, startBranch?: string): State {
  const { origin, folder, cwd, ref, repository, links } = worktree;
  return {
    worktree: { origin, folder, cwd, ref, repository, links },
    start,
    startBranch,
    history: { head: start, branch: startBranch, refs: [], stash: [] },
    aside: [],
    edits: [],
    preserved: [],
    foreign: [],
    landed: [],
    rebase: { turn: 0, bases: [] },
    hasHeld: false,
  };
}

export const isEmpty = ({ edits, start, history: { head, refs, stash }, onMachine = {} }: State): boolean =>
  edits.length + refs.length + stash.length === 0 &&
  head === start &&
  Object.values(onMachine).every((far) => !far.aside.length && far.head === far.start);

export const tipsOf = ({ head, refs, stash }: FarRefs): string[] => [
  ...(head ? [head] : []),
  ...refs.map(([, commit]) => commit),
  ...stash.map(([commit]) => commit),
];

export const pathsOf = (items: { edit: Edit }[]): GitPath[] => items.map(({ edit }) => edit.path);

export const stashed = (line: string): string => line.split(" ")[1] ?? "";

export function commitsIn({ start, history: { head, refs, stash }, onMachine = {} }: State): string[] {
  const far = Object.values(onMachine).flatMap((history) => [...history.shallow, ...tipsOf(history)]);
  const commits = [start, head, ...refs.map(([, commit]) => commit), ...stash.map(stashed), ...far];
  return [...new Set(commits)].filter((commit) => commit !== undefined);
}

export function versionsIn({ edits, landed, applied, older = [], applying = [], undoing = [] }: State): Version[] {
  const moves = [...older.flatMap((each) => each.moves), ...(applied?.moves ?? []), ...applying];
  const arrived = [...landed, ...moves, ...moves.flatMap(({ earlier }) => earlier ?? [])];
  const all = [...edits, ...[...arrived, ...undoing].map(({ edit }) => edit)];
  return [
    ...all.flatMap(({ base, own, committed }) => [base, own, committed]),
    ...arrived.flatMap(({ alone }) => alone ?? []),
    ...[...moves, ...undoing].flatMap(({ before, after }) => [before, after]),
  ].filter(Boolean);
}
