// Fills node_modules: with the whole workspace, or with only what the extensions load.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addToPath, TOOLS } from "./programs.mjs";
import { install, ROOT, stop } from "./run.mjs";

async function mustInstall(what, program, args, cwd) {
  if (!(await install(what, program, args, cwd))) stop(`Could not install ${what}; see above.`);
}

/** Whatever pnpm the user has may be unable to switch to the pinned version, so the checkout gets its own. */
async function needPnpm() {
  const { packageManager } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const pnpm = join(TOOLS, packageManager);
  if (!existsSync(join(pnpm, "package-lock.json"))) {
    mkdirSync(pnpm, { recursive: true });
    const args = ["install", "--prefix=.", "--no-audit", "--no-fund", packageManager];
    await mustInstall(packageManager, "npm", args, pnpm);
  }
  addToPath(join(pnpm, "node_modules/.bin"));
}

/** Changes whenever a file that decides the dependencies does. */
function digestOfManifests() {
  const manifests = readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}/package.json`);
  const files = ["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests].map((file) => join(ROOT, file));
  const hash = createHash("sha256");
  for (const file of files.filter(existsSync)) hash.update(readFileSync(file));
  return hash.digest("hex");
}

/** Brings the workspace up to date, and puts the pinned pnpm and the workspace's tools on the PATH. */
export async function needWorkspace() {
  await needPnpm();
  const digest = digestOfManifests();
  const stamp = join(ROOT, "node_modules/.installed");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== digest) {
    await mustInstall("dependencies", "pnpm", ["install", "--frozen-lockfile"]);
    writeFileSync(stamp, digest);
  }
  addToPath(join(ROOT, "node_modules/.bin"));
  process.env.TURBO_TELEMETRY_DISABLED = "1";
}

/**
 * Installs what the extensions load. pnpm can take over a node_modules that npm made, but npm spends many minutes
 * following the links in one that pnpm made. So once pnpm has been here, it does this job too.
 */
export async function needRuntimeDependencies() {
  if (existsSync(join(ROOT, "node_modules/.pnpm"))) return needWorkspace();
  const flags = ["--omit=dev", "--legacy-peer-deps", "--no-package-lock", "--no-audit", "--no-fund"];
  await mustInstall("the extensions' dependencies", "npm", ["install", ...flags]);
}
