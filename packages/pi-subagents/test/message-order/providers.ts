// Mock providers on loopback, one for each API and family of models. Each refuses a history that breaks its rules.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { buffer } from "node:stream/consumers";
import { zstdDecompressSync } from "node:zlib";
import { onTestFinished } from "vitest";
import type { Options } from "../../../../test/kit/scenario.ts";
import type { Reply } from "../../../../test/kit/script.ts";
import * as rules from "./rules.ts";
import { anthropic, bedrock, chat, google, interactions, responses, type Turn } from "./wires.ts";

const ALL = [rules.callsAnswered, rules.userAtBothEnds, rules.noEmptyMessage, rules.ownSignatures];
const STRICT_TURNS = [rules.noUserAfterTool, rules.rolesAlternate];
const PLAIN_IDS = [rules.idsLike(/^[\w-]{1,64}$/), rules.uniqueIds];

const gpt = {
  id: "gpt-5",
  rules: [rules.idsLike(/^.{1,64}$/), rules.noLoneReasoning],
  callId: (n) => `call_${`${n}`.padStart(24, "a")}`,
};
const claude = { id: "claude-sonnet-4-5", rules: PLAIN_IDS, callId: (n) => `toolu_${`${n}`.padStart(24, "b")}` };
const llama = { id: "meta.llama4", rules: [...PLAIN_IDS, ...STRICT_TURNS], callId: (n) => `tooluse_${n}` };
const gemini = {
  id: "gemini-3-pro",
  rules: [rules.noCallAfterReply, rules.presentCallsSigned],
  callId: (n) => `g${n}`,
};
const mistral = {
  id: "devstral-2512",
  rules: [...STRICT_TURNS, rules.idsLike(/^[a-zA-Z0-9]{9}$/)],
  callId: (n) => `${n}`.padStart(9, "m"),
};
/** Its ids have punctuation, and start again in every reply. */
const local = { id: "local", rules: [], callId: (_, index) => `functions.call:${index}` };

export const PROVIDERS = {
  completions: { api: "openai-completions", wire: chat, ...gpt },
  local: { api: "openai-completions", wire: chat, ...local },
  responses: { api: "openai-responses", wire: responses, ...gpt, id: "gpt-5.1" },
  azure: { api: "azure-openai-responses", wire: responses, ...gpt, id: "gpt-5.2" },
  chatgpt: { api: "openai-codex-responses", wire: responses, ...gpt, id: "gpt-5.3" },
  claude: { api: "anthropic-messages", wire: anthropic, ...claude },
  "bedrock-claude": { api: "bedrock-converse-stream", wire: bedrock, ...claude, id: `anthropic.${claude.id}` },
  "bedrock-llama": { api: "bedrock-converse-stream", wire: bedrock, ...llama },
  gemini: { api: "google-generative-ai", wire: google, ...gemini },
  vertex: { api: "google-vertex", wire: google, ...gemini, id: "gemini-3-flash" },
  interactions: { api: "google-interactions", wire: interactions, ...gemini, id: "gemini-3.1-pro" },
  "mistral-direct": { api: "mistral-conversations", wire: chat, ...mistral, id: "medium" },
  "mistral-chat-gateway": { api: "openai-completions", wire: chat, ...mistral },
  "mistral-messages-gateway": { api: "anthropic-messages", wire: anthropic, ...mistral, id: "codestral" },
};

export type Provider = keyof typeof PROVIDERS;
export const NAMES = Object.keys(PROVIDERS) as Provider[];
export const modelOf = (name: Provider) => `mock-${name}/${PROVIDERS[name].id}`;

/** Pi reads an account out of the key for the ChatGPT backend. */
const KEY = `a.${btoa(JSON.stringify({ "https://api.openai.com/auth": { chatgpt_account_id: "a" } }))}.c`;

export interface Seen {
  provider: Provider;
  /** The agent's last name, `root` or `summary`. */
  agent: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  turns: Turn[];
  refusal?: string;
}

