// The `Steps` port: finds the checkpoints of the folder that an agent works in, and speaks of files by absolute paths.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isInside, real } from "../../base/paths.ts";
import type { Stepper, Steps } from "../../engine/ports.ts";
import type { Checkpoints } from "./checkpoints.ts";
import { type GitPath, gitPath, readable } from "./paths.ts";
import { Sightings } from "./sightings.ts";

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
  /** By step: what ends it. `current` are the files that its agent had seen as they were. */
  readonly #open = new Map<
    string,
    { agent: string; begun: Promise<Checkpoints | undefined>; current: string[]; files?: string[] }
  >();

  constructor(checkpointsOf: (who: Stepper) => Promise<Checkpoints | undefined>) {
    this.#checkpointsOf = checkpointsOf;
  }

  /** Outside git, no git is run and no more is loaded. */
  async #of(who: Stepper): Promise<Checkpoints | undefined> {
    return isInRepository(who.cwd) ? this.#checkpointsOf(who) : undefined;
  }

  async saw(agent: string, file: string): Promise<void> {
    this.#sightings.note(agent, real(file));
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
    if (files) for (const file of current) this.#sightings.note(agent, file);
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
