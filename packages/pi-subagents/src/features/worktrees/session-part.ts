// In a child's session: keeps an isolated child out of its parent's checkout, and tells the supervisor of each step that
// may change files. Briefs often name files by their paths in the checkout. This stops mistakes, and is no sandbox.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative, sep } from "node:path";
import { inCopy, isInside, real } from "../../base/paths.ts";
import type { Launch } from "../../child/launch.ts";
import type { ParsedCall, Part, SessionPart } from "../../child/parts.ts";
import type { SupervisorChannel } from "../../kernel/channel.ts";
import { isHarmless } from "../../policy/tools.ts";

declare module "../../kernel/ports.ts" {
  interface LaunchPlan {
    /** Whether it can change files, and so tells the supervisor of each step. */
    takesSteps?: boolean;
  }
}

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

/** Returns a function that says why a call is blocked, if it is. */
function stayInCopy({ cwd, rootCwd, copies, readable }: Launch): Part["judge"] {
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

  function offence({ origin, command, folders, reads, writes }: ParsedCall): string | undefined {
    const named = [...folders, ...checkouts.flatMap((folder) => mentions(command ?? "", folder))];
    const isBorrowed = (each: string): boolean =>
      origin === "check" && (!isCopied(each) || !existsSync(inCopy(copies, each)));
    // A symlink of its own that leads out is harmless to read through.
    const read = reads.filter((each) => !isInside(each, own) && !mayRead(each));
    const written = writes.filter((each) => !links.some((link) => isInside(each, join(own, link))));
    return (
      named.find((each) => isTheirs(each) && !mayRead(each) && !isBorrowed(each)) ??
      read.map(real).find(isCopied) ??
      written.map(real).find(isTheirs)
    );
  }

  function adviceOn(path: string, mustExist: boolean): string {
    const right = inCopy(copies, path);
    if (!isCopied(path)) return "Your copy does not have that part, so you can only read it, with a file tool.";
    if (real(right) === path) return "A link in your copy leads there.";
    if (mustExist && existsSync(path) && !existsSync(right))
      return `Your copy lacks ${right}. Make or install it there.`;
    return `Use ${isInside(right, own) ? right : own}.`;
  }

  return (call) => {
    // A hook is the user's own command, and its script may well lie in their checkout.
    if (call.origin === "hook") return undefined;
    if (call.origin === "check") call.input.command = call.command = aimAtCopy(call.command ?? "", copies);
    if (UNCHECKED_PUSH.test(call.command ?? ""))
      return "Push without --no-verify: a hook checks that none of your parent's uncommitted work goes along.";
    const path = offence(call);
    const advice = path && adviceOn(path, !call.writes.length);
    return path && `${path} is in your parent's checkout, and you work in your own copy. ${advice}`;
  };
}

/** No part blocks a step that has begun, and what a formatter or a hook does to a file is part of the step. */
function reportingSteps({ tools }: Launch, channel: SupervisorChannel): Part {
  const step = async ({ id, tool, writes }: ParsedCall, isOver: boolean): Promise<string | undefined> => {
    const overwrites = tool === "write" && tools.includes("read");
    return isHarmless(tool)
      ? undefined
      : channel.step({ id, isOver, files: writes.length ? writes : undefined, overwrites });
  };
  return {
    beforeCall(call) {
      // Before the read, so that a change in between counts as unseen.
      if (call.tool === "read" && tools.includes("write"))
        for (const file of call.reads) channel.report({ type: "read", file });
      return step(call, false);
    },
    afterCall: (call) => step(call, true).then((text) => text && `[${text}]`),
  };
}

export const sessionPart: SessionPart = (launch, { channel }) => ({
  judge: launch.copies.length ? stayInCopy(launch) : undefined,
  ...(launch.takesSteps && reportingSteps(launch, channel)),
});
