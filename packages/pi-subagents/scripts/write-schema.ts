// Writes pi-subagents.schema.json. Run it with Node after a change to the schema of a setting, then format the result.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { roleSchema, settingsSchema } from "../src/config/schema.ts";
import { FEATURES } from "../src/wiring.ts";

/** Unknown keys only earn a warning at run time, but an editor should mark them. */
function closed(key: string, node: unknown): unknown {
  const isSection = key !== "output_schema" && typeof node === "object" && node !== null && "properties" in node;
  return isSection ? { ...node, additionalProperties: false } : node;
}

export function schemaText(): string {
  const settings = settingsSchema(FEATURES);
  const properties = { ...settings.properties, roles: { type: "object", additionalProperties: roleSchema(FEATURES) } };
  const schema = { $schema: "http://json-schema.org/draft-07/schema#", ...settings, properties };
  return `${JSON.stringify(schema, closed, 2)}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const file = new URL("../pi-subagents.schema.json", import.meta.url);
  // A file that says the same keeps its formatting, so that a build leaves the tree clean.
  const unspaced = (json: string): string => json.replaceAll(/("(?:\\.|[^"\\])*")|\s+/g, "$1");
  if (unspaced(readFileSync(file, { encoding: "utf8", flag: "a+" })) !== unspaced(schemaText()))
    writeFileSync(file, schemaText());
}
