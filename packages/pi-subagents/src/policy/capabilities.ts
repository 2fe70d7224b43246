// What each member of a tree can use now. It is worked out from root down, again for every task.
import { isAbsolute } from "node:path";
import { Refusal } from "../api/refusal.ts";
import { type Role, type SandboxMode, stricter } from "../core/role.ts";
import type { Configuration, Settings } from "../core/settings.ts";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import {
  askedExtensions,
  chooseExtensions,
  type ChosenExtension,
  extensionPolicy,
  isGuard,
  isNamed,
  isSynthetic,
} from "./extensions.ts";
import type { RootSnapshot } from "./snapshot.ts";
import { declaredNames, resolveForeign, resolveGit, withEitherGit } from "./tool-meanings.ts";
import {
  capabilities,
  type Confinement,
  confineTools,
  hasShell,
  isDelegation,
  matches,
  needsNoExtension,
  type ToolGrant,
  toolsFor,
  within,
} from "./tools.ts";

/** What a member has, and so the most that it can pass down. */
export interface Capabilities {
  /** Tool names, in which the read-only git differs from another extension's `git`. */
  capabilities: string[];
  extensions: ChosenExtension[];
  sandbox: SandboxMode;
  /** Where its commands run, if not here. */
  machine?: string;
}

export interface ChildConfig extends ToolGrant, Confinement, Capabilities {
  /** The tools that its role names and that root's extensions have. It is an error if they give it none. */
  needed: string[];
  /** The skills that its prompt lists, and those that the prompt has in full. */
  skills: string[];
  preloaded: { name: string; file?: string }[];
  /** The parent's capabilities. */
  ceiling: string[];
}

interface Ancestor {
  role: Role;
  /** The tools of its open session, which its own guards may have narrowed further than its role does. */
  sessionTools?: string[];
}

/** What a member can use. `lineage` runs from root's child down to the member, and is empty for root. */
export function capabilitiesOf(root: RootSnapshot, settings: Settings, lineage: Ancestor[]): Capabilities {
  let member: Capabilities = { capabilities: capabilities(root.usableTools, root), extensions: [], sandbox: "off" };
  for (const { role, sessionTools } of lineage) {
    const { capabilities: given, extensions, sandbox, machine } = resolveCapabilities(root, settings, role, member);
    const inUse = sessionTools && capabilities(withEitherGit(sessionTools), root);
    member = { capabilities: inUse ? within(given, inUse, root) : given, extensions, sandbox, machine };
  }
  return member;
}

/** How root, as it is now, binds an agent that is at work. */
export interface Restraints {
  /** Tools that it had when its task began, and would not be given now. */
  lostTools: string[];
  /** The paths of the extensions whose handlers in root judge what it does. */
  guards: string[];
}

/** `roles` runs from root's child down to the agent. */
export function restraintsSince(then: RootSnapshot, now: RootSnapshot, settings: Settings, roles: Role[]): Restraints {
  const guards = askedExtensions(now, settings);
  if (then.usableTools.join() === now.usableTools.join()) return { lostTools: [], guards };
  const lineage = roles.map((role) => ({ role }));
  // The parent's capabilities count too, since a check runs on the parent's right to a shell.
  const usable = (root: RootSnapshot): string[] =>
    [lineage, lineage.slice(0, -1)].flatMap((members) => capabilitiesOf(root, settings, members).capabilities);
  const had = usable(then);
  const kept = within(had, usable(now), now);
  // After a reload, an extension's tool may be gone only until its server is back.
  const isKnown = (name: string): boolean => needsNoExtension(name) || now.tools.some((tool) => tool.name === name);
  const lost = had.filter((name) => !kept.includes(name) && isKnown(name));
  const standIns = now.inheritedToolNames.filter((name) => capabilities([name], now).some((one) => lost.includes(one)));
  return { lostTools: declaredNames([...lost, ...standIns]), guards };
}

