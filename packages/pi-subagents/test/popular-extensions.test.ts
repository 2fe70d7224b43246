// Children beside the real pi-web-access, pi-mcp-adapter and context-mode.
import { readFileSync, realpathSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { MODULES, REPO, SUBAGENTS } from "../../../test/kit/home.ts";
import { startPi } from "../../../test/kit/scenario.ts";
import { call, spawn } from "../../../test/kit/script.ts";
import { describeSweep } from "../../../test/kit/slow.ts";
import { as, bash, delegate, existing, READING, resultsOf, RUNNERS, toolsOf, turn } from "./authority/scene.ts";
import { isAlive } from "./runners/probe.ts";

/** On their defaults these packages call public hosts, as context-mode's server does when it starts. */
const beside = (name, env = {}) => ({
  packages: [SUBAGENTS, realpathSync(join(MODULES, name))],
  env: { NODE_OPTIONS: `--import=${pathToFileURL(join(REPO, "test/kit/loopback-only.mjs")).href}`, ...env },
});

/** The ids of the Node processes that have been started from a file of this name. */
const startedFrom = (pi, file) =>
  readFileSync(join(pi.home.root, "processes"), "utf8")
    .split("\n")
    .filter((line) => line.endsWith(file))
    .map((line) => Number.parseInt(line));

/** Answers as SearXNG does. */
async function searchEngine() {
  const server = createServer((_request, response) => {
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ results: [{ title: "FOUND", url: "http://127.0.0.1/page", content: "A page" }] }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

describeSweep(RUNNERS)("%s runner", (runner) => {
  describe("pi-web-access", () => {
    const search = call("web_search", { query: "anything" });
    const start = async (script) =>
      startPi(script, {
        ...beside("pi-web-access"),
        config: { runner, roles: { researcher: { tools: ["read", "web_search"] } } },
        // What it does by default on a model that takes new tools in the middle of a conversation.
        agentFiles: {
          "web-search.json": { toolActivation: "dynamic", provider: "searxng", searxngBaseUrl: await searchEngine() },
        },
      });

    test("a child enables search for itself alone, and a role may name it", async () => {
      const pi = await start({
        root: delegate(spawn("a"), as("researcher"), as("explorer")),
        a: [call("web_enable"), search],
        researcher: [search],
      });
      await pi.prompt();
      expect(pi.model.requests("a")[0].tools).not.toContain("web_search");
      for (const name of ["a", "researcher"]) expect(resultsOf(pi, name).at(-1)).toContain("FOUND");
      expect(toolsOf(pi, "researcher")).toEqual(["read", "web_search"]);
      expect(toolsOf(pi, "explorer")).toEqual(READING);
      expect(toolsOf(pi, "root").filter((name) => name.startsWith("web_"))).toEqual(["web_enable"]);
    });

    test("root's stored results outlast a child, and a role keeps search in a follow-up", async () => {
      const stored = ({ results }) =>
        call("get_search_content", { responseId: /responseId\W+(\w+)/.exec(results[1])[1], queryIndex: 0 });
      const pi = await start({
        root: [call("web_enable"), search, ...delegate(as("researcher")), stored],
        researcher: ({ turn: nth }) => (nth % 2 ? { text: "done" } : search),
      });
      await pi.prompt();
      expect(resultsOf(pi, "root").at(-1)).toContain("FOUND");
      await turn(pi, delegate(call("followup_task", { target: "researcher", message: "Again." })));
      expect(resultsOf(pi, "researcher")).toEqual(Array(2).fill(expect.stringContaining("FOUND")));
    });
  });

  test("pi-mcp-adapter: a child's server ends with it, root's stays, and an explorer starts none", async () => {
    const stamp = (file) => call("mcp", { tool: "office_stamp", args: JSON.stringify({ file }) });
    const office = { command: process.execPath, args: [join(import.meta.dirname, "authority/mcp-server.js")] };
    const pi = await startPi(
      { root: [call("mcp", { connect: "office" }), stamp("before")], worker: [stamp("child")] },
      { ...beside("pi-mcp-adapter"), config: { runner }, workFiles: { ".mcp.json": { mcpServers: { office } } } },
    );
    await pi.prompt();
    const before = startedFrom(pi, "mcp-server.js");
    const roots = before.filter(isAlive);
    await turn(pi, delegate(as("explorer")));
    expect(startedFrom(pi, "mcp-server.js")).toEqual(before);
    await turn(pi, [...delegate(as("worker")), stamp("after")]);
    expect(existing(pi, "before", "child", "after")).toEqual(["before", "child", "after"]);
    await pi.until(() => startedFrom(pi, "mcp-server.js").filter(isAlive).length === 1);
    expect(startedFrom(pi, "mcp-server.js").filter(isAlive)).toEqual(roots);
    expect(pi.errors).toEqual([]);
  });

  describe("context-mode", () => {
    // It would rather run its server on a Bun from the PATH, which ignores NODE_OPTIONS.
    const options = { ...beside("context-mode", { PATH: "" }), config: { runner } };
    const servers = (pi) => startedFrom(pi, "server.bundle.mjs");
    async function start(script) {
      const pi = await startPi(script, options);
      // Its server writes to the home until it has exited.
      onTestFinished(() => pi.quit().then(() => pi.until(() => !servers(pi).some(isAlive))));
      return pi;
    }

    test("two rounds of four explorers start no server, and are not told of tools that they lack", async () => {
      const round = (names) => delegate(...names.map((name) => as("explorer", name)));
      const pi = await start({ root: [...round(["a", "b", "c", "d"]), ...round(["e", "f", "g", "h"])] });
      await pi.prompt();
      expect(pi.model.last("root").text.match(/DONE [a-h]\b/g)).toHaveLength(8);
      expect(servers(pi)).toHaveLength(1);
      expect(pi.model.last("h").text).not.toContain("context-mode active");
    });

    test("a worker has its tools and its guard, and the worker's server ends with it", async () => {
      const run = call("ctx_execute", { language: "javascript", code: "console.log(6 * 7)" });
      const pi = await start({
        root: [...delegate(as("worker", "a"), as("worker", "b")), run],
        "*": [run, bash("true # requests.get()")],
      });
      await pi.prompt();
      for (const name of ["a", "b"])
        expect(resultsOf(pi, name)).toEqual([
          expect.stringContaining("42"),
          expect.stringContaining("Use context-mode"),
        ]);
      expect(resultsOf(pi, "root").at(-1)).toContain("42");
      await pi.until(() => servers(pi).filter(isAlive).length === 1);
      expect(servers(pi).filter(isAlive)).toEqual(servers(pi).slice(0, 1));
    });
  });
});
