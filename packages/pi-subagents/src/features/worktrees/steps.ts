// The `Steps` port: finds the checkpoints of the folder that an agent works in, and speaks of files by absolute paths.
import { hash } from "node:crypto";
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isInside } from "../../base/paths.ts";
import { holderOf } from "../../base/process-lock.ts";
import type { SavedWork, Stepper, Steps } from "../../engine/ports.ts";
import { Checkpoints, netOf } from "./checkpoints.ts";
import { ownerOf } from "./copy.ts";
import { type Checkout, locate } from "./git.ts";
import { type GitPath, gitPath, namesIn, readable } from "./paths.ts";
import { originOf } from "./plan.ts";
import { noteToolEdits } from "./save.ts";
import { Sightings } from "./sightings.ts";
import { StepLog, stepsFileIn } from "./step-log.ts";
import { linesIn, type Store } from "./store.ts";
import { pathsOf } from "./trees.ts";

const real = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(real(dirname(path)), basename(path));

/** Those of the files that are in the checkout, named from its top. */
export const filesIn = (top: string, files: string[]): GitPath[] =>
  files
    .filter((file) => isInside(file, top))
    .map((file) => gitPath(relative(top, file)))
    .filter((path) => path && !/(^|\/)\.git(\/|$)/i.test(path));

/** The logs that a store has. */
export const logsIn = (store: Store): SavedWork[] =>
  (namesIn(store.dir, "steps") ?? []).map((name) => {
    const folder = join(store.dir, "steps", name);
    const [, session = ""] = /^(".*")$/.exec(linesIn(stepsFileIn(folder))[0] ?? "") ?? [];
    const known = [session && (JSON.parse(session) as string)].find((each) => each && existsSync(each));
    const at = statSync(stepsFileIn(folder), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return { id: `steps/${name}`, store: store.dir, session: known, isHeld: Boolean(holderOf(folder)), files: [], at };
  });

export class SharedFolders implements Steps {
  readonly #storeOf: (checkout: Checkout) => Store;
  /** By folder: its checkout, or nothing if it is in none. */
  readonly #checkouts = new Map<string, Promise<Checkout | undefined>>();
  readonly #checkpoints = new Map<string, Checkpoints>();
  readonly #sightings = new Sightings();
  /** By step: what ends it. `current` are the files that its agent had seen as they were. */
  readonly #open = new Map<string, { agent: string; checkpoints?: Checkpoints; current: string[]; files?: string[] }>();

  constructor(storeOf: (checkout: Checkout) => Store) {
    this.#storeOf = storeOf;
  }

  async #of({ cwd, sessionId, session }: Stepper): Promise<Checkpoints | undefined> {
    if (!this.#checkouts.has(cwd))
      this.#checkouts.set(
        cwd,
        originOf(cwd)
          .catch(() => locate(cwd))
          .catch(() => undefined),
      );
    const checkout = await this.#checkouts.get(cwd);
    // The folder may become a repository later.
    if (!checkout) return void setTimeout(() => this.#checkouts.delete(cwd), 10_000).unref();
    const [store, name] = [this.#storeOf(checkout), hash("sha1", `${sessionId} ${checkout.top}`).slice(0, 16)];
    if (!this.#checkpoints.has(name))
      this.#checkpoints.set(
        name,
        new Checkpoints(store, checkout, new StepLog(join(store.dir, "steps", name), session)),
      );
    return this.#checkpoints.get(name);
  }

  async saw(agent: string, file: string): Promise<void> {
    this.#sightings.note(agent, real(file));
  }

  readonly begin: Steps["begin"] = async (who, { id, files: given, overwrites }) => {
    const [{ agent, ownsCopy }, files] = [who, given?.map(real)];
    const stale = overwrites ? files?.find((file) => this.#sightings.isStale(agent, file)) : undefined;
    if (stale) return stale;
    const current = files?.filter((file) => !this.#sightings.isStale(agent, file)) ?? this.#sightings.current(agent);
    // All that changes in a copy is its owner's, and is found when the copy is saved.
    const checkpoints = ownsCopy && !files ? undefined : await this.#of(who);
    this.#open.set(id, { agent, checkpoints, current, files });
    if (files) await checkpoints?.beginWrite(id, filesIn(checkpoints.checkout.top, files), true);
    else await checkpoints?.beginCommand(agent, id);
    return undefined;
  };

  readonly end: Steps["end"] = async ({ agent, ownsCopy }, id) => {
    const { checkpoints, current = [], files } = this.#open.get(id) ?? {};
    this.#open.delete(id);
    const { changes = [], lost = [] } = (await checkpoints?.end(id, ownsCopy ? undefined : agent)) ?? {};
    const top = checkpoints?.checkout.top ?? "";
    const absolute = (paths: GitPath[]): string[] => paths.map((path) => join(top, readable(path)));
    if (files && changes.length && ownerOf(top)) noteToolEdits(top, changes);
    if (files) for (const file of current) this.#sightings.note(agent, file);
    else this.#sightings.renew(agent, current);
    for (const file of files ?? absolute(pathsOf(changes))) this.#sightings.overtake(agent, file);
    if (!checkpoints || ownsCopy || !changes.length) return { changed: [], restored: [], lost: [] };
    const { log } = checkpoints;
    const left = new Set(pathsOf(netOf(log.changesAt(log.groupsOf(agent).flat()))));
    const [changed, restored] = [true, false].map((isLeft) =>
      absolute(pathsOf(changes).filter((path) => left.has(path) === isLeft)),
    );
    return { changed: changed ?? [], restored: restored ?? [], lost: absolute(lost) };
  };

  openStepsOf(agent: string): string[] {
    return [...this.#open].flatMap(([id, step]) => (step.agent === agent ? id : []));
  }

  /** Runs a job of root's or ours that writes these files, so that no agent's command is taken for their author. */
  async apart<Result>(files: string[], job: () => Promise<Result>): Promise<Result> {
    const id = crypto.randomUUID();
    const busy = [...new Set([...this.#open.values()].flatMap(({ checkpoints }) => checkpoints ?? []))];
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
    const checkpoints = await this.#of(who);
    return checkpoints ? this.#storeOf(checkpoints.checkout).patch(await checkpoints.changesOf(who.agent)) : "";
  }
}
