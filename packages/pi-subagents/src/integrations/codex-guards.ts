// Keeps a guard in force for a child that has Pi's tools under a root that has Codex's, or the other way round.
import { isDeepStrictEqual } from "node:util";
import type {
  Extension,
  ExtensionContext,
  ToolCallEventResult,
  ToolResultEvent,
  ToolResultEventResult,
} from "@earendil-works/pi-coding-agent";
import { replaceFields } from "../base/in-place.ts";
import { extensionOf, type Handler, withContext, withDialogs } from "../pi/compat/extensions.ts";
import {
  asNested,
  type Call,
  inCodexTerms,
  inRootsTerms,
  rewrittenAs,
  sourcesOfResult,
} from "../policy/codex-calls.ts";
import type { Preflight } from "./codex-services.ts";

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
      const verdict = (await handler(event, context)) as ToolCallEventResult | undefined;
      if (verdict?.block) return verdict;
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

/** Whether root would have had to make the call inside `exec`, past the guards that are registered for that. */
export const needsPreflight = ({ toolName, isInExec }: Omit<CallEvent, "input">, rootTools: string[]): boolean =>
  isInExec ?? (rootTools.includes("exec") && !rootTools.includes(toolName));

export const PREFLIGHT_GUARD = "<guards of exec>";

/** The guards that are registered with the package, as one extension that puts each tool call to them. */
export const preflightGuard = (preflights: () => Preflight[]): Extension =>
  extensionOf(PREFLIGHT_GUARD, ["tool_call"], async (event, extensionContext) => {
    const call = event as CallEvent;
    const nested = call.isInExec ? call : inCodexTerms(call);
    if (!nested) return undefined;
    const { cwd, signal = new AbortController().signal } = extensionContext;
    for (const preflight of preflights()) {
      const { toolName, input } = structuredClone(asNested(nested));
      const verdict = await preflight({ toolName, input, toolCallId: call.toolCallId, cwd, extensionContext, signal });
      if (verdict?.block) return { block: true, reason: verdict.reason || `A guard blocked ${call.toolName}.` };
    }
    return undefined;
  });
