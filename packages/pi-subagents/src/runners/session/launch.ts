import type { AgentSession, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { LaunchPlan } from "../../engine/ports.ts";
import type { OpenSandbox } from "../../workspaces/shell/shell.ts";
import type { ContextFiles } from "./places.ts";

/** The engine's plan, with what only Pi knows. It is plain data, and all that is needed to open a child's session. */
export interface Launch extends LaunchPlan {
  rootCwd: string;
  /** The tools that root has active, and that its guards therefore know. */
  rootTools: string[];
  flags: [string, string | boolean][];
  settings: ReturnType<AgentSession["settingsManager"]["getSettings"]>;
  trusted: boolean;
  /** Its `sandbox`, ready for commands. */
  openSandbox?: OpenSandbox;
  agentsFiles: ContextFiles;
  /** Folders that it is pointed to, and may read even if they are in its parent's checkout. */
  readable: string[];
  /** Whether there is a user to answer its dialogs. */
  hasUi: boolean;
  /** Its history, without a header. */
  entries: SessionEntry[];
}
