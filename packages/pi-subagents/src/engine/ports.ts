// What the engine needs from the world: `Root` from pi/, `Store` from storage/, `Workspaces` from features/worktrees/, and
// `Runner` and `Scripts` from runners/.
import type { AgentEvent, Usage } from "../api/agents.ts";
import type { Patches } from "../api/user.ts";
import type { JournalRecord } from "../core/events.ts";
import type { MailBatch } from "../core/mail-batches.ts";
import type { Machine } from "../core/machine.ts";
import type { Hook, Memory, Role } from "../core/role.ts";
import type { Sandbox } from "../core/sandbox.ts";
import type { Configuration, Place } from "../core/settings.ts";
import type { Spec, Thinking, Worktree } from "../core/spec.ts";
import type { Agent, State } from "../core/state.ts";
import type { Restraints } from "../policy/capabilities.ts";
import type { ChosenExtension } from "../policy/extensions.ts";
import type { ModelInfo, Models, RootSnapshot } from "../policy/snapshot.ts";
import type { Child, Dialog, SupervisorChannel } from "./channel.ts";
import type { Placement, PlacementRequest, RemoteShell } from "./machine-port.ts";
import type { Scripts } from "./script-port.ts";

/** The session that the user talks to. */
export interface Root {
  readonly id: string;
  snapshot(): RootSnapshot;
  models(): Models;
  /** `key` is `provider/id`. */
  model(key: string): ModelInfo | undefined;
  readConfiguration(previous: Configuration): Promise<Configuration>;
  /** The same with the roles as they are now, and with no higher limit. */
  rereadRoles(config: Configuration): Promise<Configuration>;
  /** Writes a file for a role that does not exist yet, and returns it. */
  newRole(config: Configuration, name: string): string;
  /** Refuses a role whose rules another extension must enforce, and would not. */
  assertEnforceable(root: RootSnapshot, place: Place, role: Role, extensions: ChosenExtension[]): void;
  /** The folder that `given` names, relative to `from`. Refuses one outside it, or where a guard's rules would differ. */
  subfolder(from: string, given: string, hasRulesByFolder: boolean): string;
  /** Gives MCP servers that are still connecting a while to bring their tools. */
  awaitServers(): Promise<void>;
  /** Waits out a reload, in the middle of which root's guards are not all there to be inherited. */
  ready(): Promise<unknown>;
  /** The ids of the mail in its session. */
  deliveredMail(): string[];
  hasUser(): boolean;
  /** This is a headless Pi, which keeps the agents at work until the user is back. */
  readonly isUserAway: boolean;
  /** Whether agents that another Pi has handed over may go on here by themselves. */
  mayGoOn(): boolean;
  /** Whether the user has typed something that root's model has not read. */
  hasUnreadPrompt(): boolean;
  /** Resolves to `nobody` when there is no user to ask. */
  ask(path: string, dialog: Dialog, signal: AbortSignal): Promise<{ answer?: string | boolean } | "nobody">;
  /** Shows the user an agent's message. */
  tellUser(from: string, text: string): void;
  warn(text: string): void;
  bill(path: string, provider: string, model: string, usage: Usage): void;
  announce(event: AgentEvent): void;
  announceRecovery(interrupted: string[]): void;
}

export interface Recollection {
  /** The ids of the mail in the member's transcript. */
  delivered: string[];
  /** What it has said in its present task, oldest first. */
  replies: string[];
  /** The model had ended its turn with the last of those. */
  answered: boolean;
}

/** Entries are Pi's, and the engine never looks inside one. */
export interface History extends Recollection {
  entries: object[];
  /** What could not be read. */
  loss?: string;
}

/** By path: what the Pi that has detached agents says of those that are unfinished. */
export type Doing = Record<string, { activity: string; needsUser: boolean }>;

export interface PastSession {
  id: string;
  folder: string;
  /** The folder that it ran in. */
  cwd?: string;
  /** As far as its journal could be read. */
  state: State;
  size: number;
  damage?: string;
  modifiedAt: number;
  /** A running Pi has it open. */
  inUse: boolean;
  /** Set if its agents were left to a headless Pi, and nobody has come back to them. `open` is the command for that. */
  detached?: { open: string; doing?: Doing };
  /** Throws if another Pi has it open. */
  remove(): void;
}

