// The settings and roles in force. All is read again when the user acts, and the roles also before every task.
import { stricter } from "../core/role.ts";
import type { Configuration, Place } from "../core/settings.ts";
import type { ConfigPart } from "./parts.ts";
import { loadRoles } from "./roles.ts";
import { loadSettings } from "./settings.ts";

export async function readConfiguration(
  place: Place,
  parts: ConfigPart[],
  previous?: Configuration,
): Promise<Configuration> {
  const { settings, warnings, error } = await loadSettings(place, parts);
  if (error && previous) return { ...previous, error };
  const roles = await loadRoles(place, settings, parts);
  return { ...roles, place, settings, warnings, error };
}

function lowest<Limits extends object>(known: Limits, now: Limits): Limits {
  const lower = Object.entries(now).filter(
    ([key, limit]) => (limit ?? Infinity) < (known[key as keyof Limits] ?? Infinity),
  );
  return { ...known, ...Object.fromEntries(lower) };
}

/**
 * The roles as their files are now, since a model may have just edited one. No limit, grant or sandbox is wider
 * than when the user last acted, or an agent that can write a file could raise its own.
 */
export async function withCurrentRoles(config: Configuration, parts: ConfigPart[]): Promise<Configuration> {
  const loaded = await loadSettings(config.place, parts);
  if (loaded.error) return { ...config, error: loaded.error };
  const { settings: known } = config;
  const { settings: now } = loaded;
  // A file that was unreadable when the user last acted may have lower limits, so lower ones count at once.
  const settings = {
    ...known,
    roles: now.roles,
    limits: lowest(known.limits, now.limits),
    budget: lowest(known.budget, now.budget),
    taskBudget: lowest(known.taskBudget, now.taskBudget),
    sandbox: { ...known.sandbox, mode: stricter(known.sandbox.mode, now.sandbox.mode) },
  };
  const { roles, disabledRoles, roleWarnings } = await loadRoles(config.place, settings, parts);
  for (const [name, role] of roles) {
    role.grant = role.grant.filter((tool) => config.roles.get(name)?.grant.includes(tool));
    const before = config.roles.get(name);
    const sandbox = stricter(role.sandbox, before ? before.sandbox : known.sandbox.mode);
    if (sandbox) role.sandbox = sandbox;
    if (before?.machine) role.machine = before.machine;
  }
  return { place: config.place, settings, roles, disabledRoles, warnings: loaded.warnings, roleWarnings };
}
