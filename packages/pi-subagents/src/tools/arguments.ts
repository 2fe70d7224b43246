// Reads what a model meant by a call's arguments. It takes the one clear reading, and refuses where there are two.
import { isDeepStrictEqual } from "node:util";
import { ARGUMENTS, type Command } from "../api/arguments.ts";
import { Refusal } from "../api/refusal.ts";
import { isKeys, type Keys, oneLine } from "../base/text.ts";
import { isPlaceholder, nearest } from "../base/words.ts";

/**
 * Reads one value. It returns undefined for a blank, and throws when it would have to guess. `name` is the argument's,
 * for a refusal to quote.
 */
type Reader = (value: unknown, name: string) => unknown;

/** What other hosts' tools, and our own results, call an argument. A tool's own name for an argument comes first. */
const SYNONYMS: Record<string, string[]> = {
  targets: ["ids", "target", "id", "agents", "agent_ids", "task_name", "task_names"],
  target: ["id", "agent", "agent_id", "agent_name", "task_name", "name", "to", "recipient", "targets"],
  message: ["prompt", "task", "text", "content"],
  task_name: ["name"],
  agent_type: ["subagent_type", "role"],
  fork_turns: ["fork_context"],
  reasoning_effort: ["effort", "thinking"],
  path_prefix: ["prefix", "target"],
  cwd: ["workdir", "working_directory"],
};

/** Arguments of other hosts' tools that neither limit an agent nor change what it is asked to do. */
const REMARKS = ["description", "summary", "reason", "service_tier", "run_in_background"];

export function isBlank(value: unknown): boolean {
  if (typeof value === "string") return !value.trim();
  return value === null || value === undefined || (typeof value === "object" && !Object.keys(value).length);
}

/** Whether a value is blank or a placeholder. Not for a name, since an agent or a role may be called "none". */
const isUnset = (value: unknown): boolean =>
  isBlank(value) || value === false || value === 0 || (typeof value === "string" && isPlaceholder(value));

function refuse(name: string, wanted: string, value: unknown): never {
  throw new Refusal("invalid_argument", `${name} must be ${wanted}, not ${oneLine(JSON.stringify(value), 80)}.`);
}

/** Parses a list or an object that came as the text of its JSON, as models often send them. */
export function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** A value as trimmed lower-case text, with full-width letters and digits as ASCII. */
const spelling = (value: unknown): string =>
  (typeof value === "string" ? value : JSON.stringify(value)).normalize("NFKC").trim().toLowerCase();

/** The name of an agent, a role or a model. */
const readName: Reader = (value, name) => {
  const only: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
  if (isBlank(only) || only === false || only === 0) return undefined;
  return typeof only === "string" || typeof only === "number" ? String(only) : refuse(name, "one name", value);
};

/** Words to search for. `true` asks for everything. */
const readWords: Reader = (value, name) => {
  const words: unknown[] = value === true ? ["*"] : [decoded(value)].flat();
  if (isUnset(value)) return undefined;
  return words.every((word) => typeof word === "string") ? words.join(" ") : refuse(name, "a few words", value);
};

/** A message as text. A list of strings is its lines, and other structured data is its JSON. */
function readMessage(value: unknown): string | undefined {
  if (value === null || value === undefined) return undefined;
  if (Array.isArray(value) && value.every((line) => typeof line === "string")) return value.join("\n");
  return typeof value === "string" ? value : JSON.stringify(value);
}

const readCommand: Reader = (value, name) => {
  if (isUnset(value)) return undefined;
  const only: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
  return typeof only === "string" ? only : refuse(name, "one shell command, as text", value);
};

const readTargets: Reader = (value, name) => {
  const targets = [decoded(value)].flat().map((target) => readName(target, name) as string | undefined);
  const names = targets.flatMap((target) => target?.split(/[,，、]/) ?? []).filter((target) => !isBlank(target));
  return names.length ? names : undefined;
};

/** A number. Zero counts as blank, since a model writes it for a number that it does not mean. */
export const readAmount: Reader = (value, name) => {
  if (isUnset(value)) return undefined;
  // "1,000" is left out on purpose: it is a thousand in English and one in German.
  const digits = name === "budget.cost" ? spelling(value).replace(/^\$/, "") : spelling(value);
  return /^-?\d*\.?\d+(e[+-]?\d+)?$/.test(digits) ? Number(digits) || undefined : refuse(name, "a number", value);
};

const readChoice =
  (choices: readonly string[], synonyms: Record<string, string> = {}): Reader =>
  (value, name) => {
    const word = spelling(value ?? "");
    const choice = choices.find((each) => each === word || each === synonyms[word]);
    return choice ?? (isUnset(value) ? undefined : refuse(name, `one of ${choices.join(", ")}`, value));
  };

const readFlag: Reader = (value, name) => {
  const word = readChoice(["true", "false"], { yes: "true", 1: "true", no: "false", 0: "false" })(value, name);
  return word === undefined ? undefined : word === "true";
};

