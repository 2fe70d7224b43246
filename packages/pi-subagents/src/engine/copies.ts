// Keeps a worktree's folder there while somebody needs it, and no longer. changes.ts decides about what is in it.
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { parentOf } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { isInside } from "../base/paths.ts";
import { errorText } from "../base/text.ts";
import type { Worktree } from "../core/spec.ts";
import {
  type Agent,
  agentAt,
  ancestors,
  descendants,
  hasUnapplied,
  isUnfinished,
  type State,
  worktreeOwner,
} from "../core/state.ts";
import { leftOut } from "../core/worktree-text.ts";
import { isGuarded } from "../policy/extensions.ts";
import type { EngineContext } from "./context.ts";
import type { Saved } from "./ports.ts";
import { sandboxForSetUp, sandboxOf } from "./sandbox.ts";

/** How many names of a list the journal keeps. */
const NAMES_KEPT = 12;

function firstOf(names: string[]): string[] | undefined {
  const more = names.length - NAMES_KEPT;
  return names.length ? [...names.slice(0, NAMES_KEPT), ...(more > 0 ? [`${more} others`] : [])] : undefined;
}

/** The folder that root or an agent works in. */
export function cwdOf(engine: EngineContext, path: string): string {
  const spec = engine.state.agents.get(path)?.spec;
  return spec ? (spec.worktree?.cwd ?? join(cwdOf(engine, parentOf(path)), spec.cwd ?? "")) : engine.config.place.cwd;
}

/** The owner of the worktree that `path` works in, then the owner of the one that it was made from, and so on. */
export const ownersFrom = (state: State, path: string): Agent[] =>
  [state.agents.get(path), ...ancestors(state, path)].filter((agent): agent is Agent => Boolean(agent?.spec.worktree));

/** A file that the agent wrote, named from the top of its worktree or else from root's folder. One outside is absolute. */
export function fileName(engine: EngineContext, { path }: Agent, file: string): string {
  const top = worktreeOwner(engine.state, path)?.spec.worktree?.folder ?? engine.config.place.cwd;
  const absolute = resolve(cwdOf(engine, path), file);
  return isInside(absolute, top) ? relative(top, absolute).replaceAll(sep, "/") : absolute;
}

/** The files in its worktree that file tools have written. */
export const writtenInside = (owner: Agent): string[] => [...owner.written].filter((file) => !isAbsolute(file));

export function worktreeOf({ path, spec }: Agent): Worktree {
  if (!spec.worktree) throw new Refusal("invalid_argument", `${path} has no worktree.`);
  return spec.worktree;
}

/** Gets the command, if there is more to do than to copy the ignored files. */
type OnSetUp = (command: string | undefined) => void;

/** Whoever changes a folder holds the engine's lock on its path. Of two folders, the origin is locked first. */
export class Copies {
  /** What is being done for an agent that is not at work, in a few words. */
  readonly activity = new Map<Agent, string>();
  /** What each stopped agent has left running. */
  readonly running = new Map<Agent, string[]>();
  readonly #engine: EngineContext;
  /** The folders that this Pi has built and not yet set up. The journal still says that they are not there. */
  readonly #built = new Map<Agent, Worktree>();
  readonly #warned = new Set<string>();
  readonly #tidying = new Set<Promise<void>>();

  constructor(engine: EngineContext) {
    this.#engine = engine;
    engine.changes.add((events) => {
      for (const event of events) {
        if (event.type === "status" && !isUnfinished(event.status)) void this.tidy(agentAt(engine.state, event.path));
      }
    });
  }

  #warnOnce(text: string): void {
    if (!this.#warned.has(text)) this.#engine.ports.root.warn(text);
    this.#warned.add(text);
  }

  amend(owner: Agent, news: Partial<Worktree>): void {
    const worktree = { ...worktreeOf(owner), ...news };
    if (JSON.stringify(worktree) === JSON.stringify(worktreeOf(owner))) return;
    this.#engine.supervisor.note([{ type: "worktree", path: owner.path, worktree }]);
  }

  /** Copies the origin's files as they are now. A failure comes up again when the task starts, and ends that. */
  async build(owner: Agent): Promise<void> {
    const job = async (): Promise<unknown> => worktreeOf(owner).removed && this.#build(owner);
    await this.#engine.locks.run(worktreeOf(owner).folder, job).catch(() => undefined);
  }

