// Reads what version 1 stored: a linked worktree, whose base is a commit of ours with all of the origin's files.
import type { Worktree } from "../../core/spec.ts";
import type { Blobs } from "./blobs.ts";
import { toEdit } from "./edits.ts";
import { gitIn, refused, text } from "./git.ts";
import { parents, sorted } from "./paths.ts";
import type { Tip } from "./refs.ts";
import { type Move, newState, type State } from "./state.ts";
import { type Manifest, newManifest } from "./store.ts";
import { differing, GITLINK, modeIn, NONE, readTree, type Versions } from "./versions.ts";

const SUBJECT = "Save an agent's worktree";

interface Note {
  worktree: Worktree & { base: string };
  /** The first base, which no apply moves. */
  start: string;
  head: string;
}

export function noteIn(message: string): Note | undefined {
  return message.startsWith(`${SUBJECT}\n\n{`) ? (JSON.parse(message.slice(SUBJECT.length)) as Note) : undefined;
}

/** What the user's commit has where the first base differs from it. It says nothing of the files in a submodule. */
function committedIn(start: Versions, first: Versions): Versions {
  const isInSubmodule = (path: string): boolean =>
    [path, ...parents(path)].some((part) => modeIn(start.get(part) ?? NONE) === GITLINK);
  const paths = differing(start, first).filter((path) => !isInSubmodule(path));
  return new Map(paths.map((path) => [path, start.get(path) ?? NONE]));
}

/** An apply made the save that it applied into the base, and that save's note has the base from before. */
async function lastApply(repository: string, base: string): Promise<Move[]> {
  const commit = text(await gitIn(repository, ["cat-file", "commit", base]));
  const note = noteIn(commit.slice(commit.indexOf("\n\n") + 2));
  if (!note) return [];
  const [from, to] = [await readTree(repository, note.worktree.base), await readTree(repository, base)];
  return sorted(differing(from, to)).map((path) => {
    const [before, after] = [from.get(path) ?? NONE, to.get(path) ?? NONE];
    const edit = { path, base: before, committed: before, own: after, held: after, replaces: false };
    return { edit, before, after };
  });
}

export async function stateFromNote(repository: string, blobs: Blobs, tip: Tip): Promise<State | undefined> {
  const note = noteIn(tip.message);
  if (!note) return undefined;
  const linked = { first: note.start, base: note.worktree.base };
  const start = await gitIn(repository, ["rev-parse", "--quiet", "--verify", `${linked.first}^`]).then(text, refused);
  const tree = (commit?: string): Promise<Versions> => readTree(repository, commit);
  const [atStart, first, bases, saved] = await Promise.all([
    tree(start),
    tree(linked.first),
    tree(linked.base),
    tree(tip.commit),
  ]);
  const committed = committedIn(atStart, first);
  const state: State = { ...newState(note.worktree, start), linked, hasHeld: true };
  for (const path of sorted(differing(bases, saved))) {
    const base = bases.get(path) ?? NONE;
    const change = { path, committed: committed.get(path) ?? base, base, held: saved.get(path) ?? NONE };
    const { edit, hasDropped } = await toEdit(blobs, change);
    if (edit) state.edits.push(edit);
    const merged = edit && edit.own !== edit.held && (await blobs.file(edit.own));
    if (merged) await gitIn(repository, ["hash-object", "-w", "--stdin"], { input: merged.data });
    if (hasDropped) state.preserved.push(path);
  }
  state.history.head = await agentsHead(repository, state, note.head);
  if (state.history.head !== start) state.foreign = sorted(differing(atStart, bases));
  const moves = await lastApply(repository, linked.base);
  if (moves.length === 0) return state;
  return { ...state, landed: moves.map(({ edit }) => ({ edit })), applied: { moves, replaced: [], isPartial: false } };
}

/** A HEAD that is still on one of our own commits stands for the user's. */
export async function agentsHead(repository: string, { start }: State, head?: string): Promise<string | undefined> {
  if (!head) return start;
  const commit = text(await gitIn(repository, ["cat-file", "commit", head]));
  return /^author pi-subagents <pi-subagents@localhost>/m.test(commit) ? start : head;
}

export async function manifestOfLinked(repository: string, state: State, gitDir: string): Promise<Manifest> {
  const { start, linked } = state;
  const [origin, bases] = [await readTree(repository, linked?.first), await readTree(repository, linked?.base)];
  const committed = committedIn(await readTree(repository, start), origin);
  const generated = new Map(differing(origin, bases).map((path) => [path, bases.get(path) ?? NONE]));
  return newManifest({ gitDir, start, origin, committed, generated });
}
