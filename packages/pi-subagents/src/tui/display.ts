// Puts the widget, the viewer, the completion and their keys into Pi's terminal interface.
import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { isKeyRelease, isKeyRepeat, matchesKey, type TUI } from "@earendil-works/pi-tui";
import { errorText, plainText } from "../core/text.ts";
import { withMentions } from "./completion.ts";
import type { Host } from "./host.ts";
import { drawn } from "./lines.ts";
import { acceptOffer, hasOffer, OFFER_KEY } from "./offer.ts";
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
export function display(host: Host, ui: ExtensionUIContext, signal: AbortSignal): () => void {
  let tui: TUI | undefined;
  let viewer: Viewer | undefined;
  let timer: NodeJS.Timeout | undefined;
  const widget = drawn((width) => drawWidget(host.look(), ui.theme, width));
  const complain = (error: unknown): void => ui.notify(plainText(errorText(error)), "error");

  function schedule(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      widget.invalidate();
      viewer?.refresh();
      tui?.requestRender();
      const { state, fault } = host.look();
      if (state.counts.running && !fault) schedule();
    }, FRAME_MS).unref();
  }

  function open(): void {
    if (viewer) return;
    ui.custom<void>((screen, theme, _keys, done) => (viewer = new Viewer(host, screen, theme, done)), {
      overlay: true,
      overlayOptions: { width: "100%", anchor: "top-left" },
    })
      .catch(complain)
      .finally(() => (viewer = undefined));
  }

  ui.setWidget("pi-subagents", (screen) => {
    tui = screen;
    return widget;
  });
  ui.addAutocompleteProvider((files) => withMentions(files, () => host.look().state));
  const stopListening = ui.onTerminalInput((data) => {
    if (isKeyRelease(data) || isKeyRepeat(data)) return undefined;
    // A prompt from the history is never empty, so Down still browses it.
    if (matchesKey(data, "down") && promptText(tui) === "") open();
    else if (matchesKey(data, OFFER_KEY) && promptText(tui) !== undefined && hasOffer(host.look())) {
      acceptOffer(host).catch(complain);
    } else return undefined;
    return { consume: true };
  });
  const unsubscribe = host.subscribe(schedule);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    unsubscribe();
    stopListening();
  });
  schedule();
  return open;
}
