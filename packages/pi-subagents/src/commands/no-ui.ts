// Writes to stdout and stderr for a Pi that has no UI, as under `pi -p`. Pi gives a command no way to do that.
import { Writable } from "node:stream";
import { type ExtensionAPI, parseArgs } from "@earendil-works/pi-coding-agent";
import type { AgentEvent } from "../api/agents.ts";
import { AGENT_EVENT } from "../api/names.ts";
import type { Connection } from "../api/user.ts";
import { oneLine, plainText } from "../base/text.ts";

const { stdout, stderr } = process;
const results = new WeakSet<Buffer>();

/** Pi's own program points `stdout.write` at stderr, to keep logs out of its result. An SDK host's stdout is its own. */
const isPisOwn = (): boolean => Object.hasOwn(stdout, "write");

export const mentionsJson = (line: string): boolean => /\s--json(\s|=|$)/.test(` ${line}`);

export function print(text: string): Promise<unknown> {
  const result = Buffer.from(`${text}\n`);
  results.add(result);
  return new Promise((done) => Writable.prototype.write.call(stdout, result, "utf8", done));
}

/**
 * In JSON mode Pi writes the session's header before it runs a command. If that command may be a run with `--json`, this
 * keeps the header back until `resumeStdout`.
 */
export function pauseStdout(): void {
  const { mode, messages } = parseArgs(process.argv.slice(2));
  const [first = ""] = messages;
  const mayBeJson = mode === "json" && first.startsWith("/") && mentionsJson(first);
  if (mayBeJson && isPisOwn() && !stdout.writableCorked) stdout.cork();
}

export const resumeStdout = (): void => stdout.uncork();

/** From now on only `print` reaches stdout. Pi's events, and a continued session's last reply, go to stderr. */
export function reserveStdout(): void {
  if (!isPisOwn()) return;
  // Pi keeps the original `write` for itself, so the only place to step in is below that.
  const write = stdout._write.bind(stdout);
  stdout._writev = undefined;
  stdout._write = (chunk: Buffer, encoding, done) => {
    if (results.has(chunk)) write(chunk, encoding, done);
    else stderr.write(chunk, () => done());
  };
}

/** Names on stderr, at exit, the agents that did not complete. Root's reply need not mention them. */
export function reportIncomplete(pi: ExtensionAPI, connection: Connection): void {
  // The agents that have been given a task since Pi started, and have not completed it.
  const open = new Set<string>();
  pi.events.on(AGENT_EVENT, (event) => {
    const { path, status } = event as AgentEvent;
    if (status === "queued" || status === "running") open.add(path);
    else if (status === "completed") open.delete(path);
  });

  pi.on("session_shutdown", ({ reason }, ctx) => {
    if (ctx.hasUI || reason === "reload" || !open.size) return;
    const user = connection.user();
    // Detached agents have not failed, and the user hears of them on coming back.
    if (user.tree().isHandedOver) return;
    for (const { path, status, activity } of user.agents({ matching: (path) => open.has(path) })) {
      console.error(plainText(oneLine(`${path} did not complete (${status})${activity && `: ${activity}`}`, 500)));
    }
    open.clear();
  });
}
