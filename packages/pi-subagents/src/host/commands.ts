// `/agents`. What it does is loaded on first use.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { TreeGetter } from "./lifecycle.ts";

export function registerCommands(
  pi: ExtensionAPI,
  tree: TreeGetter,
  openViewer: (ctx: ExtensionContext) => Promise<void>,
): void {
  pi.registerCommand("agents", {
    description: "See and control the agents",
    handler: async (args, ctx) => (await import("./commands/dispatch.ts")).dispatch(args, ctx, tree, openViewer),
  });
}
