// What agents and their parents are told about worktrees.
import { shortPath } from "../../api/paths.ts";
import { Refusal } from "../../api/refusal.ts";
import { listed } from "../../base/text.ts";
import type { Worktree } from "../../core/spec.ts";
import { type Agent, isUnfinished, type State, worktreeOwner } from "../../core/state.ts";

const call = (tool: string, args: object): string => `${tool}(${JSON.stringify(args)})`;

const howToApply = (path: string): string => call("close_agent", { target: path, changes: "apply" });

export function whereYouAre({ origin, folder, absent = [] }: Worktree): string {
  return [
    `You work in your own copy of the repository, ${folder}. It was made from ${origin}, which you must leave alone: where your task names a path there, use the same path in your copy.`,
    "Uncommitted changes that you find in it are your parent's. Keep them, and leave them out of your commits. Your changes are merged later, whether or not you commit them. Ignored files that a command makes are not.",
    absent.length && `Your copy lacks these, which are too large or cannot be read: ${listed(absent, 12)}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export const OWN_PORTS = "For a server, use your own ports: $PI_AGENT_PORT and the nine after it.";

export const leftOut = (absent: string[]): string =>
  `lacks ${listed(absent, 5)}: too large for a copy, or unreadable. If that is needed, set worktree.setup or worktree.link in pi-subagents.json.`;

export const userWorkRestored = (files: string[]): string =>
  `Work that your parent had not committed was gone from ${listed(files, 20)}, and has been put back. If your task means it to go, remove it again, and it will stay removed. Then give your whole answer again.`;

export const staleWrite = (file: string): string =>
  `${file} has been changed by someone else since you last read it, so it was not written. Read it again with read, and keep their changes.`;

/** What is said of an agent with no worktree, whose command has removed work that was not its own. */
export function workRemoved(
  path: string,
  saved: string[],
  unsaved: string[],
  hasLostIgnored = false,
): Record<"toAgent" | "toParent" | "toUser", string> {
  const [files, undo] = [listed([...saved, ...unsaved], 10), `/agents undo ${shortPath(path)}`];
  const what = `removed uncommitted work that was not its own, in ${files}.`;
  const ifSaved = (text: string): string =>
    [
      saved.length && text,
      unsaved.length && `No checkpoint has ${listed(unsaved, 5)}: too large, or unreadable.`,
      hasLostIgnored &&
        "Of ignored files, only some small ones are saved: build output and dependencies must be made again.",
    ]
      .filter(Boolean)
      .join(" ");
  const discard = call("close_agent", { target: path, changes: "discard" });
  return {
    toAgent: `Your command removed uncommitted work that was not yours, in ${files}. Unless your task asks for that, put it back if you can, as with git stash pop, and say so in your answer. ${ifSaved("The user can restore it.")}`,
    toParent: `A command of ${path} ${what} ${ifSaved(`To take back all that it did: ${discard}, or the user's ${undo}.`)}`,
    toUser: `A command of ${shortPath(path)} ${what} ${ifSaved(`${undo} brings it back.`)}`,
  };
}

export const stillRunning = (commands: string[]): string =>
  `It left running, until it is closed or Pi quits: ${listed(commands, 5)}`;

export function originMoved(path: string, { from, to }: { from: string; to: string }): string {
  const ways = `Go back and apply, or keep it as a branch with changes: "branch", or apply again to have it here all the same.`;
  return `Nothing was applied: ${path} started when the checkout was ${from}, and it is now ${to}. ${ways}`;
}

/** The task that has an agent fix what kept its changes from being applied. */
export function fixTask({ spec: { worktree, check } }: Agent): string {
  const conflicts = worktree?.problem?.conflicts ?? [];
  const fix = conflicts.length
    ? `That left conflicts in ${listed(conflicts, 20)}. Resolve them so that both sides' work is kept, and remove any markers.`
    : `Your check (${check}) fails there. Fix that, and keep both sides' work.`;
  return `Your copy has been brought up to date with your parent's files. ${fix}`;
}

/** The refusal of an apply that a conflict or a failed check has stopped. */
export function notApplied(agent: Agent, { problem, folder }: Worktree): Refusal {
  const { path } = agent;
  const why = problem?.check
    ? `Nothing was applied: the changes of ${path} fail their check, on your files as they are now.`
    : `Nothing was applied: the changes of ${path} conflict with yours in ${listed(problem?.conflicts ?? [], 20)}.`;
  const fix = `To have it fix that: ${call("followup_task", { target: path, message: fixTask(agent) })}`;
  const byHand = `it in its worktree, ${folder}, which holds the merge. Then apply again.`;
  const text = (...ways: string[]): string => [why, ...ways, problem?.check].filter(Boolean).join("\n");
  const forUser = text(`Fix ${byHand}`);
  return new Refusal(problem?.check ? "check_failed" : "conflict", text(fix, `Or fix ${byHand}`), { forUser });
}

/** For an agent that goes on after its changes were turned down. */
export function changesAreGone({ spec: { worktree }, changed }: Agent): string | undefined {
  if (!changed.size || (worktree?.removed !== "discard" && worktree?.removed !== "undo")) return undefined;
  const fate = worktree.removed === "undo" ? "undone" : "discarded";
  return `Your earlier changes to ${listed([...changed], 20)} were ${fate}. Your copy has been made anew, without them.`;
}

export const workKept = (files: string[] = []): string =>
  files.length
    ? `It had dropped uncommitted work in ${listed(files, 10)}. That work was left in place: if it was meant to go, remove it yourself.`
    : "";

/** What an agent has made that no apply brings. */
export function besidesTheFiles({ aside, unapplied, branches, folder, store, branch }: Worktree): string[] {
  const named = branches?.filter((name) => name !== branch) ?? [];
  return [
    named.length ? `Its commits are on ${listed(named, 5)}, without any uncommitted work of yours.` : "",
    aside
      ? `It left work outside its files, which no apply brings: ${listed(aside, 5)}. To get one: git fetch ${JSON.stringify(store ?? ".")} <commit>`
      : "",
    unapplied
      ? `It also changed ${listed(unapplied, 8)}, which no apply brings: ignored by git, over 100 MiB or unreadable. That is kept in ${folder}.`
      : "",
  ].filter(Boolean);
}

/** Where the agent's changes are now, for `reader`. */
export function whereChangesAre(state: State, reader: string, agent: Agent): string {
  const owner = worktreeOwner(state, agent.path);
  const worktree = owner?.spec.worktree;
  if (agent.isUndone && agent.changed.size) return "Its changes have been taken out of the files.";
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
