import { execFile } from "node:child_process";
import { cpSync, globSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { type Home, REPO, writeFiles } from "./kit/home.ts";
import { setScene } from "./kit/scenario.ts";
import { SLOW } from "./kit/slow.ts";
import { openTui } from "./kit/tui.ts";

/** A copy of what the demo runs and surveys, which a test may change. */
function checkout(home: Home) {
  for (const folder of ["demo", "docs", "scripts", "test"]) {
    cpSync(join(REPO, folder), join(home.cwd, folder), { recursive: true });
  }
  for (const name of ["node_modules", "packages"]) symlinkSync(join(REPO, name), join(home.cwd, name), "junction");
  writeFiles(home.cwd, { "package.json": { type: "module" } });
}

const runDemo = ({ cwd, env }: Home) =>
  new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, ["demo/run.ts"], { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });

const scratchHomes = (home: Home) => readdirSync(home.env.TMPDIR!).filter((name) => name.startsWith("pi-home-"));

function size(files: string[]) {
  const lines = files.reduce((sum, file) => sum + readFileSync(file, "utf8").split("\n").length - 1, 0);
  return `${lines} lines in ${files.length} file`;
}

test("without a terminal, the demo reports what is in the repository, and fails if an agent does", SLOW, async () => {
  const { home, model } = await setScene({});
  checkout(home);
  writeFiles(home.cwd, { "docs/zebra.md": "# Stripes\n", "test/new/added.test.ts": "//\n".repeat(2500) });
  const userFiles = readdirSync(home.agentDir);
  const find = (cwd: string, pattern: string) => globSync(pattern, { cwd }).map((file) => join(cwd, file));

  const { code, stdout, stderr } = await runDemo(home);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  const packages = readdirSync(join(REPO, "packages"));
  expect(stdout).toContain(`Survey by ${5 + 2 * packages.length} agents`);
  for (const name of packages)
    expect(stdout).toContain(`${name} has ${size(find(REPO, `packages/${name}/src/**/*.ts`))}`);
  const tests = [...find(home.cwd, "test/**/*.test.ts"), ...find(REPO, "packages/*/test/**/*.test.ts")];
  expect(stdout).toContain(`The tests have ${size(tests)}`);
  expect(stdout).toMatch(new RegExp(`has ${find(home.cwd, "docs/*.md").length} pages: .*, Stripes\\.`));
  expect(stdout).toContain("**scripted** and its costs are made up");

  rmSync(join(home.cwd, "docs"), { recursive: true });
  expect(await runDemo(home)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/The tests have[^]*librarian did not finish.*no docs\/ folder/),
  });
  expect([model.all, readdirSync(home.agentDir), scratchHomes(home)]).toEqual([[], userFiles, []]);
});

test("in a terminal, the demo starts by itself, takes a chat, a stop and a steer, and leaves nothing", async () => {
  const scene = await setScene({});
  const { home } = scene;
  // The kit starts whatever is at this path in place of Pi.
  const demo = pathToFileURL(join(REPO, "demo/run.ts"));
  writeFiles(home.cwd, { "dist/bundle/cli.js": `import(${JSON.stringify(demo)});` });
  const tui = await openTui(scene, { piPackage: home.cwd, rows: 50 });
  await tui.see(/scripted[^]*Ctrl\+D quits[^]*└ . pi_subagents/);
  tui.submit("/agents stop librarian");
  await tui.until(() => !/librarian +Index the manual +(read|ls|writing|thinking)/.test(tui.screen()));
  tui.submit("how is it going");
  await tui.see(/cannot answer "how is it going"[^]*librarian: .*stopped/);

  tui.submit("/agents resume librarian");
  await tui.see(/librarian +Index the manual +(read|ls|writing)|librarian +Continue/);
  tui.submit("@librarian be brief");
  tui.press("Down");
  await tui.see("→");
  tui.press("Up");
  await tui.see(/── librarian[^]*Got it: "be brief"[^]*read docs\//);

  expect(scratchHomes(home)).toHaveLength(1);
  tui.press("Escape");
  await tui.see("to view");
  tui.press("C-c", "C-c");
  await tui.until(() => !tui.alive);
  expect(tui.screen({ history: true })).toContain("The demo kept nothing");
  expect(scratchHomes(home)).toEqual([]);
});
