// Runs the packages' tests on the newest Pi and the newest of the extensions that they use.
// Arguments choose other test files.
// Exits 0 if all pass, 1 if something has drifted, and 2 if the packages could not be installed.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const REPO = resolve(import.meta.dirname, "../..");
const PACKAGES = [
  "@earendil-works/pi-coding-agent",
  "pi-lens",
  "@gotgenes/pi-permission-system",
  "pi-web-access",
  "pi-mcp-adapter",
  "context-mode",
];

function smoke(folder: string, filters: string[]): number {
  const dependencies = Object.fromEntries(PACKAGES.map((name) => [name, "latest"]));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies }));
  // As Pi installs extensions, without their peers. pi-lens's install script would download grammars.
  const install = spawnSync("npm", ["install", "--legacy-peer-deps", "--ignore-scripts", "--no-audit", "--no-fund"], {
    cwd: folder,
    stdio: "inherit",
    shell: process.platform === "win32",
  });
  if (install.status !== 0) {
    console.error(`Could not install ${PACKAGES.join(", ")}. ${install.error?.message ?? ""}`);
    return 2;
  }
  const modules = join(folder, "node_modules");
  for (const name of PACKAGES) {
    const { version } = JSON.parse(readFileSync(join(modules, name, "package.json"), "utf8")) as { version: string };
    console.log(`Testing with ${name} ${version}`);
  }
  const tests = spawnSync(process.execPath, [join(REPO, "node_modules/vitest/vitest.mjs"), "run", ...filters], {
    cwd: REPO,
    stdio: "inherit",
    env: { ...process.env, KIT_MODULES: modules },
  });
  return tests.status === 0 ? 0 : 1;
}

const folder = mkdtempSync(join(tmpdir(), "pi-smoke-"));
try {
  process.exitCode = smoke(folder, process.argv.length > 2 ? process.argv.slice(2) : ["packages/"]);
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
