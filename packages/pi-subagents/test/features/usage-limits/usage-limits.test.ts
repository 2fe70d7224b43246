// A provider that stops taking requests for a while.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../../../test/kit/home.ts";
import { openPi, runPi, setScene, startPi } from "../../../../../test/kit/scenario.ts";
import { call, fail, say, spawn, together, wait, waitAll } from "../../../../../test/kit/script.ts";
import { sweep } from "../../../../../test/kit/slow.ts";
import { refusalIn } from "../../../src/features/usage-limits/errors.ts";

const limit = (when) => fail(429, `You have hit your usage limit. Try again in ${when}.`);
const names = Array.from({ length: 24 }, (_, index) => `a${index}`);
const children = (pi) => pi.model.all.filter(({ path }) => path !== "/root");
const MODELS = { models: [{}, { id: "dead" }, { id: "spare" }, { id: "tiny", contextWindow: 500 }] };
const modelsOf = (pi, name) => pi.model.requests(name).map(({ body }) => body.model);
const step = call("bash", { command: "echo STEP" });

test("24 agents get through a limit that lifts, with no key pressed, no step repeated and every result once", async () => {
  let [served, refusals, liftsAt] = [0, 0, 0];
  const pi = await startPi({
    root: [together(...names.map((name) => spawn(name))), waitAll()],
    "*": ({ name, results }) => {
      if (served === 12) liftsAt ||= Date.now() + 3000;
      if (Date.now() < liftsAt) return (refusals++, limit(`${liftsAt - Date.now() + 10}ms`));
      served++;
      return results.length ? say(`DONE ${name}.`) : call("bash", { command: `echo ${name} >> steps` });
    },
  });
  await pi.prompt();
  const root = pi.model.last("root");
  expect(names.map((name) => root.count(`DONE ${name}.`))).toEqual(names.map(() => 1));
  expect(root.text).not.toContain("Status:");
  expect(readFileSync(join(pi.home.cwd, "steps"), "utf8").trim().split("\n").toSorted()).toEqual(names.toSorted());
  // No more than the one wave that was under way.
  expect([served, refusals > 0, refusals <= 8]).toEqual([48, true, true]);
  expect(pi.model.requests("root")).toHaveLength(3);
});

sweep(["in-process", "process"])(
  "one wave pauses, the rest wait, and resume tries with one, on the %s runner",
  async (runner) => {
    const some = names.slice(0, 4);
    const pi = await startPi(
      { root: [together(...some.map((name) => spawn(name)))], "*": limit("~90 min") },
      { config: { runner, limits: { concurrency: 2 } } },
    );
    await pi.prompt();
    await pi.until(async () => (await pi.command("/agents")).match(/usage limit, next try in 1h/g)?.length === 4);
    expect(await pi.command("/agents")).toContain("paused");
    const wave = children(pi).length;
    expect(wave).toBeLessThanOrEqual(2);

    await pi.command("/agents resume all");
    await pi.until(async () => (await pi.command("/agents")).match(/usage limit, next try in 1h/g)?.length === 4);
    expect(children(pi)).toHaveLength(wave + 1);
    pi.model.script["*"] = (request) => say(`DONE ${request.name}`);
    await pi.command("/agents resume all");
    await pi.until(() => pi.model.last("root").count("DONE a") === 4);
  },
);

test("pi -p reports a limit that lasts over five minutes, with what the agent had said", async () => {
  const pi = await runPi("print", { root: [spawn("a"), wait()], a: [{ ...step, text: "SO FAR" }, limit("~90 min")] });
  expect(pi.model.last("root").text).toMatch(/Status: paused.*usage limit[^]*SO FAR/);
  expect(pi.model.requests("a")).toHaveLength(2);
});

test("an expired login pauses, says what to run, and goes on after it", async () => {
  const scene = await setScene({ root: [spawn("a", { model: "club/m" })] });
  const login = (expires) => ({ club: { type: "oauth", access: "a", refresh: "r", expires } });
  writeFiles(scene.home.agentDir, {
    "auth.json": login(1),
    "extensions/club.js": `export default (pi) => pi.registerProvider("club", {
      baseUrl: "${scene.model.url}", api: "openai-completions",
      models: [{ id: "m", name: "m", reasoning: false, input: ["text"], contextWindow: 1e5, maxTokens: 100,
        cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } }],
      oauth: { name: "Club", login() {}, refreshToken() { throw new Error("invalid_grant"); }, getApiKey: ({ access }) => access },
    });`,
  });
  const pi = openPi(scene, {});
  await pi.prompt();
  await pi.sees("root", "must run /login club");
  expect(await pi.command("/agents")).toContain("run /login club");
  writeFiles(scene.home.agentDir, { "auth.json": login(Date.now() + 1e9) });
  await pi.command("/agents resume a");
  expect((await pi.sees("root", "DONE a")).text).not.toContain("Status:");
});

