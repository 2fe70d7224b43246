import { randomUUID } from "node:crypto";
import { contentText } from "@earendil-works/pi-ai";
import { type AgentSession, createBashToolDefinition, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { CheckResult } from "../../engine/channel.ts";
import { errorText } from "../../base/text.ts";

/** How the id of a check's call begins. */
export const CHECK_ID = "check-";
const TIMEOUT_SECONDS = 1800;
const OUTPUT_CHARS = 8000;

/**
 * Runs a command as a `bash` call: past the child's guards, and through a sandbox's `bash` where there is one. The
 * child itself need not have the tool, since the command is its caller's. `hostBash` is a sandbox that only root has.
 */
export async function runCheck(
  session: AgentSession,
  command: string,
  signal: AbortSignal,
  onOutput: (partialResult: unknown) => void,
  hostBash?: ToolDefinition,
): Promise<CheckResult> {
  const { extensionRunner: runner, settingsManager: settings } = session;
  const call = { toolName: "bash", toolCallId: CHECK_ID + randomUUID(), input: { command, timeout: TIMEOUT_SECONDS } };
  const verdict = await runner
    .emitToolCall({ type: "tool_call", ...call })
    .catch((error: unknown) => ({ block: true, reason: errorText(error) }));
  if (verdict?.block || signal.aborted) return { result: "blocked", output: verdict?.reason ?? "A guard blocked it." };

  const options = { commandPrefix: settings.getShellCommandPrefix(), shellPath: settings.getShellPath() };
  const bash =
    session.getToolDefinition("bash") ??
    hostBash ??
    runner.getToolDefinition("bash") ??
    (createBashToolDefinition(session.sessionManager.getCwd(), options) as unknown as ToolDefinition);
  const { content, details, isError } = await bash
    .execute(call.toolCallId, call.input, signal, onOutput, runner.createToolContext(call.toolCallId, signal))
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
