import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHIMERA, PI_PACKAGE, SUBAGENTS } from "../../../../../test/kit/home.ts";
import { CODEX, CODEX_LITE } from "../../../../../test/kit/packages.ts";
import { needOwnProcess, openPi, runPi, setScene, startPi } from "../../../../../test/kit/scenario.ts";
import { call, say, spawn, together, waitAll } from "../../../../../test/kit/script.ts";
import { sweep } from "../../../../../test/kit/slow.ts";
import { inExec, models, patch } from "./scene.ts";
import {
  as,
  bash,
  delegate,
  examples,
  existing,
  only,
  READING,
  resultsOf,
  STOCK,
  toolsOf,
  turn,
  write,
} from "../../authority/scene.ts";

const ADAPTER = ["apply_patch", "exec_command", "view_image", "write_stdin"];
const TAG = "x-fake-codex-instance";

const everyWayToWrite = ({ name }) =>
  together(
    write(name),
    bash(`touch ${name}`),
    call("apply_patch", patch(name)),
    call("exec_command", { cmd: `touch ${name}` }),
    inExec("apply_patch", patch(name)),
    call("notebook", { code: `return tools.apply_patch(${JSON.stringify(patch(name).input)})` }),
  );

sweep(["normal", "code-legacy", "code-native"])("roles are projected in the %s profile", async (profile) => {
  needOwnProcess();
  const use = profile === "normal" ? call : inExec;
  const tools = profile === "normal" ? ADAPTER : ["exec", "wait"];
  const pi = await startPi(
    {
      root: delegate(spawn("full"), as("explorer"), as("shell"), as("scribe"), spawn("stock", { model: "plain" })),
      full: [use("apply_patch", patch("full")), ...delegate(spawn("deep"))],
      deep: [use("exec_command", { cmd: "touch deep" })],
      explorer: [call("read", { path: "note" }), everyWayToWrite, ...delegate(as("worker", "below"))],
      below: [everyWayToWrite],
      shell: [use("exec_command", { cmd: "echo RAN" }), use("apply_patch", patch("shell"))],
      scribe: [
        everyWayToWrite,
        call("exec_command", { cmd: "touch shelled" }),
        inExec("exec_command", { cmd: "touch shelled" }),
      ],
      stock: [bash("touch stock")],
    },
    {
      packages: [SUBAGENTS, CHIMERA, CODEX],
      models,
      config: { roles: { shell: { tools: ["bash"] }, scribe: { tools: ["read", "write"] } } },
      agentFiles: { "pi-codex-conversion.json": { profile, provider: "test" } },
      workFiles: { note: "NOTE" },
    },
  );
  await pi.prompt();
  const made = ["full", "deep", "scribe", "stock"];
  expect(existing(pi, ...made, "explorer", "below", "shell", "shelled")).toEqual(made);
  expect([toolsOf(pi, "full"), toolsOf(pi, "deep"), toolsOf(pi, "stock")]).toEqual([tools, tools, STOCK]);
  expect(toolsOf(pi, "explorer")).toEqual(profile === "normal" ? [...READING, "view_image"] : READING);
  expect(resultsOf(pi, "explorer")[0]).toBe("NOTE");
  expect(resultsOf(pi, "shell")[0]).toContain("RAN");
  for (const name of ["root", "full"]) {
    expect(pi.model.last(name).tools).toEqual(expect.arrayContaining(["spawn_agent", "send_message", "wait_agent"]));
  }

  // A follow-up opens a new session, which binds the same relationship again.
  await turn(pi, [call("followup_task", { target: "shell", message: "Again." }), waitAll()]);
  expect(pi.model.last("root").count("DONE shell")).toBe(2);
  expect(new Set(pi.model.requests("root").map(({ headers }) => headers[TAG]))).toEqual(new Set(["1"]));
  expect(Number(pi.model.last("full").headers[TAG])).toBeGreaterThan(1);
  const state = JSON.parse(await pi.command("/fake-codex"));
  expect(state).toMatchObject({ live: [1], provider: 1, instances: 9, resets: 1, sockets: 1 });
  const { sessionId } = await pi.call("get_state");
  const ids = state.relationships.map((each) => each.sessionId);
  expect(state.relationships.map((each) => each.cacheAffinityId)).toEqual(Array(7).fill(sessionId));
  expect(state.relationships.filter(({ parentThreadId }) => parentThreadId === sessionId)).toHaveLength(5);
  expect(state.relationships.filter(({ parentThreadId }) => ids.includes(parentThreadId))).toHaveLength(2);
  expect(pi.errors).toEqual([]);
  await pi.quit();
  expect(pi.exit.code).toBe(0);
});

