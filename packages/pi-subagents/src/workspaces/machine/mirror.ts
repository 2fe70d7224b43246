// Keeps a machine's copy of a worktree in step with the worktree. Each `send` makes the files there what they are here,
// so a change that is not written here is undone there by the next.
import { errorText } from "../../base/text.ts";
import { type Copy, record, targetIn } from "../../features/worktrees/copy.ts";
import { refused, unpacking } from "../../features/worktrees/git.ts";
import { IgnoredFiles } from "../../features/worktrees/ignored.ts";
import { foldersOf, type GitPath, gitPath, inspect, parents, sorted, stampOf } from "../../features/worktrees/paths.ts";
import { save, snapshotOf } from "../../features/worktrees/save.ts";
import { adopt } from "../../features/worktrees/set-up.ts";
import { type FarRefs, type MachineHistory, tipsOf } from "../../features/worktrees/state.ts";
import { type Change, NONE, pathsOf, type Versions } from "../../features/worktrees/trees.ts";
import { write } from "../../features/worktrees/write.ts";
import { isInWorktree, sortArrivals } from "./arrivals.ts";
import { historyFor, keepHistory, sameRefs } from "./far-history.ts";
import type { FarSide } from "./far-side.ts";
import { begin } from "./near-side.ts";
import { deltaBetween, putStandIns, snapshot } from "./transfer.ts";

/** Does a job while nothing else of ours reads or writes the worktree's folder. */
export type InCopy = <Result>(job: (copy: Copy) => Promise<Result>) => Promise<Result>;

/** What a fetch did not bring here. */
export interface Omissions {
  /** They would lead out of the worktree, or into a `.git`. They stay there. */
  unsafe: GitPath[];
  /** The worktree's version takes their place there. */
  undone: GitPath[];
  /** The commits, branches and stash there have changed, and could not be kept. */
  lacksHistory: boolean;
}

/**
 * Set-up runs in every placement, on the agent's files, so that the dependencies fit them. What it writes counts as part
 * of the start only once for each folder. Later it may stem from the agent's edits, or overwrite them. Returns the steps
 * that count. The others must not be taken.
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
function missingFrom(files: Versions, paths: GitPath[]): GitPath[] {
  const missing = paths.filter((path) => !files.has(path) && isInWorktree(path));
  const folders = foldersOf(missing.length ? files.keys() : []);
  return missing.filter((path) => !folders.has(path) && !parents(path).some((parent) => files.has(parent)));
}

export class Mirror {
  readonly #agent: string;
  readonly #inCopy: InCopy;
  readonly #far: FarSide;
  /** The files on the machine. */
  #tree = "";
  /** What the last fetch changed or refused. It must not leave the tree merely because git ignores it here. */
  #fetched: GitPath[] = [];
  /** What was not let in, with how that path looked here. It stays there until something is put in its place here. */
  readonly #leftThere = new Map<GitPath, string>();
  /** As the store has it. */
  #history = historyFor(undefined, {});
  /** As they were after the last command. */
  #refs: FarRefs = this.#history;

  constructor(agent: string, inCopy: InCopy, far: FarSide) {
    this.#agent = agent;
    this.#inCopy = inCopy;
    this.#far = far;
  }

  async fill(): Promise<void> {
    const start = await this.#inCopy((copy) => begin(copy, this.#agent));
    await this.#far.fill(start);
    this.#tree = start.tree;
    this.#refs = this.#history = start.history;
  }

  /** `written` are named from the top of the worktree, and are sent even if git ignores them. */
  async send(written: string[]): Promise<void> {
    const delta = await this.#inCopy(async (copy) => {
      const [{ worktree, store }, last] = [copy, this.#tree];
      const { folder, links } = worktree;
      for (const [path, stamp] of this.#leftThere)
        if (stampOf(inspect(folder, path)) !== stamp) this.#leftThere.delete(path);
      const also = [...written.map(gitPath), ...this.#fetched.splice(0)].filter(
        (path) => isInWorktree(path) && !links.map(gitPath).includes(path),
      );
      const here = await snapshotOf(copy, IgnoredFiles.of(folder), also);
      const staying = [...this.#leftThere.keys(), ...here.passedOver];
      const there = await store.read(staying.length ? last : undefined);
      const tree = await store.edit(
        here.tree,
        staying.map((path) => ({ path, to: there.get(path) ?? NONE })),
      );
      return tree === last ? undefined : deltaBetween({ git: (args, input) => store.git(args, { input }) }, last, tree);
    });
    if (!delta) return;
    await this.#far.take(delta);
    this.#tree = delta.tree;
  }

  /** Returns whether that worked. */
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
    // Before the files, since work that was stashed is about to leave them.
    const lacksHistory = !(await this.#keepHistory(refs));
    const files = trackedIgnored.length ? await this.#inCopy(({ store }) => store.read(last)) : new Map();
    const forced = new Set(missingFrom(files, trackedIgnored));
    await putStandIns(far, last, [...forced]);
    const tree = await snapshot(far, last);
    if (tree === last && !isSetUp) return { unsafe: [], undone: [], lacksHistory };
    const { pack } = await deltaBetween(far, last, tree);
    return this.#inCopy(async (copy) => {
      const { worktree, store } = copy;
      await store.git(unpacking(pack), { input: pack });
      // Read from the objects, which git has checked, and not taken on the far side's word.
      const changes = await store.diff(last, tree);
      const { steps, unsafe, overtaken } = await sortArrivals(copy, changes);
      // Both notes come first, so that after a crash each file still counts as what it is.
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
