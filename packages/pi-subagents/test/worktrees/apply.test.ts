import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test, vi } from "vitest";
import { applyChanges, removeWorktree, restoreWorktree, saveChanges } from "./operations.ts";
import { contents, git, gitState, init, lines, project, write } from "./repository.ts";

test("carries every kind of file and change", async () => {
  const names = ["a b", "-rf", "line\nbreak", '"q"\t\\', "日本語", ":(glob)*", ":1 2 a b M"];
  const odd = (content) => Object.fromEntries(names.map((name) => [name, content]));
  const { top, create } = project({
    ...odd("1"),
    "only/gone": "1",
    old: "moved",
    binary: Buffer.from([0, 255, 1]),
    script: "1",
    private: "1",
    file: "1",
    "folder/deep/a": "1",
    plain: "1",
  });
  fs.symlinkSync("old", join(top, "link"));
  fs.chmodSync(join(top, "private"), 0o600);
  const tree = await create();
  const { folder } = tree;
  expect(contents(folder)).toEqual(contents(top));

  write(folder, { ...odd("2"), only: null, file: null, folder: null, link: null, plain: null });
  write(folder, { binary: Buffer.from([0, 254]), "file/a": "2", folder: "2", private: "2", nil: "" });
  fs.renameSync(join(folder, "old"), join(folder, "new"));
  fs.chmodSync(join(folder, "script"), 0o755);
  fs.symlinkSync("nowhere", join(folder, "link"));
  fs.symlinkSync("file", join(folder, "plain"));
  if (process.platform === "linux") fs.writeFileSync(Buffer.from(`${folder}/\xff`, "latin1"), "2");

  expect((await applyChanges(tree)).files).toEqual(expect.arrayContaining(names));
  expect(contents(top)).toEqual(contents(folder));
  expect(fs.statSync(join(top, "private")).mode & 0o777).toBe(0o600);
  expect(fs.existsSync(join(top, "only"))).toBe(false);
  await applyChanges(tree);
  expect(contents(top)).toEqual(contents(folder));
});

test("merges with the user's edits, and a later apply brings only newer changes", async () => {
  const { top, create } = project({ a: lines(), b: "1", c: "1" });
  const tree = await create();
  write(tree.folder, { a: lines({ 1: "child" }), c: "child" });
  write(top, { a: lines({ 9: "user" }), b: "user" });
  fs.chmodSync(join(top, "c"), 0o755);
  const { worktree } = await applyChanges(tree);
  expect(contents(top)).toEqual({ a: lines({ 1: "child", 9: "user" }), b: "user", c: "+x child" });

  write(top, { a: "rewritten" });
  write(tree.folder, { d: "later" });
  expect((await applyChanges(worktree)).files).toEqual(["d"]);
  expect(contents(top)).toMatchObject({ a: "rewritten", d: "later" });
});

test("a conflict names the files and changes nothing", async () => {
  const first = { text: lines(), binary: "\0a", deleted: "1", edited: "1", "dir/a": "1", ok: "1" };
  const { root, top, create } = project(first);
  const tree = await create();
  write(tree.folder, { text: lines({ 1: "child" }), binary: "\0b", deleted: null, edited: "2" });
  write(tree.folder, { dir: null, ok: "2", untracked: "child", "via/a": "1", "was/a": "1" });
  write(tree.folder, { dir: "1", "sub/ignored": "child" });
  write(top, { text: lines({ 1: "user" }), binary: "\0c", deleted: "2", edited: null, was: "1" });
  write(top, { untracked: "user", "sub/.gitignore": "ignored", "sub/ignored": "u", "dir/b": "1" });
  fs.symlinkSync(root, join(top, "via"));
  const before = contents(top);
  await expect(applyChanges(tree)).rejects.toThrow(
    " in binary, deleted, edited, sub/ignored, text, untracked, dir, via/a, was/a. ",
  );
  expect(contents(top)).toEqual(before);
  expect(git(top, "show", `${tree.ref}:ok`)).toBe("2");
});

test("a file edited between the merge and the write is kept, and the rest is taken back", async () => {
  const { root, top, create } = project({ a: "1", gone: "1", z: lines() });
  const tree = await create();
  write(tree.folder, { a: "child", gone: null, "new/b": "1", z: lines({ 1: "child" }) });
  write(top, { z: lines({ 9: "user" }) });
  const before = contents(top);
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const editor = `case "$*" in *merge-file*) echo late >> "${top}/z";; esac`;
  fs.writeFileSync(join(root, "git"), `#!/bin/sh\n${editor}\nexec "${real}" "$@"`, { mode: 0o755 });
  vi.stubEnv("PATH", root + delimiter + process.env.PATH);
  await expect(applyChanges(tree)).rejects.toThrow("Nothing was applied: z was edited meanwhile");
  expect(contents(top)).toEqual({ ...before, z: `${lines({ 9: "user" })}late\n` });
});

