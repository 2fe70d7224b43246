import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test, vi } from "vitest";
import { SLOW } from "../../../../../test/kit/slow.ts";
import { build, changedFiles, discard, inStore, land, workspaces } from "./operations.ts";
import { addSubmodule, commit, contents, git, gitState, init, lines, project, status, write } from "./repository.ts";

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

  expect((await workspaces.apply(tree)).files).toEqual(expect.arrayContaining(names));
  expect(contents(top)).toEqual(contents(folder));
  expect(fs.statSync(join(top, "private")).mode & 0o777).toBe(0o600);
  expect(fs.existsSync(join(top, "only"))).toBe(false);
  await workspaces.apply(tree);
  expect(contents(top)).toEqual(contents(folder));
});

test("merges with the user's edits, and a later apply brings only newer changes", async () => {
  const { top, create } = project({ a: lines(), b: "1", c: "1" });
  const tree = await create();
  write(tree.folder, { a: lines({ 1: "child" }), c: "child" });
  write(top, { a: lines({ 9: "user" }), b: "user" });
  fs.chmodSync(join(top, "c"), 0o755);
  await workspaces.apply(tree);
  expect(contents(top)).toEqual({ a: lines({ 1: "child", 9: "user" }), b: "user", c: "+x child" });

  write(top, { a: "rewritten" });
  write(tree.folder, { d: "later" });
  expect((await workspaces.apply(tree)).files).toEqual(["d"]);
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
  await expect(workspaces.apply(tree)).rejects.toThrow(
    " in binary, deleted, edited, sub/ignored, text, untracked, dir, via/a, was/a. ",
  );
  expect(contents(top)).toEqual(before);
  expect(inStore(tree, "show", `${tree.ref}:ok`)).toBe("2");
});

test("a file edited between the merge and the write is kept, and the rest is taken back", async () => {
  const { root, top, create } = project({ a: "1", gone: "1", z: lines() });
  const tree = await create();
  write(tree.folder, { a: "child", gone: null, "new/b": "1", z: lines({ 1: "child" }) });
  write(top, { z: lines({ 9: "user" }) });
  const before = contents(top);
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const editor = `case "$*" in *merge-file*) grep -q late "${top}/z" || echo late >> "${top}/z";; esac`;
  fs.writeFileSync(join(root, "git"), `#!/bin/sh\n${editor}\nexec "${real}" "$@"`, { mode: 0o755 });
  vi.stubEnv("PATH", root + delimiter + process.env.PATH);
  await expect(workspaces.apply(tree)).rejects.toThrow("Nothing was applied: z was edited meanwhile");
  expect(contents(top)).toEqual({ ...before, z: `${lines({ 9: "user" })}late\n` });
});

test("a switch to another branch does not undo the user's commits", async () => {
  const { top, create } = project({ a: "1", done: "1", dirty: "1" });
  git(top, "switch", "-c", "feature");
  commit(top, { done: "user", added: "user" });
  write(top, { dirty: "user", untracked: "user" });
  let tree = await create();
  git(tree.folder, "switch", "-c", "mine", "main");
  write(tree.folder, { a: "child" });
  tree = await build(await discard(tree));
  const message = await workspaces.apply(tree).catch((error) => error.message);
  expect(message).toContain("undo earlier work in added, done.");

  git(tree.folder, "commit", "-m", "Mine", "a");
  git(tree.folder, "merge", message.match(/git merge (\w+)/)[1]);
  await workspaces.apply(tree);
  expect(contents(top)).toEqual({ a: "child", done: "user", added: "user", dirty: "user", untracked: "user" });
});

test("an amended commit applies", async () => {
  const { top, create } = project({ a: lines() });
  commit(top, { a: lines({ 1: "user" }) });
  const tree = await create();
  write(tree.folder, { a: lines({ 1: "user", 9: "child" }) });
  git(tree.folder, "commit", "-a", "--amend", "-m", "Better");
  await land(tree);
  expect(contents(top)).toEqual({ a: lines({ 1: "user", 9: "child" }) });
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
  await workspaces.remove(tree);
  await workspaces.apply(tree);
  expect(contents(top)).toEqual(files);
  expect(git(join(top, "lib"), "status", "--porcelain")).toBe(" M code\n M dirty\n?? new\n");

  const inside = await create({ from: join(top, "lib") });
  write(inside.folder, { code: "3" });
  await workspaces.apply(inside);
  expect(contents(top)).toEqual({ ...files, "lib/code": "3" });
});

test("a nested worktree applies to its parent's, and says so when that is gone", async () => {
  const { top, create } = project({ a: "1" });
  const parent = await create();
  write(parent.folder, { a: "parent" });
  const child = await create({ from: parent.cwd });
  expect(contents(child.folder)).toEqual({ a: "parent" });
  write(child.folder, { b: "child" });
  await workspaces.apply(child);
  expect(contents(top)).toEqual({ a: "1" });
  expect(await changedFiles(parent)).toEqual(["a", "b"]);

  await workspaces.remove(parent);
  write(child.folder, { c: "late" });
  await expect(workspaces.apply(child)).rejects.toThrow(`${parent.folder} has been removed`);
  await workspaces.remove(child);
  await expect(workspaces.apply(child)).rejects.toThrow(`${parent.folder} has been removed`);
  expect(inStore(child, "show", `${child.ref}:c`)).toBe("late");

  await build(parent);
  await land(child);
  await land(parent);
  expect(contents(top)).toEqual({ a: "parent", b: "child", c: "late" });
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
  await Promise.all(trees.map((tree) => workspaces.apply(tree).then(() => workspaces.remove(tree))));
  expect(contents(top)).toEqual({ shared: lines(edits) });
  expect(gitState(top)).toEqual(state);
});

