// The worktree interface under one set of locks, and its calls in the order that the kernel makes them.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Worktree } from "../../../src/core/spec.ts";
import { gitWorktrees } from "../../../src/features/worktrees/operations.ts";

export const workspaces = gitWorktrees(() => ({}));

export const listLeftovers = async (cwd: string) =>
  (await workspaces.list(cwd, () => false)).filter(({ id }) => id.startsWith("refs/"));
export const dropLeftover = ({ ref, store }: Worktree) => workspaces.drop({ id: ref, store: store! });
export const changedFiles = async (tree: Worktree) => (await workspaces.save(tree)).files;

/** Runs git in the private store that has the worktree's saved work. */
export const inStore = ({ store }: Pick<Worktree, "store">, ...args: string[]) =>
  execFileSync("git", ["--git-dir", store!, ...args], { encoding: "utf8", stdio: "pipe" });

export async function build(tree: Worktree, link: string[] = [], command?: string): Promise<Worktree> {
  const built = await workspaces.build(tree, { link, isGuarded: false });
  const absent = await workspaces.setUp(built, {
    withIgnored: true,
    link,
    command,
    signal: new AbortController().signal,
  });
  return { ...built, absent };
}

export async function createWorktree({ from, name = "worker", id = randomUUID(), link = [] as string[], setup = "" }) {
  return build(await workspaces.plan({ from, name, id, link }), link, setup);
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
