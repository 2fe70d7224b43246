// The arguments that real models write.
import { expect, test } from "vitest";
import { startPi } from "../../../test/kit/scenario.ts";
import { call, gate, say, spawn, together, wait, waitAll } from "../../../test/kit/script.ts";
import { defineTools } from "../src/tools/definitions.ts";

const TOOLS = defineTools(() => Promise.resolve({}), "");
const read = (tool, args) => TOOLS.find(({ name }) => name === tool).prepareArguments(args);

test.each([
  ["spawn_agent", { budget: '{"turns": "20", "cost": "$1.5"}' }, { budget: { turns: 20, cost: 1.5 } }],
  ["spawn_agent", { budget: { turns: "２０", cost: 0, tokens: null, minutes: "" } }, { budget: { turns: 20 } }],
  ["spawn_agent", { budget: "none", check: "N/A", isolation: "", output_schema: "null" }, {}],
  ["spawn_agent", { budget: 0, check: false, isolation: false, output_schema: "{}" }, {}],
  ["spawn_agent", { isolation: "Worktree", fork_turns: true }, { isolation: "worktree", fork_turns: "all" }],
  ["spawn_agent", { reasoning_effort: "default", fork_turns: "default" }, {}],
  ["spawn_agent", { reasoning_effort: "None", fork_turns: "none" }, { reasoning_effort: "off", fork_turns: "none" }],
  ["spawn_agent", { output_schema: { type: "array" } }, { output_schema: '{"type":"array"}' }],
  ["spawn_agent", { message: { goal: "g" }, task_name: 7 }, { message: '{"goal":"g"}', task_name: "7" }],
  ["spawn_agent", { message: ["one", "two"], check: ["npm test"] }, { message: "one\ntwo", check: "npm test" }],
  ["spawn_agent", { prompt: "p", subagent_type: "worker", description: "d" }, { message: "p", agent_type: "worker" }],
  ["spawn_agent", { message: "", prompt: "p", taskName: "t" }, { message: "p", task_name: "t" }],
  ["spawn_agent", { message: "m", items: [], service_tier: "auto", environment_ids: [] }, { message: "m" }],
  ["spawn_agent", { fork_turns: "2", fork_context: false }, { fork_turns: "2" }],
  ["spawn_agent", '{"message": "m"}', { message: "m" }],
  ["run_agent", { output_schema: "{}", reuse: "true", changes: "none" }, { output_schema: {}, reuse: true }],
  ["wait_agent", { targets: [""], until: "", timeout_ms: 0 }, {}],
  ["wait_agent", { targets: '["a","b"]', timeout_ms: "5000" }, { targets: ["a", "b"], timeout_ms: 5000 }],
  ["wait_agent", { targets: "a,b", until: "ALL" }, { targets: ["a", "b"], until: "all" }],
  ["send_message", { task_name: "/root/a", message: 42 }, { target: "/root/a", message: "42" }],
  ["followup_task", { agent_name: "a", task: "t" }, { target: "a", message: "t" }],
  ["interrupt_agent", { target: ["a"], reason: "Too slow" }, { target: "a" }],
  ["close_agent", { target: "a", changes: "" }, { target: "a" }],
  ["list_agents", "", {}],
])("%s reads %j", (tool, args, meant) => {
  expect(read(tool, args)).toEqual(meant);
});

