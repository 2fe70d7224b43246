// Gives root the agent tools, and declares them again when the machines in the settings have changed.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Connection } from "../api/user.ts";
import { defineTools } from "./definitions.ts";

function machinesOf(connection: Connection): string[] {
  try {
    return connection.user().machineNames();
  } catch {
    // The agents could not start, which every call will say.
    return [];
  }
}

/** Call it after `connect`, whose handlers read the settings. `drawing` gives what draws a tool's calls. */
export function registerTools(pi: ExtensionAPI, connection: Connection, drawing: (name: string) => object): void {
  let declared: string[] = [];
  function register(): void {
    for (const tool of defineTools(connection.fromModel, () => connection.roleList(), declared))
      pi.registerTool({ ...tool, ...drawing(tool.name) });
  }
  function follow(): void {
    const machines = machinesOf(connection);
    if (machines.join() === declared.join()) return;
    declared = machines;
    const active = pi.getActiveTools();
    register();
    // Under `--tools`, registering switches on every tool in that list, even one that a guard has switched off.
    if (pi.getActiveTools().join() !== active.join()) pi.setActiveTools(active);
  }
  register();
  pi.on("session_start", follow);
  pi.on("before_agent_start", follow);
}
