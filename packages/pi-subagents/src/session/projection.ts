// The conversion package swaps Pi's stock tools for Codex's. This turns a child's capabilities into its names.
import type { AgentSession, EventBus } from "@earendil-works/pi-coding-agent";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import type { Launch } from "./launch.ts";

const STANDS_FOR: Record<string, string[]> = {
  exec_command: ["read", "bash"],
  write_stdin: [],
  exec: ["read", "bash"],
  wait: [],
  notebook: ["read", "bash"],
  apply_patch: ["edit", "write"],
  view_image: [],
};
const SHELL = ["exec_command", "write_stdin", "exec", "wait", "notebook"];
const GIVES: Record<string, string[]> = {
  bash: SHELL,
  powershell: SHELL,
  edit: ["apply_patch"],
  write: ["apply_patch"],
  read: ["view_image"],
};

export const CODEX_TOOLS: string[] = Object.keys(STANDS_FOR);

/** `exec` runs scripts that reach `apply_patch` even when that is not active, so long as it is `registered`. */
export function standsFor(name: string, registered: string[]): string[] {
  const inner = name === "exec" && registered.includes("apply_patch") ? ["apply_patch"] : [];
  return [name, ...inner].filter((each) => CODEX_TOOLS.includes(each)).flatMap((each) => STANDS_FOR[each] ?? []);
}

/** The package's tools that these capabilities give. The package then picks among them for the child's own model. */
export function project(tools: string[], inheritedToolNames: string[]): string[] {
  const given = tools.filter((name) => STOCK_TOOLS.includes(name)).flatMap((name) => GIVES[name] ?? []);
  return inheritedToolNames.filter((name) => given.includes(name));
}

/**
 * The package removes the stock tools even where their replacements are not allowed. This puts back what it took, and
 * nothing that a guard took. Call it before `session_start`.
 */
export function keepStockTools(session: AgentSession, launch: Launch): void {
  const { extensions } = session.resourceLoader.getExtensions();
  for (const handlers of extensions.find(({ path }) => path === launch.conversion)?.handlers.values() ?? []) {
    for (const [index, handler] of handlers.entries()) {
      handlers[index] = async (...args) => {
        const before = session.getActiveToolNames();
        try {
          return await handler(...args);
        } finally {
          const active = session.getActiveToolNames();
          const kept = [...active, ...active.flatMap((name) => standsFor(name, launch.tools))];
          const lost = before.filter((name) => STOCK_TOOLS.includes(name) && !kept.includes(name));
          if (lost.length) session.setActiveToolsByName([...active, ...lost]);
        }
      };
    }
  }
}

/** Asks the package for one of its services. The bus is synchronous, so the answer is there at once or never. */
function service<T>(bus: EventBus, request: string, available: string, protocol: unknown): T | undefined {
  let found: T | undefined;
  const stop = bus.on(available, (offer) => (found = offer as T));
  bus.emit(request, { protocol });
  stop();
  return found;
}

const PREFLIGHT = "@howaboua/pi-codex-conversion/code-mode-preflight/v1";
const RELATIONSHIP = "pi-codex:agent-relationship";

interface Broker {
  register(check: (call: { toolName: string }) => { block: true; reason: string } | undefined): unknown;
}

interface Relationships {
  bind(context: unknown, relationship: Record<string, string>): unknown;
}

/** Holds the tools inside `exec` to the child's own, and tells Codex whose child this is. */
export async function useConversionServices(session: AgentSession, launch: Launch, bus: EventBus): Promise<void> {
  const isAllowed = (nested: string): boolean =>
    [nested, nested.replace("__", "_"), nested.replace(/^.*__/, "")].some((name) => launch.tools.includes(name));
  const isKnown = (nested: string): boolean => CODEX_TOOLS.includes(nested) || nested.includes("__");
  service<Broker>(bus, `${PREFLIGHT}/request`, `${PREFLIGHT}/available`, PREFLIGHT)?.register(({ toolName }) =>
    // The other names are the user's own commands, which are no more than the shell that came with `exec`.
    isKnown(toolName) && !isAllowed(toolName)
      ? { block: true, reason: `${toolName} is not one of this agent's tools.` }
      : undefined,
  );
  await service<Relationships>(bus, `${RELATIONSHIP}:request`, `${RELATIONSHIP}:available`, 1)?.bind(
    session.extensionRunner.createContext(),
    {
      parentThreadId: launch.parentSessionId,
      subagentKind: "collab_spawn",
      cacheAffinityId: launch.rootSessionId.slice(0, 64),
    },
  );
}
