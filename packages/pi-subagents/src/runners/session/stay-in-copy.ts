// Keeps an isolated child out of its parent's checkout. Briefs often name files by their paths there. It stops
// mistakes, and is no sandbox.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { ExtensionFactory } from "@earendil-works/pi-coding-agent";
import { filesWritten } from "../../pi/tool-watch.ts";
import { isInside } from "../../policy/extensions.ts";
import { CHECK_ID } from "./check.ts";
import type { Launch } from "./launch.ts";
import { inCopy } from "./places.ts";

const READERS = ["read", "grep", "find", "ls", "view_image"];
const SHELLS = ["bash", "powershell", "exec_command"];

/** As Pi's file tools read it. */
function absolute(cwd: string, given: string): string {
  const path = given.replace(/^@/, "");
  return path.startsWith("file://") ? fileURLToPath(path) : resolve(cwd, path.replace(/^~(?=$|[/\\])/, homedir()));
}

/** With symlinks followed as far as the path exists. */
const real = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realpathSync(path) : join(real(dirname(path)), basename(path));

/** The paths in a command that begin with the folder, in any of its usual spellings. */
function mentions(command: string, folder: string): string[] {
  const homes = isInside(folder, homedir()) ? ["~", "$HOME", "${HOME}"] : [];
  const spellings = [folder, ...homes.map((home) => join(home, relative(homedir(), folder)))];
  const plain = command.replaceAll(/\\(?= )|["']/g, "");
  return spellings.flatMap((spelling) => {
    const escaped = spelling.replaceAll(/[^\w]/g, "\\$&");
    const pattern = new RegExp(`(?<![\\w.~-])${escaped}(?![\\w.-])([^\\s;&|<>()\`]*)`, "g");
    return Array.from(plain.matchAll(pattern), ([, rest = ""]) => join(folder, rest.startsWith(sep) ? rest : ""));
  });
}

export function stayInCopy({ cwd, copies, readable }: Launch): ExtensionFactory {
  const own = copies.at(-1)?.folder ?? cwd;
  const links = copies.at(-1)?.links ?? [];
  const isTheirs = (path: string): boolean =>
    !isInside(path, own) && copies.some(({ origin }) => isInside(path, origin));
  const mayRead = (path: string): boolean => readable.some((folder) => isInside(path, folder));

  function offence(tool: string, input: Record<string, unknown>): string | undefined {
    const { path, workdir, command = input.cmd } = input;
    const named = (given: unknown): string[] => (typeof given === "string" ? [absolute(cwd, given)] : []);
    if (SHELLS.includes(tool)) {
      const paths = [...named(workdir), ...copies.flatMap(({ origin }) => mentions(String(command), origin))];
      return paths.find((each) => isTheirs(each) && !mayRead(each));
    }
    if (READERS.includes(tool)) {
      // A symlink of its own that leads out is harmless to read through.
      const paths = named(path).filter((each) => !isInside(each, own) && !mayRead(each));
      return paths.map(real).find(isTheirs);
    }
    const targets = filesWritten(tool, input).flatMap(named);
    return targets
      .filter((each) => !links.some((link) => isInside(each, join(own, link))))
      .map(real)
      .find(isTheirs);
  }

  return (pi) => {
    pi.on("tool_call", ({ toolName, toolCallId, input }) => {
      // A check is its caller's command, which the child could not put right.
      const path = toolCallId.startsWith(CHECK_ID) ? undefined : offence(toolName, input as Record<string, unknown>);
      if (!path) return undefined;
      const right = inCopy(copies, path);
      const advice =
        real(right) === path ? "A link in your copy leads there." : `Use ${isInside(right, own) ? right : own}.`;
      return { block: true, reason: `${path} is in your parent's checkout, and you work in your own copy. ${advice}` };
    });
  };
}
