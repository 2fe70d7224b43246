// A scripted model on loopback that speaks OpenAI's chat-completions protocol.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Request } from "./request.ts";
import type { Reply, Script } from "./script.ts";

export interface Model {
  url: string;
  /** Tests may change it while Pi runs. */
  script: Script;
  all: Request[];
  /** The requests of an agent, by path or last name. */
  requests(agent: string): Request[];
  last(agent: string): Request;
  close(): void;
}

let callCount = 0;

async function stream(response: ServerResponse, request: Request, reply: Reply): Promise<void> {
  const { text = "", calls = [], pace } = reply;
  if (reply.status) {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify({ error: { message: text } }));
    return;
  }
  const send = (fields: object): boolean =>
    response.write(`data: ${JSON.stringify({ id: "scripted", model: request.body.model, ...fields })}\n\n`);
  const delta = (fields: object, finish: string | null = null): boolean =>
    send({ choices: [{ index: 0, delta: fields, finish_reason: finish }] });

  response.writeHead(200, { "content-type": "text/event-stream" });
  delta({ role: "assistant" });
  if (reply.reasoning) delta({ reasoning_content: reply.reasoning });
  const size = pace?.chars ?? 65_536;
  for (let start = 0; start < text.length && !request.aborted; start += size) {
    delta({ content: text.slice(start, start + size) });
    if (pace) await sleep(pace.everyMs);
  }
  if (reply.hang) {
    while (reply.keepAliveMs && !request.aborted) await sleep(reply.keepAliveMs, response.write(": alive\n\n"));
    return;
  }
  if (reply.streamError) {
    send({ error: { message: reply.streamError } });
    response.end();
    return;
  }
  for (const [index, { name, args }] of calls.entries()) {
    const id = `call_${++callCount}`;
    delta({ tool_calls: [{ index, id, type: "function", function: { name, arguments: JSON.stringify(args) } }] });
  }
  delta({}, reply.finish ?? (calls.length ? "tool_calls" : "stop"));
  const { input = Math.ceil(request.chars / 4), output = Math.ceil(text.length / 4), cached = 0 } = reply.usage ?? {};
  send({
    choices: [],
    usage: { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: { cached_tokens: cached } },
  });
  response.end("data: [DONE]\n\n");
}

/** Past `maxRequests` every request is refused, which ends a runaway scenario. */
export async function startModel(script: Script, maxRequests = 20_000): Promise<Model> {
  const turns = new Map<string, number>();

  async function replyTo(request: Request): Promise<Reply> {
    if (model.all.length > maxRequests) return { status: 400, text: "The scenario made too many requests." };
    const isChild = request.path.startsWith("/root/");
    const steps = model.script[request.path] ?? model.script[request.name] ?? (isChild ? model.script["*"] : undefined);
    const step = Array.isArray(steps) ? steps[request.turn] : steps;
    if (!step) return { text: isChild ? `DONE ${request.name}` : "OK" };
    return typeof step === "function" ? step(request) : step;
  }

  const server = createServer({ keepAliveTimeout: 120_000 }, (incoming, response) => {
    readText(incoming)
      .then(async (raw) => {
        const request = new Request(raw, incoming.headers);
        request.turn = turns.get(request.path) ?? 0;
        turns.set(request.path, request.turn + 1);
        model.all.push(request);
        response.on("close", () => (request.aborted = !response.writableEnded));
        await stream(response, request, await replyTo(request));
        request.repliedAt = performance.now();
      })
      .catch((error: unknown) => {
        if (incoming.complete) console.error("The model's script failed:", error);
        response.destroy();
      });
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");

  const model: Model = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    script,
    all: [],
    requests: (agent) => model.all.filter((request) => request.path === agent || request.name === agent),
    last(agent) {
      const request = model.requests(agent).at(-1);
      if (!request) throw new Error(`${agent} made no request. Root last saw:\n${model.all.at(-1)?.text.slice(-2000)}`);
      return request;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return model;
}
