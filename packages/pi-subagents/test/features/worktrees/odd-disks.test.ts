// Files that a user who is not root may not touch, and a disk that takes two spellings of a name for the same.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needProgram } from "../../../../../test/kit/programs.ts";
import { workspaces } from "./operations.ts";
import { contents, git, project, write } from "./repository.ts";

/** Runs a script in which `operations` is imported, and returns what it returns. Root loses its right to read anything. */
function runApart(script: string, preload = "") {
  const pi =
    "export const CONFIG_DIR_NAME = '.pi', getAgentDir = () => process.env.PI_CODING_AGENT_DIR, createLocalBashOperations = null";
  const program = `import fs from "node:fs";
    import { execSync } from "node:child_process";
    import { registerHooks, syncBuiltinESMExports } from "node:module";
    registerHooks({ resolve: (name, context, next) => name === "@earendil-works/pi-coding-agent"
      ? { url: ${JSON.stringify(`data:text/javascript,${pi}`)}, shortCircuit: true } : next(name, context) });
    ${preload}
    syncBuiltinESMExports();
    const { createWorktree, land, workspaces } = await import(${JSON.stringify(join(import.meta.dirname, "operations.ts"))});
    console.log(JSON.stringify(await (async () => { ${script} })()));`;
  const node = [process.execPath, "--experimental-strip-types", "--no-warnings", "--input-type=module", "-e", program];
  const isRoot = process.getuid() === 0;
  if (isRoot) needProgram("setpriv");
  const [command, ...args] = [...(isRoot ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : []), ...node];
  return JSON.parse(execFileSync(command, args, { encoding: "utf8" }));
}

test("an unreadable file is named and passed over, and a read-only folder in the copy stops nothing", () => {
  const { top } = project({ a: "1", ".gitignore": "cache/\n" });
  write(top, { "db.sock": "root's", "cache/mod": "1" });
  fs.chmodSync(join(top, "db.sock"), 0);
  const { absent, files, left } = runApart(`
    const tree = await createWorktree({ from: ${JSON.stringify(top)} });
    execSync("echo 2 > a; echo 2 > cache/new; chmod 555 cache", { cwd: tree.folder });
    const { files } = await land(tree);
    await land(await createWorktree({ from: ${JSON.stringify(top)} }));
    return { absent: tree.absent, files, left: fs.readdirSync(tree.folder, { recursive: true }) };`);
  expect([absent, files, left]).toEqual([["db.sock"], ["a"], ["cache", "cache/new"]]);
  expect(fs.readFileSync(join(top, "a"), "utf8")).toBe("2\n");
});

// As on a case-insensitive disk, each spelling finds the file, and a listing has only the one that it was given last.
const FOLDING = `const [lstat, readdir] = [fs.lstatSync, fs.readdirSync];
  fs.lstatSync = (path, options) => {
    const [, folder, name] = /^(.*)\\/([^/]*)$/.exec(String(path));
    const twin = /^button.ts$/i.test(name) && readdir(folder).find((other) => /^button.ts$/i.test(other));
    return lstat(twin ? folder + "/" + twin : path, options);
  };`;

test("a name that changes only in its case is renamed, by an apply and on a branch", () => {
  const { top } = project({ "button.ts": "1", "index.ts": "./button" });
  for (const setting of ["core.ignorecase true", "user.name User", "user.email user@example.com"])
    git(top, "config", ...setting.split(" "));
  const files = runApart(
    `const tree = await createWorktree({ from: ${JSON.stringify(top)} });
    execSync("mv button.ts Button.ts; printf ./Button > index.ts", { cwd: tree.folder });
    await workspaces.branch(tree, "work", "Rename");
    return (await land(tree)).files;`,
    FOLDING,
  );
  expect(files).toEqual(["Button.ts", "button.ts", "index.ts"]);
  expect(contents(top)).toEqual({ "Button.ts": "1", "index.ts": "./Button" });
  expect(git(top, "ls-tree", "--name-only", "work")).toBe("Button.ts\nindex.ts\n");
});

test("where git is told to ignore the executable bit, that is nobody's uncommitted work", async () => {
  const { top, create } = project({ gone: "1", edited: "1" });
  for (const setting of ["core.fileMode false", "user.name User", "user.email user@example.com"])
    git(top, "config", ...setting.split(" "));
  for (const name of ["gone", "edited"]) fs.chmodSync(join(top, name), 0o777);
  const tree = await create();
  write(tree.folder, { gone: null, edited: "2" });
  expect(await workspaces.restoreUserWork(tree)).toEqual([]);
  await workspaces.branch(tree, "work", "Work");
  expect(git(top, "ls-tree", "work")).toMatch(/^100644 blob \w+\tedited\n$/);
});
