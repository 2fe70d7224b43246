// The settings and roles in force. All is read again when the user acts, and the roles also before every task.
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { type Place, placeOf } from "../config/place.ts";
import { type LoadedRoles, loadRoles } from "../config/roles.ts";
import { loadSettings, type Settings } from "../config/settings.ts";

export interface Configuration {
  place: Place;
  settings: Settings;
  roles: LoadedRoles["roles"];
  warnings: string[];
  /** A settings file cannot be read. Nothing starts, and what is running keeps the limits it had. */
  error?: string;
}

export async function readConfiguration(root: AgentSession, previous?: Configuration): Promise<Configuration> {
  const place = placeOf(root.sessionManager.getCwd(), root.settingsManager.isProjectTrusted());
  const loaded = await loadSettings(place);
  const settings = loaded.error && previous ? previous.settings : loaded.settings;
  const { roles, warnings } = await loadRoles(place, settings);
  return {
    place,
    settings,
    roles,
    warnings: [...loaded.warnings, ...warnings],
    error: loaded.error,
  };
}

function lowest<Limits extends object>(known: Limits, now: Limits): Limits {
  const lower = Object.entries(now).filter(
    ([key, limit]) => (limit ?? Infinity) < (known[key as keyof Limits] ?? Infinity),
  );
  return { ...known, ...Object.fromEntries(lower) };
}

/**
 * The roles as their files are now, since a model may have just edited one. No limit or grant is higher than when
 * the user last acted, or an agent that can write a file could raise its own.
 */
export async function withCurrentRoles(config: Configuration): Promise<Configuration> {
  const loaded = await loadSettings(config.place);
  if (loaded.error) return { ...config, error: loaded.error };
  const { settings: known } = config;
  const { settings: now } = loaded;
  // A file that was unreadable when the user last acted may hold lower limits, so lower ones count at once.
  const settings = {
    ...known,
    roles: now.roles,
    limits: lowest(known.limits, now.limits),
    budget: lowest(known.budget, now.budget),
    taskBudget: lowest(known.taskBudget, now.taskBudget),
  };
  const { roles, warnings } = await loadRoles(config.place, settings);
  for (const [name, role] of roles) {
    role.grant = role.grant.filter((tool) => config.roles.get(name)?.grant.includes(tool));
  }
  return { place: config.place, settings, roles, warnings: [...loaded.warnings, ...warnings] };
}
