// What other providers and hosts than the usual scripted one need.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { PI_PACKAGE, writeFiles } from "../../../test/kit/home.ts";
import { setScene, startPi } from "../../../test/kit/scenario.ts";
import { call, hang, say, spawn, together, wait, waitAll } from "../../../test/kit/script.ts";

test("on Mistral no mail follows a tool result directly, and a fork shares the cache key", async () => {
  const pi = await startPi(
    { root: [together(spawn("a", { fork_turns: "all" }), wait())] },
    { models: [{ api: "mistral-conversations" }] },
  );
  await pi.prompt();
  const root = pi.model.last("root");
  expect(root.messages.map(({ role }) => role).slice(-3)).toEqual(["tool", "assistant", "user"]);
  expect(root.count("DONE a")).toBe(1);
  expect(pi.model.last("a").body.prompt_cache_key).toBe((await pi.call("get_state")).sessionId);
});

test("a provider that leaves the cost out of its reply costs only its child", async () => {
  const provider = `import { createAssistantMessageEventStream } from "@earendil-works/pi-ai";
    const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
    export default (pi) => pi.registerProvider("sloppy", {
      baseUrl: "none:", apiKey: "none", api: "sloppy",
      models: [{ id: "m", name: "m", reasoning: false, input: ["text"], cost, contextWindow: 1e5, maxTokens: 100 }],
      streamSimple() {
        const stream = createAssistantMessageEventStream();
        const error = { role: "assistant", content: [], provider: "sloppy", model: "m", stopReason: "error", errorMessage: "NO GOOD", usage: { input: 7 } };
        stream.push({ type: "error", reason: "error", error });
        return stream;
      },
    });`;
  const pi = await startPi(
    { root: [together(spawn("a", { model: "sloppy/m" }), wait()), call("chimera_stats")] },
    { agentFiles: { "extensions/sloppy.ts": provider } },
  );
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("Status: errored. NO GOOD");
  expect(JSON.parse(pi.model.last("root").results.at(-1)).total.usage).toMatchObject({ input: 7, cost: 0 });
});

test("blank arguments mean the defaults, and a schema may come as text", async () => {
  const blank = { agent_type: "", model: "", reasoning_effort: "", fork_turns: "", check: "", output_schema: {} };
  const pi = await startPi({
    root: [together(spawn("a", blank), spawn("b", { output_schema: '{"type":"array"}' }), waitAll())],
    b: [say("{}"), say("[1]")],
  });
  await pi.prompt();
  expect(["Payload:\nDONE a", "Payload:\n[1]"].map((text) => pi.model.last("root").count(text))).toEqual([1, 1]);
});

test("a full fork is declared a tool that it loads later", async () => {
  const deferred = `export default (pi) => pi.registerTool({
    name: "polish", label: "polish", description: "Polishes brass", exposure: "deferred",
    parameters: { type: "object", properties: {} }, execute: async () => ({ content: [] }),
  });`;
  const pi = await startPi(
    {
      root: [together(spawn("a", { fork_turns: "all" }), wait())],
      a: [call("tool_search", { query: "polish brass" })],
    },
    { agentFiles: { "extensions/deferred.ts": deferred }, settings: { defaultTools: ["read", "tool_search"] } },
  );
  await pi.prompt();
  expect(pi.model.requests("a").map(({ tools }) => tools.includes("polish"))).toEqual([false, true]);
});

test("a summary that streams for longer than a stall may last is not given up on", async () => {
  const read = (input) => ({ ...call("read", { path: "big.txt" }), usage: { input, output: 0 } });
  const slow = { text: "s".repeat(70), pace: { chars: 1, everyMs: 100 } };
  const pi = await startPi(
    { root: [together(spawn("a"), wait())], a: [read(100), read(95_000)], summary: [slow] },
    {
      models: [{ contextWindow: 100_000 }],
      settings: { httpIdleTimeoutMs: 3000, compaction: { keepRecentTokens: 200 } },
      workFiles: { "big.txt": "word ".repeat(2000) },
    },
  );
  await pi.prompt();
  expect(pi.model.last("a").count(slow.text)).toBe(1);
  expect(pi.model.last("root").count("DONE a")).toBe(1);
});

test("an SDK host that disposes of its session ends its agents, and can exit", async () => {
  const { model, home } = await setScene({
    root: [spawn("a"), async () => (await started.promise, say("OK"))],
    a: () => (started.resolve(), hang()),
  });
  const started = Promise.withResolvers<void>();
  const sdk = JSON.stringify(pathToFileURL(join(PI_PACKAGE, "dist/index.js")));
  writeFiles(home.root, {
    "host.mjs": `const { session } = await (await import(${sdk})).createAgentSession();
      await session.bindExtensions({ mode: "rpc", uiContext: { ...session.extensionRunner.getUIContext() } });
      await session.prompt("Go.");
      session.dispose();`,
  });
  await promisify(execFile)(process.execPath, [join(home.root, "host.mjs")], { ...home, timeout: 90_000 });
  expect(model.requests("a")).toHaveLength(1);
});
