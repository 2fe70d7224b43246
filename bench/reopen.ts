// What it takes the real Pi to reopen a session of many finished agents. One agent is run, and its files multiplied.
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeHome } from "../test/kit/home.ts";
import { startModel } from "../test/kit/model.ts";
import { Pi } from "../test/kit/pi.ts";
import { call, say, type Script, spawn, together, wait, waitAll } from "../test/kit/script.ts";
import { Disk, linesOf } from "../test/soak/disk.ts";

const PROBE = new URL("reopen-probe.mjs", import.meta.url);
const BATCH = 250;
const MIB = 1024 * 1024;

export interface Reopening {
  agents: number;
  /** How many agents `list_agents` counted. */
  listed: number;
  journalMiB: number;
  /** Over that of an empty session. It includes Pi's own entries for the agents' spend. */
  heapMiB: number;
  /** The best of the rounds. */
  reopenMs: number;
  /** The journals and transcripts that were opened. */
  filesRead: string[];
}

const jsonl = (values: unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join("");

function multiply(one: Disk, folder: string, agents: number): Disk {
  const [rootHeader, ...entries] = linesOf<{ type: string; id: string }>(one.session);
  const [header, ...records] = linesOf(one.journal);
  const { events } = one;
  const id = events[0]?.spec?.id ?? "";
  const mailPrefix = events.find(({ mail }) => mail)?.mail?.id.split("-")[0] ?? "";
  const numbers = Array.from({ length: agents }, (_, n) => n);
  const as = (n: number, text: string): string =>
    text.replaceAll("/root/one", `/root/agent_${n}`).replaceAll(id, `${id}-${n}`).replaceAll(mailPrefix, `m${n}`);

  const many = new Disk(join(folder, "session.jsonl"), rootHeader?.id);
  mkdirSync(many.folder, { recursive: true });
  const spend = numbers
    .flatMap((n) =>
      entries.filter(({ type }) => type === "usage").map((entry) => ({ ...entry, note: as(n, "/root/one") })),
    )
    .map((entry, index) => ({ ...entry, id: `e${index}`, parentId: index ? `e${index - 1}` : null }));
  writeFileSync(many.session, jsonl([rootHeader, ...spend]));
  const [journal, transcript] = [jsonl(records), readFileSync(one.transcript("/root/one"), "utf8")];
  writeFileSync(many.journal, jsonl([header]) + numbers.map((n) => as(n, journal)).join(""));
  for (const n of numbers) writeFileSync(join(many.folder, `${id}-${n}.jsonl`), as(n, transcript));
  return many;
}

const probe = async (pi: Pi): Promise<{ heap: number; filesRead: string[] }> => JSON.parse(await pi.command("/probe"));

async function withPi<Result>(script: Script, use: (pi: Pi) => Promise<Result>): Promise<Result> {
  const model = await startModel(script);
  const env = { NODE_OPTIONS: `--expose-gc --import=${PROBE.href}` };
  const home = makeHome(model.url, { env, config: { budget: { cost: null, tokens: null } } });
  const pi = new Pi(model, home, { args: ["--extension", fileURLToPath(PROBE), "--mode", "rpc"] });
  try {
    return await use(pi);
  } finally {
    await pi.kill();
    model.close();
    home.remove();
  }
}

/** How much the heap grows while so many agents really run, after a first batch has warmed Pi up. */
export function measureLive(agents = 5000): Promise<{ agents: number; completed: number; heapMiB: number }> {
  return withPi({}, async (pi) => {
    async function runBatch(from: number): Promise<void> {
      const batch = together(...Array.from({ length: BATCH }, (_, n) => spawn(`agent_${from + n}`)), waitAll());
      pi.model.script.root = ({ messages }) => (messages.at(-1)?.text === "Go." ? batch : say("OK"));
      await pi.prompt();
      pi.model.all.length = 0;
    }
    await runBatch(agents);
    const before = await probe(pi);
    for (let from = 0; from < agents; from += BATCH) await runBatch(from);
    const { statuses } = new Disk((await pi.call<{ sessionFile: string }>("get_state")).sessionFile);
    const completed = Object.values(statuses).filter((status) => status === "completed").length - BATCH;
    return { agents, completed, heapMiB: ((await probe(pi)).heap - before.heap) / MIB };
  });
}

export function measureReopen(sizes = [500, 5000], rounds = 5): Promise<Reopening[]> {
  const script = {
    root: [spawn("one", { message: "A task. ".repeat(100) }), wait()],
    one: [call("list_agents"), say("An answer. ".repeat(200))],
  };
  return withPi(script, async (pi) => {
    const { model, home } = pi;
    await pi.prompt();
    const one = new Disk((await pi.call<{ sessionFile: string }>("get_state")).sessionFile);
    model.script.root = (request) => (request.results.length ? say("OK") : call("list_agents"));
    const results: Reopening[] = [];
    for (const agents of sizes) {
      const many = multiply(one, join(home.root, `many-${agents}`), agents);
      const result = { agents, journalMiB: statSync(many.journal).size / MIB, heapMiB: 0, reopenMs: Infinity };
      let filesRead: string[] = [];
      for (let round = 0; round < rounds; round++) {
        await pi.call("new_session");
        const [before, start] = [await probe(pi), performance.now()];
        await pi.call("switch_session", { sessionPath: many.session });
        result.reopenMs = Math.min(result.reopenMs, performance.now() - start);
        const after = await probe(pi);
        result.heapMiB = Math.max(result.heapMiB, (after.heap - before.heap) / MIB);
        ({ filesRead } = after);
      }
      await pi.prompt();
      const { agents: shown, omitted = 0 } = JSON.parse(model.last("root").results[0] ?? "");
      results.push({ ...result, listed: shown.length + omitted, filesRead });
    }
    return results;
  });
}

if (import.meta.main) {
  const live = process.argv.includes("--live");
  console.log(JSON.stringify(await (live ? measureLive() : measureReopen()), undefined, 2));
}
