// The `git` tool: history and diffs for an agent with no shell. It neither writes nor starts another program.
import { isAbsolute, join, relative, sep } from "node:path";
import { defineTool, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";
import { GIT } from "../../core/tool-names.ts";
import { COMMAND_NAMES, commandLine } from "./allowed.ts";
import { readArguments } from "./arguments.ts";
import { failureNote, filterNote, outcomeNote, PAGE_SIZE, submoduleNote } from "./notes.ts";
import { type Repository, withRepository } from "./repository.ts";

const TIME_LIMIT_MS = 60_000;

const parameters = Type.Object({
  args: Type.Array(Type.String(), { description: 'One argument in each entry: ["diff", "main...HEAD", "--", "src"]' }),
  page: Type.Optional(Type.Integer({ description: "Which page of a long output to return. The first is 1." })),
});

/** When one of its last two arguments is outside the checkout, `git diff` shows any two files, as `--no-index` does. */
function assertInside({ cwd, top }: Repository, args: string[]): void {
  const fromTop = (path: string): string => (isAbsolute(path) ? relative(top, path) : join(relative(top, cwd), path));
  const isOutside = (path: string): boolean => isAbsolute(path) || path.split(sep)[0] === "..";
  const outside = args[0] === "diff" && args.slice(-2).find((path) => isOutside(fromTop(path)));
  if (outside) {
    throw new Error(`${outside} is outside the repository. Give a path inside it, and open untracked files with read.`);
  }
}

async function answer(repository: Repository, args: string[], page: number): Promise<string> {
  assertInside(repository, args);
  const result = await repository.run(args, page);
  const { text, code, errors, number } = result;
  if (code && errors) {
    throw new Error(`${text}${errors}\n[${await failureNote(repository, code)}]`);
  }
  if (number < page) throw new Error(`There is no page ${page}: the output ends on page ${number}.`);
  const notes = [
    errors,
    await filterNote(repository, args, text),
    submoduleNote(repository, args),
    outcomeNote(args, result),
  ];
  return [text, ...notes.map((note) => note && `[${note}]`)].filter(Boolean).join("\n");
}

export async function readFromGit(
  cwd: string,
  { args, page = 1 }: { args: string[]; page?: number },
  signal?: AbortSignal,
  timeLimitMs = TIME_LIMIT_MS,
): Promise<string> {
  if (page < 1) throw new Error("page counts from 1.");
  const line = commandLine(args);
  const timeout = AbortSignal.timeout(timeLimitMs);
  const stopped = AbortSignal.any(signal ? [signal, timeout] : [timeout]);
  try {
    return await withRepository(cwd, stopped, (repository) => answer(repository, line, page));
  } catch (cause) {
    if (!stopped.aborted) throw cause;
    const tooSlow = `git was stopped after ${timeLimitMs / 1000} s. Narrow the call with a range, -n or -- <path>.`;
    throw new Error(signal?.aborted ? "Operation aborted" : tooSlow, { cause });
  }
}

export const gitTool = (cwd: string): ToolDefinition =>
  defineTool({
    name: GIT,
    label: GIT,
    description: `Run a read-only git command in your working folder: ${COMMAND_NAMES.join(", ")}. There is no shell, so no pipes or $(...). Output comes in pages of ${PAGE_SIZE}.`,
    promptSnippet: "Read diffs and history (read-only git)",
    parameters,
    constrainedSampling: { type: "json_schema", strict: "prefer" },
    prepareArguments: readArguments,
    async execute(_id, input, signal) {
      return { content: [{ type: "text", text: await readFromGit(cwd, input, signal) }], details: undefined };
    },
  });
