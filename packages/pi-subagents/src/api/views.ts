// What a person is shown of the agents. Views are copies, and hold no sentence that was written for a model.
import type { Status, Totals } from "./agents.ts";

/** `null` is no limit. */
export interface Budget {
  cost: number | null;
  tokens: number | null;
}

export interface TreeView {
  now: number;
  size: number;
  counts: Record<Status, number>;
  /** How many agents are queued, running or waiting. */
  atWork: number;
  charged: { cost: number; tokens: number };
  /** The dollars in that for root's turns that mail started, and those that are estimates. */
  rootCost: number;
  estimatedCost: number;
  budget: Budget;
  /** Why the agents can only be looked at. Their statuses are then not live, unless they are elsewhere. */
  readOnlyReason?: string;
  /** Another Pi has them, and this one follows what it does. */
  isElsewhere: boolean;
  /** This Pi has let go of them, for another to go on with. */
  isHandedOver: boolean;
}

export interface WorktreeView {
  /** `none` means that it has changed nothing. */
  changes: "none" | "kept" | "applied" | "discarded" | "undone" | "branch";
  branch?: string;
  canUndo: boolean;
  /** What stopped the last apply. */
  problem?: "conflict" | "check";
  /** What an apply that is under way is doing. */
  activity?: string;
}

export interface AgentView {
  path: string;
  /** The shortest name or path that picks it out. */
  address: string;
  role: string;
  model: string;
  /** Where its commands run, if not here. */
  machine?: string;
  colour?: string;
  title: string;
  status: Status;
  isAtWork: boolean;
  isCutShort: boolean;
  /** It is paused or interrupted. */
  isResumable: boolean;
  /** It is resumable, cut short or errored. */
  canContinue: boolean;
  stoppedByUser: boolean;
  descendantsAtWork: number;
  /** A few words on what it is doing, or on why it stopped. */
  activity: string;
  needsUser: boolean;
  /** It is held up by a retry, a usage limit or a silence. */
  isStuck: boolean;
  /** What it is waiting for the user to answer. */
  question?: string;
  /** The user's messages that it has not read yet. */
  steering: string[];
  /** The reply that is streaming, and the latest output of the tool that is running. */
  streaming: string;
  output: string;
  createdAt: number;
  /** When it got its status. */
  since: number;
  totals: Totals;
  /** What its row shows: its own cost and time at work, or for a workflow those of its whole run. */
  shown: { cost: number; ms: number };
  changedFiles: number;
  /** It has no worktree, and its changes have been taken out of the files. */
  isUndone: boolean;
  /** What its commands have left running. */
  running: string[];
  worktree?: WorktreeView;
}

export interface MailView {
  kind: "NEW_TASK" | "MESSAGE" | "FINAL_ANSWER" | "NOTICE";
  from: string;
  status?: Status;
  isCutShort: boolean;
  stoppedByUser: boolean;
  /** What it says to a person: the answer, the cause of a stop, or the message. Empty if they know it already. */
  summary: string;
  /** What the model read. */
  text: string;
}

export interface TranscriptEntry {
  /** An entry of a Pi session. */
  entry: object;
  /** The mail in it, if any. */
  mail?: MailView[];
}

/** What matters most now. Working it out never looks through the finished agents. */
export interface Attention {
  /** The most pressing first. */
  agents: AgentView[];
  /** How many results wait for the user's next prompt. */
  unreadResults: number;
  /** The addresses of the stopped agents whose changes wait for a decision. */
  unapplied: string[];
  /** The agents that a budget or Pi's exit has stopped since the user's last prompt, and the limits that they need. */
  offer?: { paths: string[]; budget?: Partial<Budget> };
}

export interface Views {
  tree(): TreeView;
  /** `target` is a path or a name. */
  agent(target: string): AgentView;
  /** Each parent comes before its children. With `max`, those at work are kept first, then the resumable, then the newest. */
  agents(options?: { matching?: (path: string) => boolean; max?: number }): AgentView[];
  /** Whether `@name`, spelled exactly so, means an agent. */
  isAddress(name: string): boolean;
  attention(max: number): Attention;
  /** What each was asked to do, worded so that tasks that begin alike differ. */
  titles(paths: string[]): string[];
  /** The start of a completed agent's answer. */
  answer(path: string): string;
  /** It has a `file` once something is saved. */
  transcript(path: string): { entries: TranscriptEntry[]; loss?: string; file?: string };
  diff(path: string): Promise<string>;
  /** The listener is called often, so it must be cheap. Both return a function that ends the subscription. */
  onChange(listener: () => void): () => void;
  onEntry(listener: (path: string, entry: TranscriptEntry) => void): () => void;
}
