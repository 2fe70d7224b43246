// The commits, branches and stash that an agent makes on a machine. After `git stash` or a change of branch they hold
// the only copy of its work, so they are kept in the store, and each new placement gets them.
import { oneLine } from "../../base/text.ts";
import { type Copy, record } from "../../features/worktrees/copy.ts";
import { unpacking } from "../../features/worktrees/git.ts";
import { revisions } from "../../features/worktrees/history.ts";
import { within } from "../../features/worktrees/paths.ts";
import { save } from "../../features/worktrees/save.ts";
import { type FarRefs, type History, type MachineHistory, tipsOf } from "../../features/worktrees/state.ts";

const ID = "[\\da-f]{40}(?:[\\da-f]{24})?";
const MESSAGE_CHARS = 200;

/** Git's calls that print what `parseRefs` reads. Each fails if it has nothing to print. */
export const LISTING_REFS: string[][] = [
  ["show-ref", "--head"],
  ["symbolic-ref", "--quiet", "HEAD"],
  ["log", "--walk-reflogs", "--format=stash %H %gs", "refs/stash", "--"],
];

export function parseRefs(text: string): FarRefs {
  const lines = (pattern: string): string[][] =>
    [...text.matchAll(new RegExp(`^${pattern}$`, "gm"))].map((match) => match.slice(1));
  return {
    head: lines(`(${ID}) HEAD`)[0]?.[0],
    branch: lines("(refs/heads/\\S+)")[0]?.[0],
    refs: lines(`(${ID}) (refs/heads/\\S+)`).map(([commit = "", name = ""]) => [name, commit]),
    stash: lines(`stash (${ID}) (.*)`)
      .reverse()
      .map(([commit = "", message = ""]) => [commit, oneLine(message, MESSAGE_CHARS) || "stash"]),
  };
}

export const sameRefs = (a: FarRefs, b: FarRefs): boolean =>
  JSON.stringify([a.head, a.branch, a.refs, a.stash]) === JSON.stringify([b.head, b.branch, b.refs, b.stash]);

/** What a new placement gets. The agent goes on from its own HEAD, unless the worktree's has moved since. */
export function historyFor(
  kept: MachineHistory | undefined,
  { head, branch }: Pick<History, "head" | "branch">,
): MachineHistory {
  if (kept && kept.start === head) return kept;
  // Git cannot have both the branches `a` and `a/b`.
  const isInWay = (name: string): boolean => Boolean(branch && (within(name, branch) || within(branch, name)));
  const others = kept?.refs.filter(([name]) => !isInWay(name) && name !== kept.branch) ?? [];
  return {
    head,
    branch,
    refs: head && branch ? [...others, [branch, head]] : others,
    stash: kept?.stash ?? [],
    start: head,
    shallow: [...new Set([...(kept?.shallow ?? []), ...(head ? [head] : [])])],
  };
}

/** `pack` has what the store lacks of it. Git refuses one that is malformed or incomplete. */
export async function keepHistory(copy: Copy, agent: string, history: MachineHistory, pack: Buffer): Promise<void> {
  const { store } = copy;
  // If the rest fails, the store still has the files as they were before the command.
  await save(copy);
  await store.git([...unpacking(pack), "--strict"], { input: pack });
  const commits = tipsOf(history).map((commit) => `${commit}^{commit}`);
  await store.git(["rev-list", "--objects", "--quiet", "--stdin"], { input: revisions(commits, history.shallow) });
  record(copy, { onMachine: { ...copy.state.onMachine, [agent]: history }, hasHeld: true });
}
