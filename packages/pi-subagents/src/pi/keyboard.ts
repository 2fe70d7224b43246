// When a child's dialog may open. It takes the keyboard with its first choice selected, so an Enter meant for a prompt
// or for another dialog could approve a command. It also closes any picker of Pi's.
import type { ExtensionContext, ExtensionUIContext } from "@earendil-works/pi-coding-agent";

const TYPING_PAUSE_MS = 800;
const PROBE = "pi-subagents-focus";

interface Focus {
  /** Only the prompt has `getText`. */
  getFocusedComponent?(): { getText?: unknown; stepsAside?: boolean } | null;
}

/** Pi's `ui_prompt_start` would not do: its own pickers, such as that of /tree, send none. */
function isTaken(ui: ExtensionUIContext): boolean {
  let screen: Focus | undefined;
  // Pi hands its screen only to what makes a component.
  ui.setWidget(PROBE, (tui) => {
    screen = tui as Focus;
    return { render: () => [], invalidate: () => undefined };
  });
  ui.setWidget(PROBE, undefined);
  const focused = screen?.getFocusedComponent?.();
  return Boolean(focused && !focused.getText && !focused.stepsAside);
}

/** Settles after a pause in which no key was pressed and no dialog or picker was open, or when `signal` aborts. */
export function untilKeyboardIsFree({ ui, mode }: ExtensionContext, signal: AbortSignal): Promise<void> | undefined {
  if (mode !== "tui") return undefined;
  return new Promise((resolve) => {
    let wasTaken = isTaken(ui);
    const timer = setTimeout(() => {
      const before = wasTaken;
      wasTaken = isTaken(ui);
      if (before || wasTaken) timer.refresh();
      else end();
    }, TYPING_PAUSE_MS);
    const stopListening = ui.onTerminalInput(() => void timer.refresh());
    function end(): void {
      clearTimeout(timer);
      stopListening();
      signal.removeEventListener("abort", end);
      resolve();
    }
    signal.addEventListener("abort", end);
  });
}
