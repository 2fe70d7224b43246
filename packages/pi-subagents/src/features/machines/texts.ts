// What a model is told about other machines.

/** For the system prompt. */
export const describeMachine = (name: string): string =>
  `Your shell commands run on another machine, ${name}, one at a time. Your copy's files are sent there before each command and its changes come back after it, so use your file tools and your copy's paths as usual. Files that git ignores, such as dependencies and build output, and files outside your copy stay on the side that made them: read those that a command made with the shell. They are gone when your task ends. Git there has no history before the current commit. Only your files are applied, so leave your work in them, and not in a stash or on another branch.`;

export const connectionLost = (name: string, why: string): string =>
  `This command failed on the machine ${name}: ${why}. What it changed there is lost, and your copy is as it was. Your next command gets a new placement with all your files.`;

export const FULL_OUTPUT_IS_HERE = "The file with the full output is not on the machine. Open it with the read tool.";

export const mayBeOnlyThere = (name: string): string =>
  `If a command made it, and git ignores it or it is outside your copy, it is only on ${name}. Use the shell for it.`;

export const placedAnew = (name: string): string =>
  `This ran in a new placement on ${name}. It has your files, but no ignored file or process from an earlier one.`;
