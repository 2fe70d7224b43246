// Runs a workflow's script in Pi's codemode sandbox, where it can reach nothing but its host.
import { type CodemodeError, CodemodeSandbox } from "@earendil-works/pi-codemode";
import { errorText } from "../../base/text.ts";
import type { ScriptStep } from "./notebook.ts";

const MEMORY_BYTES = 256 << 20;
const COMPUTING_SECONDS = 10;
const MAX_CALLS = 50_000;
const MAX_LINE_CHARS = 4000;
const CALLS = ["agent", "workflow", "inspect", "settle", "log", "phase"];

export interface ScriptHost {
  /** The script has made a call, and goes on. */
  call(id: number, name: string, args: unknown[]): void;
  log(text: string, isPhase: boolean): void;
  /** The script waits. It gets one answer at a time, so that the same answers in the same order repeat its run. */
  next(): Promise<[id: number, step: ScriptStep]>;
}

export interface Script {
  source: string;
  file: string;
  args: unknown;
  /** Its budget in tokens. */
  total: number | null;
}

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

/**
 * An expression that sets a script's globals. It gives those that take the place of built-in ones, which are frozen.
 * The functions on `host` are `CALLS`.
 */
const PRELUDE: string = `
(() => {
  const { args, total } = load("input");
  let spent = 0;
  const asked = (name) => async (...given) => {
    const { stack } = new Error();
    const step = await host[name](...given);
    spent = Math.max(spent, step.spent);
    if (step.outcome.ok) return step.outcome.value;
    throw Object.assign(new Error(step.outcome.message), { stack });
  };
  const words = (parts) => parts.map((part) => (typeof part === "object" ? JSON.stringify(part) : String(part))).join(" ");
  const log = (...parts) => void host.log(words(parts));
  const orNull = async (work) => {
    try {
      return await work();
    } catch (error) {
      log("A step failed:", error?.message ?? error);
      return null;
    }
  };
  const unrepeatable = (what) => () => {
    throw new Error(what + " is not available in a workflow, since a resumed run must make the same calls.");
  };
  const now = unrepeatable("The present time");
  const random = unrepeatable("Math.random()");
  Object.assign(globalThis, {
    args,
    log,
    phase: (title) => void host.phase(String(title)),
    budget: { total, spent: () => spent, remaining: () => (total === null ? Infinity : Math.max(0, total - spent)) },
    agent: asked("agent"),
    workflow: asked("workflow"),
    inspect: asked("inspect"),
    settle: asked("settle"),
    parallel: (thunks) => Promise.all([...thunks].map((thunk) => orNull(typeof thunk === "function" ? thunk : () => thunk))),
    pipeline: (items, ...stages) =>
      Promise.all([...items].map((item, index) => orNull(async () => {
        let value = item;
        for (const stage of stages) value = await stage(value, item, index);
        return value;
      }))),
  });
  return {
    console: { log, info: log, warn: log, error: log, debug: log },
    Math: Object.create(Math, { random: { value: random } }),
    Date: Object.defineProperties(
      function (...parts) {
        return new.target && parts.length ? new Date(...parts) : now();
      },
      { now: { value: now }, parse: { value: Date.parse }, UTC: { value: Date.UTC }, prototype: { value: Date.prototype } },
    ),
  };
})()`.replaceAll("\n", " ");
