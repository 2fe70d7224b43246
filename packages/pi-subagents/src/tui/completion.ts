// `@name` and `/<workflow>` at the start of a prompt. Agents come before Pi's files, and workflows after its commands.
import type { AutocompleteItem, AutocompleteProvider } from "@earendil-works/pi-tui";
import { ROOT } from "../api/paths.ts";
import type { UserControls } from "../api/user.ts";
import type { Views } from "../api/views.ts";
import { plural } from "../base/text.ts";
import { phrase } from "./lines.ts";

const MAX_NAMES = 12;

function mentions(views: Views, typed: string): AutocompleteItem[] {
  const matching = (path: string): boolean => path.includes(`/${typed}`, ROOT.length);
  const items = views.agents({ matching, max: MAX_NAMES }).map(({ address, status, title }) => ({
    value: `@${address}`,
    label: `@${address}`,
    description: `${status} · ${phrase(title)}`,
  }));
  const size = views.tree().atWork;
  if (!size || !"all".startsWith(typed)) return items;
  return [...items, { value: "@all", label: "@all", description: `${plural(size, "agent")} at work` }];
}

function withWorkflows(user: UserControls, typed: string, commands: AutocompleteItem[]): AutocompleteItem[] {
  const items = user
    .roleNames()
    .filter(({ name, isWorkflow, canRun }) => isWorkflow && canRun && name.startsWith(typed))
    .filter(({ name }) => !commands.some(({ value }) => value === name))
    .map(({ name, description }) => ({ value: name, label: phrase(name), description: phrase(description) }));
  // Enter takes the first, and Pi's list has loose matches too.
  const isClose = ({ value }: AutocompleteItem): boolean => value.startsWith(typed);
  return [...commands.filter(isClose), ...items, ...commands.filter((item) => !isClose(item))];
}

export const withMentions = (files: AutocompleteProvider, views: UserControls): AutocompleteProvider => ({
  triggerCharacters: files.triggerCharacters,
  async getSuggestions(lines, line, column, options) {
    const prefix = line ? "" : (lines[0] ?? "").slice(0, column);
    const agents = /^@[\w/]*$/.test(prefix) ? mentions(views, prefix.slice(1).toLowerCase()) : [];
    const found = await files.getSuggestions(lines, line, column, options);
    const commands = /^\/[^\s/]+$/.test(prefix) ? withWorkflows(views, prefix.slice(1), found?.items ?? []) : [];
    if (commands.length > (found?.items.length ?? 0)) return { prefix, items: commands };
    return agents.length ? { prefix, items: [...agents, ...(found?.prefix === prefix ? found.items : [])] } : found;
  },
  applyCompletion: (...args) => files.applyCompletion(...args),
  shouldTriggerFileCompletion: (...args) => files.shouldTriggerFileCompletion?.(...args) ?? true,
});
