// Runs `worktree.setup` in a new folder, and counts what it writes as part of the start.
import { errorText } from "../../base/text.ts";
import { type OpenSandbox, shellFor } from "../shell/shell.ts";
import type { Copy } from "./copy.ts";
import { isBlocked, readFile, type Step, writeSteps } from "./files.ts";
import { save, scanFolder } from "./save.ts";
import { beginSetUp, endSetUp, writeManifest } from "./store.ts";
import { differing, NONE } from "./versions.ts";

export const SETUP_SECONDS = 1800;
export const OUTPUT_CHARS = 4000;

/** Pi's `shellPath` and `shellCommandPrefix`, and the agent's sandbox. */
export interface Shell {
  path?: string;
  commandPrefix?: string;
  sandbox?: OpenSandbox;
}

async function run(command: string, cwd: string, shell: Shell, signal: AbortSignal): Promise<void> {
  const { path, commandPrefix, sandbox } = shell;
  let output = "";
  const onData = (data: Buffer): string => (output = (output + data.toString()).slice(-OUTPUT_CHARS));
  const failure = await shellFor(sandbox, path)
    .exec(commandPrefix ? `${commandPrefix}\n${command}` : command, cwd, { onData, signal, timeout: SETUP_SECONDS })
    .then(({ exitCode }) => exitCode !== 0 && `exit code ${exitCode}`, errorText);
  signal.throwIfAborted();
  if (failure) throw new Error(`worktree.setup (${command}) failed with ${failure}:\n${output}`);
}

/** Files that the agent had changed before the folder was rebuilt stay as it left them. */
export async function setUp(copy: Copy, command: string, shell: Shell, signal: AbortSignal): Promise<void> {
  const { worktree, manifest, blobs } = copy;
  if (!manifest) throw new Error(`worktree.setup cannot run, because ${worktree.folder} has not been built.`);
  const before = await save(copy);
  beginSetUp(worktree.folder);
  await run(command, worktree.folder, shell, signal);
  const after = await scanFolder(copy, manifest);
  const own = new Set(copy.state.edits.map(({ path }) => path));
  const restoring: Step[] = [];
  for (const path of differing(before, after)) {
    if (!own.has(path)) manifest.generated.set(path, after.get(path) ?? NONE);
    else if (!isBlocked(worktree.folder, path, new Set()))
      restoring.push({ path, from: readFile(worktree.folder, path), to: await blobs.file(before.get(path) ?? NONE) });
  }
  if (restoring.length) await writeSteps(worktree.folder, worktree.ref, restoring, "apply");
  writeManifest(worktree.folder, manifest);
  endSetUp(worktree.folder);
}
