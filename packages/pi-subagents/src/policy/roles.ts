// Finds a role by name, and narrows one role by another.
import { Refusal } from "../api/refusal.ts";
import { quote } from "../base/text.ts";
import { nearest } from "../base/words.ts";
import { type Role, stricter } from "../core/role.ts";
import type { Configuration } from "../core/settings.ts";

/** What other tools call their built-in roles. */
const STAND_INS = new Map([
  ["general-purpose", "default"],
  ["explore", "explorer"],
  ["plan", "explorer"],
]);

export function findRole(roles: Map<string, Role>, name: string): Role {
  const wanted = name.trim().normalize().toLowerCase();
  const all = [...roles.values()];
  const named = roles.get(wanted);
  // The workflow of a project that is not trusted must hide no other role.
  const role =
    (named?.refusal && named.script !== undefined ? undefined : named) ??
    all.find(
      ({ aliases, refusal, script }) =>
        aliases?.some((alias) => alias.toLowerCase() === wanted) && !(refusal && script !== undefined),
    ) ??
    roles.get(STAND_INS.get(wanted) ?? wanted.replaceAll("_", "-")) ??
    named;
  if (role?.refusal) throw new Refusal("not_allowed", `Role ${quote(role.name)} cannot run: ${role.refusal}.`);
  if (role) return role;
  const usable = all.filter(({ refusal }) => !refusal).map((each) => each.name);
  const more = usable.length > 12 ? `, and ${usable.length - 12} more, which list_agents({roles}) searches` : "";
  const choices = nearest(wanted, usable, 12).join(", ") || `none can run (${all[0]?.refusal ?? "all are disabled"})`;
  throw new Refusal("unknown_role", `There is no role ${quote(name)}. Roles: ${choices}${more}.`);
}

/** What two allow lists both allow. Where two patterns merely overlap, it errs towards less. */
export function commonNames(a: string[], b: string[]): string[] {
  const within = (names: string[], patterns: string[]): string[] => {
    const exact = new Set(patterns);
    const prefixes = patterns.filter((each) => each.endsWith("*")).map((each) => each.slice(0, -1));
    return names.filter((name) => exact.has(name) || prefixes.some((prefix) => name.startsWith(prefix)));
  };
  return [...new Set([...within(a, b), ...within(b, a)])];
}

/** As `commonNames`, for keys that also take `true` for everything, and `false` for nothing. */
export function commonAllowance(a: boolean | string[], b: boolean | string[]): boolean | string[] {
  if (a === true || b === true) return a === true ? b : a;
  const names = a && b ? commonNames(a, b) : [];
  return names.length > 0 && names;
}

/** The tools, extensions, skills, children and sandbox that both roles allow. */
export const commonAuthority = (a: Role, b: Role) =>
  ({
    tools: a.tools && b.tools ? commonNames(a.tools, b.tools) : (a.tools ?? b.tools),
    disallowedTools: [...new Set([...a.disallowedTools, ...b.disallowedTools])],
    grant: commonNames(a.grant, b.grant),
    extensions: commonAllowance(a.extensions, b.extensions),
    excludeExtensions: [...new Set([...a.excludeExtensions, ...b.excludeExtensions])],
    skills: commonAllowance(a.skills, b.skills),
    spawn: commonAllowance(a.spawn, b.spawn),
    sandbox: stricter(a.sandbox, b.sandbox),
    needsPermissionSystem: a.needsPermissionSystem || b.needsPermissionSystem,
  }) satisfies Partial<Role>;

/** The mode of an agent that was `given` a role. `later` has that role's name now, and can only make it stricter. */
export const presentSandbox = (
  given: Role | undefined,
  later: Role | undefined,
  config: Configuration,
): Role["sandbox"] =>
  later ? stricter(given?.sandbox, later.sandbox) : (given?.sandbox ?? config.settings.sandbox.mode);

/**
 * The role that an agent works in now. It keeps the one that it was given, since a branch switch can take the file
 * away, narrowed by whatever role has that name now. `given.trust` is the project's when the agent was spawned.
 */
export function presentRole(given: { role: Role; trust: string }, config: Configuration): Role {
  const { role } = given;
  const name = role.name.toLowerCase();
  const lostTrust = given.trust !== config.place.trust && config.place.trust !== "given";
  if (config.disabledRoles.includes(name)) throw new Refusal("not_allowed", `Role ${quote(role.name)} is disabled.`);
  // A stored role can load the project's code, which the user may no longer allow.
  const later = config.roles.has(name) || lostTrust ? findRole(config.roles, name) : undefined;
  if (later && lostTrust && role.hooks && !later.hooks) {
    throw new Refusal("not_allowed", `Role ${quote(role.name)} cannot run. Its hooks need the project to be trusted.`);
  }
  if (later && lostTrust) return { ...later, ...commonAuthority(role, later) };
  if (role.needsPermissionSystem && !later?.needsPermissionSystem) {
    const why = `Its permission rules were in ${role.source}, which the permission system can no longer read them from.`;
    throw new Refusal("not_allowed", `Role ${quote(role.name)} cannot run. ${why}`);
  }
  // Only the settings grant, and they would still define the role if they did.
  if (!later) return { ...role, grant: [], sandbox: presentSandbox(role, later, config) };
  // A workflow goes on with its file as it is now, so that a mistake in it can be mended.
  const script = later.source === role.source ? later.script : role.script;
  const extraExtensions = [...new Set([...role.extraExtensions, ...later.extraExtensions])];
  return { ...role, ...commonAuthority(role, later), extraExtensions, hooks: later.hooks ?? role.hooks, script };
}
