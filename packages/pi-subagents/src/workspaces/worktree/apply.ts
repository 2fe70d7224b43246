// Merges the agent's edits into the origin's working files, all or none.
import { relative } from "node:path";
import type { Landing } from "../../engine/ports.ts";
import { refuseIfAdrift } from "./adrift.ts";
import { assertOriginExists, type Copy, record } from "./copy.ts";
import { withoutUserWork } from "./edits.ts";
import { isBlocked, pruneFolders, readFile, same, type Step, writeSteps } from "./files.ts";
import { afterApply } from "./landings.ts";
import { canMark, hasMarkers, markConflicts, mergeFile } from "./merge.ts";
import { type GitPath, gitPath, named, readable, sorted } from "./paths.ts";
import { save } from "./save.ts";
import { type Move, pathsOf } from "./state.ts";
import { noteWritten } from "./store.ts";

/** The new files among `steps` for which the origin has no room. */
export function blockedIn(top: string, steps: Step[]): GitPath[] {
  const leaving = new Set(steps.filter(({ to }) => !to).map(({ path }) => path));
  return steps.filter(({ path, from }) => !from && isBlocked(top, path, leaving)).map(({ path }) => path);
}

async function plan(copy: Copy, withMarkers: boolean): Promise<{ moves: Move[]; steps: Step[] }> {
  const { worktree, repository, blobs, state } = copy;
  const { origin, ref } = worktree;
  await blobs.load(state.edits.flatMap(({ base, own }) => [base, own]));
  const landed = new Map(state.landed.map((earlier) => [earlier.edit.path, earlier]));
  const moves: Move[] = [];
  const steps: Step[] = [];
  const conflicts: GitPath[] = [];
  for (const edit of state.edits) {
    const { path } = edit;
    const from = readFile(origin, path);
    const sides = { base: await blobs.file(edit.base), ours: from, theirs: await blobs.file(edit.own) };
    let to = await mergeFile(repository, sides, true);
    if (to === "conflict" && withMarkers && canMark(sides)) to = await markConflicts(repository, sides, ref);
    const addsMarkers = hasMarkers(sides.theirs, ref) && !hasMarkers(sides.base, ref);
    if (to === "conflict" || (addsMarkers && !(withMarkers && canMark(sides)))) {
      conflicts.push(path);
      continue;
    }
    const alone = await withoutUserWork(copy, edit);
    moves.push({
      edit,
      alone,
      before: blobs.add(from),
      after: blobs.add(to),
      permissions: from?.permissions,
      earlier: landed.get(path),
    });
    if (!same(from, to)) steps.push({ path, from, to });
  }
  conflicts.push(...blockedIn(origin, steps));
  if (conflicts.length === 0) return { moves, steps };
  const fix = withMarkers ? "Markers cannot show these conflicts. " : "";
  throw new Error(
    `Nothing was applied: the agent's changes conflict with ${origin} in ${named(conflicts)}. ${fix}Have the agent resolve them, or make each file the same on both sides, then apply again. To see the agent's side: git log --first-parent --patch ${ref}`,
  );
}

export async function apply(copy: Copy, withMarkers: boolean): Promise<Landing> {
  const { origin, folder, cwd, ref } = copy.worktree;
  await save(copy);
  assertOriginExists(copy.worktree, "Nothing was applied");
  await refuseIfAdrift(copy, "Nothing was applied");
  const { moves, steps } = await plan(copy, withMarkers);
  const { applied, preserved } = copy.state;
  const all = [...(applied?.isPartial ? applied.moves : []), ...moves];
  if (all.length > 0) {
    noteWritten(origin, pathsOf(moves));
    if (steps.length > 0) {
      await record(copy, { ...copy.state, applying: moves });
      await writeSteps(origin, ref, steps, "apply");
    }
    pruneFolders(origin, pathsOf(all.filter(({ after }) => !after)), gitPath(relative(folder, cwd)));
  }
  if (all.length + preserved.length > 0) await record(copy, afterApply(copy.state, moves, false));
  return {
    files: sorted(pathsOf(all)).map(readable),
    preserved: preserved.map(readable),
    // An apply that is repeated after a crash has nothing left to write, and its caller has yet to hear of these.
    replaced: copy.state.applied?.replaced.map(readable) ?? [],
  };
}
