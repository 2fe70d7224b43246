// Puts the widget, the viewer, the completion and their keys into Pi's terminal interface.
import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { isKeyRelease, isKeyRepeat, matchesKey, type TUI } from "@earendil-works/pi-tui";
import { errorText, plainText } from "../base/text.ts";
import { withMentions } from "./completion.ts";
import { drawn, type Screen } from "./lines.ts";
import { acceptOffer, OFFER_KEY } from "./offer.ts";
import { FRAME_MS } from "./rows.ts";
import { Viewer } from "./viewer.ts";
import { drawWidget } from "./widget.ts";

interface Focus {
  getFocusedComponent?(): { getText?(): string; isShowingAutocomplete?(): boolean } | null;
}

/** The prompt's text, if keys go to the prompt now and not to a dialog, a selector or a list of completions. */
function promptText(tui: TUI | undefined): string | undefined {
  const focused = (tui as Focus | undefined)?.getFocusedComponent?.();
  return focused?.isShowingAutocomplete?.() ? undefined : focused?.getText?.();
}

/** Shows a tree that has agents, until `signal` aborts. Returns what opens the viewer. */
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
      const { counts, readOnlyReason, isElsewhere } = user.tree();
      if (counts.running && (!readOnlyReason || isElsewhere)) schedule();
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
