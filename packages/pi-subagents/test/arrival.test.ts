import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { needOwnProcess, openPi, runPi, startPi } from "../../../test/kit/scenario.ts";
import { call, fail, gate, hang, say, spawn, together, waitAll } from "../../../test/kit/script.ts";
import { sweep } from "../../../test/kit/slow.ts";
import { envelope, shorten } from "../src/core/mail-batches.ts";

const NAMES = ["a", "b", "c", "d", "e", "f", "g", "h"];
const ONCE = NAMES.map(() => 1);
const TOO_LONG = fail(400, "prompt is too long: 213462 tokens > 200000 maximum");
const BROKEN = fail(400, "Something broke.");
const LONG_PROMPT = "Think. ".repeat(400);

const answer = (name) => `START-${name} ${"x".repeat(4000)} MIDDLE-${name} ${"y".repeat(4000)} END-${name}`;
const workers = { "*": ({ name }) => say(answer(name)), summary: say("SUMMARY") };
const fanOut = (names = NAMES) => [together(...names.map((name) => spawn(name))), waitAll()];
const counts = (request, part) => NAMES.map((name) => request.count(`${part}-${name}`));
const wholes = (request) => NAMES.map((name) => request.count(answer(name)));
const filesIn = (request) =>
  [...request.text.matchAll(/The whole text is in (\S+)/g)].map(([, file]) => readFileSync(file, "utf8"));
const options = ({ compaction = {}, runner = "in-process", ...rest } = {}) => ({
  models: [{ contextWindow: 200_000 }],
  settings: { compaction: { keepRecentTokens: 200, ...compaction } },
  config: { runner },
  ...rest,
});

/** A provider whose real window has no room for the eight answers. */
const narrow = (request) => (request.count("x") + request.count("y") > 12_000 ? TOO_LONG : say("READ"));
const thenAlways = (steps, last) => (request) => steps[request.turn] ?? last(request);

test("results that are refused as too long arrive after the compaction, and only once", async () => {
  const pi = await startPi({ root: [...fanOut(), TOO_LONG], ...workers }, options());
  await pi.prompt();
  expect([pi.model.last("root").turn, wholes(pi.model.last("root"))]).toEqual([3, ONCE]);
  await pi.prompt(LONG_PROMPT);
  expect(wholes(pi.model.last("root"))).toEqual(ONCE);
  await pi.call("compact");
  await pi.prompt();
  expect(pi.model.last("root").count("START-")).toBe(0);
});

test("results that the compaction keeps are not given again", async () => {
  const pi = await startPi(
    { root: [say("z".repeat(40_000)), ...fanOut(), TOO_LONG], ...workers },
    options({ compaction: { keepRecentTokens: 20_000 } }),
  );
  await pi.prompt();
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("SUMMARY");
  expect(wholes(pi.model.last("root"))).toEqual(ONCE);
});

sweep(["in-process", "process"])(
  "a child that is a parent gets its results, whole or shortened (%s)",
  async (runner) => {
    const pi = await startPi(
      { root: fanOut(["lead"]), lead: thenAlways([...fanOut(["a", "b"]), TOO_LONG], narrow), ...workers },
      options({ runner }),
    );
    await pi.prompt();
    const [whole, short] = pi.model.requests("lead").slice(3);
    expect(wholes(whole).slice(0, 2)).toEqual([1, 1]);
    expect([short.count("START-"), short.count("Do the lead job.")]).toEqual([2, 1]);
    expect(filesIn(short).toSorted()).toEqual([answer("a"), answer("b")]);
    expect(pi.model.last("root").text).toContain("Payload:\nREAD");
  },
);

sweep([
  ["after the compaction", {}, {}],
  ["in the request for a summary", { summary: TOO_LONG }, {}],
  ["with too little to compact", {}, { compaction: { keepRecentTokens: 100_000 } }],
  ["with compaction off", {}, { compaction: { enabled: false } }],
])("results that do not fit %s arrive shortened, with their files", async (_, script, more) => {
  const pi = await runPi("print", { root: thenAlways(fanOut(), narrow), ...workers, ...script }, options(more));
  const last = pi.model.last("root");
  expect(pi.stdout.trim()).toBe("READ");
  expect([counts(last, "START"), counts(last, "END")]).toEqual([ONCE, ONCE]);
  expect(filesIn(last).toSorted()).toEqual(NAMES.map(answer));
});

test("a provider that refuses everything gets a few tries, and the results come with the next prompt", async () => {
  const pi = await startPi({ root: thenAlways(fanOut(), () => TOO_LONG), ...workers }, options());
  await pi.prompt();
  expect(pi.model.requests("root").slice(2).length).toBeLessThanOrEqual(5);
  expect(pi.events.filter(({ type }) => type === "compaction_start")).toHaveLength(1);
  pi.model.script.root = say("READ");
  await pi.prompt();
  expect(counts(pi.model.last("root"), "START")).toEqual(ONCE);
});

