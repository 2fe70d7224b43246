// What comes with an `/agents` command besides its words. Pi would drop images, and would put piped text and `@file`s in
// front of the command, which then goes to root's model as a prompt.
import { type InputEvent, parseArgs } from "@earendil-works/pi-coding-agent";

export type Attached = Partial<Pick<InputEvent, "text" | "images">>;

const COMMAND = /^\/agents(\s|$)/;

/** Splits a prompt that is an `/agents` command with something in front of it, or with a line break after its name. */
export function commandIn(prompt: string, isFirstPrompt: boolean): { line: string; attached: string } | undefined {
  const [first = ""] = isFirstPrompt ? parseArgs(process.argv.slice(2)).messages : [];
  const command = COMMAND.test(first) && prompt.endsWith(first) ? first : prompt;
  if (!COMMAND.test(command)) return undefined;
  return { line: command.replace(COMMAND, ""), attached: prompt.slice(0, -command.length).trim() };
}
