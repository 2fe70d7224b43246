// Makes a git directory that borrows a checkout's objects, and is otherwise its own copy of that checkout's state.
import * as fs from "node:fs";
import { cp, link } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { copyConfig } from "./git-config.ts";
import { gitIn, refused } from "./git.ts";
import { readHead } from "./history.ts";
import { gitPath } from "./paths.ts";
import type { Checkout } from "./repository.ts";
import { type History, stashed } from "./state.ts";

const SHARED_FILES = ["info/attributes", "info/exclude", "info/grafts", "hooks", "shallow", "git-crypt"];
const OWN_FILES = [
  "index",
  "info/sparse-checkout",
  "git-crypt",
  "MERGE_HEAD",
  "MERGE_MODE",
  "MERGE_MSG",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
];
const NAMESPACES = ["heads", "tags", "remotes", "notes", "replace"].map((name) => `refs/${name}`);

function put(gitDir: string, name: string, content: string | Buffer): void {
  fs.mkdirSync(dirname(join(gitDir, name)), { recursive: true });
  fs.writeFileSync(join(gitDir, name), content);
}

function putHead(gitDir: string, { head, branch }: Pick<History, "head" | "branch">): void {
  put(gitDir, "HEAD", branch ? `ref: ${branch}\n` : `${head}\n`);
  if (branch && head) put(gitDir, branch, `${head}\n`);
}

async function copyRefs(from: string, gitDir: string): Promise<void> {
  const output = await gitIn(from, ["for-each-ref", "--format=%(objectname) %(refname) %(symref)", ...NAMESPACES]);
  const packed: string[] = [];
  for (const line of output.toString("latin1").split("\n").slice(0, -1)) {
    const [id, name = "", target] = line.split(" ");
    if (target) put(gitDir, Buffer.from(name, "latin1").toString(), Buffer.from(`ref: ${target}\n`, "latin1"));
    else packed.push(`${id} ${name}\n`);
  }
  put(gitDir, "packed-refs", Buffer.from(packed.join(""), "latin1"));
}

/** An agent's copy can go before a copy of it does, so its own objects are taken along and not borrowed. */
async function takeObjects(from: string, to: string): Promise<void> {
  for (const entry of fs.readdirSync(from, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const source = join(entry.parentPath, entry.name);
    const target = join(to, relative(from, source));
    fs.mkdirSync(dirname(target), { recursive: true });
    await link(source, target).catch(() => cp(source, target));
  }
}

/** Returns the checkout's HEAD. With `isTemporary`, the checkout is in an agent's copy. */
export async function cloneGitDir(
  source: Checkout,
  gitDir: string,
  isTemporary: boolean,
): Promise<Pick<History, "head" | "branch">> {
  for (const name of ["refs/heads", "refs/tags", "objects/info", "objects/pack", "info"])
    fs.mkdirSync(join(gitDir, name), { recursive: true });
  const objects = join(source.common, "objects");
  if (isTemporary) await takeObjects(objects, join(gitDir, "objects"));
  else put(gitDir, "objects/info/alternates", `${objects}\n`);
  const [head] = await Promise.all([readHead(source.gitDir), copyRefs(source.gitDir, gitDir)]);
  putHead(gitDir, head);
  const splitIndexes = fs.readdirSync(source.gitDir).filter((name) => name.startsWith("sharedindex."));
  const files = [
    ...SHARED_FILES.map((name) => [source.common, name]),
    ...[...OWN_FILES, ...splitIndexes].map((name) => [source.gitDir, name]),
  ];
  for (const [folder = "", name = ""] of files) {
    if (!fs.existsSync(join(folder, name))) continue;
    // Git trusts an index's entries by the time of its file.
    const options = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true };
    await cp(fs.realpathSync(join(folder, name)), join(gitDir, name), options);
  }
  await copyConfig(source, gitDir);
  return head;
}

/** A rule such as `cache/` does not match a symlink, so git would show the link as untracked. */
export function excludeLinks(gitDir: string, links: string[]): void {
  const rules = links.map(
    (path) =>
      `\n/${gitPath(path)
        .replace(/[\\*?[ ]/g, "\\$&")
        .replaceAll("\n", "?")}\n`,
  );
  fs.appendFileSync(join(gitDir, "info", "exclude"), rules.join(""), "latin1");
}

/** Gives a rebuilt copy the agent's branches and stash, and with `withHead` its HEAD. */
export async function restoreHistory(gitDir: string, history: History, withHead: boolean): Promise<void> {
  const current = withHead ? undefined : (await readHead(gitDir)).branch;
  for (const [name, commit] of history.refs) {
    if (name !== current) await gitIn(gitDir, ["update-ref", name, commit]).catch(refused);
  }
  const newest = history.stash.at(-1);
  if (newest) {
    put(gitDir, "refs/stash", `${stashed(newest)}\n`);
    put(gitDir, "logs/refs/stash", `${history.stash.join("\n")}\n`);
  }
  if (!withHead || !history.head) return;
  putHead(gitDir, history);
  await gitIn(gitDir, ["read-tree", "--reset", "-i", history.head]);
}
