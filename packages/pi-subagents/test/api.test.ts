// Other extensions' way to the agents.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SUBAGENTS } from "../../../test/kit/home.ts";
import { needOwnProcess, runPi, startPi } from "../../../test/kit/scenario.ts";
import { call, hang, say, spawn, wait } from "../../../test/kit/script.ts";
import { startTui } from "../../../test/kit/tui.ts";
import { HOST_COMMANDS } from "./durability/scene.ts";

/** `/api <code>` runs the code with `agents` in scope, and shows what it returns, or the refusal. */
const CALLER = {
  ...HOST_COMMANDS,
  "extensions/caller.js": `export default (pi) => {
    const connect = (version = 1) => {
      let found;
      pi.events.emit("pi-subagents:connect", { version, reply: (agents) => (found = agents) });
      return found;
    };
    const evaluate = (code) =>
      Object.getPrototypeOf(async () => {}).constructor("agents", "connect", code)(connect(), connect).then(
        (value) => JSON.stringify(value ?? null),
        ({ code, message }) => JSON.stringify({ code, message }),
      );
    pi.registerCommand("api", { handler: async (code, ctx) => ctx.ui.notify(await evaluate(code)) });
    pi.registerTool({
      name: "api", label: "api", description: "Runs code", parameters: { type: "object", properties: { code: {} } },
      execute: async (_id, { code }) => ({ content: [{ type: "text", text: await evaluate(code) }] }),
    });
  };`,
};

const api = async (pi, code) => JSON.parse(await pi.command(`/api ${code}`));
const withCaller = (script, options = {}) => startPi(script, { agentFiles: CALLER, ...options });

test("a command runs an agent and gets its answer, with no request of root's", async () => {
  const pi = await withCaller({ a: say("[1]") });
  const result = await api(pi, `return agents.run({ task_name: "a", message: "m", output_schema: { type: "array" } })`);
  expect(result).toMatchObject({ task_name: "/root/a", status: "completed", value: [1] });
  await pi.prompt();
  expect(pi.model.requests("root").map((request) => request.count("[1]"))).toEqual([0]);
});

test("each method has the arguments and the result of its tool", async () => {
  const pi = await withCaller({ a: hang("SO FAR") });
  expect(await api(pi, `return agents.spawn({ task_name: "a", message: "m" })`)).toEqual({
    task_name: "/root/a",
    status: "running",
    model: "test/scripted",
    can: { shell: true, edits: true, git: true },
  });
  await pi.until(async () => (await api(pi, "return agents.list()")).agents[0].activity === "writing");
  const target = { target: "a", message: "m" };
  const results = await api(
    pi,
    `return {
      send: await agents.send(${JSON.stringify(target)}),
      wait: await agents.wait({ timeout_ms: 1 }),
      interrupt: await agents.interrupt({ target: "a" }),
      followUp: await agents.followUp(${JSON.stringify(target)}),
      close: await agents.close({ target: "a" }),
    }`,
  );
  expect(results).toEqual({
    send: { task_name: "/root/a", status: "running" },
    wait: { message: expect.stringContaining("Timed out"), timed_out: true },
    interrupt: { previous_status: "running", partial_output: "SO FAR" },
    followUp: { task_name: "/root/a", status: "running" },
    close: { previous_status: "running", changed_files: [] },
  });
});

test("the result of a spawn goes to root's model once, and a subscriber hears each status", async () => {
  const pi = await withCaller({});
  const heard = await api(
    pi,
    `const heard = [];
    const stop = agents.subscribe(({ path, status }) => heard.push(path + " " + status));
    await agents.spawn({ task_name: "a", message: "m" });
    await agents.wait();
    stop();
    await agents.run({ message: "m" });
    return heard;`,
  );
  expect(heard).toEqual(["/root/a queued", "/root/a running", "/root/a completed"]);
  expect((await pi.sees("root", "DONE a")).count("DONE a")).toBe(1);
});

test("a caller is under root's ceiling and budget", async () => {
  const pi = await withCaller({}, { settings: { defaultTools: ["read"] } });
  await api(pi, `return agents.run({ task_name: "a", message: "m", agent_type: "worker" })`);
  expect(pi.model.last("a").tools).not.toContain("bash");
  expect(await api(pi, `return agents.spawn({ message: "m", check: "true" })`)).toMatchObject({ code: "not_allowed" });
  await pi.command("/agents budget 0");
  expect(await api(pi, `return agents.spawn({ message: "m" })`)).toMatchObject({ code: "budget_spent" });
});

