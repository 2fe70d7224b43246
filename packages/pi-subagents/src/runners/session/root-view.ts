// A guard's rules are written for root's folder. This shows it a child's call as root would have had to make it.
import { existsSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import type { ExtensionContext, ExtensionUIContext, ToolCallEventResult } from "@earendil-works/pi-coding-agent";
import { type Handler, withContext } from "../../pi/compat/extensions.ts";
import type { Launch } from "./launch.ts";
import { absolute, inCopy, inOrigin } from "./places.ts";

type Input = Record<string, unknown>;
type Places = Pick<Launch, "cwd" | "rootCwd" | "copies">;
type Move = (text: string) => string;

const PATH_KEYS = ["path", "paths", "file_path", "workdir", "cwd"];
const COMMAND_KEYS = ["command", "cmd"];
const PATCH_HEADER = /^(\*\*\* (?:(?:Add|Update|Delete) File|Move to): )(.+)$/gm;
/** By tool: the argument that means the session's folder when it is left out. */
const FOLDER_KEYS: Record<string, string> = { grep: "path", find: "path", ls: "path", exec_command: "workdir" };
const DIALOGS = ["select", "confirm", "input", "editor", "custom"] as const;

function moveInput(tool: string, input: Input, movePath: Move, moveCommand: Move): Input {
  const move = (key: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((each) => move(key, each));
    if (typeof value !== "string") return structuredClone(value);
    if (PATH_KEYS.includes(key)) return movePath(value);
    if (COMMAND_KEYS.includes(key)) return moveCommand(value);
    if (tool !== "apply_patch") return value;
    return value.replaceAll(PATCH_HEADER, (_line, header: string, path: string) => header + movePath(path));
  };
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [key, move(key, value)]));
}

/** Spells a path for a session in `to`, and keeps the given spelling where that means the same there. */
const respelling =
  (from: string, to: string, counterpart: Move): Move =>
  (given) => {
    const path = counterpart(absolute(from, given));
    if (absolute(to, given) === path) return given;
    return isAbsolute(given) ? path : relative(to, path) || ".";
  };

function inputForRoot({ cwd, rootCwd, copies }: Places, tool: string, input: Input): Input {
  const key = inOrigin(copies, cwd) !== rootCwd && Object.hasOwn(FOLDER_KEYS, tool) && FOLDER_KEYS[tool];
  return moveInput(
    tool,
    key ? { ...input, [key]: input[key] ?? "." } : input,
    respelling(cwd, rootCwd, (path) => inOrigin(copies, path)),
    (command) => copies.reduceRight((text, { origin, folder }) => text.replaceAll(folder, () => origin), command),
  );
}

const inputForChild = ({ cwd, rootCwd, copies }: Places, tool: string, input: Input): Input =>
  moveInput(
    tool,
    input,
    respelling(rootCwd, cwd, (path) => inCopy(copies, path)),
    (command) => copies.reduce((text, { origin, folder }) => text.replaceAll(origin, () => folder), command),
  );

/** Puts the child's subfolder before each word that seems to be a file: it exists, or is the target of a `>`. */
function spellOutFiles({ cwd, rootCwd, copies }: Places, command: string): string {
  const subfolder = relative(rootCwd, inOrigin(copies, cwd));
  if (!subfolder) return command;
  return command.replaceAll(/(?<=[\s<>]["']?)[\w.*][^\s;&|<>()"'`]*/g, (word, at: number) => {
    const isFile = />\s*["']?$/.test(command.slice(0, at)) || word.includes("*") || existsSync(resolve(cwd, word));
    return isFile ? join(subfolder, word) : word;
  });
}

function watchingDialogs(ui: ExtensionUIContext, onDialog: () => void): ExtensionUIContext {
  const watched = DIALOGS.map((name) => [
    name,
    (...args: unknown[]): unknown => {
      onDialog();
      return Reflect.apply(ui[name], ui, args);
    },
  ]);
  return { ...ui, ...(Object.fromEntries(watched) as object) };
}

async function judgeCall(
  places: Places,
  handler: Handler,
  call: { toolName: string; input: Input },
  ctx: ExtensionContext,
): Promise<unknown> {
  const { toolName, input } = call;
  let hasAsked = false;
  const context = withContext(ctx, { cwd: places.rootCwd, ui: watchingDialogs(ctx.ui, () => (hasAsked = true)) });
  const shown = inputForRoot(places, toolName, input);
  const event = { ...call, input: structuredClone(shown) };
  const verdict = (await handler(event, context)) as ToolCallEventResult | undefined;
  if (verdict?.block) return verdict;

  // Which words of a command are files is a guess, so the command as written has been judged too. If the user was
  // asked about it, that answer stands.
  const spelledOut = moveInput(toolName, shown, String, (command) => spellOutFiles(places, command));
  if (!hasAsked && COMMAND_KEYS.some((key) => typeof shown[key] === "string" && spelledOut[key] !== shown[key])) {
    const second = (await handler({ ...call, input: spelledOut }, context)) as ToolCallEventResult | undefined;
    if (second?.block) return second;
  }

  // A guard may rewrite the arguments in place.
  const rewritten = inputForChild(places, toolName, event.input);
  for (const key of Object.keys({ ...shown, ...rewritten })) {
    if (!(key in rewritten)) delete input[key];
    else if (JSON.stringify(shown[key]) !== JSON.stringify(event.input[key])) input[key] = rewritten[key];
  }
  return verdict;
}

/** Wraps a guard's handler of the event `type`. */
export function seenFromRoot(places: Places, type: string, handler: Handler): Handler {
  const { cwd, rootCwd, copies } = places;
  if (cwd === rootCwd) return handler;
  return (event, ctx) => {
    const call = event as { toolName: string; input: Input };
    if (type === "tool_call") return judgeCall(places, handler, call, ctx);
    if (type !== "tool_result") return handler(event, withContext(ctx, { cwd: rootCwd }));
    // Such a handler may go on to read or format the file, so in a worktree it must find the child's, not the user's.
    const top = inCopy(copies, rootCwd);
    const input = inputForRoot({ cwd, rootCwd: top, copies: [] }, call.toolName, call.input);
    return handler({ ...call, input }, withContext(ctx, { cwd: top }));
  };
}
