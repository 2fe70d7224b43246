// A guard for the runners' tests, and ways to look at processes.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Pi } from "../../../../test/kit/pi.ts";
import { call, type Reply } from "../../../../test/kit/script.ts";

/** `probe` runs the test's code in the process that holds the agent, and `/again` reloads Pi. */
export const PROBE = {
  "extensions/probe.js": `
    import * as fs from "node:fs";
    export default function (pi) {
      pi.registerFlag("colour", { type: "string" });
      pi.registerCommand("again", { handler: (_args, ctx) => ctx.reload() });
      pi.on("tool_call", () => undefined);
      pi.registerTool({
        name: "probe", label: "probe", description: "Runs code", parameters: { type: "object", properties: { code: {} } },
        async execute(_id, { code }, _signal, _update, ctx) {
          const value = await new Function("pi", "ctx", "fs", code)(pi, ctx, fs);
          return { content: [{ type: "text", text: JSON.stringify(value ?? null) }] };
        },
      });
    }`,
};

export const probe = (code: string): Reply => call("probe", { code });

/** A command that stays, and leaves its process id in a file. */
export const linger = (file: string): Reply => call("bash", { command: `echo $$ > ${file}; exec sleep 120` });

export function pidIn(pi: Pi, file: string): Promise<number> {
  const path = join(pi.home.cwd, file);
  return pi.until(() => existsSync(path) && Number(readFileSync(path, "utf8")));
}

/** A zombie is dead: in a container, nothing may collect it. */
export function isAlive(pid: number): boolean {
  const table = execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" });
  return new RegExp(`^\\s*${pid}\\s+[^Z\\s]`, "m").test(table);
}
