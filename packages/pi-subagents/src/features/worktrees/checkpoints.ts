// Checkpoints round the steps of agents that share one folder, so that each agent's changes are known and can be undone.
// A file tool's step looks only at its files. Any other step is the difference between two snapshots.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type GitPath, inspect, look, named, readable, sorted, stampOf, statAt, within } from "../../base/git-paths.ts";
import { refused } from "../../base/git.ts";
import { KeyedMutex } from "../../base/waiting.ts";
import { type Checkout, headOf, locate } from "./checkout.ts";
import { folderAt, ownerOf, REFS } from "./copy.ts";
import { LooseFiles } from "./loose-files.ts";
import { replayAll } from "./merge.ts";
import { publish, recordToolEdits } from "./save.ts";
import { CLOCK_SLACK_MS, type Snapshot } from "./snapshots.ts";
import type { StepLog } from "./step-log.ts";
import type { Store } from "./store.ts";
import {
  type Change,
  type Entry,
  type Found,
  isChange,
  NONE,
  pathsOf,
  type TreeId,
  UNREADABLE,
  type Version,
  versionsIn,
  without,
} from "./trees.ts";
import { committedVersions, judge, stagedIn, stagedVersions } from "./user-work.ts";
import { blockedIn, clearStaging, pruneFolders, reversed, type Target, write } from "./write.ts";

/**
 * The files do not tell which of two commands changed them. So a command has the folder to itself for this long before
 * another agent's may begin, and what changes in that time is its own. Later changes count for all that are running.
 */
const HEAD_START_MS = 500;

/** What git had committed and staged when a command began. */
interface GitState {
  head?: string;
  staged?: Entry[];
}

interface Command extends GitState {
  agent: string;
  changes: Change[];
  unsaved: GitPath[];
  /** Aborts when its head start is over. */
  alone: AbortController;
}

export interface StepOutcome {
  changed: GitPath[];
  /** The files that the step has put back to what they were before its agent. */
  restored: GitPath[];
  /** The files in which the step removed uncommitted work that was not its agent's own. */
  lost: GitPath[];
  /** What the step removed that was too large or unreadable, so that no checkpoint has it. */
  unsaved: GitPath[];
  /** Ignored files are among `lost`, so others may have gone that no checkpoint has. */
  hasLostIgnored?: boolean;
}

/** One change for each path, from its first version to its last. */
function netOf(changes: Change[]): Change[] {
  const net = new Map<GitPath, Change>();
  for (const change of changes) net.set(change.path, { ...change, ...net.get(change.path), to: change.to });
  return [...net.values()].filter(isChange);
}

export class Checkpoints {
  readonly #log: StepLog;
  readonly checkout: Checkout;
  /**
   * False once a sandboxed agent has worked here: it could have named any filter, or made a repository that borrows
   * from any other.
   */
  trustsFolder = true;
  readonly #store: Store;
  readonly #turns = new KeyedMutex();
  readonly #commands = new Map<string, Command>();
  /** By step: the files that a file tool, or we ourselves, are writing. No command's step takes those. */
  readonly #writing = new Map<string, { paths: GitPath[]; before?: (path: GitPath) => Found }>();
  readonly #loose: LooseFiles;
  #git?: { stamp: string; state: GitState };
  #last?: Snapshot & { at: number };

  constructor(store: Store, checkout: Checkout, log: StepLog) {
    this.#store = store;
    this.checkout = checkout;
    this.#log = log;
    this.#loose = new LooseFiles(store, checkout.top);
  }