test("an agent without credit goes on with its history on a model that root or the user names, if that fits", async () => {
  const broke = (request) =>
    request.body.model === "dead" && request.turn
      ? fail(402, "No credit")
      : request.turn
        ? say(`DONE ${request.name}`)
        : step;
  const pi = await startPi({ root: [spawn("a", { model: "dead" }), wait()], "*": broke }, MODELS);
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("pass it to followup_task");
  const move = (model) => call("followup_task", { target: "a", message: "Continue.", model });
  const replies = [move("tiny"), move("spare"), wait()];
  pi.model.script.root = () => replies.shift() ?? say("OK");
  await pi.prompt("Use another.");
  expect(pi.model.last("root").text).toMatch(/does not fit test\/tiny[^]*DONE a/);
  expect(new Set(modelsOf(pi, "a"))).toEqual(new Set(["dead", "spare"]));
  expect(pi.model.last("a").results).toEqual(["STEP\n"]);

  replies.push(spawn("b", { model: "dead" }));
  await pi.prompt("Again.");
  await pi.until(async () => (await pi.command("/agents")).includes("next try"));
  expect(await pi.command("/agents resume b nonesuch")).toContain("not available");
  await pi.command("/agents resume all spare");
  await pi.sees("root", "DONE b");
  expect(modelsOf(pi, "b").at(-1)).toBe("spare");
});

const deadOr = (reply) => (request) => (request.body.model === "dead" ? limit("~90 min") : reply(request));

test("a resume on another model moves a waiting workflow too", async () => {
  const workflow = `export const meta = { name: "two", description: "x" };
return agent("Go.", { label: "first" });`;
  const pi = await startPi(
    { root: [spawn("flow", { agent_type: "two", model: "dead" })], "*": deadOr(({ name }) => say(`DONE ${name}`)) },
    { ...MODELS, agentFiles: { "workflows/two.js": workflow } },
  );
  await pi.prompt();
  await pi.until(async () => /first .*usage limit/.test(await pi.command("/agents")));
  expect(await pi.command("/agents resume all spare")).toBe("Continued /root/flow/first, /root/flow.");
  await pi.sees("root", "DONE first");
});

test("an agent that has left a held model is not held with it in its next task", async () => {
  const again = call("followup_task", { target: "a", message: "More." });
  const pi = await startPi(
    { root: [spawn("a"), wait(), again, wait()], a: deadOr(({ turn }) => say(`ANSWER ${turn}`)) },
    { ...MODELS, config: { models: { default: "dead", fallback: ["spare"] } } },
  );
  await pi.prompt();
  expect(modelsOf(pi, "a")).toEqual(["dead", "spare", "spare"]);
});

test("agents whose fallback is held too go back to their own model when that lifts first", async () => {
  let liftsAt = 0;
  const some = names.slice(0, 3);
  const pi = await runPi(
    "print",
    {
      root: [together(...some.map((name) => spawn(name))), waitAll()],
      "*": deadOr(({ name }) => {
        liftsAt ||= Date.now() + 4000;
        return Date.now() < liftsAt ? limit(`${liftsAt - Date.now() + 10}ms`) : say(`DONE ${name}.`);
      }),
    },
    { ...MODELS, config: { models: { default: "spare", fallback: ["dead"] } } },
  );
  const root = pi.model.last("root");
  expect(some.map((name) => root.count(`DONE ${name}.`))).toEqual([1, 1, 1]);
  expect(root.text).toContain("It went on with its own model test/spare");
});

test("root hears of a far reset at once, and every tool says that the agent is held", async () => {
  const message = call("send_message", { target: "a", message: "Hello." });
  const pi = await startPi({
    root: [spawn("a"), wait(), spawn("b"), message, call("wait_agent", { timeout_ms: 50 })],
    "*": limit("~90 min"),
  });
  await pi.prompt();
  const { text, results } = pi.model.last("root");
  expect(text).toContain("are paused (usage limit, next try in 1h");
  expect(results.slice(2)).toEqual([
    expect.stringContaining("It waits for its provider (usage limit"),
    expect.stringContaining("paused"),
    expect.stringContaining("Paused by their provider"),
  ]);
});

test("doctor shows the default model, and names a fallback that is not there", async () => {
  const pi = await startPi({}, { ...MODELS, config: { models: { default: "spare", fallback: ["nonesuch"] } } });
  expect(await pi.command("/agents doctor")).toMatch(/children run on test\/spare[^]*models.fallback names "nonesuch"/);
});

