// Everything that can happen to a tree. These are the journal's records, so their shape is a stored format.
import { type Static, type TLiteral, type TObject, type TProperties, type TString, Type } from "typebox";
import { Spec, TreeBudget, Worktree } from "./spec.ts";

const StatusField = Type.Enum([
  "queued",
  "running",
  "waiting",
  "paused",
  "interrupted",
  "completed",
  "errored",
  "closed",
]);

/**
 * Why a task stopped, where a rule depends on it. `budget` is the tree's; `exit` is Pi quitting or dying. A task that
 * completed has one only if a budget cut it short. `provider` is a usage limit or an expired login, and is also on an
 * agent that has been put back in the queue for one. `dialog` is on one that is queued until a user is there to ask.
 * `check` is on one that errored because its check kept failing.
 */
export type Reason = "budget" | "task-budget" | "loop" | "user" | "exit" | "provider" | "dialog" | "check";
// A later release may add reasons, and no rule here depends on those.
const Reason = Type.Unsafe<Reason>(Type.String());

const UsageField = Type.Object({
  input: Type.Number(),
  output: Type.Number(),
  cache_read: Type.Number(),
  cache_write: Type.Number(),
  cost: Type.Number(),
});

const Mail = Type.Object({
  id: Type.String(),
  /** A `NOTICE` is from this extension, and has no envelope. It is `from` root, or the agent whose task it is about. */
  kind: Type.Enum(["NEW_TASK", "MESSAGE", "FINAL_ANSWER", "NOTICE"]),
  from: Type.String(),
  text: Type.String(),
  /** How the task ended, on a `FINAL_ANSWER`. */
  status: Type.Optional(StatusField),
  cause: Type.Optional(Type.String()),
  /** The first of the files that the task changed, and how many there are. */
  files: Type.Optional(Type.Array(Type.String())),
  fileCount: Type.Optional(Type.Number()),
  /** What the task left running, and the uncommitted work that it removed. */
  warnings: Type.Optional(Type.Array(Type.String())),
  /** Says that the task moved to a fallback model. */
  moved: Type.Optional(Type.String()),
  /** What a notice says to the user, if that is not `text`. */
  forUser: Type.Optional(Type.String()),
  /** Why the task ended, or on a notice, the budget that the agent is told to wrap up for. */
  reason: Type.Optional(Reason),
  /** A `result` or a `roster` is put into words when it is delivered. The `text` of a result is the answer alone. */
  topic: Type.Optional(Type.String()),
  /** Quiet mail does not wake an idle root. */
  quiet: Type.Optional(Type.Boolean()),
  /** The file that has the whole text, when `text` is cut. */
  file: Type.Optional(Type.String()),
});
export type Mail = Static<typeof Mail>;

export const Spend = Type.Object({
  usage: UsageField,
  /** `turn` counts against the task's turns; `request` is a failed or compaction request; `tool` is no request. */
  source: Type.Enum(["turn", "request", "tool"]),
  toolCalls: Type.Number(),
  /** The provider did not say what the request used. */
  estimated: Type.Optional(Type.Boolean()),
  /** Paid for by a flat-rate login, so that its cost does not count against a budget. */
  free: Type.Optional(Type.Boolean()),
});
export type Spend = Static<typeof Spend>;

/** A message that has had no reply yet. */
const Question = Type.Object({
  from: Type.String(),
  /** A path, or `user`. */
  to: Type.String(),
  text: Type.String(),
  mailId: Type.String(),
  /** The sender's turn in which it was sent. */
  turn: Type.Number(),
  /** Whether its sender's waits have been for its reply. Undefined until the sender waits. */
  awaited: Type.Optional(Type.Boolean()),
  /** The recipient's turn ended after it read the question. */
  ignored: Type.Optional(Type.Boolean()),
});
export type Question = Static<typeof Question>;

/** What an agent waits for: mail, as the `wait` command does, or the end of all its children. */
const SavedWait = Type.Object({
  path: Type.String(),
  for: Type.Enum(["mail", "children"]),
  targets: Type.Optional(Type.Array(Type.String())),
  all: Type.Optional(Type.Boolean()),
});
export type SavedWait = Static<typeof SavedWait>;

function event<Name extends string, Fields extends TProperties>(
  type: Name,
  fields: Fields,
): TObject<{ type: TLiteral<Name>; path: TString } & Fields> {
  return Type.Object({ type: Type.Literal(type), path: Type.String({ pattern: "^/root(/[a-z0-9_]+)*$" }), ...fields });
}

const Event = Type.Union([
  event("spawned", { spec: Spec }),
  event("task", { by: Type.String(), title: Type.Optional(Type.String()), input: Type.Optional(Type.String()) }),
  event("status", {
    status: StatusField,
    reason: Type.Optional(Reason),
    cause: Type.Optional(Type.String()),
    answerFile: Type.Optional(Type.String()),
  }),
  event("mail", { mail: Mail }),
  event("read", { ids: Type.Array(Type.String()) }),
  event("spent", { spend: Spend }),
  // A request of root's, in a turn that mail started.
  event("woken", { spend: Spend }),
  // `cause` is why it fell back. A move that somebody asked for has none.
  event("model", { model: Type.String(), thinking: Spec.properties.thinking, cause: Type.Optional(Type.String()) }),
  event("compacted", {}),
  // `undone` says whether the steps of an agent with no worktree are now out of the files.
  event("changed", {
    files: Type.Array(Type.String()),
    all: Type.Optional(Type.Boolean()),
    undone: Type.Optional(Type.Boolean()),
  }),
  event("worktree", { worktree: Worktree }),
  // Every session is closed between two steps, and the next Pi may go on from here.
  event("handed", { waits: Type.Array(SavedWait), questions: Type.Array(Question) }),
  event("budget", { budget: TreeBudget }),
  event("role", { key: Type.String(), role: Type.Record(Type.String(), Type.Unknown()), trust: Type.String() }),
]);
export type Event = Static<typeof Event>;

export const EVENT_TYPES: string[] = Event.anyOf.map(({ properties }) => properties.type.const);

/** The events of one decision, which happen together or not at all. `at` is in milliseconds since 1970. */
export const JournalRecord = Type.Object({ at: Type.Number(), events: Type.Array(Event) });
export type JournalRecord = Static<typeof JournalRecord>;
