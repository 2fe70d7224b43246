// What an extension's handlers say about it. Pi has no mark on one that restricts, so it is a guard unless every event
// that it handles is known to be harmless.
import { STOCK_TOOLS } from "../core/tool-names.ts";
import type { LoadedExtension } from "./snapshot.ts";

/** Each of these stands alone, so root's live instance of a guard can judge it for a child. */
export const ASKED_EVENTS = ["tool_call", "tool_result"] as const;

/** Events that only a person causes, or that are about the session and not about its work. */
export const SESSION_EVENTS: string[] = [
  "project_trust",
  "resources_discover",
  "session_start",
  "session_shutdown",
  "session_info_changed",
  "session_before_switch",
  "session_before_fork",
  "session_before_tree",
  "session_tree",
  "mcp_servers_change",
  "model_select",
  "thinking_level_select",
  "ui_prompt_start",
  "ui_prompt_end",
  "user_bash",
  // A handler takes the text for the user's, and may run or permit what it says. A task is a model's text.
  "input",
];

/** Handlers of these tell the model more, or give it more to do. */
export const STEERING_EVENTS: string[] = ["before_agent_start", "turn_end", "agent_end", "agent_before_settle"];

/** No handler of these can refuse an action or hide something from the model. */
const HARMLESS_EVENTS = new Set([
  ...SESSION_EVENTS,
  ...STEERING_EVENTS,
  "agent_start",
  "agent_settled",
  "turn_start",
  "message_start",
  "message_update",
  "tool_execution_start",
  "tool_execution_update",
  "tool_execution_end",
  "after_provider_response",
  "provider_stream_event",
  "cache_warming_decision",
  "session_before_compact",
  "session_compact",
  "session_compact_failed",
]);

const isAsked = (event: string): boolean => ASKED_EVENTS.some((asked) => asked === event);

/**
 * `context`, `message_end`, the provider's requests, and any event that Pi adds later. Their handlers follow one
 * conversation, so a child needs an instance of its own for them.
 */
export const isFilterEvent = (event: string): boolean => !HARMLESS_EVENTS.has(event) && !isAsked(event);

export const replacesStockTool = ({ tools }: LoadedExtension): boolean =>
  STOCK_TOOLS.some((name) => tools.includes(name));

export const isGuard = (extension: LoadedExtension): boolean =>
  extension.events.some((event) => !HARMLESS_EVENTS.has(event)) || replacesStockTool(extension);

export const PERMISSION_SYSTEM = "@gotgenes/pi-permission-system";

/**
 * These guards know about child sessions: one applies the rules of the child's role, and the other tells a second
 * session from the first by its module's state. So each runs whole in a child, from root's modules, and root's instance
 * is not asked.
 */
export const knowsChildren = ({ names }: LoadedExtension): boolean =>
  names.includes(PERMISSION_SYSTEM) || names.includes("pi-lens");
