// What comes with an `/agents` command besides its words. Pi would drop images, and would put piped text and `@file`s in
// front of the command, which then goes to root's model as a prompt.
import { type InputEvent, parseArgs } from "@earendil-works/pi-coding-agent";
import type { UserControls } from "../api/user.ts";

export type Attachments = Partial<Pick<InputEvent, "text" | "images">>;

export const namesWorkflow = (user: UserControls, name: string): boolean =>
  user.roleNames().some((role) => role.isWorkflow && role.name.toLowerCase() === name.toLowerCase());

/** The line for `/agents` that a prompt stands for. `/<workflow> …` is short for `/agents run <workflow> …`. */
function lineOf(prompt: string, isWorkflow: (name: string) => boolean): string | undefined {
  const [, name, rest = ""] = /^\/(\S+)\s?(.*)$/s.exec(prompt) ?? [];
  if (name === "agents") return rest;
  return name && isWorkflow(name) ? `run ${name} ${rest}` : undefined;
}

/** Splits a prompt that is one of our commands, and may have something in front of it. */
export function commandIn(
  prompt: string,
  isFirstPrompt: boolean,
  isWorkflow: (name: string) => boolean,
): { line: string; attached: string } | undefined {
  const [first = ""] = isFirstPrompt ? parseArgs(process.argv.slice(2)).messages : [];
  const command = lineOf(first, isWorkflow) !== undefined && prompt.endsWith(first) ? first : prompt;
  const line = lineOf(command, isWorkflow);
  return line === undefined ? undefined : { line, attached: prompt.slice(0, -command.length).trim() };
}
