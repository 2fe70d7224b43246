// Agents' own copies of a repository: making them, setting them up, and taking their changes.
import { existsSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { CONFIG_DIR_NAME, getAgentDir } from "@earendil-works/pi-coding-agent";
import { KeyedMutex } from "../base/keyed-mutex.ts";
import { lazy } from "../base/lazy.ts";
import { markInUse } from "../base/process-lock.ts";
import type { Worktree } from "../core/spec.ts";
import type { Workspaces } from "../engine/ports.ts";
import type { Locked } from "./machine/mirror.ts";
import { assertSandboxStarts, openSandbox } from "./shell/shell.ts";
import { canWrite, survey } from "./shell/writable.ts";
import { apply } from "./worktree/apply.ts";
import { branch } from "./worktree/branch.ts";
import { build } from "./worktree/build.ts";
import { dropLeftover, listLeftovers, remove } from "./worktree/clean.ts";
import { assertOriginExists, type Copy, openCopy } from "./worktree/copy.ts";
import { diff, savedPatches } from "./worktree/diff.ts";
import { markPlace } from "./worktree/folder.ts";
import { ignoredIn } from "./worktree/links.ts";
import { type GitPath, gitPath, readable } from "./worktree/paths.ts";
import { linksFor, plan } from "./worktree/plan.ts";
import { locate, repositoryOf } from "./worktree/repository.ts";
import { save } from "./worktree/save.ts";
import { setUp, type Shell } from "./worktree/set-up.ts";
import { isEmpty } from "./worktree/state.ts";
import { isSettingUp, noteWritten } from "./worktree/store.ts";
import { undo } from "./worktree/undo.ts";
import { update } from "./worktree/update.ts";
import { digest } from "./worktree/versions.ts";

const loadMachines = lazy(() => import("./machine/placement.ts"));

/** `names` are absolute, or relative to the top of the folder. */
function filesIn(folder: string, names: string[]): GitPath[] {
  const paths = names
    .map((name) => relative(folder, resolve(folder, name)))
    .filter((path) => path && !isAbsolute(path));
  return paths.map(gitPath).filter((path) => !path.split("/").some((part) => /^(\.\.|\.git)$/i.test(part)));
}

export function gitWorktrees(shell: () => Shell): Omit<Workspaces, "exists" | "absent"> {
  // The keys are folders. Take an origin's before its copy's, or it can deadlock.
  const locks = new KeyedMutex();

  const inCopy = <Result>(worktree: Worktree, job: (copy: Copy) => Promise<Result>): Promise<Result> =>
    locks.run(worktree.folder, async () => job(await openCopy(worktree)));
  const inBoth = <Result>(worktree: Worktree, job: (copy: Copy) => Promise<Result>): Promise<Result> =>
    locks.run(worktree.origin, () => inCopy(worktree, job));

  return {
    plan: (options) => plan(getAgentDir(), options),
    build: (worktree, { link, isGuarded }) =>
      inBoth(worktree, async (copy) => {
        const { origin, folder, cwd } = worktree;
        assertOriginExists(worktree, "The agent's copy was not made");
        // Guards read the project's rules from the folder that the agent works in, also when git ignores them.
        const rules = isGuarded ? await ignoredIn(join(origin, relative(folder, cwd)), CONFIG_DIR_NAME) : [];
        return build(copy, await linksFor(copy.repository, origin, [...link, ...rules]));
      }),
    async setUp(worktree, command, signal, sandbox) {
      const { opened, close } = (sandbox && (await openSandbox(sandbox))) ?? {};
      await inCopy(worktree, (copy) => setUp(copy, command, { ...shell(), sandbox: opened }, signal)).finally(close);
    },
    async place(worktree, request) {
      const locked: Locked = {
        inFolder: (job) => locks.run(worktree.folder, job),
        inCopy: (job) => inCopy(worktree, job),
      };
      return (await loadMachines()).place(worktree, locked, request);
    },
    tryMachine: async (machine, project) => (await loadMachines()).tryMachine(machine, project),
    assertSandboxStarts,
    async unwritable(sandbox, folder, files) {
      const surveyed = await survey(sandbox);
      return files.filter((file) => !canWrite(surveyed, join(folder, file)));
    },
    claim: (worktree) =>
      locks.run(worktree.folder, async () => {
        const { folder, removed } = worktree;
        if (removed || !existsSync(folder) || isSettingUp(folder)) return false;
        // An agent can go on in a folder whose repository is gone.
        const repository = await repositoryOf(worktree).catch(() => undefined);
        const place = repository && (await markPlace(repository, folder));
        if (place) markInUse(place);
        return true;
      }),
    save: (worktree, written = []) =>
      inCopy(worktree, async (copy) => {
        if (copy.manifest) noteWritten(worktree.folder, filesIn(worktree.folder, written));
        const all = await save(copy);
        const { edits, aside, applied, older, preserved } = copy.state;
        const files = edits.map(({ path }) => readable(path));
        return {
          files,
          aside,
          dropped: preserved.map(readable),
          isEmpty: isEmpty(copy.state),
          hasLanded: Boolean(applied ?? older?.length),
          digest: digest(all),
        };
      }),
    diff: (worktree) =>
      inCopy(worktree, async (copy) => {
        await save(copy);
        return diff(copy);
      }),
    savedPatches,
    update: (worktree) => inBoth(worktree, update),
    apply: (worktree, options) => inBoth(worktree, (copy) => apply(copy, options?.withMarkers ?? false)),
    undo: (worktree) => inBoth(worktree, undo),
    branch: (worktree, name, subject) => inBoth(worktree, (copy) => branch(copy, name, subject)),
    remove: (worktree) => inCopy(worktree, remove),
    drop: async (cwd, ref) => dropLeftover(locks, (await locate(cwd)).repository, ref),
    async list(cwd, isSpared) {
      const checkout = await locate(cwd).catch(() => undefined);
      return checkout ? listLeftovers(locks, checkout.repository, isSpared) : [];
    },
  };
}
