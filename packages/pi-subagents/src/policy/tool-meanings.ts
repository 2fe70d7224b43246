// What a tool's name stands for, where that depends on what root has: the Codex conversion package's tools, the two
// tools called `git`, and other hosts' names.

/** The conversion package swaps Pi's stock tools for Codex's. By Codex tool: the stock tools that it replaces. */
const STANDS_FOR: Record<string, string[]> = {
  exec_command: ["read", "bash"],
  write_stdin: [],
  exec: ["read", "bash"],
  wait: [],
  notebook: ["read", "bash"],
  apply_patch: ["edit", "write"],
  view_image: [],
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

import { isAbsolute } from "node:path";
import type { Role } from "../core/role.ts";
import { GIT, READ_ONLY_GIT, WEB_TOOLS } from "../core/tool-names.ts";
import type { RootSnapshot } from "./snapshot.ts";

/**
 * Two tools can be called `git`: this package's, which only reads, and another extension's, which may write. As
 * capabilities they are `READ_ONLY_GIT` and `GIT`, so that having one never gives the other. A role's `git` means the
 * other extension's wherever there is one.
 */
export function resolveGit(role: Role, ceiling: string[], rootTools: RootSnapshot["tools"]): Role {
  // Root does not know the tools of an extension that only the role loads. Such a tool needs a grant.
  const loadsOwnExtension = [role.extensions, role.extraExtensions]
    .flat()
    .some((entry) => typeof entry === "string" && isAbsolute(entry));
  const hasOtherGit =
    rootTools.some(({ name }) => name === GIT) ||
    ceiling.includes(GIT) ||
    (loadsOwnExtension && role.grant.includes(GIT));
  const resolve = (names: string[]): string[] => {
    if (!names.includes(GIT)) return names;
    if (hasOtherGit) return names.filter((name) => name !== READ_ONLY_GIT);
    return names.map((name) => (name === GIT ? READ_ONLY_GIT : name));
  };
  const { tools, grant, disallowedTools } = role;
  return {
    ...role,
    tools: tools && resolve(tools),
    grant: resolve(grant),
    disallowedTools: disallowedTools.includes(GIT) ? [...disallowedTools, READ_ONLY_GIT] : disallowedTools,
  };
}

/** The names under which a model sees these capabilities. */
export const declaredNames = (capabilities: string[]): string[] => [
  ...new Set(capabilities.map((name) => (name === READ_ONLY_GIT ? GIT : name))),
];

/** The capabilities that a session's tools may be. Their names alone do not tell which `git` it has. */
export const withEitherGit = (names: string[]): string[] => (names.includes(GIT) ? [...names, READ_ONLY_GIT] : names);

/** A session has room for one tool called `git`, and the other extension's comes first. */
export const usesReadOnlyGit = (capabilities: string[]): boolean =>
  capabilities.includes(READ_ONLY_GIT) && !capabilities.includes(GIT);

/**
 * `WebSearch` and `WebFetch` become root's tools of that kind. With none the name stays, to be reported as absent. A name
 * such as `read_file` means Pi's own tool only if no extension has one by that very name.
 */
export function resolveForeign(role: Role, rootTools: RootSnapshot["tools"]): Role {
  const resolve = (name: string): string[] => {
    const [kind] = [role.writtenAs ?? {}, WEB_TOOLS].flatMap((table) =>
      Object.hasOwn(table, name) ? [table[name]] : [],
    );
    const present = kind?.filter((each) => rootTools.some((tool) => tool.name === each));
    return present?.length ? present : [name];
  };
  return { ...role, tools: role.tools?.flatMap(resolve), grant: role.grant.flatMap(resolve) };
}
