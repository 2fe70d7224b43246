import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { startPi } from "../../../test/kit/scenario.ts";
import { call, say, spawn, together, wait, waitAll } from "../../../test/kit/script.ts";

const KIB = 1024;
const capped = { env: { NODE_OPTIONS: "--max-old-space-size=256" } };
const nested = (levels) => (levels === 1 ? {} : { items: nested(levels - 1) });
const sized = (bytes) => ({ description: "x".repeat(bytes - '{"description":""}'.length) });
const padded = (head, bytes) => head.padEnd(bytes, " ");
const roleFiles = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`agents/r${n}.md`, `---\ndescription: Role ${n}\n---\nBe r${n}.`]),
  );

test("with a 256 MiB heap, each argument is accepted at its limit and refused just past it", async () => {
  const pairs = [
    [{ message: "x".repeat(KIB * KIB) }, { message: "x".repeat(KIB * KIB + 1) }, "1 MiB"],
    [{ task_name: "n".repeat(64) }, { task_name: "n".repeat(65) }, "64 characters"],
    [{ output_schema: sized(64 * KIB) }, { output_schema: sized(64 * KIB + 1) }, "64 KiB"],
    [{ output_schema: nested(32) }, { output_schema: nested(33) }, "32 levels"],
  ];
  const mail = Array.from({ length: 1001 }, () => call("send_message", { target: "at1", message: "m".repeat(KIB) }));
  const pi = await startPi(
    {
      root: [
        together(...pairs.flatMap(([at, past], n) => [spawn(`at${n === 3 ? 1 : `_${n}`}`, at), spawn("past", past)])),
        waitAll(),
        together(...mail),
        together(call("followup_task", { target: "at1", message: "Read them." }), wait()),
      ],
      "*": say("[]"),
    },
    { ...capped, models: [{ contextWindow: 10_000_000 }] },
  );
  await pi.prompt();
  const { results } = pi.model.last("root");
  expect(results.slice(0, 8)).toEqual(
    pairs.flatMap(([, , limit]) => [
      expect.stringContaining('"running"'),
      expect.stringContaining(`limit of ${limit as string}`),
    ]),
  );
  expect(results.at(-3)).toContain("limit of 1,000 unread");
  expect(pi.model.last("at1").count("m".repeat(KIB))).toBe(1000);
  expect(pi.model.last("root").count("Payload:\n[]")).toBe(5);
});

test.each([
  [
    "a role file",
    "big",
    { "agents/big.md": padded("Be big.", 256 * KIB) },
    { "agents/big.md": padded("Be big.", 256 * KIB + 1) },
    "256 KiB",
  ],
  [
    "a settings file",
    "default",
    { "pi-subagents.json": padded("{}", 256 * KIB) },
    { "pi-subagents.json": padded("{}", 256 * KIB + 1) },
    "256 KiB",
  ],
  ["the number of role files", "r7", roleFiles(2000), roleFiles(2001), "2,000"],
])(
  "with a 256 MiB heap, %s is accepted at its limit and refused just past it",
  async (_what, role, at, past, limit) => {
    const script = { root: [together(spawn("a", { agent_type: role }), wait())] };
    const [within, beyond] = [
      await startPi(script, { ...capped, agentFiles: at }),
      await startPi(script, { ...capped, agentFiles: past }),
    ];
    await Promise.all([within.prompt(), beyond.prompt()]);
    expect(within.model.last("root").count("DONE a")).toBe(1);
    expect(beyond.model.last("root").results[0]).toContain(limit);
    expect(beyond.model.requests("a")).toEqual([]);
  },
);

test("with no agents it sets no timer and writes no file, and once they are done no timer is left", async () => {
  const probe = `import { createHook } from "node:async_hooks";
    const ours = new Map();
    let made = 0;
    createHook({ init(id, type, _trigger, timer) {
      const caller = type === "Timeout" && new Error().stack.split("\\n").slice(2).find((line) => !line.includes("node:"));
      if (caller && caller.includes("pi-subagents/src")) ours.set(id, timer), made++;
    } }).enable();
    Error.stackTraceLimit = 12;
    export default (pi) => pi.registerCommand("timers", { handler: async (_args, ctx) =>
      ctx.ui.notify(JSON.stringify({ made, live: [...ours.values()].filter((timer) => !timer._destroyed).length })) });`;
  const pi = await startPi(
    { root: [say("hello"), together(spawn("a"), wait())] },
    { agentFiles: { "extensions/probe.ts": probe } },
  );
  const timers = async () => JSON.parse(await pi.command("/timers"));
  const ourFiles = () =>
    readdirSync(pi.home.root, { recursive: true }).filter((name) => /subagent/.test(name) && !/jiti/.test(name));
  await pi.prompt();
  expect([await timers(), ourFiles()]).toEqual([{ made: 0, live: 0 }, []]);
  await pi.prompt();
  expect((await timers()).made).toBeGreaterThan(0);
  expect(ourFiles()).not.toEqual([]);
  await pi.until(async () => (await timers()).live === 0);
});
