// The commands as tools. Every character here is in every request, so each must earn its place.
import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";
import type { Execute } from "../api/agents.ts";
import { ARGUMENTS, type Command, TOOLS } from "../api/arguments.ts";
import { type Keys, listed } from "../base/text.ts";
import { decoded, readArguments } from "./arguments.ts";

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

interface Schema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}

function nullable(schema: Schema): Schema {
  if (!schema.enum) return { ...withNullableOptionals(schema), type: [String(schema.type), "null"] };
  // Some providers take only strings in an `enum`.
  const { description, ...choices } = schema;
  return { anyOf: [choices, { type: "null" }], description };
}

/**
 * Declares each optional argument to take null. OpenAI's Responses API makes every argument required unless a tool opts
 * out, and Pi gives a tool no way to opt out. Asking Pi for strict mode would not do: Anthropic allows 16 optional
 * arguments over all strict tools, and past that Pi drops strict mode for its own tools too.
 */
function withNullableOptionals<Declared extends object>(schema: Declared): Declared {
  const { properties, required = [] } = schema as Schema;
  if (!properties) return schema;
  const fields = Object.entries(properties).map(([name, field]) => [
    name,
    required.includes(name) ? field : nullable(field),
  ]);
  return { ...schema, properties: Object.fromEntries(fields) as Schema["properties"] };
}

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
        const { output_schema: schema } = given as Keys;
        const args = typeof schema === "string" ? { ...(given as Keys), output_schema: decoded(schema) } : given;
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
