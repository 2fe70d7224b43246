import type { AgentSession, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Thinking } from "../core/spec.ts";

export type PiSettings = ReturnType<AgentSession["settingsManager"]["getSettings"]>;

/** All that a runner needs to open a child's session for one task, as plain data. */
export interface Launch {
  path: string;
  role: string;
  sessionId: string;
  parentSessionId: string;
  rootSessionId: string;
  cwd: string;
  /** `provider/id`. */
  model: string;
  thinking: Thinking;
  /** Every tool that it may have, the agent tools too. Nothing else is registered. */
  tools: string[];
  /** Those of them that its role names. It does not run without them. */
  needed: string[];
  /** Whether the `git` among them is this package's tool, and not another extension's. */
  readOnlyGit: boolean;
  /** The roles that `spawn_agent` offers it. */
  roles: string;
  /** In root's order. A guard that fails to load fails the task. */
  extensions: { path: string; guard: boolean }[];
  /** The conversion package's path, if it is among the extensions. */
  conversion?: string;
  flags: [string, string | boolean][];
  settings: PiSettings;
  trusted: boolean;
  /** Whether there is a user to answer its dialogs. */
  hasUi: boolean;
  /** Replaces Pi's own system prompt. */
  systemPrompt?: string;
  appendPrompt: string[];
  /** The names of root's skills that it gets. */
  skills: string[];
  contextFiles: boolean;
  /** Its history, without a header. */
  entries: SessionEntry[];
}