test("applying twice does not repeat a line that git would merge in twice", async () => {
  const spread = (letters) => letters.replace(/./g, "$&\n");
  const { top, create } = project({ a: spread("baaaaa") });
  const tree = await create();
  write(tree.folder, { a: spread("baaaaaa") });
  write(top, { a: spread("babaaaaa") });
  await workspaces.apply(tree);
  await workspaces.apply(tree);
  expect(contents(top)).toEqual({ a: spread("babaaaaaa") });
});

test("an ignored file that the agent wrote with a file tool is applied, and other ignored files stay in its folder", async () => {
  const { top, create } = project({ ".gitignore": "notes/\n" });
  const tree = await create();
  write(tree.folder, { "notes/design.md": "plan", "notes/cache": "noise" });
  const saved = await workspaces.save(tree, [join(tree.folder, "notes/design.md"), "../outside", ".git"]);
  expect(saved).toMatchObject({ files: ["notes/design.md"], isEmpty: false });
  const landed = await land(await discard(tree));
  expect(contents(top)).toEqual({ ".gitignore": "notes/\n", "notes/design.md": "plan" });
  expect(contents(tree.folder)).toEqual({ "notes/cache": "noise" });
  expect(contents((await build(landed.tree)).folder)).toEqual({ ...contents(top), "notes/cache": "noise" });
});

test("an ignored file reaches the user through a parent's copy", async () => {
  const { top, create } = project({ ".gitignore": "notes/\n" });
  const parent = await create();
  const child = await create({ from: parent.cwd });
  write(child.folder, { "notes/design.md": "plan" });
  await workspaces.save(child, ["notes/design.md"]);
  await land(child);
  await land(parent);
  expect(contents(top)["notes/design.md"]).toBe("plan");
});

test("the agent's own link to the origin's dependencies neither blocks an apply nor lands", async () => {
  const { top, create } = project({ ".gitignore": "node_modules/\n", a: "1" });
  write(top, { "node_modules/x/index.js": "1" });
  const tree = await create();
  write(tree.folder, { node_modules: null });
  fs.symlinkSync(join(top, "node_modules"), join(tree.folder, "node_modules"));
  fs.symlinkSync(join(top, "node_modules/x"), join(tree.folder, "x"));
  write(tree.folder, { a: "2" });
  const before = contents(top);
  expect(await workspaces.update(tree)).toMatchObject({ arrived: [], conflicts: [] });
  expect((await land(tree)).files).toEqual(["a"]);
  expect(contents(top)).toEqual({ ...before, a: "2" });
});

test("a follow-up sees the agent's applied files, and may change or delete them", async () => {
  const { top, create } = project({ a: lines() });
  const first = await create();
  write(first.folder, { a: lines({ 1: "child" }), draft: "1", kept: "1" });
  const tree = await build((await land(first)).tree);
  expect(contents(tree.folder)).toEqual(contents(top));
  expect(await changedFiles(tree)).toEqual([]);
  write(tree.folder, { a: lines({ 1: "better" }), draft: null });
  expect(await workspaces.restoreUserWork(tree)).toEqual(["draft"]);
  write(tree.folder, { draft: null });
  expect(await land(tree)).toMatchObject({ files: ["a", "draft"], preserved: [] });
  expect(contents(top)).toEqual({ a: lines({ 1: "better" }), kept: "1" });
});

test("a conflict in many files names only some", async () => {
  const many = (content) => Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`f${index}`, content]));
  const { top, create } = project(many("\0"));
  const tree = await create();
  write(tree.folder, many("\0child"));
  write(top, many("\0user"));
  await expect(workspaces.apply(tree)).rejects.toThrow(" and 10 more. ");
});

test("a submodule that the agent moves or commits in stays where it is, and the commit can be had", async () => {
  const { root, top, create } = project({ a: "1" });
  addSubmodule(root, top, { code: "1" });
  const tree = await create();
  commit(join(tree.folder, "lib"), { code: "2" }, "In the submodule");
  const made = git(join(tree.folder, "lib"), "rev-parse", "HEAD").trim();
  expect((await workspaces.save(tree)).aside).toEqual([expect.stringMatching(new RegExp(`lib.*${made}`))]);
  await land(tree);
  git(join(top, "lib"), "fetch", tree.store, made);
  git(join(top, "lib"), "reset", made);
  expect([git(join(top, "lib"), "log", "-1", "--format=%s"), status(join(top, "lib"))]).toEqual([
    "In the submodule\n",
    "",
  ]);
});

test("a broken ref of the agent's or the user's costs only itself", async () => {
  const { top, create } = project({ a: "1" });
  write(top, { ".git/refs/heads/theirs": `${"1".repeat(40)}\n` });
  const tree = await create();
  commit(tree.folder, { a: "2" }, "Mine");
  write(`${tree.folder}.store/git`, { "refs/heads/own": `${"2".repeat(40)}\n` });
  expect((await land(tree)).files).toEqual(["a"]);
  expect(inStore(tree, "log", "--format=%s", tree.ref)).toContain("Mine");
});

test("an untracked folder past the limit is copied and passed over, and the rest is applied", SLOW, async () => {
  const { top, create } = project({ a: "1" });
  write(top, Object.fromEntries(Array.from({ length: 20_001 }, (_, n) => [`data/${n % 100}/${n}`, ""])));
  write(top, { notes: "user" });
  const tree = await create();
  expect(fs.readdirSync(join(tree.folder, "data"))).toHaveLength(100);
  write(tree.folder, { a: "2", notes: "user and agent", "data/0/0": "agent" });
  expect(await workspaces.save(tree)).toMatchObject({ files: ["a", "data/0/0", "notes"], unapplied: [] });
});
