// The demo's model on loopback, its scratch home, and the arguments that start Pi on them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CHIMERA, type Home, makeHome, REPO, SUBAGENTS } from "../test/kit/home.ts";
import { type Model, startModel } from "../test/kit/model.ts";
import type { Request } from "../test/kit/request.ts";
import type { Reply } from "../test/kit/script.ts";
import { child, root } from "./script.ts";

const PROMPT = "Survey this repository with a team of agents.";

/** A demo that is `watched` is slowed down. The home is removed when this process exits. */
export async function setStage(watched: boolean): Promise<{ model: Model; home: Home; args: string[] }> {
  const paced =
    (reply: (request: Request) => Reply, everyMs: number) =>
    (request: Request): Reply => ({ ...reply(request), ...(watched && { pace: { chars: 3, everyMs } }) });
  const model = await startModel({ root: paced(root, 12), "*": paced(child, 85) });
  const home = makeHome(model.url, {
    packages: [SUBAGENTS, CHIMERA],
    // The footer shows this name for as long as Pi is open.
    models: [{ id: "scripted-with-made-up-costs" }],
    settings: { defaultTools: ["read", "ls"], quietStartup: true },
    agentFiles: {
      // The made-up tokens grow with the repository that is surveyed.
      "pi-subagents.json": JSON.stringify({ budget: { tokens: null } }),
      "workflows/stocktake.js": readFileSync(join(import.meta.dirname, "stocktake.js"), "utf8"),
      // Offline, Pi warns that it cannot download these two. The demo uses neither.
      "bin/fd": "",
      "bin/rg": "",
    },
  });
  process.on("exit", () => home.remove());
  const args = [PROMPT, "--no-approve", "--no-context-files", "--no-skills", ...(watched ? [] : ["--print"])];
  return { model, home: { ...home, cwd: REPO }, args };
}
