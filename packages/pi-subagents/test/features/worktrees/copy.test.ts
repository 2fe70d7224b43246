// What git tells an agent in its copy, and what making a copy costs the user.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test, vi } from "vitest";
import { build, changedFiles, discard, dropLeftover, inStore, land, workspaces } from "./operations.ts";
import {
  addSubmodule,
  commit,
  contents,
  encryptSecrets,
  git,
  gitState,
  lines,
  project,
  status,
  write,
} from "./repository.ts";

test("reverting HEAD reverts the user's last commit, and keeps their uncommitted work", async () => {
  const { top, create } = project({ a: "1", dirty: "1" });
  commit(top, { a: "mistake" });
  write(top, { dirty: "user", untracked: "user" });
  const tree = await create();
  git(tree.folder, "revert", "--no-edit", "HEAD");
  expect(await land(tree)).toMatchObject({ files: ["a"], preserved: [], replaced: [] });
  expect(contents(top)).toEqual({ a: "1", dirty: "user", untracked: "user" });
});

test("a push sends only what the agent committed, filtered as usual", async () => {
  const { root, top, create } = project({ a: "1" });
  encryptSecrets(top);
  commit(top, { "old.secret": "key" });
  git(root, "init", "--bare", "remote");
  git(top, "remote", "add", "origin", "../remote");
  write(top, { notes: "private" });
  const { folder } = await create();
  git(folder, "switch", "-c", "mine");
  commit(folder, { "new.secret": "key" }, "Mine");
  git(folder, "push", "origin", "mine");
  const remote = join(root, "remote");
  expect(git(remote, "log", "--format=%s", "mine")).toBe("Mine\nChange\nFirst\n");
  expect(git(remote, "ls-tree", "--name-only", "mine")).toBe("a\nnew.secret\nold.secret\n");
  expect(git(remote, "show", "mine:old.secret", "mine:new.secret")).not.toContain("key");
});

test.each(["eol", "autocrlf", "filter"])(
  "with %s, status and the stash behave as in the user's checkout",
  async (rule) => {
    const { top, create } = project({ ".gitattributes": rule === "eol" ? "*.secret text eol=crlf\n" : "" });
    if (rule === "autocrlf") git(top, "config", "core.autocrlf", "true");
    if (rule === "filter") encryptSecrets(top);
    commit(top, { "a.secret": "one\r\n", "b.secret": "one\r\n" });
    write(top, { "b.secret": "user\r\n" });
    const state = gitState(top);
    const tree = await create();
    expect(status(tree.folder)).toBe(" M b.secret\n");
    git(tree.folder, "stash");
    expect(gitState(top)).toEqual(state);
    git(tree.folder, "stash", "pop");
    expect(contents(tree.folder)).toEqual(contents(top));
    write(tree.folder, { "a.secret": "child\r\n" });
    expect(await land(tree)).toMatchObject({ files: ["a.secret"], preserved: [], replaced: [] });
  },
);

test("the copy has the user's refs, config, hooks and submodules, and not their stash", async () => {
  const { root, top, create } = project({ a: "1" });
  addSubmodule(root, top, { code: "1" });
  git(top, "tag", "-a", "-m", "Release", "v1");
  git(top, "remote", "add", "origin", top);
  git(top, "fetch", "origin");
  git(top, "remote", "set-head", "origin", "main");
  git(top, "config", 'odd.a "b\\.c.key', 'two\nlines "quoted" \\ # é');
  write(root, { ".gitconfig": `[includeIf "gitdir:${top}/"]\npath = work`, work: "[team]\nname = work" });
  write(top, { a: "stashed" });
  git(top, "stash");
  write(top, { "lib/code": "user" });
  fs.writeFileSync(join(top, ".git/hooks/pre-commit"), "#!/bin/sh\necho refused >&2\nexit 1", { mode: 0o755 });
  const { folder } = await create();
  const questions = [
    "status -sb",
    "branch -a",
    "describe",
    "log",
    "diff",
    "submodule status",
    "config --get-regexp ^odd",
    "config team.name",
  ];
  for (const question of questions) expect(git(folder, ...question.split(" "))).toBe(git(top, ...question.split(" ")));
  expect(git(folder, "stash", "list")).toBe("");
  expect(() => git(folder, "commit", "--allow-empty", "-m", "Mine")).toThrow("refused");
});

