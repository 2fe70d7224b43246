// Where a request goes: a fork's to its parent's cache, and a virtual model's to the model that it chose.
import { expect, test } from "vitest";
import { startPi } from "../../../../test/kit/scenario.ts";
import { call, spawn, together, wait, waitAll } from "../../../../test/kit/script.ts";
import { PROVIDERS, startProviders } from "./providers.ts";

async function forkAndFresh(provider, transport) {
  const providers = await startProviders();
  const read = call("read", { path: "notes.txt" });
  providers.steps.root = [read, together(spawn("fork", { fork_turns: "all" }), spawn("fresh"), waitAll())];
  const pi = await startPi({}, providers.options(provider, { transport }));
  await pi.prompt();
  expect(providers.seen.filter(({ refusal }) => refusal)).toEqual([]);
  const [[, root], [fork], [fresh]] = ["root", "fork", "fresh"].map(providers.of);
  return { root, fork, fresh, sockets: providers.sockets, id: (await pi.call("get_state")).sessionId };
}

test.each([
  ["chatgpt", "session-id"],
  ["mistral-direct", "x-affinity"],
])("on %s a full fork has its parent's prefix, cache key and %s", async (provider, header) => {
  const { root, fork, fresh, id, sockets } = await forkAndFresh(provider, "auto");
  const { field } = PROVIDERS[provider].wire;
  expect(fork.body[field].slice(0, root.body[field].length)).toEqual(root.body[field]);
  expect([root.headers[header], fork.headers[header], fork.body.prompt_cache_key]).toEqual([id, id, id]);
  expect(fresh.headers[header]).not.toBe(id);
  // The fork neither opens a WebSocket nor uses its parent's.
  const expected = provider === "chatgpt" ? [id, fresh.headers[header]] : [];
  expect(sockets.map((headers) => headers[header])).toEqual(expected);
});

test("a user who asks for WebSockets gets one for a fork too, under the fork's own id", async () => {
  const { fork, id, sockets } = await forkAndFresh("chatgpt", "websocket");
  expect(fork.headers["session-id"]).not.toBe(id);
  expect(sockets.map((headers) => headers["session-id"])).toContain(fork.headers["session-id"]);
});

test("the rules are those of the model that a virtual model chose", async () => {
  const router = `export default (pi) => pi.registerVirtualModel({
    provider: "router", id: "auto", name: "Auto",
    route: (_request, ctx) => ({
      model: ctx.modelRegistry.find("mock-mistral-chat-gateway", "devstral-2512"), thinkingLevel: "off",
    }),
  });`;
  const providers = await startProviders();
  providers.steps.root = [together(spawn("a"), wait())];
  const pi = await startPi({}, providers.options("completions", {}, { "extensions/router.ts": router }));
  await pi.call("set_model", { provider: "router", modelId: "auto" });
  await pi.prompt();
  const { provider, refusal, turns } = providers.of("root").at(-1);
  expect([provider, refusal]).toEqual(["mistral-chat-gateway", undefined]);
  expect(turns.at(-1).text).toContain("DONE a");
});
