// Models trained on Codex's older tools use spellings that are accepted here without being declared.
import type { TObject } from "typebox";
import { nearest } from "../core/nearest.ts";

type Loose = Record<string, unknown>;

function textOf(item: unknown): string {
  const { text, path, name } = (item ?? {}) as Loose;
  const found = [item, text, path, name].find((value) => typeof value === "string");
  if (found === undefined) throw new Error("Only text can be sent in items. Put the task in message.");
  return found;
}

function parseSchema(text: string): unknown {
  try {
    return JSON.parse(text || "{}");
  } catch (cause) {
    throw new Error("output_schema must be a JSON Schema object, and this text is not JSON.", { cause });
  }
}

/** An argument that is not known is refused: dropping a misspelt `budget` or `isolation` would drop a limit. */
function assertKnown(owner: string, args: Loose, schema: TObject): void {
  const valid = Object.keys(schema.properties);
  const unknown = Object.keys(args).find((key) => !valid.includes(key));
  if (unknown === undefined) return;
  const guess = nearest(unknown, valid).join("");
  throw new Error(
    `${owner} has no argument "${unknown.slice(0, 80)}". Did you mean "${guess}"? It takes: ${valid.join(", ")}.`,
  );
}

export function modernize(tool: string, raw: unknown, schema: TObject): Loose {
  // Models that must fill in every argument write null for those that they do not mean.
  const given = (args: unknown): Loose =>
    Object.fromEntries(Object.entries(args ?? {}).filter(([, value]) => value !== null));
  const { fork_context: forkContext, id, ids, items, ...args } = given(raw);
  const takes = (key: string): boolean => key in schema.properties;
  if (takes("message") && Array.isArray(items)) {
    args.message = [args.message ?? [], items].flat().map(textOf).join("\n\n");
  }
  if (takes("fork_turns") && forkContext !== undefined) args.fork_turns ??= forkContext === true ? "all" : "none";
  if (typeof args.fork_turns === "number") args.fork_turns = String(args.fork_turns);
  if (typeof args.output_schema === "string") args.output_schema = parseSchema(args.output_schema);
  // From a model, an empty schema is a blank and not a demand for JSON.
  if (tool === "spawn_agent" && JSON.stringify(args.output_schema) === "{}") delete args.output_schema;
  if (takes("target") && id !== undefined) args.target ??= id;
  if (takes("targets")) {
    const targets = args.targets ?? ids ?? args.target ?? id;
    delete args.target;
    if (targets !== undefined) args.targets = [targets].flat();
  }
  assertKnown(tool, args, schema);
  if (typeof args.budget === "object") {
    args.budget = given(args.budget);
    assertKnown("budget", args.budget as Loose, schema.properties.budget as TObject);
  }
  return args;
}
