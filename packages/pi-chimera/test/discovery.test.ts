import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHIMERA, SUBAGENTS, writeFiles } from "../../../test/kit/home.ts";
import { CODEX, CODEX_LITE } from "../../../test/kit/packages.ts";
import type { Pi } from "../../../test/kit/pi.ts";
import { openPi, runPi, setScene, startPi } from "../../../test/kit/scenario.ts";
import { call, say } from "../../../test/kit/script.ts";

const NAME = "@howaboua/pi-codex-conversion";
const ALL = [
  "exec",
  "wait",
  "notebook",
  "apply_patch",
  "exec_command",
  "write_stdin",
  "view_image",
  "web_run",
  "imagegen",
];
const ACTIVE = ["apply_patch", "exec_command", "write_stdin", "view_image"];
const models = [{ id: "gpt-5-codex" }, { id: "plain" }];

async function metadata(pi: Pi) {
  const first = pi.model.requests("root").length;
  pi.model.script.root = ({ turn }) => (turn === first ? call("codex_conversion_metadata") : say("done"));
  await pi.prompt();
  expect(pi.errors).toEqual([]);
  return JSON.parse(pi.model.last("root").results.at(-1)!);
}

/** Puts the fixture where `pi install <source>` would. */
async function startWith(source: string, folder: string) {
  const scene = await setScene({}, { packages: [CHIMERA, source], models });
  const baseDir = join(scene.home.agentDir, folder);
  cpSync(CODEX, baseDir, { recursive: true });
  return { pi: openPi(scene, {}), baseDir };
}

const found = (baseDir: string, source: string) => ({
  extensionPaths: [join(baseDir, "index.js")],
  inheritedToolNames: ALL,
  conversion: { version: "3.0.15-fake", source, activeToolNames: ACTIVE },
});

test.each([
  [`npm:${NAME}`, `npm/node_modules/${NAME}`],
  ["http://127.0.0.1/someone/fork.git", "git/127.0.0.1/someone/fork"],
])("the conversion package is found from %s", async (source, folder) => {
  const { pi, baseDir } = await startWith(source, folder);
  expect(await metadata(pi)).toEqual(found(baseDir, source));
});

test("with -e it is found too, and the report follows the model", async () => {
  const pi = await startPi({}, { packages: [CHIMERA], models, args: ["-e", CODEX] });
  expect(await metadata(pi)).toEqual(found(CODEX, "cli"));
  const report = await pi.command("/codex-compat");
  expect(report).toContain(`Codex conversion: 3.0.15-fake (cli)\n  Active tools: ${ACTIVE.join(", ")}\n`);
  expect(report, "There are no children without pi-subagents").not.toContain("A child");
  expect(report).not.toContain("Clash");

  await pi.call("set_model", { provider: "test", modelId: "plain" });
  expect(await metadata(pi)).toMatchObject({ inheritedToolNames: ALL, conversion: { activeToolNames: [] } });
  expect(await pi.command("/codex-compat")).toContain("They turn on with a Codex-like model");
});

test("a local package is found by its manifest, and not once that is broken", async () => {
  const { pi, baseDir } = await startWith("./local", "local");
  expect(await metadata(pi)).toEqual(found(baseDir, "./local"));

  writeFiles(baseDir, { "package.json": { name: NAME, version: "1\u001B[2J" } });
  expect(await pi.command("/codex-compat")).toContain("Codex conversion: 1 [2J");

  writeFiles(baseDir, { "package.json": "{ broken" });
  expect(await metadata(pi)).toEqual({ ...found(baseDir, ""), inheritedToolNames: [], conversion: null });
  expect(await pi.command("/codex-compat")).toContain("check its package.json");
});

test("the report names only what a child can get, and says that guards bind it", async () => {
  const tool = `export default (pi) => pi.registerTool({ name: "todo", label: "", description: "", parameters: { type: "object" }, execute() {} });`;
  const pi = await startPi(
    {},
    { packages: [SUBAGENTS, CHIMERA, CODEX], models, agentFiles: { "extensions/todo.ts": tool } },
  );
  const todo = join(pi.home.agentDir, "extensions/todo.ts");
  expect((await pi.command("/codex-compat")).split("\n").slice(-4)).toEqual([
    `  Conversion tools: ${ACTIVE.join(", ")}`,
    "  The tools of these extensions:",
    `    ${todo}`,
    expect.stringMatching(/guards bind it too.*\/agents doctor/),
  ]);
  expect(await metadata(pi)).toMatchObject({
    extensionPaths: [todo, join(SUBAGENTS, "src/index.ts"), join(CODEX, "index.js")],
    inheritedToolNames: ALL,
  });
});

test("a copy in the extensions folder is not in the metadata, and the report does not call it missing", async () => {
  const scene = await setScene({}, { packages: [CHIMERA], models });
  cpSync(CODEX, join(scene.home.agentDir, "extensions/codex"), { recursive: true });
  const pi = openPi(scene, {});
  expect(await metadata(pi)).toMatchObject({ inheritedToolNames: [], conversion: null });
  expect(await pi.command("/codex-compat")).toMatch(
    /^Codex conversion: loaded, but not as a package\n.*\npi-subagents/,
  );
});

test("a look-alike and another package's spawn_agent are reported as clashes", async () => {
  const rival = `export default (pi) => pi.registerTool({ name: "spawn_agent", label: "", description: "", parameters: { type: "object" }, execute() {} });`;
  const pi = await startPi(
    {},
    { packages: [CHIMERA, CODEX_LITE], models, agentFiles: { "extensions/rival.ts": rival } },
  );
  const [rivalPath, litePath] = [join(pi.home.agentDir, "extensions/rival.ts"), join(CODEX_LITE, "index.js")];
  expect(await metadata(pi)).toEqual({
    extensionPaths: [rivalPath, litePath],
    inheritedToolNames: [],
    conversion: null,
  });
  const report = await pi.command("/codex-compat");
  expect(report).toContain(`Clash: ${litePath} provides exec_command, write_stdin`);
  expect(report).toContain(`pi-subagents: not loaded\n  Clash: spawn_agent comes from ${rivalPath}`);
});

test("alone, it reports nothing to inherit and adds only its tool", async () => {
  const pi = await startPi({}, { packages: [CHIMERA], models });
  expect(await metadata(pi)).toEqual({ extensionPaths: [], inheritedToolNames: [], conversion: null });
  expect(pi.model.last("root").tools).toEqual(["read", "bash", "edit", "write", "codex_conversion_metadata"]);
  expect(await pi.command("/codex-compat")).toContain(`pi install npm:${NAME}`);
});

test("the command works without a UI", async () => {
  const pi = await runPi("print", {}, { packages: [CHIMERA], prompt: "/codex-compat" });
  expect(pi.stderr).toContain("Codex conversion: not loaded");
  expect(pi.exit?.code).toBe(0);
});
