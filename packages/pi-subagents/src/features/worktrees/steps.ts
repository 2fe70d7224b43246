// The `Steps` port, for agents that share a folder: it refuses a write over changes that the agent has not seen, and
// hands each step to the folder's checkpoints. It speaks of files by absolute paths, and loads the checkpoints only on
// first use.
import { hash, randomUUID } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { type GitPath, gitPath, readable, stampOf } from "../../base/git-paths.ts";
import { isInside, real } from "../../base/paths.ts";
import type { Checkpoints } from "./checkpoints.ts";
import type { Stepper, Steps } from "./types.ts";

/** A larger file is known only by its stamp. */
const MAX_READ_BYTES = 8 << 20;

interface Sighting {
  stamp: string;
  /** A hash of the content. A file that was only touched, or made again, is still the one that was seen. */
  digest: string;
  /** Another agent, or root, has written it since. */
  isOvertaken?: boolean;
}

/** Looks at a file. Undefined if it is gone or cannot be read: nothing is lost by writing it. */
function sight(file: string, last?: Sighting): Sighting | undefined {
  try {
    const stats = statSync(file);
    const stamp = stampOf(stats);
    if (stamp === last?.stamp) return last;
    return { stamp, digest: stats.isFile() && stats.size <= MAX_READ_BYTES ? hash("sha1", readFileSync(file)) : stamp };
  } catch {
    return undefined;
  }
}

/** What each agent last saw of the files that it has read or written, so that it does not write over what it has not seen. */
class Sightings {
  /** By agent, then by absolute path. */
  readonly #seen = new Map<string, Map<string, Sighting>>();

  remember(agent: string, file: string): void {
    const [own, now] = [this.#seen.get(agent) ?? new Map<string, Sighting>(), sight(file)];
    this.#seen.set(agent, own);
    if (now) own.set(file, now);
    else own.delete(file);
  }

  isStale(agent: string, file: string): boolean {
    const last = this.#seen.get(agent)?.get(file);
    const now = last && sight(file, last);
    return now !== undefined && now.digest !== last?.digest;
  }

  /** The files that are as the agent last saw them. What its own command then does to those, it knows of. */
  current(agent: string): string[] {
    return [...(this.#seen.get(agent)?.keys() ?? [])].filter((file) => !this.isStale(agent, file));
  }

  /** `author` has changed the file, which no command of another agent's that is running can now claim. */
  overtake(author: string, file: string): void {
    for (const [agent, own] of this.#seen) {
      const last = agent !== author && own.get(file);
      if (last) last.isOvertaken = true;
    }
  }

  /** Remembers the files as they are now, unless somebody else is known to have written them. */
  renew(agent: string, files: string[]): void {
    for (const file of files) {
      const last = this.#seen.get(agent)?.get(file);
      if (last && !last.isOvertaken && sight(file, last) !== last) this.remember(agent, file);
    }
  }
}

const isInRepository = (folder: string): boolean =>
  existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));

/** Those of the files that are in the checkout, named from its top. */
export const filesIn = (top: string, files: string[]): GitPath[] =>
  files
    .filter((file) => isInside(file, top))
    .map((file) => gitPath(relative(top, file)))
    .filter((path) => path && !/(^|\/)\.git(\/|$)/i.test(path));

export class SharedFolders implements Steps {
  readonly #checkpointsOf: (who: Stepper) => Promise<Checkpoints | undefined>;
  readonly #used = new Set<Checkpoints>();
  readonly #sightings = new Sightings();
  /** The open steps, by id. `current` are the files that were, at the step's start, as its agent had last seen them. */
  readonly #open = new Map<
    string,
    { agent: string; begun: Promise<Checkpoints | undefined>; current: string[]; files?: string[] }
  >();

  constructor(checkpointsOf: (who: Stepper) => Promise<Checkpoints | undefined>) {
    this.#checkpointsOf = checkpointsOf;
  }