test.each([
  ["spawn_agent", { max_turns: 5 }, 'no argument "max_turns"'],
  ["spawn_agent", { allow_edits: false }, 'no argument "allow_edits"'],
  ["spawn_agent", { budget: 5 }, "budget must say what it limits"],
  ["spawn_agent", { budget: { tokens: "1,000" } }, "budget.tokens must be a number"],
  ["spawn_agent", { budget: { minutes: "$5" } }, "budget.minutes must be a number"],
  ["spawn_agent", { isolation: "container" }, "isolation must be one of worktree, none"],
  ["spawn_agent", { check: ["npm", "test"] }, "check must be one shell command"],
  ["spawn_agent", { output_schema: "a list" }, "output_schema must be a JSON Schema"],
  ["spawn_agent", { message: "one", prompt: "two" }, "are one argument, and they differ"],
  ["wait_agent", { timeout: 30 }, 'no argument "timeout"'],
  ["close_agent", { target: ["a", "b"] }, "target must be one name"],
  ["close_agent", { target: "a", changes: "revert" }, "changes must be one of"],
])("%s refuses %j", (tool, args, refusal) => {
  expect(() => read(tool, args)).toThrow(refusal);
});

test("a spawn with a placeholder in every optional field starts, twice over", async () => {
  const filled = spawn("default", {
    agent_type: "none",
    model: "default",
    reasoning_effort: "medium",
    fork_turns: "",
    isolation: "",
    budget: { turns: 0, cost: 0, tokens: 0, minutes: 0 },
    check: "none",
    output_schema: {},
  });
  const pi = await startPi({ root: [together(filled, filled), waitAll()] });
  await pi.prompt();
  expect(pi.model.last("root").text.match(/Payload:\n.*/g)).toEqual(
    expect.arrayContaining(["Payload:\nDONE default", "Payload:\nDONE default_2"]),
  );
});

test("a model or a role that is called like a placeholder is still meant", async () => {
  const pi = await startPi(
    { root: [spawn("a", { model: "auto", agent_type: "auto" }), wait()] },
    { models: [{}, { id: "auto" }], agentFiles: { "agents/auto.md": "YOU ARE AUTO" } },
  );
  await pi.prompt();
  expect([pi.model.last("a").body.model, pi.model.last("a").count("YOU ARE AUTO")]).toEqual(["auto", 1]);
});

test.each([{ timeout_ms: 0, until: "", targets: [""] }, { timeout_ms: -1, targets: ["all"] }, { targets: ["/root"] }])(
  "a wait with %j waits for the result",
  async (args) => {
    const waiting = gate();
    const pi = await startPi({ root: [spawn("a"), wait(args)], a: [waiting.before(say("FOUND"))] });
    await pi.type("Go.");
    await pi.until(() => pi.events.some(({ toolName }) => toolName === "wait_agent"));
    await pi.command("/agents");
    waiting.open();
    expect((await pi.request("root", 3)).count("FOUND")).toBe(1);
  },
);

test("placeholders in the lists ask for every agent", async () => {
  const pi = await startPi({
    root: [
      together(spawn("a"), wait()),
      together(call("list_agents", { path_prefix: "*" }), call("chimera_stats", { target: "all" })),
    ],
  });
  await pi.prompt();
  const lists = pi.model.last("root").results.slice(-2);
  expect(lists.map((json) => JSON.parse(json).agents.length)).toEqual([1, 1]);
});

test("names in any script stay apart, and find their own agents", async () => {
  const names = ["审查", "测试", "обзор", "тесты", "Révision"];
  const pi = await startPi({
    root: [
      together(...names.map((name) => spawn(name))),
      waitAll(),
      together(...names.map((name) => call("followup_task", { target: name, message: "More." }))),
      waitAll(),
    ],
  });
  await pi.prompt();
  const paths = pi.model.last("root").results.flatMap((json) => JSON.parse(json).task_name ?? []);
  const [spawned, followed] = [paths.slice(0, names.length), paths.slice(names.length)];
  expect(new Set(spawned).size).toBe(names.length);
  expect(followed).toEqual(spawned);
  expect(spawned).toContain("/root/revision");
});

test("a child can call its parent `parent`", async () => {
  const pi = await startPi({
    root: [spawn("a"), wait()],
    a: [call("send_message", { target: "parent", message: "HALFWAY" })],
  });
  await pi.type("Go.");
  expect((await pi.sees("root", "HALFWAY")).text).toContain("Sender: /root/a");
});
