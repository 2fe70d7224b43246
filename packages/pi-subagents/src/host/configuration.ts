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

/**
 * The roles as their files are now, since a model may have just edited one. Limits and grants stay as they were when
 * the user last acted, or an agent that can write a file could raise its own.
 */
export async function withCurrentRoles(config: Configuration): Promise<Configuration> {
  const loaded = await loadSettings(config.place);
  if (loaded.error) return { ...config, error: loaded.error };
  const { roles, warnings } = await loadRoles(config.place, { ...config.settings, roles: loaded.settings.roles });
  for (const [name, role] of roles) {
    role.grant = role.grant.filter((tool) => config.roles.get(name)?.grant.includes(tool));
  }
  return { ...config, roles, warnings: [...loaded.warnings, ...warnings] };
}
