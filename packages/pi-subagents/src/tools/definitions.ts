// The agent tools as a model sees them. Every character here is in every request, so each must earn its place.
import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { type Static, Type } from "typebox";
import { readArguments } from "./arguments.ts";
import { withNullableOptionals } from "./strict-mode.ts";

const { Optional } = Type;
const text = (description?: string): Type.TString => Type.String(description ? { description } : {});
const choice = <const Values extends string[]>(values: Values, description: string): Type.TUnsafe<Values[number]> =>
  Type.Unsafe({ type: "string", enum: values, description });
const amount = Optional(Type.Number());

const target = text("Agent name or path");
const changes = Optional(choice(["keep", "apply", "discard"], "For its worktree; default keep"));
const spawnArguments = {
  message: text("The task: goal, files, constraints, what to report"),
  task_name: Optional(text("Short, a-z0-9_")),
  agent_type: Optional(text("A role")),
  model: Optional(text("Default: the role's, else yours")),
  reasoning_effort: Optional(text("off, minimal, low, medium, high, xhigh or max")),
  fork_turns: Optional(text("Your context to copy: none (default), all, or a number of turns")),
  isolation: Optional(choice(["worktree", "none"], "worktree: it edits its own git copy; merge with close_agent")),
  budget: Optional(
    Type.Object(
      { turns: amount, cost: amount, tokens: amount, minutes: amount },
      { description: "Limits; cost in USD" },
    ),
  ),
  check: Optional(text("Shell command that must pass before its answer counts")),
  // Strict mode allows an object only the keys that are declared, so there a schema could only ever be `{}`.
  output_schema: Optional(text("JSON Schema for its answer, as text")),
};

const TOOLS = {
  spawn_agent: {
    description:
      "Start a child agent in the background. Delegate independent work that can run in parallel or would flood your context; do small things yourself. It has none of your context by default, so brief it fully, and give parallel writers separate files. Returns at once; its result comes to you as a FINAL_ANSWER message, even after your turn ends.",
    parameters: Type.Object(spawnArguments),
  },
  send_message: {
    description:
      "Queue a message for an agent's next step; it starts no turn. To ask, send it, then wait_agent with it in targets.",
    parameters: Type.Object({ target, message: text() }),
  },
  followup_task: {
    description: "Give an agent below you a new task, or continue a stopped one. It keeps its history.",
    parameters: Type.Object({ target, message: text() }),
  },
  wait_agent: {
    description:
      "Block until results, a message for you or user input arrive; they follow this call's result. Use it when you have nothing else to do. Never poll.",
    parameters: Type.Object({
      targets: Optional(Type.Array(Type.String(), { description: "Default: all your agents" })),
      until: Optional(choice(["any", "all"], "Default any")),
      timeout_ms: Optional(Type.Number({ description: "Default 600000" })),
    }),
  },
  list_agents: {
    description: "List agents with their status and activity.",
    parameters: Type.Object({ path_prefix: Optional(text()) }),
  },
  interrupt_agent: {
    description: "Stop an agent and its descendants; they can be continued. Returns its partial output.",
    parameters: Type.Object({ target }),
  },
  close_agent: {
    description:
      "Stop and retire an agent and its descendants, and settle its worktree. Finished agents need no closing.",
    parameters: Type.Object({ target, changes }),
  },
  chimera_stats: {
    description: "Usage, cost and remaining budget of all agents, or of one subtree.",
    parameters: Type.Object({ target: Optional(target) }),
  },
  run_agent: {
    description:
      "Spawn a child agent, wait for it, and return its result to the script. Check `status`: only `completed` is success. Run many with Promise.all.",
    parameters: Type.Object({
      ...spawnArguments,
      output_schema: Optional(
        Type.Unsafe<Record<string, unknown>>({ type: "object", description: "JSON Schema for its answer" }),
      ),
      changes,
      reuse: Optional(
        Type.Boolean({ description: "Same arguments again return the stored result or continue the agent" }),
      ),
    }),
  },
};

const RUN_RESULT = Type.Object({
  task_name: text(),
  status: text(),
  answer: text("The answer, or the cause and any partial output"),
  value: Optional(Type.Unknown({ description: "The answer parsed, with output_schema" })),
  changed_files: Type.Array(Type.String()),
  usage: Type.Record(Type.String(), Type.Number()),
  messages: Optional(Type.Array(Type.String())),
  check_passed: Optional(Type.Boolean()),
  cut_short: Optional(text("Set when a budget made it answer early: why, and how to continue it")),
});

export type ToolName = keyof typeof TOOLS;
export type Arguments<Name extends ToolName> = Static<(typeof TOOLS)[Name]["parameters"]>;
export type Call = (tool: string, args: unknown, signal?: AbortSignal) => Promise<unknown>;

// Pi serialises every declaration several times for each request, which is quicker with plain data.
const DECLARED = Object.entries(JSON.parse(JSON.stringify(TOOLS)) as typeof TOOLS).map(([name, tool]) => ({
  name,
  description: tool.description,
  parameters: name === "run_agent" ? tool.parameters : withNullableOptionals(tool.parameters),
  argumentNames: Object.keys(tool.parameters.properties),
}));

/** The same for root and for children. Root's `roles` can change, so Pi asks for them whenever it builds a request. */
export function defineTools(call: Call, roles: string | (() => string)): ToolDefinition[] {
  return DECLARED.map(({ name, description, parameters, argumentNames }) => ({
    name,
    label: name,
    description: name === "spawn_agent" && typeof roles === "string" ? `${description}\n${roles}` : description,
    parameters,
    exposure: "model-only",
    prepareArguments: (args) => readArguments(name, args, argumentNames),
    async execute(_id, args, signal) {
      const { mailId, ...value } = (await call(name, args, signal)) as { mailId?: string };
      const json = JSON.stringify(value);
      return {
        content: [{ type: "text", text: json }],
        details: mailId ? { mailId } : undefined,
        structuredContent: name === "run_agent" ? (JSON.parse(json) as never) : undefined,
      };
    },
    ...(name === "run_agent" && { exposure: "codemode", outputSchema: RUN_RESULT }),
    ...(name === "spawn_agent" &&
      typeof roles === "function" && {
        prepareLoadout: () => ({ descriptions: { [name]: `${description}\n${roles()}` } }),
      }),
  }));
}
