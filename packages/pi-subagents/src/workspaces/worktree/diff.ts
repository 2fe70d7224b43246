// An agent's edits as patches.
import { join } from "node:path";
import type { Patches } from "../../api/user.ts";
import type { Worktree } from "../../core/spec.ts";
import { type Copy, readSaved } from "./copy.ts";
import { gitIn, inScratch, text } from "./git.ts";
import { type GitPath, joined } from "./paths.ts";
import type { Edit } from "./state.ts";
import type { Version } from "./versions.ts";

/** The tree of the commit `from`, or an empty one, with `files` changed. */
export function makeTree(
  repository: string,
  from: string | undefined,
  files: [GitPath, Version][],
  format: string,
): Promise<string> {
  const absent = `0 ${"0".repeat(format === "sha1" ? 40 : 64)}`;
  const ordered = [...files.filter(([, version]) => !version), ...files.filter(([, version]) => version)];
  return inScratch(async (scratch) => {
    const env = { GIT_INDEX_FILE: join(scratch, "index") };
    if (from) await gitIn(repository, ["read-tree", from], { env });
    const input = joined(ordered.map(([path, version]) => `${version || absent}\t${path}`));
    await gitIn(repository, ["update-index", "-z", "--index-info"], { env, input });
    return text(await gitIn(repository, ["write-tree", "--missing-ok"], { env }));
  });
}

/** A stat and a unified diff; empty if nothing changed. */
async function patch(
  repository: string,
  format: string,
  edits: Pick<Edit, "path" | "base" | "own">[],
): Promise<string> {
  if (edits.length === 0) return "";
  const tree = (side: "base" | "own"): Promise<string> =>
    makeTree(
      repository,
      undefined,
      edits.map((edit) => [edit.path, edit[side]]),
      format,
    );
  const flags = ["--patch", "--stat", "-M", "--no-color", "--no-ext-diff", "--no-textconv"];
  return (await gitIn(repository, ["diff-tree", ...flags, await tree("base"), await tree("own"), "--"])).toString();
}

/** The edits that an apply would make. */
export const diff = ({ repository, blobs, state }: Copy): Promise<string> =>
  patch(repository, blobs.format, state.edits);

export async function savedPatches(worktree: Worktree): Promise<Patches> {
  const { repository, blobs, state } = await readSaved(worktree);
  const { edits = [], older = [], applied } = state ?? {};
  const landings = [...older, ...(applied ? [applied] : [])].map(({ moves }) => moves.map(({ edit }) => edit));
  return {
    applied: await Promise.all(landings.map((landed) => patch(repository, blobs.format, landed))),
    rest: await patch(repository, blobs.format, edits),
  };
}
