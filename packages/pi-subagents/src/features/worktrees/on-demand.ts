// Loads the operations on worktrees when an agent first needs a copy or a checkpoint.
import { lazy } from "../../base/lazy.ts";
import type { Worktrees } from "./operations.ts";
import type { Shell } from "./set-up.ts";
import type { Steps } from "./types.ts";

const loadEntry = lazy(() => import("./operations.ts"));

type Method = (...args: unknown[]) => unknown;

/** An object with the members of `own`, which passes any other call on to what `load` gives. */
const later = <Part extends object>(load: () => Promise<object>, own: Partial<Part>): Part =>
  new Proxy(own, {
    get: (_, name): unknown =>
      Reflect.get(own, name) ??
      (async (...args: unknown[]): Promise<unknown> => {
        const part = await load();
        return (Reflect.get(part, name) as Method).apply(part, args);
      }),
  }) as Part;

/** `project` gives root's folder. */
export function operationsOnDemand(shell: () => Shell, project: () => string): Worktrees {
  let loaded: Steps | undefined;
  const loadSteps = lazy(async () => {
    const { SharedFolders } = await import("./steps.ts");
    return (loaded = new SharedFolders(async (who) => (await loadAll()).checkpointsOf(who)));
  });
  let all: Worktrees | undefined;
  async function loadAll(): Promise<Worktrees> {
    const [steps, { gitWorktrees }] = [await loadSteps(), await loadEntry()];
    return (all ??= gitWorktrees(shell, project, steps));
  }
  // Until they are loaded, no step is open and no file has been seen.
  const steps = later<Steps>(loadSteps, {
    openStepsOf: (agent) => loaded?.openStepsOf(agent) ?? [],
    apart: (files, job) => (loaded ? loaded.apart(files, job) : job()),
  });
  return later<Worktrees>(loadAll, { steps });
}
