import { expect, test } from "vitest";
import { startPi } from "../../../test/kit/scenario.ts";
import { call, hang, say, spawn, together, wait, waitAll } from "../../../test/kit/script.ts";

test("the tools, their guidance and the built-in roles add at most 4,500 characters to a request", async () => {
  const [ours, bare] = [await startPi({}), await startPi({}, { packages: [] })];
  await Promise.all([ours.prompt(), bare.prompt()]);
  expect(ours.model.last("root").chars - bare.model.last("root").chars).toBeLessThanOrEqual(4500);
  expect(ours.model.last("root").tools.slice(4)).toEqual([
    "spawn_agent",
    "send_message",
    "followup_task",
    "wait_agent",
    "list_agents",
    "interrupt_agent",
    "close_agent",
    "chimera_stats",
  ]);
  expect(JSON.stringify(ours.model.last("root").body.tools)).toMatch(/explorer.*reviewer.*worker/);
});

test("names are normalised or derived, and older Codex spellings work", async () => {
  const pi = await startPi({
    root: [
      together(
        spawn("My Task-1"),
        call("spawn_agent", { agent_type: "Explorer", items: [{ type: "text", text: "FROM ITEMS" }], model: null }),
        call("spawn_agent", { agent_type: "explorer", message: "m", fork_context: true }),
        spawn("recent", { fork_turns: 1 }),
      ),
      wait({ ids: ["My Task-1", "explorer", "/root/explorer_2", "recent"], until: "all" }),
      call("list_agents", { path_prefix: "expl" }),
    ],
  });
  await pi.prompt("THE PROMPT");
  const { results } = pi.model.last("root");
  expect(results.slice(0, 4).map((json) => JSON.parse(json).task_name)).toEqual([
    "/root/my_task_1",
    "/root/explorer",
    "/root/explorer_2",
    "/root/recent",
  ]);
  expect(["explorer", "explorer_2", "recent"].map((name) => pi.model.last(name).count("THE PROMPT"))).toEqual([
    0, 1, 1,
  ]);
  expect(JSON.parse(results.at(-1)).agents).toEqual([
    {
      agent_name: "/root/explorer",
      agent_status: "completed",
      agent_type: "explorer",
      task: "FROM ITEMS",
      activity: "",
    },
    { agent_name: "/root/explorer_2", agent_status: "completed", agent_type: "explorer", task: "m", activity: "" },
  ]);
});

test("refusals say what was wrong and what would work", async () => {
  const refusals = [
    [spawn("taken"), /exists.*followup_task/],
    [spawn("root"), /reserved/],
    [spawn("all"), /reserved/],
    [spawn("x".repeat(65)), /limit of 64/],
    [spawn("x", { message: " " }), /empty/],
    [spawn("x", { message: "x".repeat(1024 * 1024 + 1) }), /limit of 1 MiB/],
    [spawn("x", { agent_type: "explorr" }), /Roles: explorer/],
    [spawn("x", { fork_turns: "some" }), /"none", "all" or a number/],
    [spawn("x", { reasoning_effort: "huge" }), /It takes: off/],
    [spawn("x", { budget: { cost: -1 } }), /budget.cost must be above zero/],
    [spawn("x", { budget: { turn: 3 } }), /Did you mean "turns"/],
    [spawn("x", { isolaton: "worktree" }), /Did you mean "isolation"/],
    [call("send_message", { target: "takn", message: "m" }), /no agent "takn".*\/root\/taken/],
    [call("followup_task", { target: "/root", message: "m" }), /not below you/],
    [call("interrupt_agent", { target: "root" }), /not below you/],
    [wait({ targets: ["nobody"] }), /no agent "nobody"/],
  ];
  const pi = await startPi({
    root: [together(spawn("other"), spawn("taken")), wait(), together(...refusals.map(([reply]) => reply))],
    taken: [
      together(
        call("interrupt_agent", { target: "other" }),
        call("followup_task", { target: "/root/other", message: "m" }),
      ),
    ],
    other: hang(),
  });
  await pi.prompt();
  expect(pi.model.last("root").results.slice(3)).toEqual(refusals.map(([, text]) => expect.stringMatching(text)));
  expect(pi.model.last("taken").results).toEqual(
    Array(2).fill(expect.stringMatching(/Only an ancestor.*send_message/)),
  );
  expect(pi.model.requests("x")).toEqual([]);
});

