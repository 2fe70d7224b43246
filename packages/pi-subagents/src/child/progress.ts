// Turns a child session's events into reports of what it is doing.
import { hash } from "node:crypto";
import { basename } from "node:path";
import { contentText, type ToolResultMessage } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { oneLine } from "../base/text.ts";
import type { SupervisorChannel } from "../kernel/channel.ts";
import { watchTools } from "../pi/tool-watch.ts";

/** Tools that are meant to be called again and again with the same result, so long as they do wait. */
const WAITING_TOOLS = ["wait_agent", "wait", "write_stdin"];
const TELLING_ARGUMENTS = ["command", "cmd", "pattern", "path", "task_name", "target", "query", "url", "code"];
const OUTPUT_CHARS = 4000;

const contentOf = (result: unknown): ToolResultMessage["content"] =>
  (result as Partial<ToolResultMessage> | undefined)?.content ?? [];

function describeCall(tool: string, args: Record<string, unknown> | undefined): string {
  const words = Array.isArray(args?.args) ? args.args.join(" ") : "";
  const subject = TELLING_ARGUMENTS.map((key) => args?.[key]).find((value) => typeof value === "string") ?? words;
  // A row is cut at its end, which is where a path says most.
  const shown = subject === args?.path && subject.length > 30 ? `…/${basename(subject)}` : subject;
  return oneLine(`${tool === "bash" || tool === "exec_command" ? "$" : tool} ${shown}`, 200);
}

export function reportOutput(channel: SupervisorChannel, partialResult: unknown): void {
  channel.report({ type: "output", text: contentText(contentOf(partialResult)).slice(-OUTPUT_CHARS) });
}

export function reportProgress(
  session: AgentSession,
  channel: SupervisorChannel,
  isRateLimit: (error: string) => boolean,
): () => void {
  session.subscribe((event) => {
    if (event.type === "message_update" && event.message.role === "assistant") {
      const { type } = event.assistantMessageEvent;
      if (type === "text_start") channel.report({ type: "activity", text: "writing" });
      if (type === "text_delta") channel.report({ type: "text", text: contentText(event.message.content) });
    } else if (event.type === "message_end" && event.message.role === "assistant") {
      const text = contentText(event.message.content).trim();
      // A reply that failed is tried again, and its beginning must not pass for an earlier report.
      channel.report({ type: "replied", text: event.message.stopReason === "error" ? "" : text });
    } else if (event.type === "tool_execution_start") {
      const text = describeCall(event.toolName, event.args as Record<string, unknown>);
      channel.report({ type: "call", id: event.toolCallId, text });
    } else if (event.type === "tool_execution_end") {
      channel.report({ type: "returned", id: event.toolCallId });
    } else if (event.type === "tool_execution_update") {
      reportOutput(channel, event.partialResult);
    } else if (event.type === "auto_retry_start") {
      channel.report({ type: "retry", ms: event.delayMs, limited: isRateLimit(event.errorMessage) });
    } else if (event.type === "compaction_end" && event.result) channel.report({ type: "compacted" });
  });
  return watchTools(
    session,
    (file) => channel.report({ type: "wrote", file }),
    ({ tool, args, result, ms }) => {
      // With `chars`, `write_stdin` types into a program and is no wait.
      const waitedMs = WAITING_TOOLS.includes(tool) && !args.chars ? ms : undefined;
      const call = JSON.stringify([tool, waitedMs === undefined ? args : null, contentOf(result)]);
      channel.report({ type: "tool", signature: hash("sha1", call, "base64"), waitedMs });
    },
  );
}
