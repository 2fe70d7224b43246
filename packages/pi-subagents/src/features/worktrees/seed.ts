// Starts the index that follows a checkout from the user's own, so that the first snapshot need not read every file.
import { existsSync, renameSync, rmSync } from "node:fs";
import { cp } from "node:fs/promises";
import { resolve } from "node:path";
import { filteredAmong, git, refused, text } from "./git.ts";
import { indexUpdate, MAX_FILE_BYTES, NONE, type Trees } from "./trees.ts";

/** An entry of `git ls-files -sz --debug`: its id, its path, the size of its file and its flags. */
const ENTRY = /\d+ (\w+) \d\t([^\0]+)\0[^\0]*?size: (\d+)\tflags: (\w+)\n/gy;

/** Returns whether `draft` now has only entries whose blob is the file's bytes, as they were at the entry's times. */
async function dropDoubtful(store: Trees, top: string, draft: string): Promise<boolean> {
  const listing = (await store.git(["ls-files", "-sz", "--debug"], { index: draft, top })).toString("latin1");
  const entries = [...listing.matchAll(ENTRY)];
  if (!entries.length || entries.reduce((sum, [whole]) => sum + whole.length, 0) !== listing.length) return false;
  const input = entries.map(([, id]) => `${id}\n`).join("");
  const [sizes, filtered] = await Promise.all([
    store
      .git(["cat-file", "--buffer", "--batch-check=%(objectsize)"], { input })
      .then((output) => text(output).split("\n")),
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

/** An index that the store's git cannot read, such as a split one, gives no seed. */
export async function seedIndex(store: Trees, top: string, index: string): Promise<void> {
  const [path, filters] = await Promise.all([
    git(top, ["rev-parse", "--git-path", "index"]).then(text),
    git(top, ["config", "--name-only", "--get-regexp", "^filter\\."]).then(text, refused),
  ]);
  // The next Pi deletes a `.lock` that a crash has left.
  const [users, draft] = [resolve(top, path), `${index}.seed.lock`];
  // A blob may have come from a filter that no longer applies to its file. Only that of LFS always changes the size.
  if (!existsSync(users) || /^filter\.(?!lfs\.)/m.test(filters ?? "")) return;
  // Git trusts an index's entries by the time of its file.
  await cp(users, draft, { preserveTimestamps: true, dereference: true });
  if (await dropDoubtful(store, top, draft).catch(refused)) renameSync(draft, index);
  else rmSync(draft);
}
