// Turns the agent's work into ordinary branches of the origin's repository, without what the user had not committed.
import {
  fields,
  type GitPath,
  inspect,
  joined,
  named,
  parents,
  readable,
  sorted,
  within,
} from "../../base/git-paths.ts";
import { git, gitIn, GitRefusal, outputText, refused } from "../../base/git.ts";
import { existing, locate, readTips, shortName, tracksModes } from "./checkout.ts";
import { assertOriginExists, builtOf, type Copy, record } from "./copy.ts";
import { commitsBeyond, givenCommits, sendCommits, setAside } from "./history.ts";
import { replay } from "./merge.ts";
import { save } from "./save.ts";
import {
  type Change,
  entriesOf,
  type Entry,
  EXECUTABLE,
  GITLINK,
  idOf,
  modeIn,
  NONE,
  pathsOf,
  REGULAR,
  SYMLINK,
  type Version,
  type Versions,
  without,
} from "./trees.ts";
import { assertContainsStart, uncommittedWork } from "./update.ts";
import { committedVersions, withEndingsOf } from "./user-work.ts";

const REFUSED = "No branch was made";

interface Job {
  copy: Copy;
  /** The origin's git directory. */
  gitDir: string;
  atStart: Versions;
  tracksModes: boolean;
  /** The files of each of the state's `givenTrees`. */
  given: Versions[];
  /** The paths that the agent has changed, applied or not. */
  own: Set<GitPath>;
  /** The files in which the agent's work cannot be told from the user's. */
  entangled: Set<GitPath>;
  /** By path and version: what `asCommitted` has answered. */
  cleaned: Map<string, Version>;
}

async function jobFor(copy: Copy): Promise<Job> {
  const { worktree, store, state } = copy;
  const own = new Set(pathsOf([...state.landings.flatMap(({ edits }) => edits), ...state.edits]));
  const given = await Promise.all(state.givenTrees.map((tree) => store.read(tree)));
  const [{ gitDir }, atStart] = [await locate(worktree.origin), await store.read(state.start.head)];
  return {
    copy,
    gitDir,
    atStart,
    tracksModes: await tracksModes(worktree.origin),
    given,
    own,
    entangled: new Set(),
    cleaned: new Map(),
  };
}

/** Runs the origin's git on the agent's files, with new objects going to the store. */
function withFilters({ copy, gitDir }: Job, args: string[], input: Buffer): Promise<Buffer> {
  const top = builtOf(copy) ? copy.worktree.folder : copy.worktree.origin;
  return git(top, args, {
    env: { GIT_DIR: gitDir, GIT_WORK_TREE: top, GIT_OBJECT_DIRECTORY: `${copy.store.dir}/objects` },
    input,
  });
}

/** Stores a file as `git add` would. This runs the file's filter, or a branch would have git-crypt files in the clear. */
async function asCommitted(job: Job, path: GitPath, version: Version): Promise<Version> {
  if (!version || modeIn(version) === SYMLINK || version === job.atStart.get(path)) return version;
  const key = `${version} ${path}`;
  if (!job.cleaned.has(key)) {
    const bytes = await job.copy.store.git(["cat-file", "blob", idOf(version)]);
    const id = outputText(await withFilters(job, ["hash-object", "-w", "--stdin", `--path=${readable(path)}`], bytes));
    const isExecutable = modeIn(job.tracksModes ? version : (job.atStart.get(path) ?? NONE)) === EXECUTABLE;
    job.cleaned.set(key, `${isExecutable ? EXECUTABLE : REGULAR} ${id}`);
  }
  return job.cleaned.get(key) ?? NONE;
}

/** What a commit of the agent's is to have at a path where it may have picked up the user's work. */
async function separate(job: Job, { path, to }: Entry): Promise<Version> {
  const { copy, atStart, given, own } = job;
  const committed = atStart.get(path) ?? NONE;
  // Ignored files, links and nested repositories are in no tree of ours.
  const isUsers = !own.has(path) && !committed && inspect(copy.worktree.origin, path);
  const isGenerated = !own.has(path) && copy.state.built?.generated.some((each) => each.path === path);
  if (isUsers || isGenerated) return committed;
  if (modeIn(to) === GITLINK || modeIn(committed) === GITLINK) return to;
  const users = new Set<Version>();
  for (const files of given) users.add(await asCommitted(job, path, files.get(path) ?? NONE));
  if (users.has(to)) return committed;
  let alone: Version | undefined = to;
  for (const from of users)
    alone = alone === undefined ? alone : await replay(copy.store, { from, to: committed }, alone);
  if (alone === undefined) job.entangled.add(path);
  return alone ?? committed;
}

