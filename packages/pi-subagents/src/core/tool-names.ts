/** What a child has even when it may not spawn. */
export const LEAF_TOOLS: string[] = ["send_message", "wait_agent", "list_agents"];

export const AGENT_TOOLS: string[] = [
  ...LEAF_TOOLS,
  "spawn_agent",
  "followup_task",
  "interrupt_agent",
  "close_agent",
  "chimera_stats",
  "run_agent",
];

export const READ_ONLY: string[] = ["read", "grep", "find", "ls"];

/** The tools that Pi comes with. */
export const STOCK_TOOLS: string[] = [...READ_ONLY, "bash", "powershell", "edit", "write"];
