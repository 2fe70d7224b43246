// Parallel tasks often begin with the same words, and a row has room only for the beginning.
import { oneLine } from "../base/text.ts";
import { payloads } from "../core/mail-batches.ts";
import type { Agent, Task } from "../core/state.ts";
import type { Tree } from "../kernel/tree.ts";

/** A shorter common beginning leaves room for what differs. */
const SHARED_CHARS = 16;
/** How much of the common part is kept, so that what differs makes sense. */
const CONTEXT_CHARS = 12;

const TASK_CHARS = 20_000;

const beginAlike = (a: string, b: string): boolean =>
  a.length >= SHARED_CHARS && b.startsWith(a.slice(0, SHARED_CHARS));

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The task from just before it parts from the one most like it. Undefined if its beginning tells it apart. */
function distinctPart(task: string, others: string[]): string | undefined {
  const shared = Math.max(0, ...others.filter((other) => other !== task).map((other) => sharedLength(task, other)));
  if (shared < SHARED_CHARS) return undefined;
  const earliest = shared - CONTEXT_CHARS;
  const wordStart = task.indexOf(" ", earliest - 1) + 1;
  // Scripts such as Chinese have no spaces.
  const start = wordStart && wordStart <= shared ? wordStart : earliest;
  return `…${task.slice(start, start + 200).toWellFormed()}`;
}

/** The state keeps only the start of a task, so the rest is looked up. */
function wholeTask({ store }: Tree, agent: Agent): string {
  const { title } = agent.task;
  const tasks = [...agent.inbox.values()].filter(({ kind }) => kind === "NEW_TASK").map(({ text }) => text);
  try {
    const batches = store.read(agent).entries.map((entry) => store.batchIn(entry));
    tasks.unshift(...batches.flatMap((batch) => (batch?.details.round ? payloads(batch.text) : [])));
  } catch {
    // The title will do.
  }
  return (
    tasks.map((text) => oneLine(text, TASK_CHARS)).findLast((text) => text.startsWith(title.slice(0, -1))) ?? title
  );
}

/** Returns a function that gives titles that tell the agents of one list apart. */
export function distinctTitles(tree: Tree): (agents: Agent[]) => string[] {
  const known = new WeakMap<Task, string>();
  function textOf(agent: Agent): string {
    const { task } = agent;
    if (task.title.endsWith("…") && !known.has(task)) known.set(task, wholeTask(tree, agent));
    return known.get(task) ?? task.title;
  }
  return (agents) =>
    agents.map((agent) => {
      const alike = agents.filter((other) => other !== agent && beginAlike(agent.task.title, other.task.title));
      return (alike.length && distinctPart(textOf(agent), alike.map(textOf))) || agent.task.title;
    });
}
