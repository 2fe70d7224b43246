// The repository's own checks must be able to fail.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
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

test("the linter rejects imports against the layers, and cycles, those of types too", () => {
  const allowed = [
    ["features/machines", "../worktrees/index.ts"],
    ["features/machines", "../worktrees/exports.ts"],
    ["core", "typebox/value"],
    ["core", "./path.ts"],
    ["config/formats", "../../core/path.ts"],
    ["config", "node:fs"],
    ["storage", "../kernel/ports.ts"],
    ["features/codex", "../../pi/compat/extensions.ts"],
    ["child", "../pi/root.ts"],
    ["tui", "../api/views.ts"],
    ["pi", "../kernel/kernel.ts"],
  ];
  const forbidden = [
    ["base", "../api/paths.ts"],
    ["api", "../core/state.ts"],
    ["core", "node:fs"],
    ["core", "node:fs/promises"],
    ["core", "@earendil-works/pi-ai"],
    ["core", "../config/roles.ts"],
    ["policy", "@earendil-works/pi-coding-agent"],
    ["policy", "../kernel/ports.ts"],
    ["kernel", "@earendil-works/pi-coding-agent"],
    ["kernel", "../pi/root.ts"],
    ["kernel", "../storage/store.ts"],
    ["config/formats", "../../kernel/ports.ts"],
    ["storage", "../kernel/supervisor.ts"],
    ["kernel", "../features/machines/index.ts"],
    ["policy", "../features/sandbox/index.ts"],
    ["config", "../features/hooks/index.ts"],
    ["views", "../features/worktrees/index.ts"],
    ["pi", "../features/detach/index.ts"],
    ["child", "../features/memory/index.ts"],
    ["features/machines", "../worktrees/copy.ts"],
    ["features/worktrees", "../../wiring.ts"],
    ["features/worktrees", "../../tui/tree.ts"],
    ["pi", "../child/runner.ts"],
    ["pi", "../tui/tree.ts"],
    ["child", "../config/roles.ts"],
    ["tools", "../kernel/commands.ts"],
    ["commands", "../core/state.ts"],
    ["export", "../views/tree.ts"],
    ["tui", "../pi/root.ts"],
    ["tui", "../index.ts"],
  ];
  const folders = readdirSync(join(SUBAGENTS, "src")).filter((name) => !name.endsWith(".ts") && name !== "contract");
  expect(new Set(forbidden.map(([folder]) => folder.split("/")[0]))).toEqual(new Set(folders));
  const root = scratch("oxlint.config.ts", "package.json");
  symlinkSync(join(REPO, "node_modules"), join(root, "node_modules"), "junction");
  const imports = [...forbidden, ...allowed];
  const files = imports.map(([folder, from], index) => [`${folder}/${index}.ts`, `export { a } from "${from}";`]);
  writeFiles(join(root, "packages/pi-subagents/src"), {
    ...Object.fromEntries(files),
    "pi/hen.ts": 'import { egg } from "./egg.ts"; export const hen = () => egg;',
    "pi/egg.ts": 'import { hen } from "./hen.ts"; export const egg = () => hen;',
    "pi/key.ts": 'import type { Lock } from "./lock.ts"; export type Key = Lock[];',
    "pi/lock.ts": 'import type { Key } from "./key.ts"; export type Lock = Key[];',
  });

  const { status, stdout } = node(["node_modules/oxlint/bin/oxlint", "--format=json", "packages"], root);
  const found: { code: string; filename: string }[] = JSON.parse(stdout).diagnostics;
  const flagged = (rule: string, file: string) =>
    found.some(({ code, filename }) => code.includes(rule) && filename.endsWith(`/${file}.ts`));
  expect(imports.filter((_, index) => flagged("no-restricted-imports", String(index)))).toEqual(forbidden);
  expect([flagged("no-cycle", "hen"), flagged("no-cycle", "key")]).toEqual([true, true]);
  expect(status).toBe(1);
});

test("the root has exactly the packages' dependencies, since a git install gets no others", () => {
  const entries = (folder: string) => Object.entries(manifest(folder).dependencies ?? {}).map((pair) => pair.join("@"));
  expect(new Set(entries(REPO))).toEqual(new Set([SUBAGENTS, CHIMERA].flatMap(entries)));
});
