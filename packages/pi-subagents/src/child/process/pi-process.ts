// One `pi --mode rpc` process: starting it, passing frames over Node's IPC channel, and ending it.
import { spawn } from "node:child_process";
import { adopt, signalGroup } from "../../base/orphans.ts";
import { errorText, plainText } from "../../base/text.ts";
import { waitAtMost } from "../../base/waiting.ts";
import { piCommand } from "../../pi/program.ts";
import { CHANNEL, type Frame, onFrameIn } from "./wire.ts";

const STDERR_BYTES = 8 * 1024;
// With the two waits after it, this stays below the 8 s that root gives its children when it quits.
const QUIT_MS = 4000;
const STEP_MS = 1000;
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
    // Pi stays for as long as its stdin is open.
    stdio: ["pipe", "ignore", "pipe", "ipc"],
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  adopt(child);
  const kill = (signal: NodeJS.Signals): boolean => (child.pid && signalGroup(child.pid, signal)) || child.kill(signal);

  let stderr = Buffer.alloc(0);
  child.stderr?.on("data", (chunk: Buffer) => (stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_BYTES)));
  child.stdin?.on("error", () => undefined);
  child.on("message", (message) => {
    try {
      onFrameIn(message, (frame) => options.onFrame(frame));
    } catch (error) {
      options.onLoss(new Error(`A message from its process was lost: ${errorText(error)}`));
    }
  });
  const drained = new Promise((resolve) => child.on("close", resolve));
  let isGone = false;
  const gone = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(`could not start (${error.message})`));
    child.on("exit", (code, signal) => resolve(signal ? `was killed by ${signal}` : `exited with code ${code}`));
  }).then(async (how) => {
    isGone = true;
    kill("SIGKILL");
    // A process that it left behind may keep the pipes open.
    await waitAtMost(drained, STEP_MS);
    for (const pipe of child.stdio) pipe?.destroy();
    const said = plainText(stderr.toString()).trim();
    options.onLoss(new Error(`Its process ${how}.${said && ` The end of its stderr:\n${said}`}`));
  });

  async function end(): Promise<void> {
    child.stdin?.end();
    await waitAtMost(gone, QUIT_MS);
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      if (!isGone) kill(signal);
      await waitAtMost(gone, STEP_MS);
    }
  }

  let ending: Promise<void> | undefined;
  return {
    // A failure to send shows as the exit.
    send: (frame) => void child.send({ [CHANNEL]: frame }, () => undefined),
    end: () => (ending ??= end()),
  };
}
