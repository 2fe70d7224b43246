// What each member of a tree can use now. It is worked out from root down, again for every task.
import { fileURLToPath } from "node:url";
import type { Role } from "../config/role.ts";
import { findRole } from "../config/roles.ts";
import {
  collectInheritedExtensionMetadata,
  type InheritedExtensionMetadata,
} from "../contract/extension-inheritance.ts";
import { depthOf, parentOf } from "../core/paths.ts";
import { listed } from "../core/text.ts";
import {
  type Authority,
  authorityOf,
  capabilities,
  type Catalog,
  matches,
  usableTools,
  within,
} from "../session/authority.ts";
import { chooseExtensions, isSynthetic, namesOf } from "../session/extensions.ts";
import { bounded } from "../session/harness.ts";
import type { Launch } from "../session/launch.ts";
import { STOCK_TOOLS } from "../session/projection.ts";
import type { Tree } from "./tree.ts";

const OWN_PATH = fileURLToPath(new URL("../index.ts", import.meta.url));
const PERMISSION_SYSTEM = "@gotgenes/pi-permission-system";
const MCP_WAIT_MS = 15_000;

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

/** As capabilities. A child's own guards may have narrowed its tools further than its role does. */
export function ceilingOf(tree: Tree, path: string, catalog: RootTools): string[] {
  const agent = tree.state.agents.get(path);
  if (!agent) return capabilities(usableTools(tree.root), catalog);
  const role = findRole(tree.config.roles, agent.spec.role);
  const { tools } = equip(tree, role, parentOf(path), catalog);
  const live = tree.supervisor.live(agent)?.tools;
  return live ? within(tools, capabilities(live, catalog)) : tools;
}

export interface Equipment extends Authority {
  extensions: Launch["extensions"];
}

/** The tools and extensions of a child of `parent` in this role. */
export function equip(tree: Tree, role: Role, parent: string, catalog: RootTools): Equipment {
  const authority = authorityOf(role, ceilingOf(tree, parent, catalog), catalog);
  const loaded = tree.root.resourceLoader.getExtensions().extensions;
  const { extensionPaths } = catalog;
  const extensions = chooseExtensions({
    loaded,
    extensionPaths,
    tools: authority.tools,
    role,
    settings: tree.config.settings,
  });
  const isThere = (name: string): boolean => {
    const path = catalog.tools.find((tool) => tool.name === name)?.sourceInfo.path;
    return (
      !path || STOCK_TOOLS.includes(name) || isSynthetic(path) || extensions.some((chosen) => chosen.path === path)
    );
  };
  const absent = authority.tools.filter((name) => !isThere(name) && role.tools?.includes(name));
  return {
    ...authority,
    tools: authority.tools.filter(isThere),
    missing: [...authority.missing, ...absent],
    extensions,
  };
}

/** Refuses a role whose tools or rules are not to be had. */
export function assertEquipped(tree: Tree, role: Role, { missing, extensions }: Equipment): void {
  if (missing.length) {
    throw new Error(
      `The role ${role.name} needs ${listed(missing, 10)}, which its parent cannot use. The user can install or enable that, or change ${role.source}.`,
    );
  }
  if (!role.needsPermissionSystem) return;
  const enforcer = tree.root.resourceLoader
    .getExtensions()
    .extensions.find(({ sourceInfo }) => namesOf(sourceInfo).includes(PERMISSION_SYSTEM));
  if (!extensions.some(({ path }) => path === enforcer?.path)) {
    throw new Error(
      `The role ${role.name} has permission rules that only ${PERMISSION_SYSTEM} enforces, and that is not loaded.`,
    );
  }
}

/** The roles that the agent at `path` may start. */
export function spawnableRoles(tree: Tree, role: Role, path: string, catalog: Catalog): Map<string, Role> {
  const { roles, settings } = tree.config;
  const { spawn } = role;
  const barred = depthOf(path) >= settings.limits.depth || matches(role.disallowedTools, "spawn_agent", catalog);
  if (barred || !spawn) return new Map();
  return spawn === true ? roles : new Map([...roles].filter(([name]) => spawn.includes(name)));
}
