// The agent tools as each provider's API is sent them.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { zstdDecompressSync } from "node:zlib";
import { expect, onTestFinished } from "vitest";
import { runPi } from "../../../test/kit/scenario.ts";
import { sweep } from "../../../test/kit/slow.ts";

const APIS = [
  "openai-completions",
  "openai-responses",
  "azure-openai-responses",
  "openai-codex-responses",
  "anthropic-messages",
  "bedrock-converse-stream",
  "google-generative-ai",
  "mistral-conversations",
];
const ANTHROPIC_STRICT_OPTIONALS = 16;

/** Pi reads an account out of the key for Codex's API. */
const KEY = `a.${btoa(JSON.stringify({ "https://api.openai.com/auth": { chatgpt_account_id: "a" } }))}.c`;

/** The body of Pi's first request, with strict tools switched on wherever the API has them. */
async function firstRequest(api, options = {}) {
  const bodies = [];
  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      bodies.push(String(request.headers["content-encoding"] === "zstd" ? zstdDecompressSync(body) : body));
      response.writeHead(400, { "content-type": "application/json" }).end('{"error":{"message":"Seen."}}');
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const compat = api === "anthropic-messages" ? { supportsStrictTools: true } : { supportsStrictMode: true };
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  const provider = { baseUrl, api, apiKey: KEY, models: [{ id: "scripted", compat }] };
  const pi = await runPi(
    "print",
    {},
    {
      agentFiles: { "models.json": { providers: { test: provider } } },
      settings: { transport: "sse", retry: { enabled: false } },
      env: { AWS_BEDROCK_SKIP_AUTH: "1", AWS_BEDROCK_FORCE_HTTP1: "1", AWS_EC2_METADATA_DISABLED: "true" },
      ...options,
    },
  );
  if (!bodies[0]) throw new Error(`Pi made no request: ${pi.stderr}`);
  return bodies[0];
}

function toolsIn(body) {
  const { tools, toolConfig } = JSON.parse(body);
  return (toolConfig?.tools ?? tools)
    .flatMap((tool) => tool.functionDeclarations ?? tool.function ?? tool.toolSpec ?? tool)
    .map(({ name, strict, ...tool }) => ({
      name,
      strict,
      schema: tool.parameters ?? tool.input_schema ?? tool.parametersJsonSchema ?? tool.inputSchema.json,
    }));
}

const fieldsOf = (name, { properties = {}, required = [] }) =>
  Object.entries(properties).flatMap(([key, schema]) => [
    { name: `${name}.${key}`, schema, optional: !required.includes(key) },
    ...fieldsOf(`${name}.${key}`, schema),
  ]);

const typesOf = (schema) => (schema.anyOf ?? [schema]).flatMap(({ type }) => type);

sweep(APIS)("on %s, the tools survive strict mode and add at most 4,500 characters", async (api) => {
  const [body, bare] = await Promise.all([firstRequest(api), firstRequest(api, { packages: [] })]);
  const tools = toolsIn(body);
  const ours = tools.filter(({ name }) => !toolsIn(bare).some((stock) => stock.name === name));
  const fields = ours.flatMap(({ name, schema }) => fieldsOf(name, schema));
  const namesOf = (matches) => fields.filter(matches).map(({ name }) => name);
  expect(ours).toHaveLength(8);
  expect(namesOf(({ optional }) => optional)).toContain("spawn_agent.budget.turns");

  // Where every field is made required, a model needs null to leave one out, and can fill no object that lacks keys.
  expect(namesOf(({ optional, schema }) => optional && !typesOf(schema).includes("null"))).toEqual([]);
  expect(namesOf(({ schema }) => typesOf(schema).includes("object") && !schema.properties)).toEqual([]);

  const strictFields = tools.filter(({ strict }) => strict).flatMap(({ name, schema }) => fieldsOf(name, schema));
  const unions = strictFields.filter(({ optional, schema }) => optional || typesOf(schema).length > 1);
  expect(unions.length).toBeLessThanOrEqual(ANTHROPIC_STRICT_OPTIONALS);
  expect(body.length - bare.length).toBeLessThanOrEqual(4500);
});