export interface Journal {
  /** For new work. Throws when the record cannot be written, and leaves the file as it was. */
  commit(record: JournalRecord): void;
  /** For what has happened anyway. It is written when there is room. */
  note(record: JournalRecord): void;
  /** Writes what is owed, and returns why that failed, if it did. */
  flush(): string | undefined;
}

/** One session's journal and transcripts. `id` is that of an agent's session. */
export interface Store extends Journal {
  readonly state: State;
  /** Undefined when nothing is saved. */
  readonly folder?: string;
  readonly readOnlyReason: string | undefined;
  /** What is on disk may differ from `state`, or have become writable, so that it is worth opening again. */
  readonly isStale: boolean;
  /** Why it is read only, if that is because the agents are in another Pi's hands, or were until that one left. */
  readonly elsewhere?: "open" | "detached" | "left";
  /** Undefined unless they are detached. */
  readonly doing?: Doing;
  /** Brings `state` up to what another Pi has written. Returns whether that was anything. */
  follow(): boolean;
  /** Adds an entry to a transcript, and returns the ids of the mail in it. */
  record(id: string, entry: object): string[];
  /** Starts a transcript with these entries, or throws. */
  seed(id: string, entries: object[]): void;
  read(agent: Agent, toAppend?: boolean): History;
  batchIn(entry: object): MailBatch | undefined;
  transcriptOf(id: string): string | undefined;
  release(id: string): void;
  /** Stores a text for a model or a script to read, and returns its file. */
  save(name: string, text: string): string;
  readSaved(file: string): string | undefined;
  /** This workspace's sessions that had agents, newest first. */
  pastSessions(): PastSession[] | undefined;
  close(): void;
}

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
  /** Those that an apply would change. */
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
  /** Of all the folder's files that git does not ignore. */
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
  /** These have markers in the folder, and are listed until they are resolved. */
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
  sandbox?: Sandbox;
  signal: AbortSignal;
}

