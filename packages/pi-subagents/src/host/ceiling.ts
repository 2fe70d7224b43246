// What each member of a tree can use now. It is worked out from root down, again for every task.
import { isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Extension } from "@earendil-works/pi-coding-agent";
import { isPresent, NEEDS_TRUST, readText } from "../config/files.ts";
import type { Role } from "../config/role.ts";
import { describeRoles, findRole } from "../config/roles.ts";
import {
  collectInheritedExtensionMetadata,
  CONVERSION_PACKAGE,
  identifyPackage,
  type InheritedExtensionMetadata,
} from "../contract/extension-inheritance.ts";
import { depthOf, parentOf } from "../core/paths.ts";
import type { Agent } from "../core/state.ts";
import { listed } from "../core/text.ts";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import { abilitiesOf, describeAbilities } from "../session/abilities.ts";
import {
  type Authority,
  authorityOf,
  capabilities,
  type Catalog,
  hasShell,
  matches,
  needsNoExtension,
  usableTools,
  within,
} from "../session/authority.ts";
import { chooseExtensions, guardsTools, isNamed, isSynthetic, namesOf, standingOf } from "../session/extensions.ts";
import { declaredNames, resolveGit, withEitherGit } from "../session/git-names.ts";
import { bounded } from "../session/harness.ts";
import type { Launch } from "../session/launch.ts";
import { project } from "../session/projection.ts";
import type { Tree } from "./tree.ts";

const OWN_PATH = fileURLToPath(new URL("../index.ts", import.meta.url));
const PERMISSION_SYSTEM = "@gotgenes/pi-permission-system";
const MCP_WAIT_MS = 15_000;
/** The most that the list of roles adds to a request. */
const ROLE_CHARS = 700;

export type RootTools = Catalog & InheritedExtensionMetadata;

/** The conversion package changes root's tools with its model, so this is computed when it is needed. */
export function rootTools({ root }: Tree): RootTools {
  const tools = root.getAllTools();
  return { tools, ...collectInheritedExtensionMetadata(tools, root.getActiveToolNames(), OWN_PATH) };
}

/** Gives MCP servers that are still connecting a while to bring their tools. */
export async function awaitServers({ root }: Tree): Promise<void> {
  const pending = [...(root.resourceLoader.getExtensions().runtime.pendingNamespaces?.values() ?? [])];
  if (pending.length) await bounded(Promise.allSettled(pending.map(({ ready }) => ready)), MCP_WAIT_MS);
}

/** A member's capabilities and extensions. Its own guards may have narrowed its tools further than its role does. */
function holdingsOf(tree: Tree, path: string, catalog: RootTools): Pick<Equipment, "tools" | "extensions"> {
  const agent = tree.state.agents.get(path);
  if (!agent) return { tools: capabilities(usableTools(tree.root), catalog), extensions: [] };
  const role = findRole(tree.config.roles, agent.spec.role);
  const { capabilities: tools, extensions } = equip(tree, role, parentOf(path), catalog);
  const live = tree.supervisor.live(agent)?.tools;
  return { tools: live ? within(tools, capabilities(withEitherGit(live), catalog), catalog) : tools, extensions };
}

export const ceilingOf = (tree: Tree, path: string, catalog: RootTools): string[] =>
  holdingsOf(tree, path, catalog).tools;

export interface Equipment extends Authority, Pick<Launch, "extensions" | "needed" | "skills"> {
  /** What it passes down. They are `tools`, but tell the read-only git from another extension's. */
  capabilities: string[];
  /** The parent's capabilities. */
  ceiling: string[];
}

/** The tools and extensions of a child of `parent` in this role. */
export function equip(tree: Tree, written: Role, parent: string, catalog: RootTools): Equipment {
  const { settings } = tree.config;
  const above = holdingsOf(tree, parent, catalog);
  const role = resolveGit(written, above.tools, catalog.tools);
  const authority = authorityOf(role, above.tools, catalog);
  const loaded = tree.root.resourceLoader.getExtensions().extensions;
  const extensions = chooseExtensions({
    loaded,
    extensionPaths: catalog.extensionPaths,
    tools: authority.tools,
    above: above.extensions.map(({ path }) => path),
    role,
    settings,
  });
  // A guard and an MCP server are there for any role, but their tools are not.
  const isThere = (name: string): boolean => {
    const source = catalog.tools.find((tool) => tool.name === name)?.sourceInfo;
    if (!source || STOCK_TOOLS.includes(name)) return true;
    const standing = standingOf(source, role, settings);
    if (standing === "excluded") return false;
    if (standing === "unwanted" && !matches([...(role.tools ?? []), ...role.grant], name, catalog)) return false;
    return isSynthetic(source.path) || extensions.some(({ path }) => path === source.path);
  };
  const needed = authority.tools.filter((name) => !needsNoExtension(name) && role.tools?.includes(name));
  const unknown = (Array.isArray(role.extensions) ? role.extensions : []).filter(
    (entry) => !isAbsolute(entry) && !loaded.some(({ sourceInfo }) => isNamed(sourceInfo, entry)),
  );
  const skills = tree.root.resourceLoader.getSkills().skills.map(({ name }) => name);
  const named = Array.isArray(role.skills) ? role.skills : [];
  const isSame = (a: string) => (b: string) => a.toLowerCase() === b.toLowerCase();
  const given = authority.tools.filter(isThere);
  return {
    capabilities: given,
    ceiling: above.tools,
    skills: role.skills === true ? skills : skills.filter((name) => named.some(isSame(name))),
    tools: declaredNames(given),
    needed,
    withheld: [
      ...declaredNames(authority.withheld),
      ...unknown.map((name) => `the extension ${name}`),
      ...named.filter((name) => !skills.some(isSame(name))).map((name) => `the skill ${name}`),
    ],
    missing: [...authority.missing, ...needed.filter((name) => !isThere(name))],
    extensions,
  };
}

