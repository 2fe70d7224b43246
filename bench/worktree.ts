// An isolated agent's whole task in a large repository, beside the least that git needs for a copy and its changes.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { makeHome } from "../test/kit/home.ts";
import { startModel } from "../test/kit/model.ts";
import { Pi } from "../test/kit/pi.ts";
import { call, say, spawn, wait } from "../test/kit/script.ts";
import { fillRepository, nameOf } from "./large-repository.ts";
import { median } from "./measuring.ts";

/** The agent writes one file. Its clock runs from root's spawn to the request that holds its result. */
export async function measureWorktree(rounds = 5): Promise<{ agentMs: number; gitMs: number }> {
  const names = Array.from({ length: rounds + 1 }, (_, round) => `a${round}`);
  const model = await startModel({
    root: names.flatMap((name) => [spawn(name, { isolation: "worktree" }), wait(), say("OK")]),
    "*": [call("write", { path: nameOf(0), content: "changed\n" }), say("Done.")],
  });
  const home = makeHome(model.url);
  fillRepository(home);
  const git = (cwd: string, ...args: string[]): unknown =>
    execFileSync("git", args, { cwd, env: home.env, stdio: "ignore" });
  const pi = new Pi(model, home, { args: ["--mode", "rpc"] });
  try {
    const samples: { agentMs: number; gitMs: number }[] = [];
    for (const name of names) {
      const [copy, startedAt] = [join(home.root, name), performance.now()];
      git(home.cwd, "worktree", "add", "--detach", copy);
      git(copy, "status");
      const gitMs = performance.now() - startedAt;
      await pi.prompt();
      const [first, , last] = model.requests("root").slice(-3);
      if (!last?.messages.at(-1)?.text.includes(nameOf(0))) throw new Error(`${name} has changed nothing.`);
      samples.push({ gitMs, agentMs: last.at - (first?.repliedAt ?? Number.NaN) });
    }
    // The first round warms the caches.
    const typical = (key: "agentMs" | "gitMs"): number => median(samples.slice(1).map((sample) => sample[key]));
    return { agentMs: typical("agentMs"), gitMs: typical("gitMs") };
  } finally {
    await pi.kill();
    model.close();
    home.remove();
  }
}

if (import.meta.main) console.log(await measureWorktree());
