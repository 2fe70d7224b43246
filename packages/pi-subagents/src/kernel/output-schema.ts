// `output_schema`: checking the schema when an agent is spawned, and its answer when it is done.
import { runInNewContext } from "node:vm";
import { Compile } from "typebox/compile";
import { Refusal } from "../api/refusal.ts";
import { byteLength, errorText, isKeys } from "../base/text.ts";

const MAX_BYTES = 64 * 1024;
const MAX_LEVELS = 32;
const MAX_MS = 2000;
const TYPES = new Set<unknown>(["object", "array", "string", "number", "integer", "boolean", "null"]);
const MAP_TO_SCHEMAS = ["properties", "patternProperties", "$defs", "definitions", "dependentSchemas"];
const ARE_SCHEMAS = [
  "items",
  "prefixItems",
  "additionalProperties",
  "propertyNames",
  "contains",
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

/** A `pattern` can backtrack for years, on the thread that runs all of Pi. Only `vm` can stop it there. */
function inTime<Result>(work: () => Result): Result {
  try {
    return runInNewContext("work()", { work }, { timeout: MAX_MS }) as Result;
  } catch (error) {
    if (!isObject(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Error(`output_schema took over ${MAX_MS / 1000} s to check. Simplify its patterns`, { cause: error });
  }
}

function pointsToSchema(root: unknown, ref: unknown): boolean {
  const [start, ...keys] = typeof ref === "string" ? decodeURIComponent(ref).split("/") : [];
  const target = keys
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce((parent, key) => (isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined), root);
  return start === "#" && (isObject(target) || typeof target === "boolean");
}

/** The validator passes over what it does not understand, so a misspelt type would let every answer through. */
function assertSound(schema: unknown, root: unknown): void {
  if (typeof schema === "boolean") return;
  if (!isKeys(schema)) throw new Error(`${JSON.stringify(schema)} is not a schema`);
  const unknown = [schema.type ?? []].flat().find((type) => !TYPES.has(type));
  if (unknown !== undefined) throw new Error(`${JSON.stringify(unknown)} is not one of ${[...TYPES].join(", ")}`);
  const list = ["required", "enum"].find((key) => key in schema && !Array.isArray(schema[key]));
  if (list) throw new Error(`"${list}" must be a list`);
  if ("$ref" in schema && !pointsToSchema(root, schema.$ref)) {
    throw new Error(`the $ref ${JSON.stringify(schema.$ref)} must point into this schema, as "#/$defs/name" does`);
  }
  const mapped = MAP_TO_SCHEMAS.flatMap((key) => Object.values(schema[key] ?? {}));
  for (const inner of [...mapped, ...ARE_SCHEMAS.flatMap((key) => schema[key] ?? [])]) assertSound(inner, root);
}

export function assertSchema(schema: Record<string, unknown>): void {
  if (isTooDeep(schema, 1))
    throw new Refusal("invalid_argument", `output_schema is over the limit of ${MAX_LEVELS} levels.`);
  if (byteLength(JSON.stringify(schema)) > MAX_BYTES)
    throw new Refusal("invalid_argument", "output_schema is over the limit of 64 KiB.");
  try {
    assertSound(schema, schema);
    inTime(() => Compile(schema).Check(null));
  } catch (error) {
    throw new Refusal("invalid_argument", `output_schema is not a valid JSON Schema: ${errorText(error)}.`, {
      cause: error,
    });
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
  const errors = inTime(() => {
    const validator = Compile(schema);
    return validator.Check(value) ? undefined : validator.Errors(value).slice(0, 8);
  });
  if (!errors) return undefined;
  return `${errors.map(({ instancePath, message }) => `${instancePath || "the answer"} ${message}`).join("; ")}.`;
}
