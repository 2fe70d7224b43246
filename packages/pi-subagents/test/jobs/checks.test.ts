import { execFile } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { PI_PACKAGE } from "../../../../test/kit/home.ts";
import { setScene, startPi } from "../../../../test/kit/scenario.ts";
import { call, say, spawn, together, waitAll } from "../../../../test/kit/script.ts";
import { assertSchema, violation } from "../../src/kernel/output-schema.ts";
import { CODEMODE, evaluate, finish, put, read, turn } from "./workshop.ts";

const runAll = (pi, calls) =>
  evaluate(
    pi,
    `return Promise.all(${JSON.stringify(calls)}.map((args) => tools.run_agent({ message: "Work.", ...args })))`,
  );

test("an answer counts when its check passes, which it may fail twice", async () => {
  const pi = await startPi(
    { late: [say("one"), say("two"), put("late.txt", ""), say("three")], never: say("trust me") },
    { settings: CODEMODE },
  );
  const [good, late, never] = await runAll(pi, [
    { task_name: "good", check: "echo ran >> good.txt", agent_type: "explorer" },
    { task_name: "late", check: "echo MISS''ING; test -e late.txt" },
    { task_name: "never", check: "echo BA''D >&2; exit 7" },
  ]);
  expect([good.status, read(pi, "good.txt"), pi.model.requests("good").length]).toEqual(["completed", "ran\n", 1]);
  expect([late.status, late.answer, pi.model.last("late").count("MISSING")]).toEqual(["completed", "three", 2]);
  expect([never.status, pi.model.requests("never").length]).toEqual(["errored", 3]);
  expect(never.answer).toMatch(/BAD[^]*code 7[^]*trust me/);

  await turn(pi, spawn("slow", { check: "echo $$ > pid.txt; exec sleep 600" }));
  const pid = Number(await pi.until(() => read(pi, "pid.txt")));
  expect((await turn(pi, call("interrupt_agent", { target: "slow" }))).result).toContain("DONE slow");
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), 30_000);
});

const GUARD = `export default (pi) => pi.on("tool_call", ({ toolName, input }) =>
  toolName === "bash" && input.command.includes("forbidden") ? { block: true, reason: "NOT HERE" } : undefined);`;
const SANDBOX = `import { createBashToolDefinition } from "@earendil-works/pi-coding-agent";
export default (pi) => pi.registerTool(createBashToolDefinition(process.cwd(), { commandPrefix: "BOX=inside" }));`;

test("a check passes the guards and the sandbox of a bash call, whatever the child's role", async () => {
  const pi = await startPi(
    {},
    {
      agentFiles: { "extensions/guard.ts": GUARD, "extensions/box.ts": SANDBOX },
      config: { roles: { bare: { description: "bare", extensions: false } } },
    },
  );
  const roles = ["default", "explorer", "bare"];
  const text = await finish(
    pi,
    together(
      spawn("blocked", { check: "touch forbidden" }),
      ...roles.map((role) => spawn(role, { agent_type: role, check: `echo $BOX > ${role}.txt` })),
    ),
  );
  expect(text).toMatch(/Status: errored.*not allowed to run: NOT HERE/);
  expect([read(pi, "forbidden"), pi.model.requests("blocked").length]).toEqual([undefined, 1]);
  expect(roles.map((role) => read(pi, `${role}.txt`))).toEqual(roles.map(() => "inside\n"));
});

test("an SDK host's own bash runs a read-only agent's check, and no process goes round it", async () => {
  const host = `import * as sdk from "${pathToFileURL(join(PI_PACKAGE, "dist/index.js")).href}";
    const bash = sdk.createBashToolDefinition(process.cwd(), { commandPrefix: "BOX=inside" });
    const { session } = await sdk.createAgentSession({ customTools: [bash] });
    await session.bindExtensions({});
    await session.prompt("Go.");
    await session.extensionRunner.emit({ type: "session_shutdown", reason: "quit" });`;
  const checked = (role) => spawn(role, { agent_type: role, check: `echo $BOX > ${role}.txt` });
  const scene = await setScene(
    { root: [together(checked("explorer"), checked("apart")), waitAll()] },
    { workFiles: { "host.mjs": host }, config: { roles: { apart: { description: "apart", runner: "process" } } } },
  );
  await promisify(execFile)(process.execPath, ["host.mjs"], { cwd: scene.home.cwd, env: scene.home.env });
  expect([read(scene, "explorer.txt"), read(scene, "apart.txt")]).toEqual(["inside\n", undefined]);
  expect(scene.model.last("root").text).toContain("exists only in this process");
});

test("a caller with no shell cannot set a check", async () => {
  const pi = await startPi({}, { settings: { defaultTools: ["read", "write"] } });
  expect((await turn(pi, spawn("a", { check: "touch ran" }))).result).toContain("no shell");
  expect(pi.model.requests("a")).toEqual([]);
});

test("an answer must meet output_schema, and no pattern hangs Pi", async () => {
  const counted = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
  const pi = await startPi(
    {
      late: [say("Seven."), say('{"n":"7"}'), say('Here:\n```json\n{"n":7}\n```')],
      never: say("{}"),
      stuck: say(`"${"a".repeat(80)}!"`),
    },
    { settings: CODEMODE },
  );
  const [late, never, stuck] = await runAll(pi, [
    { task_name: "late", output_schema: counted },
    { task_name: "never", output_schema: counted },
    { task_name: "stuck", output_schema: { type: "string", pattern: "^(a+)+$" } },
  ]);
  expect(late).toMatchObject({ status: "completed", value: { n: 7 } });
  expect(pi.model.last("late").text).toMatch(/"required":\["n"\][^]*not JSON[^]*\/n must be integer/);
  expect([never.status, never.value, pi.model.requests("never").length]).toEqual(["errored", undefined, 3]);
  expect(stuck).toMatchObject({ status: "errored", answer: expect.stringContaining("Simplify its patterns") });
  expect((await turn(pi, spawn("bad", { output_schema: { type: "text" } }))).result).toContain('"text" is not one of');
});

test.each([
  [{ properties: { a: { $ref: "#/$defs/missing" } } }, "must point into this schema"],
  [{ items: { $ref: "other.json" } }, "must point into this schema"],
  [{ $ref: "#/constructor" }, "must point into this schema"],
  [{ $ref: "#" }, "not a valid JSON Schema"],
  [{ pattern: "(" }, "Invalid regular expression"],
  [{ required: "a" }, "must be a list"],
  [{ properties: { a: "string" } }, "is not a schema"],
  [{ description: "x".repeat(70_000) }, "64 KiB"],
  [Array.from({ length: 40 }).reduce((items) => ({ items }), {}), "32 levels"],
])("a schema that could not be held to is refused (%#)", (schema, reason) => {
  expect(() => assertSchema(schema)).toThrow(reason);
});

test("a $ref into the schema is followed, also in a circle", () => {
  const schema = {
    $defs: { "a/b": { type: "integer" } },
    anyOf: [{ $ref: "#/$defs/a~1b" }, { type: "array", items: { $ref: "#" } }],
  };
  assertSchema(schema);
  expect(violation(schema, "[1,[2]]")).toBeUndefined();
  expect(violation(schema, '[1,["2"]]')).toContain("must be");
});
