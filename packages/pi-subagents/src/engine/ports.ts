// What the engine needs from the world. pi/, storage/, workspaces/ and runners/ each provide one of these.
import type { AgentEvent, Usage } from "../api/agents.ts";
import type { JournalRecord } from "../core/events.ts";
import type { MailBatch } from "../core/mail-batches.ts";
import type { Role } from "../core/role.ts";
import type { Configuration, Place, Settings } from "../core/settings.ts";
import type { Spec, Thinking, Worktree } from "../core/spec.ts";
import type { Agent, State } from "../core/state.ts";
import type { ChosenExtension } from "../policy/extensions.ts";
import type { Models, RootSnapshot } from "../policy/snapshot.ts";
import type { Child, Dialog, SupervisorChannel } from "./channel.ts";

/** The session that the user talks to. */
export interface Root {
  readonly id: string;
  snapshot(): RootSnapshot;
  models(): Models;
  readConfiguration(previous: Configuration): Promise<Configuration>;
  /** The same with the roles as they are now, and with no higher limit. */
  rereadRoles(config: Configuration): Promise<Configuration>;
  /** Refuses a role whose rules another extension must enforce, and would not. */
  assertEnforceable(root: RootSnapshot, place: Place, role: Role, extensions: ChosenExtension[]): void;
  /** Gives MCP servers that are still connecting a while to bring their tools. */
  awaitServers(): Promise<void>;
  /** Waits out a reload, in the middle of which root's guards are not all there to be inherited. */
  ready(): Promise<unknown>;
  /** The ids of the mail in its session. */
  deliveredMail(): string[];
  hasUser(): boolean;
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
  /** Adds an entry to a transcript, and returns the ids of the mail in it. */
  record(id: string, entry: object): string[];
  /** Starts a transcript with these entries, or throws. */
  seed(id: string, entries: object[]): void;
  read(agent: Agent, toAppend?: boolean): History;
  batchIn(entry: object): MailBatch | undefined;
  release(id: string): void;
  /** Stores a text for a model or a script to read, and returns its file. */
  save(name: string, text: string): string;
  readSaved(file: string): string | undefined;
  /** This workspace's sessions that had agents, newest first. */
  pastSessions(): PastSession[] | undefined;
  close(): void;
}

export interface SavedWorktree {
  ref: string;
  folder?: string;
  /** Changed and not applied. */
  files: string[];
  /** When its last change was saved, in milliseconds since 1970. */
  at: number;
}

export interface Workspaces {
  create(
    options: { from: string; name: string; id: string; isGuarded: boolean; settings: Settings["worktree"] },
    signal?: AbortSignal,
  ): Promise<Worktree>;
  /** Brings a removed folder back. Returns the new record if it had to. */
  restore(worktree: Worktree, settings: Settings["worktree"], signal: AbortSignal): Promise<Worktree | undefined>;
  /** Saves the folder on its ref, and returns the files that differ. */
  save(worktree: Worktree): Promise<string[]>;
  diff(worktree: Worktree): Promise<string>;
  apply(worktree: Worktree): Promise<{ files: string[]; worktree: Worktree }>;
  /** Removes the folder. The ref stays. */
  remove(worktree: Worktree): Promise<void>;
  /** Removes both. */
  drop(cwd: string, ref: string): Promise<void>;
  /** `isHeld` means that a running Pi has used it. */
  list(cwd: string, isSpared: (ref: string, isHeld: boolean) => boolean): Promise<SavedWorktree[]>;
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
  /** `provider/id`. */
  model: string;
  thinking: Thinking;
  /** Every tool that it may have, the agent tools too. Nothing else is registered. */
  tools: string[];
  /** Those of them that its role names. It does not run without them. */
  needed: string[];
  /** Whether the `git` among them is this package's tool, and not another extension's. */
  readOnlyGit: boolean;
  /** The roles that `spawn_agent` offers it. */
  roles: string;
  /** In root's order. */
  extensions: ChosenExtension[];
  /** The conversion package's path, if it is among the extensions. */
  conversion?: string;
  compaction: object;
  /** Replaces Pi's own system prompt. */
  systemPrompt?: string;
  appendPrompt: string[];
  /** The names of root's skills that it gets. */
  skills: string[];
  contextFiles: boolean;
  entries: object[];
}

export interface Runner {
  /** Resolves when another child may be opened without holding up the screen. */
  nextTurn(): Promise<void>;
  /** `stopped` aborts when the task ends, which may be before the child is open. */
  open(plan: LaunchPlan, channel: SupervisorChannel, stopped: AbortSignal, freeProcesses: () => number): Promise<Child>;
  /** The entries that a fork starts with. Without `history`, it is a fork of root. */
  fork(history: object[] | undefined, turns: "all" | number): object[];
  /** Has the agent's first task start with its parent's last request, so that the provider's cache is hit. */
  sharePrefix(parent: string, path: string): void;
  hasPrefix(path: string): boolean;
}
