// No provider refuses a history that agents produce. PI_TEST_SEED and PI_TEST_SESSIONS try others.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SLOW } from "../../../../test/kit/slow.ts";
import { CHILD_ENDINGS, type Episode, play, ROOT_ENDINGS } from "./episodes.ts";
import { NAMES, PROVIDERS } from "./providers.ts";

const firstSeed = Number(process.env.PI_TEST_SEED ?? 20261225);
const seeds = Array.from({ length: Number(process.env.PI_TEST_SESSIONS ?? 1) }, (_, index) => firstSeed + index);

const sometimes = fc.option(fc.constantFrom(...NAMES), { nil: undefined, freq: 2 });
const episode = fc.record({
  child: sometimes,
  forkTurns: fc.constantFrom("none", "1", "all", "all"),
  mail: fc.boolean(),
  childEnding: fc.constantFrom(...CHILD_ENDINGS),
  rootEnding: fc.constantFrom(...ROOT_ENDINGS),
  crashTo: sometimes,
  compact: fc.constantFrom(true, false, false, false, false, false),
});

/** Root takes its one history to every provider, in some order. */
const session = fc
  .tuple(
    fc.shuffledSubarray(NAMES, { minLength: NAMES.length }),
    fc.array(episode, { minLength: NAMES.length, maxLength: NAMES.length }),
  )
  .map(([roots, episodes]) => episodes.map((one, index) => ({ ...one, root: roots[index] })));

test.each(seeds)("every provider takes every request of the session with seed %i", SLOW, async (seed) => {
  const [episodes] = await fc.sample(session, { seed, numRuns: 1, unbiased: true });
  const { seen, url } = await play(episodes);

  // The control: each provider refuses a request that it took, once a tool result is cut out of it.
  for (const name of NAMES) {
    const { field } = PROVIDERS[name].wire;
    const { body } = seen.findLast(({ provider, turns }) => provider === name && turns.at(-1).role === "tool");
    const broken = JSON.stringify({ ...body, [field]: body[field].slice(0, -1) });
    const response = await fetch(`${url}/${name}`, { method: "POST", body: broken });
    expect([name, response.status, await response.text()]).toEqual([name, 400, expect.stringContaining("no result")]);
  }
});

test("models that want strict turns take mail, full forks, interrupts and a crash", async () => {
  const strict = ["mistral-direct", "mistral-chat-gateway", "mistral-messages-gateway", "bedrock-llama"] as const;
  const episodes = strict.flatMap((root): Episode[] => [
    { root, forkTurns: "all", mail: true, childEnding: "tool", rootEnding: "cut" },
    { root, forkTurns: "none", mail: false, childEnding: "cut", rootEnding: "empty" },
  ]);
  await play([
    { root: "local", forkTurns: "none", mail: true, childEnding: "tool", rootEnding: "answer", crashTo: strict[1] },
    ...episodes,
  ]);
});

test("a child whose last reply was only reasoning can be continued on the Responses API", async () => {
  await play([{ root: "responses", forkTurns: "none", mail: false, childEnding: "thought", rootEnding: "thought" }]);
});
