// Saves the commits, branches and stash that an agent makes in its copy to the store.
import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { type GitPath, readable } from "../../base/git-paths.ts";
import { gitDirOf, gitIn, inScratch, outputText, refused, revisions, unpacking } from "../../base/git.ts";
import { existing, readPosition, readTips, shortName } from "./checkout.ts";
import { type Built, type Copy, type History, stashed, type State, tipsOf } from "./copy.ts";
import { linesIn, type Store } from "./store.ts";
import { MAX_TEXT_BYTES } from "./trees.ts";

/** Copies commits from one repository to another, which has `known` already. Git checks each object on its way. */
export async function sendCommits(from: string, to: string, commits: string[], known: string[]): Promise<void> {
  if (commits.every((commit) => known.includes(commit))) return;
  const input = revisions(await existing(from, commits), await existing(from, known));
  const packing = ["pack-objects", "--revs", "--local", "--stdout", "--quiet", "--missing=allow-any"];
  const config = [`core.bigFileThreshold=${MAX_TEXT_BYTES}`];
  // The pack passes through a file, since a commit may have files of any size.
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
  return outputText((await store.git(args, { input }).catch(refused)) ?? Buffer.of())
    .split("\n")
    .filter(Boolean);
}

/** The commits that the copy was given when it was built. */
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

/** Describes the agent's commits and stashes that an apply would leave behind, since it takes only files. */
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
