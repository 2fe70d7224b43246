// The commits, branches and stash that an agent makes in its copy.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gitIn, refused, text, UNPACK_LIMIT } from "./git.ts";
import { commitsIn, type History, stashed, type State } from "./state.ts";
import type { Manifest } from "./store.ts";

export async function readHead(gitDir: string): Promise<Pick<History, "head" | "branch">> {
  const [head, branch] = await Promise.all([
    gitIn(gitDir, ["rev-parse", "--quiet", "--verify", "HEAD"]).then(text, refused),
    gitIn(gitDir, ["symbolic-ref", "--quiet", "HEAD"]).then(text, refused),
  ]);
  return { head, branch };
}

/** The commit of each branch and tag. */
export async function readTips(gitDir: string): Promise<Map<string, string>> {
  const format = "--format=%(refname) %(objecttype) %(objectname) %(*objecttype) %(*objectname)";
  const output = text(await gitIn(gitDir, ["for-each-ref", format, "refs/heads", "refs/tags"]));
  const tips = output.matchAll(/^(\S+) (?:tag \w+ )?commit (\w+)/gm);
  return new Map([...tips].map(([, name = "", commit = ""]) => [name, commit]));
}

export async function readHistory({ gitDir, refs }: Manifest): Promise<History> {
  const [head, tips] = await Promise.all([readHead(gitDir), readTips(gitDir)]);
  const log = join(gitDir, "logs", "refs", "stash");
  const stash = existsSync(log) ? readFileSync(log, "utf8").split("\n").filter(Boolean) : [];
  return { ...head, refs: [...tips].filter(([name, commit]) => refs.get(name) !== commit), stash };
}

/**
 * Leaves out what the agent got by a shallow fetch. A ref to a commit whose parents are missing would break `git gc` in
 * the user's repository.
 */
export async function wholeHistory(
  repository: string,
  gitDir: string,
  history: History,
  last: State,
): Promise<History> {
  if (!existsSync(join(gitDir, "shallow"))) return history;
  const known = commitsIn(last);
  const broken = new Set<string | undefined>();
  for (const commit of commitsIn({ ...last, history }).filter((other) => !known.includes(other))) {
    const args = ["rev-list", "--quiet", commit, "--not", ...known, "--"];
    if (!(await gitIn(repository, args).catch(refused))) broken.add(commit);
  }
  return {
    ...(broken.has(history.head) ? last.history : history),
    refs: history.refs.filter(([, commit]) => !broken.has(commit)),
    stash: history.stash.filter((line) => !broken.has(stashed(line))),
  };
}

/** Copies `commits` from a repository that borrows the objects of `to`, which has `known` already. */
export async function sendCommits(from: string, to: string, commits: string[], known: string[]): Promise<void> {
  const wanted = commits.filter((commit) => !known.includes(commit));
  if (wanted.length === 0) return;
  const input = [...wanted, ...known.map((commit) => `^${commit}`), ""].join("\n");
  const pack = await gitIn(from, ["pack-objects", "--revs", "--local", "--stdout", "--quiet"], { input });
  const isSmall = pack.readUInt32BE(8) < UNPACK_LIMIT;
  await gitIn(to, isSmall ? ["unpack-objects", "-q"] : ["index-pack", "--stdin"], { input: pack });
}

/** An apply takes only files, so these would be left behind. Commits that the user or a remote has do not count. */
export async function setAside({ gitDir, refs: given }: Manifest, { head, refs, stash }: History): Promise<string[]> {
  const known = [...new Set([...given.values(), ...(head ? [head] : [])])].map((commit) => `^${commit}\n`).join("");
  const aside = stash.map((line) => `stash (${stashed(line).slice(0, 12)})`);
  for (const [name, commit] of refs.filter(([, tip]) => tip !== head)) {
    const args = ["rev-list", "--max-count=1", "--ignore-missing", "--stdin", "--not", "--remotes"];
    const own = await gitIn(gitDir, args, { input: `${commit}\n${known}` });
    if (own.length > 0) aside.push(`${name.replace(/^refs\/\w+\//, "")} (${commit.slice(0, 12)})`);
  }
  return aside;
}
