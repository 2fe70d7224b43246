// Finishes a new folder: it gets the origin's ignored files, and `worktree.setup` runs. Neither is the agent's change.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createLocalBashOperations } from "@earendil-works/pi-coding-agent";
import { type GitPath, gitPath, readable, stampOf, statAt } from "../../base/git-paths.ts";
import { errorText } from "../../base/text.ts";
import { aimText, inWorkplace, pythonFolderOf } from "../../child/workplace.ts";
import { builtOf, type Copy, record, targetIn } from "./copy.ts";
import { changedIgnored, IgnoredFiles, mirrorIgnored } from "./ignored.ts";
import { bringKeptBack } from "./removal.ts";
import { save, snapshotOf } from "./save.ts";
import { type Change, pathsOf } from "./trees.ts";
import type { SetUp } from "./types.ts";
import { notMirrored } from "./update.ts";
import { blockedIn, reversed, write } from "./write.ts";

export const SETUP_SECONDS = 1800;
export const OUTPUT_CHARS = 4000;

/**
 * A Python environment outside the checkout, as conda, pyenv and Poetry make, finds an editable install by its path in
 * the checkout. Python runs this module at its start, and it turns such paths into the copy's.
 */
const SITE_CUSTOMIZE: string = `import json, os, sys

def aim(path):
    moved = os.path.realpath(path)
    for origin, folder in json.loads(os.environ.get("PI_WORKTREE_FOLDERS", "[]")):
        if (moved + os.sep).startswith(origin + os.sep):
            moved = folder + moved[len(origin):]
    is_there = os.path.isdir(os.path.dirname(moved))
    return moved if is_there and moved != os.path.realpath(path) else path

here = os.path.dirname(__file__)
sys.path[:] = [aim(path) if os.path.isabs(path) else path for path in sys.path if path != here]
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__") and hasattr(module, "MAPPING"):
        module.MAPPING.update({package: aim(path) for package, path in module.MAPPING.items()})

ours = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = ours
`;

/** Pi's `shellPath` and `shellCommandPrefix`. */
export interface Shell {
  path?: string;
  commandPrefix?: string;
}

async function runCommand(
  { worktree }: Copy,
  { command = "", signal, exec, copies = [worktree] }: SetUp,
  shell: Shell,
): Promise<void> {
  const { path, commandPrefix } = shell;
  const run = exec ?? createLocalBashOperations({ shellPath: path }).exec;
  let output = "";
  const onData = (data: Buffer): string => (output = (output + data.toString()).slice(-OUTPUT_CHARS));
  const whole = commandPrefix ? `${aimText({ copies, variables: {} }, commandPrefix)}\n${command}` : command;
  const failure = await inWorkplace(
    { copies, isSandboxed: Boolean(exec), variables: { PI_WORKTREE_ORIGIN: worktree.origin } },
    () => run(whole, worktree.folder, { onData, signal, timeout: SETUP_SECONDS }),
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
  await runCommand(copy, request, shell);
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
