// Runs the README's commands in a fresh clone. Only npm and pnpm, fetching dependencies, leave loopback.
import { execFile } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { copyCheckout, readmeCommands } from "./kit/checkout.ts";
import { REPO, writeFiles } from "./kit/home.ts";
import { piCommand } from "./kit/pi.ts";
import { openPi, setScene } from "./kit/scenario.ts";
import { say, spawn, waitAll } from "./kit/script.ts";
import { SLOW } from "./kit/slow.ts";

const exec = promisify(execFile);
/** Reading this role takes smol-toml, one of the extension's dependencies. */
const TOML_ROLE = 'name = "scout"\ndescription = "Looks"\ndeveloper_instructions = "FROM-TOML"\n';

async function clone(signal: AbortSignal) {
  const scene = await setScene(
    { root: [spawn("a", { agent_type: "scout" }), waitAll(), say("done")], a: [say("FOUND")] },
    { packages: [] },
  );
  writeFiles(scene.home.root, { ".codex/agents/scout.toml": TOML_ROLE });
  const folder = join(scene.home.root, "clone");
  copyCheckout(folder);
  // The clone borrows this checkout's pnpm, which saves fetching it again.
  symlinkSync(join(REPO, ".tools"), join(folder, ".tools"), "junction");
  // The user's own home and environment tell npm and pnpm where their registry and caches are.
  const env = { ...process.env, PI_CODING_AGENT_DIR: scene.home.agentDir, npm_config_prefer_offline: "true" };
  const options = { cwd: folder, env, signal };
  const run = ([program, ...args]: string[]) =>
    program === "pi" ? exec(process.execPath, piCommand({ args }), options) : exec(program!, args, options);

  return {
    folder,
    async install() {
      for (const command of readmeCommands("pi install .")) await run(command);
    },
    /** Returns what Pi printed for `--version`. */
    async start() {
      const { stdout } = await run([...readmeCommands("npm start")[0]!, "--silent", "--", "--version"]);
      return stdout;
    },
    async expectInstalled() {
      const pi = openPi(scene, {});
      expect(await pi.command("/codex-compat")).toContain("pi-subagents: loaded\n");
      await pi.prompt();
      expect(pi.model.last("root").count("FOUND")).toBe(1);
      expect(JSON.stringify(pi.model.last("a"))).toContain("FROM-TOML");
      expect(pi.errors).toEqual([]);
    },
  };
}

/** Makes the clone a revision from before smol-toml was a dependency. */
function dropDependency(folder: string) {
  const manifestEntry = /,\n +"smol-toml": "[^"]*"/;
  const entries = {
    "package.json": manifestEntry,
    "packages/pi-subagents/package.json": manifestEntry,
    "pnpm-lock.yaml": / +smol-toml:\n +specifier: .*\n +version: .*\n/g,
  };
  for (const [file, entry] of Object.entries(entries)) {
    writeFileSync(join(folder, file), readFileSync(join(folder, file), "utf8").replace(entry, ""));
  }
}

const VERSION = /^\d+\.\d+\.\d+\n$/;

test("installing works after npm start, and npm start still works", SLOW, async ({ signal }) => {
  const user = await clone(signal);
  await user.start();
  await user.install();
  await user.expectInstalled();
  expect(await user.start()).toMatch(VERSION);
});

test("npm start works after installing, and the install still works", SLOW, async ({ signal }) => {
  const user = await clone(signal);
  await user.install();
  expect(await user.start()).toMatch(VERSION);
  await user.expectInstalled();
});

test.for(["install", "start"] as const)(
  "after %s and a pull, installing brings the new dependency",
  SLOW,
  async (first, { signal }) => {
    const user = await clone(signal);
    dropDependency(user.folder);
    await user[first]();
    expect(existsSync(join(user.folder, "node_modules/smol-toml"))).toBe(false);
    copyCheckout(user.folder);
    await user.install();
    await user.expectInstalled();
  },
);
