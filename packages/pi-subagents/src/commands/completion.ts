import type { AutocompleteItem } from "@earendil-works/pi-tui";
import { shortPath } from "../api/paths.ts";
import type { Connection, UserControls } from "../api/user.ts";
import type { AgentView } from "../api/views.ts";
import { oneLine } from "../base/text.ts";

const MAX_CHOICES = 50;

type Choice = [word: string, description: string];

export const SUBCOMMANDS = {
  stop: ["<name|all>", "Stop agents, keeping their history"],
  resume: ["<name|all> [model]", "Continue stopped agents"],
  run: ["<role> <task>", "Start an agent yourself"],
  undo: ["<name>", "Take an agent's applied changes out of your files"],
  budget: ["[limit]", "Show or set the agents' budget"],
  stats: ["", "Time and cost of each agent"],
  roles: ["[name]", "Each role's file, model, tools and notes"],
  new: ["<name>", "Write a file for a new role"],
  history: ["", "Agents of this workspace's sessions"],
  doctor: ["", "Check the setup"],
  clean: ["[days]", "Remove old history and leftover worktrees"],
} as const;

function choicesFor(subcommand: string, user: UserControls): Choice[] {
  const agents = (wanted: (agent: AgentView) => boolean): Choice[] => [
    ...user
      .agents()
      .filter(wanted)
      .map(({ path, title }): Choice => [shortPath(path), title]),
    ["all", ""],
  ];
  if (subcommand === "stop") return agents(({ isAtWork }) => isAtWork);
  if (subcommand === "resume") return agents(({ canContinue }) => canContinue);
  if (subcommand === "undo") return agents(({ worktree }) => Boolean(worktree?.canUndo)).slice(0, -1);
  if (subcommand === "budget") return ["50", "20m tokens", "off"].map((limit) => [limit, ""]);
  if (subcommand !== "run" && subcommand !== "roles") return [];
  const roles = user.roleNames().filter(({ canRun }) => canRun || subcommand === "roles");
  return roles.map(({ name, description }) => [name, description]);
}

/** Pi replaces all the arguments with the chosen value. */
export function complete(typed: string, connection: Pick<Connection, "user">): AutocompleteItem[] | null {
  const [, subcommand, start = ""] = /^\s*(?:(\S+)\s+)?(.*)$/s.exec(typed.toLowerCase()) ?? [];
  let choices: Choice[];
  try {
    choices = subcommand
      ? choicesFor(subcommand, connection.user())
      : Object.entries(SUBCOMMANDS).map(([name, words]) => [name, words.join(" ")]);
  } catch {
    return null;
  }
  // While a list is open Enter picks from it, which would change a finished word, or a limit of 5 into 50.
  if (/^\d+$/.test(start) || choices.some(([word]) => word.toLowerCase() === start)) return null;
  const needsMore = (usage: string): boolean => (subcommand ? subcommand === "run" : usage.startsWith("<"));
  const items = choices
    .filter(([word]) => `/${word.toLowerCase()}`.includes(`/${start}`))
    .slice(0, MAX_CHOICES)
    .map(([word, description]) => ({
      value: (subcommand ? `${subcommand} ${word}` : word) + (needsMore(description) ? " " : ""),
      label: oneLine(word, 80),
      description: oneLine(description, 80),
    }));
  return items.length ? items : null;
}
