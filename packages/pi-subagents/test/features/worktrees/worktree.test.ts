import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { gitWorktrees } from "../../../src/features/worktrees/operations.ts";
import { build, changedFiles, discard, dropLeftover, inStore, land, listLeftovers, workspaces } from "./operations.ts";
import { contents, git, gitState, init, lines, project, status, write } from "./repository.ts";

test("starts from the current branch with its uncommitted work, and leaves git's state alone", async () => {
  const { top, create } = project({ staged: "1", dirty: "1", gone: "1", old: "1", "sub/a": "1" });
  git(top, "switch", "-c", "feature");
  write(top, { local: "committed" });
  git(top, "add", "local");
  git(top, "commit", "-m", "Local");
  write(top, { dirty: "stashed" });
  git(top, "stash");
  write(top, { staged: "2" });
  git(top, "add", "staged");
  git(top, "mv", "old", "renamed");
  write(top, { staged: "3", dirty: "2", gone: null, untracked: "1", ".git/info/exclude": "secret" });
  const files = contents(top);
  write(top, { secret: "1" });
  const shown = status(top);
  const state = gitState(top);

  const tree = await create({ from: join(top, "sub") });
  expect(contents(tree.folder)).toEqual({ ...files, secret: "1" });
  expect(tree.cwd).toBe(join(tree.folder, "sub"));
  expect(status(tree.cwd)).toBe(shown);
  expect(git(tree.cwd, "log", "--format=%s")).toContain("Local");
  expect(await changedFiles(tree)).toEqual([]);

  write(tree.cwd, { a: "child\n" });
  expect(await workspaces.diff(tree)).toMatch(/sub\/a \| 2 [^]*\+child/);
  expect((await workspaces.apply(tree)).files).toEqual(["sub/a"]);
  await workspaces.remove(tree);
  expect(contents(top)).toEqual({ ...files, secret: "1", "sub/a": "child\n" });
  expect(gitState(top)).toEqual(state);
});

test.each(["sha1", "sha256"])("works in a %s repository with no commit", async (format) => {
  const { top, create } = project(undefined, `--object-format=${format}`);
  const tree = await create();
  write(tree.folder, { a: "1" });
  await workspaces.apply(tree);
  expect(git(top, "status", "--porcelain")).toBe("?? a\n");
  expect(git(top, "branch")).toBe("");
});

test("hooks, filters, line endings, signing, sparseness and GIT_ variables have no effect", async () => {
  const { root, top, create } = project({ "in/a": lines(), "out/b": "1" });
  git(top, "sparse-checkout", "set", "in");
  const spy = join(root, "spy");
  for (const path of [spy, join(root, "post-checkout"), join(root, "reference-transaction")])
    fs.writeFileSync(path, `#!/bin/sh\ntouch "${root}/ran"\nexit 1\n`, { mode: 0o755 });
  write(top, { ".gitattributes": "* text eol=crlf ident filter=x diff=x", mixed: "$Id$\r\nb\n" });
  const state = gitState(top);
  write(root, {
    ".gitconfig": `[core]\nautocrlf=true\nsafecrlf=true\nhooksPath=${root}\nfsmonitor=${spy}
      [filter "x"]\nclean=${spy}\nsmudge=${spy}\nrequired=true\n[diff "x"]\ntextconv=${spy}
      [diff]\nexternal=${spy}\nnoprefix=true\n[color]\nui=always\n[commit]\ngpgSign=true
      [gpg]\nprogram=${spy}\n[user]\nuseConfigOnly=true\n[submodule]\nrecurse=true\n`,
  });
  vi.stubEnv("GIT_DIR", join(root, "elsewhere"));
  vi.stubEnv("GIT_INDEX_FILE", join(top, ".git/index"));

  const tree = await create();
  expect(contents(tree.folder)).toEqual(contents(top));
  write(tree.folder, { "in/a": lines({ 1: "child\r" }), "new/c": "a\r\nb\n" });
  write(top, { "in/a": lines({ 9: "user" }) });
  expect(await workspaces.diff(tree)).toContain("\n+++ b/new/c\n");
  expect((await workspaces.apply(tree)).files).toEqual(["in/a", "new/c"]);
  expect(contents(top)).toEqual({
    ...contents(tree.folder),
    "in/a": lines({ 1: "child\r", 9: "user" }),
  });
  await workspaces.remove(tree);
  expect(fs.readdirSync(root)).not.toContain("ran");
  vi.stubEnv("GIT_DIR", undefined);
  expect(gitState(top)).toEqual(state);
});

test("refuses with the reason outside a repository, at a bad place, or without git", async () => {
  const { root, top, create } = project({ a: "1" });
  await expect(create({ from: root })).rejects.toThrow(/need a git repository/);
  await create({ id: "same" });
  await expect(create({ id: "same" })).rejects.toThrow(/it exists/);
  vi.stubEnv("PI_CODING_AGENT_DIR", join(top, "agent"));
  vi.stubEnv("TMPDIR", top);
  await expect(create()).rejects.toThrow(/inside the repository/);
  vi.stubEnv("PATH", root);
  await expect(create()).rejects.toThrow(/need the git program/);
});

