// Writes pi-subagents.schema.json. Run it with Node after a change to src/config/schema.ts, then format the result.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { RoleSchema, SettingsSchema } from "../src/config/schema.ts";

/** Unknown keys only earn a warning at run time, but an editor should mark them. */
function closed(key: string, node: unknown): unknown {
  const isSection = key !== "output_schema" && typeof node === "object" && node !== null && "properties" in node;
  return isSection ? { ...node, additionalProperties: false } : node;
}

export function schemaText(): string {
  const properties = { ...SettingsSchema.properties, roles: { type: "object", additionalProperties: RoleSchema } };
  const schema = { $schema: "http://json-schema.org/draft-07/schema#", ...SettingsSchema, properties };
  return `${JSON.stringify(schema, closed, 2)}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const file = new URL("../pi-subagents.schema.json", import.meta.url);
  // A file that says the same keeps its formatting, so that a build leaves the tree clean.
  const unspaced = (json: string): string => json.replaceAll(/("(?:\\.|[^"\\])*")|\s+/g, "$1");
  if (unspaced(readFileSync(file, { encoding: "utf8", flag: "a+" })) !== unspaced(schemaText()))
    writeFileSync(file, schemaText());
}
