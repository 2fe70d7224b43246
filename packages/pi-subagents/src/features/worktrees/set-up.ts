// Finishes a new folder: it gets the origin's ignored files, and `worktree.setup` runs. Neither is the agent's change.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorText } from "../../base/text.ts";
import type { SetUp } from "../../engine/ports.ts";
import { type OpenSandbox, shellFor } from "../../workspaces/shell/shell.ts";
import { builtOf, type Copy, record, targetIn } from "./copy.ts";
import { aimText, inWorkplace, pythonFolderOf, SITE_CUSTOMIZE } from "./environment.ts";
import { bringKeptBack } from "./folder.ts";
import { changedIgnored, IgnoredFiles, mirrorIgnored } from "./ignored.ts";
import { type GitPath, gitPath, readable, stampOf, statAt } from "./paths.ts";
import { save, snapshotOf } from "./save.ts";
import { type Change, pathsOf } from "./trees.ts";
import { notMirrored } from "./update.ts";
import { blockedIn, reversed, write } from "./write.ts";

export const SETUP_SECONDS = 1800;
export const OUTPUT_CHARS = 4000;

/** Pi's `shellPath` and `shellCommandPrefix`, and the agent's sandbox. */
export interface Shell {
  path?: string;
  commandPrefix?: string;
  sandbox?: OpenSandbox;
}

async function run(
  { worktree }: Copy,
  { command = "", signal, copies = [worktree] }: SetUp,
  shell: Shell,
): Promise<void> {
  const { path, commandPrefix, sandbox } = shell;
  let output = "";
  const onData = (data: Buffer): string => (output = (output + data.toString()).slice(-OUTPUT_CHARS));
  const whole = commandPrefix ? `${aimText({ copies, variables: {} }, commandPrefix)}\n${command}` : command;
  const failure = await inWorkplace(
    { copies, isSandboxed: Boolean(sandbox), variables: { PI_WORKTREE_ORIGIN: worktree.origin } },
    () => shellFor(sandbox, path).exec(whole, worktree.folder, { onData, signal, timeout: SETUP_SECONDS }),
  ).then(({ exitCode }) => exitCode !== 0 && `exit code ${exitCode}`, errorText);
  signal.throwIfAborted();
  if (failure) throw new Error(`worktree.setup (${command}) failed with ${failure}:\n${output}`);
}

/** Counts these changes of the folder's files as part of the start. */
export async function adopt(copy: Copy, changes: Change[]): Promise<void> {
  const { built } = copy.state;
  if (!built) return;
  const base = await copy.store.edit(built.base, changes);
  record(copy, { built: { ...built, base, generated: [...built.generated, ...changes] } });
}

/** Files that the agent had changed before the folder was rebuilt stay as it left them. */
async function runSetUp(copy: Copy, request: SetUp, shell: Shell): Promise<void> {
  const { worktree, store } = copy;
  const { folder, links } = worktree;
  const ignored = IgnoredFiles.of(folder);
  const before = await snapshotOf(copy, ignored);
  await run(copy, request, shell);
  const after = await snapshotOf(copy, ignored);
  const own = new Set(pathsOf(copy.state.edits));
  const changes = await store.diff(before.tree, after.tree);
  await adopt(
    copy,
    changes.filter(({ path }) => !own.has(path)),
  );
  const restoring = reversed(changes.filter(({ path }) => own.has(path)));
  const blocked = new Set(blockedIn(folder, restoring));
  await write(
    store,
    targetIn(worktree, "folder"),
    restoring.filter(({ path }) => !blocked.has(path)),
    "restored",
  );
  for (const path of await changedIgnored(folder, after.files, ignored, links.map(gitPath)))
    ignored.set(path, ["", stampOf(statAt(folder, path))]);
  ignored.saveFor(folder);
}

/** Returns what the copy lacks of the origin's. */
export async function setUp(copy: Copy, request: SetUp, shell: Shell): Promise<string[]> {
  const {
    worktree: { origin, folder },
    store,
    state,
  } = copy;
  const built = builtOf(copy);
  if (!built) throw new Error(`${folder} cannot be set up, because it has not been built.`);
  if (state.edits.length) await save(copy);
  const mark = (isSettingUp?: boolean): void =>
    record(copy, { built: { ...built, ...copy.state.built, isSettingUp, others: undefined } });
  mark(true);
  mkdirSync(pythonFolderOf(folder), { recursive: true });
  writeFileSync(join(pythonFolderOf(folder), "sitecustomize.py"), SITE_CUSTOMIZE);

  const lacking: GitPath[] = await mirrorIgnored({
    origin,
    folder,
    others: built.others ?? [],
    inCopy: await store.read(built.work),
    edited: pathsOf(copy.state.edits),
    except: notMirrored(copy),
    needed: request.withIgnored ? (request.link ?? []).map(gitPath) : undefined,
    isReset: true,
    signal: request.signal,
  });
  if (request.command) await runSetUp(copy, request, shell);
  mark();
  await bringKeptBack(folder);
  return lacking.map(readable);
}