test("a switch to another branch does not undo the user's uncommitted work", async () => {
  const { top, create } = project({ a: "1", dirty: "1" });
  write(top, { dirty: "user", untracked: "user" });
  const tree = await create();
  git(tree.folder, "switch", "-c", "mine", "main");
  write(tree.folder, { a: "child" });
  await removeWorktree(tree);
  await restoreWorktree(tree);
  const message = await applyChanges(tree).catch((error) => error.message);
  expect(message).toContain("undo earlier work in dirty, untracked.");

  git(tree.folder, "commit", "-am", "Mine");
  git(tree.folder, "merge", message.match(/git merge (\w+)/)[1]);
  await applyChanges(tree);
  expect(contents(top)).toEqual({ a: "child", dirty: "user", untracked: "user" });
});

test("carries edits in submodules and nested repositories", async () => {
  const { root, top, create } = project({ a: "1" });
  init(join(root, "library"), { code: "1", dirty: "1" });
  git(top, "-c", "protocol.file.allow=always", "submodule", "add", join(root, "library"), "lib");
  git(top, "commit", "-m", "Add a submodule");
  write(top, { "lib/dirty": "user" });
  init(join(top, "nested"), { code: "1" });
  const tree = await create();
  expect(contents(tree.folder)).toEqual(contents(top));

  write(tree.folder, { "lib/code": "2", "lib/new": "2", "nested/code": "2" });
  init(join(tree.folder, "made"), { code: "2" });
  const files = contents(tree.folder);
  await removeWorktree(tree);
  await applyChanges(tree);
  expect(contents(top)).toEqual(files);
  expect(git(join(top, "lib"), "status", "--porcelain")).toBe(" M code\n M dirty\n?? new\n");

  const inside = await create({ from: join(top, "lib") });
  write(inside.folder, { code: "3" });
  await applyChanges(inside);
  expect(contents(top)).toEqual({ ...files, "lib/code": "3" });
});

test("a nested worktree applies to its parent's, and says so when that is gone", async () => {
  const { top, create } = project({ a: "1" });
  const parent = await create();
  write(parent.folder, { a: "parent" });
  const child = await create({ from: parent.cwd });
  expect(contents(child.folder)).toEqual({ a: "parent" });
  write(child.folder, { b: "child" });
  const { worktree } = await applyChanges(child);
  expect(contents(top)).toEqual({ a: "1" });
  expect(await saveChanges(parent)).toEqual(["a", "b"]);

  await removeWorktree(parent);
  write(child.folder, { c: "late" });
  await expect(applyChanges(worktree)).rejects.toThrow(`${parent.folder} has been removed`);
  await removeWorktree(worktree);
  await expect(applyChanges(worktree)).rejects.toThrow(`${parent.folder}, is gone`);
  expect(git(top, "show", `${child.ref}:c`)).toBe("late");
});

test("eight agents start from one dirty checkout and apply to one file at once", async () => {
  const { top, create } = project({ shared: lines() });
  write(top, { shared: lines({ 19: "user" }) });
  const state = gitState(top);
  const trees = await Promise.all(Array.from({ length: 8 }, () => create()));
  const edits = { 19: "user" };
  for (const [index, { folder }] of trees.entries()) {
    edits[index * 2] = `agent ${index}`;
    write(folder, { shared: lines({ 19: "user", [index * 2]: `agent ${index}` }) });
  }
  await Promise.all(trees.map((tree) => applyChanges(tree).then(() => removeWorktree(tree))));
  expect(contents(top)).toEqual({ shared: lines(edits) });
  expect(gitState(top)).toEqual(state);
});

test("kill -9 during apply leaves whole files, and the next apply completes it", async () => {
  const { top, create } = project({ a: lines(), b: "old", c: "old", gone: "old" });
  const tree = await create();
  write(tree.folder, { a: lines({ 1: "child" }), b: "new", c: "new", gone: null });
  write(top, { a: lines({ 9: "user" }) });
  const program = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    const rename = fs.renameSync;
    let count = 0;
    fs.renameSync = (...args) => ++count === 3 ? process.kill(process.pid, "SIGKILL") : rename(...args);
    syncBuiltinESMExports();
    const { applyChanges } = await import(process.argv[1]);
    await applyChanges(JSON.parse(process.argv[2]));`;
  const source = new URL("./operations.ts", import.meta.url).href;
  const flags = ["--experimental-strip-types", "--input-type=module", "-e", program];
  const killed = spawnSync(process.execPath, [...flags, source, JSON.stringify(tree)]);
  expect(killed.signal).toBe("SIGKILL");
  const a = lines({ 1: "child", 9: "user" });
  expect(contents(top)).toMatchObject({ a, b: "new", c: "old" });
  expect(git(top, "status", "--porcelain")).toBe(" M a\n M b\n D gone\n");

  await applyChanges(tree);
  expect(contents(top)).toEqual({ a, b: "new", c: "new" });
});

test("applying twice does not repeat a line that git would merge in twice", async () => {
  const spread = (letters) => letters.replace(/./g, "$&\n");
  const { top, create } = project({ a: spread("baaaaa") });
  const tree = await create();
  write(tree.folder, { a: spread("baaaaaa") });
  write(top, { a: spread("babaaaaa") });
  await applyChanges(tree);
  await applyChanges(tree);
  expect(contents(top)).toEqual({ a: spread("babaaaaaa") });
});
