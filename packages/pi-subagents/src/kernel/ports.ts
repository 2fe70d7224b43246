// What the kernel needs from the world: `Root` from pi/, `Store` from storage/ and `Runner` from child/.
import type { AgentEvent, Usage } from "../api/agents.ts";
import type { JournalRecord } from "../core/events.ts";
import type { MailBatch } from "../core/mail-batches.ts";
import type { Role } from "../core/role.ts";
import type { Configuration, Place } from "../core/settings.ts";
import type { Spec, Thinking, Worktree } from "../core/spec.ts";
import type { Agent, State } from "../core/state.ts";
import type { Restraints } from "../policy/capabilities.ts";
import type { ChosenExtension } from "../policy/extensions.ts";
import type { ModelInfo, Models, RootSnapshot } from "../policy/snapshot.ts";
import type { Child, Dialog, SupervisorChannel } from "./channel.ts";

/** The session that the user talks to. */
export interface Root {
  readonly id: string;
  snapshot(): RootSnapshot;
  models(): Models;
  /** `key` is `provider/id`. */
  model(key: string): ModelInfo | undefined;
  readConfiguration(previous: Configuration): Promise<Configuration>;
  /** The configuration with the roles as they are now, and with no higher limit. */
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
  /** The ids of the mail in root's session. */
  deliveredMail(): string[];
  hasUser(): boolean;
  isProjectTrusted(): boolean;
  /** Pi's `shellPath` and `shellCommandPrefix`. */
  shell(): { path?: string; commandPrefix?: string };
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
  /** What the agent has said in its present task, oldest first. */
  replies: string[];
  /** The model had ended its turn with the last of those. */
  answered: boolean;
}

/** Entries are Pi's, and the kernel never looks inside one. */
export interface History extends Recollection {
  entries: object[];
  /** What could not be read. */
  loss?: string;
}

/** By path: what the Pi that has detached agents says of those that are unfinished. */
export type Doing = Record<string, { activity: string; needsUser: boolean; isStuck?: boolean }>;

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
  /** A running Pi has the session open. */
  inUse: boolean;
  /** Set if its agents were left to a headless Pi, and nobody has come back to them. `open` is the command for that. */
  detached?: { open: string; doing?: Doing };
  /** Throws if another Pi has it open. */
  remove(): void;
}

export interface Journal {
  /** Records new work. Throws when the record cannot be written, and leaves the file as it was. */
  recordOrRefuse(record: JournalRecord): void;
  /** Records what has happened anyway. The record is written when there is room. */
  recordFact(record: JournalRecord): void;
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
  /**
   * Why the store is read only, if that is because the agents are in another Pi's hands, or were until that one left.
   */
  readonly elsewhere?: "open" | "detached" | "left";
  /** Undefined unless the agents are detached. */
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

/** What a child is to be given for one task, as plain data. A feature adds fields of its own to this interface. */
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
  isSandboxed: boolean;
  /** Its commands' `$TMPDIR`, if that is not the usual one. */
  tempFolder?: string;
  /** `provider/id`. */
  model: string;
  thinking: Thinking;
  /** Every tool that it may have, the agent tools too. Nothing else is registered. */
  tools: string[];
  /** Those of `tools` that its role names. The child does not run if its extensions fail to give it one. */
  needed: string[];
  /** Those of `tools` that this package gives it itself, besides the agent tools. */
  ownTools: string[];
  /** The roles that `spawn_agent` offers it. */
  roles: string;
  /** The machines that `spawn_agent` offers it. */
  machines: string[];
  /** In root's order. */
  extensions: ChosenExtension[];
  /** The extensions whose provider must be the child's own instance of it. */
  ownProviders: string[];
  compaction: object;
  /** Replaces Pi's own system prompt. */
  systemPrompt?: string;
  appendPrompt: string[];
  /** The names of root's skills that its prompt lists. */
  skills: string[];
  /** The skills that its prompt has in full. One with no file is root's. */
  preloaded: { name: string; file?: string }[];
  /** Undefined when nothing is saved. */
  transcript?: string;
  contextFiles: boolean;
  entries: object[];
}

/** What a child is given that is not plain data, and so cannot be in its plan. */
export interface Opening {
  /** Aborts when the task ends, which may be before the child is open. */
  stopped: AbortSignal;
  /** How root restrains the child now. It is asked for each tool call. */
  restraints: (root: RootSnapshot) => Restraints;
}

export interface Runner {
  /** Resolves when another child may be opened without stalling the screen. */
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

export interface Clock {
  now(this: void): number;
  after: After;
}