/** What root and a child are sent, with the paths of the scratch home and of Pi taken out. */
async function requestsWith(...packages) {
  const script = {
    root: [call("codex_conversion_metadata"), ...delegate(spawn("kid"), spawn("fork", { fork_turns: "all" }))],
    kid: [say("done")],
    fork: [call("codex_conversion_metadata")],
  };
  const pi = await runPi("json", script, { packages, models });
  expect([pi.exit.code, pi.stderr, pi.errors]).toEqual([0, "", []]);
  const sent = (agent) => {
    const { tools, messages } = pi.model.requests(agent)[0].body;
    return JSON.parse(JSON.stringify({ tools, messages }).replaceAll(pi.home.root, "").replaceAll(PI_PACKAGE, ""));
  };
  return { pi, sent };
}

test("without the conversion package nothing of Codex appears, and pi-chimera changes no child's request", async () => {
  const alone = await requestsWith(SUBAGENTS);
  const both = await requestsWith(SUBAGENTS, CHIMERA);
  expect(toolsOf(alone.pi, "kid")).toEqual(STOCK);
  expect(JSON.stringify([alone.sent("root"), alone.sent("kid")])).not.toMatch(
    /(?<!gpt-5-)codex|exec_command|apply_patch/i,
  );
  expect(JSON.stringify(both.sent("kid"))).toBe(JSON.stringify(alone.sent("kid")));
  expect(both.sent("fork").tools).toEqual(both.sent("root").tools);
  expect(both.pi.model.last("fork").tools).toContain("codex_conversion_metadata");
  expect(resultsOf(both.pi, "fork").at(-1)).toContain("not found");
});

test("with the conversion package children get its tools, with or without pi-chimera, and root is unchanged", async () => {
  const alone = await requestsWith(CODEX);
  const two = await requestsWith(SUBAGENTS, CODEX);
  const three = await requestsWith(SUBAGENTS, CHIMERA, CODEX);
  expect([toolsOf(alone.pi, "root"), toolsOf(two.pi, "root"), toolsOf(two.pi, "kid")]).toEqual([
    ADAPTER,
    ADAPTER,
    ADAPTER,
  ]);
  expect(two.sent("root").messages).toEqual(alone.sent("root").messages);
  expect(three.sent("kid")).toEqual(two.sent("kid"));
  const { extensionPaths, inheritedToolNames } = JSON.parse(resultsOf(three.pi, "root")[0]);
  expect(extensionPaths.toSorted()).toEqual([join(SUBAGENTS, "src/index.ts"), join(CODEX, "index.js")]);
  expect(inheritedToolNames).toEqual(expect.arrayContaining(ADAPTER));
});

test.each(["npm", "-e"])("a child's own model decides, with the package from %s", async (source) => {
  const name = "@howaboua/pi-codex-conversion";
  const scene = await setScene(
    { root: delegate(spawn("codex", { model: "gpt-5-codex" }), spawn("stock")) },
    { packages: source === "npm" ? [SUBAGENTS, `npm:${name}`] : [SUBAGENTS], models: models.toReversed() },
  );
  cpSync(CODEX, join(scene.home.agentDir, "npm/node_modules", name), { recursive: true });
  const pi = openPi(scene, { args: source === "npm" ? [] : ["-e", CODEX] });
  await pi.prompt();
  expect([toolsOf(pi, "codex"), toolsOf(pi, "stock")]).toEqual([ADAPTER, STOCK]);
});

test("a look-alike's tools are not projected", async () => {
  const pi = await startPi(
    { root: delegate(as("shell")) },
    { packages: [SUBAGENTS, CODEX_LITE], models, config: { roles: { shell: { tools: ["bash"] } } } },
  );
  await pi.prompt();
  expect(toolsOf(pi, "shell")).toEqual(["bash"]);
});

test("choosing a Codex model does not take a child past root's guards", async () => {
  const pi = await startPi(
    { root: delegate(as("worker", "codex", { model: "gpt-5-codex" })), codex: [everyWayToWrite] },
    {
      packages: [SUBAGENTS, CODEX],
      models: models.toReversed(),
      args: [...examples("plan-mode"), "--plan"],
      config: { roles: { worker: { grant: ["write"] } } },
    },
  );
  await pi.prompt();
  expect(toolsOf(pi, "codex")).toEqual(["bash", "find", "grep", "ls", "read"]);
  expect(existing(pi, "codex")).toEqual([]);
});

test("a Codex child is not left toolless by a root whose allow list has none of the package's tools", async () => {
  needOwnProcess();
  const pi = await startPi(
    { root: delegate(spawn("codex", { model: "gpt-5-codex" })) },
    {
      packages: [SUBAGENTS, CODEX],
      models: models.toReversed(),
      args: only(...STOCK),
      config: { extensions: { include: ["pi-codex-conversion"] } },
      agentFiles: { "pi-codex-conversion.json": { provider: "test" } },
    },
  );
  await pi.prompt();
  expect(pi.model.last("codex").headers[TAG]).toBe("2");
  expect(toolsOf(pi, "codex")).toEqual(STOCK);
});
