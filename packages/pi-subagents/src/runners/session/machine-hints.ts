// On a machine, the shell and the file tools see different disks. These notes come where that would puzzle a model.
import { contentText } from "@earendil-works/pi-ai";
import type { Extension, ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { FULL_OUTPUT_IS_HERE, mayBeOnlyThere } from "../../core/machine.ts";
import { extensionOf } from "../../pi/compat/extensions.ts";

const FINDING_FILES = ["read", "edit", "ls", "grep", "find"];

function hintFor(machine: string, { toolName, content, isError }: ToolResultEvent): string | undefined {
  const text = contentText(content);
  if (toolName === "bash") return /^\[Showing .*Full output: .*]$/m.test(text) ? FULL_OUTPUT_IS_HERE : undefined;
  const isMissing = isError && FINDING_FILES.includes(toolName) && /ENOENT|(Path|File) not found/.test(text);
  return isMissing ? mayBeOnlyThere(machine) : undefined;
}

export const hintingAtMachine = (machine: string): Extension =>
  extensionOf("<hints on a machine>", ["tool_result"], (event) => {
    const result = event as ToolResultEvent;
    const hint = hintFor(machine, result);
    return Promise.resolve(hint && { content: [...result.content, { type: "text", text: `\n[${hint}]` }] });
  });
