// Keeps the agent's work as an ordinary branch, without what the user had not committed.
import { refuseIfAdrift } from "./adrift.ts";
import { assertOriginExists, type Copy } from "./copy.ts";
import { makeTree } from "./diff.ts";
import { withoutUserWork } from "./edits.ts";
import { SYMLINK } from "./files.ts";
import { git, gitIn, GitRefusal, refused, text } from "./git.ts";
import { readTips } from "./history.ts";
import { hasMarkers } from "./merge.ts";
import { fields, type GitPath, gitPath, joined, named, parents, readable, sorted } from "./paths.ts";
import { OUR_EMAIL } from "./refs.ts";
import { locate } from "./repository.ts";
import { save } from "./save.ts";
import type { Edit } from "./state.ts";
import { differing, GITLINK, idOf, modeIn, NONE, readTree, type Version, type Versions } from "./versions.ts";

const REFUSED = "No branch was made";

interface Job {
  copy: Copy;
  /** The origin's. */
  gitDir: string;
  atStart: Versions;
  /** The agent's edits, applied or not. */
  work: Map<GitPath, Edit>;
  /** The files in which its work cannot be told from the user's. */
  entangled: Set<GitPath>;
}

/** Stores a file as `git add` would. This runs the file's filter, or a branch would hold git-crypt files in the clear. */
async function asCommitted({ copy, gitDir }: Job, path: GitPath, version: Version): Promise<Version> {
  const file = await copy.blobs.file(version);
  if (!file) return NONE;
  const top = copy.manifest ? copy.worktree.folder : copy.worktree.origin;
  const args = ["hash-object", "-w", "--stdin", file.mode === SYMLINK ? "--no-filters" : `--path=${readable(path)}`];
  return `${file.mode} ${text(await git(top, args, { env: { GIT_DIR: gitDir, GIT_WORK_TREE: top }, input: file.data }))}`;
}

/** What a commit of the agent's is to have at a path where it may have picked up the user's work. */
async function separate(job: Job, path: GitPath, own: Version): Promise<Version> {
  const { copy, gitDir, atStart, work } = job;
  const edit = work.get(path);
  if (!edit || modeIn(own) === GITLINK) return atStart.get(path) ?? NONE;
  if (edit.base === edit.committed) return own;
  const [base, committed] = [await asCommitted(job, path, edit.base), atStart.get(path) ?? NONE];
  if (base) copy.blobs.add({ mode: modeIn(base), data: await gitIn(gitDir, ["cat-file", "blob", idOf(base)]) });
  const alone = await withoutUserWork(copy, { base, committed, own });
  if (alone === undefined) job.entangled.add(path);
  const file = await copy.blobs.file(alone ?? NONE);
  if (file) await gitIn(gitDir, ["hash-object", "-w", "--stdin"], { input: file.data });
  return alone ?? NONE;
}

const treeOf = async (gitDir: string, commit: string): Promise<string> =>
  text(await gitIn(gitDir, ["rev-parse", `${commit}^{tree}`]));

/** A commit keeps its id if it and those before it hold nothing of the user's. One that holds nothing else is left out. */
async function rewrite(
  job: Job,
  commit: string,
  rewritten: Map<string, string | undefined>,
): Promise<string | undefined> {
  const { copy, gitDir, atStart } = job;
  const raw = (await gitIn(gitDir, ["cat-file", "commit", commit])).toString("latin1");
  const [header, message] = [raw.slice(0, raw.indexOf("\n\n")), raw.slice(raw.indexOf("\n\n"))];
  const old = [...header.matchAll(/^parent (\w+)/gm)].map(([, id = ""]) => id);
  const mapped = [...new Set(old.flatMap((id) => (rewritten.has(id) ? (rewritten.get(id) ?? []) : id)))];
  if (header.includes(`<${OUR_EMAIL}>`)) return mapped[0];
  const foreign = new Set([...copy.state.foreign, ...copy.worktree.links.map(gitPath)]);
  const files = await readTree(gitDir, commit);
  const changes: [GitPath, Version][] = [];
  for (const path of differing(atStart, files).filter((other) => foreign.has(other))) {
    const own = files.get(path) ?? NONE;
    const alone = await separate(job, path, own);
    if (alone !== own) changes.push([path, alone]);
  }
  if (changes.length === 0 && mapped.join() === old.join()) return commit;
  const tree = await makeTree(gitDir, commit, changes, copy.blobs.format);
  if (mapped.length === 1 && mapped[0] && tree === (await treeOf(gitDir, mapped[0]))) return mapped[0];
  const people = header.split("\n").filter((line) => /^(author|committer|encoding) /.test(line));
  const input = Buffer.from(
    [`tree ${tree}`, ...mapped.map((id) => `parent ${id}`), ...people].join("\n") + message,
    "latin1",
  );
  return text(await gitIn(gitDir, ["hash-object", "-w", "-t", "commit", "--stdin"], { input }));
}

/** The last of the agent's commits. If they do not grow from the starting commit, the branch has only their outcome. */
async function ownCommits(job: Job): Promise<string | undefined> {
  const {
    start,
    history: { head },
  } = job.copy.state;
  if (!head || head === start) return start;
  if (start && !(await gitIn(job.gitDir, ["merge-base", "--is-ancestor", start, head]).catch(refused))) return start;
  const args = ["rev-list", "--reverse", "--topo-order", head, ...(start ? [`^${start}`] : []), "--"];
  const rewritten = new Map<string, string | undefined>();
  for (const commit of text(await gitIn(job.gitDir, args)).split("\n"))
    rewritten.set(commit, await rewrite(job, commit, rewritten));
  return rewritten.get(head);
}

