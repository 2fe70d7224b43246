import type { AutocompleteItem } from "@earendil-works/pi-tui";
import { ROOT } from "../../core/paths.ts";
import { type Agent, canContinue, isUnfinished } from "../../core/state.ts";
import { oneLine } from "../../core/text.ts";
import type { TreeGetter } from "../lifecycle.ts";

const MAX_CHOICES = 50;

type Choice = [word: string, description: string];

export const SUBCOMMANDS = {
  stop: ["<name|all>", "Stop agents, keeping their history"],
  resume: ["<name|all>", "Continue stopped agents"],
  run: ["<role> <task>", "Start an agent yourself"],
  budget: ["[limit]", "Show or set the agents' budget"],
  stats: ["", "Time and cost of each agent"],
  roles: ["[name]", "Each role's file, model and tools"],
  history: ["", "Agents of this workspace's sessions"],
  doctor: ["", "Check the setup"],
  clean: ["[days]", "Remove old history and leftover worktrees"],
} as const;

/** A path as the user types it. */
export const shortPath = ({ path }: Agent): string => path.slice(ROOT.length + 1);

function choicesFor(subcommand: string, tree: TreeGetter): Choice[] {
  const agents = (wanted: (agent: Agent) => boolean): Choice[] => [
    ...[...tree().state.agents.values()].filter(wanted).map((agent): Choice => [shortPath(agent), agent.task.title]),
    ["all", ""],
  ];
  if (subcommand === "stop") return agents(({ status }) => isUnfinished(status));
  if (subcommand === "resume") return agents(canContinue);
  if (subcommand === "budget") return ["50", "20m tokens", "off"].map((limit) => [limit, ""]);
  if (subcommand !== "run" && subcommand !== "roles") return [];
  const roles = [...tree().config.roles.values()].filter(({ refusal }) => !refusal || subcommand === "roles");
  return roles.map(({ name, description }) => [name, description]);
}

/** Pi replaces all the arguments with the chosen value. */
export function complete(typed: string, tree: TreeGetter): AutocompleteItem[] | null {
  const [, subcommand, start = ""] = /^\s*(?:(\S+)\s+)?(.*)$/s.exec(typed.toLowerCase()) ?? [];
  let choices: Choice[];
  try {
    choices = subcommand
      ? choicesFor(subcommand, tree)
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
