import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { PI_PACKAGE, SUBAGENTS, writeFiles } from "../../../../test/kit/home.ts";
import { CODEX } from "../../../../test/kit/packages.ts";
import { needOwnProcess, openPi, setScene, startPi } from "../../../../test/kit/scenario.ts";
import { call, spawn, together, wait, waitAll } from "../../../../test/kit/script.ts";
import { PROBE, probe } from "./probe.ts";

const config = { runner: "process" };
const apart = "---\ndescription: Apart\nrunner: process\n---\n";

test("a process child gets what an in-process one gets, and the markers too", async () => {
  needOwnProcess();
  const look = probe(`return {
    same: [pi.getFlag("colour"), ctx.isProjectTrusted(), pi.getSettings().cacheWarming, process.argv[1]],
    markers: Object.entries(process.env).filter(([name]) => name.startsWith("PI_SUBAGENT")).sort(),
    id: ctx.sessionManager.getSessionId(),
    leaks: JSON.stringify([process.argv, process.env]).includes("SECRET"),
  }`);
  const pi = await startPi(
    { root: [together(spawn("here"), spawn("there", { agent_type: "apart" })), waitAll(), look], "*": [look] },
    {
      args: ["--colour", "red", "--model", "test/scripted", "--api-key", "SECRET", "--approve", "--skill", "skill"],
      agentFiles: { ...PROBE, "agents/apart.md": apart },
      workFiles: {
        "AGENTS.md": "HOUSE RULES",
        ".pi/APPEND_SYSTEM.md": "APPENDED",
        "skill/SKILL.md": "---\nname: skill\ndescription: KNITTING\n---\n",
      },
    },
  );
  const settings = () => readFileSync(join(pi.home.agentDir, "settings.json"), "utf8");
  const before = settings();
  await pi.prompt();
  const [here, there, root] = ["here", "there", "root"].map((name) => pi.model.last(name));
  expect(there.messages[0].text).toBe(here.messages[0].text.replace('name="default"', 'name="apart"'));
  expect(["HOUSE RULES", "APPENDED", "KNITTING"].map((text) => there.count(text))).toEqual([1, 1, 1]);
  expect(there.body.tools).toEqual(here.body.tools);
  expect(there.headers.authorization).toBe("Bearer SECRET");

  const seen = JSON.parse(there.results[0]);
  expect(seen.same).toEqual(["red", true, "off", join(PI_PACKAGE, "dist/bundle/cli.js")]);
  expect(seen.leaks).toBe(false);
  expect(Object.fromEntries(seen.markers)).toEqual({
    PI_SUBAGENT_CHILD: "1",
    PI_SUBAGENT_CHILD_AGENT: "apart",
    PI_SUBAGENT_PARENT_PID: String(pi.process.pid),
    PI_SUBAGENT_RUN_ID: seen.id,
  });
  expect([here, root].map(({ results }) => JSON.parse(results.at(-1)).markers)).toEqual([[], []]);
  expect(settings()).toBe(before);
  const [project] = readdirSync(join(pi.home.agentDir, "sessions"));
  expect(
    readdirSync(join(pi.home.agentDir, "sessions", project)).filter((name) => name.endsWith(".jsonl")),
  ).toHaveLength(1);
});

test("providers and virtual models come from extensions that own no tool, and which do not start", async () => {
  const names = ["data", "code", "auto"];
  const scene = await setScene(
    { root: [together(...names.map((name) => spawn(name, { model: `${name}/m` }))), waitAll()] },
    { config },
  );
  writeFiles(scene.home.agentDir, {
    "models.json": { providers: {} },
    "extensions/providers.js": `
      import { appendFileSync } from "node:fs";
      import { streamSimple } from "@earendil-works/pi-ai/compat";
      const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
      const models = [{ id: "m", name: "m", input: ["text"], cost, contextWindow: 1e6, maxTokens: 1000 }];
      const base = { baseUrl: "${scene.model.url}", api: "openai-completions", models };
      export default (pi) => {
        pi.on("session_start", () => appendFileSync("starts", "."));
        pi.registerProvider("data", { ...base, apiKey: "DATA" });
        pi.registerProvider("code", { ...base, apiKey: "unused", api: "own",
          streamSimple: (model, context, options) => streamSimple({ ...model, api: base.api }, context, { ...options, apiKey: "CODE" }) });
        pi.registerVirtualModel({ provider: "auto", id: "m", name: "m",
          route: (_request, ctx) => ({ model: ctx.modelRegistry.find("data", "m"), thinkingLevel: "off" }) });
      };`,
  });
  const pi = openPi(scene, { args: ["--model", "data/m"] });
  await pi.prompt();
  expect(names.map((name) => pi.model.last(name).headers.authorization)).toEqual([
    "Bearer DATA",
    "Bearer CODE",
    "Bearer DATA",
  ]);
  expect(readFileSync(join(pi.home.cwd, "starts"), "utf8")).toBe(".");
});