test("a shallow, sparse, linked checkout with a split index looks the same in its copy", async () => {
  const { root, top, create } = project({ "in/a": "1", "out/b": "1" });
  commit(top, { "in/a": "2" });
  git(root, "clone", "--depth=1", `file://${top}`, "shallow");
  const from = join(root, "linked");
  git(join(root, "shallow"), "worktree", "add", from);
  git(from, "sparse-checkout", "set", "in");
  git(from, "update-index", "--split-index");
  const tree = await create({ from });
  for (const question of ["status", "log"]) expect(git(tree.folder, question)).toBe(git(from, question));
  commit(tree.folder, { "in/a": "3" });
  await land(await discard(tree));
  expect(contents(from)).toEqual({ "in/a": "3" });
});

test("the agent's commits, branches and stash are its own, and come back with its folder", async () => {
  const { top, create } = project({ a: "1", b: "1" });
  const state = gitState(top);
  const tree = await create();
  write(tree.folder, { b: "stashed" });
  git(tree.folder, "stash");
  expect(await workspaces.save(tree)).toMatchObject({ files: [], isEmpty: false });
  git(tree.folder, "switch", "-c", "mine");
  commit(tree.folder, { a: "2" }, "Mine");
  const removed = await discard(tree);
  expect(gitState(top)).toEqual(state);
  git(top, "gc", "--prune=now");
  const { folder } = await build(removed);
  expect(git(folder, "status", "-sb")).toBe("## mine\n");
  expect(git(folder, "log", "--format=%s")).toBe("Mine\nFirst\n");
  git(folder, "stash", "pop");
  expect(contents(folder)).toEqual({ a: "2", b: "stashed" });
});

test("a copy of a copy keeps its history when its parent goes", async () => {
  const { create } = project({ a: "1" });
  const parent = await create();
  commit(parent.folder, { a: "2" }, "Parent's");
  write(parent.folder, { b: "staged" });
  git(parent.folder, "add", "b");
  const child = await create({ from: parent.cwd });
  await discard(parent);
  expect(git(child.folder, "log", "--format=%s")).toBe("Parent's\nFirst\n");
  expect(git(child.folder, "show", ":b")).toBe("staged");
});

test("a copy for a machine has only the ignored files that .worktreeinclude names", async () => {
  const { top } = project({
    ".gitignore": ".env\nbuild/\n*.log\n",
    ".worktreeinclude": ".env\n",
    "src/a": "1",
  });
  write(top, { ".env": "key", "build/out": "1", "src/run.log": "1" });
  const planned = await workspaces.plan({ from: top, name: "worker", id: "1", link: [] });
  await discard(await build(planned));
  const tree = await workspaces.build(planned, { link: [], isGuarded: false });
  await workspaces.setUp(tree, { withIgnored: false, signal: new AbortController().signal });
  expect(Object.keys(contents(tree.folder)).sort()).toEqual([".env", ".gitignore", ".worktreeinclude", "src/a"]);
  expect(await workspaces.save(tree)).toMatchObject({ files: [], isEmpty: true });
});

test.for([
  [".pi/rules", ".pi/rules"],
  [".pi/", ".pi"],
  [".pi/*", ".pi/rules"],
])("a guarded copy links what %s ignores", async ([rule, link]) => {
  const { top } = project({ ".gitignore": rule });
  write(top, { ".pi/rules": "deny" });
  const planned = await workspaces.plan({ from: top, name: "worker", id: "1", link: [] });
  const tree = await workspaces.build(planned, { link: [], isGuarded: true });
  expect(fs.readlinkSync(join(tree.folder, link))).toBe(join(top, link));
});

