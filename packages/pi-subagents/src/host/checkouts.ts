// Agents' worktrees: making them, setting them up, and settling what was changed in them.
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { CONFIG_DIR_NAME, createLocalBashOperations, getAgentDir } from "@earendil-works/pi-coding-agent";
import { parentOf } from "../core/paths.ts";
import type { Worktree } from "../core/spec.ts";
import { type Agent, descendants, isUnfinished, worktreeOwner } from "../core/state.ts";
import { errorText } from "../core/text.ts";
import { hold } from "../journal/lock.ts";
import { guardsTools, inheritable } from "../session/extensions.ts";
// Not on first use: Pi's loader hands half-loaded modules to `import()` calls that overlap, as parallel spawns' would.
import { applyChanges } from "../worktrees/apply.ts";
import { dropLeftover } from "../worktrees/clean.ts";
import { ignoredIn } from "../worktrees/links.ts";
import { inTurn } from "../worktrees/queue.ts";
import { locate } from "../worktrees/repository.ts";
import {
  createWorktree,
  diffChanges,
  rebaseline,
  removeWorktree,
  restoreWorktree,
  saveChanges,
} from "../worktrees/worktree.ts";
import type { Tree } from "./tree.ts";

const SETUP_SECONDS = 1800;
const OUTPUT_CHARS = 4000;

/** The folder that root or an agent works in. */
export const cwdOf = (tree: Tree, path: string): string =>
  worktreeOwner(tree.state, path)?.spec.worktree?.cwd ?? tree.root.sessionManager.getCwd();

export const saveWorktree = async ({ spec }: Agent): Promise<string[]> =>
  spec.worktree ? saveChanges(spec.worktree) : [];

export const diffOf = async ({ spec }: Agent): Promise<string> => (spec.worktree ? diffChanges(spec.worktree) : "");

async function setUp(tree: Tree, worktree: Worktree, signal: AbortSignal | undefined): Promise<Worktree> {
  const { setup } = tree.config.settings.worktree;
  if (!setup) return worktree;
  let output = "";
  const shell = createLocalBashOperations({ shellPath: tree.root.settingsManager.getShellPath() });
  const onData = (data: Buffer): string => (output = (output + data.toString()).slice(-OUTPUT_CHARS));
  const failure = await shell
    .exec(setup, worktree.folder, { onData, signal, timeout: SETUP_SECONDS })
    .then(({ exitCode }) => exitCode !== 0 && `exit code ${exitCode}`, errorText);
  signal?.throwIfAborted();
  if (failure) throw new Error(`worktree.setup (${setup}) failed with ${failure}:\n${output}`);
  return rebaseline(worktree);
}

/** Removes a worktree that no agent has worked in. */
export async function abandon(worktree: Worktree): Promise<void> {
  await dropLeftover(worktree.origin, worktree.ref);
}

export async function makeWorktree(
  tree: Tree,
  { parent, name, id }: { parent: string; name: string; id: string },
  signal: AbortSignal | undefined,
): Promise<Worktree> {
  const from = cwdOf(tree, parent);
  const { top } = await locate(from);
  // A home folder can itself be a repository, and a worktree cannot lie inside its origin.
  const home = getAgentDir().startsWith(top + sep) ? tmpdir() : getAgentDir();
  const folder = join(home, "subagent-worktrees", `${name}-${id.slice(-12)}`);
  // Guards read the project's rules from the folder that the agent works in, also when git ignores them.
  const isGuarded = inheritable(tree.root.resourceLoader.getExtensions().extensions).some(guardsTools);
  const link = [...tree.config.settings.worktree.link, ...(isGuarded ? await ignoredIn(from, CONFIG_DIR_NAME) : [])];
  const worktree = await createWorktree({ from, folder, label: name, link, hold });
  try {
    return await setUp(tree, worktree, signal);
  } catch (error) {
    await abandon(worktree);
    throw error;
  }
}

/** Brings back the folder that the agent works in, and those that it came from, if they were removed. */
export function restoreCheckout(tree: Tree, agent: Agent, signal: AbortSignal): Promise<void> | undefined {
  const owner = worktreeOwner(tree.state, agent.path);
  if (!owner) return undefined;
  // Taking turns keeps a new task from starting in a folder that is being merged or removed.
  return inTurn(owner.spec.id, async () => {
    const above = worktreeOwner(tree.state, parentOf(owner.path));
    if (above) await restoreCheckout(tree, above, signal);
    const { worktree } = owner.spec;
    if (!worktree || !(await restoreWorktree(worktree, hold))) return;
    const ready = await setUp(tree, { ...worktree, removed: undefined }, signal);
    tree.supervisor.note([{ type: "worktree", path: owner.path, worktree: ready }]);
  });
}

/** Applies or discards a stopped agent's changes and removes its folder. The ref stays, until `/agents clean`. */
export async function settleChanges(tree: Tree, agent: Agent, changes: "keep" | "apply" | "discard"): Promise<void> {
  const { supervisor } = tree;
  const subtree = [agent, ...descendants(agent)];
  await Promise.all(subtree.map((member) => supervisor.quiet(member)));
  if (changes === "keep") return;
  await inTurn(agent.spec.id, async () => {
    const { worktree } = agent.spec;
    if (!worktree || worktree.removed === "apply") return;
    const busy = subtree.find(({ status }) => isUnfinished(status));
    if (busy) throw new Error(`${busy.path} is at work in that worktree again. Wait for it, or close it.`);
    if (changes === "apply") {
      const applied = await applyChanges(worktree);
      const files = applied.files.length ? applied.files : [...agent.changed];
      supervisor.note([
        { type: "worktree", path: agent.path, worktree: applied.worktree },
        { type: "changed", path: agent.path, files, all: true },
      ]);
    }
    for (const { path, spec } of changes === "discard" ? subtree.toReversed() : [agent]) {
      if (!spec.worktree || spec.worktree.removed === "apply") continue;
      await removeWorktree(spec.worktree);
      supervisor.note([{ type: "worktree", path, worktree: { ...spec.worktree, removed: changes } }]);
    }
  });
}
