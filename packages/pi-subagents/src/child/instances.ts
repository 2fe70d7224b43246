// Which handlers of an extension run in a child's own instance of it.
import type { BeforeAgentStartEvent, ContextEvent, Extension, ToolCallEvent } from "@earendil-works/pi-coding-agent";
import {
  type Handler,
  handlersOf,
  mapHandlers,
  type Runtime,
  withContext,
  withDialogs,
  withoutMessages,
} from "../pi/compat/extensions.ts";
import { ASKED_EVENTS, type ChosenExtension, isFilterEvent, STEERING_EVENTS } from "../policy/extensions.ts";
import type { Launch } from "./launch.ts";
import { inTermsOf } from "./root-terms.ts";
import { alsoFromTop, seenFromRoot } from "./root-view.ts";

/** It runs, since some extensions set their tools up there, but it adds nothing to the prompt. */
const withoutPrompting =
  (handler: Handler): Handler =>
  async (event, ctx) => {
    const start = event as BeforeAgentStartEvent;
    await handler({ ...start, systemPromptOptions: structuredClone(start.systemPromptOptions) }, ctx);
  };

/** It may drop and rewrite messages, but not add any. */
const withoutAdding =
  (handler: Handler): Handler =>
  async (event, ctx) => {
    const given = (event as ContextEvent).messages;
    const shown = { ...event, messages: [...given] };
    const { messages = shown.messages } = ((await handler(shown, ctx)) ?? {}) as Partial<ContextEvent>;
    if (messages.length <= given.length) return { messages };
    const known = new Set(given.map(({ role, timestamp }) => `${role} ${timestamp}`));
    return { messages: messages.filter(({ role, timestamp }) => known.has(`${role} ${timestamp}`)) };
  };

/** It hears a call that root's instance has let by, and can neither change it, stop it, nor ask the user again. */
const overhearing =
  (handler: Handler): Handler =>
  async (event, ctx) => {
    const call = { ...event, input: structuredClone((event as ToolCallEvent).input) };
    const ui = withDialogs(ctx.ui, () => () => Promise.resolve(undefined));
    await handler(call, withContext(ctx, { ui, hasUI: false, abort: () => undefined })).catch(() => undefined);
  };

export function instanceFor(
  launch: Launch,
  chosen: ChosenExtension,
  extension: Extension,
  runtime: Runtime,
): Extension {
  const { loads, isAsked, isQuiet, seesFromRoot, sharesModules } = chosen;
  const needed: string[] = ["session_start", "session_shutdown", ...ASKED_EVENTS];
  const isOwnCall = (event: object): boolean => handlersOf(extension).tools.includes((event as ToolCallEvent).toolName);

  // A guard of calls that is here only to filter starts from saved entries, which may be older than root's state. So it
  // does not choose the child's tools either.
  const keepsTools = loads === "filters" && handlersOf(extension).events.includes("tool_call");

  return mapHandlers(extension, (type, given) => {
    const handler: Handler = isQuiet
      ? (event, ctx) => withoutMessages(runtime, () => given(event, ctx), { keepsTools })
      : given;
    if (loads === "filters" && !needed.includes(type) && !isFilterEvent(type)) return undefined;
    // Root's instance has judged the call. This one keeps track of its own tools, and of calls whose results it judges.
    if (isAsked && type === "tool_call") {
      return async (event, ctx) => {
        if (isOwnCall(event)) return handler(event, ctx);
        if (!handlersOf(extension).events.includes("tool_result")) return undefined;
        return overhearing(inTermsOf(launch.rootTools, type, seenFromRoot(launch, type, handler)))(event, ctx);
      };
    }
    if (!sharesModules && type === "tool_call") return alsoFromTop(launch, handler);
    if (isQuiet && type === "before_agent_start") return withoutPrompting(handler);
    if (isQuiet && type.startsWith("context")) return withoutAdding(handler);
    if (isQuiet && STEERING_EVENTS.includes(type)) return undefined;
    if (!seesFromRoot && !(isAsked && type === "tool_result")) return handler;
    // The permission system refuses a call to any tool that its own session lacks.
    const known = launch.rootTools.filter((name) => type !== "tool_call" || launch.tools.includes(name));
    return inTermsOf(known, type, seenFromRoot(launch, type, handler));
  });
}
