// An operating-system sandbox for an agent's commands and file tools, with its settings and role keys. `confineTools`
// in policy/tools.ts decides which tools a sandboxed agent keeps.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";
import { Refusal } from "../../api/refusal.ts";
import type { Finding } from "../../api/user.ts";
import { lazy } from "../../base/lazy.ts";
import { isInside } from "../../base/paths.ts";
import { errorText, type Keys, listed, quote, withHome } from "../../base/text.ts";
import { LineError, type LineOf } from "../../config/files.ts";
import { readOnly } from "../../config/role-tools.ts";
import * as read from "../../config/role-values.ts";
import { ignore, type Rule } from "../../config/role-values.ts";
import { nameList, section } from "../../config/schema.ts";
import { SANDBOX_MODES, type SandboxMode, stricter } from "../../core/role.ts";
import type { Configuration, Place } from "../../core/settings.ts";
import { READ_ONLY } from "../../core/tool-names.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Service } from "../../kernel/service.ts";
import { commonNames } from "../../policy/roles.ts";
import { isReplaced, usesSandbox } from "../../policy/tools.ts";
import type { Feature } from "../feature.ts";
import { sandboxObstacle } from "./terms.ts";
import { loadExec, sandboxed, sandboxOf } from "./workspace.ts";

const HOST = /^(localhost|\[[\da-f:.]+\]|(\*\.)?[\w-]+(\.[\w-]+)+)(:[1-9]\d{0,4})?$/;
const KEYS = ["mode", "write", "network"];

/** Spells out the paths and hosts of a file that fits the schema. Throws on what would be misread. */
function readSandbox(given: Keys, lineOf: LineOf, { home, cwd }: Place): void {
  const fail = (path: string[], problem: string): never => {
    throw new LineError(lineOf(["sandbox", ...path]), `sandbox.${path[0]} ${problem}`);
  };
  // A mere warning would leave agents with no sandbox, while the user takes them to have one.
  const unknown = Object.keys(given).find((key) => !KEYS.includes(key));
  if (unknown) fail([unknown], `is not a setting; sandbox has ${KEYS.join(", ")}`);
  const entries = (key: string): string[] | undefined =>
    (given[key] as string[] | undefined)?.map((entry) => entry.trim());
  const write = entries("write")?.map((path) => {
    if (!path || /[*$]/.test(path)) fail(["write"], `must list paths with no pattern or variable, not ${quote(path)}`);
    return resolve(cwd, withHome(path, home));
  });
  const network = entries("network")?.map((host) =>
    HOST.test(host.toLowerCase())
      ? host.toLowerCase()
      : fail(["network"], `must list hosts such as example.com, *.example.com or example.com:443, not ${quote(host)}`),
  );
  Object.assign(given, write && { write }, network && { network });
}

/** Whether the new value of one key of `sandbox` only restricts. */
function narrowsSandbox(value: unknown, current: unknown): boolean {
  if (Array.isArray(value)) return Array.isArray(current) && value.every((entry) => current.includes(entry));
  return stricter(value as SandboxMode, current as SandboxMode) === value;
}

/** As in Codex, a role's file can only narrow the user's sandbox. */
const codexSandbox: Rule = (value, at) => {
  const mode = read.choice(value, ["read-only", "workspace-write", "danger-full-access"]);
  if (mode === "danger-full-access") return ignore(value, at);
  const obstacle = sandboxObstacle(at.agentDir);
  if (mode === "read-only") {
    const tools = [...READ_ONLY, "bash"];
    return obstacle ? readOnly(value, at) : { sandbox: "read-only", tools: commonNames(at.role.tools ?? tools, tools) };
  }
  if (!obstacle) return { sandbox: stricter(at.role.sandbox, "workspace") };
  at.warn(`has no effect: the role gets its parent's tools, since no sandbox can start (${obstacle})`);
  return ignore(value, at);
};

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

const start = (kernel: Kernel): Service => ({
  workspace: (agent, inner) => sandboxed(kernel, agent, inner),
  authorize(child, { root, check }) {
    if (!check || child.sandbox === "off" || !isReplaced(root, "bash")) return;
    const message =
      "An extension has replaced bash, so a check cannot run in a sandbox. Spawn an agent without a check.";
    throw new Refusal("not_allowed", message);
  },
  async prepareSpawn({ parent, role, child, spec: { check, worktree } }) {
    const { settings } = kernel.tree.config;
    const hasCommands = check || role.hooks || (worktree && settings.worktree.setup);
    if (child.sandbox !== "off" && (hasCommands || usesSandbox(child.tools)))
      await (await loadExec()).assertStarts(settings.sandbox.network);
    // Our own git commands trust the config of a worktree's origin, so that must not be one that the parent could make.
    const above = sandboxOf(kernel, parent);
    if (!worktree || above?.mode !== "workspace") return;
    if (worktree.origin === above.copy || isInside(above.project, worktree.origin)) return;
    const message = `From a sandbox you cannot get a worktree of the nested repository ${worktree.origin}. Leave cwd or isolation out.`;
    throw new Refusal("not_allowed", message);
  },
});

export const sandbox: Feature = {
  settings: {
    sandbox: {
      default: { mode: "off", write: [], network: [] },
      schema: section("An operating-system sandbox for children's commands and file tools.", {
        mode: Type.Enum(SANDBOX_MODES, { description: "For a role that names none.", default: "off" }),
        write: nameList(
          "More paths that a workspace sandbox may write. They may begin with ~, or be relative to the project.",
        ),
        network: nameList("The hosts that a sandbox may reach, such as example.com, *.example.com or example.com:443."),
      }),
      read: readSandbox,
      narrows: narrowsSandbox,
    },
  },
  roleKeys: {
    sandbox: {
      rule: (value) => ({ sandbox: read.choice(value, SANDBOX_MODES, { false: "off" }) }),
      restricts: true,
      schema: Type.Enum(SANDBOX_MODES, { description: "In place of sandbox.mode." }),
    },
    sandbox_mode: { rule: codexSandbox, restricts: true },
  },
  start,
  checkup: ({ kernel }) => ({ Sandbox: () => checkSandbox(kernel.tree.config) }),
  loadChildModule: lazy(() => import("./session-part.ts")),
};
