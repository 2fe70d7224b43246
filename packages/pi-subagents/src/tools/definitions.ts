// The commands as tools. Every character here is in every request, so each must earn its place.
import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";
import type { Execute } from "../api/agents.ts";
import { ARGUMENTS, type Command } from "../api/arguments.ts";
import { listed } from "../base/text.ts";
import { readArguments } from "./arguments.ts";
import { withNullableOptionals } from "./strict-mode.ts";
import { decoded, type Fields } from "./values.ts";

const TOOLS: Record<Command, [name: string, description: string]> = {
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

const [text, { Optional }] = [Type.String(), Type];

const RUN_RESULT = Type.Object({
  task_name: text,
  status: text,
  answer: Type.String({ description: "The answer, or the cause and any partial output" }),
  value: Optional(Type.Unknown({ description: "The answer parsed, with output_schema" })),
  changed_files: Type.Array(text),
  changed_files_omitted: Optional(Type.Number()),
  changes: Optional(Type.String({ description: "applied, discarded, kept or branch" })),
  branch: Optional(text),
  note: Optional(text),
  usage: Type.Record(text, Type.Number()),
  messages: Optional(Type.Array(text)),
  check_passed: Optional(Type.Boolean()),
  cut_short: Optional(
    Type.String({ description: "Set when a budget made it answer early: why, and how to continue it" }),
  ),
});

// Strict mode allows an object only the keys that are declared, so there a schema could only ever be `{}`.
const SCHEMA_AS_TEXT = { output_schema: { type: "string", description: "JSON Schema for its answer, as text" } };

/** `machine` is declared only where there is one to name. */
function declare(machines: string[]): { command: Command; parameters: (typeof ARGUMENTS)[Command] }[] {
  const withMachines = (key: string, field: { description?: string }): unknown => {
    if (key !== "machine") return field;
    return machines.length ? { ...field, description: `${field.description}: ${listed(machines, 20)}` } : undefined;
  };
  return (Object.keys(TOOLS) as Command[]).map((command) => {
    // Pi serialises every declaration several times for each request, which is quicker with plain data.
    const parameters = JSON.parse(JSON.stringify(ARGUMENTS[command], withMachines)) as (typeof ARGUMENTS)[Command];
    if (command === "spawn") Object.assign(parameters.properties, SCHEMA_AS_TEXT);
    return { command, parameters: command === "run" ? parameters : withNullableOptionals(parameters) };
  });
}

const WITHOUT_MACHINES = declare([]);

/** The same for root and for children. Root's `roles` can change, so Pi asks for them whenever it builds a request. */
export function defineTools(
  execute: Execute,
  roles: string | (() => string),
  machines: string[] = [],
): ToolDefinition[] {
  return (machines.length ? declare(machines) : WITHOUT_MACHINES).map(({ command, parameters }) => {
    const [name, description] = TOOLS[command];
    return {
      name,
      label: name,
      description: command === "spawn" && typeof roles === "string" ? `${description}\n${roles}` : description,
      parameters,
      exposure: "model-only",
      prepareArguments(raw) {
        const args = readArguments(command, raw, name);
        return command === "spawn" && args.output_schema
          ? { ...args, output_schema: JSON.stringify(args.output_schema) }
          : args;
      },
      async execute(_id, given, signal) {
        const { output_schema: schema } = given as Fields;
        const args = typeof schema === "string" ? { ...(given as Fields), output_schema: decoded(schema) } : given;
        const { mailId, ...value } = await execute(command, args as never, signal);
        const json = JSON.stringify(value);
        return {
          content: [{ type: "text", text: json }],
          details: mailId ? { mailId } : undefined,
          structuredContent: command === "run" ? (JSON.parse(json) as never) : undefined,
        };
      },
      // A close may change files, so the calls of its reply run one by one, in their order.
      ...(command === "close" && { executionMode: "sequential" }),
      ...(command === "run" && { exposure: "codemode", outputSchema: RUN_RESULT }),
      ...(command === "spawn" &&
        typeof roles === "function" && {
          prepareLoadout: () => ({ descriptions: { [name]: `${description}\n${roles()}` } }),
        }),
    };
  });
}