/** Marks those of `added` in `tree` that are an uncommitted file of the user's under another name. */
async function findMoved(job: Job, tree: string, added: Set<GitPath>): Promise<void> {
  const { store, state } = job.copy;
  for (const [index, given] of added.size ? state.givenTrees.entries() : []) {
    const raw = fields(
      await store.git(["diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", given, tree]),
    );
    for (let at = 0; at < raw.length; at += 3) {
      const [likeness, from = "", to = ""] = raw.slice(at, at + 3);
      // A file that the agent has left in place is merely not in the commit, and a new one may look like it by chance.
      if (!added.has(to) || !(job.own.has(from) || likeness === "R100")) continue;
      const users = job.given[index]?.get(from) ?? NONE;
      const isBlank = !(await store.files(users))[0]?.data.length;
      if (!isBlank && (await asCommitted(job, from, users)) !== job.atStart.get(from)) job.entangled.add(to);
    }
  }
}

/**
 * The agent's commits up to `tip`, without the user's work. A commit keeps its id if it and those before it have none.
 * One that has nothing else is left out.
 */
async function withoutUserWork(job: Job, tip: string): Promise<string | undefined> {
  const { store, state } = job.copy;
  const remotes = outputText(await gitIn(job.gitDir, ["for-each-ref", "--format=%(objectname)", "refs/remotes"])).split(
    "\n",
  );
  const rewritten = new Map<string, string | undefined>([[tip, tip]]);
  const touched = new Set<GitPath>();
  for (const commit of await commitsBeyond(store, tip, [...givenCommits(state), ...remotes.filter(Boolean)])) {
    const raw = (await store.git(["cat-file", "commit", commit])).toString("latin1");
    const [header, message] = [raw.slice(0, raw.indexOf("\n\n")), raw.slice(raw.indexOf("\n\n"))];
    const old = [...header.matchAll(/^parent (\w+)/gm)].map(([, id = ""]) => id);
    const mapped = [...new Set(old.flatMap((id) => (rewritten.has(id) ? (rewritten.get(id) ?? []) : id)))];
    // A merge's own changes are those that neither side has.
    const sides = await Promise.all((old.length ? old : [store.empty]).map((parent) => store.diff(parent, commit)));
    const counts = Map.groupBy(sides.flat(), ({ path }) => path);
    for (const [path, changes] of counts) if (changes.length === sides.length) touched.add(path);
    const [files, entries] = [await store.read(commit), [] as Entry[]];
    for (const path of touched) {
      const to = files.get(path) ?? NONE;
      const alone = to === (job.atStart.get(path) ?? NONE) ? to : await separate(job, { path, to });
      if (alone !== to) entries.push({ path, to: alone });
    }
    await findMoved(job, commit, new Set([...touched].filter((path) => !job.atStart.has(path))));
    rewritten.set(commit, commit);
    if (!entries.length && mapped.join() === old.join()) continue;
    const tree = await store.edit(/^tree (\w+)/.exec(header)?.[1] ?? commit, entries);
    const people = header.split("\n").filter((line) => /^(author|committer|encoding) /.test(line));
    const input = Buffer.from(
      [`tree ${tree}`, ...mapped.map((id) => `parent ${id}`), ...people].join("\n") + message,
      "latin1",
    );
    const isVoid = mapped.length < 2 && !(await store.diff(mapped[0] ?? store.empty, tree)).length;
    rewritten.set(
      commit,
      isVoid ? mapped[0] : outputText(await store.git(["hash-object", "-w", "-t", "commit", "--stdin"], { input })),
    );
  }
  return rewritten.get(tip);
}

