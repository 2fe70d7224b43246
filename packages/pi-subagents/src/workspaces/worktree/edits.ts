// Turns a changed file into an edit that keeps the user's work, and takes that work out again for a branch.
import type { Blobs } from "./blobs.ts";
import { mergeFile } from "./merge.ts";
import type { Edit } from "./state.ts";
import { judge, withEndingsOf } from "./user-work.ts";
import type { Version } from "./versions.ts";

export type Change = Pick<Edit, "path" | "committed" | "base" | "held">;

/** There is no edit if all that the agent did was to drop the user's work. */
export async function toEdit(blobs: Blobs, change: Change): Promise<{ edit?: Edit; hasDropped: boolean }> {
  const { committed, base, held } = change;
  if (committed === base) return { edit: { ...change, own: held, replaces: false }, hasDropped: false };
  if (committed === held) return { hasDropped: true };
  const verdict = judge(await blobs.file(committed), await blobs.file(base), await blobs.file(held));
  const own = blobs.add(verdict.file);
  const edit = own === base ? undefined : { ...change, own, replaces: verdict.hasReplaced };
  return { edit, hasDropped: verdict.hasDropped };
}

/** The agent's change on the committed file. Undefined if it cannot be told from the user's work. */
export async function withoutUserWork(
  { repository, blobs }: { repository: string; blobs: Blobs },
  edit: Pick<Edit, "base" | "committed" | "own">,
): Promise<Version | undefined> {
  if (edit.base === edit.committed) return edit.own;
  const base = await blobs.file(edit.base);
  const ours = withEndingsOf(base, await blobs.file(edit.committed));
  const merged = await mergeFile(repository, { base, ours, theirs: await blobs.file(edit.own) });
  return merged === "conflict" ? undefined : blobs.add(merged);
}
