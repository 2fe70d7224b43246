// Runs commands in the operating-system sandbox, which @anthropic-ai/sandbox-runtime makes.
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type BashOperations,
  createLocalBashOperations,
  getAgentDir,
  getShellConfig,
} from "@earendil-works/pi-coding-agent";
import { Refusal } from "../../api/refusal.ts";
import { sandboxObstacle } from "../../base/sandbox-programs.ts";
import { errorText, oneLine } from "../../base/text.ts";
import { describeSandbox, type Sandbox } from "../../core/sandbox.ts";
import { reserveFolders } from "./reserved-folders.ts";
import { withWrapped } from "./runtime.ts";
import { fileRules, settingsFolders } from "./writable.ts";

type Opened = Sandbox & { temp: string };
type Call = Parameters<BashOperations["exec"]>;

// This is all that the runtime is given to wrap. The command comes in a variable, so nothing has to quote it.
const START = `export TMPDIR="$PI_SANDBOX_TEMP"; set -- "$PI_SANDBOX_COMMAND"; unset PI_SANDBOX_TEMP PI_SANDBOX_COMMAND; exec "$0" -c "$1"`;
/** How programs report what a sandbox stops. None of them names the sandbox. */
const DENIAL =
  /read-only file system|operation not permitted|resource busy|network is unreachable|connection refused|resolve host|name resolution|couldn't connect|failed to connect|tunnel failed|allowlist|\b(EROFS|EPERM|EBUSY|ENETUNREACH|ECONNREFUSED|EAI_AGAIN|ENOTFOUND|E403)\b/i;
const OVERLAP_CHARS = 40;
const TRIAL_SECONDS = 60;

/** The lists of hosts with which a sandbox has started. */
const proven = new Set<string>();

export async function execInSandbox(
  sandbox: Opened,
  shellPath: string | undefined,
  ...[command, cwd, options]: Call
): ReturnType<BashOperations["exec"]> {
  let tail = "";
  let wasDenied = false;
  const onData = (data: Buffer): void => {
    tail = tail.slice(-OVERLAP_CHARS) + data.toString();
    wasDenied ||= DENIAL.test(tail);
    options.onData(data);
  };
  const env = { ...(options.env ?? process.env), PI_SANDBOX_COMMAND: command, PI_SANDBOX_TEMP: sandbox.temp };
  const request = { command: START, shell: getShellConfig(shellPath).shell, filesystem: fileRules(sandbox) };
  const result = await withWrapped(sandbox.network, request, (wrapped) =>
    createLocalBashOperations({ shellPath: "/bin/sh" }).exec(wrapped, cwd, { ...options, onData, env }),
  );
  if (wasDenied) options.onData(Buffer.from(`\n[The sandbox may be the cause. ${describeSandbox(sandbox)}]\n`));
  return result;
}

export async function open(sandbox: Sandbox): Promise<{ opened: Opened; close: () => Promise<void> }> {
  const temp = await realpath(await mkdtemp(join(tmpdir(), "pi-sandbox-")));
  const release = reserveFolders(settingsFolders(sandbox));
  async function close(): Promise<void> {
    release();
    // A command may have left a folder that cannot be entered. That has no bearing on the task.
    await rm(temp, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  }
  return { opened: { ...sandbox, temp }, close };
}

/** Returns why a command did not run in a sandbox, if it did not. */
async function trial(network: string[]): Promise<string | undefined> {
  const folder = tmpdir();
  const { opened, close } = await open({
    mode: "read-only",
    write: [],
    network,
    folder,
    project: folder,
    extensions: [],
  });
  let output = "";
  const options = { onData: (data: Buffer) => void (output += data.toString()), timeout: TRIAL_SECONDS };
  return execInSandbox(opened, undefined, ":", folder, options)
    .then(({ exitCode }) => (exitCode === 0 ? undefined : output.split("\n")[0] || `exit code ${exitCode}`), errorText)
    .finally(close);
}

export async function assertStarts(network: string[]): Promise<void> {
  if (proven.has(network.join())) return;
  const failure = sandboxObstacle(getAgentDir()) ?? (await trial(network));
  if (failure) throw new Refusal("unavailable", `The sandbox cannot start. ${oneLine(failure, 600)}`);
  proven.add(network.join());
}
