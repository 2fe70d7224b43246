import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { errorText, plainText } from "../../core/text.ts";
import type { TreeGetter } from "../lifecycle.ts";
import { budget, resume, stop } from "./control.ts";

export async function dispatch(
  line: string,
  ctx: ExtensionContext,
  getTree: TreeGetter,
  openViewer: (ctx: ExtensionContext) => Promise<void>,
): Promise<void> {
  const [, name = "", args = ""] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  try {
    const tree = getTree();
    await tree.refresh();
    if (!name) return await openViewer(ctx);
    const run = new Map(Object.entries({ stop, resume, budget })).get(name);
    if (!run) throw new Error("Use /agents stop, resume or budget.");
    ctx.ui.notify(plainText(await run(tree, args)), "info");
  } catch (error) {
    ctx.ui.notify(plainText(errorText(error)), "error");
  }
}
