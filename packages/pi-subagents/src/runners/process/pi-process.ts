// One `pi --mode rpc` process: starting it, passing frames through its protocol, and ending it.
import { spawn } from "node:child_process";
import { errorText, plainText } from "../../base/text.ts";
import { waitAtMost } from "../../base/waiting.ts";
import { piCommand } from "../../pi/program.ts";
import { adopt, signalGroup } from "../../base/orphans.ts";
import { CHANNEL, type Frame } from "./wire.ts";

const STDERR_BYTES = 8 * 1024;
// With the two waits after it, this stays below the 8 s that root gives its children when it quits.
const QUIT_MS = 4000;
const STEP_MS = 1000;
const REQUEST = '{"type":"extension_ui_request"';

/** Whatever shares the child's stdout can write to it, so a request may start anywhere in a line. */
function readRequests(onRequest: (json: string) => void): (chunk: string) => void {
  let pending = "";
  let isInside = false;
  return (chunk) => {
    for (const [index, piece] of chunk.split("\n").entries()) {
      if (index) {
        if (isInside) onRequest(pending);
        pending = "";
        isInside = false;
      }
      pending += piece;
      if (isInside) continue;
      const start = pending.indexOf(REQUEST);
      isInside = start >= 0;
      pending = pending.slice(isInside ? start : -REQUEST.length);
    }
  };
}

export interface PiProcess {
  send(frame: Frame): void;
  /** Settles when the process is gone, in bounded time. */
  end(): Promise<void>;
}

interface Options {
  args: string[];
  cwd: string;
  env: Record<string, string>;
  onFrame(frame: unknown): void;
  /** It can do no more work. This may come more than once. */
  onLoss(cause: Error): void;
}

export function startPi(options: Options): PiProcess {
  const [program, ...first] = piCommand();
  const child = spawn(program, [...first, ...options.args], {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  adopt(child);
  const kill = (signal: NodeJS.Signals): boolean => (child.pid && signalGroup(child.pid, signal)) || child.kill(signal);

  let stderr = Buffer.alloc(0);
  child.stderr.on("data", (chunk: Buffer) => (stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_BYTES)));
  // A broken pipe shows as the exit.
  child.stdin.on("error", () => undefined);
  child.stdout.setEncoding("utf8").on(
    "data",
    readRequests((json) => {
      try {
        const { statusKey, statusText } = JSON.parse(json) as { statusKey?: string; statusText: string };
        if (statusKey === CHANNEL) options.onFrame(JSON.parse(statusText));
      } catch (error) {
        options.onLoss(new Error(`A message from its process was lost: ${errorText(error)}`));
      }
    }),
  );

  const drained = new Promise((resolve) => child.on("close", resolve));
  let isGone = false;
  const gone = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(`could not start (${error.message})`));
    child.on("exit", (code, signal) => resolve(signal ? `was killed by ${signal}` : `exited with code ${code}`));
  }).then(async (how) => {
    isGone = true;
    kill("SIGKILL");
    // A process that it left behind may hold the pipes open.
    await waitAtMost(drained, STEP_MS);
    for (const pipe of child.stdio) pipe?.destroy();
    const said = plainText(stderr.toString()).trim();
    options.onLoss(new Error(`Its process ${how}.${said && ` The end of its stderr:\n${said}`}`));
  });

  async function end(): Promise<void> {
    child.stdin.end();
    await waitAtMost(gone, QUIT_MS);
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      if (!isGone) kill(signal);
      await waitAtMost(gone, STEP_MS);
    }
  }

  let ending: Promise<void> | undefined;
  return {
    send(frame) {
      if (!child.stdin.writable) return;
      child.stdin.write(`${JSON.stringify({ type: "prompt", message: `/${CHANNEL} ${JSON.stringify(frame)}` })}\n`);
    },
    end: () => (ending ??= end()),
  };
}
