import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPO } from "../../../../test/kit/home.ts";
import { needOwnProcess, openPi, startPi } from "../../../../test/kit/scenario.ts";
import { call, hang, say, together } from "../../../../test/kit/script.ts";
import { SLOW } from "../../../../test/kit/slow.ts";
import { dropLeftover } from "../features/worktrees/operations.ts";
import { write } from "../features/worktrees/repository.ts";
import { CODEMODE, evaluate, folders, inRepository, plan, put, read, refs, stores, script, turn } from "./workshop.ts";

const statuses = async (pi) =>
  JSON.parse((await turn(pi, call("list_agents"))).result).agents.map(({ agent_status }) => agent_status);

const ASKER = `export default (pi) => pi.registerTool({
  name: "ask", label: "ask", description: "Asks.", parameters: { type: "object", properties: {} },
  async execute(_id, _args, _signal, _update, ctx) {
    const { result } = await ctx.executeTool("run_agent", { message: "Answer." });
    return { content: [{ type: "text", text: "GOT " + result.structuredContent.answer }] };
  },
});`;

test("run_agent gives its result to the script alone, and an abort stops its agents", async () => {
  const pi = await startPi(
    { job: [put("f.txt", "x"), say("PRIVATE")], edit: [put("g.txt", "x")], job_2: say("PRIVATE"), "*": hang() },
    { settings: CODEMODE, config: { limits: { agents: 4, concurrency: 1 } } },
  );
  const [first, second, edit] = await evaluate(
    pi,
    `const run = async (args) => {
      const result = await tools.run_agent({ message: "Work.", ...args });
      return { ...result, answer: result.answer.toLowerCase() };
    };
    return [await run({ task_name: "job" }), await run({ task_name: "job" }), await run({ task_name: "edit", changes: "discard" })];`,
  );
  const some = expect.toSatisfy((amount) => amount > 0);
  expect(first).toEqual({
    task_name: "/root/job",
    status: "completed",
    answer: "private",
    changed_files: ["f.txt"],
    usage: { input: some, output: some, cache_read: 0, cache_write: 0, cost: some },
  });
  expect(second.task_name).toBe("/root/job_2");
  expect(edit).toMatchObject({ status: "errored", answer: expect.stringContaining("nothing was discarded") });
  expect(JSON.stringify(pi.model.requests("root")[0].body)).toContain("run_agent");

  plan(pi, script(`await Promise.all([1, 2, 3, 4, 5].map(() => tools.run_agent({ message: "Hang." })))`));
  await pi.type("Go.");
  const hanging = await pi.request("default");
  await pi.call("abort");
  await pi.until(() => hanging.aborted);
  expect((await statuses(pi)).toSorted()).toEqual([
    "completed",
    "completed",
    "completed",
    "interrupted",
    "interrupted",
  ]);
  expect(pi.model.last("root").text).not.toMatch(/PRIVATE|Message Type: FINAL_ANSWER/);
});

test("stopping all lets a script start no more, and one that a quit cut short is reported on reopening", async () => {
  const pi = await startPi({ "*": hang() }, { settings: CODEMODE, config: { limits: { agents: 2 } } });
  const code = `const run = (task_name) => tools.run_agent({ task_name, message: "Hang.", reuse: true }).catch(String);
    return [...(await Promise.all([run("a"), run("b")])), await run("c")];`;
  plan(pi, script(code));
  await pi.type("Go.");
  await pi.request("a");
  await pi.command("/agents stop all");
  expect((await pi.request("root", 2)).count("The user stopped all agents")).toBe(2);
  await pi.idle();
  expect(pi.model.all.map(({ name }) => name)).toEqual(["root", "a", "root"]);

  plan(pi, script(code));
  await pi.type("Go.");
  await pi.request("a", 2);
  await pi.quit();
  const next = openPi(pi);
  expect((await turn(next)).text.match(/Pi quit or crashed/g)).toHaveLength(1);
  expect(next.notices.join()).toContain("/root/a");

  const second = await turn(openPi(pi), script(code));
  expect(second.result.match(/read only/g)).toHaveLength(3);
});

test("without codemode no request names run_agent, and another extension can still call it", async () => {
  const pi = await startPi({}, { agentFiles: { "extensions/asker.ts": ASKER } });
  expect((await turn(pi, call("ask"))).result).toBe("GOT DONE default");
  expect(pi.model.all.filter(({ body }) => JSON.stringify(body).includes("run_agent")).map(({ name }) => name)).toEqual(
    [],
  );
});

test("with limits.agents at 0 a call is refused, not queued", async () => {
  const pi = await startPi({}, { settings: CODEMODE, config: { limits: { agents: 0 } } });
  expect((await turn(pi, script(`await tools.run_agent({ message: "Work." })`))).result).toContain("limits.agents");
});

