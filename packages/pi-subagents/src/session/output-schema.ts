// `output_schema`: checking the schema when an agent is spawned, and its answer when it is done.
import { Compile } from "typebox/compile";
import { byteLength, errorText } from "../core/text.ts";

const MAX_BYTES = 64 * 1024;
const MAX_LEVELS = 32;
const TYPES = new Set<unknown>(["object", "array", "string", "number", "integer", "boolean", "null"]);
const HOLD_SCHEMAS = ["properties", "patternProperties", "$defs", "definitions"];
const ARE_SCHEMAS = [
  "items",
  "prefixItems",
  "additionalProperties",
  "anyOf",
  "oneOf",
  "allOf",
  "not",
  "if",
  "then",
  "else",
];

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

const isTooDeep = (value: unknown, level: number): boolean =>
  isObject(value) && (level > MAX_LEVELS || Object.values(value).some((inner) => isTooDeep(inner, level + 1)));

/** The validator passes over what it does not understand, so a misspelt type would let every answer through. */
function assertSound(schema: unknown): void {
  if (typeof schema === "boolean") return;
  if (!isObject(schema) || Array.isArray(schema)) throw new Error(`${JSON.stringify(schema)} is not a schema`);
  const unknown = [schema.type ?? []].flat().find((type) => !TYPES.has(type));
  if (unknown !== undefined) throw new Error(`${JSON.stringify(unknown)} is not one of ${[...TYPES].join(", ")}`);
  const list = ["required", "enum"].find((key) => key in schema && !Array.isArray(schema[key]));
  if (list) throw new Error(`"${list}" must be a list`);
  for (const key of HOLD_SCHEMAS) Object.values(schema[key] ?? {}).forEach(assertSound);
  for (const key of ARE_SCHEMAS) [schema[key] ?? []].flat().forEach(assertSound);
}

export function assertSchema(schema: Record<string, unknown>): void {
  if (isTooDeep(schema, 1)) throw new Error(`output_schema is over the limit of ${MAX_LEVELS} levels.`);
  if (byteLength(JSON.stringify(schema)) > MAX_BYTES) throw new Error("output_schema is over the limit of 64 KiB.");
  try {
    assertSound(schema);
    Compile(schema).Check(null);
  } catch (error) {
    throw new Error(`output_schema is not a valid JSON Schema: ${errorText(error)}.`, { cause: error });
  }
}

/** Models often fence their JSON, or say a few words around it. */
export function parseAnswer(answer: string): unknown {
  try {
    return JSON.parse(answer);
  } catch (error) {
    const fenced = answer.split(/^```.*$/m).at(-2);
    if (fenced === undefined) throw error;
    return JSON.parse(fenced);
  }
}

export function violation(schema: Record<string, unknown>, answer: string): string | undefined {
  let value: unknown;
  try {
    value = parseAnswer(answer);
  } catch (error) {
    return `it is not JSON (${errorText(error)}).`;
  }
  const validator = Compile(schema);
  if (validator.Check(value)) return undefined;
  const errors = validator.Errors(value).slice(0, 8);
  return `${errors.map(({ instancePath, message }) => `${instancePath || "the answer"} ${message}`).join("; ")}.`;
}
