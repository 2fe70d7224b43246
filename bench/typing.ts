// Key-to-echo time in Pi's prompt while many agents stream, against Pi with no extension. `node bench/typing.ts`
import { spawn as start } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type HomeOptions, makeHome } from "../test/kit/home.ts";
import { startModel } from "../test/kit/model.ts";
import { say, spawn, together } from "../test/kit/script.ts";
import { Tui } from "../test/kit/tmux.ts";

const KEYS = 100;
const KEY_GAP_MS = 60;
/** About 60 tokens a second from each agent, in 20 pieces. */
const PACE = { chars: 12, everyMs: 50 };

export interface Echo {
  medianMs: number;
  p95Ms: number;
}

/** A tmux control client hears output as it comes, where polling the screen would add its own delay. */
async function timeKeys(tui: Tui): Promise<Echo> {
  const client = start("tmux", ["-u", "-S", tui.socket, "-C", "attach"], { env: tui.home.env });
  const lines = createInterface({ input: client.stdout });
  let typed = "";
  let output = "";
  lines.on("line", (line) => {
    output += /^%output %\d+ (.*)/s.exec(line)?.[1] ?? "";
    if (output.includes(`>${typed}`)) lines.emit("echo");
  });
  const times: number[] = [];
  try {
    tui.type(">");
    for (let index = 0; index < KEYS; index++) {
      // Uneven, so that the keys do not fall into step with the frames.
      await sleep(KEY_GAP_MS + ((index * 7) % 23));
      [typed, output] = [`${typed}x`, ""];
      const pressedAt = performance.now();
      client.stdin.write("send-keys x\n");
      await once(lines, "echo", { signal: AbortSignal.timeout(30_000) });
      times.push(performance.now() - pressedAt);
    }
  } finally {
    client.stdin.end();
  }
  times.sort((a, b) => a - b);
  return { medianMs: times[KEYS / 2] ?? NaN, p95Ms: times[KEYS * 0.95] ?? NaN };
}

async function measure(agents: number, options: HomeOptions): Promise<Echo> {
  const spawns = Array.from({ length: agents }, (_, index) => spawn(`agent_${index}`));
  const model = await startModel({
    root: [...(agents ? [together(...spawns)] : []), say("Ready for typing.")],
    "*": { text: "Some words of a long answer. ".repeat(5000), pace: PACE },
  });
  const home = makeHome(model.url, options);
  const tui = new Tui(model, home);
  const streaming = (): number => model.all.filter(({ repliedAt, aborted }) => !repliedAt && !aborted).length;
  try {
    await tui.ready();
    tui.submit("Go.");
    await tui.see("Ready for typing.", 120_000);
    await tui.until(() => streaming() === agents, 120_000);
    const echo = await timeKeys(tui);
    if (streaming() !== agents) throw new Error(`Only ${streaming()} of ${agents} agents streamed to the end.`);
    return echo;
  } finally {
    await tui.close();
    model.close();
    home.remove();
  }
}

export async function typing(
  agents = 128,
): Promise<{ bare: Echo; busy: Echo; ratio: { median: number; p95: number } }> {
  const bare = await measure(0, { packages: [] });
  const busy = await measure(agents, { config: { limits: { concurrency: agents, agents } } });
  return { bare, busy, ratio: { median: busy.medianMs / bare.medianMs, p95: busy.p95Ms / bare.p95Ms } };
}

if (import.meta.main) {
  const figures = await typing();
  console.log(JSON.stringify(figures, (_key, value) => (typeof value === "number" ? +value.toFixed(2) : value), 2));
}
