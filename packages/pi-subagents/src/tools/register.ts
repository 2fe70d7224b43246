// Offers the agent commands to their callers: to root's model as tools, and to other extensions over `pi.events`.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { AgentEvent, Agents, Execute } from "../api/agents.ts";
import { ARGUMENTS, type Command } from "../api/arguments.ts";
import { AGENT_EVENT, CONNECT_EVENT } from "../api/names.ts";
import { Refusal } from "../api/refusal.ts";
import type { Connection } from "../api/user.ts";
import { quote } from "../base/text.ts";
import { readArguments } from "./arguments.ts";
import { defineTools } from "./definitions.ts";

const API_VERSION = 1;

function machinesOf(connection: Connection): string[] {
  try {
    return connection.user().machineNames();
  } catch {
    // The agents could not start, which every call will say.
    return [];
  }
}

/**
 * Gives root the tools, and declares them again when the machines in the settings have changed. Call it after
 * `connect`, whose handlers read the settings. `drawing` returns the renderers for a tool's calls.
 */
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

export function serveExtensions(pi: ExtensionAPI, execute: Execute): void {
  pi.events.on(CONNECT_EVENT, (request) => {
    const { version, reply } = (request ?? {}) as { version?: unknown; reply?: (agents: Agents) => void };
    if (typeof reply !== "function") throw new Error(`${CONNECT_EVENT} takes { version: ${API_VERSION}, reply }.`);
    const method =
      (command: Command) =>
      async (args?: object, { signal }: { signal?: AbortSignal } = {}) => {
        if (version !== API_VERSION) {
          throw new Refusal("unavailable", `pi-subagents has API version ${API_VERSION}, not ${quote(version)}.`);
        }
        const { mailId: _, ...result } = await execute(command, readArguments(command, args) as never, signal);
        // A copy without the absent fields, as a tool's result is.
        return JSON.parse(JSON.stringify(result)) as unknown;
      };
    const methods = Object.fromEntries(Object.keys(ARGUMENTS).map((command) => [command, method(command as Command)]));
    const subscribe: Agents["subscribe"] = (listener) =>
      pi.events.on(AGENT_EVENT, (event) => listener(event as AgentEvent));
    reply({ ...methods, subscribe } as Agents);
  });
}