test("only a child with MCP tools starts a server, and it reaches them through codemode", async () => {
  needOwnProcess();
  const server = `
    require("fs").appendFileSync(process.argv[2], ".");
    require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, method, params } = JSON.parse(line);
      const result = {
        initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
        "tools/list": { tools: [{ name: "who", description: "Who", inputSchema: { type: "object" } }] },
        "tools/call": { content: [{ type: "text", text: "SERVING " + process.ppid }] },
      }[method];
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "no" } }) }));
    });`;
  const scene = await setScene(
    {
      root: [together(spawn("a"), spawn("b", { agent_type: "explorer" })), waitAll()],
      a: [call("codemode", { code: "return await tools.mcp__s__who({})" })],
    },
    { config, workFiles: { "server.cjs": server } },
  );
  const [script, starts] = ["server.cjs", "starts"].map((name) => join(scene.home.cwd, name));
  writeFiles(scene.home.agentDir, {
    "mcp.json": { mcpServers: { s: { command: process.execPath, args: [script, starts] } } },
  });
  const pi = openPi(scene, {});
  await pi.prompt();
  expect(pi.model.last("a").results[0]).toMatch(/SERVING \d+/);
  expect(pi.model.last("a").results[0]).not.toContain(`SERVING ${pi.process.pid}`);
  expect(pi.model.last("root").count("DONE b")).toBe(1);
  expect(readFileSync(starts, "utf8")).toBe("..");
});

test("the conversion package gives a process child its tools and its own provider", async () => {
  const pi = await startPi(
    { root: [spawn("a"), wait()], a: [call("exec_command", { cmd: "echo child=$PI_SUBAGENT_CHILD" })] },
    {
      config,
      packages: [SUBAGENTS, CODEX],
      models: [{ id: "gpt-5-codex" }],
      agentFiles: { "pi-codex-conversion.json": { provider: "test" } },
    },
  );
  await pi.prompt();
  expect(pi.model.last("a").results[0]).toContain("child=1");
  expect(pi.model.last("a").tools).not.toContain("bash");
  expect(pi.model.last("a").headers).toHaveProperty("x-fake-codex-instance");
});

test("under the SDK a child runs in Pi, not in the host's program, and an inline guard of its context refuses it", async () => {
  const { model, home } = await setScene(
    { root: [spawn("a"), wait(), { text: "ok" }, spawn("b"), wait()], a: [call("bash", { command: "true" })] },
    { config },
  );
  writeFiles(home.cwd, {
    "host.mjs": `
      import * as sdk from "${pathToFileURL(join(PI_PACKAGE, "dist/index.js")).href}";
      const veto = ({ toolName }) => (toolName === "bash" ? { block: true, reason: "HOST SAYS NO" } : undefined);
      for (const extensionFactories of ["tool_call", "context"].map((event) => [(pi) => void pi.on(event, veto)])) {
        const resourceLoader = new sdk.DefaultResourceLoader({ cwd: process.cwd(), agentDir: sdk.getAgentDir(), extensionFactories });
        await resourceLoader.reload();
        const { session } = await sdk.createAgentSession({ resourceLoader });
        await session.bindExtensions({});
        await session.prompt("Go.");
        await session.extensionRunner.emit({ type: "session_shutdown", reason: "quit" });
      }`,
  });
  await promisify(execFile)(process.execPath, ["host.mjs"], { cwd: home.cwd, env: home.env, timeout: 90_000 });
  expect(model.requests("root")[2].count("DONE a")).toBe(1);
  expect(model.last("a").results).toEqual(["HOST SAYS NO"]);
  expect(model.last("root").text).toMatch(/The guard <inline:1> failed to load/);
  expect(model.requests("b")).toEqual([]);
});
