// A child's side of being guarded: an extension that puts each tool call and result to root's guards. So
// `session.extensionRunner.emitToolCall` passes a call by every guard that binds the child, on either runner.
import type { Extension, ToolCallEvent, ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { replaceFields } from "../../base/in-place.ts";
import { extensionOf } from "../../pi/compat/extensions.ts";
import { ASKED_EVENTS } from "../../policy/guards.ts";

export type GuardedEvent = ToolCallEvent | ToolResultEvent;

export interface Ruling {
  /** What a handler of the event would return. */
  result?: object;
  /** A call's arguments, as the guards have left them. */
  input?: object;
  /** A guard wants the run ended. */
  aborts?: boolean;
}

/** `runners/root-guards.ts` answers it. When it rejects, Pi blocks the call. */
export type AskRoot = (event: GuardedEvent, signal?: AbortSignal) => Promise<Ruling>;

export function askingRoot(askRoot: AskRoot): Extension {
  return extensionOf("<root's guards>", ASKED_EVENTS, async (given, ctx) => {
    const event = given as GuardedEvent;
    const { result, input, aborts } = await askRoot(event, ctx.signal);
    if (aborts) ctx.abort();
    // The tool is about to be run with this very object.
    if (event.type === "tool_call" && input) replaceFields(event.input, input);
    return result;
  });
}
