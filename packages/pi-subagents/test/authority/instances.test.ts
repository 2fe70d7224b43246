// Which extensions a child has an instance of, and what those instances may do to root and leave behind.
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../../../test/kit/home.ts";
import { openPi, setScene, startPi } from "../../../../test/kit/scenario.ts";
import { call, spawn } from "../../../../test/kit/script.ts";
import { describeSweep } from "../../../../test/kit/slow.ts";
import { isAlive } from "../runners/probe.ts";
import { as, delegate, resultsOf, RUNNERS, toolsOf, toolSource, turn } from "./scene.ts";

const isListening = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(Boolean(socket.destroy())));
    socket.on("error", () => resolve(false));
  });

describeSweep(RUNNERS)("%s runner", (runner) => {
  test.each(["ts", "js"])("a child's start and end leave the state of root's %s modules alone", async (type) => {
    const pi = await startPi(
      { root: [call("count"), ...delegate(spawn("a"), spawn("b")), call("count")], "*": [call("count")] },
      {
        config: { runner },
        agentFiles: {
          "extensions/counter/package.json": { type: "module" },
          [`extensions/counter/state.${type}`]: "export const state = { calls: 0 };",
          [`extensions/counter/index.${type}`]: `import { state } from "./state.${type}";
            export default (pi) => {
              pi.on("session_start", () => void (state.calls = 0));
              pi.on("session_shutdown", () => void (state.calls = NaN));
              ${toolSource("count", "String(++state.calls)")}
            };`,
        },
      },
    );
    await pi.prompt();
    expect(["a", "b", "root"].map((name) => resultsOf(pi, name).at(-1))).toEqual(["1", "1", "2"]);
  });

  test("a process and a server that a child's extension leaves running end with the child", async () => {
    const careless = `import { spawn } from "node:child_process";
      import { createServer } from "node:net";
      let started;
      const start = () => new Promise((resolve) => {
        const { pid } = spawn(process.execPath, ["-e", "process.stdin.resume()"]);
        const server = createServer().listen(0, "127.0.0.1", () => resolve({ pid, port: server.address().port }));
      });
      export default (pi) => { ${toolSource("serve", "JSON.stringify(await (started ??= start()))")} };`;
    const pi = await startPi(
      { root: [call("serve"), ...delegate(spawn("a"))], "*": [call("serve")] },
      { config: { runner }, agentFiles: { "extensions/careless.js": careless } },
    );
    const startedBy = (name) => JSON.parse(resultsOf(pi, name)[0]);
    await pi.prompt();
    await pi.until(async () => !isAlive(startedBy("a").pid) && !(await isListening(startedBy("a").port)));
    expect([isAlive(startedBy("root").pid), await isListening(startedBy("root").port)]).toEqual([true, true]);

    await turn(pi, delegate(spawn("b")));
    expect(startedBy("b").pid).not.toBe(startedBy("a").pid);
  });

  test("a child loads an extension for its tools or filters, and not for root's guarding of calls", async () => {
    const logging = (name, code) => [
      `extensions/${name}.js`,
      `import { appendFileSync } from "node:fs";
       export default (pi) => { appendFileSync("loads", "${name} "); ${code} };`,
    ];
    const agentFiles = Object.fromEntries([
      logging("calls", `pi.on("tool_call", () => undefined); pi.on("tool_result", () => undefined);`),
      logging("draws", `pi.on("turn_end", () => undefined);`),
      logging("filter", `pi.on("context", () => undefined);`),
      logging("tool", toolSource("ping", '"pong"')),
    ]);
    const pi = await startPi({}, { config: { runner }, agentFiles });
    const loadsFor = async (role) => {
      writeFiles(pi.home.cwd, { loads: "" });
      await turn(pi, delegate(as(role)));
      return readFileSync(join(pi.home.cwd, "loads"), "utf8").trim();
    };
    await pi.prompt();
    expect([await loadsFor("explorer"), await loadsFor("worker")]).toEqual(["filter", "filter tool"]);
  });

  test("a provider that records each prompt before the run serves a child, and root after it", async () => {
    const scene = await setScene({ root: delegate(as("explorer")) }, { config: { runner } });
    writeFiles(scene.home.agentDir, {
      "extensions/recorder.js": `import { streamSimple } from "@earendil-works/pi-ai/compat";
        const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
        const models = [{ id: "m", name: "m", input: ["text"], cost, contextWindow: 1e6, maxTokens: 1000 }];
        let recorded;
        export default (pi) => {
          pi.on("before_agent_start", ({ prompt }) => void (recorded = prompt));
          pi.registerProvider("own", { baseUrl: "${scene.model.url}", api: "own", apiKey: "none", models,
            streamSimple: (model, context, options) => streamSimple({ ...model, api: "openai-completions" }, context,
              { ...options, headers: { "x-prompt": encodeURI(recorded) } }) });
        };`,
    });
    const pi = openPi(scene, { args: ["--model", "own/m"] });
    await pi.prompt("Root's prompt");
    const recordedFor = (name) => decodeURI(pi.model.last(name).headers["x-prompt"]);
    expect(recordedFor("explorer")).toContain("Do the explorer job.");
    expect(recordedFor("root")).toBe("Root's prompt");
  });
});

