// What each command takes. A model is sent these descriptions in every request, so each word must earn its place.
import { type Static, Type } from "typebox";

const { Optional } = Type;
const text = (description?: string): Type.TString => Type.String(description ? { description } : {});
const choice = <const Values extends string[]>(values: Values, description: string): Type.TUnsafe<Values[number]> =>
  Type.Unsafe({ type: "string", enum: values, description });
const amount = Optional(Type.Number());

const target = text("Name or path");
const changes = Optional(choice(["keep", "apply", "discard", "branch"], "For its worktree; default keep"));
const task = {
  message: text("The task: goal, files, constraints, what to report"),
  task_name: Optional(text("Short, a-z0-9_")),
  agent_type: Optional(text("A role")),
  model: Optional(text("Usually omit")),
  reasoning_effort: Optional(text("off, minimal, low, medium, high, xhigh or max")),
  fork_turns: Optional(text("Your turns to copy: none (default), all, or a number")),
  isolation: Optional(choice(["worktree", "none"], "worktree: it edits its own git copy; merge with close_agent")),
  machine: Optional(text("Runs its commands there, in a worktree")),
  cwd: Optional(text("Subfolder to start in")),
  budget: Optional(
    Type.Object(
      { turns: amount, cost: amount, tokens: amount, minutes: amount },
      { description: "Limits; cost in USD" },
    ),
  ),
  check: Optional(text("Shell command that must pass for it to finish")),
  output_schema: Optional(
    Type.Unsafe<Record<string, unknown>>({ type: "object", description: "JSON Schema for its answer" }),
  ),
};

export const ARGUMENTS = {
  spawn: Type.Object(task),
  run: Type.Object({
    ...task,
    changes,
    reuse: Optional(
      Type.Boolean({ description: "Same arguments again return the stored result or continue the agent" }),
    ),
  }),
  send: Type.Object({ target, message: text() }),
  followUp: Type.Object({ target, message: text(), model: Optional(text("Moves it to this one")) }),
  wait: Type.Object({
    targets: Optional(Type.Array(Type.String(), { description: "Default: all your agents" })),
    until: Optional(choice(["any", "all"], "Default any")),
    timeout_ms: Optional(Type.Number({ description: "Default 600000" })),
  }),
  list: Type.Object({ path_prefix: Optional(text()), roles: Optional(text("Search roles and models")) }),
  interrupt: Type.Object({ target }),
  close: Type.Object({ target, changes }),
  stats: Type.Object({ target: Optional(target) }),
};

export type Command = keyof typeof ARGUMENTS;
export type Arguments<Name extends Command> = Static<(typeof ARGUMENTS)[Name]>;
