// The worktree interface under one set of locks, and its calls in the order that the engine makes them.
import { randomUUID } from "node:crypto";
import type { Worktree } from "../../src/core/spec.ts";
import { gitWorktrees } from "../../src/workspaces/workspaces.ts";

export const workspaces = gitWorktrees(() => ({}));

export const listLeftovers = (cwd: string) => workspaces.list(cwd, () => false);
export const dropLeftover = (cwd: string, ref: string) => workspaces.drop(cwd, ref);
export const changedFiles = async (tree: Worktree) => (await workspaces.save(tree)).files;
export const build = (tree: Worktree, link: string[] = []) => workspaces.build(tree, { link, isGuarded: false });
export const setUp = (tree: Worktree, command: string) => workspaces.setUp(tree, command, new AbortController().signal);

export async function createWorktree({ from, name = "worker", id = randomUUID(), link = [] as string[] }) {
  return build(await workspaces.plan({ from, name, id, link }), link);
}

export async function discard(tree: Worktree): Promise<Worktree> {
  await workspaces.remove(tree);
  return { ...tree, removed: "discard" };
}

/** Updates, applies and removes. `tree` in the result is the record from then on. */
export async function land(given: Worktree) {
  const tree = (await workspaces.claim(given)) ? given : await build(given);
  await workspaces.update(tree);
  const landing = await workspaces.apply(tree);
  await workspaces.remove(tree);
  return { ...landing, tree: { ...tree, removed: "apply" } as Worktree };
}
