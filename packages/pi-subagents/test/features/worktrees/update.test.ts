// Bringing a copy up to date with its origin, and the conflicts that then stay in it.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { build, changedFiles, discard, land, workspaces } from "./operations.ts";
import { contents, lines, project, write } from "./repository.ts";

async function conflicted() {
  const { top, create } = project({ a: lines(), other: "1" });
  const tree = await create();
  write(tree.folder, { a: lines({ 1: "child" }), other: "child" });
  write(top, { a: lines({ 1: "user" }) });
  expect(await workspaces.update(tree)).toMatchObject({ arrived: ["a"], conflicts: ["a"] });
  return { top, tree };
}
const MARKED = /^0\n<{7} parent.*\nuser\n={7}\nchild\n>{7} agent.*\n2\n/;

test("the folder gets the merge once, and the origin stays", async () => {
  const { top, create } = project({ a: lines(), gone: "1" });
  const tree = await create();
  write(tree.folder, { a: lines({ 1: "child" }) });
  expect(await workspaces.update(tree)).toMatchObject({ arrived: [], conflicts: [] });
  write(top, { a: lines({ 9: "user" }), gone: null, "new/b": "user" });
  const before = contents(top);
  expect(await workspaces.update(tree)).toEqual({ arrived: ["a", "gone", "new/b"], isAnyTracked: true, conflicts: [] });
  expect(await workspaces.update(tree)).toMatchObject({ arrived: [], conflicts: [] });
  expect(contents(tree.folder)).toEqual({ a: lines({ 1: "child", 9: "user" }), "new/b": "user" });
  expect(contents(top)).toEqual(before);
  expect(await changedFiles(tree)).toEqual(["a"]);
});

test("a rebuilt folder has another digest only if the origin has moved on", async () => {
  const { top, create } = project({ a: "1", b: "1" });
  let tree = await create();
  write(tree.folder, { a: "child" });
  const { digest } = await workspaces.save(tree);
  tree = await build(await discard(tree));
  expect((await workspaces.save(tree)).digest).toBe(digest);
  write(top, { b: "user" });
  tree = await build(await discard(tree));
  expect((await workspaces.save(tree)).digest).not.toBe(digest);
});

test("a conflict stays in the copy with markers until they are gone", async () => {
  const { top, tree } = await conflicted();
  expect(contents(tree.folder).a).toMatch(MARKED);
  await expect(workspaces.apply(tree)).rejects.toThrow(" in a. ");
  write(tree.folder, { a: `${contents(tree.folder).a}more\n` });
  expect((await workspaces.update(tree)).conflicts).toEqual(["a"]);
  await expect(workspaces.apply(tree)).rejects.toThrow(" in a. ");
  write(tree.folder, { a: lines({ 1: "user\nchild" }) });
  expect((await workspaces.update(tree)).conflicts).toEqual([]);
  await land(tree);
  expect(contents(top)).toEqual({ a: lines({ 1: "user\nchild" }), other: "child" });
});

test("a conflict comes back with a rebuilt folder", async () => {
  const tree = await build(await discard((await conflicted()).tree));
  expect(contents(tree.folder).a).toMatch(MARKED);
  expect((await workspaces.update(tree)).conflicts).toEqual(["a"]);
});

test("an untouched conflict is merged afresh when the origin changes again", async () => {
  const { top, tree } = await conflicted();
  write(top, { a: lines({ 9: "user" }) });
  expect((await workspaces.update(tree)).conflicts).toEqual([]);
  expect(contents(tree.folder).a).toBe(lines({ 1: "child", 9: "user" }));
});

test("a conflict can be applied with its markers, and undone", async () => {
  const { top, tree } = await conflicted();
  expect((await workspaces.apply(tree, { withMarkers: true })).files).toEqual(["a", "other"]);
  expect(contents(top).a).toMatch(MARKED);
  const removed = await discard(tree);
  await workspaces.undo(removed);
  expect(contents(top)).toEqual({ a: lines({ 1: "user" }), other: "1" });
  expect((await workspaces.update(await build(removed))).conflicts).toEqual(["a"]);
});

test("a line that the user has added by hand is no conflict", async () => {
  const { top, create } = project({ log: "old\n" });
  const [first, second] = [await create(), await create()];
  write(first.folder, { log: "old\nfirst\n" });
  write(second.folder, { log: "old\nsecond\n", code: "second" });
  await land(first);
  expect((await workspaces.update(second)).conflicts).toEqual(["log"]);
  write(top, { log: "old\nfirst\nsecond\n" });
  expect((await workspaces.update(second)).conflicts).toEqual([]);
  await land(second);
  expect(contents(top)).toEqual({ log: "old\nfirst\nsecond\n", code: "second" });
});

test("a deleted or binary file gets a conflict that the agent can resolve either way", async () => {
  const { top, create } = project({ deleted: "1\n", binary: "\0old" });
  const tree = await create();
  write(tree.folder, { deleted: null, binary: "\0child" });
  write(top, { deleted: "user\n", binary: "\0user" });
  expect((await workspaces.update(tree)).conflicts).toEqual(["binary", "deleted"]);
  await expect(workspaces.apply(tree, { withMarkers: true })).rejects.toThrow(" in binary. Markers cannot");
  const sides = [...contents(tree.folder).binary.matchAll(/git (cat-file .*)/g)].map(([, args]) =>
    execFileSync("git", args.split(" "), { cwd: tree.folder, encoding: "utf8" }),
  );
  expect(sides).toEqual(["\0user", "\0child"]);
  write(tree.folder, { deleted: null, binary: sides[1] });
  expect((await land(tree)).replaced).toEqual(["binary", "deleted"]);
  expect(contents(top)).toEqual({ binary: "\0child" });
});

test("a file against a folder is a conflict until the agent moves its own", async () => {
  const { top, create } = project({ a: "1" });
  let tree = await create();
  write(tree.folder, { "docs/guide": "child" });
  write(top, { docs: "user" });
  expect((await workspaces.update(tree)).conflicts).toEqual(["docs/guide"]);
  tree = await build(await discard(tree));
  expect((await workspaces.update(tree)).conflicts).toEqual(["docs/guide"]);
  write(tree.folder, { docs: null, guide: "child" });
  await land(tree);
  expect(contents(top)).toEqual({ a: "1", docs: "user", guide: "child" });
});
