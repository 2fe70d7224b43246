import type { Scripts } from "../../engine/script-port.ts";
import { openNotebook } from "./notebook.ts";

// Most sessions never need the sandbox. Pi's loader answers a second `import()` too early, so all share the first.
let loading: Promise<typeof import("./sandbox.ts")> | undefined;

export const scripts: Scripts = {
  run: async (...call) => (await (loading ??= import("./sandbox.ts"))).runScript(...call),
  notebook: openNotebook,
};
