// Lays role files and settings over the built-in roles, and finds and describes the result.
import { isAbsolute } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { tightest } from "../core/budget.ts";
import { nearest } from "../core/nearest.ts";
import { blankRole, builtInRoles } from "./built-in-roles.ts";
import { fewOf, NEEDS_TRUST, quote } from "./files.ts";
import type { Place } from "./place.ts";
import { readRoleFiles } from "./role-files.ts";
import { applyKeys } from "./role-keys.ts";
import { both, common, type Context } from "./role-values.ts";
import type { Definition, Draft, Role } from "./role.ts";
import type { Settings } from "./settings.ts";

export interface LoadedRoles {
  /** By lower-case name. Disabled roles are absent, and refused ones have a `refusal`. */
  roles: Map<string, Role>;
  warnings: string[];
}

/** Cuts a role from an unvetted project down to what `base`, the role that it changes or replaces, already allowed. */
function confine(role: Draft, base: Draft, from: Definition, warnings: string[]): void {
  const isVetted = (entry: string): boolean =>
    (!isAbsolute(entry) && !entry.includes(":")) || [base.extensions, base.extraExtensions].flat().includes(entry);
  const allowed = {
    tools: role.tools && base.tools ? common(role.tools, base.tools) : (role.tools ?? base.tools),
    disallowedTools: [...new Set([...role.disallowedTools, ...base.disallowedTools])],
    grant: common(role.grant, base.grant),
    extensions: both(role.extensions, base.extensions),
    excludeExtensions: [...new Set([...role.excludeExtensions, ...base.excludeExtensions])],
    extraExtensions: base.extraExtensions,
    skills: both(role.skills, base.skills),
    spawn: both(role.spawn, base.spawn),
    budget: tightest(role.budget, base.budget),
    model: base.model ?? role.model,
    isolation: base.isolation ?? role.isolation,
    runner: base.runner,
    check: base.check,
    enabled: role.enabled && base.enabled,
    needsPermissionSystem: role.needsPermissionSystem || base.needsPermissionSystem,
  };
  if (role.check && role.check !== base.check)
    role.refusal ??= `${from.file}:${from.lineOf("check")}: "check" runs a command, so it ${NEEDS_TRUST}`;
  // An extension may be there to restrict, so the role cannot just go without it.
  const code = [role.extensions, role.extraExtensions]
    .flat()
    .find((each) => typeof each === "string" && !isVetted(each));
  if (code) role.refusal ??= `${from.file}:1: the extension ${quote(code)} runs code, so it ${NEEDS_TRUST}`;
  // The permission system finds the user's rules by the exact name.
  Object.assign(role, { name: base.name, budget: tightest(role.budget) }, base.refusal && { refusal: base.refusal });
  const cut = Object.entries(allowed).filter(([key, value]) => !isDeepStrictEqual(value, Object(role)[key]));
  Object.assign(role, Object.fromEntries(cut));
  if (cut.length === 0 || role.refusal) return;
  const fields = cut.map(([key]) => key).join(", ");
  warnings.push(
    `${from.file}: role ${quote(role.name)} applies only as far as it narrows; the change to its ${fields} ${NEEDS_TRUST}`,
  );
}

function define(drafts: Map<string, Draft>, from: Definition, context: Context): void {
  const name = from.name
    .normalize()
    .replaceAll(/[^\p{L}\p{M}\p{N} ._:+@&()-]/gu, "_")
    .slice(0, 64);
  const base = drafts.get(name.toLowerCase());
  if (!base && from.kind === "override") return;
  const role = base && from.kind !== "file" ? structuredClone(base) : blankRole(name, from.file);
  const refusedBefore = role.refusal;
  if (!name || name !== from.name.normalize()) {
    role.refusal ??= `${from.file}:${from.lineOf("name")}: a name has at most 64 characters, which are letters, digits, spaces or ._:+@&()-`;
  }
  applyKeys(role, from, context);
  if (!from.trusted) confine(role, base ?? blankRole(name, from.file), from, context.warnings);
  if (role.refusal !== refusedBefore && role.enabled)
    context.warnings.push(`${role.refusal}; role ${quote(name)} cannot run`);
  drafts.set(name.toLowerCase(), role);
}

export async function loadRoles(place: Place, settings: Settings): Promise<LoadedRoles> {
  const drafts = new Map(builtInRoles().map((role) => [role.name, role]));
  const context: Context = { home: place.home, depth: settings.limits.depth, warnings: [] };
  try {
    const files = await readRoleFiles(place, context.warnings);
    for (const definition of [...files, ...settings.roles]) define(drafts, definition, context);
    for (const { name, file, trusted } of files) {
      const role = drafts.get(name.toLowerCase());
      if (trusted || role?.source !== file || role.grant.length === 0) continue;
      role.grant = [];
      context.warnings.push(`${file}: your grant to role ${quote(name)} is left out: this file ${NEEDS_TRUST}`);
    }
  } catch (error) {
    // A file that was not read might restrict any role.
    const refusal = String(Object(error).message);
    for (const role of drafts.values()) role.refusal = refusal;
    context.warnings.unshift(`${refusal}; no role can run`);
  }
  return { roles: new Map([...drafts].filter(([, role]) => role.enabled)), warnings: fewOf(context.warnings) };
}

export function findRole(roles: LoadedRoles["roles"], name: string): Role {
  const wanted = name.trim().normalize().toLowerCase();
  const all = [...roles.values()];
  const role = roles.get(wanted) ?? all.find(({ aliases }) => aliases?.some((alias) => alias.toLowerCase() === wanted));
  if (role?.refusal) throw new Error(`Role ${quote(role.name)} cannot run: ${role.refusal}.`);
  if (role) return role;
  const usable = all.filter(({ refusal }) => !refusal).map((each) => each.name);
  const more = usable.length > 12 ? `, and ${usable.length - 12} more` : "";
  const choices = nearest(wanted, usable, 12).join(", ") || `none can run (${all[0]?.refusal ?? "all are disabled"})`;
  throw new Error(`There is no role ${quote(name)}. Roles: ${choices}${more}.`);
}

/** One role a line. As room runs out, descriptions shorten and go, then abilities go, and then names give way to a count. */
export function describeRoles(
  roles: LoadedRoles["roles"],
  maxChars: number,
  abilitiesOf: (role: Role) => string,
): string {
  const usable = [...roles.values()].filter(({ refusal }) => !refusal);
  // No line is shorter than ten characters, so the abilities of a very long list need not be worked out.
  const headings = usable.length * 10 > maxChars ? [] : usable.map((role) => `${role.name} (${abilitiesOf(role)})`);
  for (const width of headings.length ? [200, 120, 80, 50, 0] : []) {
    const lines = usable.map(({ description }, index) => {
      const flat = description
        .slice(0, 1000)
        .replaceAll(/(\\n|[\s\p{C}])+/gu, " ")
        .trim();
      const shown = flat.length > width ? `${flat.slice(0, width - 1).toWellFormed()}…` : flat;
      return flat && width ? `${headings[index]}: ${shown}` : headings[index];
    });
    if (lines.join("\n").length <= maxChars) return lines.join("\n");
  }
  const names = usable.map(({ name }) => name);
  for (let shown = Math.min(names.length, maxChars); shown > 0; shown--) {
    const text = names.slice(0, shown).join(", ") + (shown < names.length ? ` and ${names.length - shown} more` : "");
    if (text.length <= maxChars) return text;
  }
  return "";
}
