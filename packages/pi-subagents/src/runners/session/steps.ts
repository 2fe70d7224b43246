// Tells the supervisor of each call that may change files, before and after it, and of each file that the child reads.
import type { Extension, ToolCallEvent, ToolResultEvent } from "@earendil-works/pi-coding-agent";
import type { SupervisorChannel } from "../../engine/channel.ts";
import { extensionOf } from "../../pi/compat/extensions.ts";
import { filesWritten } from "../../pi/tool-watch.ts";
import { isHarmless } from "../../policy/tools.ts";
import type { Launch } from "./launch.ts";
import { absolute } from "./places.ts";

/** It goes last, so that no guard blocks a step that has begun, and what a formatter does to a file is part of the step. */
export const reportingSteps = ({ cwd, tools }: Launch, channel: SupervisorChannel): Extension =>
  extensionOf("<checkpoints>", ["tool_call", "tool_result"], async (given) => {
    const event = given as ToolCallEvent | ToolResultEvent;
    const [{ toolName, toolCallId: id }, input] = [event, event.input as Record<string, unknown>];
    const isOver = event.type === "tool_result";
    // Before the read, so that a change in between counts as unseen.
    if (toolName === "read" && !isOver && tools.includes("write") && typeof input.path === "string")
      channel.report({ type: "read", file: absolute(cwd, input.path) });
    if (isHarmless(toolName)) return undefined;
    const written = filesWritten(toolName, input).map((file) => absolute(cwd, file));
    const overwrites = toolName === "write" && tools.includes("read");
    const text = await channel.step({ id, isOver, files: written.length ? written : undefined, overwrites });
    if (!text) return undefined;
    return isOver
      ? { content: [...event.content, { type: "text", text: `\n[${text}]` }] }
      : { block: true, reason: text };
  });
