// The conversion package swaps Pi's stock tools for Codex's. This turns a child's capabilities into its names.
import type { Role } from "../core/role.ts";
import type { Settings } from "../core/settings.ts";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import { type ChosenExtension, extensionPolicy, guardsTools } from "./extensions.ts";
import type { RootSnapshot } from "./snapshot.ts";

const STANDS_FOR: Record<string, string[]> = {
  exec_command: ["read", "bash"],
  write_stdin: [],
  exec: ["read", "bash"],
  wait: [],
  notebook: ["read", "bash"],
  apply_patch: ["edit", "write"],
  view_image: [],
};
const SHELL = ["exec_command", "write_stdin", "exec", "wait", "notebook"];
const GIVES: Record<string, string[]> = {
  bash: SHELL,
  powershell: SHELL,
  edit: ["apply_patch"],
  write: ["apply_patch"],
  read: ["view_image"],
};

export const CODEX_TOOLS: string[] = Object.keys(STANDS_FOR);

/** `exec` runs scripts that reach `apply_patch` even when that is not active, so long as it is `registered`. */
export function standsFor(name: string, registered: string[]): string[] {
  const inner = name === "exec" && registered.includes("apply_patch") ? ["apply_patch"] : [];
  return [name, ...inner].filter((each) => CODEX_TOOLS.includes(each)).flatMap((each) => STANDS_FOR[each] ?? []);
}

/** The package's tools that stand for no stock tool. In code mode they are not active, and `exec` calls them. */
export const insideExec = (registered: string[]): string[] =>
  ["web_run", "imagegen"].filter((name) => registered.includes(name));

/** The active tools, and those that they stand for or can call. */
export const reachedBy = (active: string[], registered: string[]): string[] => [
  ...active,
  ...active.flatMap((name) => standsFor(name, registered)),
  ...(active.includes("exec") ? insideExec(registered) : []),
];

/** `name` may be the one that the tool has inside `exec`, where a namespace comes before `__`. */
export const hasTool = (tools: string[], name: string): boolean =>
  [name, name.replace("__", "_"), name.replace(/^.*__/, "")].some((each) => tools.includes(each));

/** Names that are not the package's are the user's own commands, which are no more than the shell that `exec` is. */
export const isForbiddenInExec = (name: string, tools: string[]): boolean =>
  (CODEX_TOOLS.includes(name) || name.includes("__")) && !hasTool(tools, name);

/** The package's tools that these capabilities give. The package then picks among them for the child's own model. */
function codexToolsFor(tools: string[], inheritedToolNames: string[]): string[] {
  const given = tools.filter((name) => STOCK_TOOLS.includes(name)).flatMap((name) => GIVES[name] ?? []);
  return inheritedToolNames.filter((name) => given.includes(name));
}

/**
 * The conversion package's path, if the child loads it, and the tools of it that the child may have. A guard knows tools
 * by name, and one that watches `bash` lets `exec_command` by, so a guarded child gets none that root does not use.
 */
export function conversionFor(
  root: RootSnapshot,
  settings: Settings,
  role: Role,
  { tools, extensions }: { tools: string[]; extensions: ChosenExtension[] },
): { conversion?: string; projected: string[] } {
  const own = root.extensions.filter((extension) => extensions.some(({ path }) => path === extension.path));
  const conversion = own.find(({ isConversion }) => isConversion);
  const hasOwnGuard = role.needsPermissionSystem || own.length < extensions.length;
  if (!conversion || hasOwnGuard) return { conversion: conversion?.path, projected: [] };
  const isFree = root.activeTools.includes("exec") || !own.some((other) => other !== conversion && guardsTools(other));
  // A role that leaves the package out may still need it for its provider.
  const isWanted = (name: string): boolean =>
    extensionPolicy(conversion, role, settings) !== "unwanted" || [...(role.tools ?? []), ...role.grant].includes(name);
  const offered = root.inheritedToolNames.filter(
    (name) => isWanted(name) && (isFree || root.activeTools.includes(name)),
  );
  return { conversion: conversion.path, projected: codexToolsFor(tools, offered) };
}
