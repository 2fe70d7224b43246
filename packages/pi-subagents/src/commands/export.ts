// `/agents export`: which agents go into the page, and which file it is written to.
import { randomUUID } from "node:crypto";
import { constants, existsSync, lstatSync } from "node:fs";
import { copyFile, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { isWithin, nameOf, ROOT } from "../api/paths.ts";
import type { UserControls } from "../api/user.ts";
import { lazy } from "../base/lazy.ts";
import { dateOf, errorText, plainText, plural, withHome } from "../base/text.ts";
import type { Terminal } from "./terminal.ts";

const HINT = "Use /agents export [name] [file]. A file that is given alone must end in .html.";

const loadPage = lazy(() => import("../export/page.ts"));

function readArguments(args: string): { name: string; file: string } {
  const isOnlyFile = /^(["']|\S+\.html?$)/i.test(args);
  const [, name = "", file = ""] = isOnlyFile ? ["", "", args] : (/^(\S*)\s*(.*)$/s.exec(args) ?? []);
  return { name, file: withHome(file.replace(/^(["'])(.*)\1$/s, "$2"), homedir()) };
}

function topOf(user: UserControls, name: string): string {
  try {
    return /^(|all|\/?root)$/.test(name) ? ROOT : user.agent(name).path;
  } catch (cause) {
    throw new Error(`${errorText(cause)} ${HINT}`, { cause });
  }
}

/** An unused name for the page. It is outside the checkout, where `git add -A` would take whole transcripts. */
function freeFile(top: string): string {
  const folder = join(getAgentDir(), "subagent-exports");
  const stem = ["agents", ...(top === ROOT ? [] : [nameOf(top)]), dateOf(Date.now()).slice(0, 10)].join("-");
  for (let count = 1; ; count++) {
    const file = join(folder, `${stem}${count > 1 ? `-${count}` : ""}.html`);
    if (!existsSync(file)) return file;
  }
}

/** Returns whether the user has agreed to replace a file that is there. */
async function askToReplace(file: string, { hasUI, ui }: Terminal): Promise<boolean> {
  const existing = lstatSync(file, { throwIfNoEntry: false });
  if (!existing) return false;
  if (!existing.isFile()) throw new Error(`${file} is not a plain file. Name a file to write.`);
  if (hasUI && (await ui.confirm("Replace this file?", plainText(file)))) return true;
  throw new Error(`${file} exists, so nothing was written. Remove it, or name another file.`);
}

/** The page goes to a draft first, so that a failure leaves neither half a page nor a damaged earlier one. */
async function write(file: string, parts: AsyncIterable<string>, mayReplace: boolean): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const draft = join(dirname(file), `.agents-export-${randomUUID()}`);
  try {
    // The page has whatever the agents have read, so it is as private as their transcripts.
    await writeFile(draft, parts, { mode: 0o600 });
    await (mayReplace ? rename(draft, file) : copyFile(draft, file, constants.COPYFILE_EXCL));
  } finally {
    await rm(draft, { force: true });
  }
}

export async function exportPage(user: UserControls, args: string, terminal: Terminal): Promise<string> {
  const { size, readOnlyReason } = user.tree();
  if (!size) throw new Error(readOnlyReason ?? "This session has no agents to export. /agents history lists others.");
  const { name, file: given } = readArguments(args);
  const top = topOf(user, name);
  const file = given ? resolve(terminal.cwd, given) : freeFile(top);
  const mayReplace = await askToReplace(file, terminal);
  const { page } = await loadPage();
  const agents = user.agents({ matching: (path) => isWithin(path, top) });
  await write(file, page(user, top, agents), mayReplace).catch((cause: unknown) => {
    throw new Error(`${file} was not written: ${errorText(cause)}`, { cause });
  });
  return `Exported ${plural(agents.length, "agent")} to ${file}\nIt holds what they read and ran, so look through it before you share it.`;
}
