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

/** Each command as a tool, in the order that a model is told of them. */
export const TOOLS: Record<Command, [name: string, description: string]> = {
  spawn: [
    "spawn_agent",
    "Start a background agent. Delegate work that can run in parallel or would flood your context; do small things yourself. It has none of your context by default, so brief it fully, and give parallel writers separate files. Its result comes as a FINAL_ANSWER message, even after your turn ends.",
  ],
  send: [
    "send_message",
    "Queue a message for an agent's next step; it starts no turn. To ask, send it, then wait_agent with it in targets.",
  ],
  followUp: ["followup_task", "Give an agent below you a new task, or continue a stopped one. It keeps its history."],
  wait: [
    "wait_agent",
    "Block until results, a message for you or user input arrive; they follow this call's result. Use it when idle. Never poll.",
  ],
  list: ["list_agents", "List agents and their status."],
  interrupt: ["interrupt_agent", "Stop an agent and those below it; they can be continued. Returns partial output."],
  close: [
    "close_agent",
    "Retire an agent and those below it, and settle its changes. Finished agents need no closing.",
  ],
  stats: ["chimera_stats", "Usage, cost and budget left, of all agents or a subtree."],
  run: [
    "run_agent",
    "Spawn a child agent, wait for it, and return its result to the script. Check `status`: only `completed` is success. Run many with Promise.all.",
  ],
};
