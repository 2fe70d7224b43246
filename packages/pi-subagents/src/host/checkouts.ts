// Agents' worktrees: making them, setting them up, and settling what was changed in them. Git loads on first use.
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { createLocalBashOperations, getAgentDir } from "@earendil-works/pi-coding-agent";
import type { Worktree } from "../core/spec.ts";
import { type Agent, descendants, isUnfinished, worktreeOwner } from "../core/state.ts";
import { errorText } from "../core/text.ts";
import type { Tree } from "./tree.ts";

const SETUP_SECONDS = 1800;
const OUTPUT_CHARS = 4000;

const git = (): Promise<typeof import("../worktrees/worktree.ts")> => import("../worktrees/worktree.ts");

/** The folder that root or an agent works in. */
export const cwdOf = (tree: Tree, path: string): string =>
  worktreeOwner(tree.state, path)?.spec.worktree?.cwd ?? tree.root.sessionManager.getCwd();

export const saveWorktree = async ({ spec }: Agent): Promise<string[]> =>
  spec.worktree ? (await git()).saveChanges(spec.worktree) : [];

export const diffOf = async ({ spec }: Agent): Promise<string> =>
  spec.worktree ? (await git()).diffChanges(spec.worktree) : "";

async function setUp(tree: Tree, worktree: Worktree, signal: AbortSignal | undefined): Promise<Worktree> {
  const { setup } = tree.config.settings.worktree;
  if (!setup) return worktree;
  let output = "";
  const shell = createLocalBashOperations({ shellPath: tree.root.settingsManager.getShellPath() });
  const onData = (data: Buffer): string => (output = (output + data.toString()).slice(-OUTPUT_CHARS));
  const failure = await shell
    .exec(setup, worktree.folder, { onData, signal, timeout: SETUP_SECONDS })
    .then(({ exitCode }) => exitCode !== 0 && `exit code ${exitCode}`, errorText);
  if (failure) throw new Error(`worktree.setup (${setup}) failed with ${failure}:\n${output}`);
  return (await git()).rebaseline(worktree);
}

/** Removes a worktree that no agent has worked in. */
export async function abandon(worktree: Worktree): Promise<void> {
  await (await import("../worktrees/clean.ts")).dropLeftover(worktree.origin, worktree.ref);
}

export async function makeWorktree(
  tree: Tree,
  { parent, name, id }: { parent: string; name: string; id: string },
  signal: AbortSignal | undefined,
): Promise<Worktree> {
  const from = cwdOf(tree, parent);
  const { top } = await (await import("../worktrees/repository.ts")).locate(from);
  // A home folder can itself be a repository, and a worktree cannot lie inside its origin.
  const home = getAgentDir().startsWith(top + sep) ? tmpdir() : getAgentDir();
  const folder = join(home, "subagent-worktrees", `${name}-${id.slice(-12)}`);
  const worktree = await (
    await git()
  ).createWorktree({ from, folder, label: name, link: tree.config.settings.worktree.link });
  try {
    return await setUp(tree, worktree, signal);
  } catch (error) {
    await abandon(worktree);
    throw error;
  }
}

const lastJobs = new WeakMap<Agent, Promise<void>>();

/** Brings back the folder that the agent works in, if closing its owner removed it. */
export function restoreCheckout(tree: Tree, agent: Agent, signal: AbortSignal): Promise<void> | undefined {
  const owner = worktreeOwner(tree.state, agent.path);
  if (!owner) return undefined;
  const restore = async (): Promise<void> => {
    const { worktree } = owner.spec;
    if (!worktree || !(await (await git()).restoreWorktree(worktree))) return;
    tree.supervisor.note([{ type: "worktree", path: owner.path, worktree: await setUp(tree, worktree, signal) }]);
  };
  return inOrder(owner, restore);
}

/** Keeps a new task from starting in a folder that is being merged or removed. */
function inOrder(owner: Agent, job: () => Promise<void>): Promise<void> {
  const result = (lastJobs.get(owner) ?? Promise.resolve()).then(job, job);
  lastJobs.set(owner, result);
  return result;
}

/** Applies or discards a stopped agent's changes and removes its folder. The ref stays, until `/agents clean`. */
export async function settleChanges(tree: Tree, agent: Agent, changes: "keep" | "apply" | "discard"): Promise<void> {
  const { supervisor } = tree;
  const subtree = [agent, ...descendants(agent)];
  await Promise.all(subtree.map((member) => supervisor.quiet(member)));
  if (changes === "keep") return;
  await inOrder(agent, async () => {
    const { worktree } = agent.spec;
    if (!worktree) return;
    const busy = subtree.find(({ status }) => isUnfinished(status));
    if (busy) throw new Error(`${busy.path} is at work in that worktree again. Wait for it, or close it.`);
    if (changes === "apply") {
      const applied = await (await import("../worktrees/apply.ts")).applyChanges(worktree);
      const files = applied.files.length ? applied.files : [...agent.changed];
      supervisor.note([
        { type: "worktree", path: agent.path, worktree: applied.worktree },
        { type: "changed", path: agent.path, files, all: true },
      ]);
    }
    for (const { spec } of changes === "discard" ? subtree.toReversed() : [agent]) {
      if (spec.worktree) await (await git()).removeWorktree(spec.worktree);
    }
  });
}
