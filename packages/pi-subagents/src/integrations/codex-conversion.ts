// The Codex conversion package inside a child's session. policy/codex-tools.ts decides which of its tools that gets.
import type { AgentSession, EventBus } from "@earendil-works/pi-coding-agent";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import type { LaunchPlan } from "../engine/ports.ts";
import { aroundHandlers } from "../pi/compat/extensions.ts";
import { CODEX_TOOLS, standsFor } from "../policy/codex-tools.ts";

/**
 * The package removes the stock tools even where their replacements are not allowed. This puts back what it took, and
 * nothing that a guard took. Call it before `session_start`.
 */
export function keepStockTools(session: AgentSession, launch: LaunchPlan): void {
  const conversion = session.resourceLoader.getExtensions().extensions.find(({ path }) => path === launch.conversion);
  if (!conversion) return;
  aroundHandlers(conversion, async (handle) => {
    const before = session.getActiveToolNames();
    try {
      return await handle();
    } finally {
      const active = session.getActiveToolNames();
      const kept = [...active, ...active.flatMap((name) => standsFor(name, launch.tools))];
      const lost = before.filter((name) => STOCK_TOOLS.includes(name) && !kept.includes(name));
      if (lost.length) session.setActiveToolsByName([...active, ...lost]);
    }
  });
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
export async function useConversionServices(session: AgentSession, launch: LaunchPlan, bus: EventBus): Promise<void> {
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
