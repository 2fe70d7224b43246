// Keeps a machine's copy of a worktree in step with the worktree. Between commands, both sides' indexes hold one tree.
import { relative } from "node:path";
import type { Worktree } from "../../core/spec.ts";
import type { Copy } from "../worktree/copy.ts";
import { type GitPath, gitPath, inspect } from "../worktree/paths.ts";
import { look } from "../worktree/scan.ts";
import { baseOf, writeManifest, writtenIn } from "../worktree/store.ts";
import { type Arrivals, isInWorktree, sortArrivals, writeArrivals } from "./arrivals.ts";
import type { FarSide } from "./far-side.ts";
import { begin, nearSide } from "./near-side.ts";
import { type Change, changesBetween, deltaBetween, setInIndex, type Side, snapshot, unpacking } from "./snapshots.ts";

export interface Locked {
  /** Does a job while nothing else of ours reads or writes the worktree's folder. */
  inFolder<Result>(job: () => Promise<Result>): Promise<Result>;
  inCopy<Result>(job: (copy: Copy) => Promise<Result>): Promise<Result>;
}

/** What set-up writes is part of the start, unless it is in a file that the agent had changed. */
function noteGenerated({ worktree, manifest }: Copy, changes: Change[]): void {
  if (!manifest) return;
  for (const { path, from, to } of changes) if (from === baseOf(manifest, path)) manifest.generated.set(path, to);
  writeManifest(worktree.folder, manifest);
}

export class Mirror {
  readonly #worktree: Worktree;
  readonly #locked: Locked;
  readonly #gitDir: string;
  readonly #near: Side;
  readonly #far: FarSide;
  #tree = "";
  /** The files that the agent wrote, and that are in the index even if git ignores them. */
  #included = new Set<GitPath>();
  /** What was not let in, with how that path looked here. It stays there until something is put in its place here. */
  readonly #leftThere = new Map<GitPath, string>();

  /** `gitDir` is where our own git directory goes on this computer. */
  constructor(worktree: Worktree, locked: Locked, gitDir: string, far: FarSide) {
    this.#worktree = worktree;
    this.#locked = locked;
    this.#gitDir = gitDir;
    this.#near = nearSide(worktree.folder, gitDir);
    this.#far = far;
  }

  async fill(): Promise<void> {
    const start = await this.#locked.inCopy((copy) => begin(copy, this.#gitDir));
    await this.#far.fill(start);
    this.#tree = start.tree;
  }

  #stampOf(path: GitPath): string {
    const stats = inspect(this.#worktree.folder, path);
    return stats ? `${stats.ino} ${stats.ctimeMs}` : "";
  }

  /** `written` are named from the top of the worktree. */
  async send(written: string[]): Promise<void> {
    const { folder, links } = this.#worktree;
    const [near, last] = [this.#near, this.#tree];
    for (const [path, stamp] of this.#leftThere) if (this.#stampOf(path) !== stamp) this.#leftThere.delete(path);
    const named = [...writtenIn(folder), ...written.map(gitPath)];
    const isOwn = (path: GitPath): boolean => isInWorktree(path) && !links.map(gitPath).includes(path);
    const present = [...(await look(folder, named.filter(isOwn)))].filter(([, stats]) => !stats.isDirectory());
    const also = present.map(([path]) => path).filter((path) => !this.#included.has(path));
    this.#included = new Set(present.map(([path]) => path));
    const tree = await this.#locked.inFolder(() => snapshot(near, last, { also, except: this.#leftThere }));
    if (tree !== last) await this.#far.take(await deltaBetween(near, last, tree));
    this.#tree = tree;
  }

  /** Returns what was not written here. */
  async fetch(isSetUp: boolean): Promise<Omit<Arrivals, "steps">> {
    const { folder, cwd } = this.#worktree;
    const [near, last] = [this.#near, this.#tree];
    const tree = await snapshot(this.#far, last);
    if (tree === last) return { unsafe: [], overtaken: [] };
    const { pack } = await deltaBetween(this.#far, last, tree);
    await near.git(unpacking(pack), pack);
    // Read from the objects, which git has checked, and not taken on the far side's word.
    const changes = await changesBetween(near, last, tree);
    const write = async (copy?: Copy): Promise<Arrivals> => {
      const arrivals = await sortArrivals(folder, this.#gitDir, changes);
      const coming = new Set(arrivals.steps.map(({ path }) => path));
      const generated = changes.filter(({ path }) => coming.has(path));
      // First, so that no crash leaves these files looking like the agent's.
      if (copy) noteGenerated(copy, generated);
      await writeArrivals(folder, arrivals.steps, gitPath(relative(folder, cwd)));
      return arrivals;
    };
    const { unsafe, overtaken } = await (isSetUp ? this.#locked.inCopy(write) : this.#locked.inFolder(write));
    const inside = changes.filter(({ path }) => isInWorktree(path));
    await setInIndex(near, tree, inside);
    for (const { path } of inside) for (const known of [this.#included, this.#leftThere]) known.delete(path);
    for (const path of unsafe.filter(isInWorktree)) this.#leftThere.set(path, this.#stampOf(path));
    this.#tree = tree;
    return { unsafe, overtaken };
  }
}
