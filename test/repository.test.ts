// The repository's own checks must be able to fail.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CHIMERA, REPO, SUBAGENTS, writeFiles } from "./kit/home.ts";

function scratch(...copied: string[]) {
  const root = mkdtempSync(join(tmpdir(), "pi-repo-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const path of copied) cpSync(join(REPO, path), join(root, path), { recursive: true });
  return root;
}

const node = (args: string[], cwd = REPO) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
const manifest = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

test.each(["pi-subagents", "pi-chimera"])("the contract check fails on one changed byte in %s", (name) => {
  const root = scratch("packages/compat-contract/src");
  const contract = (action: string) => node(["scripts/contract.mjs", action, root]);
  expect(contract("check").status).toBe(1);
  contract("copy");
  expect(contract("check").status).toBe(0);

  const copy = `packages/${name}/src/contract/extension-inheritance.ts`;
  const bytes = readFileSync(join(root, copy));
  bytes.write(" ", bytes.length - 1);
  writeFileSync(join(root, copy), bytes);
  expect(contract("check")).toMatchObject({ status: 1, stderr: expect.stringContaining(copy) });
  expect(readFileSync(join(root, copy))).toEqual(bytes);
});

test("the linter rejects imports against the layers, and cycles", () => {
  const allowed = [
    ["core", "typebox/value"],
    ["core", "./path.ts"],
    ["config/formats", "../../core/path.ts"],
    ["config", "node:fs"],
    ["journal", "../control/ports.ts"],
    ["runners", "../session/child.ts"],
    ["tui", "../control/supervisor.ts"],
    ["host", "../runners/process.ts"],
  ];
  const forbidden = [
    ["core", "node:fs"],
    ["core", "node:fs/promises"],
    ["core", "@earendil-works/pi-ai"],
    ["core", "../config/role.ts"],
    ["control", "../config/role.ts"],
    ["config/formats", "../../control/ports.ts"],
    ["journal", "../control/supervisor.ts"],
    ["worktrees", "../journal/file.ts"],
    ["session", "../runners/process.ts"],
    ["runners", "../config/role.ts"],
    ["tools", "../host/delivery.ts"],
    ["tui", "../index.ts"],
  ];
  const root = scratch("oxlint.config.ts", "package.json");
  symlinkSync(join(REPO, "node_modules"), join(root, "node_modules"), "junction");
  const imports = [...forbidden, ...allowed];
  const files = imports.map(([folder, from], index) => [`${folder}/${index}.ts`, `export { a } from "${from}";`]);
  writeFiles(join(root, "packages/pi-subagents/src"), {
    ...Object.fromEntries(files),
    "host/hen.ts": 'import { egg } from "./egg.ts"; export const hen = () => egg;',
    "host/egg.ts": 'import { hen } from "./hen.ts"; export const egg = () => hen;',
  });

  const { status, stdout } = node(["node_modules/oxlint/bin/oxlint", "--format=json", "packages"], root);
  const found: { code: string; filename: string }[] = JSON.parse(stdout).diagnostics;
  const flagged = (rule: string, file: string) =>
    found.some(({ code, filename }) => code.includes(rule) && filename.endsWith(`/${file}.ts`));
  expect(imports.filter((_, index) => flagged("no-restricted-imports", String(index)))).toEqual(forbidden);
  expect(flagged("no-cycle", "hen")).toBe(true);
  expect(status).toBe(1);
});

test("the root has exactly the packages' dependencies, since a git install gets no others", () => {
  const entries = (folder: string) => Object.entries(manifest(folder).dependencies ?? {}).map((pair) => pair.join("@"));
  expect(new Set(entries(REPO))).toEqual(new Set([SUBAGENTS, CHIMERA].flatMap(entries)));
});
