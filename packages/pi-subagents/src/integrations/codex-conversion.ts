// The Codex conversion package inside a child's session. policy/codex-tools.ts decides which of its tools that gets.
import type { AgentSession, BeforeAgentStartEventResult, EventBus, Extension } from "@earendil-works/pi-coding-agent";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import type { LaunchPlan } from "../engine/ports.ts";
import { aroundHandlers, substituteEvent } from "../pi/compat/handlers.ts";
import { fitPrompt } from "../policy/codex-prompt.ts";
import { isForbiddenInExec, reachedBy } from "../policy/codex-tools.ts";
import { onNestedCall, service } from "./codex-services.ts";
import { tellOfEndedShells } from "./codex-shells.ts";

/**
 * The package's `session_start` closes the WebSockets of every session in the process, with replies on them. Its
 * `model_select` sets up the same tools, provider and code host, and closes only its own session's socket.
 */
function startAlone({ model }: AgentSession, conversion: Extension): void {
  if (!model) return;
  const selected = { type: "model_select", model, previousModel: undefined, source: "restore" } as const;
  substituteEvent(conversion, "session_start", selected);
}

/** The package removes tools even where their replacements are not allowed. This puts back what it took, and no more. */
function keepTools(session: AgentSession, conversion: Extension, launch: LaunchPlan): void {
  aroundHandlers(conversion, async (handle) => {
    const before = session.getActiveToolNames();
    try {
      return await handle();
    } finally {
      const active = session.getActiveToolNames();
      const kept = reachedBy(active, launch.tools);
      const lost = before.filter((name) => [...STOCK_TOOLS, ...launch.needed].includes(name) && !kept.includes(name));
      if (lost.length) session.setActiveToolsByName([...active, ...lost]);
    }
  });
}

/** The package tells the model to use its tools, whether or not the session has them. */
function keepPromptTrue(session: AgentSession, conversion: Extension, launch: LaunchPlan): void {
  aroundHandlers(conversion, async (handle, event) => {
    if (event.type !== "before_agent_start") return handle();
    const before = event.systemPrompt;
    const result = (await handle()) as BeforeAgentStartEventResult | undefined;
    if (result?.systemPrompt === undefined) return result;
    const tools = { active: session.getActiveToolNames(), allowed: launch.tools };
    return { ...result, systemPrompt: fitPrompt(before, result.systemPrompt, tools) };
  });
}

/** The package expects to be alone in its process, with every tool allowed. Call this before `session_start`. */
export function fitConversion(session: AgentSession, launch: LaunchPlan): void {
  const conversion = session.resourceLoader.getExtensions().extensions.find(({ path }) => path === launch.conversion);
  if (!conversion) return;
  if (launch.runner === "in-process") startAlone(session, conversion);
  keepTools(session, conversion, launch);
  keepPromptTrue(session, conversion, launch);
}

const RELATIONSHIP = "pi-codex:agent-relationship";

interface Relationships {
  bind(context: unknown, relationship: Record<string, string>): unknown;
}

/** Holds the tools inside `exec` to the child's own, and tells Codex whose child this is. */
export async function useConversionServices(session: AgentSession, launch: LaunchPlan, bus: EventBus): Promise<void> {
  onNestedCall(bus, ({ toolName }) =>
    isForbiddenInExec(toolName, launch.tools)
      ? { block: true, reason: `${toolName} is not one of this agent's tools.` }
      : undefined,
  );
  await service<Relationships>(bus, `${RELATIONSHIP}:`, 1)?.bind(session.extensionRunner.createContext(), {
    parentThreadId: launch.parentSessionId,
    subagentKind: "collab_spawn",
    cacheAffinityId: launch.rootSessionId.slice(0, 64),
  });
  await tellOfEndedShells(session);
}
