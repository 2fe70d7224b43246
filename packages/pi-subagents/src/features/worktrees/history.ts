// The commits, branches and stash that an agent makes in its copy.
import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { type Copy, gitDirOf } from "./copy.ts";
import { gitIn, inScratch, refused, text, unpacking } from "./git.ts";
import { type GitPath, readable } from "./paths.ts";
import { type Built, type History, type Position, stashed, type State, tipsOf } from "./state.ts";
import { linesIn, type Store } from "./store.ts";
import { MAX_TEXT_BYTES } from "./trees.ts";

const OPERATIONS = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

export const headOf = (gitDir: string): Promise<string | undefined> =>
  gitIn(gitDir, ["rev-parse", "--quiet", "--verify", "HEAD"]).then(text, refused);

export async function readPosition(gitDir: string): Promise<Position> {
  const ask = (...args: string[]): Promise<string | undefined> => gitIn(gitDir, args).then(text, refused);
  const [head, name] = (await ask("rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"))?.split("\n") ?? [];
  const branch = name?.startsWith("refs/") ? name : await ask("symbolic-ref", "--quiet", "HEAD");
  return { head, branch, operation: Object.entries(OPERATIONS).find(([name]) => existsSync(join(gitDir, name)))?.[1] };
}

export const shortName = (ref: string): string => ref.replace(/^refs\/\w+\//, "");

/** Such as "on main" or "in the middle of a rebase". Two positions are the same place if this is the same. */
export function describePosition({ branch, operation }: Position): string {
  const on = branch ? `on ${shortName(branch)}` : "on no branch";
  return operation ? `${on}, in the middle of a ${operation}` : on;
}

/** What each branch and tag points to. No object is read, so a broken ref fails nothing. */
export async function readTips(gitDir: string): Promise<Map<string, string>> {
  const output = await gitIn(gitDir, ["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/tags"]);
  return new Map([...text(output).matchAll(/^(.+) (\w+)$/gm)].map(([, name = "", id = ""]) => [name, id]));
}

/** Those of the ids that lead to a commit which this repository has. */
export async function existing(gitDir: string, all: Iterable<string | undefined>): Promise<string[]> {
  const ids = [...new Set(all)].filter((id) => id !== undefined);
  if (!ids.length) return [];
  const input = ids.map((id) => `${id}^{commit}\n`).join("");
  const answers = text(await gitIn(gitDir, ["cat-file", "--batch-check=%(objecttype)"], { input })).split("\n");
  return ids.filter((_, index) => answers[index] === "commit");
}

/** For git's `--stdin`: these commits, without what `known` lead to. */
export const revisions = (commits: string[], known: string[]): Buffer =>
  Buffer.from([...commits, ...known.map((commit) => `^${commit}`), ""].join("\n"));

/** Copies commits from one repository to another, which has `known` already. Git checks each object on its way. */
export async function sendCommits(from: string, to: string, commits: string[], known: string[]): Promise<void> {
  if (commits.every((commit) => known.includes(commit))) return;
  const input = revisions(await existing(from, commits), await existing(from, known));
  const packing = ["pack-objects", "--revs", "--local", "--stdout", "--quiet", "--missing=allow-any"];
  const config = [`core.bigFileThreshold=${MAX_TEXT_BYTES}`];
  // The pack passes through a file, since a commit may hold files of any size.
  await inScratch(async (scratch) => {
    const file = join(scratch, "pack");
    const [stdout, stdin, header] = [openSync(file, "w"), openSync(file, "r"), Buffer.alloc(12)];
    try {
      await gitIn(from, packing, { input, config, stdout });
      readSync(stdin, header, { position: 0 });
      await gitIn(to, unpacking(header), { config, stdin });
    } finally {
      for (const descriptor of [stdin, stdout]) closeSync(descriptor);
    }
  });
}

/** The commits up to `tip` that `known` do not lead to, oldest first. */
export async function commitsBeyond(store: Store, tip: string, known: (string | undefined)[]): Promise<string[]> {
  const input = revisions(
    [tip],
    known.filter((commit) => commit !== undefined),
  );
  const args = ["rev-list", "--reverse", "--topo-order", "--ignore-missing", "--stdin"];
  return text((await store.git(args, { input }).catch(refused)) ?? Buffer.of())
    .split("\n")
    .filter(Boolean);
}

export const givenCommits = ({ start, givenRefs }: State): string[] => [
  ...(start.head ? [start.head] : []),
  ...givenRefs.map(([, commit]) => commit),
];

/** Reads a git directory of the agent's, and keeps its new commits in the store. */
async function keep(store: Store, gitDir: string, given: Map<string, string>, kept: string[]): Promise<History> {
  const [{ head, branch }, tips] = await Promise.all([readPosition(gitDir), readTips(gitDir)]);
  const refs = [...tips].filter(([name, commit]) => given.get(name) !== commit);
  const history = { head, branch, refs, stash: linesIn(join(gitDir, "logs", "refs", "stash")) };
  const added = tipsOf(history).filter((commit) => !kept.includes(commit));
  // One at a time if need be, so that a broken ref costs only itself.
  const send = (commits: string[]): Promise<boolean | undefined> =>
    sendCommits(gitDir, store.dir, commits, kept).then(() => true, refused);
  if (!(await send(added))) for (const commit of added) await send([commit]);
  if (added.length) store.followShallow(gitDir);
  return history;
}

export const saveHistory = ({ worktree, store, state }: Copy): Promise<History> =>
  keep(store, gitDirOf(worktree.folder), new Map(state.givenRefs), [...givenCommits(state), ...tipsOf(state.history)]);

/** Keeps the commits that the agent has made or moved to in submodules and nested repositories. */
export async function saveNested(copy: Copy, built: Built, repositories: GitPath[]): Promise<State["nested"]> {
  const { worktree, store, state } = copy;
  const [heads, nested] = [new Map(built.repositories.map(([path, head]) => [path, head])), [...state.nested]];
  for (const path of repositories) {
    const gitDir = join(worktree.folder, readable(path), ".git");
    const theirs = await readTips(join(worktree.origin, readable(path), ".git")).catch(refused);
    const given = [heads.get(path) ?? "", ...(theirs?.values() ?? [])].filter(Boolean);
    const kept = [...given, ...nested.map(([, commit]) => commit)];
    const history = await keep(store, gitDir, theirs ?? new Map(), kept).catch(refused);
    for (const commit of new Set(history && tipsOf(history))) {
      const isNews = commit === history?.head ? commit !== heads.get(path) : !given.includes(commit);
      if (isNews && !nested.some(([, other]) => other === commit)) nested.push([path, commit]);
    }
  }
  return nested;
}

/** An apply takes only files, so these would be left behind. Commits that the user has do not count. */
export async function setAside(store: Store, state: State): Promise<string[]> {
  const aside = state.nested.map(
    ([path, commit]) => `a commit for ${readable(path)}, whose HEAD an apply does not move (${commit})`,
  );
  for (const history of [state.history, ...Object.values(state.onMachine ?? {})]) {
    for (const entry of history.stash) aside.push(`stash (${typeof entry === "string" ? stashed(entry) : entry[0]})`);
    for (const [name, commit] of history.refs) {
      if (commit === history.head || state.home.some(([ref, sent]) => ref === name && sent === commit)) continue;
      const own = await commitsBeyond(store, commit, [history.head, ...givenCommits(state)]);
      if (own.length) aside.push(`${shortName(name)} (${commit})`);
    }
  }
  return aside;
}