test("a file that is being written to does not fail the copy or the apply", async () => {
  const { top, create } = project({ a: "1" });
  write(top, { database: randomBytes(20 << 20) });
  const program = `const fs = require("node:fs"), file = fs.openSync("database", "r+");
    fs.writeSync(1, "writing");
    for (let count = 0; ; count++) {
      fs.writeSync(file, String(count), (count * 4099) % (20 << 20));
      if (count % 2) fs.rmSync("journal"); else fs.writeFileSync("journal", "1");
    }`;
  const writer = spawn(process.execPath, ["-e", program], { cwd: top });
  try {
    await once(writer.stdout, "data");
    const tree = await create();
    write(tree.folder, { a: "2" });
    expect((await land(tree)).files).toEqual(["a"]);
  } finally {
    writer.kill();
    await once(writer, "exit");
  }
});

test("the user's repository does not grow by what the agent did not change", async () => {
  const { top, create } = project({ a: "1" });
  write(top, { large: randomBytes(8 << 20), cleaned: randomBytes(1 << 20) });
  const size = () => Object.values<string>(contents(join(top, ".git"))).join("").length;
  const before = size();
  const tree = await create();
  write(tree.folder, { a: "2", cleaned: null });
  await land(await discard(tree));
  expect(size() - before).toBeLessThan(50_000);
});

test("with core.symlinks=false, a symlink and a file that stands for one are left alone", async () => {
  const { top, create } = project({ a: lines() });
  for (const name of ["real", "plain"]) fs.symlinkSync("a", join(top, name));
  git(top, "add", "-A");
  git(top, "commit", "-m", "Links");
  git(top, "config", "--global", "core.symlinks", "false");
  write(top, { plain: null });
  git(top, "checkout", "plain");
  const tree = await create();
  expect(contents(tree.folder)).toEqual({ a: lines(), real: "-> a", plain: "a" });
  expect(await changedFiles(tree)).toEqual([]);
});

test("hooks that are set in the config do not run", async () => {
  const { root, create } = project({ a: "1" });
  let tree = await create();
  commit(tree.folder, { a: "2" });
  const events = "event = reference-transaction\nevent = post-index-change\nevent = post-checkout";
  write(root, { ".gitconfig": `[hook "spy"]\n${events}\ncommand = touch ${root}/ran #` });
  tree = await build(await discard(tree));
  await workspaces.diff(tree);
  await workspaces.branch(tree, "work", "Work");
  await land(tree);
  await dropLeftover(tree);
  expect(fs.readdirSync(root)).not.toContain("ran");
});

test("a git that is too old is refused by name", async () => {
  const { root, create } = project({ a: "1" });
  fs.writeFileSync(join(root, "git"), "#!/bin/sh\necho git version 2.9.5", { mode: 0o755 });
  vi.stubEnv("PATH", root + delimiter + process.env.PATH);
  await expect(create()).rejects.toThrow(/need git 2\.\d+ or newer, and PATH has git 2\.9\./);
});

test("work that started in a submodule of an agent's copy outlasts that copy", async () => {
  const { root, top, create } = project({ a: "1" });
  addSubmodule(root, top, { code: "1" });
  const parent = await create();
  const child = await create({ from: join(parent.folder, "lib") });
  write(child.cwd, { code: "child" });
  await discard(parent);
  await discard(child);
  expect(inStore(child, "show", `${child.ref}:lib/code`)).toBe("child");
});

test("a shallow fetch by the agent leaves the user's repository whole", async () => {
  const { root, top, create } = project({ a: "1" });
  git(root, "clone", top, "remote");
  for (const a of ["2", "3"]) commit(join(root, "remote"), { a });
  const tree = await create();
  git(tree.folder, "fetch", "--depth=1", `file://${root}/remote`, "main:fetched");
  git(tree.folder, "switch", "fetched");
  await discard(tree);
  git(top, "gc", "--prune=now");
  git(top, "fsck");
  expect(inStore(tree, "show", `${tree.ref}:a`)).toBe("3");
});

test("a pooled copy has none of the last agent's repositories", async () => {
  const { root, top, create } = project({ "src/a": "1" });
  addSubmodule(root, top, { code: "1" });
  const first = await create();
  git(join(first.folder, "lib"), "branch", "left");
  git(join(first.folder, "src"), "init");
  await discard(first);
  const { folder } = await create();
  expect([git(join(folder, "lib"), "branch"), fs.readdirSync(join(folder, "src"))]).toEqual(["* main\n", ["a"]]);
});
