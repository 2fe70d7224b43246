import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { discard, workspaces } from "./operations.ts";
import { addSubmodule, commit, contents, encryptSecrets, git, gitState, lines, project, write } from "./repository.ts";

function named(files) {
  const made = project(files);
  git(made.top, "config", "user.name", "Configured");
  git(made.top, "config", "user.email", "configured@example.com");
  return made;
}

test("has the agent's commits, then one for the rest, and leaves the checkout alone", async () => {
  const { top, create } = named({ a: "1", b: "1", dirty: "1" });
  write(top, { dirty: "user", untracked: "user" });
  const tree = await create();
  commit(tree.folder, { a: "2" }, "Mine");
  const own = git(tree.folder, "rev-parse", "HEAD");
  write(tree.folder, { b: null, c: "new" });
  commit(top, { later: "user" }, "Later");
  const [files, { index, head }] = [contents(top), gitState(top)];
  expect(await workspaces.branch(await discard(tree), "agents/parser", "The rest")).toBe("agents/parser");
  expect(git(top, "log", "--format=%s by %an", "agents/parser")).toBe(
    "The rest by Configured\nMine by User\nFirst by User\n",
  );
  expect(git(top, "rev-parse", "agents/parser^")).toBe(own);
  expect(git(top, "diff", "--name-status", "main^", "agents/parser")).toBe("M\ta\nD\tb\nA\tc\n");
  expect(contents(top)).toEqual(files);
  expect(gitState(top)).toMatchObject({ index, head });
});

test("has none of the user's uncommitted work, though the agent committed everything", async () => {
  const { top, create } = named({ a: lines(), dirty: "1", gone: "1", ".gitignore": "deps/\n" });
  write(top, { a: lines({ 1: "private" }), dirty: "private", gone: null, untracked: "private", "deps/x": "1" });
  const tree = await create();
  write(tree.folder, { deps: null });
  fs.symlinkSync(join(top, "deps"), join(tree.folder, "deps"));
  git(tree.folder, "add", "-A");
  git(tree.folder, "commit", "-m", "What was there");
  commit(tree.folder, { a: lines({ 1: "private", 9: "child" }) }, "Mine");
  write(tree.folder, { a: lines({ 1: "private", 9: "child", 15: "more" }) });
  const name = await workspaces.branch(tree, "work", "The rest");
  expect(git(top, "log", "--format=%s", "--name-only", `main..${name}`)).toBe("The rest\n\na\nMine\n\na\n");
  expect(git(top, "show", `${name}^:a`, `${name}:a`)).toBe(lines({ 9: "child" }) + lines({ 9: "child", 15: "more" }));
});

test("stores files as git would, with their filters and line endings", async () => {
  const crlf = (edits?) => lines(edits).replaceAll("\n", "\r\n");
  const { top, create } = named({ ".gitattributes": "*.bat text eol=crlf\n", "a.bat": crlf() });
  encryptSecrets(top);
  write(top, { "a.bat": crlf({ 1: "user" }) });
  const tree = await create();
  write(tree.folder, { "a.bat": crlf({ 1: "user", 9: "child" }), "new.secret": "key" });
  await workspaces.branch(tree, "work", "Work");
  expect(git(top, "show", "work:a.bat", "work:new.secret")).toBe(`${lines({ 9: "child" })}xrl`);
});

test("is refused by file name where the agent built on uncommitted work", async () => {
  const { top, create } = named({ a: lines(), fine: "1" });
  write(top, { a: lines({ 1: "user" }), untracked: "user\n" });
  const tree = await create();
  write(tree.folder, { a: lines({ 1: "child" }), untracked: "user\nchild\n", fine: "2" });
  await expect(workspaces.branch(tree, "work", "Work")).rejects.toThrow("not committed, in a, untracked. ");
  expect(git(top, "branch")).toBe("* main\n");
});

test("is refused for changes in a submodule", async () => {
  const { root, top, create } = named({ a: "1" });
  addSubmodule(root, top, { code: "1" });
  const tree = await create();
  write(tree.folder, { "lib/code": "2" });
  await expect(workspaces.branch(tree, "work", "Work")).rejects.toThrow("submodule, as in lib/code. ");
});

test("never moves a branch, takes any name, and can be repeated", async () => {
  const { top, create } = named({ a: "1" });
  const main = git(top, "rev-parse", "main");
  const tree = await create();
  write(tree.folder, { a: "2" });
  const names = { main: "main-2", "main/x": "main-x", "--force ../@{ $(x).lock": "force/x-lock", "": "agent" };
  for (const [wanted, given] of Object.entries(names)) expect(await workspaces.branch(tree, wanted, "-m")).toBe(given);
  expect(await workspaces.branch(tree, "main", "-m")).toBe("main-2");
  expect(git(top, "rev-parse", "main")).toBe(main);
});

test("a moved folder does not carry the user's untracked file to a branch or a remote", async () => {
  const { root, top, create } = project({ "src/a": lines() });
  git(root, "init", "--bare", "remote");
  git(top, "remote", "add", "origin", join(root, "remote"));
  git(top, "push", "origin", "main");
  write(top, { "src/private.txt": "my key\n" });
  const tree = await create();
  const script =
    "git checkout -b move && mv src lib && git add -A && git -c user.name=A -c user.email=a@b commit -m Move";
  execFileSync("sh", ["-c", script], { cwd: tree.folder, stdio: "pipe" });
  expect(spawnSync("git", ["push", "origin", "move"], { cwd: tree.folder }).status).not.toBe(0);
  await workspaces.save(tree);
  await workspaces.bringHome(tree);
  expect(spawnSync("git", ["show", "move:lib/private.txt"], { cwd: top }).stdout.toString()).toBe("");
});