/** An agent, for its checkpoints. */
export interface Stepper {
  /** Its path. */
  agent: string;
  cwd: string;
  /** It has a worktree of its own, in which all changes are its own anyway. */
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

/** Each agent's ports, and what its commands have left running. An agent is named by its id. */
export interface Processes {
  variablesFor(agent: string): Promise<Record<string, string>>;
  /** `group` is the command's process group, if something of that is still running. */
  commandEnded(agent: string, group: number | undefined): void;
  /** A few words on each. */
  list(agent: string): Promise<string[]>;
  isAnyLeft(agent: string): boolean;
  end(agent: string): Promise<void>;
}

/**
 * Agents' own copies of a repository. What a copy started from and what has been applied is kept in a private store, so
 * each method can be repeated after a crash, whatever the journal had time to say.
 */
export interface Workspaces {
  steps: Steps;
  processes: Processes;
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
  /** Gets a shell on the machine, copies the folder there, and runs the machine's set-up, as `setUp` does here. */
  place(worktree: Worktree, request: PlacementRequest): Promise<Placement>;
  /** Gets a shell there and gives it up again. Returns a few words on what it found. */
  tryMachine(machine: Machine, project: string): Promise<string>;
  /** Refuses, with what to install, unless a sandbox that reaches these hosts can start. */
  assertSandboxStarts(network: string[]): Promise<void>;
  /** Those of the files, named from a folder of its checkout, that a command in the sandbox could not write. */
  unwritable(sandbox: Sandbox, folder: string, files: string[]): Promise<string[]>;
  exists(path: string): boolean;
  /** Whether the folder is there. If so, it is marked as in use by this Pi. */
  claim(worktree: Worktree): Promise<boolean>;
  /** Saves the folder in the store. `written` count even if git ignores them. With `isQuick`, `unapplied` is as it was. */
  save(worktree: Worktree, written?: string[], isQuick?: boolean): Promise<Saved>;
  /** Runs a check in the folder. What only that does to ignored files is none of the agent's work. */
  checking<Verdict>(worktree: Worktree, check: () => Promise<Verdict>): Promise<Verdict>;
  /** Puts the origin's uncommitted work that has gone from the folder back, once. Returns the files. */
  putBack(worktree: Worktree, only?: string[]): Promise<string[]>;
  /** Makes the branches that the agent has named in the origin's repository, as of the last save. */
  bringHome(worktree: Worktree): Promise<Saved>;
  diff(worktree: Worktree): Promise<string>;
  /** What the store holds. It does not read the folder, so another Pi may be using that. */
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
  /** Deletes it for good. */
  drop(work: Pick<SavedWork, "id" | "store">): Promise<void>;
  list(cwd: string, isSpared: (work: SavedWork) => boolean): Promise<SavedWork[]>;
}

/** What a child is to be given for one task, as plain data. */
export interface LaunchPlan {
  path: string;
  role: string;
  runner: Spec["runner"];
  sessionId: string;
  parentSessionId: string;
  rootSessionId: string;
  cwd: string;
  /** The worktrees that lead from root's checkout to the one that it works in, outermost first. */
  copies: Pick<Worktree, "origin" | "folder" | "links">[];
  /** For every process that it starts. */
  variables: Record<string, string>;
  /** Whether it can change files, and so tells the supervisor of each step. */
  takesSteps: boolean;
  sandbox?: Sandbox;
  /** Where its `bash` and its check run. */
  machine?: string;
  /** `provider/id`. */
  model: string;
  thinking: Thinking;
  /** Every tool that it may have, the agent tools too. Nothing else is registered. */
  tools: string[];
  /** Those of them that its role names. It does not run if its extensions fail to give it one. */
  needed: string[];
  /** Whether the `git` among them is this package's tool, and not another extension's. */
  readOnlyGit: boolean;
  /** The roles that `spawn_agent` offers it. */
  roles: string;
  /** The machines that it offers. */
  machines: string[];
  /** In root's order. */
  extensions: ChosenExtension[];
  /** The conversion package's path, if it is among the extensions. */
  conversion?: string;
  /** The extension whose provider must be the child's own instance of it. */
  providerExtension?: string;
  compaction: object;
  /** Replaces Pi's own system prompt. */
  systemPrompt?: string;
  appendPrompt: string[];
  /** The names of root's skills that its prompt lists. */
  skills: string[];
  /** The skills that its prompt holds whole. One with no file is root's. */
  preloaded: { name: string; file?: string }[];
  /** What its `remember` tool writes to. */
  memory?: Memory;
  /** Its role's, after the `PreToolUse` hooks of the agents above it, which it must not get round. */
  hooks: (Hook & { isInherited: boolean })[];
  /** Undefined when nothing is saved. */
  transcript?: string;
  contextFiles: boolean;
  entries: object[];
}

/** What a child is given that is not plain data, and so cannot be in its plan. */
export interface Opening {
  /** Aborts when the task ends, which may be before the child is open. */
  stopped: AbortSignal;
  freeProcesses: () => number;
  /** For each tool call. */
  restraints: (root: RootSnapshot) => Restraints;
  /** Set if its commands run on another machine. */
  remoteShell?: RemoteShell;
}

export interface Runner {
  /** Resolves when another child may be opened without holding up the screen. */
  nextTurn(): Promise<unknown>;
  open(plan: LaunchPlan, channel: SupervisorChannel, opening: Opening): Promise<Child>;
  /** The entries that a fork starts with. Without `history`, it is a fork of root. */
  fork(history: object[] | undefined, turns: "all" | number): object[];
  /** About how many tokens a request with this history would have. */
  tokensIn(history: object[]): number;
  /** Has the agent's first task start with its parent's last request, so that the provider's cache is hit. */
  sharePrefix(parent: string, path: string): void;
  hasPrefix(path: string): boolean;
}

/** Runs something later, and returns a function that cancels that. */
export type After = (ms: number, run: () => void) => () => void;

export interface Ports {
  root: Root;
  runner: Runner;
  scripts: Scripts;
  workspaces: Workspaces;
  openStore(): Store;
  now(): number;
  after: After;
}
