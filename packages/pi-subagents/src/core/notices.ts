// What this extension itself says to a model, as opposed to what agents say to each other.
import { shortPath } from "../api/paths.ts";
import { listed, oneLine } from "../base/text.ts";

const QUOTED_CHARS = 2000;

/** The task that carries on with a stopped one. */
export const CONTINUE = "Continue.";

export const BUDGET_RENEWED =
  "The earlier budget warning no longer holds. Do what is left, unless you are warned again.";

export const USER_SPOKE = "The user wrote to you; their message follows. The agents keep working.";

export const CARRY_ON =
  "There was a break, in which your model may have changed. Carry on from where you are, and repeat nothing.";

export const CUT_OFF =
  "Your last call was cut off when your work moved to another Pi, and may be half done. Check before you repeat it. Agents that it started are still at work.";

export const STILL_WAITING = "The wait goes on. What ends it follows.";

export const askAgain = (title: string): string =>
  `Your last step was stopped at a question for the user, who could not be asked then: ${title}\nThe user has refused nothing, and is back now. Every call of that step that says it was aborted or blocked did not run. Try what was stopped again, and only that: whatever a script had done before the question is not undone.`;

export const wrapUp = (reading: string): string =>
  `Your budget is nearly spent (${reading}). Wrap up: answer now with what you have, and say what is left.`;

export const brokeOff = (cause = ""): string =>
  `Your work broke off before this task, so a call of yours may be half done. ${cause}`;

export const looping = (repeats: number, pauseAt: number): string =>
  `You seem to be in a loop: the same tool call gave the same result ${repeats} times running. Change your approach or answer now; at ${pauseAt} you are paused.`;

export const stalled = (path: string, minutes: number, call: string): string =>
  `${path} has stalled: no output for ${minutes} minutes from ${call}\nIt is still running. Wait if that is to be expected, or stop it with interrupt_agent.`;

export const rejected = (problem: string): string => `${problem}\nFix that, then give your whole answer again.`;

export const nobodyToAsk = (title: string): string =>
  `Refused because nobody could be asked (Pi is running with no UI): ${oneLine(title, 200)}`;

export const historyLost = (loss: string, title: string): string =>
  `Part of your history is lost (${loss}). Your task began: ${title}\nSay in your answer that it was lost.`;

export const overlap = (file: string, others: string[]): string =>
  `${file} was also changed by ${others.join(", ")}, still at work in this checkout. Read it again to check that both changes survived, and agree who owns it with send_message.`;

export const youStopped = (path: string, messages: string[], partial: string): string =>
  [`You stopped ${path}.`, ...messages, partial && `Partial output:\n${partial}`].join("\n\n").trim();

export const wroteToUser = (from: string, text: string): string =>
  `${from} wrote directly to the user: ${oneLine(text, QUOTED_CHARS)}`;

/** Something that the user did to agents, worded for root's model and for the user. `rest` ends the sentence. */
export function userDid(verb: string, paths: string[], rest: string): { text: string; forUser: string } {
  return {
    text: oneLine(`The user ${verb} ${listed(paths, 20)}${rest}`, QUOTED_CHARS),
    forUser: oneLine(`You ${verb} ${listed(paths.map(shortPath), 20)}${rest}`, 240),
  };
}
