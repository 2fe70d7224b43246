// Agents' own copies of a repository: making them, setting them up, and taking their changes.
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { CONFIG_DIR_NAME, createLocalBashOperations, getAgentDir } from "@earendil-works/pi-coding-agent";
import { KeyedMutex } from "../base/keyed-mutex.ts";
import { markInUse, holderOf } from "../base/process-lock.ts";
import { errorText } from "../base/text.ts";
import type { Worktree } from "../core/spec.ts";
import type { Workspaces } from "../engine/ports.ts";
import { applyChanges } from "./worktree/apply.ts";
import { dropLeftover, listLeftovers } from "./worktree/clean.ts";
import { ignoredIn } from "./worktree/links.ts";
import { locate } from "./worktree/repository.ts";
import {
  createWorktree,
  diffChanges,
  rebaseline,
  removeWorktree,
  restoreWorktree,
  saveChanges,
} from "./worktree/worktree.ts";

const SETUP_SECONDS = 1800;
const OUTPUT_CHARS = 4000;

export function gitWorktrees(shellPath: () => string | undefined): Workspaces {
  // The keys are folders. Nest them as origin, worktree, repository, or it can deadlock.
  const locks = new KeyedMutex();

  async function setUp(worktree: Worktree, setup: string | null, signal?: AbortSignal): Promise<Worktree> {
    if (!setup) return worktree;
    let output = "";
    const onData = (data: Buffer): string => (output = (output + data.toString()).slice(-OUTPUT_CHARS));
    const failure = await createLocalBashOperations({ shellPath: shellPath() })
      .exec(setup, worktree.folder, { onData, signal, timeout: SETUP_SECONDS })
      .then(({ exitCode }) => exitCode !== 0 && `exit code ${exitCode}`, errorText);
    signal?.throwIfAborted();
    if (failure) throw new Error(`worktree.setup (${setup}) failed with ${failure}:\n${output}`);
    return rebaseline(locks, worktree);
  }

  return {
    async create({ from, name, id, isGuarded, settings }, signal) {
      const { top } = await locate(from);
      // A home folder can itself be a repository, and a worktree cannot lie inside its origin.
      const home = getAgentDir().startsWith(top + sep) ? tmpdir() : getAgentDir();
      const folder = join(home, "subagent-worktrees", `${name}-${id.slice(-12)}`);
      // Guards read the project's rules from the folder that the agent works in, also when git ignores them.
      const link = [...settings.link, ...(isGuarded ? await ignoredIn(from, CONFIG_DIR_NAME) : [])];
      const worktree = await createWorktree(locks, { from, folder, label: name, link, markInUse });
      return setUp(worktree, settings.setup, signal).catch(async (error: unknown) => {
        await dropLeftover(locks, worktree.origin, worktree.ref);
        throw error;
      });
    },
    async restore(worktree, { setup }, signal) {
      const wasGone = await restoreWorktree(locks, worktree, markInUse);
      return wasGone ? setUp({ ...worktree, removed: undefined }, setup, signal) : undefined;
    },
    async list(cwd, isSpared) {
      if (!(await locate(cwd).catch(() => undefined))) return [];
      return listLeftovers(locks, cwd, (ref, directory) => isSpared(ref, Boolean(directory && holderOf(directory))));
    },
    save: (worktree) => saveChanges(locks, worktree),
    diff: (worktree) => diffChanges(locks, worktree),
    apply: (worktree) => applyChanges(locks, worktree),
    remove: (worktree) => removeWorktree(locks, worktree),
    drop: (cwd, ref) => dropLeftover(locks, cwd, ref),
  };
}
