// Keeps a machine's copy of a worktree in step with the worktree, and lets in only changes that are safe. Each `send`
// makes the files there what they are here, so a change that is not written here is undone there by the next.
import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { foldersOf, type GitPath, gitPath, inspect, parents, readable, sorted, stampOf } from "../../base/git-paths.ts";
import { refused, unpacking } from "../../base/git.ts";
import { isInside } from "../../base/paths.ts";
import { errorText } from "../../base/text.ts";
import {
  adopt,
  blockedIn,
  type Change,
  type Copy,
  entriesAt,
  type FarRefs,
  GITLINK,
  type MachineHistory,
  modeIn,
  NONE,
  pathsOf,
  record,
  save,
  snapshotOf,
  SYMLINK,
  targetIn,
  tipsOf,
  write,
} from "../worktrees/exports.ts";
import { collectStart, historyFor, keepHistory, sameRefs } from "./far-repository.ts";
import { deltaBetween, type FarSide } from "./far-side.ts";

/** Does a job while nothing else of ours reads or writes the worktree's folder. */
export type InCopy = <Result>(job: (copy: Copy) => Promise<Result>) => Promise<Result>;

/** What a fetch did not bring here. */
export interface Omissions {
  /** Files that would lead out of the worktree, or into a `.git`. They stay on the machine. */
  unsafe: GitPath[];
  /** Files whose change is dropped. The worktree's version replaces them on the machine. */
  undone: GitPath[];
  /** The commits, branches or stash on the machine have changed, and could not be kept. */
  lacksHistory: boolean;
}

/** `.git` in every spelling that some file system takes for it. macOS passes over invisible characters. */
const isGit = (name: string): boolean => /^(\.git|git~1)[. ]*(:|$)/i.test(name.replace(/\p{Cf}/gu, ""));

const isPlainName = (name: string): boolean => !["", ".", ".."].includes(name) && !isGit(name);

/** A backslash is an ordinary character in a name, except on Windows. */
const namesIn = (path: string): string[] => path.split(process.platform === "win32" ? /[/\\]/ : "/");

export const isInWorktree = (path: GitPath): boolean => namesIn(readable(path)).every(isPlainName);

/**
 * Whether a symlink's target is in the worktree. A file tool would write through one that leads out. Only the target's
 * first steps may go up: a later `..` could follow another link, and so end up higher than it seems to.
 */
export function staysInWorktree(link: GitPath, target: string): boolean {
  if (/^([/\\]|[a-z]:)/i.test(target)) return false;
  const steps = namesIn(target).filter((name) => name !== "" && name !== ".");
  const up = steps.findLastIndex((name) => name === "..") + 1;
  const isClimb = steps.slice(0, up).every((name) => name === "..");
  return isClimb && up < link.split("/").length && steps.slice(up).every(isPlainName);
}

/** Whether a symlink leads out of the worktree, also by way of a link that is there already, as from `worktree.link`. */
function leadsOut(folder: string, link: GitPath, target: string): boolean {
  if (!staysInWorktree(link, target)) return true;
  let place = resolve(folder, dirname(readable(link)), target);
  while (!existsSync(place)) place = dirname(place);
  return !isInside(realpathSync(place), realpathSync(folder));
}

interface Arrivals {
  /** The changes that can be written. */
  steps: Change[];
  /** Files that would lead out of the worktree, or into a `.git`. */
  unsafe: GitPath[];
  /** Files that have changed in the worktree since the command started. */
  overtaken: GitPath[];
}

/** Sorts the changes that a command made on the machine. Whatever comes from there is taken to be hostile. */
async function sortArrivals({ worktree: { folder }, store }: Copy, changes: Change[]): Promise<Arrivals> {
  const isSafe = ({ path, from, to }: Change): boolean =>
    isInWorktree(path) && ![from, to].map(modeIn).includes(GITLINK);
  const unsafe = new Set(pathsOf(changes.filter((change) => !isSafe(change))));
  const links = changes.filter(({ path, to }) => modeIn(to) === SYMLINK && !unsafe.has(path));
  for await (const [{ path }, [link]] of store.load(links, ({ to }) => [to]))
    if (!link || link.data.includes(0) || leadsOut(folder, path, link.data.toString())) unsafe.add(path);
  const safe = changes.filter(({ path }) => !unsafe.has(path));
  const found = await store.find(folder, pathsOf(safe));
  const due = safe.filter(({ path, to }) => found(path).version !== to);
  // What is missing here, such as a link that was left there, is nobody's edit to lose.
  const edited = new Set(pathsOf(due.filter(({ path, from }) => found(path).version && found(path).version !== from)));
  const steps = due
    .filter(({ path }) => !edited.has(path))
    .map((change) => ({ ...change, from: found(change.path).version }));
  const overtaken = new Set([...edited, ...blockedIn(folder, steps)]);
  return { steps: steps.filter(({ path }) => !overtaken.has(path)), unsafe: [...unsafe], overtaken: [...overtaken] };
}

/**
 * Set-up runs in every placement, on the agent's files, so that the dependencies fit them. What it writes counts as part
 * of the start only once for each folder, since later it may stem from the agent's edits, or overwrite them. Returns the
 * steps that count. The others must not be written.
 */
async function adoptSetUp(copy: Copy, steps: Change[]): Promise<Change[]> {
  if (steps.length) await save(copy);
  const { built, edits } = copy.state;
  if (!built || built.isSetUpOnMachine) return [];
  const base = await copy.store.read(built.base);
  // A rebuilt folder has the agent's edits already, and gets only the files that it would otherwise lack.
  const adopted = steps.filter(({ path, from }) => from === (base.get(path) ?? NONE) && !(edits.length && from));
  record(copy, { built: { ...built, isSetUpOnMachine: true } });
  await adopt(copy, adopted);
  return adopted;
}

