// `@name` at the start of a prompt. Agents come first in the list, and Pi's files follow.
import type { AutocompleteItem, AutocompleteProvider } from "@earendil-works/pi-tui";
import { ROOT } from "../api/paths.ts";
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

export const withMentions = (files: AutocompleteProvider, views: Views): AutocompleteProvider => ({
  triggerCharacters: files.triggerCharacters,
  async getSuggestions(lines, line, column, options) {
    const prefix = line ? "" : (lines[0] ?? "").slice(0, column);
    const agents = /^@[\w/]*$/.test(prefix) ? mentions(views, prefix.slice(1).toLowerCase()) : [];
    const found = await files.getSuggestions(lines, line, column, options);
    return agents.length ? { prefix, items: [...agents, ...(found?.prefix === prefix ? found.items : [])] } : found;
  },
  applyCompletion: (...args) => files.applyCompletion(...args),
  shouldTriggerFileCompletion: (...args) => files.shouldTriggerFileCompletion?.(...args) ?? true,
});
