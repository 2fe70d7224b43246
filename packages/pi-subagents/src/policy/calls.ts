// Which arguments of a tool call are paths and commands. Guards, checkpoints and worktrees all go by this one reading.
import { literal } from "../base/paths.ts";

type Input = Record<string, unknown>;
type Move = (text: string) => string;

const PATH_KEYS = ["path", "paths", "file_path", "workdir", "cwd"];
const COMMAND_KEYS = ["command", "cmd"];
const READERS = ["read", "grep", "find", "ls", "view_image"];
const SHELLS = ["bash", "powershell", "exec_command"];

/** In the text of an `apply_patch` call. It captures all before the path, the action, and the path. */
export const PATCH_HEADER = /^([ \t]*\*\*\* (Add File|Update File|Delete File|Move to): )(.+)$/gm;

/** The path that the conversion package reads in a patch's header. */
export const pathInPatch = (given: string): string => given.trim().replaceAll(/^@?["']?|["']$/g, "");

/** What a call of one of Pi's or Codex's tools acts on. Paths are spelled as in the call. */
export interface CallTargets {
  command?: string;
  /** The folder that the command runs in, if it names one. */
  folders: string[];
  reads: string[];
  writes: string[];
}

const texts = (value: unknown): string[] => (typeof value === "string" ? [value] : []);

export function targetsOfCall(tool: string, input: Input): CallTargets {
  const none = { folders: [], reads: [], writes: [] };
  if (SHELLS.includes(tool))
    return { ...none, command: texts(input.command ?? input.cmd).join(), folders: texts(input.workdir) };
  if (READERS.includes(tool)) return { ...none, reads: texts(input.path) };
  if (tool === "edit" || tool === "write") return { ...none, writes: texts(input.path) };
  const headers = tool === "apply_patch" ? texts(input.input).join().matchAll(PATCH_HEADER) : [];
  return { ...none, writes: Array.from(headers, ([, , , given = ""]) => pathInPatch(given)) };
}

/** A copy of any tool's arguments, with each path and command changed. */
export function moveTargets(tool: string, input: Input, movePath: Move, moveCommand: Move): Input {
  const move = (key: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((each) => move(key, each));
    if (typeof value !== "string") return structuredClone(value);
    if (PATH_KEYS.includes(key)) return movePath(value);
    if (COMMAND_KEYS.includes(key)) return moveCommand(value);
    if (tool !== "apply_patch") return value;
    return value.replaceAll(
      PATCH_HEADER,
      (_line, header: string, _action, path: string) => header + movePath(literal(pathInPatch(path))),
    );
  };
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [key, move(key, value)]));
}
