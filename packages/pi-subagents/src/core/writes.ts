import type { Event } from "./events.ts";
import { overlap } from "./notices.ts";
import { type Env, isAgent, type Member, type State, worktreeOwner } from "./state.ts";
import { notice } from "./tasks.ts";

/** Records a write, and tells the writer who else at work in the same checkout has changed the file. */
export function wrote(state: State, env: Env, member: Member, file: string): Event[] {
  const events: Event[] =
    isAgent(member) && !member.changed.has(file) ? [{ type: "changed", path: member.path, files: [file] }] : [];
  const checkout = worktreeOwner(state, member.path);
  const others = [...state.unfinished]
    .filter((other) => other !== member && other.changed.has(file) && worktreeOwner(state, other.path) === checkout)
    .map(({ path }) => path);
  return others.length ? [...events, notice(env, member.path, overlap(file, others), { from: member.path })] : events;
}
