// What the model is told besides git's output: what an exit code means, and where the output may mislead.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { DEFAULT_MAX_BYTES, DEFAULT_MAX_LINES } from "@earendil-works/pi-coding-agent";
import { listed } from "../../base/text.ts";
import type { Result } from "./program.ts";
import type { Repository } from "./repository.ts";

export const PAGE_SIZE = `${DEFAULT_MAX_LINES} lines or ${DEFAULT_MAX_BYTES / 1024}KB`;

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

export function outcomeNote(args: string[], { text, code, number }: Result): string | undefined {
  if (code === undefined) {
    return `Output cut at ${PAGE_SIZE}. For the rest, repeat the call with page=${number + 1}, or narrow it with -- <path>.`;
  }
  if (text && !code) return undefined;
  const meaning = meaningOf(args, code);
  return `${text ? "" : "No output. "}Exit code ${code}${meaning ? `: ${meaning}` : ""}.`;
}

/** Of content that was never fetched, git may say no more than "bad object". */
export async function failureNote(repository: Repository, code: number): Promise<string> {
  const { text } = await repository.run([
    "config",
    "--get-regexp",
    "^(remote\\..*\\.promisor|extensions\\.partialclone)$",
  ]);
  const advice = text ? " This is a partial clone, and this tool cannot fetch content that it lacks." : "";
  return `git failed with exit code ${code}.${advice}`;
}

/** Many users have Git LFS in their config for every repository, so only files that the call is about are named. */
export async function filterNote(repository: Repository, args: string[], output: string): Promise<string | undefined> {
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

export function submoduleNote({ top }: Repository, [command]: string[]): string | undefined {
  const hasSubmodules = command === "status" && existsSync(join(top, ".gitmodules"));
  return hasSubmodules ? "Uncommitted changes inside submodules are not shown." : undefined;
}