test.each([
  ["invalid_argument", "agents.spawn({ message: 'm', budgte: { cost: 1 } })"],
  ["invalid_argument", "agents.send({ message: 'm' })"],
  ["unavailable", "connect(2).list()"],
  ["aborted", "agents.run({ message: 'm' }, { signal: AbortSignal.abort() })"],
])("a refusal has the code %s for %s", async (code, expression) => {
  expect(await api(await withCaller({}), `return ${expression}`)).toEqual({ code, message: expect.any(String) });
});

test("a command can start an agent after the user has stopped all", async () => {
  const pi = await withCaller({});
  await pi.prompt();
  await pi.command("/agents stop all");
  expect(await api(pi, `return agents.run({ message: "m" })`)).toMatchObject({ status: "completed" });
});

test("root's tool can connect, and the same tool in a child cannot act as root", async () => {
  const code = "return agents ? (await agents.list()).agents.length : 'NOT CONNECTED'";
  const pi = await withCaller({ root: [spawn("a"), wait(), call("api", { code })], a: [call("api", { code })] });
  await pi.prompt();
  expect([pi.model.last("root").results.at(-1), pi.model.last("a").results]).toEqual(["1", ['"NOT CONNECTED"']]);
});

test("an event handler can run an agent, even in a session_start that comes before ours", async () => {
  const early = `export default (pi) => pi.on("session_start", () => new Promise((resolve) =>
    pi.events.emit("pi-subagents:connect", { version: 1, reply: (agents) =>
      resolve(agents.run({ task_name: "a", message: "m" }).then(({ answer }) => console.error(answer))) })));`;
  const pi = await runPi("print", {}, { workFiles: { "early.js": early }, args: ["-e", "early.js"] });
  expect([pi.stderr, pi.stdout]).toEqual(["DONE a\n", "OK\n"]);
});

test("a connection outlives a reload, and refuses once its session is left", async () => {
  needOwnProcess();
  const pi = await withCaller({});
  await api(pi, "globalThis.kept = agents");
  await pi.command("/again");
  expect(await api(pi, `return kept.run({ message: "m" })`)).toMatchObject({ status: "completed" });
  await pi.call("new_session");
  expect(await api(pi, `return kept.run({ message: "m" })`)).toMatchObject({ code: "unavailable" });
});

const REVIEWERS = { "*": ({ text }) => say(/changes for (.*)\./.exec(text)[1].toUpperCase()) };
const REVIEWS = "bugs (completed):\nBUGS\n\nmissing tests (completed):\nMISSING TESTS";
const EXAMPLE = { args: ["-e", join(SUBAGENTS, "examples/review.ts")] };

test("the example runs", async () => {
  const pi = await startPi(REVIEWERS, EXAMPLE);
  await pi.command("/review");
  await pi.until(() => JSON.stringify(pi.notices).includes(JSON.stringify(REVIEWS)));
  expect(pi.model.all).toHaveLength(2);
});

test("the user can stop the example's agents", async () => {
  const tui = await startTui({ "*": hang("working") }, EXAMPLE);
  tui.submit("/review");
  await tui.until(() => tui.model.all.length >= 2);
  tui.submit("/agents stop all");
  await tui.until(() => tui.screen().includes("The user stopped all agents"));
  expect(tui.model.all).toHaveLength(2);
});

test("a wait is for the present task, whatever root has not read, and root is told each task", async () => {
  const code = `await agents.spawn({ task_name: "a", message: "First." });
    await agents.wait();
    await agents.followUp({ target: "a", message: "Second." });
    await agents.wait({ targets: ["a"] });
    return (await agents.list()).agents[0].agent_status`;
  const a = [say("ONE"), call("bash", { command: "sleep 0.3" }), say("TWO")];
  const pi = await withCaller({ root: [call("api", { code })], a });
  await pi.prompt();
  expect(pi.model.last("root").results).toEqual(['"completed"']);
  expect(pi.model.last("root").text).toContain("An extension gave /root/a this task: Second.");
});

test("a run that holds up a reload is refused", async () => {
  needOwnProcess();
  const pi = await withCaller({});
  const late = `export default (pi) => pi.on("session_shutdown", () => new Promise((resolve) =>
    pi.events.emit("pi-subagents:connect", { version: 1, reply: (agents) =>
      resolve(agents.run({ message: "m" }).catch(({ code }) => console.error(code))) })));`;
  await api(pi, "return agents.list()");
  const file = join(pi.home.agentDir, "settings.json");
  const settings = JSON.parse(readFileSync(file, "utf8"));
  writeFileSync(join(pi.home.root, "late.js"), late);
  writeFileSync(file, JSON.stringify({ ...settings, packages: [...settings.packages, join(pi.home.root, "late.js")] }));
  await pi.command("/again");
  await pi.command("/again");
  await pi.until(() => pi.stderr);
  expect(pi.stderr).toBe("unavailable\n");
});
