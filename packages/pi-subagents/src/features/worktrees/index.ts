// Agents' own copies of a repository, checkpoints for those that share a folder, and each agent's ports and processes.
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Type } from "typebox";
import { Refusal } from "../../api/refusal.ts";
import { lazy } from "../../base/lazy.ts";
import { nameList, section } from "../../config/schema.ts";
import { isAgent, worktreeOwner } from "../../core/state.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Service } from "../../kernel/service.ts";
import type { Tree } from "../../kernel/tree.ts";
import { canChangeFiles, hasForeignTool } from "../../policy/tools.ts";
import type { Feature } from "../feature.ts";
import { Copies } from "./copies.ts";
import { leftoversIn } from "./leftovers.ts";
import { trackedWorkspace } from "./workspace.ts";

export { type Copies, worktreeOf, writtenInside } from "./copies.ts";

declare module "../../core/settings.ts" {
  interface Settings {
    worktree: { link: string[]; setup: string | null };
  }
}

const started = new WeakMap<Tree, Copies>();

/** For a feature that comes after this one in the wiring. */
export function copiesOf(tree: Tree): Copies {
  const copies = started.get(tree);
  if (!copies) throw new Error("The worktrees have not been started.");
  return copies;
}

function start({ tree, supervisor, authority, launcher, runner, workspaceOf }: Kernel): Service {
  const copies = new Copies({ tree, supervisor, authority, workspaceOf });
  const parts = { tree, supervisor, authority, launcher, copies };
  started.set(tree, copies);
  return {
    workspace: (agent) => trackedWorkspace(parts, agent),
    async prepareSpawn({ parent, name, role, args, child, root, spec }) {
      if (args.isolation === "worktree" && role.isolation === "none")
        throw new Refusal("not_allowed", `The role ${role.name} forbids a worktree.`);
      const isIsolated = args.isolation === "worktree" || role.isolation === "worktree";
      const isInCopy = isIsolated || worktreeOwner(tree.state, parent);
      // Only in a process of its own does such a tool find the copy, and not root's checkout.
      if (isInCopy && spec.runner === "in-process" && !role.runner && hasForeignTool(child.tools, root))
        spec.runner = "process";
      if (!isIsolated) return;
      const [from, { link }] = [join(tree.cwdOf(parent), spec.cwd ?? ""), tree.config.settings.worktree];
      spec.worktree = { ...(await copies.operations.plan({ from, name, id: spec.id, link })), removed: "unbuilt" };
    },
    // The folder comes after its owner is in the journal, and before the parent can go on to change its files. The runner
    // is loaded once git is busy with the files.
    afterSpawn: (agent) =>
      agent.spec.worktree && Promise.all([copies.build(agent), sleep(100).then(() => runner.nextTurn())]),
    extendPlan(plan, { child }) {
      plan.takesSteps = canChangeFiles(child.capabilities) && child.sandbox !== "read-only";
    },
    onReport(member, report) {
      const { steps } = copies.operations;
      if (report.type === "read") void steps.saw(member.path, report.file);
      else if (report.type === "exited" && isAgent(member)) copies.processes.commandEnded(member.spec.id, report.group);
      // What root writes is no part of the agents' commands that are running.
      else if (report.type === "wrote" && !isAgent(member))
        void steps.apart([resolve(tree.config.place.cwd, report.file)], () => Promise.resolve());
    },
    leftovers: (before, sessions) => leftoversIn(parts, before, sessions),
    close: () => (tree.readOnlyReason ? undefined : copies.close()),
  };
}

export const worktrees: Feature = {
  settings: {
    worktree: {
      default: { link: [], setup: null },
      schema: section("How a new worktree is prepared.", {
        link: nameList("Ignored paths, such as a folder of data, to share with it by a symlink."),
        setup: Type.Union([Type.String(), Type.Null()], { description: "A command to run in it." }),
      }),
    },
  },
  start,
  loadChildModule: lazy(() => import("./session-part.ts")),
};
