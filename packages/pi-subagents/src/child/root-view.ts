// A guard's rules are written for root's folder and root's tools. This shows a guard a child's call as root would have
// had to make it: with root's paths, and with Pi's or Codex's tools, whichever root has.
import { existsSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type {
  Extension,
  ExtensionContext,
  ExtensionUIContext,
  ToolCallEvent,
  ToolCallEventResult,
  ToolResultEvent,
  ToolResultEventResult,
} from "@earendil-works/pi-coding-agent";
import { inCopy, inOrigin, isInside, literal, real } from "../base/paths.ts";
import { extensionOf, type Handler, withContext, withDialogs } from "../pi/compat/extensions.ts";
import { FILE_TOOLS, fileMeant } from "../pi/tool-watch.ts";
import { moveTargets } from "../policy/calls.ts";
import { type Call, inRootsTerms, rewrittenAs, sourcesOfResult } from "../policy/codex-calls.ts";
import { absolute, type Launch } from "./launch.ts";

type Input = Record<string, unknown>;
type Places = Pick<Launch, "cwd" | "rootCwd" | "copies">;
type Judgement = ToolCallEventResult | undefined;
type Move = (text: string) => string;

/** By tool: the argument that means the session's folder when it is left out. */
const FOLDER_KEYS: Record<string, string> = { grep: "path", find: "path", ls: "path", exec_command: "workdir" };

const SIMPLE_COMMAND = /[^;&|()`\n]+/g;
const WORD = /(?<=[\s<>=]["']?)[\w.*@][^\s<>"'=]*/g;
/** Every operand of these is a file, whether or not it exists yet. */
const MAKES_FILES = /^\s*(touch|mkdir|cp|mv|ln|tee)\s/;
/** What follows is a subcommand or a target, as in `npm test`, even where a folder has the same name. */
const BEFORE_SUBCOMMAND =
  /^\s*(git|npm|pnpm|yarn|bun|deno|cargo|go|make|just|mvn|gradle|dotnet|docker|uv)(\s+run)?\s+$/;

/** A sandboxed child's prompt calls its temporary folder this, so that siblings share it. No file tool expands it. */
const TEMP_VARIABLE = /^\$(TMPDIR|\{TMPDIR\})(?=$|\/)/;

/**
 * An extension that respells a call's path where that does not mean what it seems to, so that guards judge the file
 * that is used. It must come before every guard.
 */
export const plainPaths = ({ cwd, tempFolder }: Launch): Extension =>
  extensionOf("<plain paths>", ["tool_call"], async (event) => {
    const { toolName, input } = event as ToolCallEvent & { input: { path?: unknown } };
    if (typeof input.path !== "string") return;
    const path = input.path.replace(TEMP_VARIABLE, (variable) => tempFolder ?? variable);
    input.path = path;
    if (!FILE_TOOLS.includes(toolName)) return;
    const meant = await fileMeant(toolName, cwd, path);
    if (meant !== absolute(cwd, path)) input.path = isAbsolute(path) ? meant : literal(relative(cwd, meant) || ".");
  });

/**
 * Changes the words of a shell command that seem to name files. It is a guess for guards that match paths, and no
 * parser.
 */
export function mapFiles(command: string, exists: (word: string) => boolean, move: (word: string) => string): string {
  return command.replaceAll(SIMPLE_COMMAND, (simple) =>
    simple.replaceAll(WORD, (word, at: number) => {
      const before = simple.slice(0, at);
      if (!before.trim() || (BEFORE_SUBCOMMAND.test(before) && !/[./]/.test(word))) return word;
      const isWritten = />\s*["']?$/.test(before) || MAKES_FILES.test(before);
      return isWritten || word.includes("*") || exists(word) ? move(word) : word;
    }),
  );
}

/** Spells a path for a session in `to`, and keeps the given spelling where that means the same there. */
const respelling =
  (from: string, to: string, counterpart: Move, spell: Move = (path) => path): Move =>
  (given) => {
    const path = counterpart(absolute(from, given));
    if (absolute(to, given) === path) return given;
    return isAbsolute(given) ? path : spell(relative(to, path) || ".");
  };

function withFolder({ cwd, rootCwd, copies }: Places, tool: string, input: Input): Input {
  const key = inOrigin(copies, cwd) !== rootCwd && Object.hasOwn(FOLDER_KEYS, tool) && FOLDER_KEYS[tool];
  return key ? { ...input, [key]: input[key] ?? "." } : input;
}

const commandInOrigin = ({ copies }: Places, command: string): string =>
  copies.reduceRight((text, { origin, folder }) => text.replaceAll(folder, () => origin), command);

const inputForRoot = (places: Places, tool: string, input: Input): Input =>
  moveTargets(
    tool,
    withFolder(places, tool, input),
    respelling(places.cwd, places.rootCwd, (path) => inOrigin(places.copies, path)),
    (command) => commandInOrigin(places, command),
  );

const inputForChild = ({ cwd, rootCwd, copies }: Places, tool: string, input: Input): Input =>
  moveTargets(
    tool,
    input,
    respelling(rootCwd, cwd, (path) => inCopy(copies, path), literal),
    (command) => copies.reduce((text, { origin, folder }) => text.replaceAll(origin, () => folder), command),
  );

/** The file that the child would reach, as root would name it. A link may exist only in the child's worktree. */
function targetOf({ cwd, rootCwd, copies }: Places, given: string): string {
  const [own, roots] = [absolute(cwd, given), inOrigin(copies, absolute(cwd, given))];
  const realCopies = copies.map((copy) => ({ ...copy, origin: real(copy.origin), folder: real(copy.folder) }));
  const reached = inOrigin(realCopies, real(own));
  const target = reached === real(roots) ? roots : reached;
  return respelling(cwd, rootCwd, () => target, literal)(given);
}

/** As `inputForRoot`, but with links followed, and with the files in a command named from root's folder too. */
function spellOut(places: Places, tool: string, input: Input): Input {
  const move: Move = (path) => targetOf(places, path);
  // Another extension's tool may drop a leading `@`.
  const movePath: Move = FILE_TOOLS.includes(tool) ? move : (path) => move(path.replace(/^@/, ""));
  const exists = (word: string): boolean => existsSync(resolve(places.cwd, word));
  return moveTargets(tool, withFolder(places, tool, input), movePath, (command) =>
    commandInOrigin(places, mapFiles(command, exists, move)),
  );
}

/** What a guard's dialog said, and how the user answered. */
interface Answered {
  question: string;
  answer: unknown;
}

const textsIn = (value: unknown): string[] => [value].flat(2).filter((each) => typeof each === "string");

/** Turns what a guard says of the call `later` into what it would say of `first`, which differs only in spelling. */
function asSaidOf(first: Input, later: Input): Move {
  const pairs = Object.keys(first).flatMap((key) =>
    textsIn(later[key]).map((text, index) => [text, textsIn(first[key])[index] ?? text] as const),
  );
  return (said) => pairs.reduce((text, [from, to]) => text.replaceAll(from, () => to), said);
}

/** Answers a question that is in `answers`, but for the spelling, as the user did. Adds those that it has to ask. */
function remembering(ui: ExtensionUIContext, answers: Answered[], respell: Move): ExtensionUIContext {
  const known = [...answers];
  return withDialogs(ui, (open, name) => async (...args) => {
    const texts = textsIn(args);
    const [question, respelled] = [texts, texts.map(respell)].map((each) => JSON.stringify([name, ...each]));
    const index = known.findIndex((each) => each.question === question || each.question === respelled);
    if (index >= 0) return known.splice(index, 1)[0]?.answer;
    const answer = await open(...args);
    // An extension's own component has no text to compare.
    if (question && texts.length) answers.push({ question, answer });
    return answer;
  });
}

/**
 * Returns a function that puts one call to the guard, in one spelling after another. The user gets each question once.
 */
function judgeOf(handler: Handler, ctx: ExtensionContext): (call: { input: Input }, cwd: string) => Promise<Judgement> {
  const answers: Answered[] = [];
  let first: Input | undefined;
  return (call, cwd) => {
    first ??= { ...call.input };
    const ui = remembering(ctx.ui, answers, asSaidOf(first, call.input));
    return handler(call, withContext(ctx, { cwd, ui })) as Promise<Judgement>;
  };
}

async function judgeCall(
  places: Places,
  handler: Handler,
  call: { toolName: string; input: Input },
  ctx: ExtensionContext,
): Promise<unknown> {
  const { toolName, input } = call;
  const judge = judgeOf(handler, ctx);
  const shown = inputForRoot(places, toolName, input);
  const event = { ...call, input: structuredClone(shown) };
  const ruling = await judge(event, places.rootCwd);
  if (ruling?.block) return ruling;

  // Which words of a command are files is a guess, so both spellings must pass.
  const spelledOut = spellOut(places, toolName, input);
  if (!isDeepStrictEqual(spelledOut, shown)) {
    const second = await judge({ ...call, input: spelledOut }, places.rootCwd);
    if (second?.block) return second;
  }

  // A guard may rewrite the arguments in place.
  const rewritten = inputForChild(places, toolName, event.input);
  for (const key of Object.keys({ ...shown, ...rewritten })) {
    if (!(key in rewritten)) delete input[key];
    else if (!isDeepStrictEqual(shown[key], event.input[key])) input[key] = rewritten[key];
  }
  return ruling;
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

/**
 * Wraps the `tool_call` handler of a guard that a role loads. It runs in the child's folder, but its rules may be
 * written for the project's, so a call in a subfolder must also pass as named from there.
 */
export function alsoFromTop({ cwd, rootCwd, copies }: Places, handler: Handler): Handler {
  const top = inCopy(copies, rootCwd);
  if (cwd === top || !isInside(cwd, top)) return handler;
  return async (event, ctx) => {
    const call = event as { toolName: string; input: Input };
    const judge = judgeOf(handler, ctx);
    const ruling = await judge(call, cwd);
    if (ruling?.block) return ruling;
    const input = spellOut({ cwd, rootCwd: top, copies: [] }, call.toolName, call.input);
    const second = isDeepStrictEqual(input, call.input) ? undefined : await judge({ ...call, input }, top);
    return second?.block ? second : ruling;
  };
}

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
async function judgeInTerms(
  call: CallEvent,
  rootTools: string[],
  handler: Handler,
  ctx: ExtensionContext,
): Promise<unknown> {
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
      const ruling = (await handler(event, context)) as ToolCallEventResult | undefined;
      if (ruling?.block) return ruling;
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
async function filterInTerms(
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
  if (type === "tool_call") return (event, ctx) => judgeInTerms(event as CallEvent, rootTools, handler, ctx);
  return type === "tool_result"
    ? (event, ctx) => filterInTerms(event as ToolResultEvent, rootTools, handler, ctx)
    : handler;
}

/** Gives `target` exactly the fields of `source`, for an object that other code has and goes on using. */
export function replaceFields(target: object, source: object): void {
  if (target === source) return;
  for (const key of Object.keys(target)) Reflect.deleteProperty(target, key);
  Object.assign(target, source);
}
