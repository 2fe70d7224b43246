// The settings and roles in force. They are read again when the user acts, not while agents work on their own.
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { type Place, placeOf } from "../config/place.ts";
import { describeRoles, type LoadedRoles, loadRoles } from "../config/roles.ts";
import { loadSettings, type Settings } from "../config/settings.ts";

/** With the tools, this keeps what is added to a request under 5,000 characters. */
const ROLE_CHARS = 700;

export interface Configuration {
  trust: Place["trust"];
  settings: Settings;
  roles: LoadedRoles["roles"];
  /** The roles as a model is told of them. */
  roleList: string;
  warnings: string[];
  /** A settings file cannot be read. Nothing starts, and what is running keeps the limits it had. */
  error?: string;
}

export const listRoles = (roles: LoadedRoles["roles"]): string => `Roles:\n${describeRoles(roles, ROLE_CHARS)}`;

export async function readConfiguration(root: AgentSession, previous?: Configuration): Promise<Configuration> {
  const place = placeOf(root.sessionManager.getCwd(), root.settingsManager.isProjectTrusted());
  const loaded = await loadSettings(place);
  const settings = loaded.error && previous ? previous.settings : loaded.settings;
  const { roles, warnings } = await loadRoles(place, settings);
  return {
    trust: place.trust,
    settings,
    roles,
    roleList: listRoles(roles),
    warnings: [...loaded.warnings, ...warnings],
    error: loaded.error,
  };
}
