// The small ignored files that lie among a project's own, such as `.env`. No snapshot has them, and nothing can make
// them again, so a checkpoint keeps each for the case that a command deletes it.
import { isText } from "./merge.ts";
import { type GitPath, othersIn, stampOf, statAt } from "./paths.ts";
import type { Snapshot } from "./snapshots.ts";
import { type Change, type Found, NONE, type Trees, UNREADABLE } from "./trees.ts";

const LIMIT = { files: 100, bytes: 256 << 10 };
/** To search for new ones takes about as long as a snapshot does. */
const SEARCH_EVERY_MS = 10_000;

export class LooseFiles {
  readonly #store: Trees;
  readonly #top: string;
  #paths: GitPath[] = [];
  #searchedAt = 0;
  readonly #kept = new Map<GitPath, Found>();

  constructor(store: Trees, top: string) {
    this.#store = store;
    this.#top = top;
  }

  /** Returns the deletions of text files since the last call, and keeps those that have changed. */
  async follow({ files }: Snapshot): Promise<Change[]> {
    const top = this.#top;
    const gone = [...this.#kept].filter(([path]) => !statAt(top, path));
    for (const [path] of gone) this.#kept.delete(path);
    const isLoose = (path: GitPath, stats = statAt(top, path)): boolean =>
      Boolean(stats?.isFile() && stats.size <= LIMIT.bytes) && !files.has(path);
    if (Date.now() - this.#searchedAt > SEARCH_EVERY_MS) {
      const depthOf = (path: GitPath): number => path.split("/").length;
      const all = othersIn(top, files).filter((path) => isLoose(path));
      [this.#paths, this.#searchedAt] = [all.sort((a, b) => depthOf(a) - depthOf(b)).slice(0, LIMIT.files), Date.now()];
    }
    for (const path of this.#kept.keys()) if (!isLoose(path)) this.#kept.delete(path);
    const changed = this.#paths.filter(
      (path) => isLoose(path) && stampOf(statAt(top, path)) !== this.#kept.get(path)?.stamp,
    );
    const found = await this.#store.find(top, changed);
    for (const path of changed)
      if (![NONE, UNREADABLE].includes(found(path).version)) this.#kept.set(path, found(path));

    const deletions: Change[] = [];
    for await (const [[path, { version, permissions }], [file]] of this.#store.load(gone, ([, last]) => [last.version]))
      if (file && isText(file)) deletions.push({ path, from: version, to: NONE, permissions, isIgnored: true });
    return deletions;
  }
}
