// The commits, branches and stash that an agent makes on a machine. After `git stash` or a change of branch they hold
// the only copy of its work, so they are kept on the worktree's ref, and each new placement gets them.
import { oneLine } from "../../base/text.ts";
import { type Copy, record } from "../worktree/copy.ts";
import { gitIn } from "../worktree/git.ts";
import { within } from "../worktree/paths.ts";
import { save } from "../worktree/save.ts";
import { type FarRefs, type History, type MachineHistory, tipsOf } from "../worktree/state.ts";
import { unpacking } from "./snapshots.ts";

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
    aside: [],
  };
}

/** For git's `--stdin`: these commits, without what `known` lead to. */
export const revisions = (commits: string[], known: string[]): Buffer =>
  Buffer.from([...commits, ...known.map((commit) => `^${commit}`), ""].join("\n"));

async function setAside(repository: string, { head, refs, stash, shallow }: MachineHistory): Promise<string[]> {
  const aside = stash.map(([commit]) => `stash (${commit.slice(0, 12)})`);
  for (const [name, commit] of refs.filter(([, tip]) => tip !== head)) {
    const input = revisions([commit], head ? [head, ...shallow] : shallow);
    const own = await gitIn(repository, ["rev-list", "--max-count=1", "--stdin"], { input });
    if (own.length) aside.push(`${name.replace("refs/heads/", "")} (${commit.slice(0, 12)})`);
  }
  return aside;
}

/** `pack` has what the repository lacks of it. Git refuses one that is malformed or incomplete. */
export async function keepHistory(copy: Copy, agent: string, history: MachineHistory, pack: Buffer): Promise<void> {
  const { repository } = copy;
  // If the rest fails, the ref still has the files as they were before the command.
  await save(copy);
  await gitIn(repository, [...unpacking(pack), "--strict"], { input: pack });
  const commits = tipsOf(history).map((commit) => `${commit}^{commit}`);
  await gitIn(repository, ["rev-list", "--objects", "--quiet", "--stdin"], {
    input: revisions(commits, history.shallow),
  });
  const kept = { ...history, aside: await setAside(repository, history) };
  await record(copy, { ...copy.state, onMachine: { ...copy.state.onMachine, [agent]: kept } });
}
