// Installs the extensions as a user would, outside the checkout. Only npm, fetching dependencies, leaves loopback.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFile, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { changedPi } from "./kit/changed-pi.ts";
import { copyCheckout, readmeCommands } from "./kit/checkout.ts";
import { CHIMERA, REPO, SUBAGENTS, writeFiles } from "./kit/home.ts";
import { PI_FLOOR } from "./kit/packages.ts";
import { type Pi, piCommand } from "./kit/pi.ts";
import { needProgram } from "./kit/programs.ts";
import { openPi, runPi, setScene, startPi } from "./kit/scenario.ts";
import { call, say, type Script, spawn, together, waitAll } from "./kit/script.ts";
import { SLOW } from "./kit/slow.ts";

const exec = promisify(execFile);
const scratch = mkdtempSync(join(tmpdir(), "pi-install-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const CHILDREN = ["a", "b", "c"];
const workFiles = Object.fromEntries(CHILDREN.map((name) => [`${name}.txt`, `SECRET-OF-${name}`]));
const FAN_OUT: Script = {
  root: [together(...CHILDREN.map((name) => spawn(name))), waitAll(), say("done")],
  "*": [({ name }) => call("read", { path: `${name}.txt` }), ({ results }) => say(`It says ${results[0]}`)],
};

async function expectFanOut(pi: Pi) {
  await pi.prompt();
  expect(CHILDREN.map((name) => pi.model.last("root").count(`SECRET-OF-${name}`))).toEqual([1, 1, 1]);
  expect(pi.errors).toEqual([]);
}

async function install(...sources: string[]) {
  const scene = await setScene({ ...FAN_OUT }, { packages: [], workFiles });
  // The user's own home and environment tell npm where its registry and cache are.
  const env = { ...process.env, PI_CODING_AGENT_DIR: scene.home.agentDir, npm_config_prefer_offline: "true" };
  for (const source of sources) {
    await exec(process.execPath, piCommand({ args: ["install", source] }), { cwd: scene.home.cwd, env });
  }
  return openPi(scene, {});
}

describe("from tarballs", () => {
  let subagents: string;
  let chimera: string;

  async function pack(folder: string) {
    const tarball = join(scratch, `${basename(folder)}.tgz`);
    await exec("pnpm", ["pack", "--out", tarball], { cwd: folder });
    return `npm:@pi-chimera/${basename(folder)}@file:${tarball}`;
  }

  beforeAll(async () => {
    [subagents, chimera] = await Promise.all([pack(SUBAGENTS), pack(CHIMERA)]);
  });

  test("pi-subagents works alone", async () => {
    const pi = await install(subagents);
    await expectFanOut(pi);
    expect(pi.model.last("root").tools).not.toContain("codex_conversion_metadata");
  });

  test("its sandbox works", SLOW, async () => {
    for (const name of ["bwrap", "socat", "rg"]) needProgram(name);
    const pi = await install(subagents);
    writeFiles(pi.home.agentDir, { "pi-subagents.json": { sandbox: { mode: "read-only" } } });
    pi.model.script["*"] = [call("bash", { command: "cat a.txt; touch a.txt" })];
    await pi.prompt();
    expect(pi.model.last("a").results[0]).toMatch(/SECRET-OF-a.*Read-only file system/);
  });

  test("pi-chimera works alone", SLOW, async () => {
    const pi = await install(chimera);
    expect(await pi.command("/codex-compat")).toContain("pi-subagents: not loaded");
    expect(pi.errors).toEqual([]);
  });

  test("they work together", SLOW, async () => {
    const pi = await install(subagents, chimera);
    await expectFanOut(pi);
    expect(await pi.command("/codex-compat")).toContain("pi-subagents: loaded\n");
  });
});

/** Serves the working tree, uncommitted changes included, as a git repository over plain HTTP. */
async function serveRepository() {
  const copy = join(scratch, "repository");
  copyCheckout(copy);
  // No GIT_DIR from a hook, and none of the user's signing or hook settings.
  const env = { PATH: process.env.PATH, HOME: scratch, GIT_CONFIG_NOSYSTEM: "1" };
  const commit = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Snapshot"];
  for (const args of [["init"], ["add", "."], commit, ["gc"], ["update-server-info"]]) {
    await exec("git", args, { cwd: copy, env });
  }

  const path = "/owner/repository.git";
  const server = createServer((request, response) => {
    const file = new URL(request.url!, "http://127.0.0.1").pathname.slice(path.length);
    readFile(join(copy, ".git", file), (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
}

test("the README's one command installs both extensions from a git URL", SLOW, async () => {
  expect(readmeCommands("pi install https://")).toEqual([["pi", "install", "https://HOST/OWNER/REPOSITORY"]]);
  const pi = await install(await serveRepository());
  expect(await pi.command("/codex-compat")).toContain("pi-subagents: loaded\n");
  await expectFanOut(pi);
});

test("both extensions work on the oldest supported Pi", async () => {
  const pi = await startPi(FAN_OUT, { packages: [SUBAGENTS, CHIMERA], workFiles, piPackage: PI_FLOOR });
  await expectFanOut(pi);
  expect(await pi.command("/codex-compat")).toContain("pi-subagents: loaded\n");
});

test.each(["pi-subagents", "pi-chimera"])("on an older Pi, %s names the version that it needs", async (name) => {
  const piPackage = changedPi((text, file) =>
    file === "package.json" ? text.replace(/("version": )".*"/, '$1"1.9.1"') : text,
  );
  const pi = await runPi("print", {}, { packages: [join(REPO, "packages", name)], piPackage });
  expect(pi.stderr).toBe(`${name} needs Pi 1.10.0 or newer, and this is 1.9.1. Run \`pi update\`.\n`);
  expect(pi.model.all.flatMap(({ tools }) => tools).join()).not.toMatch(/spawn_agent|codex_conversion/);
});
