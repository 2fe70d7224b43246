// Finds a role's notes, in the folders that Claude Code and @tintinweb/pi-subagents keep theirs in.
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { CONFIG_DIR_NAME } from "@earendil-works/pi-coding-agent";
import { headOfNotes, readNotes } from "../base/notes.ts";
import { errorText, quote } from "../base/text.ts";
import type { Memory } from "../core/role.ts";
import type { Place } from "../core/settings.ts";
import type { Draft } from "./definition.ts";
import { NEEDS_TRUST } from "./files.ts";
import { projectFolders } from "./role-sources.ts";

/** The checkout that a linked git worktree belongs to, since notes in a worktree would go with it. */
function mainCheckout(top: string): string {
  const link = join(top, ".git");
  if (!statSync(link, { throwIfNoEntry: false })?.isFile()) return top;
  const gitDir = resolve(top, readFileSync(link, "utf8").replace("gitdir:", "").trim());
  const pointer = join(gitDir, "commondir");
  const common = existsSync(pointer) ? resolve(gitDir, readFileSync(pointer, "utf8").trim()) : "";
  return basename(common) === ".git" ? dirname(common) : top;
}

/** The folders that the notes may be in, each with the folder that it must stay inside. New notes go in the last. */
function candidates(place: Place, { scope, isForClaude }: NonNullable<Draft["wantsMemory"]>): [string, string][] {
  const inOrder = <Item>(pi: Item, claude: Item): Item[] => (isForClaude ? [pi, claude] : [claude, pi]);
  if (scope === "user") {
    const folders = inOrder(place.agentDir, join(place.home, ".claude")).map((home) => join(home, "agent-memory"));
    return folders.map((folder) => [folder, folder]);
  }
  const top = projectFolders(place).at(-1) ?? place.cwd;
  const main = mainCheckout(top);
  const name = scope === "local" ? "agent-memory-local" : "agent-memory";
  return [join(main, relative(top, place.cwd)), main].flatMap((base) =>
    inOrder(CONFIG_DIR_NAME, ".claude").map((home): [string, string] => [join(base, home, name), base]),
  );
}

export function memoryOf(
  place: Place,
  role: string,
  wanted: NonNullable<Draft["wantsMemory"]>,
  warnings: string[],
): Memory {
  const { scope, folder = role } = wanted;
  const parts = folder.split("/").map((part) => part.replaceAll(/^\.|[^\p{L}\p{M}\p{N} ._+@&()-]/gu, "-"));
  const all = candidates(place, wanted).map(([parent, base]) => ({ file: join(parent, ...parts, "MEMORY.md"), base }));
  const found = { scope, file: "", base: "", ...(all.findLast(({ file }) => existsSync(file)) ?? all.at(-1)) };
  if (scope !== "user" && place.trust !== "given") return { ...found, problem: `that ${NEEDS_TRUST}` };
  try {
    return { ...found, notes: headOfNotes(readNotes(found)) };
  } catch (error) {
    warnings.push(`${errorText(error)}; role ${quote(role)} runs without its notes`);
    return { ...found, problem: errorText(error) };
  }
}
