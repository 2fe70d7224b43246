// The table of subcommands: completes a line for `/agents` as it is typed, and hands it to the right one.
import type { ExtensionContext, InputEvent } from "@earendil-works/pi-coding-agent";
import type { AutocompleteItem } from "@earendil-works/pi-tui";
import { shortPath } from "../api/paths.ts";
import { TEXT_ONLY } from "../api/refusal.ts";
import type { Connection, UserControls } from "../api/user.ts";
import type { AgentView } from "../api/views.ts";
import { errorText, oneLine } from "../base/text.ts";
import { clean } from "./clean.ts";
import { budget, newRole, resume, stop, tell, undo } from "./control.ts";
import { exportPage } from "./export.ts";
import { doctor, history, overview, roles, stats } from "./reports.ts";
import { type Attachments, run, RUN_FLAGS } from "./run.ts";
import { answer, type Terminal } from "./terminal.ts";

const MAX_CHOICES = 50;
const FLAGS = String.raw`(?:--(?:worktree|json)\s+|--(?:model|machine|check|budget)[= ](?:"[^"]*"|'[^']*'|[^\s"']+)\s+)*`;
/** A flag of `run` can stand before or right after the role, or after another flag. */
const FLAG_BEING_TYPED = new RegExp(String.raw`^(\s*run\s+${FLAGS}(?:[^\s-]\S*\s+${FLAGS})?)(--[a-z]*)$`);

type Choice = [word: string, description: string];

/** For each subcommand, its arguments and what it does. */
const SUBCOMMANDS = {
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
  const agents = (wanted: (agent: AgentView) => boolean): Choice[] =>
    user
      .agents()
      .filter(wanted)
      .map(({ path, title }) => [shortPath(path), title]);
  const all: Choice = ["all", ""];
  if (subcommand === "stop") return [...agents(({ isAtWork }) => isAtWork), all];
  if (subcommand === "resume") return [...agents(({ canContinue }) => canContinue), all];
  if (subcommand === "undo")
    return agents(({ worktree, changedFiles, isUndone }) => worktree?.canUndo ?? (changedFiles > 0 && !isUndone));
  if (subcommand === "export") return [...agents(() => true), all];
  if (subcommand === "budget") return ["50", "20m tokens", "off"].map((limit) => [limit, ""]);
  if (subcommand !== "run" && subcommand !== "roles") return [];
  const roles = user.roleNames().filter(({ canRun }) => canRun || subcommand === "roles");
  return roles.map(({ name, description }) => [name, description]);
}

function completeFlag(before: string, start: string): AutocompleteItem[] | null {
  if (Object.hasOwn(RUN_FLAGS, start)) return null;
  const items = Object.entries(RUN_FLAGS)
    .filter(([flag]) => flag.startsWith(start))
    .map(([flag, words]) => ({ value: `${before}${flag} `, label: flag, description: words.join(" ").trim() }));
  return items.length ? items : null;
}

/**
 * The completions for what follows `/agents`. Each value is a whole line, since Pi replaces all the arguments with it.
 */
export function complete(typed: string, connection: Pick<Connection, "user">): AutocompleteItem[] | null {
  const [, beforeFlag, flag] = FLAG_BEING_TYPED.exec(typed) ?? [];
  if (beforeFlag && flag) return completeFlag(beforeFlag, flag);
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

type Handler = (user: UserControls, args: string, terminal: Terminal) => string | Promise<string>;

const HANDLERS: Record<Exclude<keyof typeof SUBCOMMANDS, "detach" | "doctor" | "resume" | "run">, Handler> = {
  stop,
  undo,
  budget,
  stats,
  roles,
  new: newRole,
  history,
  export: exportPage,
  clean,
};

export function dispatch(
  line: string,
  ctx: ExtensionContext,
  connection: Connection,
  openViewer: (ctx: ExtensionContext) => Promise<void>,
  attached: Attachments = {},
): Promise<void> {
  const [, word = "", args = ""] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  return answer(ctx, connection, async (terminal) => {
    if (word && !Object.hasOwn(SUBCOMMANDS, word)) {
      const usage = Object.entries(SUBCOMMANDS).map(([name, [takes]]) => `${name} ${takes}`.trim());
      throw new Error(`There is no /agents ${oneLine(word, 40)}. Use /agents alone, or with: ${usage.join(", ")}.`);
    }
    const name = word as keyof typeof SUBCOMMANDS | "";
    if (name && args && !SUBCOMMANDS[name][0]) throw new Error(`/agents ${name} takes no arguments.`);
    if (name !== "doctor" && name !== "run") await connection.detaching().awaitArrival();
    if (name === "run") return run(connection, args, attached, terminal);
    if (attached.images?.length) throw new Error(TEXT_ONLY);
    if (attached.text) throw new Error("Only /agents run <role> <task> takes piped text or a file. Nothing was done.");
    if (name === "doctor") return doctor(await connection.checkup());
    const user = connection.user();
    await user.refresh();
    const detaching = connection.detaching();
    if (name === "detach") return detaching.detach();
    if (name === "resume") return resume(user, args, terminal, () => detaching.takeBack());
    const stoppedElsewhere = name === "stop" && (await detaching.stop(args));
    if (stoppedElsewhere) return stoppedElsewhere;
    if (name) return HANDLERS[name](user, args, terminal);
    if (terminal.mode !== "tui") return overview(user);
    await openViewer(ctx);
    return "";
  });
}

/** Sends `@name text` to the agent. A refused message goes back to the editor, and not on to root. */
export function address(
  connection: Connection,
  ctx: ExtensionContext,
  input: InputEvent,
  name: string,
  text: string,
): Promise<void> {
  return answer(ctx, connection, async (terminal) => {
    try {
      if (input.images?.length) throw new Error(TEXT_ONLY);
      await connection.detaching().awaitArrival();
      await connection.user().refresh();
      return await tell(connection.user(), name, text, terminal);
    } catch (error) {
      terminal.ui.setEditorText([input.text, terminal.ui.getEditorText()].filter(Boolean).join("\n"));
      throw new Error(`Not sent: ${oneLine(input.text, 80)}\n${errorText(error)}`, { cause: error });
    }
  });
}
