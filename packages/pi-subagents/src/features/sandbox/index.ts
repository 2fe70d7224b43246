// An operating-system sandbox for an agent's commands and file tools. policy/confinement.ts decides which tools it keeps.
import { existsSync } from "node:fs";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { Refusal } from "../../api/refusal.ts";
import type { Finding } from "../../api/user.ts";
import { lazy } from "../../base/lazy.ts";
import { isInside } from "../../base/paths.ts";
import { errorText, listed } from "../../base/text.ts";
import type { Configuration } from "../../core/settings.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Service } from "../../kernel/service.ts";
import { usesSandbox } from "../../policy/confinement.ts";
import { isReplaced } from "../../policy/tools.ts";
import type { Feature } from "../feature.ts";
import { SANDBOX_CONFIG } from "./settings.ts";
import { sandboxObstacle } from "./terms.ts";
import { loadExec, sandboxed, sandboxOf } from "./workspace.ts";

/** A computer that cannot have a sandbox has a problem only if a role asks for one. */
async function checkSandbox({ roles, settings }: Configuration): Promise<Finding> {
  const users = [...roles.values()].flatMap(({ name, sandbox = "off" }) => (sandbox === "off" ? [] : [name]));
  if (!users.length) {
    const obstacle = sandboxObstacle(getAgentDir());
    return [`no role has one${obstacle ? `, and none could start. ${obstacle.replace("Fix:", "To get one:")}` : ""}`];
  }
  const { write, network } = settings.sandbox;
  const summary = `for ${listed(users, 8)}; ${network.length ? `it reaches ${listed(network, 8)}` : "no network"}`;
  const failure = await (await loadExec()).assertStarts(network).then(
    () => [],
    (error: unknown) => [errorText(error)],
  );
  const absent = write.filter((path) => !existsSync(path));
  return [
    summary,
    ...failure,
    ...absent.map((path) => `sandbox.write has ${path}, which does not exist. Fix: make it.`),
  ];
}

const start = ({ tree, authority }: Kernel): Service => ({
  workspace: (agent, inner) => sandboxed({ tree, authority }, agent, inner),
  authorize(child, { root, check }) {
    if (!check || child.sandbox === "off" || !isReplaced(root, "bash")) return;
    const message =
      "An extension has replaced bash, so a check cannot run in a sandbox. Spawn an agent without a check.";
    throw new Refusal("not_allowed", message);
  },
  async prepareSpawn({ parent, role, child, spec: { check, worktree } }) {
    const { settings } = tree.config;
    const hasCommands = check || role.hooks || (worktree && settings.worktree.setup);
    if (child.sandbox !== "off" && (hasCommands || usesSandbox(child.tools)))
      await (await loadExec()).assertStarts(settings.sandbox.network);
    // Our own git commands trust the config of a worktree's origin, so that must not be one that the parent could make.
    const above = sandboxOf({ tree, authority }, parent);
    if (!worktree || above?.mode !== "workspace") return;
    if (worktree.origin === above.copy || isInside(above.project, worktree.origin)) return;
    const message = `From a sandbox you cannot get a worktree of the nested repository ${worktree.origin}. Leave cwd or isolation out.`;
    throw new Refusal("not_allowed", message);
  },
});

export const sandbox: Feature = {
  ...SANDBOX_CONFIG,
  start,
  checkup: ({ kernel }) => ({ Sandbox: () => checkSandbox(kernel.tree.config) }),
  loadChildModule: lazy(() => import("./session-part.ts")),
};
