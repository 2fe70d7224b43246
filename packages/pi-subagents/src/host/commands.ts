// `/agents` and `@name text`. What they do is loaded on first use.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { ROOT } from "../core/paths.ts";
import { commandIn } from "./commands/attachments.ts";
import type { TreeGetter } from "./lifecycle.ts";

/** By exact spelling, unlike a tool's target: `@a.ts` and `@README` are files, even beside agents `a_ts` and `readme`. */
function namesAnAgent(tree: TreeGetter, name: string): boolean {
  try {
    const { agents, byName } = tree().state;
    return name === "all" ? agents.size > 0 : byName.has(name) || agents.has(name) || agents.has(`${ROOT}/${name}`);
  } catch {
    return false;
  }
}

export function registerCommands(
  pi: ExtensionAPI,
  tree: TreeGetter,
  openViewer: (ctx: ExtensionContext) => Promise<void>,
): void {
  // One import for all uses: Pi's loader would hand a half-loaded module to a second one that overlaps it.
  let loading: Promise<typeof import("./commands/dispatch.ts")> | undefined;
  const load = (): NonNullable<typeof loading> => (loading ??= import("./commands/dispatch.ts"));

  pi.registerCommand("agents", {
    description: "See and control the agents",
    getArgumentCompletions: async (typed) => (await load()).complete(typed, tree),
    async handler(line, ctx) {
      isFirstPrompt = false;
      await (await load()).dispatch(line, ctx, tree, openViewer);
    },
  });

  // Only the prompt that Pi makes from its command line can have piped text and files in front of a command.
  let isFirstPrompt = false;
  pi.on("session_start", ({ reason }) => void (isFirstPrompt = reason === "startup"));

  pi.on("input", async (input, ctx) => {
    const command = input.source === "extension" ? undefined : commandIn(input.text, isFirstPrompt);
    isFirstPrompt = false;
    if (command) {
      await (
        await load()
      ).dispatch(command.line, ctx, tree, openViewer, { text: command.attached, images: input.images });
      return { action: "handled" };
    }
    const [, name, text = ""] = /^\s*@(\S+)\s*(.*)$/s.exec(input.text) ?? [];
    if (!name || input.source === "extension" || !namesAnAgent(tree, name)) return { action: "continue" };
    await (await load()).address(tree(), ctx, input, name, text);
    return { action: "handled" };
  });
}