  async #build(owner: Agent, isFresh = false): Promise<Worktree> {
    const { ports, config, store } = this.#engine;
    if (!worktreeOf(owner).removed) this.amend(owner, { removed: "unbuilt" });
    const { link } = config.settings.worktree;
    const options = { link, isGuarded: isGuarded(ports.root.snapshot().extensions), isFresh, session: store.folder };
    const built = this.#built.get(owner) ?? (await ports.workspaces.build(worktreeOf(owner), options));
    this.#built.set(owner, built);
    return built;
  }

  /**
   * Makes the folder if it is not there. The caller must hold its lock. Changes that were discarded or undone stay out of
   * it, unless it is made to settle them.
   */
  async ensure(
    owner: Agent,
    signal: AbortSignal,
    { onSetUp, isToSettle }: { onSetUp?: OnSetUp; isToSettle?: boolean } = {},
  ): Promise<void> {
    const { ports, config, state } = this.#engine;
    const { removed = "" } = worktreeOf(owner);
    if (!removed && (await ports.workspaces.claim(worktreeOf(owner)))) return;
    signal.throwIfAborted();
    const isFresh = !isToSettle && ["discard", "undo"].includes(removed);
    const built = await this.#build(owner, isFresh);
    this.#built.delete(owner);
    const { setup, link } = config.settings.worktree;
    // On a machine the set-up runs there, in each placement.
    const isHere = !owner.spec.machine;
    const command = (isHere && setup) || undefined;
    onSetUp?.(command);
    const copies = ownersFrom(state, owner.path).map(worktreeOf).toReversed();
    const sandbox = sandboxForSetUp(this.#engine, owner);
    const absent = await ports.workspaces.setUp(built, { withIgnored: isHere, link, command, copies, sandbox, signal });
    if (absent.length) this.#warnOnce(`A worktree of ${built.origin} ${leftOut(absent)}`);
    const turnedDown = isFresh && { aside: undefined, dropped: undefined, unapplied: undefined };
    const worktree = { ...built, ...turnedDown, absent: firstOf(absent), removed: undefined, branch: undefined };
    // What was applied or put on a branch is not waiting for a decision again.
    const settled = isFresh || ["apply", "branch"].includes(removed);
    this.#engine.supervisor.note([
      { type: "worktree", path: owner.path, worktree },
      { type: "changed", path: owner.path, files: settled ? [] : [...owner.changed], all: true },
    ]);
  }

  /** Brings back the folder that `path` works in, and those that it was made from. */
  async restore(path: string, signal: AbortSignal, onSetUp?: OnSetUp): Promise<void> {
    for (const owner of ownersFrom(this.#engine.state, path).toReversed()) {
      await this.#engine.locks.run(worktreeOf(owner).folder, () => this.ensure(owner, signal, { onSetUp }));
    }
  }

  #record(owner: Agent, { files, aside, dropped, unapplied, branches, hasLanded }: Saved): void {
    const isNews = files.join("\0") !== [...owner.changed].join("\0");
    if (isNews) this.#engine.supervisor.note([{ type: "changed", path: owner.path, files, all: true }]);
    this.amend(owner, {
      aside: firstOf(aside),
      dropped: firstOf(dropped),
      unapplied: firstOf(unapplied),
      branches: firstOf(branches),
      hasLanded: hasLanded || undefined,
    });
  }

  /** Saves the worktree and journals what it holds. The caller must hold its lock. `hasPassed` is said of the owner's check. */
  async saveHeld(owner: Agent, { hasPassed = false, withIgnored = false } = {}): Promise<Saved> {
    const saved = await this.#engine.ports.workspaces.save(worktreeOf(owner), writtenInside(owner), !withIgnored);
    this.#record(owner, saved);
    if (hasPassed) this.amend(owner, { passed: owner.spec.check && saved.digest, problem: undefined });
    return saved;
  }

  /** Makes the owner's branches in its origin's repository. No sandbox lets an agent write there. */
  async bringHome(owner: Agent): Promise<void> {
    if (!sandboxOf(this.#engine, owner.path))
      this.#record(owner, await this.#engine.ports.workspaces.bringHome(worktreeOf(owner)));
  }

  /** For an agent that has answered. Returns the files of its worktree in which uncommitted work has been put back. */
  async putBack(agent: Agent): Promise<string[]> {
    const owner = worktreeOwner(this.#engine.state, agent.path);
    // Without a shell, all that an agent removes is by a file tool. Another agent's removals are not its affair.
    const only = owner === agent ? undefined : [...agent.changed];
    if (!owner || only?.length === 0 || !this.#engine.supervisor.progressOf(agent)?.hasRunCommand) return [];
    const { workspaces } = this.#engine.ports;
    return (await this.#orWarn(owner, () => workspaces.putBack(worktreeOf(owner), only))) ?? [];
  }

  /** For an agent that has given its last answer. Saves the worktree that it works in, if any. */
  async saveForResult(agent: Agent, isAccepted: boolean): Promise<void> {
    const owner = worktreeOwner(this.#engine.state, agent.path);
    if (!owner) return;
    await this.#orWarn(owner, async () => {
      if (worktreeOf(owner).removed) return;
      await this.saveHeld(owner, { hasPassed: isAccepted && owner === agent, withIgnored: true });
      if (owner === agent) await this.bringHome(owner);
    });
  }

  /** Looks for what the agent's commands have left running. */
  async findRunning(agent: Agent): Promise<string[]> {
    const running = await this.#engine.ports.workspaces.processes.list(agent.spec.id);
    if (running.length) this.running.set(agent, running);
    else this.running.delete(agent);
    return running;
  }

  async endRunning(agent: Agent): Promise<void> {
    await this.#engine.ports.workspaces.processes.end(agent.spec.id);
    this.running.delete(agent);
  }

  #orWarn<Result>(owner: Agent, job: () => Promise<Result>): Promise<Result | undefined> {
    const { folder } = worktreeOf(owner);
    return this.#engine.locks.run(folder, job).catch((error: unknown) => {
      const text = `The changes of ${owner.path} are only in ${folder}: ${errorText(error)}`;
      this.#engine.supervisor.progressOf(owner)?.warnings.push(text);
      this.#engine.ports.root.warn(text);
      return undefined;
    });
  }

  /** The caller must hold the folder's lock. Nothing may still be running in a folder that goes to the pool. */
  async remove(owner: Agent, news: Partial<Worktree>): Promise<void> {
    this.#built.delete(owner);
    for (const member of [owner, ...descendants(owner)]) await this.endRunning(member);
    await this.#engine.ports.workspaces.remove(worktreeOf(owner));
    this.amend(owner, { problem: undefined, movedTo: undefined, ...news });
  }

  /**
   * Once the agent's session is closed: ends what it left running if the agent is closed, saves the worktrees that it
   * used, and removes those that hold nothing.
   */
  tidy(agent: Agent): Promise<void> {
    const owners = ownersFrom(this.#engine.state, agent.path);
    const work = (async (): Promise<void> => {
      // An ending is announced before its run has been told to stop.
      await Promise.resolve();
      await this.#engine.supervisor.untilClosed(agent);
      if (agent.status === "closed" || this.#engine.supervisor.isHalted) await this.endRunning(agent);
      else if (agent.status !== "completed" && (await this.findRunning(agent)).length) this.#engine.changes.emit([]);
      for (const owner of owners) {
        // Its folder holds work and stays, and was saved when its answer was accepted.
        if (owner === agent && agent.status === "completed" && hasUnapplied(agent) && !this.#engine.supervisor.isHalted)
          continue;
        if (owner === owners[0] || !this.#isInUse(owner)) await this.#orWarn(owner, () => this.#tidy(owner));
      }
    })().finally(() => this.#tidying.delete(work));
    this.#tidying.add(work);
    return work;
  }

  #isInUse(owner: Agent): boolean {
    const { supervisor, state, ports } = this.#engine;
    if ([owner, ...descendants(owner)].some(({ spec }) => ports.workspaces.processes.isAnyLeft(spec.id))) return true;
    return (!supervisor.isHalted || Boolean(state.handed)) && (isUnfinished(owner.status) || owner.below > 0);
  }

  async #tidy(owner: Agent): Promise<void> {
    const { removed } = worktreeOf(owner);
    // A folder whose set-up was cut short holds nothing of the agent's.
    if (removed) return this.#isInUse(owner) ? undefined : this.remove(owner, {});
    // The ignored files were looked over when its answer was accepted.
    const { isEmpty } = await this.saveHeld(owner, { withIgnored: owner.status !== "completed" });
    if (!isEmpty || this.#isInUse(owner) || descendants(owner).some(hasUnapplied)) return;
    await this.remove(owner, { removed: "unbuilt" });
  }

  /** For when Pi quits, after the supervisor has halted. */
  async close(): Promise<void> {
    const { agents } = this.#engine.state;
    const left = [...agents.values()].filter(({ spec }) => this.#engine.ports.workspaces.processes.isAnyLeft(spec.id));
    await Promise.all(left.map((agent) => this.endRunning(agent)));
    for (const agent of left.filter(({ status }) => !isUnfinished(status))) void this.tidy(agent);
    // The next Pi goes on in the folders as they are.
    if (!this.#engine.state.handed) for (const agent of this.#engine.state.unfinished) void this.tidy(agent);
    await Promise.all(this.#tidying);
  }
}
