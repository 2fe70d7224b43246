// The `Workspaces` port, which loads workspaces.ts when an agent first needs a worktree, a sandbox or a machine.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { lazy } from "../base/lazy.ts";
import type { Workspaces } from "../engine/ports.ts";
import type { Shell } from "./worktree/set-up.ts";

const load = lazy(() => import("./workspaces.ts"));

type Loaded = Omit<Workspaces, "exists" | "absent">;

export function workspacesOnDemand(shell: () => Shell): Workspaces {
  let loaded: Loaded | undefined;
  const later = <Name extends keyof Loaded>(name: Name): Loaded[Name] =>
    (async (...args: unknown[]): Promise<unknown> => {
      const { gitWorktrees } = await load();
      loaded ??= gitWorktrees(shell);
      return Reflect.apply(loaded[name], loaded, args);
    }) as Loaded[Name];
  return {
    exists: existsSync,
    absent: ({ folder, absent = [] }) => absent.filter((path) => !existsSync(join(folder, path))),
    plan: later("plan"),
    build: later("build"),
    setUp: later("setUp"),
    place: later("place"),
    tryMachine: later("tryMachine"),
    assertSandboxStarts: later("assertSandboxStarts"),
    unwritable: later("unwritable"),
    claim: later("claim"),
    save: later("save"),
    diff: later("diff"),
    savedPatches: later("savedPatches"),
    update: later("update"),
    apply: later("apply"),
    undo: later("undo"),
    branch: later("branch"),
    remove: later("remove"),
    drop: later("drop"),
    list: later("list"),
  };
}
