// Pi's own `bash`, `write` and `edit`, with whatever they run or write done inside the child's sandbox.
// For a child on another machine, only `bash` is replaced.
import { randomUUID } from "node:crypto";
import { access, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  createBashToolDefinition,
  createEditToolDefinition,
  createWriteToolDefinition,
  type Extension,
  SettingsManager,
  type ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { untilAborted } from "../../base/waiting.ts";
import type { RemoteShell } from "../../engine/machine-port.ts";
import { handlersOf } from "../../pi/compat/extensions.ts";
import { type OpenSandbox, shellFor } from "../../workspaces/shell/shell.ts";
import type { Launch } from "./launch.ts";

const COPY = `mkdir -p -- "$FOLDER" && cat -- "$CONTENT" > "$TARGET"`;
const WRITE_SECONDS = 60;

/** A look at the path would not do: a command that runs meanwhile can turn it into a symlink. */
async function writeInside(sandbox: OpenSandbox, path: string, content: string): Promise<void> {
  const staged = join(sandbox.temp, `.write-${randomUUID()}`);
  await writeFile(staged, content, { flag: "wx" });
  let output = "";
  const { exitCode } = await shellFor(sandbox, undefined)
    .exec(COPY, "/", {
      env: { PATH: process.env.PATH, FOLDER: dirname(path), CONTENT: staged, TARGET: path },
      onData: (data) => void (output += data.toString()),
      timeout: WRITE_SECONDS,
    })
    .finally(() => rm(staged, { force: true }));
  if (exitCode !== 0) throw new Error(`${path} was not written: ${output.trim()}`);
}

/** Pi's `bash` as it runs for this child, in its sandbox if it has one. */
export function bashFor({ cwd, openSandbox, settings }: Launch): ToolDefinition {
  const shellPath = SettingsManager.inMemory(settings).getShellPath();
  const options = { operations: shellFor(openSandbox, shellPath), commandPrefix: settings.shellCommandPrefix };
  return createBashToolDefinition(cwd, options) as unknown as ToolDefinition;
}

/** Pi's `shellCommandPrefix` and the session's variables are about this computer, so they stay here. */
export function bashOnMachine(
  { cwd, machine }: Launch,
  shell: RemoteShell | undefined,
  editsDone: () => unknown,
): ToolDefinition {
  if (!shell) throw new Error(`It has no way to the machine ${machine}.`);
  // The files are sent once, before the command, so the edits of the same reply must be in them by then.
  const exec: RemoteShell = async (command, folder, options) => {
    const { promise: aborted, resolve } = Promise.withResolvers<void>();
    await untilAborted(Promise.race([editsDone(), aborted]), options.signal, resolve);
    return shell(command, folder, options);
  };
  const options = { operations: { exec }, exposeSessionEnvironment: false };
  return createBashToolDefinition(cwd, options) as unknown as ToolDefinition;
}

/** They take the place of the tools with their names. A child with no sandbox gets none. */
export function sandboxedTools(launch: Launch): ToolDefinition[] {
  const { cwd, openSandbox: sandbox } = launch;
  if (!sandbox) return [];
  const write = (path: string, content: string): Promise<void> => writeInside(sandbox, path, content);
  const editors = [
    createWriteToolDefinition(cwd, { operations: { writeFile: write, mkdir: () => Promise.resolve() } }),
    createEditToolDefinition(cwd, { operations: { writeFile: write, readFile, access } }),
  ] as unknown as ToolDefinition[];
  return [bashFor(launch), ...editors].filter(({ name }) => launch.tools.includes(name));
}

/**
 * An extension's own `bash` may be there to restrict, so the sandbox's must not take its place. One of root's is left
 * out beforehand, but what an extension that only the role loads replaces is known only once it has started.
 */
export function assertNoneReplaced({ machine }: Launch, ours: ToolDefinition[], extensions: Extension[]): void {
  for (const { name } of ours) {
    const owner = extensions.find((extension) => handlersOf(extension).tools.includes(name));
    if (!owner) continue;
    const fix = `Take ${name} or that extension out of its role.`;
    throw new Error(
      `${owner.path} replaces ${name}, which ${machine ? "another machine" : "a sandbox"} cannot cover. ${fix}`,
    );
  }
}
