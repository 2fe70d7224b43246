// The `Workspaces` port, which loads the worktrees when an agent first needs a copy, a checkpoint, a sandbox or a machine.
import { existsSync } from "node:fs";
import { lazy } from "../../base/lazy.ts";
import type { Steps, Workspaces } from "../../engine/ports.ts";
import type { Worktrees } from "./index.ts";
import { AgentProcesses } from "./processes.ts";
import type { Shell } from "./set-up.ts";

type Method = (...args: unknown[]) => unknown;

/** `project` gives root's folder. */
export function workspacesOnDemand(shell: () => Shell, project: () => string): Workspaces {
  let loaded: Worktrees | undefined;
  const load = lazy(async () => (loaded = (await import("./index.ts")).gitWorktrees(shell, project)));
  /** Has `own`, and passes any other call on to that part once it is loaded. */
  const later = <Part extends object>(partOf: (all: Worktrees) => object, own: Partial<Part>): Part =>
    new Proxy(own, {
      get: (_, name): unknown =>
        Reflect.get(own, name) ??
        (async (...args: unknown[]): Promise<unknown> => {
          const part = partOf(await load());
          return (Reflect.get(part, name) as Method).apply(part, args);
        }),
    }) as Part;
  // Until it is loaded, no step is open and no file has been seen.
  const steps = later<Steps>((all) => all.steps, {
    openStepsOf: (agent) => loaded?.steps.openStepsOf(agent) ?? [],
    apart: (files, job) => (loaded ? loaded.steps.apart(files, job) : job()),
  });
  return later<Workspaces>((all) => all, { exists: existsSync, processes: new AgentProcesses(), steps });
}
