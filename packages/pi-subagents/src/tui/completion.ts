// `@name` at the start of a prompt. Agents come first in the list, and Pi's files follow.
import type { AutocompleteItem, AutocompleteProvider } from "@earendil-works/pi-tui";
import { nameOf } from "../core/paths.ts";
import { mostRelevant } from "../core/reports.ts";
import type { State } from "../core/state.ts";
import { plural } from "../core/text.ts";
import { phrase, shortPath } from "./lines.ts";

const MAX_NAMES = 12;

/** The shortest way to address an agent. */
export const mentionOf = (state: State, path: string): string =>
  `@${state.byName.get(nameOf(path))?.length === 1 ? nameOf(path) : shortPath(path)}`;

function mentions(state: State, typed: string): AutocompleteItem[] {
  const matches = [...state.agents.values()].filter(({ path }) => path.includes(`/${typed}`, "/root".length));
  const items = mostRelevant(matches, MAX_NAMES).map(({ path, status, task }) => {
    const value = mentionOf(state, path);
    return { value, label: value, description: `${status} · ${phrase(task.title)}` };
  });
  const { size } = state.unfinished;
  if (!size || !"all".startsWith(typed)) return items;
  return [...items, { value: "@all", label: "@all", description: `${plural(size, "agent")} at work` }];
}

export const withMentions = (files: AutocompleteProvider, state: () => State): AutocompleteProvider => ({
  triggerCharacters: files.triggerCharacters,
  async getSuggestions(lines, line, column, options) {
    const prefix = line ? "" : (lines[0] ?? "").slice(0, column);
    const agents = /^@[\w/]*$/.test(prefix) ? mentions(state(), prefix.slice(1).toLowerCase()) : [];
    const found = await files.getSuggestions(lines, line, column, options);
    return agents.length ? { prefix, items: [...agents, ...(found?.prefix === prefix ? found.items : [])] } : found;
  },
  applyCompletion: (...args) => files.applyCompletion(...args),
  shouldTriggerFileCompletion: (...args) => files.shouldTriggerFileCompletion?.(...args) ?? true,
});