/** How many turns to copy. "none" is a real choice here, which overrides the role's. */
const readForkTurns: Reader = (value, name) => {
  const word = spelling(value ?? "");
  if (/^\d+$/.test(word) || word === "none" || word === "all") return word;
  if (word === "true" || word === "false") return word === "true" ? "all" : "none";
  return isUnset(value) ? undefined : refuse(name, `"none", "all" or a number of turns such as "3"`, value);
};

/** A reasoning effort. "none" is OpenAI's word for no reasoning. */
const readEffort: Reader = (value) => {
  const word = spelling(value ?? "");
  return word === "none" ? "off" : isUnset(value) ? undefined : word;
};

/** Gives the schema as an object. An empty one is returned too, since a script may mean it. */
const readSchema: Reader = (value, name) => {
  const schema = decoded(value);
  if (isKeys(schema)) return schema;
  return isUnset(schema) ? undefined : refuse(name, "a JSON Schema object, or the text of one", value);
};

const readBudget: Reader = (value) => {
  const budget = decoded(value);
  if (isKeys(budget)) return readFields("budget", budget, ARGUMENTS.spawn.properties.budget.properties);
  if (isUnset(budget)) return undefined;
  throw new Refusal("invalid_argument", `budget must say what it limits, as in {"turns": 20, "cost": 1}.`);
};

/** An argument that is not listed is read by the type in its schema. */
const READERS: Record<string, Reader> = {
  message: readMessage,
  targets: readTargets,
  roles: readWords,
  reasoning_effort: readEffort,
  fork_turns: readForkTurns,
  isolation: readChoice(["worktree", "none"], { true: "worktree", shared: "none" }),
  check: readCommand,
  output_schema: readSchema,
  budget: readBudget,
};

function readerFor({ type, enum: choices }: { type?: string; enum?: string[] } = {}): Reader {
  if (choices) return readChoice(choices);
  if (type === "string") return readName;
  if (type === "number") return readAmount;
  return type === "boolean" ? readFlag : decoded;
}

/** `taskName`, `Task-Name` and `task_name` are one key. */
const fold = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

const isAmong = (keys: readonly string[], key: string): boolean => keys.some((each) => fold(each) === fold(key));

/** An unknown argument that has a value is refused: dropping a misspelt `budget` or `isolation` would drop a limit. */
function readFields(owner: string, given: Keys, schemas: Record<string, object>): Keys {
  const valid = Object.keys(schemas);
  const fields: Keys = {};
  const spellings = new Map<string, string>();
  for (const [key, raw] of Object.entries(given)) {
    const name =
      valid.find((each) => fold(each) === fold(key)) ?? valid.find((each) => isAmong(SYNONYMS[each] ?? [], key));
    if (!name) {
      if (isBlank(raw) || isAmong(REMARKS, key)) continue;
      const guess = nearest(key, valid).join("");
      throw new Refusal(
        "invalid_argument",
        `${owner} has no argument "${key.slice(0, 80)}". Did you mean "${guess}"? It takes: ${valid.join(", ")}.`,
      );
    }
    const value = (READERS[name] ?? readerFor(schemas[name]))(raw, owner === "budget" ? `budget.${name}` : name);
    if (value === undefined || (name in fields && isBlank(value))) continue;
    if (!isBlank(fields[name]) && !isDeepStrictEqual(fields[name], value)) {
      throw new Refusal(
        "invalid_argument",
        `"${spellings.get(name)}" and "${key}" are one argument, and they differ. Give only ${name}.`,
      );
    }
    fields[name] = value;
    spellings.set(name, key);
  }
  return fields;
}

function textOfItem(item: unknown): string {
  const { text, path, name } = (item ?? {}) as Keys;
  const found = [item, text, path, name].find((value) => typeof value === "string");
  if (found === undefined)
    throw new Refusal("invalid_argument", "Only text can be sent in items. Put the task in message.");
  return found;
}

/** Codex's older tools take `items` beside or instead of `message`. */
function withItemsInMessage({ items, ...given }: Keys): Keys {
  if (isBlank(items)) return given;
  const parts = [given.message ?? [], decoded(items)].flat().map(textOfItem);
  return { ...given, message: parts.filter(Boolean).join("\n\n") };
}

/** Of two spellings that Codex has had for one argument, the newer wins. */
function withoutOlderSpellings(given: Keys): Keys {
  const replacedBy: Record<string, string> = { fork_context: "fork_turns", id: "target", ids: "targets" };
  return Object.fromEntries(Object.entries(given).filter(([key]) => isBlank(given[replacedBy[key] ?? ""])));
}

/** The arguments in the shape that the command takes. `name` is what the caller knows it by. */
export function readArguments(command: Command, raw: unknown, name: string = command): Keys {
  const valid = Object.keys(ARGUMENTS[command].properties);
  const given = isBlank(raw) ? {} : decoded(raw);
  if (!isKeys(given))
    throw new Refusal("invalid_argument", `${name} takes an object of arguments: ${valid.join(", ")}.`);
  const current = withoutOlderSpellings(valid.includes("message") ? withItemsInMessage(given) : given);
  const { output_schema: schema, ...args } = readFields(name, current, ARGUMENTS[command].properties);
  // From a model, an empty schema is a blank and not a demand for JSON.
  return (command === "run" ? !schema : isBlank(schema)) ? args : { ...args, output_schema: schema };
}
