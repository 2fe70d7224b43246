// Loaded in a terminal only. Reading takes a millisecond, so each call is held back until it has been seen.
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export default function slow(pi: ExtensionAPI): void {
  pi.on("tool_call", async ({ input }) => {
    if ("path" in input) await sleep(String(input.path).endsWith(".ts") ? 170 : 1100);
  });
}