test("waiting scripts leave workers for their agents' scripts, at a concurrency of 1", async () => {
  const relay = (request) => say(request.results[0].split("\n").at(-1));
  const pi = await startPi(
    {
      nest: [script(`return (await tools.run_agent({ message: "Work." })).answer`), relay],
      "*": [script("return 6 * 7"), relay],
    },
    {
      settings: CODEMODE,
      config: { limits: { concurrency: 1, depth: 2 } },
      agentFiles: { "extensions/asker.ts": ASKER },
    },
  );
  const waiting = (name) =>
    script(`return "GOT " + (await tools.run_agent({ task_name: "${name}", message: "Work." })).answer`);
  expect((await turn(pi, together(...["a", "b", "nest"].map(waiting)))).text.match(/GOT 42/g)).toHaveLength(3);
  const indirect = script("return tools.ask({})");
  expect((await turn(pi, together(indirect, indirect))).text.match(/GOT 42/g)).toHaveLength(2);
});

test("a script over 100 items, more than limits.agents, repeats no finished item after a kill", SLOW, async () => {
  needOwnProcess(1);
  const code = `const results = await Promise.all(Array.from({ length: 100 }, (_, n) =>
    tools.run_agent({ task_name: "item_" + n, message: "Do " + n, reuse: true })));
    return results.map(({ answer }) => answer);`;
  const numberOf = ({ name }) => Number(name.split("_")[1]);
  const pi = await startPi(
    { "*": (request) => (numberOf(request) < 50 ? say(`first ${numberOf(request)}`) : hang()) },
    { settings: CODEMODE, config: { limits: { agents: 20, concurrency: 4 } } },
  );
  plan(pi, script(code));
  await pi.type("Go.");
  await pi.until(() => pi.model.all.filter((request) => numberOf(request) >= 50).length === 4);
  await pi.kill();

  pi.model.script["*"] = (request) => say(`second ${numberOf(request)}`);
  const answers = await evaluate(openPi(pi), code);
  expect(answers).toEqual(Array.from({ length: 100 }, (_, n) => `${n < 50 ? "first" : "second"} ${n}`));
  expect(pi.model.all.filter((request) => numberOf(request) < 50)).toHaveLength(50);
  expect(new Set(pi.model.all.map(({ path }) => path)).size).toBe(101);
});

const CRASH = `export default (pi) => pi.events.on("pi-subagents:agent", ({ status }) => {
  if (status === "completed") process.kill(process.pid, "SIGKILL");
});`;

test("reuse applies an answer that a kill left unapplied, and only once", async () => {
  needOwnProcess(1);
  const code = `const args = { task_name: "a", message: "Work.", isolation: "worktree", changes: "apply", reuse: true };
    return Promise.all([tools.run_agent(args), tools.run_agent(args)]);`;
  const pi = await inRepository(
    { a: [put("f.txt", "agent")] },
    { "f.txt": "old" },
    { settings: CODEMODE, agentFiles: { "extensions/crash.ts": CRASH } },
  );
  plan(pi, script(code));
  await pi.type("Go.");
  await pi.until(() => pi.exit);
  write(pi.home.agentDir, { "extensions/crash.ts": null });
  expect(read(pi, "f.txt")).toBe("old");

  const next = openPi(pi);
  const done = { task_name: "/root/a", status: "completed", answer: "DONE a", changed_files: ["f.txt"] };
  write(pi.home.cwd, { "f.txt": "user" });
  expect((await evaluate(next, code))[0]).toMatchObject({
    status: "errored",
    answer: expect.stringContaining("conflict"),
  });
  write(pi.home.cwd, { "f.txt": "old" });
  expect(await evaluate(next, code)).toMatchObject([done, done]);
  expect([read(pi, "f.txt"), folders(pi)]).toEqual(["agent", []]);

  write(pi.home.cwd, { "f.txt": "old" });
  await dropLeftover({ ref: refs(pi)[0], store: stores(pi)[0] });
  expect(await evaluate(next, code)).toMatchObject([done, done]);
  expect([read(pi, "f.txt"), pi.model.requests("a").length]).toEqual(["old", 2]);
});

test("the recipes run as printed", async () => {
  const page = readFileSync(join(REPO, "docs/recipes.md"), "utf8");
  const blocks = (language) =>
    [...page.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(([, text]) => text);
  const [review, implement, map, ...untested] = blocks("js");
  expect(untested).toEqual([]);
  const finding = { file: "src/a.js", line: 1, problem: "Unchecked input" };
  const pi = await inRepository(
    {
      review_security: say(JSON.stringify([finding])),
      review_correctness: say("[]"),
      review_tests: say("No idea."),
      implement: [put("src/slug.js", "good"), say("Added.")],
      verify: [
        call("read", { path: "src/slug.js" }),
        ({ results }) => say(JSON.stringify({ ok: results[0] === "good", problems: [] })),
      ],
      "*": ({ text }) => say(`About ${/src\/.*\.js/.exec(text)[0]}`),
    },
    { "package.json": '{"scripts":{"test":"grep good src/slug.js"}}', "src/a.js": "a", "src/b é.js": "b" },
    { settings: JSON.parse(blocks("json")[0]), env: { npm_config_update_notifier: "false" } },
  );
  expect(await evaluate(pi, review)).toEqual({ findings: [finding], failed: ["/root/review_tests"] });
  expect(await evaluate(pi, map)).toEqual({ "src/a.js": "About src/a.js", "src/b é.js": "About src/b é.js" });
  expect(await evaluate(pi, implement)).toEqual({ applied: ["src/slug.js"], review: { ok: true, problems: [] } });
});
