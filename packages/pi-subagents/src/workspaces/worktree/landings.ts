// What the state becomes when files have been written to the origin.
import { sorted } from "./paths.ts";
import { type Move, pathsOf, type Reversal, type State } from "./state.ts";

export function afterApply(state: State, done: Move[], isPartial: boolean): State {
  const earlier = state.applied?.isPartial ? state.applied.moves : [];
  if (isPartial && done.length === 0) return { ...state, applying: undefined };
  const paths = new Set(pathsOf(done));
  const isOther = ({ edit }: Pick<Move, "edit">): boolean => !paths.has(edit.path);
  // A path that both parts of an interrupted apply wrote is undone to what it had before the first.
  const firsts = new Map(earlier.map((move) => [move.edit.path, move]));
  const joined = done.map((move) => {
    const first = firsts.get(move.edit.path);
    if (!first) return move;
    const edit = { ...move.edit, base: first.edit.base, replaces: first.edit.replaces || move.edit.replaces };
    return { ...first, edit, after: move.after };
  });
  const moves = [...earlier.filter(isOther), ...joined];
  const replaced = sorted(pathsOf(moves.filter(({ edit, before, after }) => edit.replaces && before !== after)));
  return {
    ...state,
    edits: state.edits.filter(({ path }) => !paths.has(path)),
    preserved: isPartial ? state.preserved : [],
    landed: [...state.landed.filter(isOther), ...done.map(({ edit, alone }) => ({ edit, alone }))],
    applied: moves.length > 0 ? { moves, replaced, isPartial } : state.applied,
    older:
      moves.length > 0 && state.applied?.isPartial === false ? [...(state.older ?? []), state.applied] : state.older,
    applying: undefined,
    undone: moves.length > 0 ? undefined : state.undone,
    rebase: { turn: state.rebase.turn + 1, bases: done.map(({ edit }) => [edit.path, edit.held]) },
  };
}

export function afterUndo(state: State, done: Reversal[]): State {
  const { applied } = state;
  if (!applied || done.length === 0) return { ...state, undoing: undefined };
  const paths = new Set(pathsOf(done));
  const isOther = ({ edit }: Pick<Move, "edit">): boolean => !paths.has(edit.path);
  const left = applied.moves.filter(isOther);
  const waiting = done.map(({ edit }) => edit).filter(({ base, own }) => base !== own);
  const edits = [...state.edits.filter(({ path }) => !paths.has(path)), ...waiting];
  return {
    ...state,
    edits: edits.sort((a, b) => (a.path < b.path ? -1 : 1)),
    landed: [
      ...state.landed.filter(isOther),
      ...applied.moves.flatMap((move) => (isOther(move) ? [] : (move.earlier ?? []))),
    ],
    applied: left.length > 0 ? { ...applied, moves: left } : undefined,
    undoing: undefined,
    undone: sorted([...(state.undone ?? []), ...paths]),
    rebase: { turn: state.rebase.turn + 1, bases: done.map(({ edit }) => [edit.path, edit.base]) },
  };
}
