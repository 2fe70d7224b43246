// Starts Pi's TUI for one test, and ends it with the test.
import { onTestFinished } from "vitest";
import type { HomeOptions } from "./home.ts";
import { type Scene, setScene } from "./scenario.ts";
import type { Script } from "./script.ts";
import { Tui, type TuiOptions } from "./tmux.ts";

/** Another TUI in the same home, ready for input. A `Pi` or a `Tui` is a scene too. */
export async function openTui({ model, home }: Scene, options: TuiOptions = { args: ["--continue"] }): Promise<Tui> {
  const tui = new Tui(model, home, options);
  onTestFinished(() => tui.close());
  await tui.ready();
  return tui;
}

export async function startTui(script: Script, options: HomeOptions & TuiOptions = {}): Promise<Tui> {
  return openTui(await setScene(script, options), options);
}
