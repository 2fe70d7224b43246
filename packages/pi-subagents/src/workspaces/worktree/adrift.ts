// A switch to another branch takes the user's commits out of the copy. That looks like edits and deletions by the
// agent, and applying them would undo those commits.
import type { Copy } from "./copy.ts";
import { gitIn, refused, text } from "./git.ts";
import { type GitPath, named } from "./paths.ts";
import { judge } from "./user-work.ts";
import { GITLINK, modeIn, NONE, readTree } from "./versions.ts";

export async function refuseIfAdrift({ repository, blobs, state }: Copy, outcome: string): Promise<void> {
  const { start, history, edits } = state;
  if (!start || history.head === start || edits.length === 0) return;
  const fork = history.head && (await gitIn(repository, ["merge-base", history.head, start]).then(text, refused));
  if (fork === start) return;
  const [atFork, atStart, atHead] = await Promise.all(
    [fork, start, history.head].map((commit) => readTree(repository, commit)),
  );
  const lacking: GitPath[] = [];
  for (const { path, own } of edits) {
    const [old = NONE, users = NONE, agents = NONE] = [atFork, atStart, atHead].map((tree) => tree?.get(path));
    if (old === users || agents === users || [old, users].some((version) => modeIn(version) === GITLINK)) continue;
    // An amended commit lacks its original too, but has its changes.
    const { hasDropped, hasReplaced } = judge(await blobs.file(old), await blobs.file(users), await blobs.file(own));
    if (hasDropped || hasReplaced) lacking.push(path);
  }
  if (lacking.length === 0) return;
  throw new Error(
    `${outcome}: the agent's branch lacks the commit that it started from, so its changes could undo earlier work in ${named(lacking)}. Have the agent commit and run "git merge ${start.slice(0, 12)}", then try again. If that work is meant to go, it should then use "git revert".`,
  );
}
