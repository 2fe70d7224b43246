// A child's result reaches its parent once, whatever the parent is doing when it ends.
import { expect, test } from "vitest";
import { writeFiles } from "./kit/home.ts";
import type { Pi } from "./kit/pi.ts";
import { runPi, startPi } from "./kit/scenario.ts";
import { call, gate, say, spawn, wait } from "./kit/script.ts";

/** The last message of each of root's requests from the nth on, once a further prompt has flushed any held mail. */
async function laterPrompts(pi: Pi, from: number) {
  await pi.idle();
  await pi.prompt("ANYTHING ELSE?");
  return pi.model
    .requests("root")
    .slice(from)
    .map(({ messages }) => messages.at(-1)?.text);
}

test("a result that arrives during a long tool call is not announced again", async () => {
  const scout = gate();
  const block = call("bash", { command: "until [ -e release ]; do sleep 0.05; done" });
  const pi = await startPi({ root: [spawn("scout"), block, wait(), say("done")], scout: [scout.before(say("FOUND"))] });
  await pi.type("Go.");
  await pi.until(() => pi.events.some(({ type, toolName }) => type === "tool_execution_start" && toolName === "bash"));
  scout.open();
  await pi.until(() => pi.model.requests("scout")[0]?.repliedAt);
  writeFiles(pi.home.cwd, { release: "" });

  expect((await pi.request("root", 4)).count("FOUND")).toBe(1);
  expect(await laterPrompts(pi, 4)).toEqual(["ANYTHING ELSE?"]);
  expect(pi.model.last("root").count("FOUND")).toBe(1);
});

test("a result wakes an idle root, once", async () => {
  const scout = gate();
  const pi = await startPi({ root: [spawn("scout"), say("started")], scout: [scout.before(say("FOUND"))] });
  await pi.prompt();
  scout.open();
  expect((await pi.request("root", 3)).count("FOUND")).toBe(1);
  expect(await laterPrompts(pi, 3)).toEqual(["ANYTHING ELSE?"]);
  expect(pi.model.last("root").count("FOUND")).toBe(1);
});

test("a stream error is reported as an error, with the partial text", async () => {
  const pi = await startPi(
    { root: [spawn("scout"), wait(), call("list_agents")], scout: { text: "HALF AN ANSWER", streamError: "LINE CUT" } },
    { settings: { retry: { enabled: false } } },
  );
  await pi.prompt();
  const { text } = pi.model.requests("root")[2]!;
  expect(text).toContain("LINE CUT");
  expect(text).toContain("HALF AN ANSWER");
  expect(JSON.parse(pi.model.last("root").results.at(-1)!).agents).toContainEqual(
    expect.objectContaining({ agent_name: "/root/scout", agent_status: "errored" }),
  );
});

test.each(["print", "json"] as const)("%s mode stays for a slow child, uses its result and exits", async (mode) => {
  const scout = gate();
  const goIdle = () => {
    scout.open();
    return say("started");
  };
  const pi = await runPi(mode, {
    root: [spawn("scout"), goIdle, (request) => say(`Results: ${request.count("FOUND")}`)],
    scout: [scout.before({ text: "At long last: FOUND", pace: { chars: 1, everyMs: 50 } })],
  });
  expect(pi.stdout).toContain("Results: 1");
  expect(pi.model.requests("root")).toHaveLength(3);
  expect(pi.exit).toMatchObject({ code: 0, signal: null });
});
