// Shows the outcome of a command in the way that the mode allows.
import { Writable } from "node:stream";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Connection } from "../api/user.ts";
import { errorText, plainText } from "../base/text.ts";

/** Copied from `ctx` up front, since a reload during the command makes that throw. */
export type Terminal = Pick<ExtensionContext, "mode" | "hasUI" | "ui"> & Pick<Connection, "untilAllDone">;

export async function answer(
  { mode, hasUI, ui }: ExtensionContext,
  connection: Connection,
  work: (terminal: Terminal) => Promise<string>,
): Promise<void> {
  try {
    const text = plainText(await work({ mode, hasUI, ui, untilAllDone: () => connection.untilAllDone() }));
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
