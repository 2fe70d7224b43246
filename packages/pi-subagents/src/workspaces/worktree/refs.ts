import type { Worktree } from "../../core/spec.ts";
import { gitIn, text } from "./git.ts";

export const REFS: string = "refs/pi-subagents/";
const SUBJECT: string = "Save an agent's worktree";
const IDENTITY: Record<string, string> = {
  GIT_AUTHOR_NAME: "pi-subagents",
  GIT_AUTHOR_EMAIL: "pi-subagents@localhost",
  GIT_COMMITTER_NAME: "pi-subagents",
  GIT_COMMITTER_EMAIL: "pi-subagents@localhost",
};

interface Note {
  worktree: Worktree;
  /** The first base, which no apply moves. */
  start: string;
  /** The worktree's HEAD, which the agent may have moved. */
  head: string;
}
/** The note is missing if somebody else made the ref's last commit. */
export interface Saved extends Partial<Note> {
  ref: string;
  commit: string;
  tree: string;
  at: number;
}

export async function commitTree(
  repository: string,
  tree: string,
  parents: (string | undefined)[],
  message: string,
): Promise<string> {
  const flags = [...new Set(parents)].flatMap((parent) => (parent ? ["-p", parent] : []));
  const args = ["commit-tree", "--no-gpg-sign", ...flags, tree];
  return text(await gitIn(repository, args, { input: `${message}\n`, env: IDENTITY }));
}

/** `pattern` is one ref, or `REFS` for all. */
export async function readRefs(repository: string, pattern: string): Promise<Saved[]> {
  const format = "%(refname) %(objectname) %(tree) %(committerdate:unix) %(contents)%00";
  const output = await gitIn(repository, ["for-each-ref", `--format=${format}`, "--", pattern]);
  return [...output.toString().matchAll(/(\S+) (\w+) (\w+) (\d+) ([^\0]*)\0\n/g)].map(
    ([, ref = "", commit = "", tree = "", seconds, message = ""]) => {
      const record = message.startsWith(`${SUBJECT}\n\n{`) && message.slice(SUBJECT.length);
      const note: Partial<Note> = record ? JSON.parse(record) : {};
      return { ...note, ref, commit, tree, at: Number(seconds) * 1000 };
    },
  );
}

/**
 * Adds a commit to the ref, so that every earlier state stays reachable. Its message holds the
 * record, which lets `clean` work when the session that made the worktree is gone.
 */
export async function writeRef(
  repository: string,
  worktree: Worktree,
  tree: string,
  last: Saved | undefined,
  head: string = last?.head ?? worktree.base,
): Promise<string> {
  const sameBase = last?.worktree?.base === worktree.base;
  if (sameBase && last.tree === tree && last.head === head) return last.commit;
  const note: Note = { worktree: { ...worktree, removed: undefined }, start: last?.start ?? worktree.base, head };
  const message = `${SUBJECT}\n\n${JSON.stringify(note)}`;
  const commit = await commitTree(repository, tree, [last?.commit, worktree.base, head], message);
  await gitIn(repository, ["update-ref", worktree.ref, commit, last?.commit ?? ""]);
  return commit;
}
