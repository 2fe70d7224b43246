// The edits that an apply would make, as a patch.
import { join } from "node:path";
import type { Copy } from "./copy.ts";
import { gitIn, inScratch, text } from "./git.ts";
import { type GitPath, joined } from "./paths.ts";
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
export async function diff({ repository, blobs, state: { edits } }: Copy): Promise<string> {
  if (edits.length === 0) return "";
  const tree = (side: "base" | "own"): Promise<string> =>
    makeTree(
      repository,
      undefined,
      edits.map((edit) => [edit.path, edit[side]]),
      blobs.format,
    );
  const flags = ["--patch", "--stat", "-M", "--no-color", "--no-ext-diff", "--no-textconv"];
  return (await gitIn(repository, ["diff-tree", ...flags, await tree("base"), await tree("own"), "--"])).toString();
}
