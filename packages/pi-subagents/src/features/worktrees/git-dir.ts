// Makes a copy's git directory. It borrows the store's objects, and has its own copy of the checkout's refs, index and
// config.
import * as fs from "node:fs";
import { appendFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fields, gitPath, readable } from "../../base/git-paths.ts";
import { git, gitIn, refused } from "../../base/git.ts";
import type { Checkout, Position } from "./checkout.ts";
import { type History, stashed } from "./copy.ts";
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
    if (target) put(gitDir, readable(name), Buffer.from(`ref: ${target}\n`, "latin1"));
    else packed.push(`${id} ${name}\n`);
  }
  put(gitDir, "packed-refs", Buffer.from(packed.join(""), "latin1"));
}

/** Fills `gitDir`. With `isTemporary`, `source` is in an agent's copy, which may go first, so its objects are taken along. */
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

/** Makes git ignore the shared links. A rule such as `cache/` does not match a symlink, so they would show as untracked. */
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

/** Keys that are not copied: includes, whose settings are listed anyway, and those about the user's own folder. */
const NOT_COPIED =
  /^(include\.|includeif\.|core\.(worktree|bare)$|extensions\.(worktreeconfig|refstorage|relativeworktrees)$)/;
const LIST_CONFIG = ["config", "--list", "-z", "--show-scope", "--includes"];

interface Setting {
  scope: string;
  key: string;
  /** A key with no value is true. */
  value?: string;
}

function parseConfig(output: Buffer): Setting[] {
  const parts = fields(output);
  return parts.flatMap((scope, index) => {
    const [key = "", ...value] = (parts[index + 1] ?? "").split("\n");
    return index % 2 === 0 ? [{ scope, key, value: value.length > 0 ? value.join("\n") : undefined }] : [];
  });
}

const quoted = (value: string): string => `"${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

export function appendConfig(file: string, settings: Omit<Setting, "scope">[]): void {
  const lines = settings.map(({ key, value }) => {
    const [, section, subsection, name] = /^([^.]*)(?:\.(.*))?\.([^.]*)$/s.exec(key) ?? [];
    const header = subsection === undefined ? section : `${section} ${quoted(subsection)}`;
    return `[${header}]\n\t${name}${value === undefined ? "" : ` = ${quoted(value)}`}\n`;
  });
  appendFileSync(file, lines.join(""), { encoding: "latin1", mode: 0o600 });
}

/** Makes a remote's relative path absolute, since it would lead somewhere else from the copy. */
function anchored({ key, value }: Setting, top: string): Omit<Setting, "scope"> {
  const isRelative = /^remote\..*\.(push)?url$/s.test(key) && value?.startsWith(".");
  return { key, value: isRelative && value ? gitPath(resolve(top, readable(value))) : value };
}

/** Gives a copy the config that git reads in the user's checkout, and would not read in another folder. */
async function copyConfig({ top, common }: Checkout, gitDir: string): Promise<void> {
  const all = parseConfig(await git(top, LIST_CONFIG));
  const local = all.filter(({ scope, key }) => ["local", "worktree"].includes(scope) && !NOT_COPIED.test(key));
  const storage = all.findLast(({ key }) => key === "lfs.storage")?.value ?? "lfs";
  appendConfig(join(gitDir, "config"), [
    ...local.filter(({ key }) => key !== "lfs.storage").map((setting) => anchored(setting, top)),
    { key: "core.bare", value: "false" },
    { key: "lfs.storage", value: gitPath(resolve(common, readable(storage))) },
  ]);
  // A global include can depend on the folder, as one that sets an identity for all of ~/work does.
  if (!all.some(({ scope, key }) => scope !== "local" && key.startsWith("includeif."))) return;
  const own = parseConfig(await gitIn(gitDir, LIST_CONFIG));
  const last = (settings: Setting[], key: string): Setting | undefined =>
    settings.findLast((other) => other.key === key);
  const shared = all.filter(
    ({ scope, key }) => ["global", "system"].includes(scope) && !NOT_COPIED.test(key) && !last(local, key),
  );
  appendConfig(
    join(gitDir, "config"),
    shared.filter(({ key }) => key !== "lfs.storage" && last(own, key)?.value !== last(all, key)?.value),
  );
}
