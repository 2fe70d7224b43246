// Children's dialogs, shown in root's UI one at a time, so that a key meant for one never answers another.
import {
  type ExtensionContext,
  ExtensionEditorComponent,
  type ExtensionUIContext,
  type SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { truncateToWidth } from "@earendil-works/pi-tui";
import { plainText } from "../base/text.ts";
import type { Dialog } from "../kernel/channel.ts";
import type { Root } from "../kernel/ports.ts";
import type { Binding } from "./binding.ts";

const TYPING_PAUSE_MS = 800;
const PROBE = "pi-subagents-focus";

type Show<Answer> = (ctx: ExtensionContext, signal: AbortSignal) => Promise<Answer>;

const aborted = (signal: AbortSignal): Promise<undefined> =>
  new Promise((resolve) =>
    signal.aborted ? resolve(undefined) : signal.addEventListener("abort", () => resolve(undefined)),
  );

function show(path: string, dialog: Dialog, settings: SettingsManager): Show<string | boolean | undefined> {
  const title = `${path} asks: ${plainText(dialog.title)}`;
  return async ({ ui, mode }, signal) => {
    const options = { signal, timeout: dialog.timeout };
    if (dialog.method === "confirm") return ui.confirm(title, plainText(dialog.message), options);
    if (dialog.method !== "select") {
      const text = dialog.text && plainText(dialog.text);
      if (dialog.method === "input") return ui.input(title, text, options);
      if (mode !== "tui") return ui.editor(title, text);
      // Pi's own `editor` takes no signal, and would stay open after its agent has stopped.
      return ui.custom<string | undefined>(
        (tui, _theme, keys, done) => {
          void aborted(signal).then(done);
          const external = settings.getExternalEditorCommand();
          return new ExtensionEditorComponent(tui, keys, title, text, done, () => done(undefined), undefined, external);
        },
        { blocked: { kind: "question", message: title } },
      );
    }
    const labels = dialog.options.map(plainText);
    const chosen = await ui.select(title, labels, options);
    return chosen === undefined ? undefined : dialog.options[labels.indexOf(chosen)];
  };
}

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

/**
 * Settles after a pause in which no key was pressed and no dialog or picker was open, or when `signal` aborts. A dialog
 * takes the keyboard with its first choice selected, so an Enter meant for something else could approve a command. It
 * also closes any picker of Pi's.
 */
function untilKeyboardIsFree({ ui, mode }: ExtensionContext, signal: AbortSignal): Promise<void> | undefined {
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

export class Dialogs {
  readonly #binding: Binding;
  readonly #settings: () => SettingsManager;
  readonly #isUserAway: boolean;
  #last: Promise<unknown> = Promise.resolve();

  constructor(binding: Binding, settings: () => SettingsManager, isUserAway: boolean) {
    this.#isUserAway = isUserAway;
    this.#settings = settings;
    this.#binding = binding;
  }

  ask: Root["ask"] = async (path, dialog, signal) => {
    if (this.#binding.current?.ctx.hasUI === false && !this.#isUserAway) return "nobody";
    return { answer: await this.#enqueue(show(path, dialog, this.#settings()), signal) };
  };

  /** For an extension's own component, which only an in-process child can hand over. `count` hears it come and go. */
  custom(path: string, signal: AbortSignal, count: (change: number) => void): ExtensionUIContext["custom"] {
    return <T>(...[factory, options]: Parameters<ExtensionUIContext["custom"]>) => {
      count(1);
      return this.#enqueue(
        ({ ui }, dismissed) =>
          ui.custom<T | undefined>(async (tui, theme, keys, done) => {
            void aborted(dismissed).then(done);
            const component = await factory(tui, theme, keys, done as (result: unknown) => void);
            const render = component.render.bind(component);
            component.render = (width) => [
              truncateToWidth(theme.fg("accent", `${path} asks:`), width),
              ...render(width),
            ];
            return component;
          }, options),
        signal,
      ).finally(() => count(-1)) as Promise<T>;
    };
  }

  /** A reload takes the open dialog away without an answer, so it is then shown again. */
  #enqueue<Answer>(open: Show<Answer>, signal: AbortSignal): Promise<Answer | undefined> {
    // The agent is stopped until the user is back.
    if (this.#isUserAway) return aborted(signal);
    const turn = this.#last.then(async () => {
      while (!signal.aborted) {
        const bound = await this.#binding.ready();
        const over = AbortSignal.any([signal, bound.signal]);
        if (!over.aborted) await untilKeyboardIsFree(bound.ctx, over);
        if (over.aborted) continue;
        const answer = await Promise.race([open(bound.ctx, over).catch(() => undefined), aborted(over)]);
        if (!bound.signal.aborted) return answer;
      }
      return undefined;
    });
    this.#last = turn;
    return Promise.race([turn, aborted(signal)]);
  }
}
