// The `git` tool: history and diffs for an agent with no shell. It neither writes nor starts another program. After
// git's output it tells the model what an exit code means, and where the output may mislead.
import { existsSync } from "node:fs";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import { DEFAULT_MAX_BYTES, DEFAULT_MAX_LINES, defineTool, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";
import { listed } from "../../base/text.ts";
import { anySignal } from "../../base/waiting.ts";
import { GIT } from "../../core/tool-names.ts";
import { COMMAND_NAMES, commandLine, readArguments } from "./arguments.ts";
import { type Repository, type Result, withRepository } from "./repository.ts";

const TIME_LIMIT_MS = 60_000;
const PAGE_SIZE = `${DEFAULT_MAX_LINES} lines or ${DEFAULT_MAX_BYTES / 1024}KB`;

const parameters = Type.Object({
  args: Type.Array(Type.String(), { description: 'One argument in each entry: ["diff", "main...HEAD", "--", "src"]' }),
  page: Type.Optional(Type.Integer({ description: "Which page of a long output to return. The first is 1." })),
});

/** Some commands answer a question with their exit code alone. */
function meaningOf(args: string[], code: number): string | undefined {
  const [command] = args;
  if (args.includes("--is-ancestor")) return `the first commit is ${code ? "not " : ""}an ancestor of the second`;
  if (command === "diff" && (args.includes("--quiet") || args.includes("--exit-code"))) {
    return code ? "there are differences" : "there are no differences";
  }
  if (code && command === "merge-base") return "no common ancestor was found";
  if (code && command === "rev-parse") return "there is no such revision";
  return undefined;
}

function describeOutcome(args: string[], { text, code, number }: Result): string | undefined {
  if (code === undefined) {
    return `Output cut at ${PAGE_SIZE}. For the rest, repeat the call with page=${number + 1}, or narrow it with -- <path>.`;
  }
  if (text && !code) return undefined;
  const meaning = meaningOf(args, code);
  return `${text ? "" : "No output. "}Exit code ${code}${meaning ? `: ${meaning}` : ""}.`;
}

/** In a partial clone, git may say no more than "bad object" of content that was never fetched. */
async function describeFailure(repository: Repository, code: number): Promise<string> {
  const { text } = await repository.run([
    "config",
    "--get-regexp",
    "^(remote\\..*\\.promisor|extensions\\.partialclone)$",
  ]);
  const advice = text ? " This is a partial clone, and this tool cannot fetch content that it lacks." : "";
  return `git failed with exit code ${code}.${advice}`;
}

/** Warns that filters were not run. Many users have Git LFS in their global config, so it names only this call's files. */
async function filterWarning(repository: Repository, args: string[], output: string): Promise<string | undefined> {
  // A pathspec can ask for an attribute's value only if that is a plain word.
  const names = repository.filters.filter((name) => /^[\w-]+$/.test(name));
  if (!names.length || args[0] === "rev-parse" || args[0] === "merge-base") return undefined;
  const { text } = await repository.run(["ls-files", "-z", "--", ...names.map((name) => `:(top,attr:filter=${name})`)]);
  const mentioned = [...args, output].join("\n");
  const files = text
    .split("\0")
    .slice(0, -1)
    .filter((file) => mentioned.includes(basename(file)));
  if (!files.length) return undefined;
  return `Git filters, such as LFS or git-crypt, were not run for ${listed(files, 5)}. History shows what is stored (a pointer or ciphertext), and an unchanged file may show as modified. Use read for the content.`;
}

function submoduleWarning({ top }: Repository, [command]: string[]): string | undefined {
  const hasSubmodules = command === "status" && existsSync(join(top, ".gitmodules"));
  return hasSubmodules ? "Uncommitted changes inside submodules are not shown." : undefined;
}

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
    throw new Error(`${text}${errors}\n[${await describeFailure(repository, code)}]`);
  }
  if (number < page) throw new Error(`There is no page ${page}: the output ends on page ${number}.`);
  const remarks = [
    errors,
    await filterWarning(repository, args, text),
    submoduleWarning(repository, args),
    describeOutcome(args, result),
  ];
  return [text, ...remarks.map((remark) => remark && `[${remark}]`)].filter(Boolean).join("\n");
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
  const stopped = anySignal(signal, timeout);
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
