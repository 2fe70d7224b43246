// Agents' own copies of a repository, and checkpoints for those that share a folder.
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { CONFIG_DIR_NAME, getAgentDir } from "@earendil-works/pi-coding-agent";
import { namesIn, readable, sorted } from "../../base/git-paths.ts";
import { sidecarOf } from "../../base/git.ts";
import { isInside } from "../../base/paths.ts";
import { KeyedMutex } from "../../base/waiting.ts";
import type { Worktree } from "../../core/spec.ts";
import { apply, finishWriting, movedSince, reopen, undo } from "./apply.ts";
import { branch, bringHome } from "./branch.ts";
import { build } from "./build.ts";
import { type Checkout, existing, locate } from "./checkout.ts";
import { Checkpoints } from "./checkpoints.ts";
import {
  assertOriginExists,
  type Copy,
  howToRead,
  isCheckout,
  isEmpty,
  newState,
  ownerOf,
  readState,
  record,
} from "./copy.ts";
import { recordCheckOutput, unaccounted } from "./ignored.ts";
import { migrate } from "./migrate.ts";
import { ignoredIn, linksFor, originOf, plan } from "./plan.ts";
import { bringKeptBack, describe, drop, logsIn, markUsed, remove, shrink, slotsOf, statesIn } from "./removal.ts";
import { preservedIn, restoreUserWork, save } from "./save.ts";
import { setUp, type Shell } from "./set-up.ts";
import { StepLog } from "./step-log.ts";
import { filesIn, SharedFolders } from "./steps.ts";
import { erase, Store, storeFor, storesIn } from "./store.ts";
import { pathsOf } from "./trees.ts";
import type { Operations, Saved, SavedWork, Stepper, Steps } from "./types.ts";
import { finishUpdate, update } from "./update.ts";

export type Worktrees = Operations & {
  /** Does a job with the folder's lock, on what the store has of it. */
  inCopy<Result>(worktree: Worktree, job: (copy: Copy) => Promise<Result>): Promise<Result>;
  checkpointsOf(who: Stepper): Promise<Checkpoints | undefined>;
};

function savedOf({ state }: Copy): Saved {
  return {
    files: pathsOf(state.edits).map(readable),
    aside: state.aside,
    dropped: preservedIn(state).map(readable),
    unapplied: state.unapplied.map(readable),
    branches: state.home.map(([, , name]) => name),
    isEmpty: isEmpty(state),
    hasLanded: state.landings.length > 0,
    digest: state.built?.work ?? "",
  };
}

