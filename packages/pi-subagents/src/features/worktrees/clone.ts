// Makes a git directory that borrows the store's objects, and is otherwise its own copy of a checkout's state.
import * as fs from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join } from "node:path";
import { copyConfig } from "./git-config.ts";
import { type Checkout, gitIn, refused } from "./git.ts";
import { gitPath } from "./paths.ts";
import { type History, type Position, stashed } from "./state.ts";
import { linkObjects, type Store } from "./store.ts";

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

/** With `isTemporary`, the checkout is in an agent's copy. That may go first, so its own objects are taken along. */
export async function cloneGitDir(
  store: Store,
  source: Checkout,
  head: Position,
  gitDir: string,
  isTemporary: boolean,
): Promise<void> {
  for (const name of ["refs/heads", "refs/tags", "objects/info", "objects/pack", "info"])
    fs.mkdirSync(join(gitDir, name), { recursive: true });
  if (isTemporary) await linkObjects(join(source.common, "objects"), join(gitDir, "objects"), true);
  put(gitDir, "objects/info/alternates", `${join(store.dir, "objects")}\n`);
  await copyRefs(source.gitDir, gitDir);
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
  for (const ref of history.refs) await gitIn(gitDir, ["update-ref", ...ref]).catch(refused);
  const newest = history.stash.at(-1);
  if (newest) {
    put(gitDir, "refs/stash", `${stashed(newest)}\n`);
    put(gitDir, "logs/refs/stash", `${history.stash.join("\n")}\n`);
  }
  if (!withHead || !history.head) return;
  putHead(gitDir, history);
  await gitIn(gitDir, ["read-tree", "--reset", "-i", history.head]);
}
