// `npm test` on machines that lack programs. The launcher and vitest are real; the checks and the tests are stand-ins.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { type Files, REPO, writeFiles } from "./kit/home.ts";
import { writePrograms } from "./kit/programs.ts";
import { SLOW } from "./kit/slow.ts";

const PROGRAMS = ["actionlint", "bwrap", "git", "prlimit", "ps", "rg", "socat", "ssh", "sshd", "tmux"];
const succeeding = (names: string[]) => Object.fromEntries(names.map((name) => [name, "exit 0"]));

const testFile = (body: string) => `
  import { execFileSync } from "node:child_process";
  import { test } from "vitest";
  ${body}`;

const TESTS = {
  "packages/compat-contract/test/contract.test.ts": testFile('test("contract", () => {});'),
  "test/mixed.test.ts": testFile(`
    test("plain", () => {});
    test("in a terminal", () => void execFileSync("tmux"));`),
};

/** A micromamba that creates the one program that its prefix is named for. */
const FETCHES = `exec node -e '
  const { mkdirSync, writeFileSync } = require("fs");
  if (!process.argv.includes("-p")) process.exit();
  const prefix = process.argv[process.argv.indexOf("-p") + 1];
  mkdirSync(prefix + "/bin", { recursive: true });
  writeFileSync(prefix + "/bin/" + require("path").basename(prefix), "#!/bin/sh", { mode: 0o755 });
' -- "$@"`;
const CANNOT_FETCH = 'test "$1" = --version';

interface Machine {
  lacks?: string[];
  /** Scripts that take the place of working programs. */
  broken?: Record<string, string>;
  micromamba?: string;
  node?: string;
  env?: Record<string, string>;
  files?: Files;
  args?: string[];
}

function makeCheckout(files: Files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pi-launcher-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const path of ["scripts", "package.json", ".github", "vitest.config.ts", "test/kit"]) {
    cpSync(join(REPO, path), join(root, path), { recursive: true });
  }
  const pnpm = join(".tools", JSON.parse(readFileSync(join(REPO, "package.json"), "utf8")).packageManager);
  writeFiles(root, { "scripts/contract.mjs": "", "pnpm-lock.yaml": "", [`${pnpm}/package-lock.json`]: "", ...files });
  writePrograms(join(root, "node_modules/.bin"), {
    ...succeeding(["oxlint", "oxfmt", "turbo", "knip"]),
    vitest: 'exec node node_modules/vitest/vitest.mjs "$@"',
  });
  symlinkSync(join(REPO, "node_modules/vitest"), join(root, "node_modules/vitest"), "junction");
  return root;
}

async function npmTest(machine: Machine) {
  const { lacks = [], broken, micromamba, node = process.versions.node, env, files, args = [] } = machine;
  const root = makeCheckout({ ...TESTS, ...files });
  const bin = writePrograms(join(root, "bin"), {
    ...succeeding(["pnpm", ...PROGRAMS.filter((name) => !lacks.includes(name))]),
    ...broken,
    ...(micromamba && { micromamba }),
  });
  symlinkSync(process.execPath, join(bin, "node"));
  // The launcher puts its Node's folder on the PATH, and the real folder may hold the programs that should be missing.
  writeFiles(root, {
    "machine.mjs": `process.execPath = ${JSON.stringify(join(bin, "node"))};
      Object.defineProperty(process.versions, "node", { value: "${node}" });`,
  });
  const command = ["--import", "./machine.mjs", "scripts/launch.mjs", "test", ...args];
  const options = { cwd: root, env: { PATH: bin, HOME: root, NO_COLOR: "1", ...env } };
  return new Promise<{ code: unknown; stdout: string; stderr: string; lastLine?: string }>((resolve) => {
    execFile(process.execPath, command, options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr, lastLine: stdout.trimEnd().split("\n").at(-1) }),
    );
  });
}

test("a test that starts a missing program is left out and named, and the rest of its file runs", async () => {
  const run = await npmTest({ lacks: ["tmux"] });
  expect(run).toMatchObject({ code: 0, lastLine: "2 passed, 0 failed, 1 skipped" });
  expect(run.stdout).toMatch(
    /tmux is missing:\n {2}test\/mixed\.test\.ts: in a terminal\n.*apt install tmux.*or install micromamba/,
  );
});

