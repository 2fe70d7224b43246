// Keeps a worktree's folder there while somebody needs it, and no longer. decisions.ts decides about what is in it.
import { isAbsolute } from "node:path";
import { Refusal } from "../../api/refusal.ts";
import { errorText } from "../../base/text.ts";
import { KeyedMutex } from "../../base/waiting.ts";
import type { Worktree } from "../../core/spec.ts";
import {
  type Agent,
  agentAt,
  ancestors,
  descendants,
  hasUnapplied,
  isUnfinished,
  type State,
  worktreeOwner,
} from "../../core/state.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Supervisor } from "../../kernel/supervisor.ts";
import type { Tree } from "../../kernel/tree.ts";
import { isGuarded } from "../../policy/extensions.ts";
import { operationsOnDemand } from "./on-demand.ts";
import type { Worktrees } from "./operations.ts";
import { AgentProcesses } from "./processes.ts";
import { leftOut } from "./texts.ts";
import type { Saved } from "./types.ts";

/** How many names of a list the journal keeps. */
const NAMES_KEPT = 12;

function firstOf(names: string[]): string[] | undefined {
  const more = names.length - NAMES_KEPT;
  return names.length ? [...names.slice(0, NAMES_KEPT), ...(more > 0 ? [`${more} others`] : [])] : undefined;
}

/** The owner of the worktree that `path` works in, then the owner of the one that it was made from, and so on. */
export const ownersFrom = (state: State, path: string): Agent[] =>
  [state.agents.get(path), ...ancestors(state, path)].filter((agent): agent is Agent => Boolean(agent?.spec.worktree));

/** The files in its worktree that file tools have written. */
export const writtenInside = (owner: Agent): string[] => [...owner.written].filter((file) => !isAbsolute(file));

export function worktreeOf({ path, spec }: Agent): Worktree {
  if (!spec.worktree) throw new Refusal("invalid_argument", `${path} has no worktree.`);
  return spec.worktree;
}

/** Called as a set-up begins. `command` is undefined if only the ignored files are copied. */
type OnSetUp = (command: string | undefined) => void;

type Parts = Pick<Kernel, "tree" | "supervisor" | "authority" | "workspaceOf">;

export class Copies {
  readonly operations: Worktrees;
  readonly processes = new AgentProcesses();
  /**
   * By folder. A set-up, an apply or a tidying is many operations and may run a long command, so these take turns. Of two
   * folders, the origin's turn is taken first.
   */
  readonly turns = new KeyedMutex();
  /** What is being done for an agent that is not at work, in a few words. */
  readonly activity = new Map<Agent, string>();
  /** What each stopped agent has left running. */
  readonly running = new Map<Agent, string[]>();
  readonly #parts: Parts;
  readonly #tree: Tree;
  readonly #supervisor: Supervisor;
  /** The folders that this Pi has built and not yet set up. The journal still says that they are not there. */
  readonly #built = new Map<Agent, Worktree>();
  readonly #tidying = new Set<Promise<void>>();

  constructor(parts: Parts) {
    const { tree } = parts;
    this.#parts = parts;
    this.#tree = tree;
    this.#supervisor = parts.supervisor;
    this.operations = operationsOnDemand(
      () => tree.root.shell(),
      () => tree.config.place.cwd,
    );
    tree.events.add((events) => {
      for (const event of events) {
        if (event.type === "status" && !isUnfinished(event.status)) void this.tidy(agentAt(tree.state, event.path));
      }
    });
  }

  amend(owner: Agent, news: Partial<Worktree>): void {
    const worktree = { ...worktreeOf(owner), ...news };
    if (JSON.stringify(worktree) === JSON.stringify(worktreeOf(owner))) return;
    this.#supervisor.recordFact([{ type: "worktree", path: owner.path, worktree }]);
  }

  /** Copies the origin's files as they are now. A failure comes up again when the task starts, and ends that. */
  async build(owner: Agent): Promise<void> {
    const job = async (): Promise<unknown> => worktreeOf(owner).removed && this.#build(owner);
    await this.turns.run(worktreeOf(owner).folder, job).catch(() => undefined);
  }

