import { expect, test } from "vitest";
import { CHIMERA } from "../../../test/kit/home.ts";
import { say } from "../../../test/kit/script.ts";
import { startTui } from "../../../test/kit/tui.ts";

test.each(["fullscreen", "regular"] as const)(
  "/codex-compat shows in the %s TUI and not to the model",
  async (tuiMode) => {
    const tui = await startTui({ root: [say("HELLO BACK")] }, { packages: [CHIMERA], tuiMode });
    tui.submit("/codex-compat");
    await tui.see("Codex conversion: not loaded");
    expect(tui.screen({ colours: true })).toContain("\u001B[");

    tui.resize(50, 30);
    await tui.see(/^─{50}$/m);
    tui.submit("héllo;");
    await tui.see("HELLO BACK");
    expect(tui.model.last("root").messages.at(-1)?.text).toBe("héllo;");
    expect(tui.model.last("root").text).not.toContain("not loaded");

    expect(tui.alive).toBe(true);
    tui.press("C-d");
    await tui.until(() => !tui.alive);
  },
);
