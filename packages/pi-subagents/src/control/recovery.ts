// Makes a state that was read from a journal true again: nothing is running, and what was delivered is not unread.
// Each step is a whole record that the next recovery would also take, so a recovery may itself be cut short.
import { reportIn } from "../core/answers.ts";
import { end } from "../core/endings.ts";
import { type Agent, type Env, isAgent, type Member } from "../core/state.ts";
import { oneLine } from "../core/text.ts";
import type { Supervisor } from "./supervisor.ts";

const PARTIAL_CHARS = 1000;

export interface Recollection {
  /** The ids of the mail in the member's transcript. */
  delivered: string[];
  /** What it has said in its present task, oldest first. */
  replies: string[];
  /** The model had ended its turn with the last of those. */
  answered: boolean;
}

/** Nothing stood between its answer and the end of its task but the record of it. */
const wasDone = ({ below, inbox, spec }: Agent): boolean =>
  !below && !inbox.size && !spec.check && !spec.schema && !spec.worktree && !spec.key;

/** Returns the agents that it interrupted. Only the transcripts of root and of unfinished agents are read. */
export function recover(supervisor: Supervisor, env: Env, recall: (member: Member) => Recollection): Agent[] {
  const { state, ledger } = supervisor;
  // They stopped when Pi did, not now.
  const { at } = state;
  const stopped = new Map<Agent, string>();
  for (const member of [state.root, ...[...state.unfinished].toSorted((a, b) => (a.path < b.path ? -1 : 1))]) {
    const { delivered, replies, answered } = recall(member);
    const said = reportIn(replies);
    const ids = delivered.filter((id) => member.inbox.has(id));
    if (ids.length) ledger.note([{ type: "read", path: member.path, ids }], at);
    if (!isAgent(member)) continue;
    if (answered && wasDone(member)) {
      ledger.note(end(state, env, member, { status: "completed", text: said, quiet: true }), at);
    } else stopped.set(member, oneLine(said, PARTIAL_CHARS));
  }
  // Parents go first, so that every one of these endings is addressed to root.
  const cause = "Pi quit or crashed while it was working.";
  for (const [agent, text] of stopped) {
    ledger.note(end(state, env, agent, { status: "interrupted", reason: "exit", cause, text, quiet: true }), at);
  }
  supervisor.reconsider();
  for (const agent of stopped.keys()) void supervisor.saveChanges(agent);
  return [...stopped.keys()];
}
