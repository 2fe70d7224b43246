// What becomes of the user's uncommitted work when the agent drops or rewrites it.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changedFiles, discard, land, workspaces } from "./operations.ts";
import { addSubmodule, commit, contents, encryptSecrets, git, lines, project, write } from "./repository.ts";

const DROPS = {
  "reset --hard": ["deleted", "edited", "script", "staged"],
  "checkout -- .": ["deleted", "edited", "script"],
  "stash -u": ["deleted", "edited", "script", "staged", "untracked"],
  "clean -fd": ["untracked"],
  "switch --discard-changes other": ["deleted", "edited", "script", "staged"],
};

test.each(Object.entries(DROPS))("git %s does not undo it", async (command, preserved) => {
  const { top, create } = project({ edited: lines(), deleted: "1", script: "1", a: "1" });
  git(top, "branch", "other");
  write(top, { edited: lines({ 1: "user" }), deleted: null, staged: "user", untracked: "user" });
  fs.chmodSync(join(top, "script"), 0o755);
  git(top, "add", "staged");
  const before = contents(top);
  const tree = await create();
  git(tree.folder, ...command.split(" "));
  write(tree.folder, { a: "child" });
  expect(await changedFiles(tree)).toEqual(["a"]);
  expect(await workspaces.update(tree)).toMatchObject({
    arrived: expect.arrayContaining([expect.any(String)]),
    conflicts: [],
  });
  expect(contents(tree.folder)).toEqual({ ...before, a: "child" });
  expect(await land(await discard(tree))).toMatchObject({ files: ["a"], preserved, replaced: [] });
  expect(contents(top)).toEqual({ ...before, a: "child" });
});

test.each(["\n", "\r\n"])("dropped lines are put back among the agent's edits, with %j endings", async (ending) => {
  const text = (edits?) => lines(edits).replaceAll("\n", ending);
  const { top, create } = project({ ".gitattributes": ending === "\n" ? "" : "a text eol=crlf", a: text() });
  write(top, { a: text({ 1: "user", 9: "9\nuser too", 15: "kept" }) });
  const tree = await create();
  write(tree.folder, { a: text({ 2: "child", 15: "kept", 18: "18\nchild too" }) });
  expect(await workspaces.apply(tree)).toEqual({ files: ["a"], preserved: ["a"], replaced: [] });
  expect(contents(top).a).toBe(text({ 1: "user", 2: "child", 9: "9\nuser too", 15: "kept", 18: "18\nchild too" }));
});

test("lines that the agent rewrote are applied and named, and an undo brings them back", async () => {
  const { top, create } = project({ a: lines(), beside: lines(), removed: lines() });
  const user = lines({ 1: "user" });
  write(top, { a: user, beside: user, removed: user, untracked: "user\n", binary: "\0user" });
  const before = contents(top);
  const tree = await create();
  write(tree.folder, { a: lines({ 1: "child" }), beside: lines({ 1: "user", 2: "child" }), removed: null });
  write(tree.folder, { untracked: "child\n", binary: "\0child" });
  const after = contents(tree.folder);
  expect(await workspaces.restoreUserWork(tree)).toEqual(["removed"]);
  write(tree.folder, { removed: null });
  const landed = await land(tree);
  expect(landed).toMatchObject({ preserved: [], replaced: ["a", "binary", "removed", "untracked"] });
  expect(contents(top)).toEqual(after);
  await workspaces.undo(landed.tree);
  expect(contents(top)).toEqual(before);
});

test("lines that the agent moved are not doubled", async () => {
  const { top, create } = project({ a: lines() });
  write(top, { a: lines({ 1: "1\nuser" }) });
  const tree = await create();
  write(tree.folder, { a: lines({ 9: "9\nuser" }) });
  await land(tree);
  expect(contents(top).a).toBe(lines({ 9: "9\nuser" }));
});

test("a reset does not undo it in a filtered file or a submodule", async () => {
  const { root, top, create } = project({ a: "1" });
  encryptSecrets(top);
  commit(top, { "a.secret": "old" });
  addSubmodule(root, top, { code: "1", clean: "1" });
  write(top, { "a.secret": "new", "lib/code": "user" });
  const tree = await create();
  git(tree.folder, "reset", "--hard");
  git(join(tree.folder, "lib"), "reset", "--hard");
  write(tree.folder, { "lib/clean": null });
  expect(await land(tree)).toMatchObject({ files: ["lib/clean"], preserved: ["a.secret", "lib/code"], replaced: [] });
  expect(contents(top)).toMatchObject({ "a.secret": "new", "lib/code": "user" });
});

test("a reset after an update does not undo what the user did meanwhile", async () => {
  const { top, create } = project({ a: "1", b: "1" });
  const tree = await create();
  commit(top, { b: "user" });
  write(top, { c: "user" });
  await workspaces.update(tree);
  git(tree.folder, "stash", "-u");
  write(tree.folder, { a: "child" });
  expect((await land(tree)).preserved).toEqual(["b", "c"]);
  expect(contents(top)).toEqual({ a: "child", b: "user", c: "user" });
});

test("a return to the staged version drops what was not staged, until the agent does it again", async () => {
  const { top, create } = project({ longer: lines(), reworded: lines(), reverted: lines(), a: "1" });
  const staged = lines({ 1: "1\nstaged" });
  write(top, { longer: staged, reworded: staged, reverted: staged, added: "staged\n" });
  git(top, "add", "-A");
  write(top, { longer: lines({ 1: "1\nstaged\nmore" }), reworded: lines({ 1: "1\nother" }), reverted: lines() });
  write(top, { added: "staged\nmore\n" });
  const before = contents(top);
  const tree = await create();
  git(tree.folder, "checkout", "--", ".");
  fs.appendFileSync(join(tree.folder, "longer"), "child\n");
  git(tree.folder, "commit", "-am", "Work");
  expect(await workspaces.restoreUserWork(tree)).toEqual(["added", "longer", "reverted", "reworded"]);
  expect(contents(tree.folder)).toEqual({ ...before, longer: `${before.longer}child\n` });
  git(tree.folder, "checkout", "--", "added");
  expect(await workspaces.restoreUserWork(tree)).toEqual([]);
  expect(await workspaces.apply(tree)).toMatchObject({ files: ["added", "longer"], replaced: ["added"] });
});

test("a staged line that the agent still has is not put back a second time", async () => {
  const text = (words) => `${words.replaceAll(" ", "\n")}\n`;
  const { top, create } = project({ a: text("a b c d e f") });
  write(top, { a: text("a c d e staged f") });
  git(top, "add", "a");
  write(top, { a: text("a c unstaged staged f") });
  const tree = await create();
  git(tree.folder, "checkout", "--", ".");
  expect(await workspaces.restoreUserWork(tree)).toEqual(["a"]);
  expect(contents(tree.folder)).toEqual(contents(top));
});

test("to mean a return to the staged version is not to mean one to the commit", async () => {
  const { top, create } = project({ a: lines() });
  write(top, { a: lines({ 1: "staged" }) });
  git(top, "add", "a");
  write(top, { a: lines({ 1: "staged", 9: "9\ndebug" }) });
  const tree = await create();
  for (const files of [["a"], []]) {
    git(tree.folder, "checkout", "--", ".");
    expect(await workspaces.restoreUserWork(tree)).toEqual(files);
  }
  git(tree.folder, "reset", "--hard");
  expect(await workspaces.restoreUserWork(tree)).toEqual(["a"]);
  expect(contents(tree.folder).a).toBe(lines({ 1: "staged" }));
});