test("resume moves a parent that waits together with its held child, and inherit is the parent's model", async () => {
  const pi = await startPi(
    {
      root: [spawn("lead", { model: "dead" })],
      lead: ({ turn, text }) => [spawn("kid"), wait()][turn] ?? say(text.includes("DONE kid") ? "LED" : "Alone."),
    },
    MODELS,
  );
  pi.model.script.kid = async (request) => {
    await pi.until(() => pi.model.requests("lead").length > 1);
    return deadOr(() => say("DONE kid"))(request);
  };
  await pi.prompt();
  await pi.until(async () => (await pi.command("/agents")).includes("next try"));
  expect(await pi.command("/agents resume all spare")).toContain("/root/lead");
  await pi.sees("root", "LED");
  expect(modelsOf(pi, "lead")).toEqual(["dead", "dead", "spare"]);

  const replies = [call("followup_task", { target: "lead", message: "More.", model: "inherit" }), wait()];
  pi.model.script.root = () => replies.shift() ?? say("OK");
  await pi.idle();
  await pi.prompt("Again.");
  expect(modelsOf(pi, "lead").at(-1)).toBe("scripted");
});

test("a default model that is gone is refused with the name of the setting, and inherit is no default", async () => {
  const resultWith = async (defaultModel) => {
    const pi = await startPi({ root: [spawn("a")] }, { settings: { subagents: { defaultModel } } });
    await pi.prompt();
    return pi.model.requests("root")[1].results[0];
  };
  expect(await resultWith("retired")).toContain("subagents.defaultModel");
  expect(await resultWith("inherit")).toContain("test/scripted");
});

test("a fork that would not fit its model is refused before any request", async () => {
  const pi = await startPi({ root: [spawn("a", { model: "tiny", fork_turns: "all" })] }, MODELS);
  await pi.prompt("word ".repeat(2000));
  expect([pi.model.last("root").results, children(pi)]).toEqual([[expect.stringContaining("does not fit")], []]);
});

test.each([
  [
    "a usage limit",
    limit("~90 min"),
    { config: { models: { default: "dead", fallback: ["nonesuch", "tiny", "spare"] } } },
  ],
  [
    "an outage",
    fail(503, "Overloaded"),
    { agentFiles: { "agents/default.md": "---\nmodel: dead\nfallbackModels: spare\n---\n" } },
  ],
])(
  "after %s an agent goes on with the next listed model that fits, and its result says so",
  async (_, error, options) => {
    const pi = await startPi(
      {
        root: [spawn("a"), wait()],
        a: ({ turn, body }) => (turn ? (body.model === "dead" ? error : say("DONE a")) : step),
      },
      { ...MODELS, settings: { retry: { baseDelayMs: 1, maxRetries: 1 } }, ...options },
    );
    await pi.prompt();
    expect(new Set(modelsOf(pi, "a"))).toEqual(new Set(["dead", "spare"]));
    expect(pi.model.last("a").results).toEqual(["STEP\n"]);
    expect(pi.model.last("root").text).toMatch(
      /DONE a\n\nIt went on with the fallback model test\/spare, after test\/dead failed/,
    );
    expect(pi.model.last("root").count("FINAL_ANSWER\n")).toBe(1);
  },
);

test("subagents.defaultModel in Pi's settings is for children whose call and role name no model", async () => {
  const pi = await startPi(
    { root: [together(spawn("a"), spawn("b", { model: "dead" }), spawn("c", { agent_type: "heir" })), waitAll()] },
    {
      ...MODELS,
      settings: { subagents: { defaultModel: "spare" } },
      agentFiles: { "agents/heir.md": "---\nmodel: inherit\n---\nGo." },
    },
  );
  await pi.prompt();
  expect(["a", "b", "c"].flatMap((name) => modelsOf(pi, name))).toEqual(["spare", "dead", "scripted"]);
});

test.each([
  ["You have hit your ChatGPT usage limit (plus plan). Try again in ~90 min.", "quota", 5_400_000],
  ["429 You exceeded your current quota. Please retry in 1m30.5s.", "quota", 90_500],
  ['429 {"type":"usage_limit_reached","resets_in_seconds":120}', "quota", 120_000],
  ["400 Your credit balance is too low", "quota", undefined],
  ["429 Rate limit exceeded: free-models-per-day", "quota", undefined],
  ["403 Key limit exceeded (total limit)", "quota", undefined],
  ["You have exhausted your capacity on this model. Your quota will reset after 2h14m8s.", "quota", 8_048_000],
  ["Too many tokens per day, please wait before trying again.", "quota", undefined],
  ["400 Budget has been exceeded! Current cost: 10.1", "quota", undefined],
  ["429 Limit on tokens per min (TPM). Try again in 2s. See https://example.com/account/billing", undefined, undefined],
  ["OAuth refresh failed for anthropic", "login", undefined],
  ["413 Request too large. Need more? Upgrade at https://example.com/settings/billing", undefined, undefined],
  ["429 Rate limit exceeded", undefined, undefined],
  ["401 Incorrect API key", undefined, undefined],
  ["400 prompt is too long: 402 tokens", undefined, undefined],
])("%s", (text, why, ms) => {
  const refusal = refusalIn(text, false);
  expect([refusal?.why, refusal?.ms]).toEqual([why, ms]);
});
