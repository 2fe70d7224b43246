// Folders of the other packages that tests load.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { REPO, SUBAGENTS } from "./home.ts";

/** For the option `piPackage`: Pi 1.5.0, the oldest supported, and Pi 1.4.0. */
export const PI_FLOOR = realpathSync(join(REPO, "node_modules/pi-floor"));
export const PI_TOO_OLD = realpathSync(join(REPO, "node_modules/pi-too-old"));

/** The stand-in for the Codex conversion package, whose index.js says how to use it, and its look-alike. */
export const CODEX = join(SUBAGENTS, "test/fixtures/fake-codex-package");
export const CODEX_LITE = join(CODEX, "lite");