/** The files that the branch ends with. New ones that git ignores stay out, unless the agent committed them. */
async function finalFiles(job: Job, committed: Versions): Promise<Versions> {
  const { copy, gitDir, atStart, work } = job;
  const top = copy.manifest ? copy.worktree.folder : copy.worktree.origin;
  const submodules = new Set(
    [...atStart, ...committed].filter(([, version]) => modeIn(version) === GITLINK).map(([path]) => path),
  );
  const isInSubmodule = (path: GitPath): boolean => parents(path).some((parent) => submodules.has(parent));
  const inSubmodules = [...work.keys()].filter(isInSubmodule);
  if (inSubmodules.length > 0)
    throw new Error(
      `${REFUSED}: a branch cannot hold changes inside a submodule, as in ${named(inSubmodules)}. Apply the changes instead.`,
    );
  const added = [...work.keys()].filter((path) => !atStart.has(path) && !committed.has(path));
  const options = { env: { GIT_DIR: gitDir, GIT_WORK_TREE: top }, input: joined(added.map((path) => `./${path}`)) };
  const answer = await git(top, ["check-ignore", "--no-index", "-z", "--stdin"], options).catch(refused);
  const ignored = new Set(answer ? fields(answer).map((path) => path.slice(2)) : []);
  const files = new Map(atStart);
  for (const [path, edit] of work) {
    if (ignored.has(path)) continue;
    const alone = await withoutUserWork(copy, edit);
    if (alone === undefined) job.entangled.add(path);
    else files.set(path, await asCommitted(job, path, alone));
  }
  return files;
}

async function commitRest({ copy }: Job, tree: string, parent: string | undefined, subject: string): Promise<string> {
  const identity = Object.entries(process.env).filter(([name]) => /^GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL)$/.test(name));
  const env = Object.fromEntries(identity.map(([name, value = ""]) => [name, value]));
  const args = ["commit-tree", ...(parent ? ["-p", parent] : []), tree];
  try {
    return text(await git(copy.worktree.origin, args, { env, input: `${subject.replaceAll("\0", "")}\n` }));
  } catch (error) {
    if (!(error instanceof GitRefusal)) throw error;
    throw new Error(
      `${REFUSED}: git could not commit. Set user.name and user.email with git config. ${error.message}`,
      { cause: error },
    );
  }
}

/** Takes the first name that is free, or that has this very work, as after a crash. */
async function createBranch(gitDir: string, wanted: string, commit: string): Promise<string> {
  const parts = wanted.split("/").flatMap(
    (part) =>
      part
        .match(/[\p{L}\p{N}_]+/gu)
        ?.join("-")
        .slice(0, 60) ?? [],
  );
  const taken = await readTips(gitDir);
  const isInTheWay = (parent: string): boolean => taken.has(`refs/heads/${parent}`);
  const stem = parts.join(parents(parts.join("/")).some(isInTheWay) ? "-" : "/").replace(/^(HEAD)?$/, "agent");
  const contentOf = async (id: string): Promise<string> =>
    text(await gitIn(gitDir, ["rev-parse", `${id}^{tree}`, `${id}^@`]));
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    const existing = taken.get(`refs/heads/${name}`);
    if (existing && (await contentOf(existing)) === (await contentOf(commit))) return name;
    if (existing || [...taken.keys()].some((other) => other.startsWith(`refs/heads/${name}/`))) continue;
    await gitIn(gitDir, ["update-ref", `refs/heads/${name}`, commit, ""]);
    return name;
  }
}

export async function branch(copy: Copy, name: string, subject: string): Promise<string> {
  const { worktree, blobs } = copy;
  await save(copy);
  assertOriginExists(worktree, REFUSED);
  await refuseIfAdrift(copy, REFUSED);
  const { start, landed, edits } = copy.state;
  const marked: GitPath[] = [];
  await blobs.load(edits.map(({ own }) => own));
  for (const { path, own } of edits) if (hasMarkers(await blobs.file(own), worktree.ref)) marked.push(path);
  if (marked.length > 0)
    throw new Error(`${REFUSED}: conflict markers are left in ${named(marked)}. Have the agent resolve them.`);

  const { gitDir } = await locate(worktree.origin);
  const applied = landed.filter(({ isCommitted }) => !isCommitted).map(({ edit }) => edit);
  const work = new Map([...applied, ...edits].map((edit) => [edit.path, edit]));
  const job: Job = { copy, gitDir, atStart: await readTree(gitDir, start), work, entangled: new Set() };
  const head = await ownCommits(job);
  const committed = await readTree(gitDir, head);
  const files = await finalFiles(job, committed);
  if (job.entangled.size > 0)
    throw new Error(
      `${REFUSED}: the agent's changes build on work that was not committed, in ${named(sorted(job.entangled))}. Apply the changes instead.`,
    );
  const rest = differing(committed, files).map((path): [GitPath, Version] => [path, files.get(path) ?? NONE]);
  const tip =
    rest.length > 0 ? await commitRest(job, await makeTree(gitDir, head, rest, blobs.format), head, subject) : head;
  const { aside } = copy.state;
  const elsewhere = aside.length ? ` Its work is in ${aside.join(", ")}. To keep one: git branch <name> <commit>` : "";
  if (!tip || tip === start)
    throw new Error(`${REFUSED}: the agent has no commits, and no changes that git would commit.${elsewhere}`);
  return createBranch(gitDir, name, tip);
}