describe("in other cases", SLOW, () => {
  test("a bubblewrap that may not make a sandbox leaves out the tests that need one, and says why", async () => {
    const boxed = testFile(
      'import { needProgram } from "./kit/programs.ts"; test("boxed", () => needProgram("bwrap"));',
    );
    const run = await npmTest({ broken: { bwrap: 'test "$1" = --version' }, files: { "test/boxed.test.ts": boxed } });
    expect(run).toMatchObject({ code: 0, lastLine: "3 passed, 0 failed, 1 skipped" });
    expect(run.stdout).toMatch(/boxed\.test\.ts: boxed\n.*user namespaces/);
  });

  test("a check whose program is missing is left out and named, and the later checks run", async () => {
    const run = await npmTest({ lacks: ["actionlint"] });
    expect(run).toMatchObject({ code: 0, lastLine: "3 passed, 0 failed" });
    expect(run.stdout).toMatch(/== unused code[^]*actionlint is missing:\n {2}the workflows check\nInstall actionlint/);
  });

  test("missing programs are fetched with micromamba, which satisfies CI", async () => {
    const run = await npmTest({ lacks: PROGRAMS, micromamba: FETCHES, env: { CI: "true" } });
    expect(run).toMatchObject({ code: 0, lastLine: "3 passed, 0 failed" });
    expect(run.stdout).not.toContain("Left out");
  });

  test("a fetch that fails leaves out only what needs that program", async () => {
    const run = await npmTest({ lacks: ["tmux"], micromamba: CANNOT_FETCH });
    expect(run).toMatchObject({ code: 0, lastLine: "2 passed, 0 failed, 1 skipped" });
    expect(run.stdout).toContain("micromamba could not fetch it");
  });

  test("a missing program excuses no other failure", async () => {
    const failing = testFile(`
    test("blames tmux", () => { throw new Error("spawnSync tmux ENOENT"); });
    test("starts something else", () => void execFileSync("no-such-program"));`);
    const run = await npmTest({ lacks: ["tmux"], files: { "test/failing.test.ts": failing } });
    expect(run).toMatchObject({ code: 1, lastLine: "2 passed, 2 failed, 1 skipped" });
  });

  test.each([
    { CI: "true", lacks: "tmux", code: 1 },
    { CI: "1", lacks: "actionlint", code: 1 },
    { CI: "false", lacks: "tmux", code: 0 },
  ])("with CI=$CI and no $lacks, the exit code is $code and the count stays last", async ({ CI, lacks, code }) => {
    const run = await npmTest({ lacks: [lacks], env: { CI } });
    expect(run).toMatchObject({ code, lastLine: expect.stringMatching(/^\d passed, 0 failed/) });
    expect(run.stdout).toContain(`${lacks} is missing`);
  });

  test("with CI=true, a test that never runs fails the run", async () => {
    const run = await npmTest({
      env: { CI: "true" },
      files: { "test/later.test.ts": testFile('test.todo("later");') },
    });
    expect(run).toMatchObject({ code: 1, lastLine: "3 passed, 0 failed, 1 skipped" });
  });

  test("with CI=true, chosen tests pass if they need nothing that is missing", async () => {
    const run = await npmTest({ lacks: PROGRAMS, env: { CI: "true" }, args: ["-t", "plain"] });
    expect(run.code).toBe(0);
    expect(run.stdout).not.toContain("Left out");
  });

  test("on Node 20 without micromamba, it runs what can run and says that nothing ran on Pi", async () => {
    const run = await npmTest({ node: "20.20.2" });
    expect(run).toMatchObject({ code: 0, lastLine: "1 passed, 0 failed" });
    expect(run.stdout).toContain("== format");
    expect(run.stdout).toMatch(/Node 22\.19\.0 or newer is missing:\n {2}the lint check\n.*No test ran on Pi/);
  });

  test("on Node 20 without micromamba, chosen tests are refused", async () => {
    const run = await npmTest({ node: "20.20.2", args: ["test/mixed.test.ts"] });
    expect(run).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("needs Node 22.19.0 or newer") });
  });
});
