import { randomUUID } from "node:crypto";
import { contentText } from "@earendil-works/pi-ai";
import type { AgentSession, ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { CheckResult } from "../../engine/channel.ts";
import { errorText } from "../../base/text.ts";
import type { Launch } from "./launch.ts";
import { bashFor } from "./sandboxed-tools.ts";

/** How the id of a check's call begins. */
export const CHECK_ID = "check-";
const TIMEOUT_SECONDS = 1800;
const OUTPUT_CHARS = 8000;

export interface BashCall {
  /** How the id of the call begins. */
  id: string;
  command: string;
  seconds: number;
  /** What is really run, given the command as the guards have left it. */
  wrap?: (command: string) => string;
  /** The `bash` that runs it, in place of the one on this computer. */
  tool?: ToolDefinition;
}

export type RunAsBash = (call: BashCall) => Promise<CheckResult>;

export const asCheck = (command: string): BashCall => ({ id: CHECK_ID, command, seconds: TIMEOUT_SECONDS });

/**
 * Runs a check or a hook as a `bash` call: past the child's guards, and in its sandbox or through an extension's `bash`.
 * The child itself need not have the tool, since the command is its caller's. `hostBash` is one that only root has.
 */
export async function runAsBash(
  session: AgentSession,
  launch: Launch,
  { id, command, seconds, wrap, tool }: BashCall,
  signal: AbortSignal,
  onOutput: (partialResult: unknown) => void,
  hostBash?: ToolDefinition,
): Promise<CheckResult> {
  const { extensionRunner: runner } = session;
  const call = { toolName: "bash", toolCallId: id + randomUUID(), input: { command, timeout: seconds } };
  const verdict = await runner
    .emitToolCall({ type: "tool_call", ...call })
    .catch((error: unknown) => ({ block: true, reason: errorText(error) }));
  if (verdict?.block || signal.aborted) return { result: "blocked", output: verdict?.reason ?? "A guard blocked it." };

  const registered = session.getToolDefinition("bash") ?? hostBash ?? runner.getToolDefinition("bash");
  // A hook stays here even for an agent on a machine: its script and its input are on this computer.
  const bash = tool || (!launch.sandbox && !launch.machine && registered) || bashFor(launch);
  const input = wrap ? { ...call.input, command: wrap(call.input.command) } : call.input;
  const { content, details, isError } = await bash
    .execute(call.toolCallId, input, signal, onOutput, runner.createToolContext(call.toolCallId, signal))
    .catch((error: unknown) => ({
      content: [{ type: "text" as const, text: errorText(error) }],
      details: undefined,
      isError: true,
    }));
  const seen = await runner.emitToolResult({
    type: "tool_result",
    ...call,
    content,
    details,
    isError: Boolean(isError),
  });
  const output = contentText(seen?.content ?? content).slice(-OUTPUT_CHARS);
  return { result: isError || seen?.isError ? "failed" : "passed", output };
}
