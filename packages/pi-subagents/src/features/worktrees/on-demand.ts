// The `Workspaces` port, which loads the worktrees when an agent first needs a copy, a checkpoint, a sandbox or a machine.
import { existsSync } from "node:fs";
import { lazy } from "../../base/lazy.ts";
import type { Steps, Workspaces } from "../../engine/ports.ts";
import type { Worktrees } from "./index.ts";
import { AgentProcesses } from "./processes.ts";
import type { Shell } from "./set-up.ts";

const loadEntry = lazy(() => import("./index.ts"));

type Method = (...args: unknown[]) => unknown;

/** Has `own`, and passes any other call on to what `load` gives. */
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
export function workspacesOnDemand(shell: () => Shell, project: () => string): Workspaces {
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
  return later<Workspaces>(loadAll, { exists: existsSync, processes: new AgentProcesses(), steps });
}
