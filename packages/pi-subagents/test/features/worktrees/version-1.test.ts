// The linked worktrees of the stored version 1 session, through today's interface.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Worktree } from "../../../src/core/spec.ts";
import { restoreSession } from "../../durability/restore.ts";
import { build, changedFiles, discard, land, listLeftovers, workspaces } from "./operations.ts";
import { contents, git, project, write } from "./repository.ts";

function restored() {
  const { root } = project();
  const [top, agentDir] = [join(root, "work"), join(root, ".pi/agent")];
  fs.mkdirSync(top);
  restoreSession({ root, cwd: top, agentDir, env: process.env } as Parameters<typeof restoreSession>[0]);
  const journal = Object.entries<string>(contents(agentDir)).find(([name]) => name.endsWith("journal.jsonl"))![1];
  const records: Worktree[] = [...journal.matchAll(/"worktree":(\{[^}]*\})/g)].map(([, record]) => JSON.parse(record));
  const [patcher, drafter] = ["patcher", "drafter"].map((name) => records.find(({ ref }) => ref.includes(name))!);
  return { top, patcher, drafter };
}

test("is listed with what a crash left unsaved, and dropped", async () => {
  const { top, patcher, drafter } = restored();
  expect(await listLeftovers(top)).toMatchObject([
    { id: drafter.ref, folder: drafter.folder, files: ["draft.txt"] },
    { id: patcher.ref, folder: patcher.folder, files: expect.arrayContaining(["patch.txt"]) },
  ]);
  for (const work of await listLeftovers(top)) await workspaces.drop(work);
  expect(fs.readdirSync(join(patcher.folder, ".."))).toEqual([]);
  expect(git(top, "worktree", "list").trim().split("\n")).toHaveLength(1);
  expect(await listLeftovers(top)).toEqual([]);
});

test("saves, diffs, updates, applies and undoes", async () => {
  const { top, patcher } = restored();
  write(patcher.folder, { more: "child\n" });
  const files = contents(patcher.folder);
  write(top, { later: "user" });
  const before = contents(top);
  expect(await workspaces.diff(patcher)).toContain("+++ b/patch.txt");
  expect(await workspaces.update(patcher)).toMatchObject({ arrived: ["later"], conflicts: [] });
  const { tree } = await land(patcher);
  expect(contents(top)).toEqual({ ...files, later: "user" });
  expect(git(top, "worktree", "list")).not.toContain(patcher.folder);
  await workspaces.undo(tree);
  expect(contents(top)).toEqual(before);
});

test("is rebuilt as a copy that has the user's own history", async () => {
  const { top, drafter } = restored();
  const files = contents(drafter.folder);
  const tree = await build(await discard(drafter));
  expect(contents(tree.folder)).toEqual(files);
  expect(git(tree.folder, "log")).toBe(git(top, "log"));
  expect(await changedFiles(tree)).toEqual(["draft.txt"]);
});

test("applies from its ref alone", async () => {
  const { top, patcher } = restored();
  const files = contents(patcher.folder);
  fs.rmSync(patcher.folder, { recursive: true });
  await land({ ...patcher, removed: "discard" });
  expect(contents(top)).toEqual(files);
});

test("does not undo the user's uncommitted work after a reset to their branch", async () => {
  const { top, patcher } = restored();
  const files = contents(patcher.folder);
  git(patcher.folder, "checkout", "main", "--", "list.txt");
  write(patcher.folder, { "notes.txt": null });
  expect((await land(patcher)).preserved).toEqual(["list.txt", "notes.txt"]);
  expect(contents(top)["notes.txt"]).toBe(files["notes.txt"]);
});

test("becomes a branch without the commit that it started from", async () => {
  const { top, drafter } = restored();
  git(drafter.folder, "commit", "-am", "Mine");
  await workspaces.branch(drafter, "work", "The rest");
  expect(git(top, "log", "--format=%s", "--name-only", "main..work")).toBe("Mine\n\ndraft.txt\n");
});

test("an apply that version 1 made can be undone", async () => {
  const { top, patcher } = restored();
  const before = contents(top);
  const saved = git(top, "rev-parse", patcher.ref).trim();
  const [subject, note] = git(top, "log", "-1", "--format=%B", saved).split("\n\n");
  const worktree = { ...patcher, base: saved };
  const message = `${subject}\n\n${JSON.stringify({ ...JSON.parse(note), worktree })}`;
  git(top, "update-ref", patcher.ref, git(top, "commit-tree", "-p", saved, "-m", message, `${saved}^{tree}`).trim());
  write(top, contents(patcher.folder));
  await workspaces.undo({ ...worktree, removed: "apply" });
  expect(contents(top)).toEqual(before);
});

test("listing it does not make it look newer", async () => {
  const { top, patcher } = restored();
  const saved = Number(git(top, "log", "-1", "--format=%ct", patcher.ref)) * 1000;
  expect(await listLeftovers(top)).toContainEqual(expect.objectContaining({ id: patcher.ref, at: saved }));
});
