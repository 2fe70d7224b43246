// Keeps a machine's copy of a worktree in step with the worktree. Between commands, both sides' indexes hold one tree.
// So a change that is not written here is undone there by the next `send`.
import { relative } from "node:path";
import type { Worktree } from "../../core/spec.ts";
import type { Copy } from "../worktree/copy.ts";
import { refused } from "../worktree/git.ts";
import { type GitPath, gitPath, inspect, parents } from "../worktree/paths.ts";
import { look } from "../worktree/scan.ts";
import { type FarRefs, type MachineHistory, tipsOf } from "../worktree/state.ts";
import { noteWritten, writtenIn } from "../worktree/store.ts";
import { isInWorktree, sortArrivals, writeArrivals } from "./arrivals.ts";
import { historyFor, keepHistory, sameRefs } from "./far-history.ts";
import type { FarSide } from "./far-side.ts";
import { begin, nearSide } from "./near-side.ts";
import { adoptSetUp } from "./set-up-output.ts";
import {
  type Change,
  changesBetween,
  deltaBetween,
  putStandIns,
  setInIndex,
  type Side,
  snapshot,
  unpacking,
} from "./snapshots.ts";

export interface Locked {
  /** Does a job while nothing else of ours reads or writes the worktree's folder. */
  inFolder<Result>(job: () => Promise<Result>): Promise<Result>;
  inCopy<Result>(job: (copy: Copy) => Promise<Result>): Promise<Result>;
}

/** What a fetch did not bring here. */
export interface Omissions {
  /** They would lead out of the worktree, or into a `.git`. They stay there. */
  unsafe: GitPath[];
  /** The worktree's version takes their place there. */
  undone: GitPath[];
  /** The commits, branches and stash there have changed, and could not be kept. */
  lacksHistory: boolean;
}

export class Mirror {
  readonly #worktree: Worktree;
  readonly #agent: string;
  readonly #locked: Locked;
  readonly #gitDir: string;
  readonly #near: Side;
  readonly #far: FarSide;
  #tree = "";
  /** The files in `#tree`. */
  #paths = new Set<GitPath>();
  /** The last fetch's. One that has left the tree must be sent again even if git ignores it. */
  #undone: GitPath[] = [];
  /** What was not let in, with how that path looked here. It stays there until something is put in its place here. */
  readonly #leftThere = new Map<GitPath, string>();
  /** As the worktree's ref has it. */
  #history = historyFor(undefined, {});
  /** As they were after the last command. */
  #refs: FarRefs = this.#history;

  /** `gitDir` is where our own git directory goes on this computer. */
  constructor(worktree: Worktree, agent: string, locked: Locked, gitDir: string, far: FarSide) {
    this.#worktree = worktree;
    this.#agent = agent;
    this.#locked = locked;
    this.#gitDir = gitDir;
    this.#near = nearSide(worktree.folder, gitDir);
    this.#far = far;
  }

  async fill(): Promise<void> {
    const start = await this.#locked.inCopy((copy) => begin(copy, this.#agent, this.#gitDir));
    await this.#far.fill(start);
    this.#tree = start.tree;
    this.#paths = new Set(start.paths);
    this.#refs = this.#history = start.history;
  }

  #stampOf(path: GitPath): string {
    const stats = inspect(this.#worktree.folder, path);
    return stats ? `${stats.ino} ${stats.ctimeMs}` : "";
  }

  #advance(tree: string, changes: Change[]): void {
    this.#tree = tree;
    for (const { path, to } of changes) {
      if (to) this.#paths.add(path);
      else this.#paths.delete(path);
    }
  }

  /** `written` are named from the top of the worktree, and are sent even if git ignores them. */
  async send(written: string[]): Promise<void> {
    const { folder, links } = this.#worktree;
    const [near, last] = [this.#near, this.#tree];
    for (const [path, stamp] of this.#leftThere) if (this.#stampOf(path) !== stamp) this.#leftThere.delete(path);
    const named = [...writtenIn(folder), ...written.map(gitPath), ...this.#undone.splice(0)];
    const isLacking = (path: GitPath): boolean =>
      !this.#paths.has(path) && isInWorktree(path) && !links.map(gitPath).includes(path);
    const found = [...(await look(folder, named.filter(isLacking)))];
    const also = found.flatMap(([path, stats]) => (stats.isDirectory() ? [] : [path]));
    const tree = await this.#locked.inFolder(() => snapshot(near, last, { also, except: this.#leftThere }));
    if (tree === last) return;
    const delta = await deltaBetween(near, last, tree);
    await this.#far.take(delta);
    this.#advance(tree, delta.changes);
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
    await this.#locked.inCopy(keep).catch(refused);
    return this.#history === history;
  }

  /** Those of these files that the tree lacks, and could have without losing a file or a folder in their way. */
  #missingFromTree(paths: GitPath[]): GitPath[] {
    const missing = paths.filter((path) => !this.#paths.has(path) && isInWorktree(path));
    const folders = new Set(missing.length ? [...this.#paths].flatMap(parents) : []);
    return missing.filter((path) => !folders.has(path) && !parents(path).some((parent) => this.#paths.has(parent)));
  }

  async fetch(isSetUp: boolean): Promise<Omissions> {
    const { folder, cwd } = this.#worktree;
    const [near, far, last] = [this.#near, this.#far, this.#tree];
    const { refs, trackedIgnored } = await far.readAgentsGit();
    // Before the files, since work that was stashed is about to leave them.
    const lacksHistory = !(await this.#keepHistory(refs));
    const forced = new Set(this.#missingFromTree(trackedIgnored));
    await putStandIns(far, last, [...forced]);
    const tree = await snapshot(far, last);
    if (tree === last && !isSetUp) return { unsafe: [], undone: [], lacksHistory };
    const { pack } = await deltaBetween(far, last, tree);
    await near.git(unpacking(pack), pack);
    // Read from the objects, which git has checked, and not taken on the far side's word.
    const changes = await changesBetween(near, last, tree);
    const write = async (ofSetUp?: Copy): Promise<Pick<Omissions, "unsafe" | "undone">> => {
      const { steps, unsafe, overtaken } = await sortArrivals(folder, this.#gitDir, changes);
      // Both notes come first, so that after a crash each file still counts as what it is.
      const taken = new Set(ofSetUp ? await adoptSetUp(ofSetUp, steps) : steps);
      noteWritten(
        folder,
        [...taken].map(({ path }) => path).filter((path) => forced.has(path)),
      );
      await writeArrivals(folder, [...taken], gitPath(relative(folder, cwd)));
      return { unsafe, undone: [...overtaken, ...steps.filter((step) => !taken.has(step)).map(({ path }) => path)] };
    };
    const { unsafe, undone } = await (isSetUp ? this.#locked.inCopy(write) : this.#locked.inFolder(write));
    const inside = changes.filter(({ path }) => isInWorktree(path));
    await setInIndex(near, tree, inside);
    for (const { path } of inside) this.#leftThere.delete(path);
    for (const path of unsafe.filter(isInWorktree)) this.#leftThere.set(path, this.#stampOf(path));
    this.#undone = [...undone];
    this.#advance(tree, inside);
    return { unsafe, undone, lacksHistory };
  }
}
