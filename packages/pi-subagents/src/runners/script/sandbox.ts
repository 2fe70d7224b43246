// Runs a workflow's script in Pi's codemode sandbox, where it can reach nothing but its host.
import { type CodemodeError, CodemodeSandbox } from "@earendil-works/pi-codemode";
import { errorText } from "../../base/text.ts";
import type { Script, ScriptHost } from "../../engine/script-port.ts";
import { PRELUDE } from "./prelude.ts";

const MEMORY_BYTES = 256 << 20;
const COMPUTING_SECONDS = 10;
const MAX_CALLS = 50_000;
const MAX_LINE_CHARS = 4000;
const CALLS = ["agent", "workflow", "inspect", "settle", "log", "phase"];

function explained({ message, stack = "" }: CodemodeError, file: string, source: string): string {
  // The prelude's frames are on the line after the script's last.
  const lines = Array.from(stack.matchAll(/:(\d+):\d+\)?$/gm), ([, line]) => Number(line));
  const line = lines.find((each) => each <= source.split("\n").length);
  return `${message} (${file}${line ? `:${line}` : ""})`;
}

export async function runScript(
  { source, file, args, total }: Script,
  host: ScriptHost,
  stopped: AbortSignal,
): Promise<unknown> {
  const sandbox = new CodemodeSandbox({ memoryLimitBytes: MEMORY_BYTES });
  const limit = new AbortController();
  let answers = 0;
  let timer: NodeJS.Timeout | undefined;

  function startClock(): void {
    if (timer) return;
    // If Pi's own thread was busy, the word that the script waits again may be there unread.
    const end = (): void => {
      if (timer === own) limit.abort(`The script computed for over ${COMPUTING_SECONDS} seconds on end`);
    };
    const own = setTimeout(() => setImmediate(end), COMPUTING_SECONDS * 1000);
    timer = own;
  }

  function answer(id: number, value: unknown): void {
    if (run.finished) return;
    startClock();
    run.deliver(++answers, 0, id, { ok: true, value });
  }

  const run = sandbox.start(`return (({ console, Math, Date }) => (async () => { ${source}\n})())(${PRELUDE});`, {
    startedAt: 0,
    seed: 0,
    store: { input: { args, total } },
    globals: CALLS.map((name) => ({ name: `host.${name}`, spread: true })),
    signal: AbortSignal.any([stopped, limit.signal]),
    onStarted: startClock,
    onCall({ id, name, args: given }) {
      const [call, list] = [name.slice("host.".length), given as unknown[]];
      if (id > MAX_CALLS) return limit.abort(`The script made over ${MAX_CALLS} calls`);
      if (call !== "log" && call !== "phase") return host.call(id, call, list);
      host.log(String(list[0]).slice(0, MAX_LINE_CHARS), call === "phase");
      answer(id, null);
    },
    onIdle(seen) {
      if (seen !== answers) return;
      clearTimeout(timer);
      timer = undefined;
      host.next().then(
        ([id, step]) => answer(id, step),
        (error: unknown) => limit.abort(errorText(error)),
      );
    },
  });
  const result = await run.result.finally(() => {
    clearTimeout(timer);
    return sandbox.close();
  });
  if (result.ok) return result.value;
  throw new Error(
    limit.signal.aborted ? `${String(limit.signal.reason)} (${file})` : explained(result.error, file, source),
  );
}
