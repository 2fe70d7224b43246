// Thousands of children from one workflow, 64 at a time. Each reads a file and answers.
import { makeHome } from "../test/kit/home.ts";
import { startModel } from "../test/kit/model.ts";
import { Pi } from "../test/kit/pi.ts";
import { call, say } from "../test/kit/script.ts";
import { REPORT_USAGE, usageOf } from "./measuring.ts";

const TIMEOUT_MS = 1_800_000;
const WORKFLOW = `export const meta = { name: "many", description: "Many small jobs" };
const answers = await parallel(Array.from({ length: args }, (_, n) => () => agent("Read note.txt for job " + n)));
return answers.filter(Boolean).length + " ANSWERED";`;

export async function measureScale(n: number, nodeOptions = ""): Promise<{ totalMs: number; peakMiB: number }> {
  let served = 0;
  const model = await startModel({
    "*": ({ results }) => {
      served++;
      // The requests would fill this process's memory, and slow it down.
      model.all.length = 0;
      return results.length ? say("The note is in order. ".repeat(8)) : call("read", { path: "note.txt" });
    },
  });
  const home = makeHome(model.url, {
    config: { limits: { concurrency: 64 }, budget: { cost: null, tokens: null } },
    agentFiles: { "workflows/many.js": WORKFLOW },
    workFiles: { "note.txt": "All is well." },
    env: { NODE_OPTIONS: `${REPORT_USAGE} ${nodeOptions}` },
  });
  const pi = new Pi(model, home, { args: ["--print", `/many ${n}`] });
  try {
    pi.process.stdin.end();
    await pi.until(() => served || pi.exit);
    const startedAt = performance.now();
    const { at } = await pi.until(() => pi.exit, TIMEOUT_MS);
    if (!pi.stdout.startsWith(`${n} ANSWERED`)) throw new Error(pi.stdout + pi.stderr);
    return { totalMs: at - startedAt, peakMiB: usageOf(pi).peakMiB };
  } finally {
    await pi.kill();
    model.close();
    home.remove();
  }
}

if (import.meta.main) console.log(await measureScale(Number(process.argv[2] ?? 1000), process.argv[3]));
