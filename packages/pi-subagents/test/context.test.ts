import { expect, test } from "vitest";
import { startPi } from "../../../test/kit/scenario.ts";
import { call, hang, say, spawn, together, wait } from "../../../test/kit/script.ts";

const TASK = "Rename  *exactly*\n\tthese: α, β.";
const read = (usage) => ({ ...call("read", { path: "big.txt" }), usage });
const FULL = { input: 95_000, output: 0 };
const tight = {
  models: [{ contextWindow: 100_000, compat: { promptCacheKeyMode: "enabled" } }],
  settings: { compaction: { keepRecentTokens: 200 } },
  workFiles: { "big.txt": "word ".repeat(2000) },
};
const summary = { text: "SUMMARY", usage: { input: 1000, output: 100 } };

function expectPrefix(fork, parent) {
  const { messages, ...rest } = fork.body;
  const { messages: prefix, ...others } = parent.body;
  expect(JSON.stringify(messages.slice(0, prefix.length))).toBe(JSON.stringify(prefix));
  expect(JSON.stringify(rest.tools)).toBe(JSON.stringify(others.tools));
  expect(rest.prompt_cache_key).toBe(others.prompt_cache_key);
  expect(rest.prompt_cache_key).toBeTruthy();
}

test("a child compacts mid-task, keeps its task word for word, and is billed for it", async () => {
  const pi = await startPi(
    {
      root: [spawn("a", { message: TASK }), wait(), call("chimera_stats")],
      a: [read(), read(FULL), read(), read(FULL), { text: "DONE", usage: FULL }],
      summary,
    },
    tight,
  );
  await pi.prompt();
  const requests = pi.model.requests("a");
  expect(requests.map((request) => [request.count(TASK), Math.min(1, request.count("SUMMARY"))])).toEqual([
    [1, 0],
    [1, 0],
    [1, 1],
    [1, 1],
    [1, 1],
  ]);
  const summaries = pi.model.requests("summary");
  const { total } = JSON.parse(pi.model.last("root").results.at(-1));
  expect(total).toMatchObject({
    compactions: 2,
    requests: 5 + summaries.length,
    usage: { output: summaries.length * 100 },
  });
  // Nothing is spent on compacting a child that has answered.
  expect(summaries.at(-1).at).toBeLessThan(requests.at(-1).at);
});

test("a compaction is a request too, and is not made past a budget", async () => {
  const pi = await startPi(
    { root: [spawn("a", { budget: { tokens: 50_000 } }), wait()], a: [read(), read(FULL)], summary },
    tight,
  );
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("Status: paused");
  expect([pi.model.requests("a").length, pi.model.requests("summary").length]).toEqual([2, 0]);
});

test("root gets its roster in the next request after it compacts, mid-run or on command", async () => {
  const pi = await startPi(
    {
      root: [together(spawn("quick"), spawn("slow")), wait(), read(), read(FULL), say("paused"), read()],
      slow: hang(),
      summary,
    },
    tight,
  );
  const roster = "- /root/quick (completed): Do the quick job.\n- /root/slow (running): Do the slow job.";
  await pi.prompt();
  expect([pi.model.last("root").turn, pi.model.last("root").count(roster)]).toEqual([4, 1]);
  await pi.prompt("More.");
  await pi.call("compact");
  await pi.prompt("Again.");
  expect(pi.model.last("root").messages.at(-1).text).toContain(roster);
});

test("a full fork starts with its parent's last request byte for byte, also a fork of a fork", async () => {
  const rewriter = `export default (pi) => pi.on("before_agent_start", (event) => ({ systemPrompt: event.systemPrompt + " REWRITTEN" }));`;
  const pi = await startPi(
    {
      root: [say("noted"), read(), together(spawn("twin", { fork_turns: "all", agent_type: "worker" }), wait())],
      twin: [read(), together(spawn("inner", { fork_turns: "all" }), wait())],
      inner: [spawn("deeper")],
    },
    { ...tight, agentFiles: { "extensions/rewriter.ts": rewriter } },
  );
  await pi.prompt("Remember this.");
  await pi.prompt();
  const [first, second] = pi.model.requests("twin");
  expect(first.count("REWRITTEN")).toBe(1);
  expectPrefix(first, pi.model.requests("root")[2]);
  expectPrefix(second, first);
  expectPrefix(pi.model.requests("inner")[0], second);
  expect(pi.model.last("inner").results.at(-1)).toContain("limits.depth");
  expect(pi.model.last("root").count("DONE twin")).toBe(1);
});

test("a fork of a parent that has compacted shares its prefix, and keeps its history for a follow-up", async () => {
  const again = together(call("followup_task", { target: "twin", message: "More." }), wait());
  const pi = await startPi(
    { root: [read(), read(FULL), together(spawn("twin", { fork_turns: "all" }), wait()), again], summary },
    tight,
  );
  await pi.prompt();
  expect(pi.model.requests("root")[2].count("SUMMARY")).toBeGreaterThan(0);
  expectPrefix(pi.model.requests("twin")[0], pi.model.requests("root")[2]);
  expect(pi.model.last("twin").text).toMatch(/SUMMARY[^]*DONE twin[^]*More\./);
});

test("a fork of some turns has those alone, and a restricted fork has only its own tools", async () => {
  const pi = await startPi({
    root: [say("1"), say("2"), together(spawn("part", { fork_turns: "2", agent_type: "explorer" }), wait())],
  });
  for (const prompt of ["OLDEST", "MIDDLE", "NEWEST"]) await pi.prompt(prompt);
  const fork = pi.model.last("part");
  expect(["OLDEST", "MIDDLE", "NEWEST"].map((text) => fork.count(text))).toEqual([0, 1, 1]);
  expect(fork.messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "user", "user", "user"]);
  expect(fork.tools.filter((name) => ["read", "bash", "edit", "write"].includes(name))).toEqual(["read"]);
});
