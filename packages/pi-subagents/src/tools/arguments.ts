// Reads what a model meant by a call's arguments. It takes the one clear reading, and refuses where there are two.
import { isDeepStrictEqual } from "node:util";
import { ARGUMENTS, type Command } from "../api/arguments.ts";
import { Refusal } from "../api/refusal.ts";
import { nearest } from "../base/nearest.ts";
import * as values from "./values.ts";
import { decoded, type Fields, isBlank, isFields, type Reader } from "./values.ts";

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

const BUDGET_KEYS = Object.keys(ARGUMENTS.spawn.properties.budget.properties);

const readBudget: Reader = (value) => {
  const budget = decoded(value);
  if (isFields(budget)) return readFields("budget", budget, BUDGET_KEYS);
  if (values.isUnset(budget)) return undefined;
  throw new Refusal("invalid_argument", `budget must say what it limits, as in {"turns": 20, "cost": 1}.`);
};

const READERS: Record<string, Reader> = {
  message: values.readMessage,
  target: values.readName,
  targets: values.readTargets,
  path_prefix: values.readName,
  roles: values.readWords,
  task_name: values.readName,
  agent_type: values.readName,
  model: values.readName,
  cwd: values.readName,
  machine: values.readName,
  reasoning_effort: values.readEffort,
  fork_turns: values.readForkTurns,
  isolation: values.readChoice(["worktree", "none"], { true: "worktree", shared: "none" }),
  changes: values.readChoice(["keep", "apply", "discard", "branch"]),
  until: values.readChoice(["any", "all"]),
  timeout_ms: values.readAmount,
  check: values.readCommand,
  output_schema: values.readSchema,
  reuse: values.readFlag,
  budget: readBudget,
  ...Object.fromEntries(BUDGET_KEYS.map((key) => [key, values.readAmount])),
};

/** `taskName`, `Task-Name` and `task_name` are one key. */
const fold = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

const isAmong = (keys: readonly string[], key: string): boolean => keys.some((each) => fold(each) === fold(key));

/** An unknown argument that has a value is refused: dropping a misspelt `budget` or `isolation` would drop a limit. */
function readFields(owner: string, given: Fields, valid: readonly string[]): Fields {
  const fields: Fields = {};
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
    const value = READERS[name]?.(raw, owner === "budget" ? `budget.${name}` : name);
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
  const { text, path, name } = (item ?? {}) as Fields;
  const found = [item, text, path, name].find((value) => typeof value === "string");
  if (found === undefined)
    throw new Refusal("invalid_argument", "Only text can be sent in items. Put the task in message.");
  return found;
}

/** Codex's older tools take `items` beside or instead of `message`. */
function withItemsInMessage({ items, ...given }: Fields): Fields {
  if (isBlank(items)) return given;
  const parts = [given.message ?? [], decoded(items)].flat().map(textOfItem);
  return { ...given, message: parts.filter(Boolean).join("\n\n") };
}

/** Of two spellings that Codex has had for one argument, the newer wins. */
function withoutOlderSpellings(given: Fields): Fields {
  const replacedBy: Record<string, string> = { fork_context: "fork_turns", id: "target", ids: "targets" };
  return Object.fromEntries(Object.entries(given).filter(([key]) => isBlank(given[replacedBy[key] ?? ""])));
}

/** The arguments in the shape that the command takes. `name` is what the caller knows it by. */
export function readArguments(command: Command, raw: unknown, name: string = command): Fields {
  const valid = Object.keys(ARGUMENTS[command].properties);
  const given = isBlank(raw) ? {} : decoded(raw);
  if (!isFields(given))
    throw new Refusal("invalid_argument", `${name} takes an object of arguments: ${valid.join(", ")}.`);
  const current = withoutOlderSpellings(valid.includes("message") ? withItemsInMessage(given) : given);
  const { output_schema: schema, ...args } = readFields(name, current, valid);
  // From a model, an empty schema is a blank and not a demand for JSON.
  return (command === "run" ? !schema : isBlank(schema)) ? args : { ...args, output_schema: schema };
}
