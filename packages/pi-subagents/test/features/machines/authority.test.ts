// A machine gives a child nothing that its parent lacks, and nobody below it gets a shell here.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SUBAGENTS, writeFiles } from "../../../../../test/kit/home.ts";
import { CODEX } from "../../../../../test/kit/packages.ts";
import { call, say, spawn, waitAll } from "../../../../../test/kit/script.ts";
import { sweep } from "../../../../../test/kit/slow.ts";
import { needSandbox, spawnResult } from "../sandbox/scene.ts";
import { bash, CODEMODE, evaluate, finish, turn } from "../../jobs/workshop.ts";
import { localMachine } from "./far.ts";
import { onBox, resultsOf, withMachine } from "./scene.ts";

const WHERE = bash(`case $HOME in */pi-far-*) echo there;; *) echo here;; esac`);

const extension = (body: string) => `export default (pi) => { ${body} };`;
const tool = (name: string) =>
  extension(
    `pi.registerTool({ name: "${name}", label: "x", description: "x", parameters: { type: "object", properties: {} }, execute: async () => ({ content: [] }) });`,
  );

test("machine is declared only while one is configured, and only to an agent that could use it", async () => {
  const far = localMachine();
  const pi = await withMachine(far, {}, { config: { machines: {}, roles: { lead: { tools: ["read"] } } } });
  const declared = (agent) =>
    pi.model.last(agent).body.tools.find((each) => each.function.name === "spawn_agent").function.parameters.properties
      .machine?.description;
  expect((await turn(pi, onBox("early"))).result).toContain('There is no machine "box". The user can add one');
  expect(declared("root")).toBeUndefined();

  const machines = { box: { command: far.command } };
  writeFiles(pi.home.agentDir, { "pi-subagents.json": { machines, roles: { lead: { tools: ["read"] } } } });
  await turn(pi, spawn("free"), spawn("reader", { agent_type: "lead" }), onBox("placed"), waitAll());
  const all = "Runs its commands there, in a worktree: box";
  expect(["root", "free", "reader", "placed"].map(declared)).toEqual([all, all, undefined, undefined]);
  expect((await turn(pi, spawn("typo", { machine: "bx" }))).result).toContain('no machine "bx". Machines: box.');
});

test("a parent with no shell or with a sandbox cannot use a machine, nor can a role that rules it out", async () => {
  needSandbox();
  const far = localMachine();
  const roles = {
    lead: { tools: ["read"] },
    boxed: { sandbox: "workspace" },
    shared: { isolation: "none" },
    remote: { machine: "box", sandbox: "off" },
  };
  const tries = [onBox("child"), spawn("child", { agent_type: "remote" })];
  const pi = await withMachine(far, { reader: tries, confined: tries }, { config: { roles } });
  await turn(pi, spawn("reader", { agent_type: "lead" }), spawn("confined", { agent_type: "boxed" }), waitAll());
  expect(resultsOf(pi, "reader")).toEqual(tries.map(() => expect.stringContaining("box: its parent has no shell")));
  expect(resultsOf(pi, "confined")).toEqual(tries.map(() => expect.stringContaining("its parent is in a sandbox")));
  expect((await turn(pi, onBox("x", { agent_type: "boxed" }))).result).toContain("its role has a sandbox");
  expect((await turn(pi, onBox("x", { agent_type: "shared" }))).result).toContain("worktree, which a machine needs");
  expect(far.connections()).toEqual([]);
});

test("an extension's own bash cannot be got round through a machine", async () => {
  const pi = await withMachine(localMachine(), {}, { agentFiles: { "extensions/jail.ts": tool("bash") } });
  expect((await turn(pi, onBox("builder"))).result).toContain("an extension has replaced bash");
});

