// Makes a state that was read from a journal true again: nothing is running, and what was delivered is not unread.
// Each step is a whole record that the next recovery would also take, so a recovery may itself be cut short.
import { end } from "../core/endings.ts";
import { type Agent, type Env, isAgent, type Member } from "../core/state.ts";
import { oneLine } from "../core/text.ts";
import type { Supervisor } from "./supervisor.ts";

const PARTIAL_CHARS = 1000;

export interface Recollection {
  /** The ids of the mail in the member's transcript. */
  delivered: string[];
  /** The last thing that it said in its present task. */
  said: string;
}

/** Returns the agents that it interrupted. Only root's transcript and theirs are read. */
export function recover(supervisor: Supervisor, env: Env, recall: (member: Member) => Recollection): Agent[] {
  const { state, ledger } = supervisor;
  const unfinished = [...state.unfinished].toSorted((a, b) => (a.path < b.path ? -1 : 1));
  // They stopped when Pi did, not now. Parents go first, so that every ending is addressed to root.
  const { at } = state;
  for (const member of [state.root, ...unfinished]) {
    const { delivered, said } = recall(member);
    const ids = delivered.filter((id) => member.inbox.has(id));
    if (ids.length) ledger.note([{ type: "read", path: member.path, ids }], at);
    if (!isAgent(member)) continue;
    const cause = "Pi quit or crashed while it was working.";
    const text = oneLine(said, PARTIAL_CHARS);
    ledger.note(end(state, env, member, { status: "interrupted", reason: "exit", cause, text, quiet: true }), at);
  }
  supervisor.reconsider();
  for (const agent of unfinished) void supervisor.saveChanges(agent);
  return unfinished;
}
