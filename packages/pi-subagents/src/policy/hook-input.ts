// A tool call as Claude Code's hooks expect it, with that program's names for tools and arguments.
import { WEB_TOOLS } from "../core/tool-names.ts";
import { type Call, inCodexTerms, inRootsTerms } from "./codex-calls.ts";

export interface HookCall {
  tool_name: string;
  tool_input: Record<string, unknown>;
}

const RENAMED = new Map([
  ["bash", "Bash"],
  ["powershell", "Bash"],
  ["grep", "Grep"],
  ["find", "Glob"],
  ["ls", "LS"],
  ...Object.entries(WEB_TOOLS).flatMap(([theirs, ours]) => ours.map((name) => [name, theirs] as const)),
]);

const call = (name: string, input: HookCall["tool_input"]): HookCall[] => [{ tool_name: name, tool_input: input }];

function fromStock(stock: Call, absolute: (path: string) => string): HookCall[] {
  const { toolName, input } = stock;
  const { path, edits, ...rest } = input;
  const file = { file_path: absolute(String(path)) };
  switch (toolName) {
    case "read":
      return call("Read", { ...rest, ...file });
    case "write":
      return call("Write", { ...rest, ...file });
    case "edit":
      return ([edits].flat() as ({ oldText?: string; newText?: string } | undefined)[]).flatMap((edit) =>
        call("Edit", { ...file, old_string: edit?.oldText, new_string: edit?.newText }),
      );
    case "git":
      return Array.isArray(input.args) ? call("Bash", { command: inCodexTerms(stock)?.input.cmd }) : call("git", input);
    case "spawn_agent":
    case "run_agent":
      return call("Agent", { ...input, prompt: input.message, subagent_type: input.agent_type });
    default:
      return call(RENAMED.get(toolName) ?? toolName, input);
  }
}

/** There are several where that program would have made several, as for two edits or a patch of two files. */
export function inClaudesTerms(given: Call, absolute: (path: string) => string): HookCall[] {
  const [stock = [given]] = inRootsTerms(given, []);
  return stock.flatMap((each) => fromStock(each, absolute));
}
