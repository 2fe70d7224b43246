// The one way that a task ends: a status, and one result for whoever is listening above.
import type { Event, Mail, Reason, Status } from "./events.ts";
import { isBelow, parentOf, USER } from "./paths.ts";
import type { Agent, Env, State } from "./state.ts";
import { CONTINUE, listenerAbove, post } from "./tasks.ts";
import { listed, oneLine } from "./text.ts";

export interface Ending {
  status: Exclude<Status, "queued" | "running" | "waiting">;
  /** The answer, or whatever the agent had said so far. */
  text: string;
  cause?: string;
  reason?: Reason;
  /** Holds all of `text`. */
  file?: string;
  /** A tool call hands it to the parent, so it is not mailed. */
  returned?: boolean;
  quiet?: boolean;
}

function nextStep({ path, spec, loopPauses }: Agent, { reason }: Ending): string {
  const call = `followup_task(${JSON.stringify({ target: path, message: CONTINUE })})`;
  if (reason === "user") return "";
  if (reason === "budget") return `Only the user can raise this budget (/agents budget). After that: ${call}`;
  if (reason === "loop" && loopPauses > 0) return "Only the user can continue it now (/agents resume).";
  return `To continue it with its history: ${call}${spec.key ? ", or run its script again with reuse: true." : ""}`;
}

function changes({ path, spec, changed }: Agent): string {
  if (!changed.size) return "";
  const files = `Changed files: ${listed([...changed], 40)}`;
  if (!spec.worktree) return files;
  const call = `close_agent(${JSON.stringify({ target: path, changes: "apply" })})`;
  return `${files}\nThey are in its worktree, ${spec.worktree.cwd}. To merge them: ${call}`;
}

function report(agent: Agent, ending: Ending, late: number): string {
  const { status, text, cause } = ending;
  const unread = late ? `It ended before it read ${late} message(s); followup_task delivers them.` : "";
  const parts =
    status === "completed"
      ? [text, changes(agent), unread]
      : [`Status: ${status}. ${cause}`, text && `Partial output:\n${text}`, changes(agent), nextStep(agent, ending)];
  return parts.filter(Boolean).join("\n\n");
}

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
  const { path } = agent;
  const { status, reason, cause, file } = ending;
  const quiet = ending.quiet || agent.task.by === USER || (reason === "budget" && state.toldOfBudget) || undefined;
  const answerFile = status === "completed" && agent.spec.key ? file : undefined;
  const events: Event[] = [{ type: "status", path, status, reason, cause: cause && oneLine(cause, 300), answerFile }];
  // After an exit the whole subtree continues together, and the agent will need its children's results.
  if (reason !== "exit") events.push(...passOn(state, env, agent, quiet));
  if (ending.returned) return events;
  const late = [...agent.inbox.values()].filter(({ kind, from }) => kind === "MESSAGE" && !isBelow(from, path));
  const text = report(agent, ending, lateTask(agent) ? 0 : late.length);
  const to = listenerAbove(state, path).path;
  return [...events, post(env, to, { kind: "FINAL_ANSWER", from: path, text, status, quiet, file })];
}

/** The unread messages from an agent to its parent. A returned ending carries them, lest they arrive after it. */
export function lastWords(state: State, { path }: Agent): Mail[] {
  const parent = state.agents.get(parentOf(path)) ?? state.root;
  if (!parent.unread.MESSAGE) return [];
  return [...parent.inbox.values()].filter(({ kind, from }) => kind === "MESSAGE" && from === path);
}
