// Puts the agents into Pi's terminal interface: the widget, the keys, and the completion of `@name` and `/<workflow>`.
import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import {
  type AutocompleteItem,
  type AutocompleteProvider,
  isKeyRelease,
  isKeyRepeat,
  matchesKey,
  type TUI,
} from "@earendil-works/pi-tui";
import { ROOT } from "../api/paths.ts";
import type { UserControls } from "../api/user.ts";
import type { Views } from "../api/views.ts";
import { errorText, plainText, plural } from "../base/text.ts";
import { drawn, phrase, type Screen } from "./lines.ts";
import { acceptOffer, drawWidget, FRAME_MS, isLive, OFFER_KEY } from "./tree.ts";
import { Viewer } from "./viewer.ts";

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
  // Enter takes the first item, so Pi's loose matches go after the workflows.
  const isClose = ({ value }: AutocompleteItem): boolean => value.startsWith(typed);
  return [...commands.filter(isClose), ...items, ...commands.filter((item) => !isClose(item))];
}

/** Completes the start of a prompt. Agents come before Pi's files, and workflows after its commands. */
export const withMentions = (files: AutocompleteProvider, user: UserControls): AutocompleteProvider => ({
  triggerCharacters: files.triggerCharacters,
  async getSuggestions(lines, line, column, options) {
    const prefix = line ? "" : (lines[0] ?? "").slice(0, column);
    const agents = /^@[\w/]*$/.test(prefix) ? mentions(user, prefix.slice(1).toLowerCase()) : [];
    const found = await files.getSuggestions(lines, line, column, options);
    const commands = /^\/[^\s/]+$/.test(prefix) ? withWorkflows(user, prefix.slice(1), found?.items ?? []) : [];
    if (commands.length > (found?.items.length ?? 0)) return { prefix, items: commands };
    return agents.length ? { prefix, items: [...agents, ...(found?.prefix === prefix ? found.items : [])] } : found;
  },
  applyCompletion: (...args) => files.applyCompletion(...args),
  shouldTriggerFileCompletion: (...args) => files.shouldTriggerFileCompletion?.(...args) ?? true,
});

interface Focus {
  getFocusedComponent?(): { getText?(): string; isShowingAutocomplete?(): boolean } | null;
}

/** The prompt's text, if keys go to the prompt now and not to a dialog, a selector or a list of completions. */
function promptText(tui: TUI | undefined): string | undefined {
  const focused = (tui as Focus | undefined)?.getFocusedComponent?.();
  return focused?.isShowingAutocomplete?.() ? undefined : focused?.getText?.();
}

/** Shows a tree that has agents, until `signal` aborts. Returns a function that opens the viewer. */
export function display(screen: Screen, ui: ExtensionUIContext, signal: AbortSignal): () => void {
  const { user } = screen;
  let tui: TUI | undefined;
  let viewer: Viewer | undefined;
  let timer: NodeJS.Timeout | undefined;
  const widget = drawn((width) => drawWidget(user, ui.theme, width));
  const complain = (error: unknown): void => ui.notify(plainText(errorText(error)), "error");

  function schedule(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      widget.invalidate();
      viewer?.refresh();
      tui?.requestRender();
      const tree = user.tree();
      if (tree.counts.running && isLive(tree)) schedule();
    }, FRAME_MS).unref();
  }

  function open(): void {
    if (viewer) return;
    ui.custom<void>((terminal, theme, _keys, done) => (viewer = new Viewer(screen, terminal, theme, done)), {
      overlay: true,
      overlayOptions: { width: "100%", anchor: "top-left" },
    })
      .catch(complain)
      .finally(() => (viewer = undefined));
  }

  ui.setWidget("pi-subagents", (terminal) => {
    tui = terminal;
    return widget;
  });
  ui.addAutocompleteProvider((files) => withMentions(files, user));
  const stopListening = ui.onTerminalInput((data) => {
    if (isKeyRelease(data) || isKeyRepeat(data)) return undefined;
    // `registerShortcut` would take ctrl+r for good, and warn at every start that Pi's session list uses it too.
    const offer = matchesKey(data, OFFER_KEY) && promptText(tui) !== undefined && user.attention(0).offer;
    // A prompt from the history is never empty, so Down still browses it.
    if (matchesKey(data, "down") && promptText(tui) === "") open();
    else if (offer) acceptOffer(user, offer).catch(complain);
    else return undefined;
    return { consume: true };
  });
  const unsubscribe = user.onChange(schedule);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    unsubscribe();
    stopListening();
  });
  schedule();
  return open;
}
