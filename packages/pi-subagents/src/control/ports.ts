// What the supervisor needs from the world, and what passes between it and a child. All that crosses a `Link` or a
// `Child` is plain data, so a child need not share this process or this machine.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { JournalRecord, Spend } from "../core/events.ts";
import type { Letter } from "../core/letters.ts";
import type { Agent, Env } from "../core/state.ts";

export type Report =
  | { type: "spent"; spend: Spend; provider: string; model: string }
  /** What it is doing now, for people. */
  | { type: "activity"; text: string }
  /** A tool call or a check begins. `text` describes it for people. */
  | { type: "call"; id: string; text: string }
  | { type: "returned"; id: string }
  /** The text of a reply that is complete. */
  | { type: "replied"; text: string }
  /** The text of the reply that is streaming. */
  | { type: "text"; text: string }
  /** The latest output of the tool that is running. */
  | { type: "output"; text: string }
  /** A finished call of the model's. Equal calls with equal results have equal signatures. Only waits have `waitedMs`. */
  | { type: "tool"; signature: string; waitedMs?: number }
  | { type: "wrote"; file: string }
  /** `limited` means that the provider asked for the delay, so that it binds other children too. */
  | { type: "retry"; ms: number; limited: boolean }
  | { type: "compacted" }
  /** The tools that it can use now, which are the ceiling for its own children. */
  | { type: "tools"; names: string[] }
  | { type: "warning"; text: string };

export type Dialog = { timeout?: number } & (
  | { method: "select"; title: string; options: string[] }
  | { method: "confirm"; title: string; message: string }
  | { method: "input" | "editor"; title: string; text?: string }
);

/** A child's line to the supervisor. Calls take effect in the order they are made. */
export interface Link {
  /** Comes before every model request, and waits for a slot. `mail` means go, and that there is mail to fetch. */
  admit(): Promise<"go" | "mail" | "stop">;
  /** The unread mail, in about `room` bytes. It stays unread until an entry that holds it is recorded. */
  fetch(room: number): Promise<Letter[]>;
  /** Every entry that its session appends. */
  record(entry: SessionEntry): void;
  report(report: Report): void;
  /** Runs one of the agent tools as this child. */
  call(tool: string, args: unknown, signal?: AbortSignal): Promise<unknown>;
  ask(dialog: Dialog, signal?: AbortSignal): Promise<string | boolean | undefined>;
}

export interface Outcome {
  text: string;
  error?: string;
}

export interface CheckResult {
  /** `blocked` is a guard's refusal, which another try would not change. */
  result: "passed" | "failed" | "blocked";
  output: string;
}

/** A child's open Pi session. It lasts for one task. */
export interface Child {
  /** Works on the unread mail until the model stops. */
  run(): Promise<Outcome>;
  /** Runs a shell command as a `bash` call of this child would. */
  check(command: string): Promise<CheckResult>;
  /** Stops whatever is running and frees the session, in bounded time. It never rejects. */
  close(): Promise<void>;
}

export interface Journal {
  /** Throws when the record cannot be written, and leaves the file as it was. */
  append(record: JournalRecord): void;
}

export interface Ports {
  env(): Env;
  /** Returns a function that cancels the timer. */
  after(ms: number, run: () => void): () => void;
  journal: Journal;
  /** Stores a text for a model or a script to read, and returns its file. */
  save(name: string, text: string): string;
  /** `stopped` aborts when the task ends, which may be before the child is open. */
  open(agent: Agent, link: Link, stopped: AbortSignal): Promise<Child>;
  /** Frees what was held for the agent while it worked. */
  release(agent: Agent): void;
  /** Adds the entry to the agent's transcript, and returns the ids of the mail in it. */
  record(agent: Agent, entry: SessionEntry): string[];
  /** Saves the agent's worktree, and returns the files that differ. */
  saveChanges(agent: Agent): Promise<string[]>;
  /** What is wrong with an answer that must meet the schema, if anything. */
  violation(schema: Record<string, unknown>, answer: string): string | undefined;
  call(caller: string, tool: string, args: unknown, signal?: AbortSignal): Promise<unknown>;
  /** Resolves to `nobody` when there is no user to ask. */
  ask(path: string, dialog: Dialog, signal: AbortSignal): Promise<{ answer?: string | boolean } | "nobody">;
  hasUser(): boolean;
  /** Whether root will read no mail before the user's next prompt, as after Esc. */
  isRootHushed(): boolean;
  /** Shows the user an agent's message. */
  tellUser(from: string, text: string): void;
  bill(path: string, report: Report & { type: "spent" }): void;
  warn(text: string): void;
}
