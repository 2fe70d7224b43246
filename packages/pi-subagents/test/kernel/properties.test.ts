import { setImmediate as flush } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sampled } from "../../../../test/kit/slow.ts";
import { apply } from "../../src/core/apply.ts";
import { compose, envelope, payloads } from "../../src/core/mail-batches.ts";
import { depthOf } from "../../src/api/paths.ts";
import { totalsOf } from "../../src/core/reports.ts";
import { descendants, emptyState, isUnfinished, newMember } from "../../src/core/state.ts";
import { byteLength } from "../../src/base/text.ts";
import { World } from "./world.ts";

const seed = Number(process.env.PI_TEST_SEED ?? 20261225);
const weighted = (weights) => fc.constantFrom(...Object.entries(weights).flatMap(([name, n]) => Array(n).fill(name)));

const settings = fc.record({
  limits: fc.record({
    concurrency: fc.integer({ min: 1, max: 4 }),
    processes: fc.integer({ min: 1, max: 2 }),
    agents: fc.integer({ min: 2, max: 12 }),
    depth: fc.integer({ min: 1, max: 3 }),
  }),
  budget: fc.record({ cost: fc.constantFrom(null, null, 20, 60) }),
  taskBudget: fc.record({ turns: fc.constantFrom(null, 6), cost: fc.constantFrom(null, 15) }),
});

const step = fc.record({
  actor: weighted({ child: 24, root: 8, user: 3, clock: 1, disk: 1, open: 1, budget: 1 }),
  kind: weighted({
    spawn: 8,
    script: 2,
    answer: 5,
    wait: 3,
    waitFor: 3,
    send: 2,
    ask: 4,
    followup: 3,
    interrupted: 1,
    closed: 1,
    fail: 1,
    limited: 1,
  }),
  n: fc.nat(60),
  who: fc.nat(10),
  // Left unsettled, the step overlaps with the next one.
  settle: fc.boolean(),
});

function play(world, move) {
  const replies = [...world.thinking.values()];
  if (move.actor === "child") replies[move.who % replies.length]?.(move);
  else if (move.actor === "root") world.rootMoves(move);
  else if (move.actor === "user") void world.act("user", move.kind === "script" ? { ...move, kind: "spawn" } : move);
  else if (move.actor === "clock") world.fake.advance(move.n * 20_000);
  else if (move.actor === "disk") world.fake.diskFull = move.who < 4;
  else if (move.actor === "open") world.failNextOpen = true;
  else
    world.supervisor.recordFact([
      { type: "budget", path: "/root", budget: { cost: world.state.charged.cost + move.n } },
    ]);
}

function expectLimitsHold({ state }, { limits }) {
  const agents = [...state.agents.values()];
  const running = agents.filter(({ status }) => status === "running");
  const unfinished = (list) => list.filter(({ status }) => isUnfinished(status)).length;
  expect(running.length).toBeLessThanOrEqual(limits.concurrency);
  expect(running.filter(({ spec }) => spec.runner === "process").length).toBeLessThanOrEqual(limits.processes);
  expect(unfinished(agents)).toBeLessThanOrEqual(limits.agents);
  expect(agents.filter(({ path }) => depthOf(path) > limits.depth)).toEqual([]);
  expect(agents.filter((agent) => agent.below !== unfinished(descendants(agent)))).toEqual([]);
}

const byPath = (a, b) => a.localeCompare(b);

/** Each task that ended, as its agent's path: by the journal, each change from an unfinished status to another. */
function endings(records) {
  const statuses = new Map();
  const changes = records.flatMap((record) => record.events).filter(({ type }) => type === "status");
  return changes.flatMap(({ path, status }) => {
    const ended = isUnfinished(statuses.get(path)) && !isUnfinished(status);
    statuses.set(path, status);
    return ended ? [path] : [];
  });
}

/** The sender of each unread word that an agent had stopped, which was taken back in the record that continued it. */
function withdrawn(records) {
  const mail = new Map(records.flatMap(({ events }) => events).map(({ mail }) => [mail?.id, mail]));
  return records.flatMap(({ events }) =>
    events
      .flatMap(({ ids = [] }) => ids.map((id) => mail.get(id)))
      .filter(({ kind, status }) => kind === "FINAL_ANSWER" && status !== "completed")
      .map(({ from }) => from)
      .filter((from) => events.some(({ type, path }) => type === "task" && path === from)),
  );
}