/** What the branch ends with at each path that the agent changed. New ignored files stay out, unless it committed them. */
async function finalFiles(job: Job, committed: Versions): Promise<Map<GitPath, Version>> {
  const { copy, atStart } = job;
  const { worktree, store, state } = copy;
  const steps: Change[] = [...(await uncommittedWork(copy, ({ edits }) => edits)), ...state.edits];
  const isSubmodule = (path: GitPath): boolean =>
    [atStart, committed].some((files) => files.get(path)?.startsWith(GITLINK));
  const inSubmodules = sorted(pathsOf(steps).filter((path) => parents(path).some(isSubmodule)));
  if (inSubmodules.length)
    throw new Error(
      `${REFUSED}: a branch cannot hold changes inside a submodule, as in ${named(inSubmodules)}. Apply the changes instead.`,
    );
  const added = pathsOf(steps).filter((path) => !atStart.has(path) && !committed.has(path));
  const answer = await withFilters(
    job,
    ["check-ignore", "--no-index", "-z", "--stdin"],
    joined(added.map((path) => `./${path}`)),
  ).catch(refused);
  const ignored = new Set(answer ? fields(answer).map((path) => path.slice(2)) : []);
  const checkedOut = await committedVersions(store, worktree.origin, [["", state.start.head]], steps);
  const files = new Map<GitPath, Version>();
  for (const step of without(steps, ignored)) {
    const ours = files.get(step.path) ?? checkedOut(step.path);
    const [model, file] = ours === step.from ? [] : await store.files(step.from, ours);
    const alone = await replay(store, step, file ? await store.put(withEndingsOf(model, file)) : ours);
    if (alone === undefined) job.entangled.add(step.path);
    files.set(step.path, alone ?? NONE);
  }
  for (const [path, version] of files) files.set(path, await asCommitted(job, path, version));
  return files;
}

async function commitRest(job: Job, tree: string, parent: string | undefined, subject: string): Promise<string> {
  const identity = Object.entries(process.env).filter(([name]) => /^GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL)$/.test(name));
  const env = { ...Object.fromEntries(identity), GIT_OBJECT_DIRECTORY: `${job.copy.store.dir}/objects` };
  const args = ["commit-tree", ...(parent ? ["-p", parent] : []), tree];
  try {
    return outputText(await git(job.copy.worktree.origin, args, { env, input: `${subject.replaceAll("\0", "")}\n` }));
  } catch (error) {
    if (!(error instanceof GitRefusal)) throw error;
    throw new Error(
      `${REFUSED}: git could not commit. Set user.name and user.email with git config. ${error.message}`,
      { cause: error },
    );
  }
}

/**
 * Gives the origin's repository a branch, under the first name that is free or has this very work. The only branch that
 * it moves is one that an agent has made, that the user has not moved or checked out, and that `mayMove` allows.
 */
async function place(
  { copy: { store }, gitDir }: Job,
  wanted: string,
  commit: string,
  mayMove: (name: string, from: string) => Promise<boolean>,
): Promise<string> {
  const taken = await readTips(gitDir);
  await sendCommits(store.dir, gitDir, [commit], await existing(gitDir, taken.values()));
  const stem = parents(wanted).some((parent) => taken.has(`refs/heads/${parent}`))
    ? wanted.replaceAll("/", "-")
    : wanted;
  const contentOf = (id: string): Promise<string | undefined> =>
    gitIn(gitDir, ["rev-parse", `${id}^{tree}`, `${id}^@`]).then(outputText, refused);
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    const [ref, ours] = [`refs/heads/${name}`, `refs/home/${name}`];
    const old = taken.get(ref);
    if (old && (await contentOf(old)) === (await contentOf(commit))) return name;
    if ([...taken.keys()].some((other) => other.startsWith(`${ref}/`))) continue;
    if (old) {
      const isOurs = old === (await store.git(["rev-parse", "--quiet", "--verify", ours]).then(outputText, refused));
      const isCheckedOut = outputText(await gitIn(gitDir, ["for-each-ref", "--format=%(worktreepath)", ref]));
      if (!isOurs || isCheckedOut || !(await mayMove(name, old))) continue;
    }
    await store.git(["update-ref", ours, commit]).catch(refused);
    await gitIn(gitDir, ["update-ref", ref, commit, old ?? ""]);
    return name;
  }
}

