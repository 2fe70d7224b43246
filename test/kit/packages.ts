// Folders of the other packages that tests load.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { REPO, SUBAGENTS } from "./home.ts";

/** For the option `piPackage`: the oldest supported Pi. */
export const PI_FLOOR = realpathSync(join(REPO, "node_modules/pi-floor"));

/** The stand-in for the Codex conversion package, whose index.js says how to use it, and its look-alike. */
export const CODEX = join(SUBAGENTS, "test/fixtures/fake-codex-package");
export const CODEX_LITE = join(CODEX, "lite");