const conversions = new WeakMap<Extension, boolean>();

/** The answer comes from a manifest on disk, and holds for as long as the extension is loaded. */
function isConversion(extension: Extension): boolean {
  const found = conversions.get(extension) ?? Boolean(identifyPackage(extension.sourceInfo, CONVERSION_PACKAGE));
  conversions.set(extension, found);
  return found;
}

/**
 * The conversion package's path, if the child loads it, and the tools of it that the child may have. A guard knows tools
 * by name, and one that watches `bash` lets `exec_command` by, so a guarded child gets none that root does not use.
 */
export function conversionFor(
  { root }: Tree,
  role: Role,
  { tools, extensions }: Equipment,
  catalog: RootTools,
): { conversion?: string; projected: string[] } {
  const loaded = root.resourceLoader.getExtensions().extensions;
  const own = loaded.filter((extension) => extensions.some(({ path }) => path === extension.path));
  const conversion = own.find(isConversion);
  const hasOwnGuard = role.needsPermissionSystem || own.length < extensions.length;
  if (!conversion || hasOwnGuard) return { conversion: conversion?.path, projected: [] };
  const active = root.getActiveToolNames();
  const isFree = active.includes("exec") || !own.some((other) => other !== conversion && guardsTools(other));
  const offered = catalog.inheritedToolNames.filter((name) => isFree || active.includes(name));
  return { conversion: conversion.path, projected: project(tools, offered) };
}

/** Refuses a role whose tools or rules are not to be had, and a check that the parent could not run itself. */
export function assertEquipped(
  tree: Tree,
  role: Role,
  { missing, extensions, ceiling }: Equipment,
  check: string | undefined,
): void {
  if (check && !hasShell(ceiling) && !(check === role.check && hasShell(role.grant))) {
    throw new Error("A check is a shell command, and the agent's parent has no shell. Spawn an agent without a check.");
  }
  if (missing.length) {
    throw new Error(
      `The role ${role.name} needs ${listed(missing, 10)}, which its parent cannot use or whose extension is left out. The user can install or enable that, or change ${role.source}.`,
    );
  }
  // The permission system reads this file by the role's name, whatever it holds and whether the project is trusted.
  const rules = join(tree.root.sessionManager.getCwd(), ".pi", "agents", `${role.name}.md`);
  const isLax =
    tree.config.place.trust !== "given" &&
    extensions.length &&
    isPresent(rules) &&
    /permission.*allow/s.test(readText(rules).split("\n---")[0] ?? "");
  if (!role.needsPermissionSystem && !isLax) return;
  const enforcer = tree.root.resourceLoader
    .getExtensions()
    .extensions.find(({ sourceInfo }) => namesOf(sourceInfo).includes(PERMISSION_SYSTEM));
  if (extensions.some(({ path }) => path === enforcer?.path)) {
    if (isLax) throw new Error(`${rules} can lift the user's permission rules, so it ${NEEDS_TRUST}.`);
  } else if (role.needsPermissionSystem) {
    throw new Error(
      `The role ${role.name} has permission rules that only ${PERMISSION_SYSTEM} enforces, and that is not loaded.`,
    );
  }
}

/** An open session keeps its tools, so it takes no new task once it would no longer be given them. */
export function assertStillWithin(tree: Tree, agent: Agent): void {
  const held = tree.supervisor.live(agent)?.given;
  if (!held) return;
  const catalog = rootTools(tree);
  const now = equip(tree, findRole(tree.config.roles, agent.spec.role), parentOf(agent.path), catalog);
  const kept = within(held, now.capabilities, catalog);
  const lost = declaredNames(held.filter((name) => !kept.includes(name)));
  if (!lost.length) return;
  throw new Error(
    `${agent.path} is still at work with ${listed(lost, 10)}, which a new task may not use. Wait for it or interrupt it, then give it the task.`,
  );
}

/** The roles that the agent at `path` may start. */
export function spawnableRoles(tree: Tree, role: Role, path: string, catalog: Catalog): Map<string, Role> {
  const { roles, settings } = tree.config;
  // The permission system finds rules by the role's name, so a child in another role would be free of them.
  const spawn = role.spawn === true && role.needsPermissionSystem ? [role.name.toLowerCase()] : role.spawn;
  const barred = depthOf(path) >= settings.limits.depth || matches(role.disallowedTools, "spawn_agent", catalog);
  if (barred || !spawn) return new Map();
  return spawn === true ? roles : new Map([...roles].filter(([name]) => spawn.includes(name)));
}

/** The roles as a model is told of them, with what each could do under a parent that has these capabilities. */
export function listRoles(roles: Map<string, Role>, ceiling: string[], catalog: Catalog): string {
  const abilities = (role: Role): string => {
    const { tools } = authorityOf(resolveGit(role, ceiling, catalog.tools), ceiling, catalog);
    return describeAbilities(abilitiesOf(declaredNames(tools)));
  };
  return `Roles:\n${describeRoles(roles, ROLE_CHARS, abilities)}`;
}
