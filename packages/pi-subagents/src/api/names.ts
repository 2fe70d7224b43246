// The names under which this package's entries and events appear in Pi.

/** The `customType` of the transcript entries that carry mail. */
export const MAIL_TYPE = "pi-subagents:mail";
/** The `customType` of the entries in root's session that show the user an agent's message. No model reads them. */
export const TO_USER_TYPE = "pi-subagents:to-user";

/** The names of this package's events on `pi.events`. */
export const CONNECT_EVENT = "pi-subagents:connect";
export const AGENT_EVENT = "pi-subagents:agent";