/** Returns a function that says whether a branch may move to `commit`: it must move forward, unless it is this agent's. */
const mayAdvance =
  ({ copy: { store, state } }: Job, commit: string) =>
  async (name: string, from: string): Promise<boolean> =>
    state.home.some(([, , own]) => own === name) || !(await commitsBeyond(store, from, [commit])).length;

/** Brings the branches that the agent has named and committed on to the origin's repository. */
export async function bringHome(copy: Copy): Promise<void> {
  const { store, state } = copy;
  const isNew = ([ref, commit]: [string, string]): boolean =>
    ref.startsWith("refs/heads/") &&
    ref !== state.start.branch &&
    !state.home.some(([sent, at]) => sent === ref && at === commit);
  const waiting = [state.history, ...Object.values(state.onMachine ?? {})].flatMap(({ refs }) => refs).filter(isNew);
  for (const [ref, commit] of waiting) {
    const job = await jobFor(copy);
    const send = async (): Promise<void> => {
      const tip = await withoutUserWork(job, commit);
      const own = tip ? await commitsBeyond(store, tip, givenCommits(state)) : [];
      // A commit that was fetched without its parents would break the user's `git gc`.
      if (!tip || !own.length || job.entangled.size || own.some((each) => store.shallow.includes(each))) return;
      const name = await place(job, shortName(ref), tip, mayAdvance(job, tip));
      record(copy, {
        home: [...copy.state.home.filter(([other]) => other !== ref), [ref, commit, name]],
        hasHeld: true,
      });
    };
    await send().catch(refused);
  }
  if (waiting.length) record(copy, { aside: await setAside(store, copy.state) });
}

export async function branch(copy: Copy, wanted: string, subject: string): Promise<string> {
  const { store } = copy;
  await save(copy);
  assertOriginExists(copy, REFUSED);
  await assertContainsStart(copy, REFUSED);
  const { start, history, conflicts, aside, home } = copy.state;
  if (conflicts.length)
    throw new Error(
      `${REFUSED}: conflict markers are left in ${named(pathsOf(conflicts))}. Have the agent resolve them.`,
    );
  if (!store.exists) throw new Error(`${REFUSED}: the agent has not begun.`);
  const job = await jobFor(copy);
  // If the agent's commits do not grow from the starting one, the branch has only their outcome.
  const growsFromStart =
    history.head && (!start.head || !(await commitsBeyond(store, start.head, [history.head])).length);
  const head = history.head && growsFromStart ? await withoutUserWork(job, history.head) : start.head;
  const committed = await store.read(head);
  const files = await finalFiles(job, committed);
  const entries = entriesOf(files);
  const added = new Set([...files.keys()].filter((path) => !job.atStart.has(path)));
  await findMoved(job, await store.edit(start.head ?? store.empty, entries), added);
  if (job.entangled.size)
    throw new Error(
      `${REFUSED}: the agent's changes build on work that was not committed, in ${named(sorted(job.entangled))}. Apply the changes instead.`,
    );
  // No tree of ours has a submodule's commit or a file that is too large, so those stay as the agent committed them.
  const isUnseen = (path: GitPath): boolean =>
    copy.state.unapplied.some((other) => within(path, other.replace(/\/$/, "")));
  const moved = [...committed].filter(([path, version]) =>
    version.startsWith(GITLINK) ? job.atStart.has(path) : isUnseen(path),
  );
  const tree = await store.edit(start.head ?? store.empty, entriesOf([...files, ...moved]));
  const hasRest = (await store.diff(head ?? store.empty, tree)).length > 0;
  const whole = await store.treeOf(tree);
  const tip = hasRest ? await commitRest(job, whole, head, subject) : head;
  const elsewhere = aside.length ? ` Its work is in ${aside.join(", ")}.` : "";
  if (!tip || tip === start.head)
    throw new Error(`${REFUSED}: the agent has no commits, and no changes that git would commit.${elsewhere}`);
  const words = (part: string): string[] => part.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const plain = wanted
    .split("/")
    .map((part) => words(part).join("-").slice(0, 60))
    .filter(Boolean)
    .join("/");
  const own = home.find(([ref]) => ref === history.branch)?.[2];
  return place(job, own ?? plain.replace(/^(HEAD)?$/, "agent"), tip, (name) => Promise.resolve(name === own));
}
