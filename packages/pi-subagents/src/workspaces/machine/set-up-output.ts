// Set-up runs in every placement, on the agent's files, so that the dependencies fit them. What it writes counts as
// part of the start only once for each folder, as for a worktree with no machine. Later it may stem from the agent's
// edits, or overwrite them.
import type { Copy } from "../worktree/copy.ts";
import type { Step } from "../worktree/files.ts";
import { save } from "../worktree/save.ts";
import { baseOf, writeManifest } from "../worktree/store.ts";
import { idOf } from "../worktree/versions.ts";

/** Notes the steps that become part of the start, and returns them. The others must not be taken. */
export async function adoptSetUp(copy: Copy, steps: Step[]): Promise<Step[]> {
  const { worktree, manifest, blobs } = copy;
  if (!manifest || manifest.isSetUpOnMachine) return [];
  if (steps.length) await save(copy);
  // A rebuilt folder has the agent's edits already, and gets only the files that it would otherwise lack.
  const hasEdits = copy.state.edits.length > 0;
  const adopted = steps.filter(({ path, from }) => blobs.add(from) === baseOf(manifest, path) && !(hasEdits && from));
  for (const { path, to } of adopted) {
    const version = blobs.add(to);
    // An edit of the agent's to this file will have these bytes as its base.
    if (to) blobs.keep(idOf(version), to.data);
    manifest.generated.set(path, version);
  }
  manifest.isSetUpOnMachine = true;
  writeManifest(worktree.folder, manifest);
  return adopted;
}
