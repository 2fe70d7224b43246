// OpenAI's Responses API makes every argument required unless a tool opts out, and Pi gives a tool no way to opt out.
// Asking Pi for strict mode would not do: Anthropic allows 16 optional arguments over all strict tools, and past that
// Pi drops strict mode for its own tools too. So each optional argument is declared to take null instead.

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

export function withNullableOptionals<Declared extends object>(schema: Declared): Declared {
  const { properties, required = [] } = schema as Schema;
  if (!properties) return schema;
  const fields = Object.entries(properties).map(([name, field]) => [
    name,
    required.includes(name) ? field : nullable(field),
  ]);
  return { ...schema, properties: Object.fromEntries(fields) as Schema["properties"] };
}