export type Step = Reply | (() => Promise<Reply>);

function agentOf(body, turns: Turn[]): string {
  if (!body.tools?.length && !body.toolConfig?.tools) return "summary";
  const said = turns.flatMap(({ role, text }) => (role === "user" ? text : [])).join("\n");
  return [...said.matchAll(/Message Type: NEW_TASK\nTask name: \S*\/(\S+)/g)].at(-1)?.[1] ?? "root";
}

export async function startProviders() {
  const seen: Seen[] = [];
  /** By agent: its next replies. With none left, it answers. */
  const steps: Record<string, Step[]> = {};
  /** The headers of each attempt at a WebSocket. All are turned down, so Pi goes on over HTTP. */
  const sockets: IncomingHttpHeaders[] = [];
  let callCount = 0;

  async function serve(request, response) {
    const provider = request.url.split("/")[1];
    const { wire, rules: own, callId } = PROVIDERS[provider];
    const raw = await buffer(request);
    const body = JSON.parse(String(request.headers["content-encoding"] === "zstd" ? zstdDecompressSync(raw) : raw));
    const turns = wire.read(body[wire.field]).filter(({ role }) => role !== "system");
    const signature = btoa(provider);
    const refusal = [...ALL, ...own].map((rule) => rule(turns, signature)).find(Boolean);
    const agent = agentOf(body, turns);
    seen.push({ provider, agent, headers: request.headers, body, turns, refusal });

    const step = refusal ? { status: 400, text: refusal } : (steps[agent]?.shift() ?? { text: `DONE ${agent}` });
    const { status, text = "", calls = [], reasoning, hang } = typeof step === "function" ? await step() : step;
    if (status) {
      response.writeHead(status, { "content-type": "application/json" });
      return response.end(JSON.stringify({ message: text, error: { message: text } }));
    }
    const pieces = wire.write({
      text,
      calls: calls.map((call, index) => ({ ...call, id: callId(++callCount, index) })),
      signature: reasoning || calls.length ? signature : undefined,
    });
    response.writeHead(200, { "content-type": wire.contentType ?? "text/event-stream" });
    for (const piece of pieces.slice(0, -1)) response.write(piece);
    return hang ? undefined : response.end(pieces.at(-1));
  }

  const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
    serve(request, response).catch((error) => {
      if (request.complete) console.error("A mock provider failed:", error);
      response.destroy();
    });
  });
  server.on("upgrade", (request, socket) => {
    sockets.push(request.headers);
    socket.on("error", () => undefined).end("HTTP/1.1 426 Upgrade Required\r\nconnection: close\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const url = `http://127.0.0.1:${server.address().port}`;

  /** What makes Pi use these providers, with root on `first`. */
  function options(first: Provider, settings = {}, agentFiles = {}): Options {
    const providers = NAMES.map((name) => {
      const { api, id } = PROVIDERS[name];
      const models = [{ id, reasoning: true, contextWindow: 1e6 }];
      return [
        `mock-${name}`,
        { baseUrl: `${url}/${name}`, api, apiKey: KEY, authHeader: api === "google-interactions", models },
      ];
    });
    return {
      agentFiles: { "models.json": { providers: Object.fromEntries(providers) }, ...agentFiles },
      workFiles: { "notes.txt": "Some notes." },
      settings: {
        defaultProvider: `mock-${first}`,
        defaultModel: PROVIDERS[first].id,
        transport: "sse",
        retry: { enabled: false },
        compaction: { keepRecentTokens: 100 },
        ...settings,
      },
      env: { AWS_BEDROCK_SKIP_AUTH: "1", AWS_BEDROCK_FORCE_HTTP1: "1", AWS_EC2_METADATA_DISABLED: "true" },
    };
  }

  return { url, seen, steps, sockets, options, of: (agent: string) => seen.filter((one) => one.agent === agent) };
}