/** Those of these files that a tree lacks, and could have without losing a file or a folder in their way. */
function missingFrom(files: ReadonlyMap<GitPath, unknown>, paths: GitPath[]): GitPath[] {
  const missing = paths.filter((path) => !files.has(path) && isInWorktree(path));
  const folders = foldersOf(missing.length ? files.keys() : []);
  return missing.filter((path) => !folders.has(path) && !parents(path).some((parent) => files.has(parent)));
}

export class Mirror {
  readonly #agent: string;
  readonly #inCopy: InCopy;
  readonly #far: FarSide;
  /** The tree of the files on the machine. */
  #tree = "";
  /** The files that the last fetch changed or refused. They must not leave the tree merely because git ignores them here. */
  #fetched: GitPath[] = [];
  /** The files that were not let in, each with the stamp of its path here. One stays on the machine until that changes. */
  readonly #leftThere = new Map<GitPath, string>();
  /** The agent's history, as the store has it. */
  #history = historyFor(undefined, {});
  /** The refs on the machine after the last command. */
  #refs: FarRefs = this.#history;

  constructor(agent: string, inCopy: InCopy, far: FarSide) {
    this.#agent = agent;
    this.#inCopy = inCopy;
    this.#far = far;
  }

  async fill(): Promise<void> {
    const start = await this.#inCopy((copy) => collectStart(copy, this.#agent));
    await this.#far.fill(start);
    this.#tree = start.tree;
    this.#refs = this.#history = start.history;
  }

  /** Sends the worktree's changes. `written` are named from its top, and are sent even if git ignores them. */
  async send(written: string[]): Promise<void> {
    const delta = await this.#inCopy(async (copy) => {
      const [{ worktree, store }, last] = [copy, this.#tree];
      const { folder, links } = worktree;
      for (const [path, stamp] of this.#leftThere)
        if (stampOf(inspect(folder, path)) !== stamp) this.#leftThere.delete(path);
      const also = [...written.map(gitPath), ...this.#fetched.splice(0)].filter(
        (path) => isInWorktree(path) && !links.map(gitPath).includes(path),
      );
      const here = await snapshotOf(copy, undefined, also);
      const staying = [...this.#leftThere.keys(), ...here.passedOver];
      const there = await store.read(staying.length ? last : undefined);
      const tree = await store.edit(here.tree, entriesAt(there, staying));
      return tree === last ? undefined : deltaBetween((args, input) => store.git(args, { input }), last, tree);
    });
    if (!delta) return;
    await this.#far.take(delta);
    this.#tree = delta.tree;
  }

  /** Saves the agent's commits if its refs have changed. Returns false if they could not be saved. */
  async #keepHistory(refs: FarRefs): Promise<boolean> {
    // A repository that git cannot read says nothing of what the agent meant to drop.
    const isUnreadable = !refs.head && !refs.branch;
    if (isUnreadable || sameRefs(refs, this.#refs)) return true;
    this.#refs = refs;
    const history: MachineHistory = { ...this.#history, ...refs };
    const pack = await this.#far.packCommits(tipsOf(history), [...history.shallow, ...tipsOf(this.#history)]);
    const keep = async (copy: Copy): Promise<void> => {
      await keepHistory(copy, this.#agent, history, pack);
      this.#history = history;
    };
    await this.#inCopy(keep).catch(refused);
    return this.#history === history;
  }

  async fetch(isSetUp: boolean): Promise<Omissions> {
    const [far, last] = [this.#far, this.#tree];
    const { refs, trackedIgnored } = await far.readAgentsGit();
    // The history is saved before the files, since work that was stashed is about to leave them.
    const lacksHistory = !(await this.#keepHistory(refs));
    const files = trackedIgnored.length ? await this.#inCopy(({ store }) => store.read(last)) : new Map();
    const forced = new Set(missingFrom(files, trackedIgnored));
    await far.putStandIns(last, [...forced]);
    const tree = await far.snapshot(last);
    if (tree === last && !isSetUp) return { unsafe: [], undone: [], lacksHistory };
    const { pack } = await deltaBetween(far.git, last, tree);
    return this.#inCopy(async (copy) => {
      const { worktree, store } = copy;
      await store.git(unpacking(pack), { input: pack });
      // The changes are read from the objects, which git has checked, and not taken on the machine's word.
      const changes = await store.diff(last, tree);
      const { steps, unsafe, overtaken } = await sortArrivals(copy, changes);
      // The state is recorded before the write, so that after a crash each file still counts as what it is.
      const taken = new Set(isSetUp ? await adoptSetUp(copy, steps) : steps);
      record(copy, {
        counted: sorted([...copy.state.counted, ...pathsOf([...taken]).filter((path) => forced.has(path))]),
      });
      await write(store, targetIn(worktree, "folder"), [...taken], "written").catch((error: unknown) => {
        throw new Error(`its changes could not be written here: ${errorText(Object(error).cause ?? error)}`);
      });
      for (const { path } of changes) this.#leftThere.delete(path);
      for (const path of unsafe.filter(isInWorktree))
        this.#leftThere.set(path, stampOf(inspect(worktree.folder, path)));
      [this.#tree, this.#fetched] = [tree, pathsOf(changes)];
      return { unsafe, undone: [...overtaken, ...pathsOf(steps.filter((step) => !taken.has(step)))], lacksHistory };
    });
  }
}
