// Finds the programs that a command needs, and installs the missing ones inside the checkout.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { ROOT, run, stop } from "./run.mjs";

const TOOLS = join(ROOT, ".tools");
const OLDEST_NODE = "22.19.0";
const WINDOWS = process.platform === "win32";

const works = (program, flag = "--version") => spawnSync(program, [flag], { stdio: "ignore" }).status === 0;

function addToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/** Writes to stderr only: with `-p` or `--mode rpc`, stdout is Pi's. */
async function install(what, program, args, cwd = ROOT) {
  console.error(`Installing ${what}...`);
  if (await run(program, args, { cwd, stdio: ["ignore", 2, 2] })) stop(`Could not install ${what}; see above.`);
}

async function fromCondaForge(name, { spec = name, flag, label = name }) {
  const prefix = join(TOOLS, name);
  const program = WINDOWS ? join(prefix, `${name}.exe`) : join(prefix, "bin", name);
  if (works(program, flag)) return program;
  if (!works("micromamba")) {
    stop(`This command needs ${label}. Install it, or install micromamba so that it can be fetched into .tools/.`);
  }
  rmSync(prefix, { recursive: true, force: true });
  await install(label, "micromamba", ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", spec]);
  return program;
}

export async function needProgram(name, options = {}) {
  if (!works(name, options.flag)) addToPath(dirname(await fromCondaForge(name, options)));
}

/** Puts a Node that can run Pi, the pinned pnpm and the workspace's tools on the PATH, and returns that Node. */
export async function needWorkspace() {
  const node =
    process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) >= 0
      ? process.execPath
      : await fromCondaForge("node", { spec: `nodejs>=${OLDEST_NODE},<23`, label: `Node ${OLDEST_NODE} or newer` });
  addToPath(dirname(node));

  // Whatever pnpm the user has may be unable to switch to the pinned version.
  const { packageManager } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const pnpm = join(TOOLS, packageManager);
  if (!existsSync(join(pnpm, "package-lock.json"))) {
    mkdirSync(pnpm, { recursive: true });
    await install(packageManager, "npm", ["install", "--prefix=.", "--no-audit", "--no-fund", packageManager], pnpm);
  }
  addToPath(join(pnpm, "node_modules/.bin"));

  const manifests = readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}/package.json`);
  const inputs = ["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests].map((file) =>
    join(ROOT, file),
  );
  const hash = createHash("sha256");
  for (const file of inputs.filter(existsSync)) hash.update(readFileSync(file));
  const digest = hash.digest("hex");
  const stamp = join(ROOT, "node_modules/.installed");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== digest) {
    await install("dependencies", "pnpm", ["install", "--frozen-lockfile"]);
    writeFileSync(stamp, digest);
  }
  addToPath(join(ROOT, "node_modules/.bin"));
  process.env.TURBO_TELEMETRY_DISABLED = "1";
  return node;
}
