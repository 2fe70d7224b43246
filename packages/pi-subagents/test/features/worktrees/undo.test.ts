import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gitWorktrees } from "../../../src/features/worktrees/operations.ts";
import { build, changedFiles, land, workspaces } from "./operations.ts";
import { contents, git, gitState, lines, project, write } from "./repository.ts";

async function applied() {
  const { top, create } = project({ a: lines(), private: "1" });
  fs.chmodSync(join(top, "private"), 0o600);
  const tree = await create();
  write(tree.folder, { a: lines({ 1: "child" }), private: null, "new/b": "child" });
  return { top, tree: (await land(tree)).tree };
}

test("keeps later edits, after a restart and a gc, and the work can be applied again", async () => {
  const { top, tree } = await applied();
  write(top, { a: lines({ 1: "child", 9: "user" }) });
  git(top, "gc", "--prune=now");
  const state = gitState(top);
  expect((await gitWorktrees(() => ({})).undo(tree)).files).toEqual(["a", "new/b", "private"]);
  expect(contents(top)).toEqual({ a: lines({ 9: "user" }), private: "1" });
  expect(fs.existsSync(join(top, "new"))).toBe(false);
  expect(fs.statSync(join(top, "private")).mode & 0o777).toBe(0o600);
  expect(gitState(top)).toEqual(state);
  await land({ ...tree, removed: "undo" });
  expect(contents(top)).toEqual({ a: lines({ 1: "child", 9: "user" }), "new/b": "child" });
});

test("a later edit of the same lines refuses it by name, and nothing changes", async () => {
  const { top, tree } = await applied();
  write(top, { a: lines({ 1: "user" }), "new/b": "user" });
  const before = contents(top);
  await expect(workspaces.undo(tree)).rejects.toThrow(/^Nothing was undone.* in a, new\/b\. /);
  expect(contents(top)).toEqual(before);
});

test("is refused before an apply, and after an undo", async () => {
  const { create } = project({ a: "1" });
  const tree = await create();
  write(tree.folder, { a: "2" });
  await expect(workspaces.undo(tree)).rejects.toThrow("no changes of this agent's are applied");
  await workspaces.undo((await land(tree)).tree);
  await expect(workspaces.undo({ ...tree, removed: "undo" })).rejects.toThrow("no changes of this agent's are applied");
});

test("takes out only the last apply", async () => {
  const { top, tree } = await applied();
  const before = contents(top);
  const again = await build(tree);
  write(again.folder, { a: lines({ 1: "child", 5: "later" }) });
  await workspaces.undo((await land(again)).tree);
  expect(contents(top)).toEqual(before);
});

test("during a follow-up, the undone work is gone for good and the newer work stays", async () => {
  const { top, tree } = await applied();
  write(top, { a: lines({ 1: "child", 9: "user" }) });
  const again = await build(tree);
  write(again.folder, { a: lines({ 1: "child", 5: "later", 9: "user" }) });
  await workspaces.undo(again);
  expect(await changedFiles(again)).toEqual(["a"]);
  await land(again);
  expect(contents(top)).toEqual({ a: lines({ 5: "later", 9: "user" }), private: "1" });
});
