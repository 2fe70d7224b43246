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
import { quote } from "shell-quote";
import { Refusal } from "../../api/refusal.ts";
import { errorText, oneLine } from "../../base/text.ts";
import { variablesInSandbox } from "../../child/workplace.ts";
import { withWrapped } from "./runtime.ts";
import { denialHint, type Sandbox, sandboxObstacle } from "./terms.ts";
import { canWrite, fileRules, pathsToReserve, reserve, survey, type Surveyed } from "./writable.ts";

/** A sandbox whose folders have been made. It is plain data, so a child's own process can use it too. `temp` is its TMPDIR. */
export type OpenSandbox = Surveyed & { temp: string };
type Call = Parameters<BashOperations["exec"]>;

// This is all that the runtime is given to wrap. The command comes in a variable, so nothing has to quote it.
const START = `export TMPDIR="$PI_SANDBOX_TEMP"; eval "$PI_SANDBOX_EXPORTS"; set -- "$PI_SANDBOX_COMMAND"; unset PI_SANDBOX_TEMP PI_SANDBOX_EXPORTS PI_SANDBOX_COMMAND; exec "$0" -c "$1"`;
/**
 * This error is nearly always the sandbox's. It counts whatever the exit code, which a pipe or a later command may
 * hide.
 */
const SURE_DENIAL = /read-only file system/i;
/** How else programs report what a sandbox stops. Node's recursive `mkdir` says ENOENT. */
const LIKELY_DENIAL =
  /fetch failed|\bENOENT\b.{0,40}\bmkdir\b|operation not permitted|resource busy|network is unreachable|connection refused|resolve host|name resolution|couldn't connect|failed to connect|tunnel failed|allowlist|\b(EROFS|EPERM|EBUSY|ENETUNREACH|ECONNREFUSED|EAI_AGAIN|ENOTFOUND|E403)\b/i;
const OVERLAP_CHARS = 60;
const TRIAL_SECONDS = 60;

/** The lists of hosts with which a sandbox has started. */
const proven = new Set<string>();

const cannotStart = (cause: string): Refusal =>
  new Refusal("unavailable", `The sandbox cannot start. ${oneLine(cause, 600)}`);

export async function execInSandbox(
  sandbox: OpenSandbox,
  shellPath: string | undefined,
  ...[command, cwd, options]: Call
): ReturnType<BashOperations["exec"]> {
  // An agent with no tool that needs the sandbox starts without a trial of it, and may yet be given a check.
  const obstacle = sandboxObstacle(getAgentDir());
  if (obstacle) throw cannotStart(obstacle);
  let tail = "";
  let [isSure, isLikely] = [false, false];
  const onData = (data: Buffer): void => {
    tail = tail.slice(-OVERLAP_CHARS) + data.toString();
    isSure ||= SURE_DENIAL.test(tail);
    isLikely ||= LIKELY_DENIAL.test(tail);
    options.onData(data);
  };
  const outside = options.env ?? process.env;
  const exports = Object.entries(variablesInSandbox(outside)).map(([name, value]) =>
    quote(["export", `${name}=${value}`]),
  );
  const env = {
    ...outside,
    PI_SANDBOX_EXPORTS: exports.join("\n"),
    PI_SANDBOX_COMMAND: command,
    PI_SANDBOX_TEMP: sandbox.temp,
  };
  const request = { command: START, shell: getShellConfig(shellPath).shell, filesystem: fileRules(sandbox) };
  const result = await withWrapped(sandbox.network, request, (wrapped) =>
    createLocalBashOperations({ shellPath: "/bin/sh" }).exec(wrapped, cwd, { ...options, onData, env }),
  );
  if (isSure || (isLikely && result.exitCode !== 0)) options.onData(Buffer.from(`\n[${denialHint(sandbox)}]\n`));
  return result;
}

/** Call `close` once no command is left. */
export async function open(sandbox: Sandbox): Promise<{ opened: OpenSandbox; close: () => Promise<void> }> {
  const surveyed = await survey(sandbox);
  const temp = await realpath(await mkdtemp(join(tmpdir(), "pi-sandbox-")));
  const release = reserve(pathsToReserve(surveyed));
  async function close(): Promise<void> {
    release();
    // A command may have left a folder that cannot be entered. That has no bearing on the task.
    await rm(temp, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  }
  return { opened: { ...surveyed, temp }, close };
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
    links: [],
    extensions: [],
  });
  let output = "";
  const options = { onData: (data: Buffer) => void (output += data.toString()), timeout: TRIAL_SECONDS };
  return execInSandbox(opened, undefined, ":", folder, options)
    .then(({ exitCode }) => (exitCode === 0 ? undefined : output.split("\n")[0] || `exit code ${exitCode}`), errorText)
    .finally(close);
}

/** Refuses, with what to install, unless a sandbox that reaches these hosts can start. */
export async function assertStarts(network: string[]): Promise<void> {
  if (proven.has(network.join())) return;
  const failure = sandboxObstacle(getAgentDir()) ?? (await trial(network));
  if (failure) throw cannotStart(failure);
  proven.add(network.join());
}

/** Those of the files, named from a folder of its checkout, that a command in the sandbox could not write. */
export async function unwritable(sandbox: Sandbox, folder: string, files: string[]): Promise<string[]> {
  const surveyed = await survey(sandbox);
  return files.filter((file) => !canWrite(surveyed, join(folder, file)));
}
