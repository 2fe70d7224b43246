// Asks git about a checkout or a git directory: where it is, where its HEAD and branches stand, and how it stores files.
import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fields, type GitPath, joined } from "../../base/git-paths.ts";
import { git, gitIn, GitRefusal, isOldGit, OLDEST_GIT, outputText, refused } from "../../base/git.ts";

export async function assertRecentGit(): Promise<void> {
  const version = /\d+\.\d+/.exec(outputText(await git(tmpdir(), ["--version"])))?.[0];
  if (version && isOldGit(version))
    throw new Error(`Worktrees need git ${OLDEST_GIT} or newer, and PATH has git ${version}. Install a newer one.`);
}

/** Whether git follows the executable bit. On a disk that has none, git is told to keep the committed one. */
export const tracksModes = async (top: string): Promise<boolean> =>
  (await git(top, ["config", "--type=bool", "core.fileMode"]).then(outputText, refused)) !== "false";

export interface Checkout {
  /** The top folder of its files. */
  top: string;
  gitDir: string;
  /** The git directory that all of its linked worktrees share. */
  common: string;
  /** `sha1` or `sha256`. */
  format: string;
}

export async function locate(cwd: string): Promise<Checkout> {
  const flags = ["--show-toplevel", "--git-dir", "--git-common-dir", "--show-object-format"];
  const answer = await git(cwd, ["rev-parse", ...flags]).catch((error: unknown) => {
    if (!(error instanceof GitRefusal)) throw error;
    throw new GitRefusal(`Worktrees need a git repository. ${error.message}`, { cause: error });
  });
  const [top = "", gitDir = "", common = "", format = "", more] = outputText(answer).split("\n");
  if (more) throw new GitRefusal(`Worktrees need a repository with no line break in its path, unlike ${cwd}.`);
  const real = async (path: string): Promise<string> => realpath(resolve(await realpath(cwd), path));
  return { top: await real(top), gitDir: await real(gitDir), common: await real(common), format };
}

const FILTERS = new Set(["filter", "ident", "working-tree-encoding"]);

/** Those of a checkout's files that git stores in another form than they have on disk, line endings aside. */
export async function filteredAmong(top: string, paths: GitPath[]): Promise<Set<GitPath>> {
  if (!paths.length) return new Set();
  const answer = fields(await git(top, ["check-attr", "-z", "--stdin", "--all"], { input: joined(paths) }));
  return new Set(
    answer.filter((_, at) => at % 3 === 0 && FILTERS.has(answer[at + 1] ?? "") && answer[at + 2] !== "unset"),
  );
}

/** Where a checkout stands in git. */
export interface Position {
  head?: string;
  /** The ref that HEAD names, unless it is detached. */
  branch?: string;
  /** A merge, a rebase or the like that is under way. */
  operation?: string;
}

const OPERATIONS = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

export const headOf = (gitDir: string): Promise<string | undefined> =>
  gitIn(gitDir, ["rev-parse", "--quiet", "--verify", "HEAD"]).then(outputText, refused);

export async function readPosition(gitDir: string): Promise<Position> {
  const ask = (...args: string[]): Promise<string | undefined> => gitIn(gitDir, args).then(outputText, refused);
  const [head, name] = (await ask("rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"))?.split("\n") ?? [];
  const branch = name?.startsWith("refs/") ? name : await ask("symbolic-ref", "--quiet", "HEAD");
  return { head, branch, operation: Object.entries(OPERATIONS).find(([name]) => existsSync(join(gitDir, name)))?.[1] };
}

export const shortName = (ref: string): string => ref.replace(/^refs\/\w+\//, "");

/** A position in words, such as "on main". Two positions count as the same place if their words are the same. */
export function describePosition({ branch, operation }: Position): string {
  const on = branch ? `on ${shortName(branch)}` : "on no branch";
  return operation ? `${on}, in the middle of a ${operation}` : on;
}

/** What each branch and tag points to. No object is read, so a broken ref fails nothing. */
export async function readTips(gitDir: string): Promise<Map<string, string>> {
  const output = await gitIn(gitDir, ["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/tags"]);
  return new Map([...outputText(output).matchAll(/^(.+) (\w+)$/gm)].map(([, name = "", id = ""]) => [name, id]));
}

/** Those of the ids that lead to a commit which this repository has. */
export async function existing(gitDir: string, all: Iterable<string | undefined>): Promise<string[]> {
  const ids = [...new Set(all)].filter((id) => id !== undefined);
  if (!ids.length) return [];
  const input = ids.map((id) => `${id}^{commit}\n`).join("");
  const answers = outputText(await gitIn(gitDir, ["cat-file", "--batch-check=%(objecttype)"], { input })).split("\n");
  return ids.filter((_, index) => answers[index] === "commit");
}