/** `project` gives root's folder. `given` is what agents have told of their steps before this was loaded. */
export function gitWorktrees(shell: () => Shell, project: () => string = () => "", given?: Steps): Worktrees {
  // The one lock on each folder's files, which is kept for a single operation. Take an origin's before its copy's, or it can deadlock.
  const locks = new KeyedMutex();
  const stores = new Map<string, Store>();
  function storeAt(dir: string): Store {
    const store = stores.get(dir) ?? new Store(dir);
    stores.set(dir, store);
    return store;
  }
  const storeOf = ({ top, common, format }: Checkout): Store =>
    storeAt(ownerOf(top)?.store ?? storeFor(getAgentDir(), common, format));
  /** By an agent's folder: its checkout. By a session and a checkout: their checkpoints. */
  const [checkouts, checkpoints] = [new Map<string, Checkout>(), new Map<string, Checkpoints>()];
  async function checkpointsOf({ cwd, sessionId, session, isSandboxed }: Stepper): Promise<Checkpoints | undefined> {
    const checkout = checkouts.get(cwd) ?? (await originOf(cwd).catch(() => locate(cwd).catch(() => undefined)));
    if (!checkout) return undefined;
    checkouts.set(cwd, checkout);
    const [store, name] = [storeOf(checkout), hash("sha1", `${sessionId} ${checkout.top}`).slice(0, 16)];
    if (!checkpoints.has(name))
      checkpoints.set(name, new Checkpoints(store, checkout, new StepLog(join(store.dir, "steps", name), session)));
    const found = checkpoints.get(name);
    // A sandboxed agent can make a nested repository, and with it choose its filters.
    if (found && isSandboxed && !isInside(project(), checkout.top) && !ownerOf(checkout.top))
      found.trustsFolder = false;
    return found;
  }
  const steps = given ?? new SharedFolders(checkpointsOf);

  /** The store of a checkout, once it has all that older versions kept in the user's repository. */
  async function migrated(checkout: Checkout): Promise<{ store: Store; left: Map<string, string> }> {
    const repository = ownerOf(checkout.top)?.repository ?? checkout.common;
    const store = storeAt(ownerOf(checkout.top)?.store ?? storeFor(getAgentDir(), repository, checkout.format));
    return { store, left: await locks.run(store.dir, () => migrate(store, repository)) };
  }

  /** A record of version 1 or 2 names no store, and any of the folders that lead to its repository may be gone. */
  async function storeOfRecord({ store, origin, folder, ref }: Worktree): Promise<Store> {
    if (store) return storeAt(store);
    for (const top of [origin, folder, project()].filter((each) => each && existsSync(each))) {
      const checkout = await locate(top).catch(() => undefined);
      if (!checkout) continue;
      const { store: found, left } = await migrated(checkout);
      if (left.has(ref)) throw new Error(`${ref} could not be moved out of your repository: ${left.get(ref)}.`);
      return found;
    }
    throw new Error(
      `The checkout that this worktree came from, ${origin}, is gone. Saved changes are in its ref ${ref}.`,
    );
  }

  /** If the project's folder has been renamed, the origin is where root now works. */
  async function originNow(origin: string, start: string | undefined, folder: string): Promise<string> {
    if (isCheckout(origin) || !project() || resolve(origin, "..") === resolve(folder, "..")) return origin;
    const checkout = await locate(project()).catch(() => undefined);
    return checkout && (await existing(checkout.gitDir, [start])).length ? checkout.top : origin;
  }

  /**
   * Reads what the store has of a worktree, and finishes any operation that was cut short. The caller must hold the
   * folder's lock.
   */
  async function open(given: Worktree): Promise<Copy> {
    const store = await storeOfRecord(given);
    const state = readState(store, given.ref) ?? newState({ ...given, store: store.dir });
    const { folder, removed } = given;
    const worktree = { ...given, store: store.dir, origin: await originNow(given.origin, state.start.head, folder) };
    const isPresent = Boolean(!removed && state.built && !state.built.isSettingUp && existsSync(folder));
    const copy: Copy = { worktree, store, state, isPresent };
    if (isPresent && !existsSync(sidecarOf(folder))) {
      throw new Error(
        `The files in ${folder} cannot be saved, because ${sidecarOf(folder)} is gone. Take what you need from the folder, and delete it. To see what was saved earlier: ${howToRead(copy)}`,
      );
    }
    await finishUpdate(copy);
    await finishWriting(copy, true);
    return copy;
  }

  const inCopy = <Result>(worktree: Worktree, job: (copy: Copy) => Promise<Result>): Promise<Result> =>
    locks.run(worktree.folder, async () => {
      const copy = await open(worktree);
      return job(copy).finally(() => markUsed(copy));
    });
  const inBoth = <Result>(worktree: Worktree, job: (copy: Copy) => Promise<Result>): Promise<Result> =>
    locks.run(worktree.origin, () => inCopy(worktree, job));

  /** What is written to an origin that is itself a copy counts there, even if git ignores it. */
  async function writingOrigin<Result>(copy: Copy, job: () => Promise<Result>): Promise<Result> {
    const {
      worktree: { origin },
      store,
    } = copy;
    await save(copy);
    const paths = pathsOf([...copy.state.edits, ...(copy.state.landings.at(-1)?.edits ?? [])]);
    const above = ownerOf(origin) && readState(store, ownerOf(origin)?.ref ?? "");
    if (above) record({ store, state: above }, { counted: sorted([...above.counted, ...paths]) });
    return steps.apart(
      paths.map((path) => join(origin, readable(path))),
      job,
    );
  }

  /** The checkout's store, and those whose repository is gone, as after a rename. */
  async function storesFor(cwd: string): Promise<Store[]> {
    const checkout = await locate(cwd).catch(() => undefined);
    const all = (namesIn(storesIn(getAgentDir()), "") ?? []).filter((name) => /\.sha\d+$/.test(name));
    const orphans = all.map((name) => storeAt(join(storesIn(getAgentDir()), name))).filter((store) => store.isOrphan);
    return [...new Set([...(checkout ? [(await migrated(checkout)).store] : []), ...orphans])];
  }

  return {
    steps,
    checkpointsOf,
    inCopy,
    plan: (options) => plan(getAgentDir(), options),
    build: (worktree, { link, isGuarded, isFresh = false, session }) =>
      inBoth(worktree, async (copy) => {
        const { origin, folder, cwd } = copy.worktree;
        assertOriginExists(copy, "The agent's copy was not made");
        const source = await locate(origin);
        await migrated(source);
        // Guards read the project's rules from the folder that the agent works in, and must see the user's changes to them.
        const rules = isGuarded ? await ignoredIn(join(origin, relative(folder, cwd)), CONFIG_DIR_NAME) : [];
        return build(copy, { source, links: await linksFor(origin, [...link, ...rules]), isFresh, session });
      }),
    setUp: (worktree, request) => inCopy(worktree, (copy) => setUp(copy, request, shell())),
    claim: (worktree) =>
      inCopy(worktree, async ({ isPresent }) => {
        if (isPresent) await bringKeptBack(worktree.folder);
        return isPresent;
      }),
    save: (worktree, written = [], isQuick = false) =>
      inCopy(worktree, async (copy) => {
        const named = filesIn(
          worktree.folder,
          written.map((file) => resolve(worktree.folder, file)),
        );
        if (copy.isPresent) record(copy, { counted: sorted([...copy.state.counted, ...named]) });
        await save(copy, !isQuick);
        return savedOf(copy);
      }),
    async checking(worktree, check) {
      const before = await inCopy(worktree, unaccounted).catch(() => undefined);
      const result = await check();
      // If this fails, the check's output is kept as the agent's is.
      if (before) await inCopy(worktree, (copy) => recordCheckOutput(copy, before)).catch(() => undefined);
      return result;
    },
    restoreUserWork: (worktree, only) =>
      inCopy(worktree, async (copy) => {
        const paths =
          only &&
          filesIn(
            worktree.folder,
            only.map((file) => resolve(worktree.folder, file)),
          );
        return (await restoreUserWork(copy, paths)).map(readable);
      }),
    bringHome: (worktree) =>
      inBoth(worktree, async (copy) => {
        if (isCheckout(copy.worktree.origin)) await bringHome(copy);
        return savedOf(copy);
      }),
    diff: (worktree) =>
      inCopy(worktree, async (copy) => {
        await save(copy);
        return copy.store.patch(copy.state.edits);
      }),
    async savedPatches(worktree) {
      const store = await storeOfRecord(worktree);
      const { landings = [], edits = [] } = readState(store, worktree.ref) ?? {};
      return {
        applied: await Promise.all(landings.map((each) => store.patch(each.edits))),
        rest: await store.patch(edits),
      };
    },
    update: (worktree) => inBoth(worktree, update),
    movedSince: (worktree) => inBoth(worktree, movedSince),
    apply: (worktree, options) =>
      inBoth(worktree, (copy) => writingOrigin(copy, () => apply(copy, options?.withMarkers ?? false))),
    reopen: (worktree) => inBoth(worktree, reopen),
    undo: (worktree) => inBoth(worktree, (copy) => writingOrigin(copy, () => undo(copy))),
    branch: (worktree, name, subject) => inBoth(worktree, (copy) => branch(copy, name, subject)),
    remove: (worktree) => inCopy(worktree, remove),
    async drop({ id, store: dir }) {
      const store = storeAt(dir);
      if (id.startsWith("steps/")) await erase(join(dir, id));
      const state = readState(store, id);
      if (state) await locks.run(state.worktree.folder, () => drop({ store, worktree: state.worktree }));
      await shrink(store);
    },
    async list(cwd, isSpared) {
      const found: SavedWork[] = [];
      for (const store of await storesFor(cwd)) {
        for (const state of statesIn(store).filter((each) => !isSpared(describe(store, each)))) {
          // A crash may have left the folder unsaved. If it cannot be saved now, the folder is still listed.
          const saving = locks.run(state.worktree.folder, async () => save(await open(state.worktree), true));
          const isSaved = await saving.then(
            () => true,
            () => false,
          );
          const work = describe(store, readState(store, state.worktree.ref) ?? state);
          found.push(isSaved ? work : { ...work, files: [...work.files, "whatever is in its folder"] });
        }
        const logs = logsIn(store);
        found.push(...logs.filter((each) => !isSpared(each)));
        // Otherwise they go with the last of the work.
        if (slotsOf(store).length && !logs.length && !statesIn(store).length)
          found.push({ id: `spare copies in ${store.dir}`, store: store.dir, isHeld: false, files: [], at: 0 });
      }
      return found;
    },
  };
}