  #inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    return this.#turns.run("", job);
  }

  async #absorb({ common } = this.checkout): Promise<void> {
    if (!ownerOf(this.checkout.top)) await this.#store.absorb(common);
  }

  /** Reads HEAD and the staged files. Git is asked again only after HEAD, its reflog or the index has changed. */
  async #readGit(): Promise<GitState> {
    const { gitDir } = this.checkout;
    const stamp = ["HEAD", "logs/HEAD", "index"].map((name) => stampOf(statAt(gitDir, name))).join();
    if (stamp === this.#git?.stamp) return this.#git.state;
    const [head, staged] = await Promise.all([headOf(gitDir), stagedIn(this.#store, gitDir)]);
    return (this.#git = { stamp, state: { head, staged } }).state;
  }

  /** The changes since a snapshot, less the files that have only begun or ceased to count. */
  async #changesSince(last: { tree: TreeId; at: number }, now: Snapshot): Promise<Change[]> {
    const folder = folderAt(this.#store, this.checkout.top);
    const changes = await folder.changes(last.tree, now.tree);
    const stats = await look(this.checkout.top, pathsOf(changes.filter(({ from, to }) => !from || !to)));
    const removed = new Set(changes.filter(({ path, to }) => !to && !stats.has(path)).map(({ from }) => from));
    const isReal = ({ path, from, to }: Change): boolean => {
      if (!to) return stats.get(path)?.isDirectory() ?? true;
      const time = stats.get(path)?.ctimeMs ?? Infinity;
      // Some disks count in whole seconds. A file that was moved with its folder keeps its old time.
      return Boolean(from) || removed.has(to) || time + (time % 1000 ? CLOCK_SLACK_MS : 2000) >= last.at;
    };
    return changes.filter(isReal).map((change) => ({ ...change, permissions: folder.privateFiles.get(change.path) }));
  }

  /** Takes a snapshot, and gives what has changed since the last to the commands that were running. */
  async #checkpoint(): Promise<Snapshot> {
    if (!this.#last || !this.#store.exists) await this.#absorb();
    const [last, at] = [this.#last, Date.now()];
    const running = [...this.#commands.values()];
    const alone = running.filter((command) => !command.alone.signal.aborted);
    const now = await folderAt(this.#store, this.checkout.top).snapshot();
    this.#last = { ...now, at };
    if (!last) await folderAt(this.#store, this.checkout.top).readPermissions();
    const deleted = await this.#loose.follow(now);
    if (!last || !running.length) return now;
    const taken = new Set([...this.#writing.values()].flatMap(({ paths }) => paths));
    const changes = without([...(await this.#changesSince(last, now)), ...deleted], taken);
    const unsaved = last.passedOver.filter((path) => !statAt(this.checkout.top, path));
    // Calls of one agent's reply run side by side, and it needs each change once.
    for (const command of new Map((alone.length ? alone : running).map((each) => [each.agent, each])).values()) {
      command.changes = command.changes.concat(changes);
      command.unsaved.push(...unsaved);
    }
    return now;
  }

  async beginCommand(agent: string, id: string): Promise<void> {
    await this.#turns.run("begin", async () => {
      for (const other of [...this.#commands.values()].filter((each) => each.agent !== agent))
        await sleep(HEAD_START_MS, undefined, { signal: other.alone.signal }).catch(() => undefined);
      await this.#inTurn(async () => {
        const [{ tree }, { head, staged }] = await Promise.all([this.#checkpoint(), this.#readGit()]);
        const command: Command = { agent, head, staged, changes: [], unsaved: [], alone: new AbortController() };
        this.#commands.set(id, command);
        this.#log.add({ agent, opens: { id, tree, head } });
        const endHeadStart = async (): Promise<unknown> =>
          this.#commands.has(id) && this.#commands.size > 1 && this.#checkpoint();
        const ended = (): void => command.alone.abort();
        setTimeout(() => void this.#inTurn(endHeadStart).then(ended, ended), HEAD_START_MS).unref();
      });
    });
  }

  /**
   * Keeps a write to these files from counting for the commands that are running. Call `end` after it. Unless
   * `isRecorded`, the write may be over already.
   */
  beginWrite(id: string, paths: GitPath[], isRecorded: boolean): Promise<void> {
    return this.#inTurn(async () => {
      if (isRecorded && this.#commands.size) await this.#checkpoint();
      if (isRecorded) this.#store.create(this.checkout.common);
      this.#writing.set(id, {
        paths,
        before: isRecorded ? await this.#store.find(this.checkout.top, paths) : undefined,
      });
    });
  }

  /** Those of an agent's changes that took uncommitted work away which its own earlier steps had not made. */
  async #losses(agent: string, { head, staged = [] }: GitState, changes: Change[]): Promise<Change[]> {
    const [store, { top }] = [this.#store, this.checkout];
    const arrived = new Set(changes.filter(({ from }) => !from).map(({ to }) => to));
    const before = new Map(
      changes.filter(({ from }) => from && !arrived.has(from)).map(({ path, from }) => [path, from]),
    );
    const committed = await (before.size
      ? store
          .read(head)
          .catch(() => this.#absorb().then(() => store.read(head)))
          .catch(refused)
      : undefined);
    const inIndex = versionsIn(staged);
    const isDirty = (path: GitPath, version: Version): boolean =>
      version !== (committed?.get(path) ?? NONE) || inIndex.has(path);
    // Work goes when a file is changed or deleted, unless it was moved. A deletion goes when git brings the file back.
    const dirty = changes.filter(
      ({ path, from, to }) =>
        (before.has(path) || (!from && [committed?.get(path), inIndex.get(path)].includes(to))) && isDirty(path, from),
    );
    if (!dirty.length) return [];
    const paths = new Set(pathsOf(dirty));
    const own = this.#log.changesAt(this.#log.groupsOf(agent).flat()).filter(({ path }) => paths.has(path));
    const { merged } = await replayAll(store, reversed(own), (path) => before.get(path) ?? NONE);
    /** The files as they would have been before the command, without the agent's earlier steps. */
    const others = versionsIn(merged);
    // What the agent has staged itself says nothing of anybody else's work.
    const written = new Set(own.map(({ path, to }) => `${to} ${path}`));
    const suspects = dirty.filter(({ path, from }) => isDirty(path, others.get(path) ?? from));
    if (suspects.some(({ path }) => inIndex.has(path))) await this.#absorb();
    const heads: [GitPath, string | undefined][] = [["", head]];
    for (const folder of this.#last?.repositories ?? []) {
      const isTouched = suspects.some(({ path }) => within(path, folder));
      const nested = isTouched && (await locate(join(top, readable(folder))).catch(refused));
      if (!nested) continue;
      if (this.trustsFolder) await this.#absorb(nested);
      heads.push([folder, await headOf(nested.gitDir)]);
      staged = [...staged, ...(await stagedIn(store, nested.gitDir, folder))];
    }
    const withFilters = this.trustsFolder ? top : undefined;
    const atHead = await committedVersions(store, withFilters, heads, suspects);
    const asStaged = await stagedVersions(store, withFilters, staged, suspects);
    const isOwnStaging = (path: GitPath): boolean => written.has(`${asStaged(path)} ${path}`);
    const lost: Change[] = [];
    for await (const [change, sides] of store.load(suspects, ({ path, from, to }) => [
      atHead(path),
      others.get(path) ?? from,
      to,
      isOwnStaging(path) ? NONE : asStaged(path),
    ]))
      if (judge(sides).dropped.length) lost.push(change);
    // Cleaning up ignored files is ordinary work, unless more went with them.
    return lost.every(({ isIgnored }) => isIgnored) ? [] : lost;
  }

  /** Ends a command or a write. The step is recorded for `agent`, if there is one. */
  end(id: string, agent?: string): Promise<StepOutcome> {
    return this.#inTurn(async () => {
      const [command, writing] = [this.#commands.get(id), this.#writing.get(id)];
      try {
        if (this.#commands.size && (command ?? writing)) await this.#checkpoint();
      } finally {
        this.#commands.delete(id);
        this.#writing.delete(id);
        command?.alone.abort();
      }
      let changes = netOf(command?.changes ?? []);
      const { paths = [], before } = writing ?? {};
      if (before) {
        const after = await this.#store.find(this.checkout.top, paths);
        changes = paths
          .map((path) => ({
            path,
            from: before(path).version,
            to: after(path).version,
            permissions: before(path).permissions,
          }))
          .filter((change) => isChange(change) && ![change.from, change.to].includes(UNREADABLE));
      }
      const lost = command ? await this.#losses(command.agent, command, changes) : [];
      if (agent && (command || changes.length)) this.#log.add({ agent, changes, closes: command && id });
      if (before && changes.length && ownerOf(this.checkout.top)) recordToolEdits(this.checkout.top, changes);
      const unsaved = command?.unsaved ?? [];
      if (!agent || !changes.length) return { changed: [], restored: [], lost: [], unsaved };
      const left = new Set(pathsOf(netOf(this.#log.changesAt(this.#log.groupsOf(agent).flat()))));
      const [changed = [], restored = []] = [true, false].map((isLeft) =>
        pathsOf(changes).filter((path) => left.has(path) === isLeft),
      );
      return {
        changed,
        restored,
        lost: pathsOf(lost),
        unsaved,
        hasLostIgnored: lost.some(({ isIgnored }) => isIgnored),
      };
    });
  }

  /** Closes the commands that a killed Pi left open. Only the work that such a command removed is known to be its doing. */
  async #closeAbandoned(): Promise<void> {
    for (const { agent, opens } of this.#log.unclosed) {
      if (!opens || this.#commands.has(opens.id)) continue;
      const changes = await this.#changesSince({ tree: opens.tree, at: 0 }, await this.#checkpoint());
      this.#log.add({ agent, changes: await this.#losses(agent, opens, changes), closes: opens.id });
    }
  }

  /** An agent's changes that are in effect, without what others did to the same files between its steps. */
  async diff(agent: string): Promise<string> {
    const steps = this.#log.changesAt(this.#log.groupsOf(agent).flat());
    const last = versionsIn(steps);
    const { merged, conflicts } = await replayAll(this.#store, reversed(steps), (path) => last.get(path) ?? NONE);
    return this.#store.patch(
      [...reversed(merged), ...netOf(steps).filter(({ path }) => conflicts.includes(path))].filter(isChange),
    );
  }

  /** Takes back entries of the log, all or none, and keeps later edits. Returns the files that it has changed. */
  async #revert(agent: string, reverts: number[], isRedo: boolean, keep: GitPath): Promise<GitPath[]> {
    const [store, { top }, outcome] = [this.#store, this.checkout, isRedo ? "applied" : "undone"];
    const target: Target = { top, tag: agent.replaceAll("/", "-").slice(1), keep, isDurable: true };
    const steps = reversed(this.#log.changesAt(reverts));
    const found = await store.find(top, sorted(pathsOf(steps)));
    // A file that an interrupted attempt has written must not be merged a second time.
    const attempt = this.#log.entries.findLast((entry) => entry.reverts?.join() === reverts.join());
    const done = attempt?.isPlanned ? (attempt.changes ?? []).filter(({ path, to }) => found(path).version === to) : [];
    const skipped = new Set(pathsOf(done));
    const mine = new Set(pathsOf(steps.filter(({ isIgnored }) => !isIgnored)));
    const { merged, conflicts } = await replayAll(
      store,
      steps.filter(
        ({ path, from, isIgnored }) =>
          !skipped.has(path) && !(isIgnored && !from && found(path).version && !mine.has(path)),
      ),
      (path) => found(path).version,
    );
    conflicts.push(...blockedIn(top, merged));
    clearStaging(target);
    const ref = REFS + target.tag;
    const howToRead = `git --git-dir=${JSON.stringify(store.dir)} log -1 --patch ${ref}`;
    if (conflicts.length) {
      await publish(store, ref, store.empty, netOf(reversed(steps)), []);
      throw new Error(
        `Nothing was ${outcome}: later edits in ${top} overlap the agent's changes in ${named(sorted(conflicts))}. Take those edits out and try again, or do it by hand. To see the changes: ${howToRead}`,
      );
    }
    const writes = merged.filter(isChange);
    const changes = [
      ...done,
      ...writes.map((change) => ({ ...change, permissions: found(change.path).permissions ?? change.permissions })),
    ];
    // The changes may be on another branch, where they can still be undone.
    if (!changes.length) return [];
    this.#log.add({ agent, changes, reverts, isRedo, isPlanned: true });
    await write(store, target, writes, outcome);
    pruneFolders(target, pathsOf(done.filter(({ path }) => !inspect(top, path))));
    if (this.#commands.size) this.#writing.set(ref, { paths: pathsOf(changes) });
    if (this.#commands.size) await this.#checkpoint().finally(() => this.#writing.delete(ref));
    this.#log.add({ agent, changes, reverts, isRedo });
    // A message names only the first few, so ignored files come last.
    return [...new Set([...sorted(pathsOf(changes).filter((path) => mine.has(path))), ...sorted(pathsOf(changes))])];
  }

  /**
   * Takes out the agent's last group of steps, or with `isDiscard` only one that was not accepted. Undefined if there
   * is none.
   */
  undo(agent: string, isDiscard: boolean, keep: GitPath): Promise<GitPath[] | undefined> {
    return this.#inTurn(async () => {
      await this.#closeAbandoned();
      const groups = this.#log.groupsOf(agent);
      const group = isDiscard ? groups.at(-1) : groups.findLast((each) => each.length);
      return group?.length ? this.#revert(agent, group, false, keep) : undefined;
    });
  }

  /** Accepts the agent's steps. With `isUndone`, it first reverses the last undo, and returns the files of that. */
  accept(agent: string, isUndone: boolean, keep: GitPath): Promise<GitPath[] | undefined> {
    return this.#inTurn(async () => {
      const undo = isUndone ? this.#log.lastUndoOf(agent) : undefined;
      const files = undo === undefined ? undefined : await this.#revert(agent, [undo], true, keep);
      if (this.#log.groupsOf(agent).at(-1)?.length) this.#log.add({ agent, accepts: true });
      return files;
    });
  }
}