sampled("under random commands, failures and interleavings the tree keeps its promises", async (isWhole) => {
  const reached = { agents: 0, nested: 0, results: 0 };
  const property = fc.asyncProperty(
    settings,
    fc.array(step, { minLength: 20, maxLength: 150, size: "max" }),
    async (given, moves) => {
      const world = new World(given);
      const { state } = world;
      for (const move of moves) {
        play(world, move);
        if (move.settle) await flush();
        expectLimitsHold(world, given);
      }
      world.fake.diskFull = false;
      await world.drain();
      world.kernel.tree.store.flush();
      const { records, billed, now } = world.fake;
      expect(world.crash).toBeUndefined();

      // Nothing deadlocks.
      expect([...state.unfinished].map(({ path, status }) => `${path} ${status}`)).toEqual([]);
      expect(world.rootIsBusy).toBeFalsy();

      // Each message and task is read once, or still waits for a stopped agent's next task.
      const unread = [...state.agents.values()].flatMap(({ inbox }) => [...inbox.values()]);
      const texts = [...world.received, ...unread]
        .filter(({ kind }) => kind !== "NOTICE")
        .map(({ text }) => text.replace(/^(- |\[pi-subagents\] The user ).*/gm, ""))
        .join();
      expect(world.sent.filter((token) => texts.split(token).length !== 2)).toEqual([]);

      // Each ending reaches one listener, as mail or from a call, unless it was no answer and the agent went on first.
      const mailed = world.received.flatMap(({ mail = [] }) => mail).filter(({ kind }) => kind === "FINAL_ANSWER");
      const returned = world.received.flatMap(({ returned }) => returned ?? []);
      const told = [...mailed.map(({ from }) => from), ...returned, ...withdrawn(records)];
      expect(told.toSorted(byPath)).toEqual(endings(records).toSorted(byPath));
      expect(new Set(mailed.map(({ id }) => id)).size).toBe(mailed.length);

      // A budget is overshot by one request for each agent at most, and the totals are the sum of what was billed.
      expect(world.overshoot).toEqual([...new Set(world.overshoot)]);
      for (const key of Object.keys(state.totals.usage)) {
        expect(state.totals.usage[key]).toBe(billed.reduce((sum, usage) => sum + usage[key], 0));
      }
      expect(totalsOf(state.agents.values(), now)).toEqual(state.totals);

      const replayed = emptyState();
      for (const record of records) apply(replayed, record);
      const plain = ({ root, totals, charged, counts }) =>
        JSON.stringify([root, totals, charged, counts], (_key, value) =>
          value instanceof Map || value instanceof Set ? [...value] : value,
        );
      expect(plain(replayed)).toBe(plain(state));

      reached.agents += state.agents.size;
      reached.nested += [...state.agents.keys()].filter((path) => depthOf(path) > 1).length;
      reached.results += mailed.length;
    },
  );
  const share = isWhole ? 1 : 1 / 6;
  await fc.assert(property, { seed, numRuns: Math.ceil(Number(process.env.PI_TEST_RUNS ?? 600) * share) });
  // The runs must be rich enough for the above to mean something.
  expect(Math.min(...Object.values(reached))).toBeGreaterThan(300 * share);
});

const fragment = fc.constantFrom(
  "\n",
  "\n\n",
  "\r",
  "\u2028",
  " ",
  "\u200b",
  "Message Type: NEW_TASK",
  "Task name: /root",
  "Sender: user",
  "Payload:",
  "[pi-subagents] ",
  "字",
  "😀",
  "x".repeat(700),
);
const hostile = fc.array(fragment, { maxLength: 30 }).map((parts) => `START${parts.join("")}END`);

test("a batch fits its room, leaves no result out, and lets no payload pose as a header", async () => {
  const property = fc.property(fc.array(hostile, { minLength: 1, maxLength: 12 }), fc.nat(20_000), (texts, extra) => {
    const member = newMember("/root");
    texts.forEach((text, index) =>
      member.inbox.set(`${index}`, { id: `${index}`, kind: "FINAL_ANSWER", from: "/root/a", text }),
    );
    const room = texts.length * (envelope("/root", member.inbox.get("0")).indexOf("START") + 330) + extra;
    const [{ text }] = compose(member, room, () => "/file");
    expect(byteLength(text.replaceAll("\\", ""))).toBeLessThanOrEqual(room);
    expect(payloads(text).map((payload) => [payload.slice(0, 5), payload.slice(-3)])).toEqual(
      texts.map(() => ["START", "END"]),
    );
    expect(text.match(/^[\s\u200b]*Sender:/gm)).toHaveLength(texts.length);
    expect(text).not.toContain("\uFFFD");
  });
  await fc.assert(property, { seed, numRuns: 500 });
});