/** The tools, extensions and skills of a child in this role. */
export function resolveCapabilities(
  root: RootSnapshot,
  settings: Settings,
  written: Role,
  parent: Capabilities,
): ChildConfig {
  const role = resolveGit(resolveForeign(written, root.tools), parent.capabilities, root.tools);
  const sandbox = stricter(parent.sandbox, role.sandbox ?? "off");
  const machine = parent.machine ?? role.machine;
  const authority = confineTools(toolsFor(role, parent.capabilities, root), { sandbox, machine }, role, root);
  const above = parent.extensions.map(({ path }) => path);
  // A guard and an MCP server are there for any role, but their tools are not.
  const isThere = (name: string): boolean => {
    const source = root.tools.find((tool) => tool.name === name)?.source;
    if (!source || STOCK_TOOLS.includes(name)) return true;
    const policy = extensionPolicy(source, role, settings);
    const entries = [...(role.tools ?? []), ...role.grant];
    if (policy === "excluded") return false;
    if (isDelegation(name) && policy !== "asked" && !entries.includes(name)) return false;
    if (policy !== "unwanted") return true;
    const isGuards = root.extensions.some((extension) => extension.path === source.path && isGuard(extension));
    return matches(entries, name, root) && (isGuards || isSynthetic(source.path));
  };
  const given = authority.tools.filter(isThere);
  const extensions = chooseExtensions({ root, tools: given, above, role, settings });
  const asked = authority.tools.filter((name) => !needsNoExtension(name) && role.tools?.includes(name));
  const unknown = (Array.isArray(role.extensions) ? role.extensions : []).filter(
    (entry) => !isAbsolute(entry) && !root.extensions.some((extension) => isNamed(extension, entry)),
  );
  const named = Array.isArray(role.skills) ? role.skills : [];
  const isSame = (a: string) => (b: string) => a.toLowerCase() === b.toLowerCase();
  const isKnown = (name: string): boolean => root.skills.some(isSame(name));
  const preloaded = named.flatMap((name): ChildConfig["preloaded"] => {
    const [own, file] = [root.skills.find(isSame(name)), role.skillFiles?.[name]];
    return own ? [{ name: own }] : file ? [{ name, file }] : [];
  });
  return {
    capabilities: given,
    ceiling: parent.capabilities,
    skills: role.skills === true ? root.skills : [],
    preloaded,
    tools: declaredNames(given),
    needed: asked.filter(isThere),
    withheld: [
      ...declaredNames(authority.withheld),
      ...asked.filter((name) => !isThere(name)),
      ...unknown.map((name) => `the extension ${name}`),
      ...named.filter((name) => !isKnown(name) && !role.skillFiles?.[name]).map((name) => `the skill ${name}`),
    ],
    extensions,
    sandbox,
    machine,
    uncovered: authority.uncovered,
  };
}

/** Refuses a check that the parent could not run itself. */
export function assertMayCheck(role: Role, { ceiling }: ChildConfig, check: string | undefined): void {
  if (!check || hasShell(ceiling) || (check === role.check && hasShell(role.grant))) return;
  const message = "A check is a shell command, and the agent's parent has no shell. Spawn an agent without a check.";
  throw new Refusal("not_allowed", message);
}

/** The roles that an agent in this role may start, at its depth. */
export function spawnableRoles(
  root: RootSnapshot,
  config: Configuration,
  role: Role,
  depth: number,
): Map<string, Role> {
  // The permission system finds rules by the role's name, so a child in another role would be free of them.
  const spawn = role.spawn === true && role.needsPermissionSystem ? [role.name.toLowerCase()] : role.spawn;
  const barred = depth >= config.settings.limits.depth || matches(role.disallowedTools, "spawn_agent", root);
  if (barred || !spawn) return new Map();
  return spawn === true ? config.roles : new Map([...config.roles].filter(([name]) => spawn.includes(name)));
}

/** Those of the agent tools and the conversion package's tools that the role does not forbid. */
export function withoutForbidden(root: RootSnapshot, { disallowedTools }: Role, tools: string[]): string[] {
  const isForbidden = (name: string): boolean => matches(disallowedTools, name, root);
  return tools.filter((name) => !isForbidden(name) && !(name === "apply_patch" && ["edit", "write"].some(isForbidden)));
}
