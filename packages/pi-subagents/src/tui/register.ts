// Registers the cards with Pi, and loads the widget and the viewer when a terminal first has an agent to show.
import { contentText } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AutocompleteProvider } from "@earendil-works/pi-tui";
import { MAIL_TYPE, TO_USER_TYPE } from "../api/names.ts";
import type { Connection } from "../api/user.ts";
import { lazy } from "../base/lazy.ts";
import { errorText } from "../base/text.ts";
import { mailCard, toUserCard } from "./cards.ts";

const loadDisplay = lazy(() => import("./display.ts"));

/** Pi's Tab lists files after any command, even where `/agents` takes a subcommand or a name. */
const withSubcommands = (rest: AutocompleteProvider): AutocompleteProvider => ({
  triggerCharacters: rest.triggerCharacters,
  getSuggestions(lines, line, column, options) {
    const isOurs = !line && /^\/agents +(\S+ +)?\S*$/.test(lines[0]?.slice(0, column) ?? "");
    return rest.getSuggestions(lines, line, column, isOurs ? { ...options, force: false } : options);
  },
  applyCompletion: (...args) => rest.applyCompletion(...args),
  shouldTriggerFileCompletion: (...args) => rest.shouldTriggerFileCompletion?.(...args) ?? true,
});

/**
 * Returns a function that opens the viewer. It does not wait for the viewer to close, since root gets no mail while a
 * command runs.
 */
export function registerScreen(pi: ExtensionAPI, connection: Connection): (ctx: ExtensionContext) => Promise<void> {
  let shown = new AbortController();
  let opener: Promise<() => void> | undefined;

  function load({ ui, cwd }: ExtensionContext): Promise<() => void> {
    const { signal } = shown;
    const screen = { user: connection.user(), cwd, renderers: (tool: string) => connection.toolDefinition(tool) };
    return (opener ??= loadDisplay().then(({ display }) => (signal.aborted ? () => {} : display(screen, ui, signal))));
  }

  pi.registerMessageRenderer<object>(
    MAIL_TYPE,
    ({ content, details }, { expanded }, theme) =>
      details && mailCard(connection.mailIn(contentText(content), details), expanded, theme),
  );

  pi.registerEntryRenderer<{ from: string; text: string }>(
    TO_USER_TYPE,
    ({ data }, _options, theme) => data && toUserCard(data, theme),
  );

  pi.on("session_start", async (_event, ctx) => {
    if (ctx.mode !== "tui") return;
    ctx.ui.addAutocompleteProvider(withSubcommands);
    [shown, opener] = [new AbortController(), undefined];
    const user = connection.user();
    if (user.tree().size) {
      await load(ctx);
      return;
    }
    const stop = user.onChange(() => {
      if (!user.tree().size) return;
      stop();
      load(ctx).catch((error: unknown) => ctx.ui.notify(`The agents cannot be shown: ${errorText(error)}`, "warning"));
    });
    shown.signal.addEventListener("abort", stop);
  });
  pi.on("session_shutdown", () => shown.abort());

  return async (ctx) => {
    if (connection.user().tree().size) (await load(ctx))();
    else ctx.ui.notify("No agents yet. Ask the model to delegate, or start one: /agents run <role> <task>", "info");
  };
}