test("an agent's unread messages, and the lists of a large tree, are bounded", async () => {
  const many = (count, make) => together(...Array.from({ length: count }, (_, index) => make(index)));
  const pi = await startPi({
    root: [
      many(70, (index) => spawn(`a${index}`)),
      waitAll(),
      many(1001, () => call("send_message", { target: "a0", message: "m" })),
      together(call("list_agents"), call("chimera_stats")),
    ],
  });
  await pi.prompt();
  const [accepted, refused, list, stats] = pi.model.last("root").results.slice(-4);
  expect(JSON.parse(accepted)).toEqual({
    task_name: "/root/a0",
    status: "completed",
    note: expect.stringContaining("not at work"),
  });
  expect(refused).toContain("limit of 1,000 unread");
  expect([JSON.parse(list).agents.length, JSON.parse(list).omitted]).toEqual([60, 10]);
  expect([JSON.parse(stats).agents.length, JSON.parse(stats).total.requests]).toEqual([40, 70]);
  expect(pi.model.requests("a0")).toHaveLength(1);
});

test("finished agents free their place, and are still there an hour later", async () => {
  const clock = `export default (pi) => pi.registerCommand("later", { handler: async () => {
    const now = Date.now;
    Date.now = () => now() + 3_600_000;
  } });`;
  const names = Array.from({ length: 10 }, (_, index) => `a${index}`);
  const pi = await startPi(
    {
      root: [
        ...names.map((name) => together(spawn(name), wait())),
        together(spawn("b"), spawn("c"), spawn("d")),
        say("queued"),
      ],
      b: () => later.promise,
    },
    { config: { limits: { concurrency: 1, agents: 3 } }, agentFiles: { "extensions/clock.ts": clock } },
  );
  const later = Promise.withResolvers();
  await pi.prompt();
  await pi.command("/later");
  later.resolve(say("DONE b"));
  await pi.sees("root", "DONE d");
  await pi.idle();
  pi.model.script.root = (request) => (request.messages.at(-1).role === "tool" ? say("OK") : call("list_agents"));
  await pi.prompt();
  const last = pi.model.last("root");
  expect(JSON.parse(last.results.at(-1)).agents.map(({ agent_status }) => agent_status)).toEqual(
    Array(13).fill("completed"),
  );
  expect(last.count("DONE ")).toBe(13);
});

test("caps on depth and on agents hold across a tree in which every child spawns three", async () => {
  const three = together(spawn("x"), spawn("y"), spawn("z"));
  const pi = await startPi({ root: [three], "*": [three, hang()] }, { config: { limits: { agents: 7 } } });
  await pi.prompt();
  await pi.until(() => pi.model.all.filter(({ path, turn }) => path !== "/root" && turn === 1).length === 7);
  const paths = new Set(pi.model.all.map(({ path }) => path));
  expect(paths.size).toBe(8);
  expect([...paths].filter((path) => path.split("/").length > 4)).toEqual([]);
  expect(pi.model.all.flatMap(({ results }) => results).join()).toContain(
    "limit of 7 unfinished agents (limits.agents)",
  );
});

test("settings that cannot be read refuse spawns until they are mended", async () => {
  const mend = call("write", { path: "../.pi/agent/pi-subagents.json", content: "{}" });
  const pi = await startPi(
    { root: [spawn("a"), mend, together(spawn("a"), wait())] },
    { agentFiles: { "pi-subagents.json": '{\n"budget": {,' } },
  );
  await pi.prompt();
  expect(pi.model.last("root").results[0]).toMatch(/pi-subagents\.json.*2/);
  expect(pi.model.last("root").count("DONE a")).toBe(1);
});

test("the role list and a spawn's result say what an agent can do under its parent", async () => {
  const pi = await startPi({ root: [spawn("a", { agent_type: "reviewer" }), wait()], a: [spawn("b"), wait()] });
  await pi.prompt();
  const rolesOf = (request) =>
    request.body.tools.find((tool) => tool.function.name === "spawn_agent").function.description;
  const [first, ...later] = pi.model.requests("root").map(rolesOf);
  expect(first).toMatch(/^reviewer \(git; no shell or edits\): .*\nworker \(shell, edits, git\): /m);
  expect(later).toEqual([first, first]);
  expect(rolesOf(pi.model.last("a"))).toContain("worker (git; no shell or edits)");
  for (const parent of ["root", "a"]) {
    expect(JSON.parse(pi.model.last(parent).results[0]).can).toEqual({ shell: false, edits: false, git: true });
  }
});
