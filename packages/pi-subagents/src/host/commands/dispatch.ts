// Carries out what the user typed, and shows the outcome in the way that the mode allows.
import { Writable } from "node:stream";
import type { ExtensionContext, InputEvent } from "@earendil-works/pi-coding-agent";
import { errorText, oneLine, plainText } from "../../core/text.ts";
import type { TreeGetter } from "../lifecycle.ts";
import type { Tree } from "../tree.ts";
import { TEXT_ONLY } from "./attachments.ts";
import { clean } from "./clean.ts";
import { SUBCOMMANDS } from "./completion.ts";
import { budget, resume, run, stop, tell } from "./control.ts";
import { doctor } from "./doctor.ts";
import { history, overview, stats } from "./reports.ts";
import { roles } from "./roles.ts";

export { complete } from "./completion.ts";

/** Copied from `ctx` up front, since a reload during the command makes that throw. */
export type Terminal = Pick<ExtensionContext, "mode" | "hasUI" | "ui">;

type Handler = (tree: Tree, args: string, terminal: Terminal) => string | Promise<string>;

const HANDLERS: Record<Exclude<keyof typeof SUBCOMMANDS, "doctor">, Handler> = {
  stop,
  resume,
  run,
  budget,
  stats,
  roles,
  history,
  clean,
};

async function answer({ mode, hasUI, ui }: Terminal, work: (terminal: Terminal) => Promise<string>): Promise<void> {
  try {
    const text = plainText(await work({ mode, hasUI, ui }));
    if (!text) return;
    if (hasUI) ui.notify(text, "info");
    else if (mode === "json") console.error(text);
    // Pi points `process.stdout.write` at stderr to keep logs out of the result. This text is the result.
    else await new Promise((done) => Writable.prototype.write.call(process.stdout, `${text}\n`, "utf8", done));
  } catch (error) {
    const text = plainText(errorText(error));
    if (hasUI) return ui.notify(text, "error");
    console.error(text);
    process.exitCode = 1;
  }
}

export function dispatch(
  line: string,
  ctx: ExtensionContext,
  getTree: TreeGetter,
  openViewer: (ctx: ExtensionContext) => Promise<void>,
  attached: Partial<Pick<InputEvent, "text" | "images">> = {},
): Promise<void> {
  const [, word = "", args = ""] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  return answer(ctx, async (terminal) => {
    if (word && !Object.hasOwn(SUBCOMMANDS, word)) {
      const usage = Object.entries(SUBCOMMANDS).map(([name, [takes]]) => `${name} ${takes}`.trim());
      throw new Error(`There is no /agents ${oneLine(word, 40)}. Use /agents alone, or with: ${usage.join(", ")}.`);
    }
    const name = word as keyof typeof SUBCOMMANDS | "";
    if (name && args && !SUBCOMMANDS[name][0]) throw new Error(`/agents ${name} takes no arguments.`);
    if (attached.images?.length) throw new Error(TEXT_ONLY);
    if (attached.text && (name !== "run" || !args)) {
      throw new Error("Only /agents run <role> <task> takes piped text or a file. Nothing was done.");
    }
    if (name === "doctor") return doctor(getTree);
    const tree = getTree();
    await tree.refresh();
    if (name) return HANDLERS[name](tree, [args, attached.text].filter(Boolean).join("\n\n"), terminal);
    if (terminal.mode !== "tui") return overview(tree);
    await openViewer(ctx);
    return "";
  });
}

/** A refused message goes back to the editor and not on to root, for which it was not meant. */
export function address(tree: Tree, ctx: Terminal, input: InputEvent, name: string, text: string): Promise<void> {
  return answer(ctx, async (terminal) => {
    try {
      if (input.images?.length) throw new Error(TEXT_ONLY);
      await tree.refresh();
      return await tell(tree, name, text, terminal);
    } catch (error) {
      terminal.ui.setEditorText([input.text, terminal.ui.getEditorText()].filter(Boolean).join("\n"));
      throw new Error(`Not sent: ${oneLine(input.text, 80)}\n${errorText(error)}`, { cause: error });
    }
  });
}
