// What is fixed about an agent when it is spawned.
import { type Static, Type } from "typebox";

export const THINKING_LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type Thinking = (typeof THINKING_LEVELS)[number];

export type ForkTurns = "none" | "all" | number;

export const Limit = Type.Union([Type.Number({ minimum: 0 }), Type.Null()]);

/** An absent or null key is no limit. */
export const TaskBudget = Type.Object({
  turns: Type.Optional(Limit),
  cost: Type.Optional(Limit),
  tokens: Type.Optional(Limit),
  minutes: Type.Optional(Limit),
});
export type TaskBudget = Static<typeof TaskBudget>;

export const TreeBudget = Type.Object({ cost: Type.Optional(Limit), tokens: Type.Optional(Limit) });
export type TreeBudget = Static<typeof TreeBudget>;

export interface Limits {
  concurrency: number;
  processes: number;
  agents: number;
  depth: number;
}

export const Worktree = Type.Object({
  /** The top folder of the checkout that it was made from, and that `apply` writes to. */
  origin: Type.String(),
  /** Its own top folder. */
  folder: Type.String(),
  /** Where the agent works: `folder`, or the subfolder that its parent works in. */
  cwd: Type.String(),
  /** The git ref that keeps its changes. */
  ref: Type.String(),
  /** The commit that holds the origin's files as they were at the start. */
  base: Type.String(),
  /** Ignored paths, relative to `folder`, that are symlinks into the origin. */
  links: Type.Array(Type.String()),
  /** Why its folder was removed. Until a new one is set up, whatever is in that place is not the agent's work. */
  removed: Type.Optional(Type.Enum(["apply", "discard"])),
});
export type Worktree = Static<typeof Worktree>;

export const Spec = Type.Object({
  /** The id of its Pi session, which also names its transcript. */
  id: Type.String({ pattern: "^[\\w-]+$" }),
  role: Type.String(),
  /** Names the `role` event that holds the role as it was at the spawn. Agents from version 1 have none. */
  roleKey: Type.Optional(Type.String()),
  /** `provider/id`. */
  model: Type.String(),
  thinking: Type.Enum(THINKING_LEVELS),
  runner: Type.Enum(["in-process", "process"]),
  /** What the role and the call asked for. The settings' `taskBudget` applies as well. */
  budget: TaskBudget,
  worktree: Type.Optional(Worktree),
  check: Type.Optional(Type.String()),
  schema: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  /** A hash of the `run_agent` arguments, by which `reuse` finds the agent again. */
  key: Type.Optional(Type.String()),
});
export type Spec = Static<typeof Spec>;

/** A model's id can have slashes of its own. */
export function splitModel(key: string): [provider: string, id: string] {
  const slash = key.indexOf("/");
  return [key.slice(0, slash), key.slice(slash + 1)];
}