  /** The checkpoints of an agent's folder. Outside a repository, no git is run and no more is loaded. */
  async #of(who: Stepper): Promise<Checkpoints | undefined> {
    return isInRepository(who.cwd) ? this.#checkpointsOf(who) : undefined;
  }

  async saw(agent: string, file: string): Promise<void> {
    this.#sightings.remember(agent, real(file));
  }

  readonly begin: Steps["begin"] = async (who, { id, files: given, overwrites }) => {
    const [{ agent, ownsCopy }, files] = [who, given?.map(real)];
    const stale = overwrites ? files?.find((file) => this.#sightings.isStale(agent, file)) : undefined;
    if (stale) return stale;
    const current = files?.filter((file) => !this.#sightings.isStale(agent, file)) ?? this.#sightings.current(agent);
    const begin = async (): Promise<Checkpoints | undefined> => {
      // All that changes in a copy is its owner's, and is found when the copy is saved.
      const checkpoints = ownsCopy && !files ? undefined : await this.#of(who);
      if (checkpoints) this.#used.add(checkpoints);
      if (files) await checkpoints?.beginWrite(id, filesIn(checkpoints.checkout.top, files), true);
      else await checkpoints?.beginCommand(agent, id);
      return checkpoints;
    };
    const begun = begin();
    this.#open.set(id, { agent, begun, current, files });
    await begun;
    return undefined;
  };

  readonly end: Steps["end"] = async ({ agent, ownsCopy }, id) => {
    const { begun, current = [], files } = this.#open.get(id) ?? {};
    this.#open.delete(id);
    const checkpoints = await begun?.catch(() => undefined);
    const outcome = await checkpoints?.end(id, ownsCopy ? undefined : agent);
    const absolute = (paths: GitPath[] = []): string[] =>
      paths.map((path) => join(checkpoints?.checkout.top ?? "", readable(path)));
    const [changed, restored] = [absolute(outcome?.changed), absolute(outcome?.restored)];
    if (files) for (const file of current) this.#sightings.remember(agent, file);
    else this.#sightings.renew(agent, current);
    for (const file of files ?? [...changed, ...restored]) this.#sightings.overtake(agent, file);
    return {
      changed,
      restored,
      lost: absolute(outcome?.lost),
      unsaved: absolute(outcome?.unsaved),
      hasLostIgnored: outcome?.hasLostIgnored,
    };
  };

  openStepsOf(agent: string): string[] {
    return [...this.#open].flatMap(([id, step]) => (step.agent === agent ? id : []));
  }

  /** Runs a job of root's or ours that writes these files, so that no agent's command is taken for their author. */
  async apart<Result>(files: string[], job: () => Promise<Result>): Promise<Result> {
    const id = randomUUID();
    const busy = this.#open.size ? [...this.#used] : [];
    for (const each of busy) await each.beginWrite(id, filesIn(each.checkout.top, files), false).catch(() => undefined);
    try {
      return await job();
    } finally {
      for (const file of files) this.#sightings.overtake("", file);
      for (const each of busy) await each.end(id).catch(() => undefined);
    }
  }

  async #settle(
    who: Stepper,
    how: (checkpoints: Checkpoints, keep: GitPath) => Promise<GitPath[] | undefined>,
  ): Promise<string[] | undefined> {
    const checkpoints = await this.#of(who);
    if (!checkpoints) return undefined;
    const { top } = checkpoints.checkout;
    return (await how(checkpoints, gitPath(relative(top, real(who.cwd)))))?.map((path) => join(top, readable(path)));
  }

  readonly undo: Steps["undo"] = (who, isDiscard) =>
    this.#settle(who, (each, keep) => each.undo(who.agent, isDiscard, keep));

  readonly accept: Steps["accept"] = (who, isUndone) =>
    this.#settle(who, (each, keep) => each.accept(who.agent, isUndone, keep));

  async diff(who: Stepper): Promise<string> {
    return (await (await this.#of(who))?.diff(who.agent)) ?? "";
  }
}
