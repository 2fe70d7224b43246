// What passes between the supervisor and a child. It is all plain data with a schema, so a child need not share this
// process or this machine.
import { type Static, type TLiteral, type TObject, type TProperties, Type } from "typebox";
import type { Execute } from "../api/agents.ts";
import { Spend } from "../core/events.ts";
import type { MailBatch } from "../core/mail-batches.ts";

const [text, number, { Optional }] = [Type.String(), Type.Number(), Type];

const report = <Name extends string, Fields extends TProperties>(
  type: Name,
  fields: Fields,
): TObject<{ type: TLiteral<Name> } & Fields> => Type.Object({ type: Type.Literal(type), ...fields });

export const Report = Type.Union([
  report("spent", { spend: Spend, provider: text, model: text }),
  // What the child is doing now, for people.
  report("activity", { text, isStalled: Optional(Type.Boolean()) }),
  // A tool call or a check begins, and ends. `text` describes it for people.
  report("call", { id: text, text }),
  report("returned", { id: text }),
  // The latest output of the tool that is running.
  report("output", { text }),
  // The text of the reply that is streaming, and of one that is complete.
  report("text", { text }),
  report("replied", { text }),
  // A finished call of the model's. Equal calls with equal results have equal signatures. Only waits have `waitedMs`.
  report("tool", { signature: text, waitedMs: Optional(number) }),
  report("wrote", { file: text }),
  report("read", { file: text }),
  // A command has ended. `group` is its process group, if something of that is still running.
  report("exited", { group: Optional(Type.Integer({ minimum: 2 })) }),
  // `limited` means that the provider asked for the delay, so that it binds other children too.
  report("retry", { ms: number, limited: Type.Boolean() }),
  // The provider will take no request for a while: `ms`, if it has said how long.
  report("refused", { why: Type.Enum(["quota", "login"]), text, ms: Optional(number) }),
  // The provider has failed, through all of Pi's retries.
  report("outage", { text }),
  report("compacted", {}),
  // The tools that it can use now, which are the ceiling for its own children.
  report("tools", { names: Type.Array(text) }),
  // One of its dialogs has opened (1) or closed (-1).
  report("dialog", { change: number, title: Optional(text) }),
  report("warning", { text }),
  // Pi has done something that no promise can be kept with. `text` is what every refusal says from then on.
  report("incompatible", { text }),
]);
export type Report = Static<typeof Report>;

const dialog = { title: text, timeout: Optional(number) };
export const Dialog = Type.Union([
  Type.Object({ method: Type.Literal("select"), options: Type.Array(text), ...dialog }),
  Type.Object({ method: Type.Literal("confirm"), message: text, ...dialog }),
  Type.Object({ method: Type.Enum(["input", "editor"]), text: Optional(text), ...dialog }),
]);
export type Dialog = Static<typeof Dialog>;

/** `isOutage` means that the error is the provider's, and has outlasted Pi's retries. */
export const Outcome = Type.Object({ text, error: Optional(text), isOutage: Optional(Type.Boolean()) });
export type Outcome = Static<typeof Outcome>;

/** `blocked` is a guard's refusal, which another try would not change. */
export const CheckResult = Type.Object({ result: Type.Enum(["passed", "failed", "blocked"]), output: text });
export type CheckResult = Static<typeof CheckResult>;

/** A tool call that may change files. `files` are a file tool's, and `overwrites` means that it replaces them whole. */
export const Step = Type.Object({
  id: text,
  isOver: Type.Boolean(),
  files: Optional(Type.Array(text)),
  overwrites: Optional(Type.Boolean()),
});
export type Step = Static<typeof Step>;

export interface CommandOptions {
  /** Output waits for a promise that this returns. */
  onData(this: void, data: Buffer): unknown;
  signal?: AbortSignal;
  /** In seconds. */
  timeout?: number;
}

/** Runs a command as Pi's `bash` tool expects: it rejects with `aborted` or `timeout:<seconds>`. */
export type Exec = (command: string, cwd: string, options: CommandOptions) => Promise<{ exitCode: number | null }>;

/** A child's line to the supervisor. Calls take effect in the order they are made. */
export interface SupervisorChannel {
  /**
   * Comes before every model request, which will have about `tokens` of input, and waits for its turn. `mail` means go,
   * and that there is mail to fetch.
   */
  admit(tokens: number): Promise<"go" | "mail" | "stop">;
  /** The unread mail, in about `room` bytes. It stays unread until an entry that has it is recorded. */
  fetch(room: number): Promise<MailBatch[]>;
  /** Mail that the child has fetched before, in at most `room` bytes. What is cut is saved in files. */
  shorten(text: string, room: number): Promise<string>;
  /** Stores an entry that the child's session has appended. */
  record(entry: object): void;
  report(report: Report): void;
  /** Comes before and after a step. Returns why it must not begin, or what the model must hear of its end. */
  step(step: Step): Promise<string | undefined>;
  /** Runs a shell command through its workspace, for a workspace whose shell the child cannot start itself. */
  exec: Exec;
  /** Gives a command as this child. */
  execute: Execute;
  ask(dialog: Dialog, signal?: AbortSignal): Promise<string | boolean | undefined>;
}

/** A child's open session. It lasts for one task. */
export interface Child {
  /** Works on the unread mail until the model stops. */
  run(): Promise<Outcome>;
  /** Runs a shell command as a `bash` call of this child would. */
  check(command: string): Promise<CheckResult>;
  /** Returns why a part of its session rejects the answer, if one does. */
  review(answer: string): Promise<string | undefined>;
  /** Stops whatever is running and frees the session, in bounded time. It never rejects. */
  close(): Promise<void>;
}
