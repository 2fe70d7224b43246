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
  /** The git ref that keeps its changes, in `store`. */
  ref: Type.String(),
  /** The user's git directory, also when the origin is another agent's copy. Not in version 1. */
  repository: Type.Optional(Type.String()),
  /** The private git repository that keeps its work. Not in versions 1 and 2. */
  store: Type.Optional(Type.String()),
  /** Only in a linked worktree from version 1: the commit that holds the origin's files as they were at the start. */
  base: Type.Optional(Type.String()),
  /** Ignored paths, relative to `folder`, that are symlinks into the origin. */
  links: Type.Array(Type.String()),
  /** The first few paths that the origin has and the folder lacks. A folder ends in a slash. */
  absent: Type.Optional(Type.Array(Type.String())),
  /**
   * Why the worktree has no folder: it is `unbuilt`, or its changes were dealt with. Until a new folder is set up,
   * whatever is in that place is not the agent's work.
   */
  removed: Type.Optional(Type.Enum(["unbuilt", "apply", "discard", "branch", "undo"])),
  /** With `removed: "branch"`. */
  branch: Type.Optional(Type.String()),
  /** Some of the agent's work is in the origin's files, and can be undone. */
  hasLanded: Type.Optional(Type.Boolean()),
  /** The agent's branches and stash entries with work that is not in its files, each with its commit. */
  aside: Type.Optional(Type.Array(Type.String())),
  /** The first few files in which the agent dropped uncommitted work, which stays in the origin. */
  dropped: Type.Optional(Type.Array(Type.String())),
  /** The first few files that the agent changed and no apply brings, because git ignores them or they are too large. */
  unapplied: Type.Optional(Type.Array(Type.String())),
  /** The branches that the agent named, and that are in the origin's repository. */
  branches: Type.Optional(Type.Array(Type.String())),
  /** Where the origin had moved to when an apply was refused for that reason. The next apply there goes ahead. */
  movedTo: Type.Optional(Type.String()),
  /** A digest of the folder's files when they last passed the agent's check. */
  passed: Type.Optional(Type.String()),
  /** What stopped the last apply, for its author to fix. */
  problem: Type.Optional(Type.Object({ conflicts: Type.Array(Type.String()), check: Type.Optional(Type.String()) })),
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
  runner: Type.Enum(["in-process", "process", "script"]),
  /** What the role and the call asked for. The settings' `taskBudget` applies as well. */
  budget: TaskBudget,
  /** Where the agent works, relative to where its parent does. */
  cwd: Type.Optional(Type.String()),
  worktree: Type.Optional(Worktree),
  /** Where its commands run, and those of every agent below it. */
  machine: Type.Optional(Type.String()),
  /** The agent has a shell or a check, so it starts only when its machine has room. */
  needsSlot: Type.Optional(Type.Boolean()),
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
