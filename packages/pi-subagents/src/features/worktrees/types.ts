// What the operations on worktrees and checkpoints take and give.
import type { Patches } from "../../api/user.ts";
import type { Worktree } from "../../core/spec.ts";
import type { Exec } from "../../kernel/channel.ts";

/** A worktree, or the checkpoints of a session, as a store has it. */
export interface SavedWork {
  /** A worktree's is its ref. */
  id: string;
  store: string;
  /** The folder of the journal that knows it, if both that and its checkout are still there. */
  session?: string;
  /** A Pi that is still running has used it. */
  isHeld: boolean;
  folder?: string;
  /** What is not applied: files, then branches and stash entries. */
  files: string[];
  /** What its folder keeps that no apply would bring. */
  ignored?: string[];
  /** When its last change was saved, in milliseconds since 1970. */
  at: number;
}

export interface Saved {
  /** The files that an apply would change. */
  files: string[];
  /** The agent's commits with work that is not in those files. */
  aside: string[];
  /** The files in which it dropped uncommitted work of the origin's, which an apply leaves in place. */
  dropped: string[];
  /** What else it changed, which no apply brings: ignored files, and those that are too large. */
  unapplied: string[];
  /** The branches that it named, and that are in the origin's repository. */
  branches: string[];
  /** Nothing in the folder waits for a decision. */
  isEmpty: boolean;
  hasLanded: boolean;
  /** A digest of all the folder's files that git does not ignore. */
  digest: string;
}

export interface Undoing {
  files: string[];
  /** An earlier apply is still in the origin's files. */
  hasLanded: boolean;
}

export interface Update {
  /** The files that it changed in the folder. */
  arrived: string[];
  isAnyTracked: boolean;
  /** These files have markers in the folder, and are listed until they are resolved. */
  conflicts: string[];
}

/** What an apply has done. All names are relative to the top of the checkout. */
export interface Applied {
  files: string[];
  /** The agent's copy had lost the user's uncommitted work in these, and that work was left as it is. */
  preserved: string[];
  /** Lines that the user had not committed were replaced in these. An undo brings them back. */
  replaced: string[];
}

export interface SetUp {
  /** Whether the copy gets the origin's ignored files. One for a machine does not. */
  withIgnored: boolean;
  /** `worktree.link`. Those that are copied in place of a link are copied whatever their size. */
  link?: string[];
  command?: string;
  /** The worktrees that lead from root's checkout to this one, outermost first. */
  copies?: Pick<Worktree, "origin" | "folder">[];
  /** Runs the command, in place of a shell on this computer. */
  exec?: Exec;
  signal: AbortSignal;
}

/** An agent, for its checkpoints. */
export interface Stepper {
  /** The agent's path. */
  agent: string;
  cwd: string;
  /** The agent has a worktree of its own, in which all changes are its own anyway. */
  ownsCopy: boolean;
  isSandboxed?: boolean;
  /** Root's session, and the folder of its journal. */
  sessionId: string;
  session?: string;
}

/** Checkpoints round the steps of agents that can change files. Outside git there are none. Paths are absolute. */
export interface Steps {
  /** The agent has read the file. */
  saw(agent: string, file: string): Promise<void>;
  /** `files` are those of a file tool. With `overwrites`, it returns one that has changed since the agent saw it, and does not begin. */
  begin(who: Stepper, step: { id: string; files?: string[]; overwrites?: boolean }): Promise<string | undefined>;
  /** `restored` are back to what they were before the agent. In `lost`, it removed uncommitted work that was not its own. `unsaved` are gone too, and were too large to be kept. */
  end(
    who: Stepper,
    id: string,
  ): Promise<Record<"changed" | "restored" | "lost" | "unsaved", string[]> & { hasLostIgnored?: boolean }>;
  openStepsOf(agent: string): string[];
  apart<Result>(files: string[], job: () => Promise<Result>): Promise<Result>;
  /** Takes out the steps of the agent and of those below it, all or none. Returns the files, or nothing if there are no steps. */
  undo(who: Stepper, isDiscard: boolean): Promise<string[] | undefined>;
  /** Keeps the steps so far from a later discard. With `isUndone`, it first reverses the last undo, and returns those files. */
  accept(who: Stepper, isUndone: boolean): Promise<string[] | undefined>;
  diff(who: Stepper): Promise<string>;
}

/**
 * Agents' own copies of a repository. What a copy started from and what has been applied is kept in a private store, so
 * each method can be repeated after a crash, whatever the journal had time to say.
 */
export interface Operations {
  steps: Steps;
  /** Chooses the places for a copy of the repository that holds `from`, and writes nothing. Refuses what cannot work. */
  plan(options: { from: string; name: string; id: string; link: string[] }): Promise<Worktree>;
  /**
   * Makes the folder: the origin's files as they are now, with the agent's own earlier changes unless `isFresh`. With
   * `isGuarded`, what git ignores in `.pi` is linked. `session` is the folder of the journal.
   */
  build(
    worktree: Worktree,
    options: { link: string[]; isGuarded: boolean; isFresh?: boolean; session?: string },
  ): Promise<Worktree>;
  /** Finishes a folder that has just been built. Returns what it lacks of the origin's. */
  setUp(worktree: Worktree, request: SetUp): Promise<string[]>;
  /** Whether the folder is there. If so, it is marked as in use by this Pi. */
  claim(worktree: Worktree): Promise<boolean>;
  /** Saves the folder in the store. `written` count even if git ignores them. With `isQuick`, `unapplied` is as it was. */
  save(worktree: Worktree, written?: string[], isQuick?: boolean): Promise<Saved>;
  /** Runs a check in the folder. What only that does to ignored files is none of the agent's work. */
  checking<Result>(worktree: Worktree, check: () => Promise<Result>): Promise<Result>;
  /** Restores the origin's uncommitted work that has gone from the folder, once. Returns the files. */
  restoreUserWork(worktree: Worktree, only?: string[]): Promise<string[]>;
  /** Makes the branches that the agent has named in the origin's repository, as of the last save. */
  bringHome(worktree: Worktree): Promise<Saved>;
  diff(worktree: Worktree): Promise<string>;
  /** The patches in the store. This does not read the folder, so another Pi may be using that. */
  savedPatches(worktree: Worktree): Promise<Patches>;
  /** Merges what has changed in the origin into the folder. */
  update(worktree: Worktree): Promise<Update>;
  /** In words: where the origin was when the agent started and where it is now, if those differ. */
  movedSince(worktree: Worktree): Promise<{ from: string; to: string } | undefined>;
  /** Writes the agent's changes to the origin's files, all or none. A conflict refuses it, unless `withMarkers`. */
  apply(worktree: Worktree, options?: { withMarkers: boolean }): Promise<Applied>;
  /** Compares the last apply with the origin's files. What has `gone` from them can then be applied again. */
  reopen(worktree: Worktree): Promise<{ gone: string[]; rewritten: string[] }>;
  /** Takes the last apply out of the origin's files and keeps later edits, all or none. It can then be applied again. */
  undo(worktree: Worktree): Promise<Undoing>;
  /** Keeps the agent's work as a new branch in the origin, named like `name`. Returns the branch. */
  branch(worktree: Worktree, name: string, subject: string): Promise<string>;
  /** Saves and removes the folder. What no apply brings stays at its path. */
  remove(worktree: Worktree): Promise<void>;
  /** Deletes the saved work for good. */
  drop(work: Pick<SavedWork, "id" | "store">): Promise<void>;
  list(cwd: string, isSpared: (work: SavedWork) => boolean): Promise<SavedWork[]>;
}
