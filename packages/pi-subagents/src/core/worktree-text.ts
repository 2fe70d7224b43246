// What agents and their parents are told about worktrees.
import { listed } from "../base/text.ts";
import type { Worktree } from "./spec.ts";
import { type Agent, isUnfinished, type State, worktreeOwner } from "./state.ts";

/** The folders where package managers keep what a project depends on. */
const DEPENDENCIES = /(^|\/)(node_modules|\.?venv|env|\.tox|vendor|deps|target|Pods|\.yarn|\.bundle|\.gradle)\/$/;

const call = (tool: string, args: object): string => `${tool}(${JSON.stringify(args)})`;

const howToApply = (path: string): string => call("close_agent", { target: path, changes: "apply" });

export function whereYouAre({ origin, folder }: Worktree, absent: string[]): string {
  return [
    `You work in your own copy of the repository, ${folder}. It was made from ${origin}, which you must leave alone: where your task names a path there, use the same path in your copy.`,
    "Uncommitted changes that you find in it are your parent's. Keep them, and leave them out of your commits. Your changes are merged later, whether or not you commit them. Ignored files that a command makes are not.",
    absent.length && `Git ignores these, so your copy lacks them: ${listed(absent, 12)}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function checkFailed(check: string, output: string, absent: string[]): string {
  const missing = absent.filter((path) => DEPENDENCIES.test(path));
  const hint = missing.length
    ? `\nThe worktree lacks ${listed(missing, 5)}, which git ignores. If the check needs that, install it in the worktree, or have the user set worktree.setup or worktree.link in pi-subagents.json, or list it in .worktreeinclude.`
    : "";
  return `The check (${check}) failed:\n${output}${hint}`;
}

/** The task that has an agent fix what held its changes back. */
export function fixTask({ spec: { worktree, check } }: Agent): string {
  const conflicts = worktree?.problem?.conflicts ?? [];
  const fix = conflicts.length
    ? `That left conflicts in ${listed(conflicts, 20)}. Resolve them so that both sides' work is kept, and remove any markers.`
    : `Your check (${check}) fails there. Fix that, and keep both sides' work.`;
  return `Your copy has been brought up to date with your parent's files. ${fix}`;
}

export function heldBack(agent: Agent, { problem, folder }: Worktree): string {
  const { path } = agent;
  const why = problem?.check
    ? `Nothing was applied: the changes of ${path} fail their check, on your files as they are now.`
    : `Nothing was applied: the changes of ${path} conflict with yours in ${listed(problem?.conflicts ?? [], 20)}.`;
  const fix = `To have it fix that: ${call("followup_task", { target: path, message: fixTask(agent) })}`;
  const then = `Or fix it in its worktree, ${folder}, which holds the merge. Then apply again.`;
  return [why, fix, then, problem?.check].filter(Boolean).join("\n");
}

/** For an agent that goes on after its changes were turned down. */
export function changesAreBack({ spec: { worktree }, changed }: Agent): string | undefined {
  if (!changed.size || (worktree?.removed !== "discard" && worktree?.removed !== "undo")) return undefined;
  const fate = worktree.removed === "undo" ? "undone" : "discarded";
  return `Your earlier changes to ${listed([...changed], 20)} were ${fate}, and your parent's files lack them. Your copy still has them: take them out, unless your new task wants them.`;
}

export const workKept = (files: string[] = []): string =>
  files.length
    ? `It had dropped uncommitted work in ${listed(files, 10)}. That work was left in place: if it was meant to go, remove it yourself.`
    : "";

export const workAside = ({ aside }: Worktree): string =>
  aside
    ? `It left work outside its files, which no apply brings: ${listed(aside, 5)}. To keep one: git branch <name> <commit>`
    : "";

/** Where the agent's changes are now, for `reader`. */
export function whereChangesAre(state: State, reader: string, agent: Agent): string {
  const owner = worktreeOwner(state, agent.path);
  const worktree = owner?.spec.worktree;
  if (!owner || !worktree || !agent.changed.size || isUnfinished(agent.status)) return "";
  if (owner === worktreeOwner(state, reader)) return "";
  if (!worktree.removed) {
    const whose = owner === agent ? "its worktree" : `the worktree of ${owner.path}`;
    return `They are in ${whose}, ${worktree.folder}. To merge them: ${howToApply(owner.path)}`;
  }
  return {
    apply: "Its changes have been applied.",
    discard: "Its changes have been discarded.",
    undo: "Its changes were applied, and the user has undone that.",
    branch: `Its changes are on the branch ${worktree.branch}.`,
    unbuilt: "",
  }[worktree.removed];
}
