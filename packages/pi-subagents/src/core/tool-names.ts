// The names of the tools that rules refer to.
import { TOOLS } from "../api/arguments.ts";

/** What a child has even when it may not spawn. */
export const LEAF_TOOLS: string[] = ["send_message", "wait_agent", "list_agents"];

export const AGENT_TOOLS: string[] = [...new Set([...LEAF_TOOLS, ...Object.values(TOOLS).map(([name]) => name)])];

export const GIT = "git";

/** This package's git tool, in roles and ceilings. A model sees it as `git`, which another extension may register too. */
export const READ_ONLY_GIT = "git:read-only";

const STOCK_READERS = ["read", "grep", "find", "ls"];

export const READ_ONLY: string[] = [...STOCK_READERS, READ_ONLY_GIT];

/** The tools that Pi comes with. */
export const STOCK_TOOLS: string[] = [...STOCK_READERS, "bash", "powershell", "edit", "write"];

/** The tool that writes a role's notes. */
export const REMEMBER = "remember";

/** Claude Code's web tools, and what Pi's extensions call theirs. A role that names one gets those that root has. */
export const WEB_TOOLS: Record<string, string[]> = {
  WebSearch: ["web_search", "web_run", "get_search_content"],
  WebFetch: ["web_fetch", "fetch_content", "get_search_content"],
};
