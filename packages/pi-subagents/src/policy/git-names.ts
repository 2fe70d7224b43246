// Two tools can be called `git`: this package's, which only reads, and one of another extension, which may write.
// As capabilities they are `READ_ONLY_GIT` and `GIT`, so that having one never gives the other.
import { isAbsolute } from "node:path";
import type { Role } from "../core/role.ts";
import { GIT, READ_ONLY_GIT } from "../core/tool-names.ts";
import type { RootSnapshot } from "./snapshot.ts";

/** A role's `git` is another extension's tool wherever there is one, and the read-only tool otherwise. */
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
