// Asks policy/ what the members of this tree may do, and which roles they could start.
import type { Abilities } from "../api/agents.ts";
import { parentOf } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { listed } from "../base/text.ts";
import { type Role, type SandboxMode, stricter } from "../core/role.ts";
import { type Agent, givenRole, levelOf, lineageOf } from "../core/state.ts";
import {
  assertMayCheck,
  type Capabilities,
  capabilitiesOf,
  type ChildConfig,
  resolveCapabilities,
  type Restraints,
  restraintsSince,
  spawnableRoles,
} from "../policy/capabilities.ts";
import { chooseModel } from "../policy/models.ts";
import { abilitiesOf, describeAbilities, listRoles } from "../policy/role-list.ts";
import { findRole, presentRole, presentSandbox } from "../policy/roles.ts";
import type { Models, RootSnapshot } from "../policy/snapshot.ts";
import { declaredNames } from "../policy/tool-meanings.ts";
import { within } from "../policy/tools.ts";
import type { Service } from "./service.ts";
import type { Supervisor } from "./supervisor.ts";
import type { Tree } from "./tree.ts";

export class Authority {
  readonly #tree: Tree;
  readonly #supervisor: Supervisor;
  readonly #services: Service[];

  constructor(tree: Tree, supervisor: Supervisor, services: Service[]) {
    this.#tree = tree;
    this.#supervisor = supervisor;
    this.#services = services;
  }

  /**
   * The role that the agent works in now. One from a version 1 journal has only its role's name. Where its commands run
   * is fixed at the spawn.
   */
  roleOf(agent: Agent): Role {
    const { state, config } = this.#tree;
    const [{ spec }, given] = [agent, givenRole(state, agent)];
    const role = given ? presentRole(given, config) : findRole(config.roles, spec.role);
    return role.machine === spec.machine ? role : { ...role, machine: spec.machine };
  }

  /** The strictest mode of the agent and those above it. Unlike `roleOf`, it has an answer for a role that cannot run. */
  sandboxModeOf(path: string): SandboxMode {
    const { state, config } = this.#tree;
    return lineageOf(state, path).reduce((mode: SandboxMode, agent) => {
      const later = config.roles.get(agent.spec.role.toLowerCase());
      return stricter(mode, presentSandbox(givenRole(state, agent)?.role, later, config) ?? "off");
    }, "off");
  }

  /** What root or an agent can use now. */
  capabilitiesOf(path: string, root: RootSnapshot): Capabilities {
    const lineage = lineageOf(this.#tree.state, path).map((each) => ({
      role: this.roleOf(each),
      sessionTools: this.#supervisor.progressOf(each)?.tools,
    }));
    return capabilitiesOf(root, this.#tree.config.settings, lineage);
  }

  /** What a child would get in this role under that parent. Refuses one that could not run. */
  childConfig(root: RootSnapshot, parent: Capabilities, role: Role, check: string | undefined): ChildConfig {
    const { settings, place } = this.#tree.config;
    const child = resolveCapabilities(root, settings, role, parent);
    for (const service of this.#services) service.authorize?.(child, { role, parent, root, check });
    assertMayCheck(role, child, check);
    this.#tree.root.assertEnforceable(root, place, role, child.extensions);
    return child;
  }

  /** As `childConfig`, for an agent that exists. */
  configOf(agent: Agent, root: RootSnapshot): ChildConfig {
    return this.childConfig(
      root,
      this.capabilitiesOf(parentOf(agent.path), root),
      this.roleOf(agent),
      agent.spec.check,
    );
  }

  /** Returns a function that tells, later in the task that now starts, how root as it is then restrains the agent. */
  restraintsOn(agent: Agent): (root: RootSnapshot) => Restraints {
    const { state, root, config } = this.#tree;
    const roles = lineageOf(state, agent.path).map((each) => this.roleOf(each));
    const then = root.snapshot();
    return (now) => restraintsSince(then, now, config.settings, roles);
  }

  /** An open session keeps its tools, so it takes no new task once it would no longer be given them. */
  assertStillWithin(agent: Agent): void {
    const given = this.#supervisor.progressOf(agent)?.given;
    if (!given) return;
    const root = this.#tree.root.snapshot();
    const parent = this.capabilitiesOf(parentOf(agent.path), root);
    const now = resolveCapabilities(root, this.#tree.config.settings, this.roleOf(agent), parent);
    const kept = within(given, now.capabilities, root);
    const lost = declaredNames(given.filter((name) => !kept.includes(name)));
    if (this.#supervisor.runs.get(agent)?.workspace.isTooWide?.()) lost.push("wider access");
    if (!lost.length) return;
    throw new Refusal(
      "busy",
      `${agent.path} is still at work with ${listed(lost, 10)}, which a new task may not use. Wait for it or interrupt it, then give it the task.`,
    );
  }

  /** The roles that root or an agent may start. */
  rolesFor(path: string, root: RootSnapshot): Map<string, Role> {
    const { state, config } = this.#tree;
    const agent = state.agents.get(path);
    return agent ? spawnableRoles(root, config, this.roleOf(agent), levelOf(state, path)) : config.roles;
  }

  /** Returns a function that gives a role's abilities under that parent, or nothing if the parent could not start it. */
  abilitiesUnder(path: string, root: RootSnapshot, parent: Capabilities): (role: Role) => Abilities | undefined {
    const tree = this.#tree;
    let models: Models | undefined;
    return (role) => {
      if (role.refusal || role.isUserOnly) return undefined;
      try {
        const above = tree.state.agents.get(path)?.spec;
        if (role.model) chooseModel((models ??= tree.root.models()), above, role, {}, tree.config.settings.models);
        const { tools, sandbox } = this.childConfig(root, parent, role, role.check);
        return abilitiesOf(tools, sandbox);
      } catch {
        return undefined;
      }
    };
  }

  /** The roles as the model of root or of an agent is told of them. */
  roleList(path: string, root: RootSnapshot, own = this.capabilitiesOf(path, root)): string {
    const abilitiesIn = this.abilitiesUnder(path, root, own);
    return listRoles(this.rolesFor(path, root).values(), (role) => {
      const can = abilitiesIn(role);
      return can && (role.script === undefined ? describeAbilities(can) : "workflow");
    });
  }
}