test("a taken or odd name gets a fresh ref", async () => {
  const { top, create } = project({ a: "1" });
  git(top, "branch", "worker");
  git(top, "update-ref", "refs/pi-subagents/worker", "HEAD");
  const first = await create();
  write(first.folder, { a: "old" });
  await workspaces.remove(first);
  const before = git(top, "for-each-ref").trim().split("\n");
  for (const name of ["worker", "../heads/main.lock @{ $(x)", "日本"]) {
    const tree = await create({ name });
    expect(tree.ref).toMatch(/^refs\/pi-subagents\/[\w-]+$/);
    expect(contents(tree.folder)).toEqual({ a: "1" });
  }
  expect(git(top, "for-each-ref").trim().split("\n")).toEqual(expect.arrayContaining(before));
});

test("links are shared, stay out of diffs, and survive removal, in a nested worktree too", async () => {
  const { top, create } = project({ ".gitignore": "deps/\n.env\n", "src/a": "1" });
  write(top, { "deps/x": "1", "src/.env": "key" });
  await expect(create({ link: ["src"] })).rejects.toThrow(/does not ignore "src"/);
  for (const link of ["..", ".", ".git/hooks"])
    await expect(create({ link: [link] })).rejects.toThrow(/not a path among the files/);

  const link = ["./deps/", "deps/x", "src/.env", "absent"];
  const parent = await create({ link });
  const child = await create({ from: parent.cwd, link });
  expect(child.links).toEqual(["deps", "src/.env"]);
  write(child.folder, { "deps/y": "2" });
  git(child.folder, "add", "-A");
  expect(await changedFiles(child)).toEqual([]);
  await workspaces.remove(child);
  await dropLeftover(parent);
  expect(contents(top)).toMatchObject({ "deps/x": "1", "deps/y": "2", "src/.env": "key" });
});

test("what setup writes is not the agent's change, after a rebuild either", async () => {
  const { top, create } = project({ a: "1", lock: "1" });
  let tree = await create({ setup: "printf setup > lock; printf 1 > generated" });
  expect(await workspaces.save(tree)).toMatchObject({ files: [], isEmpty: true });
  write(tree.folder, { a: "child" });
  const files = contents(tree.folder);
  expect(await workspaces.claim(tree)).toBe(true);
  expect(await workspaces.update(tree)).toMatchObject({ arrived: [], conflicts: [] });
  expect(contents(tree.folder)).toEqual(files);
  await workspaces.remove(tree);
  await workspaces.remove(tree);
  expect(fs.readdirSync(dirname(tree.folder))).toEqual([]);
  expect(await changedFiles(tree)).toEqual(["a"]);

  expect(await workspaces.claim(tree)).toBe(false);
  tree = await build(tree, [], "printf setup > lock; printf 2 > generated");
  expect(contents(tree.folder)).toEqual({ ...files, generated: "2" });
  git(tree.folder, "checkout", "--", "lock");
  expect(await land(tree)).toMatchObject({ files: ["a"], preserved: [], replaced: [] });
  expect(contents(top)).toEqual({ a: "child", lock: "1" });
});

test("setup in a rebuilt folder leaves the agent's edits as they were", async () => {
  const { create } = project({ config: "default", gone: "1" });
  let tree = await create();
  write(tree.folder, { config: "child", gone: null });
  await workspaces.save(tree);
  await workspaces.remove(tree);
  tree = await build(tree, [], "printf default > config; printf 1 > gone");
  expect(contents(tree.folder)).toEqual({ config: "child" });
  expect(await workspaces.save(tree)).toMatchObject({ files: ["config", "gone"] });
});

test("setup runs in the user's shell with their prefix", async () => {
  const { root, create } = project({ a: "1" });
  const path = join(root, "shell");
  fs.writeFileSync(path, '#!/bin/sh\nFIRST=shell exec sh "$@"', { mode: 0o755 });
  const tree = await create();
  const own = gitWorktrees(() => ({ path, commandPrefix: "SECOND=prefix" }));
  await own.setUp(tree, {
    withIgnored: true,
    command: 'printf "$FIRST $SECOND" > out',
    signal: new AbortController().signal,
  });
  expect(contents(tree.folder).out).toBe("shell prefix");
});

test("a failed setup says why, and what it wrote is never saved", async () => {
  const { top, create } = project({ a: "1" });
  await expect(create({ setup: "echo half > half; echo broken; exit 3" })).rejects.toThrow(/exit code 3:\nbroken/);
  expect(await listLeftovers(top)).toMatchObject([{ files: [] }]);
});

