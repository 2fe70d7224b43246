// The small ignored text files that lie among a project's own, such as `.env`. No snapshot has them, and nothing can make
// them again, so a checkpoint keeps each for the case that a command deletes it.
import { readFileSync } from "node:fs";
import { type GitPath, onDisk, othersIn, stampOf, statAt, walk } from "../../base/git-paths.ts";
import type { Snapshot } from "./snapshots.ts";
import { attempt } from "./store.ts";
import { type Change, type Found, NONE, type Trees, UNREADABLE } from "./trees.ts";

/** A folder with more than `inFolder` names in it is taken for dependencies or build output. */
const LIMIT = { files: 100, bytes: 256 << 10, inFolder: 20 };
/** To search for new files takes about as long as a snapshot does. */
const SEARCH_EVERY_MS = 10_000;

const depthOf = (path: GitPath): number => path.split("/").length;

export class LooseFiles {
  readonly #store: Trees;
  readonly #top: string;
  #paths = new Set<GitPath>();
  #searched = { at: 0, stamp: "" };
  readonly #kept = new Map<GitPath, Found>();
  /** The stamp of each file that has been found to be binary, so that no search reads it again. */
  readonly #binary = new Map<GitPath, string>();

  constructor(store: Trees, top: string) {
    this.#store = store;
    this.#top = top;
  }

  #isLoose(path: GitPath, { files }: Snapshot): boolean {
    const stats = statAt(this.#top, path);
    if (!stats?.isFile() || stats.size > LIMIT.bytes || files.has(path)) return false;
    const stamp = stampOf(stats);
    if (stamp !== this.#kept.get(path)?.stamp && stamp !== this.#binary.get(path))
      attempt(() => readFileSync(onDisk(this.#top, path)).includes(0) && this.#binary.set(path, stamp));
    return stamp !== this.#binary.get(path);
  }

  #namesAt(other: GitPath): GitPath[] {
    const names: GitPath[] = [];
    for (const [path] of walk(this.#top, other)) if (names.push(path) > LIMIT.inFolder + 1) return [];
    return names;
  }

  #search(snapshot: Snapshot): Set<GitPath> {
    const all = othersIn(this.#top, snapshot.files).flatMap((other) => this.#namesAt(other));
    const found = new Set<GitPath>();
    for (const path of all.sort((a, b) => depthOf(a) - depthOf(b)))
      if (found.size < LIMIT.files && this.#isLoose(path, snapshot)) found.add(path);
    return found;
  }

  /** Returns the deletions since the last call, and keeps the files that have changed. */
  async follow(snapshot: Snapshot): Promise<Change[]> {
    const top = this.#top;
    const gone = [...this.#kept].filter(([path]) => !statAt(top, path));
    // A new name at the top, where most such files are, does not wait for the next search.
    const stamp = stampOf(statAt(top, ""));
    if (Date.now() - this.#searched.at > SEARCH_EVERY_MS || stamp !== this.#searched.stamp)
      [this.#paths, this.#searched] = [this.#search(snapshot), { at: Date.now(), stamp }];
    const loose = new Set([...this.#paths].filter((path) => this.#isLoose(path, snapshot)));
    for (const path of this.#kept.keys()) if (!loose.has(path)) this.#kept.delete(path);
    const changed = [...loose].filter((path) => stampOf(statAt(top, path)) !== this.#kept.get(path)?.stamp);
    const found = await this.#store.find(top, changed);
    for (const path of changed)
      if (![NONE, UNREADABLE].includes(found(path).version)) this.#kept.set(path, found(path));
    return gone.map(([path, { version, permissions }]) => ({
      path,
      from: version,
      to: NONE,
      permissions,
      isIgnored: true,
    }));
  }
}