test("every agent below stays on the machine, even with one slot, and is without tools that could run code here", async () => {
  const far = localMachine();
  const steps = {
    lead: [
      WHERE,
      spawn("astray", { machine: "other" }),
      spawn("helper", { check: "test -f build/deps" }),
      waitAll(),
      bash("cat helped.txt"),
      spawn("apart", { isolation: "worktree", check: "test -f build/deps" }),
      waitAll(),
      bash("echo more >more.txt"),
      call("close_agent", { target: "apart", changes: "apply" }),
    ],
    helper: [WHERE, bash("echo helped >helped.txt")],
    apart: [WHERE, bash("echo apart >apart.txt")],
  };
  // The set-up fails if another placement is there.
  const setup = `set -- "$TMPDIR"/*; test $# = 1 && mkdir build && echo deps >build/deps`;
  const box = { command: far.command, slots: 1, setup };
  const pi = await withMachine(far, steps, {
    config: { machines: { box, other: box }, roles: { keeper: { grant: ["run_tests"] } } },
    agentFiles: { "extensions/tests.ts": tool("run_tests") },
  });
  expect(await finish(pi, onBox("lead"))).toContain("Changed files: apart.txt, helped.txt, more.txt");
  const results = resultsOf(pi, "lead");
  expect(["lead", "helper", "apart"].map((name) => resultsOf(pi, name)[0])).toEqual(["there\n", "there\n", "there\n"]);
  expect(results[1]).toContain("its parent's commands run on box, and so must those of every agent below");
  expect(results.find((text) => text.startsWith("helped"))).toContain("new placement");
  expect(results.at(-1)).toContain("Its check passed on the merge.");
  expect(spawnResult(pi, "lead").note).toBe("It runs without run_tests, which could run code here and not on box.");
  expect(["lead", "helper"].flatMap((name) => pi.model.last(name).tools)).not.toContain("run_tests");
  await finish(pi, onBox("granted", { agent_type: "keeper" }));
  expect(pi.model.last("granted").tools).toContain("run_tests");
});

test("the Codex conversion package's shell, which would run here, gives way to Pi's", async () => {
  const steps = [call("exec_command", { cmd: "touch ~/by-codex" }), WHERE];
  const options = { packages: [SUBAGENTS, CODEX], models: [{ id: "gpt-5-codex" }] };
  const pi = await withMachine(localMachine(), { builder: steps }, options);
  await finish(pi, onBox("builder"));
  expect(pi.model.last("root").tools).toContain("exec_command");
  expect(resultsOf(pi, "builder")).toEqual([expect.stringContaining("not found"), "there\n"]);
  expect(readdirSync(pi.home.root)).not.toContain("by-codex");
});

sweep(["in-process", "process"])("%s: root's guards and the role's hooks judge each command", async (runner) => {
  const far = localMachine();
  const guard = extension(
    `pi.on("tool_call", ({ input }) => (String(input.command).includes("forbidden") ? { block: true, reason: "Not that." } : undefined));`,
  );
  const hook = `if grep -q hooked; then case $HOME in */pi-home-*) echo "Judged here." >&2;; esac; exit 2; fi`;
  const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: hook }] }] };
  const pi = await withMachine(
    far,
    { builder: [bash(`echo x >${far.shared}/forbidden`), bash(`echo x >${far.shared}/hooked`), WHERE] },
    { config: { runner, roles: { remote: { machine: "box", hooks } } }, agentFiles: { "extensions/guard.ts": guard } },
  );
  const text = await finish(pi, spawn("builder", { agent_type: "remote", check: "echo forbidden" }));
  expect(resultsOf(pi, "builder")).toEqual(["Not that.", expect.stringContaining("Judged here."), "there\n"]);
  expect(text).toContain("Its check (echo forbidden) was not allowed to run");
  expect(readdirSync(far.shared)).toEqual([]);
});

test("run_agent and a workflow's agent() take a machine, and the journal says that it needs one", async () => {
  const far = localMachine();
  const workflow = `export const meta = { name: "far", description: "x" };\nreturn agent("Go.", { label: "step", machine: "box" });`;
  const pi = await withMachine(
    far,
    { scripted: [WHERE], step: [WHERE, say("STEPPED")] },
    { settings: CODEMODE, agentFiles: { "workflows/far.js": workflow } },
  );
  const run = `return tools.run_agent({ message: "Go.", task_name: "scripted", machine: "box" })`;
  expect((await evaluate(pi, run)).status).toBe("completed");
  expect(await finish(pi, spawn("flow", { agent_type: "far" }))).toContain("STEPPED");
  expect(["scripted", "step"].map((name) => resultsOf(pi, name))).toEqual([["there\n"], ["there\n"]]);

  const sessions = join(pi.home.agentDir, "sessions");
  const journal = readdirSync(sessions, { recursive: true }).find((name) => String(name).endsWith("journal.jsonl"));
  const records = readFileSync(join(sessions, String(journal)), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(records.filter(({ needs }) => needs).map(({ needs, events }) => [events[0].path, needs])).toEqual([
    ["/root/scripted", ["machines"]],
    ["/root/flow/step", ["machines"]],
  ]);
});
