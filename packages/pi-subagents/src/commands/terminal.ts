// Shows the outcome of a command in the way that the mode allows.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Connection } from "../api/user.ts";
import { errorText, plainText } from "../base/text.ts";
import { print } from "./stdout.ts";

/** Copied from `ctx` up front, since a reload during the command makes that throw. */
export type Terminal = Pick<ExtensionContext, "mode" | "hasUI" | "ui" | "cwd"> & Pick<Connection, "untilAllDone">;

export async function answer(
  { mode, hasUI, ui, cwd }: ExtensionContext,
  connection: Connection,
  work: (terminal: Terminal) => Promise<string>,
): Promise<void> {
  try {
    const text = plainText(await work({ mode, hasUI, ui, cwd, untilAllDone: () => connection.untilAllDone() }));
    if (!text) return;
    if (hasUI) ui.notify(text, "info");
    else if (mode === "json") console.error(text);
    else await print(text);
  } catch (error) {
    const text = plainText(errorText(error));
    if (hasUI) return ui.notify(text, "error");
    console.error(text);
    process.exitCode = 1;
  }
}
