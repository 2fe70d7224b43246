// Titles that tell the agents of one list apart. The state keeps only the start of a task, so the rest is looked up.
import { payloads } from "../core/letters.ts";
import type { Agent, Task } from "../core/state.ts";
import { oneLine } from "../core/text.ts";
import { beginAlike, distinctPart } from "../core/titles.ts";
import { letterIn } from "../session/mailbox.ts";
import type { Tree } from "./tree.ts";

const TASK_CHARS = 20_000;

const wholeTasks = new WeakMap<Task, string>();

function tasksGivenTo(tree: Tree, { spec, inbox }: Agent): string[] {
  const unread = [...inbox.values()].filter(({ kind }) => kind === "NEW_TASK").map(({ text }) => text);
  try {
    const letters = tree.storage.transcripts.read(spec.id).entries.map(letterIn);
    return [...letters.flatMap((letter) => (letter?.details.round ? payloads(letter.text) : [])), ...unread];
  } catch {
    return unread;
  }
}

function wholeTask(tree: Tree, agent: Agent): string {
  const { task } = agent;
  const whole =
    wholeTasks.get(task) ??
    tasksGivenTo(tree, agent)
      .map((text) => oneLine(text, TASK_CHARS))
      .findLast((text) => text.startsWith(task.title.slice(0, -1))) ??
    task.title;
  wholeTasks.set(task, whole);
  return whole;
}

export function titlesOf(tree: Tree, agents: Agent[]): string[] {
  const textOf = (agent: Agent): string => (agent.task.title.endsWith("…") ? wholeTask(tree, agent) : agent.task.title);
  return agents.map((agent) => {
    const alike = agents.filter((other) => other !== agent && beginAlike(agent.task.title, other.task.title));
    return (alike.length && distinctPart(textOf(agent), alike.map(textOf))) || agent.task.title;
  });
}