test.each([
  ["fails", BROKEN, false],
  ["is aborted", hang("Well"), false],
  ["fails, with a restart after it", BROKEN, true],
])("results survive /compact when their request %s", async (_, reply, restarts) => {
  needOwnProcess(1);
  let pi = await startPi({ root: [...fanOut(), reply, BROKEN], ...workers }, options());
  await pi.type("Go.");
  await pi.request("root", 3);
  if (reply.hang) await pi.call("abort");
  await pi.idle();
  await pi.prompt(LONG_PROMPT);
  await pi.call("compact");
  if (restarts) {
    await pi.kill();
    pi = openPi(pi);
  }
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("SUMMARY");
  expect(wholes(pi.model.last("root"))).toEqual(ONCE);
});

test("results survive the compaction of a context that is nearly full", async () => {
  const [spawns, waits] = fanOut();
  const pi = await startPi(
    { root: [spawns, { ...waits, usage: { input: 100_000, output: 0 } }, BROKEN, BROKEN], ...workers },
    options({ compaction: { reserveTokens: 80_000 } }),
  );
  await pi.prompt();
  await pi.prompt("Think. ".repeat(4000));
  await pi.prompt();
  expect(pi.events.filter(({ type }) => type === "compaction_start")).toMatchObject([{ reason: "threshold" }]);
  expect(wholes(pi.model.last("root"))).toEqual(ONCE);
});

test("results survive the compaction that follows a virtual model's choice", async () => {
  const router = `export default (pi) => pi.registerVirtualModel({ provider: "router", id: "auto", name: "Auto",
    route: (_, ctx) => ({ model: ctx.modelRegistry.getAll().find((m) => m.provider === "test"), thinkingLevel: "off" }) });`;
  const [spawns, waits] = fanOut();
  const pi = await startPi(
    { root: [spawns, { ...waits, usage: { input: 100_000, output: 0 } }, BROKEN], ...workers },
    options({
      compaction: { reserveTokens: 80_000 },
      agentFiles: { "extensions/router.ts": router },
      args: ["--model", "router/auto"],
    }),
  );
  await pi.prompt();
  await pi.prompt("Think. ".repeat(4000));
  expect(pi.model.last("root").text).toContain("SUMMARY");
  expect(wholes(pi.model.last("root"))).toEqual(ONCE);
});

test("a reply that the full context cut off is no answer", async () => {
  const pi = await startPi({ root: [...fanOut(), { text: "Well", finish: "length" }], ...workers }, options());
  await pi.prompt();
  expect([pi.model.last("root").turn, wholes(pi.model.last("root"))]).toEqual([3, ONCE]);
});

test("a result that starts a waiting parent's turn survives too", async () => {
  const done = gate();
  const pi = await startPi(
    {
      root: fanOut(["lead"]),
      lead: [spawn("a"), say("Waiting."), TOO_LONG],
      a: done.before(say(answer("a"))),
      ...workers,
    },
    options(),
  );
  await pi.type("Go.");
  await pi.until(() => pi.model.requests("lead")[1]?.repliedAt);
  done.open();
  const retry = await pi.request("lead", 4);
  expect([retry.count("SUMMARY") > 0, retry.count(answer("a"))]).toEqual([true, 1]);
});

test("a message survives too, and so does the output that an interrupt returned", async () => {
  const [asked, sent] = [gate(), gate()];
  const pi = await startPi(
    {
      root: [together(spawn("a"), spawn("b")), sent.before(call("interrupt_agent", { target: "a" })), BROKEN, BROKEN],
      a: [{ ...call("list_agents"), text: "HALFWAY" }, hang()],
      b: [asked.before(call("send_message", { target: "/root", message: "NEWS" })), hang()],
      summary: say("SUMMARY"),
    },
    options(),
  );
  await pi.type("Go.");
  await pi.request("root", 2);
  asked.open();
  await Promise.all([pi.request("a", 2), pi.request("b", 2)]);
  sent.open();
  await pi.request("root", 3);
  await pi.idle();
  await pi.prompt(LONG_PROMPT);
  await pi.call("compact");
  await pi.prompt();
  const last = pi.model.last("root");
  expect([last.results, last.count("NEWS"), last.count("HALFWAY")]).toEqual([[], 1, 1]);
});

test("mail with no room for a line of each message becomes one file", () => {
  const text = Array.from({ length: 500 }, (_, index) =>
    envelope("/root", { kind: "MESSAGE", from: "/root/a", text: `note ${index}` }),
  ).join("\n\n");
  const saved = [];
  expect(shorten(text, 4096, (whole) => `/file-${saved.push(whole)}`)).toBe(
    "[pi-subagents] 500 messages are too many to show. Read them in /file-1",
  );
  expect(saved).toEqual([text]);
});
