// The one way that a task ends: a status, and one result for whoever is listening above.
import type { Status } from "../api/agents.ts";
import { isBelow, parentOf, USER } from "../api/paths.ts";
import { oneLine } from "../base/text.ts";
import type { Event, Mail, Reason } from "./events.ts";
import { cutShortCause, fallbackNote } from "./result-text.ts";
import type { Agent, Env, State } from "./state.ts";
import { listenerAbove, post, withdraw } from "./tasks.ts";

const FILES_LISTED = 40;

export interface Ending {
  status: Exclude<Status, "queued" | "running" | "waiting">;
  /** The answer, or whatever the agent had said so far. */
  text: string;
  cause?: string;
  reason?: Reason;
  /** Holds all of `text`. */
  file?: string;
  warnings?: string[];
  /** A tool call hands it to the parent, so it is not mailed. */
  returned?: boolean;
  quiet?: boolean;
}

/** The budget that the agent has read a warning about, if any. */
const wrappedUpFor = ({ task: { wrapUp }, inbox }: Agent): Reason | undefined =>
  wrapUp && !inbox.has(wrapUp.mailId) ? wrapUp.reason : undefined;

/** Passes what an agent's descendants sent it, and it has not read, to the listener above. */
export function passOn(state: State, env: Env, agent: Agent, quiet?: boolean): Event[] {
  const mail = [...agent.inbox.values()].filter(({ from }) => isBelow(from, agent.path));
  if (!mail.length) return [];
  const to = listenerAbove(state, agent.path).path;
  return [
    { type: "read", path: agent.path, ids: mail.map(({ id }) => id) },
    ...mail.map(({ id: _, ...rest }) => post(env, to, { ...rest, quiet: quiet || rest.quiet })),
  ];
}

/** Mail that an agent must still act on after it has answered. */
export const lateTask = (agent: Agent): Mail | undefined =>
  [...agent.inbox.values()].findLast(({ kind, from }) => kind === "NEW_TASK" || from === USER);

export function end(state: State, env: Env, agent: Agent, ending: Ending): Event[] {
  const { path, changed } = agent;
  const { status, text, file, warnings } = ending;
  const cutShortBy = status === "completed" ? wrappedUpFor(agent) : undefined;
  const [reason, cause] = cutShortBy ? [cutShortBy, cutShortCause(cutShortBy)] : [ending.reason, ending.cause];
  const isOldNews = ending.reason === "budget" && state.toldOfBudget;
  const quiet = ending.quiet || agent.task.by === USER || isOldNews || undefined;
  const answerFile = status === "completed" && agent.spec.key ? file : undefined;
  const events: Event[] = [
    { type: "status", path, status, reason, cause: cause && oneLine(cause, 300), answerFile },
    ...withdraw(state, agent, "notices"),
  ];
  // After an exit the whole subtree continues together, and the agent will need its children's results.
  if (reason !== "exit") events.push(...passOn(state, env, agent, quiet));
  if (ending.returned) return events;
  const changes = changed.size ? { files: [...changed].slice(0, FILES_LISTED), fileCount: changed.size } : {};
  const result = {
    from: path,
    text,
    status,
    reason,
    cause,
    quiet,
    file,
    warnings,
    moved: fallbackNote(agent),
    ...changes,
  };
  return [...events, post(env, listenerAbove(state, path).path, { kind: "FINAL_ANSWER", topic: "result", ...result })];
}

/** The unread messages from an agent to its parent. A returned ending carries them, lest they arrive after it. */
export function unreadMessagesToParent(state: State, { path }: Agent): Mail[] {
  const parent = state.agents.get(parentOf(path)) ?? state.root;
  if (!parent.unread.MESSAGE) return [];
  return [...parent.inbox.values()].filter(({ kind, from }) => kind === "MESSAGE" && from === path);
}

/**
 * Whether nothing stands between an agent's answer and the end of its task but the record of it. Unread mail comes
 * after the answer, unless the agent has children: then its reply may have meant only that it was waiting.
 */
export const needsOnlyItsRecord = ({ below, children, inbox, spec }: Agent): boolean =>
  !below && !(inbox.size && children.length) && !spec.check && !spec.schema && !spec.worktree && !spec.key;
