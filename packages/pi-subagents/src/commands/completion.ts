import type { AutocompleteItem } from "@earendil-works/pi-tui";
import { shortPath } from "../api/paths.ts";
import type { Connection, UserControls } from "../api/user.ts";
import type { AgentView } from "../api/views.ts";
import { oneLine } from "../base/text.ts";
import { RUN_FLAGS } from "./run-line.ts";

const MAX_CHOICES = 50;
const FLAGS = String.raw`(?:--(?:worktree|json)\s+|--(?:model|machine|check|budget)[= ](?:"[^"]*"|'[^']*'|[^\s"']+)\s+)*`;
const FLAG_BEING_TYPED = new RegExp(String.raw`^(\s*run\s+${FLAGS}(?:[^\s-]\S*\s+${FLAGS})?)(--[a-z]*)$`);

type Choice = [word: string, description: string];

export const SUBCOMMANDS = {
  stop: ["<name|all>", "Stop agents, keeping their history"],
  resume: ["<name|all> [model]", "Continue stopped agents"],
  run: ["<role> [flags] <task>", "Start an agent yourself"],
  detach: ["", "Quit Pi, and leave the agents at work"],
  undo: ["<name>", "Take an agent's changes out of your files"],
  budget: ["[limit]", "Show or set the agents' budget"],
  stats: ["", "Time and cost of each agent"],
  roles: ["[name]", "Each role's file, model, tools and notes"],
  new: ["<name>", "Write a file for a new role"],
  history: ["", "Agents of this workspace's sessions"],
  export: ["[name] [file]", "Write the agents' work as one HTML page"],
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
  if (subcommand === "undo")
    return agents(({ worktree, changedFiles, isUndone }) => worktree?.canUndo ?? (changedFiles > 0 && !isUndone)).slice(
      0,
      -1,
    );
  if (subcommand === "export") return agents(() => true);
  if (subcommand === "budget") return ["50", "20m tokens", "off"].map((limit) => [limit, ""]);
  if (subcommand !== "run" && subcommand !== "roles") return [];
  const roles = user.roleNames().filter(({ canRun }) => canRun || subcommand === "roles");
  return roles.map(({ name, description }) => [name, description]);
}

/** The flags of `run`, where one is being typed: before or right after the role, or after another flag. */
function completeFlag(typed: string): AutocompleteItem[] | null {
  const [, before, start = ""] = FLAG_BEING_TYPED.exec(typed) ?? [];
  if (!before || Object.hasOwn(RUN_FLAGS, start)) return null;
  const items = Object.entries(RUN_FLAGS)
    .filter(([flag]) => flag.startsWith(start))
    .map(([flag, words]) => ({ value: `${before}${flag} `, label: flag, description: words.join(" ").trim() }));
  return items.length ? items : null;
}

/** Pi replaces all the arguments with the chosen value. */
export function complete(typed: string, connection: Pick<Connection, "user">): AutocompleteItem[] | null {
  if (FLAG_BEING_TYPED.test(typed)) return completeFlag(typed);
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
