// Fills and updates a private git index that follows a folder's files, so that a snapshot need not read every file.
import { existsSync, renameSync, rmSync } from "node:fs";
import { cp } from "node:fs/promises";
import { resolve } from "node:path";
import { type GitPath, joined } from "../../base/git-paths.ts";
import { git, outputText, refused } from "../../base/git.ts";
import { filteredAmong } from "./checkout.ts";
import { eachThatWorks, type Entry, indexUpdate, MAX_FILE_BYTES, NONE, type TreeId, type Trees } from "./trees.ts";

/** Runs git on the index that follows a folder, on this computer or on a machine. */
export type GitRunner = (args: string[], input?: Buffer) => Promise<Buffer>;

/** Brings an index that has the tree `last` up to date: `read` are read from the folder, and `gone` leave it. */
export async function updateIndex(run: GitRunner, last: TreeId, read: GitPath[], gone: GitPath[]): Promise<void> {
  const removals = gone.map((path): Entry => ({ path, to: NONE }));
  if (gone.length) await run(...indexUpdate(last, removals));
  await eachThatWorks(read, (some) =>
    run(["update-index", "-z", "--add", "--remove", "--replace", "--stdin"], joined(some)),
  );
}

export async function writeTree(run: GitRunner): Promise<TreeId> {
  const tree = outputText(await run(["write-tree"]));
  if (!/^[\da-f]{40,64}$/.test(tree)) throw new Error("git gave no id for its files");
  return tree;
}

/** An entry of `git ls-files -sz --debug`: its id, its path, the size of its file and its flags. */
const ENTRY = /\d+ (\w+) \d\t([^\0]+)\0[^\0]*?size: (\d+)\tflags: (\w+)\n/gy;

/** Takes out of `draft` each entry whose blob may differ from its file's bytes. Returns false if it cannot tell. */
async function dropDoubtful(store: Trees, top: string, draft: string): Promise<boolean> {
  const listing = (await store.git(["ls-files", "-sz", "--debug"], { index: draft, top })).toString("latin1");
  const entries = [...listing.matchAll(ENTRY)];
  if (!entries.length || entries.reduce((sum, [whole]) => sum + whole.length, 0) !== listing.length) return false;
  const input = entries.map(([, id]) => `${id}\n`).join("");
  const [sizes, filtered] = await Promise.all([
    store
      .git(["cat-file", "--buffer", "--batch-check=%(objectsize)"], { input })
      .then((output) => outputText(output).split("\n")),
    filteredAmong(
      top,
      entries.map(([, , path = ""]) => path),
    ),
  ]);
  // Other line endings give another size. A flag says that the entry is unmerged, or that git does not look at its file.
  const doubtful = entries
    .filter(
      ([, , path = "", size, flags], at) =>
        size !== sizes[at] || Number(size) > MAX_FILE_BYTES || flags !== "0" || filtered.has(path),
    )
    .map(([, , path = ""]) => ({ path, to: NONE }));
  const [args, removals] = indexUpdate(store.empty, doubtful);
  if (doubtful.length) await store.git(args, { input: removals, index: draft, top });
  return true;
}

/** Starts `index` from the user's own index. It does nothing if the store's git cannot read that, as with a split one. */
export async function seedIndex(store: Trees, top: string, index: string): Promise<void> {
  const [path, filters] = await Promise.all([
    git(top, ["rev-parse", "--git-path", "index"]).then(outputText),
    git(top, ["config", "--name-only", "--get-regexp", "^filter\\."]).then(outputText, refused),
  ]);
  // The next Pi deletes a `.lock` that a crash has left.
  const [users, draft] = [resolve(top, path), `${index}.seed.lock`];
  // A blob may have come from a filter that no longer applies to its file. Only the LFS filter always changes the size.
  if (!existsSync(users) || /^filter\.(?!lfs\.)/m.test(filters ?? "")) return;
  // Git trusts an index's entries by the time of its file.
  await cp(users, draft, { preserveTimestamps: true, dereference: true });
  if (await dropDoubtful(store, top, draft).catch(refused)) renameSync(draft, index);
  else rmSync(draft);
}
