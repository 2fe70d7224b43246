// Loads the widget and the viewer when a terminal first has an agent to show.
import { contentText } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AutocompleteProvider } from "@earendil-works/pi-tui";
import { type LetterDetails, MAIL_TYPE, TO_USER_TYPE } from "../core/letters.ts";
import { errorText } from "../core/text.ts";
import { mailCard, toUserCard } from "../tui/cards.ts";
import type { TreeGetter } from "./lifecycle.ts";
import type { Tree } from "./tree.ts";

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

/** Returns what opens the viewer. That does not wait for it to close, since a running command holds back root's mail. */
export function registerScreen(pi: ExtensionAPI, getTree: TreeGetter): (ctx: ExtensionContext) => Promise<void> {
  let opener: Promise<() => void> | undefined;

  function load(tree: Tree): Promise<() => void> {
    return (opener ??= import("./screen-host.ts").then(({ show }) => show(tree)));
  }

  pi.registerMessageRenderer<LetterDetails>(
    MAIL_TYPE,
    ({ content, details }, { expanded }, theme) =>
      details && mailCard({ text: contentText(content), details }, expanded, theme),
  );

  pi.registerEntryRenderer<{ from: string; text: string }>(
    TO_USER_TYPE,
    ({ data }, _options, theme) => data && toUserCard(data, theme),
  );

  pi.on("session_start", async (_event, ctx) => {
    if (ctx.mode !== "tui") return;
    ctx.ui.addAutocompleteProvider(withSubcommands);
    const tree = getTree();
    opener = undefined;
    if (tree.state.agents.size) {
      await load(tree);
      return;
    }
    const stop = tree.subscribe(() => {
      if (!tree.state.agents.size) return;
      stop();
      load(tree).catch((error: unknown) => tree.binding.say(`The agents cannot be shown: ${errorText(error)}`));
    });
    tree.binding.current?.signal.addEventListener("abort", stop);
  });

  return async (ctx) => {
    const tree = getTree();
    if (tree.state.agents.size) (await load(tree))();
    else ctx.ui.notify("No agents yet. Ask the model to delegate, or start one: /agents run <role> <task>", "info");
  };
}