test("a record that was never built has nothing, and planning writes nothing", async () => {
  const { root, top } = project({ a: "1" });
  const tree = await workspaces.plan({ from: top, name: "worker", id: "1", link: [] });
  expect(tree.removed).toBe("unbuilt");
  expect(await workspaces.claim(tree)).toBe(false);
  expect(await workspaces.save(tree)).toMatchObject({ files: [], isEmpty: true });
  expect(await workspaces.diff(tree)).toBe("");
  expect(await workspaces.update(tree)).toMatchObject({ arrived: [], conflicts: [] });
  expect(await workspaces.apply(tree)).toEqual({ files: [], preserved: [], replaced: [] });
  await expect(workspaces.undo(tree)).rejects.toThrow("Nothing was undone");
  await expect(workspaces.branch(tree, "work", "Work")).rejects.toThrow("No branch was made");
  await workspaces.remove(tree);
  await dropLeftover(tree);
  expect(fs.readdirSync(root)).toEqual(["project"]);
  expect(git(top, "for-each-ref", "refs/pi-subagents")).toBe("");
});

test("a copy with nothing of the agent's leaves neither folder nor ref, and can be built again", async () => {
  const { top, create } = project({ a: "1" });
  write(top, { a: "user", untracked: "user" });
  const tree = await discard(await create());
  expect(fs.readdirSync(dirname(tree.folder))).toEqual([]);
  expect(git(top, "for-each-ref", "refs/pi-subagents")).toBe("");
  expect(contents((await build(tree)).folder)).toEqual(contents(top));
});

test("a folder is not saved while its record says that it was removed", async () => {
  const { create } = project({ a: "1" });
  const tree = await create();
  write(tree.folder, { a: "half built" });
  expect(await changedFiles({ ...tree, removed: "unbuilt" })).toEqual([]);
  expect(contents((await build({ ...tree, removed: "unbuilt" })).folder)).toEqual({ a: "1" });
});

test("the list says which copies a running Pi has used, and leaves out those that are spared", async () => {
  const { top, create } = project({ a: "1" });
  const tree = await create();
  const isSpared = vi.fn(() => true);
  expect(await workspaces.list(top, isSpared)).toEqual([]);
  expect(isSpared.mock.calls).toMatchObject([[{ id: tree.ref, isHeld: true }]]);
});

test("the ref's log shows the agent's edits apart from the user's", async () => {
  const { top, create } = project({ a: lines() });
  write(top, { a: lines({ 1: "user" }) });
  const tree = await create();
  write(tree.folder, { a: lines({ 1: "user", 9: "child" }) });
  await discard(tree);
  const patch = inStore(tree, "log", "--first-parent", "--patch", "-1", tree.ref);
  expect(patch.match(/^[+-]\w.*/gm)).toEqual(["-9", "+child"]);
});

test("finds changes after the agent commits, branches and deletes its .git", async () => {
  const { top, create } = project({ a: "1", ".gitignore": "*.log" });
  const tree = await create();
  git(tree.folder, "switch", "-c", "mine");
  write(tree.folder, { a: "2", "forced.log": "1", "noise.log": "1" });
  git(tree.folder, "add", "-f", "a", "forced.log");
  git(tree.folder, "commit", "-m", "By the agent");
  write(tree.folder, { ".git": null, b: "1" });
  git(top, "worktree", "prune");
  expect(await changedFiles(tree)).toEqual(["a", "b", "forced.log"]);
  expect(inStore(tree, "log", "--format=%s", tree.ref)).toContain("By the agent");
  write(tree.folder, { ".git": null, c: "1" });
  init(tree.folder, undefined);
  expect((await workspaces.apply(tree)).files).toEqual(["a", "b", "c", "forced.log"]);
});

test("a new file that was never saved is recoverable after cleanup, until it is dropped", async () => {
  const { root, top, create } = project({ a: "1" });
  const tree = await create();
  const { ref, folder } = tree;
  write(folder, { new: "work" });
  expect(await listLeftovers(top)).toMatchObject([{ id: ref, folder, files: ["new"], at: expect.any(Number) }]);

  git(root, "clone", "--mirror", top, "copy/.git");
  git(join(root, "copy"), "config", "core.bare", "false");
  expect(await listLeftovers(join(root, "copy"))).toEqual([]);
  write(folder, { newer: "more" });
  expect(contents(folder).new).toBe("work");

  await workspaces.remove(tree);
  git(top, "gc", "--prune=now");
  expect(inStore(tree, "show", `${ref}:new`, `${ref}:newer`)).toBe("workmore");
  expect((await listLeftovers(top))[0]).not.toHaveProperty("folder");
  await workspaces.apply(tree);
  expect(await listLeftovers(top)).toMatchObject([{ id: ref, files: [] }]);

  await dropLeftover(tree);
  expect(await listLeftovers(top)).toEqual([]);
  await expect(workspaces.undo(tree)).rejects.toThrow("Nothing was undone");
  expect(fs.existsSync(tree.store)).toBe(false);
});
