// The same commands for other extensions, over `pi.events`.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { AgentEvent, Agents, Execute } from "../api/agents.ts";
import { ARGUMENTS, type Command } from "../api/arguments.ts";
import { AGENT_EVENT, CONNECT_EVENT } from "../api/names.ts";
import { Refusal } from "../api/refusal.ts";
import { quote } from "../base/text.ts";
import { readArguments } from "./arguments.ts";

const API_VERSION = 1;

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
