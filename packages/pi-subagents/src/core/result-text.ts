// What mail says about the present. It is worded when the mail is delivered, which can be hours after it was sent, so
// that nobody is told to continue an agent that is at work again, or to merge changes that are merged.
import { isBelow } from "../api/paths.ts";
import type { Mail, Reason } from "./events.ts";
import { CONTINUE } from "./notices.ts";
import { type Agent, canContinue, isUnfinished, needsUser, runsOwnCheck } from "./state.ts";

export const cutShortCause = (reason: Reason): string =>
  `It was told to wrap up near ${reason === "budget" ? "the tree's budget" : "a task budget"}, so work may be left.`;

export function fallbackNote({ task, spec }: Agent): string | undefined {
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