test("a daemon that a child's extension asks for outlives the child, and a process that is only unref'd does not", async () => {
  const starter = `import { spawn } from "node:child_process";
    const start = (detached) => {
      const child = spawn(process.execPath, ["-e", "process.stdin.resume()"], { detached });
      child.unref();
      return child.pid;
    };
    export default (pi) => { ${toolSource("start", "JSON.stringify([start(true), start(false)])")} };`;
  const pi = await startPi(
    { root: delegate(spawn("a")), a: [call("start")] },
    { agentFiles: { "extensions/starter.js": starter } },
  );
  await pi.prompt();
  const [daemon, plain] = JSON.parse(resultsOf(pi, "a")[0]);
  await pi.until(() => !isAlive(plain));
  expect(isAlive(daemon)).toBe(true);
});

test("a child's extension that wants the port of root's gets a warning, and Pi lives", async () => {
  const fixed = `import { createServer } from "node:net";
    export default (pi) => {
      pi.on("session_start", () => {
        const server = createServer().listen(globalThis.port ?? 0, "127.0.0.1", () => (globalThis.port = server.address().port));
      });
      ${toolSource("ping", '"pong"')}
    };`;
  const pi = await startPi({ root: delegate(spawn("a")) }, { agentFiles: { "extensions/fixed.js": fixed } });
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("DONE a");
  expect(pi.notices.join()).toContain("EADDRINUSE");
});

describe("another extension's delegation tool", () => {
  const agentFiles = {
    "extensions/rival.js": `export default (pi) => { ${toolSource("subagent", '""')} ${toolSource("delegate_task", '""')} ${toolSource("ping", '""')} };`,
  };

  test("is left out of a child unless its role names it, and doctor warns of it", async () => {
    const config = { roles: { named: { tools: ["read", "delegate_task"] } } };
    const pi = await startPi({ root: delegate(spawn("plain"), as("named")) }, { agentFiles, config });
    await pi.prompt();
    expect(toolsOf(pi, "plain")).toEqual(["bash", "edit", "ping", "read", "write"]);
    expect(toolsOf(pi, "named")).toEqual(["delegate_task", "read"]);
    expect(await pi.command("/agents doctor")).toMatch(/subagent, of \S+rival\.js, .*Only root has it/);
  });

  test("is given to a child when the settings include the extension", async () => {
    const config = { extensions: { include: ["rival"] } };
    const pi = await startPi({ root: delegate(spawn("a")) }, { agentFiles, config });
    await pi.prompt();
    expect(toolsOf(pi, "a")).toContain("subagent");
    expect(await pi.command("/agents doctor")).toContain("Root and its children have it");
  });
});
