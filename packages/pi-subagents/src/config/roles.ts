// Lays role files and settings over the built-in roles.
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { quote } from "../base/text.ts";
import { tightest } from "../core/budget.ts";
import type { Configuration, Place } from "../core/settings.ts";
import { commonAuthority } from "../policy/roles.ts";
import { blankRole, builtInRoles } from "./built-in-roles.ts";
import type { Definition, Draft } from "./definition.ts";
import { fewOf, NEEDS_TRUST, oncePerFlaw } from "./files.ts";
import { type ConfigPart, roleKeysOf } from "./parts.ts";
import { readRoleFiles } from "./role-files.ts";
import { applyKeys, type KeyTable, keyTable } from "./role-keys.ts";
import type { Context } from "./role-values.ts";
import type { LoadedSettings } from "./settings.ts";

type Defining = Context & { parts: ConfigPart[]; table: KeyTable };

/** Cuts a role from an unvetted project down to what `base`, the role that it changes or replaces, already allowed. */
function confine(role: Draft, base: Draft, from: Definition, { warnings, parts }: Defining): void {
  const isVetted = (entry: string): boolean =>
    (!isAbsolute(entry) && !entry.includes(":")) || [base.extensions, base.extraExtensions].flat().includes(entry);
  const allowed = {
    ...commonAuthority(role, base),
    extraExtensions: base.extraExtensions,
    budget: tightest(role.budget, base.budget),
    model: base.model ?? role.model,
    hasForeignModel: base.model ? base.hasForeignModel : role.hasForeignModel,
    fallback: base.fallback,
    isUserOnly: base.isUserOnly || role.isUserOnly,
    writtenAs: base.tools ? base.writtenAs : role.writtenAs,
    isolation: base.isolation ?? role.isolation,
    runner: base.runner,
    check: base.check,
    enabled: role.enabled && base.enabled,
  };
  if (role.check && role.check !== base.check)
    role.refusal ??= `${from.file}:${from.lineOf("check")}: "check" runs a command, so it ${NEEDS_TRUST}`;
  /** By field: the key that sets it, where a feature has named it otherwise. */
  const keyOfField: Record<string, string> = {};
  for (const [key, own] of roleKeysOf(parts)) {
    const [why, fields] = [own.whyUnsafe?.(role, base), own.confine?.(role, base) ?? {}];
    if (why) role.refusal ??= `${from.file}:${from.lineOf(key)}: ${quote(key)} ${why}, so it ${NEEDS_TRUST}`;
    for (const field of Object.keys(fields)) keyOfField[field] = key;
    Object.assign(allowed, fields);
  }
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
  const fields = cut
    .flatMap(([key]) => (["hasForeignModel", "writtenAs"].includes(key) ? [] : [keyOfField[key] ?? key]))
    .join(", ");
  if (!fields) return;
  warnings.push(
    `${from.file}: role ${quote(role.name)} applies only as far as it narrows; the change to its ${fields} ${NEEDS_TRUST}`,
  );
}

/** Looks beside the role's file, and then in the user's and a trusted project's own folders for Claude Code. */
function skillFilesOf(names: string[], from: Definition, { home, cwd, trust }: Place): Record<string, string> {
  const homes = [from.home ?? [], trust === "given" ? join(cwd, ".claude") : [], join(home, ".claude")].flat();
  const found = names
    .filter((name) => /^[\w:-]+$/.test(name))
    .flatMap((name) => {
      const file = homes.map((each) => join(each, "skills", name.replace(/^.*:/, ""), "SKILL.md")).find(existsSync);
      return file ? [[name, file] as const] : [];
    });
  return Object.fromEntries(found);
}

function define(
  drafts: Map<string, Draft>,
  from: Definition,
  context: Defining,
  defaults: Partial<Draft>,
  place: Place,
): void {
  const name = from.name
    .normalize()
    .replaceAll(/[^\p{L}\p{M}\p{N} ._:+@&()-]/gu, "_")
    .slice(0, 128);
  const base = drafts.get(name.toLowerCase());
  if (!base && from.kind === "override") return;
  const blank = (): Draft => ({ ...blankRole(name, from.file, from.scope), ...defaults });
  const role = base && from.kind !== "file" ? structuredClone(base) : blank();
  const refusedBefore = role.refusal;
  if (!name || name !== from.name.normalize()) {
    role.refusal ??= `${from.file}:${from.lineOf("name")}: a name has at most 128 characters, which are letters, digits, spaces or ._:+@&()-`;
  }
  applyKeys(role, from, context, context.table);
  if (from.alias) role.aliases = [...(role.aliases ?? []), from.alias];
  if (from.trusted && Array.isArray(role.skills))
    role.skillFiles = { ...skillFilesOf(role.skills, from, place), ...role.skillFiles };
  if (!from.trusted) confine(role, base ?? blank(), from, context);
  if (role.refusal !== refusedBefore && role.enabled)
    context.warnings.push(`${role.refusal}; role ${quote(name)} cannot run`);
  drafts.set(name.toLowerCase(), role);
}

export async function loadRoles(
  place: Place,
  settings: LoadedSettings["settings"],
  parts: ConfigPart[],
): Promise<Pick<Configuration, "roles" | "disabledRoles" | "roleWarnings">> {
  // The default is part of each role, so an agent keeps the mode that it started with when the default is relaxed.
  const defaults = settings.sandbox.mode === "off" ? {} : { sandbox: settings.sandbox.mode };
  const drafts = new Map(builtInRoles().map((role) => [role.name, { ...role, ...defaults }]));
  const context: Defining = {
    home: place.home,
    agentDir: place.agentDir,
    settings,
    parts,
    table: keyTable(parts),
    warnings: [],
  };
  try {
    const files = await readRoleFiles(place, context.table, context.warnings);
    for (const definition of [...files, ...settings.roles]) define(drafts, definition, context, defaults, place);
    for (const { name, file, trusted } of files) {
      const role = drafts.get(name.toLowerCase());
      if (trusted || role?.source !== file || role.grant.length === 0) continue;
      role.grant = [];
      context.warnings.push(`${file}: your grant to role ${quote(name)} is left out: this file ${NEEDS_TRUST}`);
    }
    for (const other of parts.flatMap((part) => part.moreRoles?.(place, context.warnings) ?? [])) {
      const taken = drafts.get(other.name.toLowerCase());
      if (!taken) drafts.set(other.name.toLowerCase(), { ...other, ...defaults });
      else if (taken.script === undefined && taken.enabled && other.scope !== "built-in")
        context.warnings.push(`${other.source}:1: not used, since ${quote(taken.name)} is a role`);
    }
    const illegible = files.find(({ isIllegible }) => isIllegible);
    for (const role of drafts.values()) {
      if (illegible && /\P{ASCII}/u.test(role.name))
        role.refusal ??= `${illegible.damage}, and may be meant for this role`;
    }
  } catch (error) {
    // A file that was not read might restrict any role.
    const refusal = String(Object(error).message);
    for (const role of drafts.values()) role.refusal = refusal;
    context.warnings.unshift(`${refusal}; no role can run`);
  }
  const roles = new Map([...drafts].filter(([, role]) => role.enabled));
  for (const role of roles.values()) for (const part of parts) part.finishRole?.(role, place, context.warnings);
  return {
    roles,
    disabledRoles: [...drafts.keys()].filter((name) => !roles.has(name)),
    roleWarnings: fewOf(oncePerFlaw(context.warnings)),
  };
}
