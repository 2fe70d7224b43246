// Lays out a command's outcome as text, and shows it in the way that Pi's mode allows.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Connection } from "../api/user.ts";
import { errorText, plainText } from "../base/text.ts";
import { print } from "./no-ui.ts";

/** What a command needs of Pi's context. It is a copy, since the context throws after a reload during the command. */
export type Terminal = Pick<ExtensionContext, "mode" | "hasUI" | "ui" | "cwd"> & Pick<Connection, "untilAllDone">;

/** Runs a command, and shows the text that it returns or the error that it throws. */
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

export const more = (count: number): string[] => (count > 0 ? [`… and ${count} more`] : []);

/** The first `max` rows, and a line that counts the rest. */
export const capped = (rows: string[], max: number): string[] => [...rows.slice(0, max), ...more(rows.length - max)];

export function table(rows: string[][]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join("  ")
      .trimEnd(),
  );
}
