// The Codex conversion package inside a child's session. policy/codex-tools.ts decides which of its tools that gets.
import { isDeepStrictEqual } from "node:util";
import type { AgentSession, BeforeAgentStartEventResult, EventBus, Extension } from "@earendil-works/pi-coding-agent";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import type { LaunchPlan } from "../engine/ports.ts";
import { aroundHandlers, substituteEvent } from "../pi/compat/handlers.ts";
import { fromNested } from "../policy/codex-calls.ts";
import { fitPrompt } from "../policy/codex-prompt.ts";
import { isForbiddenInExec, reachedBy } from "../policy/codex-tools.ts";
import { type CallEvent, cannotRewrite, preflightGuard } from "./codex-guards.ts";
import { dismissPreflights, onNestedCall, service, trackPreflights } from "./codex-services.ts";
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

/** A call inside `exec` must be to one of the child's tools, and then goes past its guards as any other does. */
function guardNestedCalls(session: AgentSession, launch: LaunchPlan, bus: EventBus): void {
  onNestedCall(bus, async (nested) => {
    const { toolName, toolCallId } = nested;
    if (isForbiddenInExec(toolName, launch.tools))
      return { block: true, reason: `${toolName} is not one of this agent's tools.` };
    const call: CallEvent = { ...fromNested(nested), toolCallId, isInExec: true };
    const verdict = await session.extensionRunner.emitToolCall({ type: "tool_call", ...call });
    return verdict?.block || isDeepStrictEqual(call.input, fromNested(nested).input)
      ? verdict
      : cannotRewrite(toolName);
  });
  // Root's instances of these guards have been asked by then. The child's would ask again, from an older state.
  if (!hasOwnGuard(launch)) dismissPreflights(bus);
}

const hasOwnGuard = ({ extensions }: LaunchPlan): boolean =>
  extensions.some(({ isAsked, sharesModules }) => !isAsked && !sharesModules);

/** A child with a guard that root lacks gets no `exec`, so what that guard says of scripts holds for its other tools. */
export const ownPreflights = (launch: LaunchPlan, bus: EventBus): Extension[] =>
  launch.conversion && hasOwnGuard(launch) ? [preflightGuard(trackPreflights(bus))] : [];

const RELATIONSHIP = "pi-codex:agent-relationship";

interface Relationships {
  bind(context: unknown, relationship: Record<string, string>): unknown;
}

/** Guards the calls inside `exec`, and tells Codex whose child this is. */
export async function useConversionServices(session: AgentSession, launch: LaunchPlan, bus: EventBus): Promise<void> {
  guardNestedCalls(session, launch, bus);
  await service<Relationships>(bus, `${RELATIONSHIP}:`, 1)?.bind(session.extensionRunner.createContext(), {
    parentThreadId: launch.parentSessionId,
    subagentKind: "collab_spawn",
    cacheAffinityId: launch.rootSessionId.slice(0, 64),
  });
  await tellOfEndedShells(session);
}
