// How a task ends: a status, and one result for whoever is listening above. The result is put into words only when it
// is delivered, which can be hours later, so that nobody is told to continue an agent that is at work again.
import type { Status } from "../api/agents.ts";
import { isBelow, parentOf, USER } from "../api/paths.ts";
import { oneLine } from "../base/text.ts";
import type { Event, Mail, Reason } from "./events.ts";
import { CONTINUE } from "./notices.ts";
import { type Agent, canContinue, type Env, isUnfinished, needsUser, runsOwnCheck, type State } from "./state.ts";
import { listenerAbove, post, withdraw } from "./tasks.ts";

const FILES_LISTED = 40;

export interface Ending {
  status: Exclude<Status, "queued" | "running" | "waiting">;
  /** The answer, or whatever the agent had said so far. */
  text: string;
  cause?: string;
  reason?: Reason;
  /** The file that has all of `text`. */
  file?: string;
  warnings?: string[];
  /** A tool call hands the ending to the parent, so it is not mailed. */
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
    moved: describeFallback(agent),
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

const cutShortCause = (reason: Reason): string =>
  `It was told to wrap up near ${reason === "budget" ? "the tree's budget" : "a task budget"}, so work may be left.`;

export function describeFallback({ task, spec }: Agent): string | undefined {
  const causes = new Map((task.left ?? []).flatMap(({ model, cause }) => (cause ? [[model, cause] as const] : [])));
  const failed = [...causes].map(([model, cause]) => `${model} failed (${cause})`).join(" and ");
  const isBack = task.left?.[0]?.model === spec.model;
  return failed
    ? `It went on with ${isBack ? "its own" : "the fallback"} model ${spec.model}, after ${failed}.`
    : undefined;
}

export function howToContinue(agent: Agent): string {
  const { path, spec, status, reason } = agent;
  if (isUnfinished(status)) return "It is at work again.";
  if (reason === "user" || !canContinue(agent)) return "";
  const call = `followup_task(${JSON.stringify({ target: path, message: CONTINUE })})`;
  if (reason === "budget") return `Only the user can raise this budget (/agents budget). After that: ${call}`;
  if (needsUser(agent))
    return "Only the user can continue it now (/agents resume). Tell them, and do not start it anew.";
  if (reason === "provider") return "The user can continue it later, or now on another model (/agents resume).";
  const orReuse = spec.key && status !== "completed" ? ", or run its script again with reuse: true." : "";
  return `To continue it with its history: ${call}${orReuse}`;
}

function unreadMessages({ path, inbox, status }: Agent): string {
  if (status !== "completed") return "";
  const { length } = [...inbox.values()].filter(({ kind, from }) => kind === "MESSAGE" && !isBelow(from, path));
  return length ? `It ended before it read ${length} message(s); followup_task delivers them.` : "";
}

/** What there is to say about an answer besides the answer. */
export function remarksOn(agent: Agent, { status, reason, moved = "" }: Mail): string[] {
  if (status !== "completed") return [];
  const cutShort = reason ? [`Status: cut short. ${cutShortCause(reason)}`, howToContinue(agent)] : [];
  return [runsOwnCheck(agent) ? `Its check passed: ${agent.spec.check}` : "", moved, ...cutShort].filter(Boolean);
}

function facts({ status, cause, text, files = [], fileCount = 0 }: Mail): string {
  // A stop that version 1 stored has its cause in its text.
  const outcome =
    status === "completed" || cause === undefined
      ? [text]
      : [`Status: ${status}. ${cause}`, text && `Partial output:\n${text}`];
  const more = fileCount > files.length ? ` and ${fileCount - files.length} more` : "";
  return [...outcome, fileCount && `Changed files: ${files.join(", ")}${more}`].filter(Boolean).join("\n\n");
}

/** A result, with what can be done about it now. `onChanges` says where the agent's changes are. */
export function resultText(agent: Agent, mail: Mail, onChanges: string[], remarks?: string[]): string {
  // Version 1 stored results in the words that they are delivered in.
  if (mail.topic !== "result") return mail.text;
  const since = agent.status === "completed" ? "It has done another task since." : "";
  return [
    [facts(mail), ...onChanges, ...(mail.warnings ?? [])].filter(Boolean).join("\n"),
    ...(mail.status === "completed"
      ? (remarks ?? remarksOn(agent, mail))
      : [mail.moved, howToContinue(agent) || since]),
    unreadMessages(agent),
  ]
    .filter(Boolean)
    .join("\n\n");
}
