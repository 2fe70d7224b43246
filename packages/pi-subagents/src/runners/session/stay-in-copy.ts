// Keeps an isolated child out of its parent's checkout. Briefs often name files by their paths there. It stops
// mistakes, and is no sandbox.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative, sep } from "node:path";
import type { ExtensionFactory } from "@earendil-works/pi-coding-agent";
import { isInside, real } from "../../base/paths.ts";
import { filesWritten } from "../../pi/tool-watch.ts";
import { CHECK_ID } from "./check.ts";
import { HOOK_ID } from "./hook-command.ts";
import type { Launch } from "./launch.ts";
import { absolute, inCopy } from "./places.ts";

const READERS = ["read", "grep", "find", "ls", "view_image"];
const SHELLS = ["bash", "powershell", "exec_command"];
const UNCHECKED_PUSH = /\bgit\b[^;&|\n]*\spush\s[^;&|\n]*--no-verify/;

/** Each matches the folder in one of its usual spellings, and captures the rest of the path. */
function patternsFor(folder: string): RegExp[] {
  const homes = isInside(folder, homedir()) ? ["~", "$HOME", "${HOME}"] : [];
  return [folder, ...homes.map((home) => join(home, relative(homedir(), folder)))].map((spelling) => {
    const escaped = spelling.replaceAll(/[^\w]/g, "\\$&");
    return new RegExp(`(?<![\\w.~-])${escaped}(?![\\w.-])([^\\s;&|<>()\`"']*)`, "g");
  });
}

/** The paths in a command that begin with the folder. */
function mentions(command: string, folder: string): string[] {
  const plain = command.replaceAll(/\\(?= )|["']/g, "");
  return patternsFor(folder).flatMap((pattern) =>
    Array.from(plain.matchAll(pattern), ([, rest = ""]) => join(folder, rest.startsWith(sep) ? rest : "")),
  );
}

/**
 * A check such as `cd /the/checkout && make test` would pass whatever the agent did, so it gets the copy's paths. What
 * the copy lacks, such as a folder that was too large, is still taken from the checkout.
 */
function aimAtCopy(check: string, copies: Launch["copies"]): string {
  let command = check;
  for (const { origin } of copies) {
    const folder = inCopy(copies, origin);
    // A path that needs quotes cannot be put into a command whose quoting is unknown.
    if (!/^[\w./@+-]+$/.test(folder)) continue;
    const aim = (path: string, rest: string): string => (existsSync(folder + rest) ? folder + rest : path);
    for (const pattern of patternsFor(origin)) command = command.replace(pattern, aim);
  }
  return command;
}

export function stayInCopy({ cwd, rootCwd, copies, readable }: Launch): ExtensionFactory {
  const own = copies.at(-1)?.folder ?? cwd;
  const links = copies.at(-1)?.links ?? [];
  const origins = copies.map(({ origin }) => origin);
  // A copy may be of a repository inside its parent's checkout. The rest of that checkout can only be read.
  const checkouts = [...origins, ...copies.map(({ folder }) => folder), ...(rootCwd === homedir() ? [] : [rootCwd])];
  const isIn = (folders: string[]) => (path: string) =>
    !isInside(path, own) && folders.some((each) => isInside(path, each));
  const [isTheirs, isCopied] = [isIn(checkouts), isIn(origins)];
  // The copies themselves lie in Pi's agent folder, which is among the readable ones.
  const mayRead = (path: string): boolean =>
    readable.some(
      (folder) =>
        isInside(path, folder) && !copies.some((copy) => isInside(path, copy.folder) && !isInside(folder, copy.folder)),
    );

  function offence(tool: string, input: Record<string, unknown>, isCheck: boolean): string | undefined {
    const { path, workdir, command = input.cmd } = input;
    const named = (given: unknown): string[] => (typeof given === "string" ? [absolute(cwd, given)] : []);
    if (SHELLS.includes(tool)) {
      const paths = [...named(workdir), ...checkouts.flatMap((folder) => mentions(String(command), folder))];
      const isBorrowed = (each: string): boolean => isCheck && (!isCopied(each) || !existsSync(inCopy(copies, each)));
      return paths.find((each) => isTheirs(each) && !mayRead(each) && !isBorrowed(each));
    }
    if (READERS.includes(tool)) {
      // A symlink of its own that leads out is harmless to read through.
      const paths = named(path).filter((each) => !isInside(each, own) && !mayRead(each));
      return paths.map(real).find(isCopied);
    }
    const targets = filesWritten(tool, input).flatMap(named);
    return targets
      .filter((each) => !links.some((link) => isInside(each, join(own, link))))
      .map(real)
      .find(isTheirs);
  }

  function adviceOn(path: string, mustExist: boolean): string {
    const right = inCopy(copies, path);
    if (!isCopied(path)) return "Your copy does not have that part, so you can only read it, with a file tool.";
    if (real(right) === path) return "A link in your copy leads there.";
    if (mustExist && existsSync(path) && !existsSync(right))
      return `Your copy lacks ${right}. Make or install it there.`;
    return `Use ${isInside(right, own) ? right : own}.`;
  }

  return (pi) => {
    pi.on("tool_call", ({ toolName, toolCallId, input }) => {
      const [args, isCheck] = [input as Record<string, unknown>, toolCallId.startsWith(CHECK_ID)];
      // A hook is the user's own command, and its script may well lie in their checkout.
      if (toolCallId.startsWith(HOOK_ID)) return undefined;
      if (isCheck) args.command = aimAtCopy(String(args.command), copies);
      const path = offence(toolName, args, isCheck);
      if (SHELLS.includes(toolName) && UNCHECKED_PUSH.test(String(args.command ?? args.cmd)))
        return {
          block: true,
          reason: "Push without --no-verify: a hook checks that none of your parent's uncommitted work goes along.",
        };
      if (!path) return undefined;
      const advice = adviceOn(path, READERS.includes(toolName) || SHELLS.includes(toolName));
      return { block: true, reason: `${path} is in your parent's checkout, and you work in your own copy. ${advice}` };
    });
  };
}