  async #build(owner: Agent, isFresh = false): Promise<Worktree> {
    const { root, config, store } = this.#tree;
    if (!worktreeOf(owner).removed) this.amend(owner, { removed: "unbuilt" });
    const { link } = config.settings.worktree;
    const options = { link, isGuarded: isGuarded(root.snapshot().extensions), isFresh, session: store.folder };
    const built = this.#built.get(owner) ?? (await this.operations.build(worktreeOf(owner), options));
    this.#built.set(owner, built);
    return built;
  }

  /**
   * Makes the folder if it is not there. The caller must have its turn. Changes that were discarded or undone stay out of
   * it, unless it is made to settle them.
   */
  async ensure(
    owner: Agent,
    signal: AbortSignal,
    { onSetUp, isToSettle }: { onSetUp?: OnSetUp; isToSettle?: boolean } = {},
  ): Promise<void> {
    const { config, state } = this.#tree;
    const { removed = "" } = worktreeOf(owner);
    if (!removed && (await this.operations.claim(worktreeOf(owner)))) return;
    signal.throwIfAborted();
    const isFresh = !isToSettle && ["discard", "undo"].includes(removed);
    const built = await this.#build(owner, isFresh);
    this.#built.delete(owner);
    const { setup, link } = config.settings.worktree;
    const shell = this.#parts.workspaceOf(owner).setUpShell;
    const [isHere, exec] = shell === "elsewhere" ? [false] : [true, shell];
    const command = (isHere && setup) || undefined;
    onSetUp?.(command);
    const copies = ownersFrom(state, owner.path).map(worktreeOf).toReversed();
    const absent = await this.operations.setUp(built, { withIgnored: isHere, link, command, copies, exec, signal });
    if (absent.length) this.#tree.warnOnce(`A worktree of ${built.origin} ${leftOut(absent)}`);
    const turnedDown = isFresh && { aside: undefined, dropped: undefined, unapplied: undefined };
    const worktree = { ...built, ...turnedDown, absent: firstOf(absent), removed: undefined, branch: undefined };
    // What was applied or put on a branch is not waiting for a decision again.
    const settled = isFresh || ["apply", "branch"].includes(removed);
    this.#supervisor.recordFact([
      { type: "worktree", path: owner.path, worktree },
      { type: "changed", path: owner.path, files: settled ? [] : [...owner.changed], all: true },
    ]);
  }

  /** Brings back the folder that `path` works in, and those that it was made from. */
  async restore(path: string, signal: AbortSignal, onSetUp?: OnSetUp): Promise<void> {
    for (const owner of ownersFrom(this.#tree.state, path).toReversed()) {
      await this.turns.run(worktreeOf(owner).folder, () => this.ensure(owner, signal, { onSetUp }));
    }
  }

  #record(owner: Agent, { files, aside, dropped, unapplied, branches, hasLanded }: Saved): void {
    const isNews = files.join("\0") !== [...owner.changed].join("\0");
    if (isNews) this.#supervisor.recordFact([{ type: "changed", path: owner.path, files, all: true }]);
    this.amend(owner, {
      aside: firstOf(aside),
      dropped: firstOf(dropped),
      unapplied: firstOf(unapplied),
      branches: firstOf(branches),
      hasLanded: hasLanded || undefined,
    });
  }

  /**
   * Saves the worktree and journals its changed files. The caller must have the folder's turn. `hasPassed` means that
   * the owner's check has passed on them.
   */
  async saveInTurn(owner: Agent, { hasPassed = false, withIgnored = false } = {}): Promise<Saved> {
    const saved = await this.operations.save(worktreeOf(owner), writtenInside(owner), !withIgnored);
    this.#record(owner, saved);
    if (hasPassed) this.amend(owner, { passed: owner.spec.check && saved.digest, problem: undefined });
    return saved;
  }

  /** Makes the owner's branches in its origin's repository. No sandbox lets an agent write there. */
  async bringHome(owner: Agent): Promise<void> {
    if (this.#parts.authority.sandboxModeOf(owner.path) === "off")
      this.#record(owner, await this.operations.bringHome(worktreeOf(owner)));
  }

  /**
   * Restores the user's uncommitted work that an agent has removed from its worktree, once it has answered. Returns the
   * files.
   */
  async restoreUserWork(agent: Agent): Promise<string[]> {
    const owner = worktreeOwner(this.#tree.state, agent.path);
    // Another agent's removals are not its affair.
    const only = owner === agent ? undefined : [...agent.changed];
    if (!owner || only?.length === 0) return [];
    return (await this.#orWarn(owner, () => this.operations.restoreUserWork(worktreeOf(owner), only))) ?? [];
  }

  /** Saves the worktree that the agent works in, if any, once it has given its last answer. */
  async saveForResult(agent: Agent, isAccepted: boolean): Promise<void> {
    const owner = worktreeOwner(this.#tree.state, agent.path);
    if (!owner) return;
    await this.#orWarn(owner, async () => {
      if (worktreeOf(owner).removed) return;
      await this.saveInTurn(owner, { hasPassed: isAccepted && owner === agent, withIgnored: true });
      if (owner === agent) await this.bringHome(owner);
    });
  }

  /** Looks for what the agent's commands have left running. */
  async findRunning(agent: Agent): Promise<string[]> {
    const running = await this.processes.list(agent.spec.id);
    if (running.length) this.running.set(agent, running);
    else this.running.delete(agent);
    return running;
  }

  async endRunning(agent: Agent): Promise<void> {
    await this.processes.end(agent.spec.id);
    this.running.delete(agent);
  }

  #orWarn<Result>(owner: Agent, job: () => Promise<Result>): Promise<Result | undefined> {
    const { folder } = worktreeOf(owner);
    return this.turns.run(folder, job).catch((error: unknown) => {
      const text = `The changes of ${owner.path} are only in ${folder}: ${errorText(error)}`;
      this.#supervisor.progressOf(owner)?.warnings.push(text);
      this.#tree.root.warn(text);
      return undefined;
    });
  }

  /** The caller must have the folder's turn. Nothing may still be running in a folder that goes to the pool. */
  async remove(owner: Agent, news: Partial<Worktree>): Promise<void> {
    this.#built.delete(owner);
    for (const member of [owner, ...descendants(owner)]) await this.endRunning(member);
    await this.operations.remove(worktreeOf(owner));
    this.amend(owner, { problem: undefined, movedTo: undefined, ...news });
  }

  /**
   * Once the agent's session is closed: ends what it left running if the agent is closed, saves the worktrees that it
   * used, and removes those that have no changes.
   */
  tidy(agent: Agent): Promise<void> {
    const owners = ownersFrom(this.#tree.state, agent.path);
    const work = (async (): Promise<void> => {
      // An ending is announced before its run has been told to stop.
      await Promise.resolve();
      await this.#supervisor.untilClosed(agent);
      if (agent.status === "closed" || this.#supervisor.isHalted) await this.endRunning(agent);
      else if (agent.status !== "completed" && (await this.findRunning(agent)).length) this.#tree.updates.emit();
      for (const owner of owners) {
        // Its folder has work and stays, and was saved when its answer was accepted.
        if (owner === agent && agent.status === "completed" && hasUnapplied(agent) && !this.#supervisor.isHalted)
          continue;
        if (owner === owners[0] || !this.#isInUse(owner)) await this.#orWarn(owner, () => this.#tidy(owner));
      }
    })().finally(() => this.#tidying.delete(work));
    this.#tidying.add(work);
    return work;
  }

  #isInUse(owner: Agent): boolean {
    const [{ state }, supervisor] = [this.#tree, this.#supervisor];
    if ([owner, ...descendants(owner)].some(({ spec }) => this.processes.isAnyLeft(spec.id))) return true;
    return (!supervisor.isHalted || Boolean(state.handed)) && (isUnfinished(owner.status) || owner.below > 0);
  }

  async #tidy(owner: Agent): Promise<void> {
    const { removed } = worktreeOf(owner);
    // A folder whose set-up was cut short has nothing of the agent's.
    if (removed) return this.#isInUse(owner) ? undefined : this.remove(owner, {});
    // The ignored files were looked over when its answer was accepted.
    const { isEmpty } = await this.saveInTurn(owner, { withIgnored: owner.status !== "completed" });
    if (!isEmpty || this.#isInUse(owner) || descendants(owner).some(hasUnapplied)) return;
    await this.remove(owner, { removed: "unbuilt" });
  }

  /**
   * Ends what the agents left running and tidies their worktrees. Call it when Pi quits, after the supervisor has
   * halted.
   */
  async close(): Promise<void> {
    const { agents } = this.#tree.state;
    const left = [...agents.values()].filter(({ spec }) => this.processes.isAnyLeft(spec.id));
    await Promise.all(left.map((agent) => this.endRunning(agent)));
    for (const agent of left.filter(({ status }) => !isUnfinished(status))) void this.tidy(agent);
    // The next Pi goes on in the folders as they are.
    if (!this.#tree.state.handed) for (const agent of this.#tree.state.unfinished) void this.tidy(agent);
    await Promise.all(this.#tidying);
  }
}
