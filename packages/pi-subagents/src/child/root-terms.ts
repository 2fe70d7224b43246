// Keeps a guard in force for a child that has Pi's tools under a root that has Codex's, or the other way round.
import { isDeepStrictEqual } from "node:util";
import type {
  ExtensionContext,
  ToolCallEventResult,
  ToolResultEvent,
  ToolResultEventResult,
} from "@earendil-works/pi-coding-agent";
import { type Handler, withContext, withDialogs } from "../pi/compat/extensions.ts";
import { type Call, inRootsTerms, rewrittenAs, sourcesOfResult } from "../policy/codex-calls.ts";

/** `isInExec` marks a call that a script makes inside `exec`, for which Pi itself has no event. */
export type CallEvent = Call & { toolCallId: string; isInExec?: boolean };

export const cannotRewrite = (toolName: string): ToolCallEventResult => ({
  block: true,
  reason: `A guard wants this call changed, in a way that ${toolName} cannot follow here. Do it another way, or leave it to the root agent.`,
});

function noticingDialogs(ctx: ExtensionContext, onDialog: () => void): ExtensionContext {
  const ui = withDialogs(ctx.ui, (open) => (...args) => {
    onDialog();
    return open(...args);
  });
  return withContext(ctx, { ui });
}

/** The guard hears the call in root's terms and then as it was made. Once it has asked the user, that answer stands. */
async function judge(call: CallEvent, rootTools: string[], handler: Handler, ctx: ExtensionContext): Promise<unknown> {
  // Root's handlers see no more of root's own scripts than the `exec` that runs them.
  if (call.isInExec && rootTools.includes("exec")) return undefined;
  const wordings = inRootsTerms(call, rootTools);
  if (!wordings.length) return handler(call, ctx);

  let hasAsked = false;
  const context = noticingDialogs(ctx, () => (hasAsked = true));
  const rewrites: (Call["input"] | undefined)[] = [];
  for (const wording of [...wordings, [call]]) {
    if (hasAsked) break;
    for (const part of wording) {
      const event = { ...call, toolName: part.toolName, input: structuredClone(part.input) };
      const ruling = (await handler(event, context)) as ToolCallEventResult | undefined;
      if (ruling?.block) return ruling;
      if (isDeepStrictEqual(event.input, part.input)) continue;
      if (part === call) rewrites.unshift(event.input);
      else rewrites.push(rewrittenAs(call, part, event.input));
    }
  }
  if (!rewrites.length) return undefined;
  if (!rewrites[0]) return cannotRewrite(call.toolName);
  replaceFields(call.input, rewrites[0]);
  return undefined;
}

/** The first name under which the guard changes the content is the one that it watches. */
async function filter(
  result: ToolResultEvent,
  rootTools: string[],
  handler: Handler,
  ctx: ExtensionContext,
): Promise<unknown> {
  const sources = sourcesOfResult(result, rootTools);
  if (!sources.length) return handler(result, ctx);
  const original = structuredClone(result.content);
  let changes: ToolResultEventResult | undefined;
  for (const { toolName, input } of [result, ...sources]) {
    const answer = (await handler({ ...result, toolName, input }, ctx)) as ToolResultEventResult | undefined;
    if (answer) changes = { ...changes, ...answer };
    if (!isDeepStrictEqual(answer?.content ?? result.content, original)) break;
  }
  return changes;
}

/** Wraps a guard's handler of the event `type`, for a guard that was written for these tools. */
export function inTermsOf(rootTools: string[], type: string, handler: Handler): Handler {
  if (type === "tool_call") return (event, ctx) => judge(event as CallEvent, rootTools, handler, ctx);
  return type === "tool_result" ? (event, ctx) => filter(event as ToolResultEvent, rootTools, handler, ctx) : handler;
}

/** Gives `target` exactly the fields of `source`, for an object that other code has and goes on using. */
export function replaceFields(target: object, source: object): void {
  if (target === source) return;
  for (const key of Object.keys(target)) Reflect.deleteProperty(target, key);
  Object.assign(target, source);
}
