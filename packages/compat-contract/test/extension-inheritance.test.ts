import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { writeFiles } from "../../../test/kit/home.ts";
import { collectInheritedExtensionMetadata as collect, identifyPackage } from "../src/extension-inheritance.ts";

const NAME = "@howaboua/pi-codex-conversion";
const root = mkdtempSync(join(tmpdir(), "pi-contract-"));
const at = (path: string) => join(root, path);
afterAll(() => rmSync(root, { recursive: true }));
writeFiles(root, {
  "real/package.json": { name: NAME, version: "3.0.15" },
  "real/dist/index.js": "",
  "real/nested/package.json": { name: "another" },
  "real/broken/package.json": '{ "name": ',
  "bom/package.json": `\uFEFF{ "name": "${NAME}" }`,
  "lite/package.json": { name: `${NAME}-lite` },
  "null/package.json": "null",
  "folder/package.json/file": "",
  "own/index.ts": "",
});
for (const name of ["real", "own"]) symlinkSync(at(name), at(`${name}-link`), "junction");

const packaged = (source: string, folder: string) => ({
  path: at(`${folder}/dist/index.js`),
  source,
  origin: "package",
  baseDir: at(folder),
});
const loose = (path: string, source = "cli") => ({ path, source, origin: "top-level" });

test.each([
  ["npm", packaged(`npm:${NAME}`, "real"), "3.0.15"],
  ["npm with a version", packaged(`npm:${NAME}@3.0.15`, "real"), "3.0.15"],
  ["npm with a broken manifest", packaged(`npm:${NAME}`, "real/broken"), null],
  ["a local folder", packaged("../real", "real"), "3.0.15"],
  ["git", packaged("git:example.com/someone/fork", "real"), "3.0.15"],
  ["-e", loose(at("real/dist/index.js")), "3.0.15"],
  ["a manifest with a byte order mark", packaged("../bom", "bom"), null],
])("the conversion package is inherited while inactive: %s", (_, sourceInfo, version) => {
  const tools = ["exec", "wait"].map((name) => ({ name, sourceInfo }));
  expect(collect(tools, [], at("own/index.ts"))).toEqual({
    extensionPaths: [sourceInfo.path],
    inheritedToolNames: ["exec", "wait"],
  });
  expect(identifyPackage(sourceInfo, NAME)).toEqual({ version, source: sourceInfo.source });
});

test.each([
  ["an npm look-alike", packaged(`npm:${NAME}-lite@1.0.0`, "lite")],
  ["another npm name over a matching manifest", packaged("npm:another", "real")],
  ["a local look-alike", packaged("../lite", "lite")],
  ["a look-alike with -e", loose(at("lite/index.js"))],
  ["a broken manifest", packaged("../broken", "real/broken")],
  ["a manifest that is no object", packaged("../null", "null")],
  ["a manifest that is a folder", packaged("../folder", "folder")],
  ["no manifest", packaged("../absent", "absent")],
  ["-e under a nearer manifest", loose(at("real/nested/index.js"))],
  ["-e under a nearer, broken manifest", loose(at("real/broken/index.js"))],
  ["-e outside any package", loose(at("index.js"))],
  ["a file that was not loaded as a package", { ...loose(at("real/dist/index.js"), "auto"), baseDir: at("real") }],
])("another extension is inherited only while active: %s", (_, sourceInfo) => {
  const tools = [{ name: "exec", sourceInfo }];
  expect(collect(tools, [], at("own/index.ts"))).toEqual({ extensionPaths: [], inheritedToolNames: [] });
  expect(collect(tools, ["exec"], at("own/index.ts"))).toEqual({
    extensionPaths: [sourceInfo.path],
    inheritedToolNames: [],
  });
});

test("synthetic paths and the caller's own file are skipped, and a file with two names is listed once", () => {
  const paths = ["builtin:read", "<inline:1>", "<sdk:x>", at("own/index.ts"), at("own-link/index.ts")];
  paths.push(at("real-link/dist/index.js"), at("real/dist/index.js"));
  const tools = paths.map((path) => ({ name: path, sourceInfo: loose(path, "local") }));
  expect(collect(tools, paths, `${root}/real/../own/index.ts`).extensionPaths).toEqual([at("real/dist/index.js")]);
});
