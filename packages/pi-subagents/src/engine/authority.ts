// Asks policy/ what the members of this tree may do.
import { parentOf, USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { listed } from "../base/text.ts";
import type { Role } from "../core/role.ts";
import { type Agent, givenRole, lineageOf } from "../core/state.ts";
import {
  assertEquipped,
  capabilitiesOf,
  type Equipment,
  type Holdings,
  resolveCapabilities,
  type Restraints,
  restraintsSince,
} from "../policy/capabilities.ts";
import { declaredNames } from "../policy/git-names.ts";
import { assertMayPlace } from "../policy/machines.ts";
import { findRole, presentRole } from "../policy/roles.ts";
import type { RootSnapshot } from "../policy/snapshot.ts";
import { canWrite, hasShell, isReplaced, within } from "../policy/tools.ts";
import type { Engine } from "./engine.ts";
import { isWider, sandboxOf } from "./sandbox.ts";

/** An agent from a version 1 journal has only its role's name. Its machine is fixed at the spawn. */
export function roleOf({ state, config }: Engine, agent: Agent): Role {
  const [{ spec }, given] = [agent, givenRole(state, agent)];
  const role = given ? presentRole(given, config) : findRole(config.roles, spec.role);
  return role.machine === spec.machine ? role : { ...role, machine: spec.machine };
}

/** What root or an agent can use now. */
export function holdingsOf(engine: Engine, path: string, root: RootSnapshot): Holdings {
  const lineage = lineageOf(engine.state, path).map((each) => ({
    role: roleOf(engine, each),
    sessionTools: engine.supervisor.progressOf(each)?.tools,
  }));
  return capabilitiesOf(root, engine.config.settings, lineage);
}

/** What a child would get in this role, under a parent that has `holdings`. Refuses one that could not run. */
export function equipmentUnder(
  engine: Engine,
  root: RootSnapshot,
  holdings: Holdings,
  role: Role,
  check?: string,
): Equipment {
  const { settings, place } = engine.config;
  const equipment = resolveCapabilities(root, settings, role, holdings);
  assertEquipped(role, equipment, check);
  assertMayPlace(root, settings, role, holdings);
  if (check && equipment.sandbox !== "off" && isReplaced(root, "bash")) {
    const message =
      "An extension has replaced bash, so a check cannot run in a sandbox. Spawn an agent without a check.";
    throw new Refusal("not_allowed", message);
  }
  engine.ports.root.assertEnforceable(root, place, role, equipment.extensions);
  return equipment;
}

export const equipmentFor = (
  engine: Engine,
  root: RootSnapshot,
  parent: string,
  role: Role,
  check?: string,
): Equipment => equipmentUnder(engine, root, holdingsOf(engine, parent, root), role, check);

/** Returns what tells, later in the task that now starts, how root as it is then restrains the agent. */
export function restraintsOn(engine: Engine, agent: Agent): (root: RootSnapshot) => Restraints {
  const roles = lineageOf(engine.state, agent.path).map((each) => roleOf(engine, each));
  const then = engine.ports.root.snapshot();
  const { settings } = engine.config;
  return (now) => restraintsSince(then, now, settings, roles);
}

/** An open session keeps its tools, so it takes no new task once it would no longer be given them. */
export function assertStillWithin(engine: Engine, agent: Agent): void {
  const given = engine.supervisor.progressOf(agent)?.given;
  if (!given) return;
  const root = engine.ports.root.snapshot();
  const parent = holdingsOf(engine, parentOf(agent.path), root);
  const kept = within(
    given,
    resolveCapabilities(root, engine.config.settings, roleOf(engine, agent), parent).capabilities,
    root,
  );
  const lost = declaredNames(given.filter((name) => !kept.includes(name)));
  if (isWider(engine.supervisor.progressOf(agent)?.sandbox, sandboxOf(engine, agent.path))) lost.push("wider access");
  if (!lost.length) return;
  throw new Refusal(
    "busy",
    `${agent.path} is still at work with ${listed(lost, 10)}, which a new task may not use. Wait for it or interrupt it, then give it the task.`,
  );
}

/** Merging writes the caller's files, so it takes what writing them would, or the user's grant to the role. */
export function assertMayApply(engine: Engine, caller: string, agent: Agent, decision: "apply" | "branch"): void {
  if (caller === USER || !agent.spec.worktree) return;
  const grant = engine.config.roles.get(agent.spec.role.toLowerCase())?.grant ?? [];
  const { capabilities } = holdingsOf(engine, caller, engine.ports.root.snapshot());
  if (canWrite(capabilities) || canWrite(grant) || hasShell(grant)) return;
  const action = decision === "apply" ? "apply" : "make a branch of";
  const message = `You cannot edit files, so you cannot ${action} the changes of ${agent.path}. The user can, from /agents.`;
  throw new Refusal("not_allowed", message);
}
