// Fits what the conversion package adds to a system prompt to the tools that a child has.
import { hasTool } from "./codex-tools.ts";

const TOOL_NAME = /\b(?:exec_command|write_stdin|apply_patch|view_image|web__?run|(?:image_gen__)?imagegen)\b/g;

/**
 * `after` is the package's rewrite of `before`. All of that rests on its shell, so for a child without one this gives
 * nothing, and Pi's prompt stays. Otherwise only the added lines that name a tool which the child lacks are dropped.
 */
export function fitPrompt(
  before: string,
  after: string,
  { active, allowed }: { active: string[]; allowed: string[] },
): string | undefined {
  if (!active.includes("exec") && !active.includes("exec_command")) return undefined;
  const original = new Set(before.split("\n"));
  const namesAbsentTool = (line: string): boolean =>
    (line.match(TOOL_NAME) ?? []).some((name) => !hasTool(allowed, name));
  return after
    .split("\n")
    .filter((line) => original.has(line) || !namesAbsentTool(line))
    .join("\n");
}
