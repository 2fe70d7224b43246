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
import { isGuarded } from "../policy/extensions.ts";
import type { EngineContext } from "./context.ts";
import type { Saved } from "./ports.ts";
import { sandboxForSetUp } from "./sandbox.ts";

const DROPPED_KEPT = 10;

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

/** Whoever changes a folder holds the engine's lock on its path. Of two folders, the origin is locked first. */
export class Copies {
  /** What is being done for an agent that is not at work, in a few words. */
  readonly activity = new Map<Agent, string>();
  readonly #engine: EngineContext;
  /** The folders that this Pi has built and not yet set up. The journal still says that they are not there. */
  readonly #built = new Map<Agent, Worktree>();
  readonly #tidying = new Set<Promise<void>>();

  constructor(engine: EngineContext) {
    this.#engine = engine;
    engine.changes.add((events) => {
      for (const event of events) {
        if (event.type === "status" && !isUnfinished(event.status)) void this.tidy(agentAt(engine.state, event.path));
      }
    });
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

  async #build(owner: Agent): Promise<Worktree> {
    const { ports, config } = this.#engine;
    if (!worktreeOf(owner).removed) this.amend(owner, { removed: "unbuilt" });
    const options = { link: config.settings.worktree.link, isGuarded: isGuarded(ports.root.snapshot().extensions) };
    const built = this.#built.get(owner) ?? (await ports.workspaces.build(worktreeOf(owner), options));
    this.#built.set(owner, built);
    return built;
  }

  /** For the holder of the folder's lock. */
  async ensure(owner: Agent, signal: AbortSignal, onSetUp?: (command: string) => void): Promise<void> {
    const { ports, config } = this.#engine;
    if (!worktreeOf(owner).removed && (await ports.workspaces.claim(worktreeOf(owner)))) return;
    signal.throwIfAborted();
    const built = await this.#build(owner);
    this.#built.delete(owner);
    const { setup } = config.settings.worktree;
    // On a machine it runs there, in each placement.
    if (setup && !owner.spec.machine) {
      onSetUp?.(setup);
      await ports.workspaces.setUp(built, setup, signal, sandboxForSetUp(this.#engine, owner));
    }
    const worktree = { ...built, removed: undefined, branch: undefined };
    // What was applied or put on a branch is not waiting for a decision again.
    const settled = ["apply", "branch"].includes(worktreeOf(owner).removed ?? "");
    this.#engine.supervisor.note([
      { type: "worktree", path: owner.path, worktree },
      { type: "changed", path: owner.path, files: settled ? [] : [...owner.changed], all: true },
    ]);
  }

  /** Brings back the folder that `path` works in, and those that it was made from. */
  async restore(path: string, signal: AbortSignal, onSetUp?: (command: string) => void): Promise<void> {
    for (const owner of ownersFrom(this.#engine.state, path).toReversed()) {
      await this.#engine.locks.run(worktreeOf(owner).folder, () => this.ensure(owner, signal, onSetUp));
    }
  }

  /** For the holder of the folder's lock. Saves it, and records what it holds. `hasPassed` is said of the owner's check. */
  async saveHeld(owner: Agent, hasPassed = false): Promise<Saved> {
    const saved = await this.#engine.ports.workspaces.save(worktreeOf(owner), writtenInside(owner));
    const { files, aside, dropped, hasLanded, digest } = saved;
    const isNews = files.join("\0") !== [...owner.changed].join("\0");
    if (isNews) this.#engine.supervisor.note([{ type: "changed", path: owner.path, files, all: true }]);
    this.amend(owner, {
      aside: aside.length ? aside : undefined,
      dropped: dropped.length ? dropped.slice(0, DROPPED_KEPT) : undefined,
      hasLanded: hasLanded || undefined,
      ...(hasPassed && { passed: owner.spec.check && digest, problem: undefined }),
    });
    return saved;
  }

  /** For an agent whose answer has been accepted. Saves the worktree that it works in, if any. */
  async saveAccepted(agent: Agent): Promise<void> {
    const owner = worktreeOwner(this.#engine.state, agent.path);
    if (!owner) return;
    await this.#orWarn(owner, async () => worktreeOf(owner).removed ?? this.saveHeld(owner, owner === agent));
  }

  async #orWarn(owner: Agent, job: () => Promise<unknown>): Promise<void> {
    const { folder } = worktreeOf(owner);
    await this.#engine.locks.run(folder, job).catch((error: unknown) => {
      this.#engine.ports.root.warn(`The changes of ${owner.path} are only in ${folder}: ${errorText(error)}`);
    });
  }

  /** For the holder of the folder's lock. */
  async remove(owner: Agent, news: Partial<Worktree>): Promise<void> {
    this.#built.delete(owner);
    await this.#engine.ports.workspaces.remove(worktreeOf(owner));
    this.amend(owner, { problem: undefined, ...news });
  }

  /** Once the agent's session is closed: saves the worktrees that it used, and removes those that hold nothing. */
  tidy(agent: Agent): Promise<void> {
    const owners = ownersFrom(this.#engine.state, agent.path);
    if (!owners.length) return Promise.resolve();
    const work = (async (): Promise<void> => {
      // An ending is announced before its run has been told to stop.
      await Promise.resolve();
      await this.#engine.supervisor.untilClosed(agent);
      for (const owner of owners) {
        if (owner === owners[0] || !this.#isInUse(owner)) await this.#orWarn(owner, () => this.#tidy(owner));
      }
    })().finally(() => this.#tidying.delete(work));
    this.#tidying.add(work);
    return work;
  }

  #isInUse(owner: Agent): boolean {
    const { supervisor, state } = this.#engine;
    return (!supervisor.isHalted || Boolean(state.handed)) && (isUnfinished(owner.status) || owner.below > 0);
  }

  async #tidy(owner: Agent): Promise<void> {
    const { removed } = worktreeOf(owner);
    // A folder whose set-up was cut short holds nothing of the agent's.
    if (removed) return this.#isInUse(owner) ? undefined : this.remove(owner, {});
    const { isEmpty } = await this.saveHeld(owner);
    if (!isEmpty || this.#isInUse(owner) || descendants(owner).some(hasUnapplied)) return;
    await this.remove(owner, { removed: "unbuilt" });
  }

  /** For when Pi quits, after the supervisor has halted. */
  async close(): Promise<void> {
    // The next Pi goes on in the folders as they are.
    if (!this.#engine.state.handed) for (const agent of this.#engine.state.unfinished) void this.tidy(agent);
    await Promise.all(this.#tidying);
  }
}
