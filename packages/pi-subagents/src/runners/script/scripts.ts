import { lazy } from "../../base/lazy.ts";
import type { Scripts } from "../../engine/script-port.ts";
import { openNotebook } from "./notebook.ts";

const loadSandbox = lazy(() => import("./sandbox.ts"));

export const scripts: Scripts = {
  run: async (...call) => (await loadSandbox()).runScript(...call),
  notebook: openNotebook,
};
