// Tells the caches and build output that a check leaves from the ignored files that the agent has changed.
import type { Copy } from "./copy.ts";
import { changedIgnored, IgnoredFiles } from "./ignored.ts";
import { type GitPath, gitPath, stampOf, statAt } from "./paths.ts";

/** The files outside the tree that are not as the copy was given them, nor as a check has left them. */
export async function unaccounted({ worktree: { folder, links }, store, state }: Copy): Promise<Set<GitPath>> {
  const [given, ofChecks, seen] = [IgnoredFiles.of(folder), IgnoredFiles.of(folder, "checks"), new Set<GitPath>()];
  const changed = await changedIgnored(
    folder,
    await store.read(state.built?.work),
    given,
    links.map(gitPath),
    seen,
    state.built?.at,
  );
  const deleted = [...given.keys()].filter((path) => !seen.has(path));
  return new Set([...changed, ...deleted].filter((path) => !ofChecks.isAsLeft(folder, path)));
}

/** `before` is what was unaccounted for when the check began. That stays the agent's. */
export async function noteCheckOutput(copy: Copy, before: Set<GitPath>): Promise<void> {
  const { folder } = copy.worktree;
  const ofChecks = IgnoredFiles.of(folder, "checks");
  for (const path of await unaccounted(copy))
    if (!before.has(path)) ofChecks.set(path, ["", stampOf(statAt(folder, path))]);
  ofChecks.saveFor(folder, "checks");
}
