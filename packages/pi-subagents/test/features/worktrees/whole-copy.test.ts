// What a copy has beside the project's own files: ignored files, nested repositories and what the last agent left.
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needProgram, writePrograms } from "../../../../../test/kit/programs.ts";
import { SLOW } from "../../../../../test/kit/slow.ts";
import { inWorkplace } from "../../../src/child/workplace.ts";
import { discard, land, workspaces } from "./operations.ts";
import { addSubmodule, commit, contents, encryptSecrets, git, project, read, write } from "./repository.ts";

test("a save runs no program that a nested repository's config names", async () => {
  const { root, create } = project({ a: "1" });
  const tree = await create();
  const nested = join(tree.folder, "nested");
  write(nested, { x: "1" });
  git(nested, "init", "-b", "main");
  git(nested, "config", "remote.origin.url", nested);
  git(nested, "config", "remote.origin.promisor", "true");
  git(nested, "config", "remote.origin.uploadpack", `touch ${root}/marker; false`);
  write(nested, { ".git/refs/heads/main": `${"1".repeat(40)}\n` });
  await workspaces.save(tree);
  expect(fs.existsSync(join(root, "marker"))).toBe(false);
});

test("a pooled copy's nested .git is not written through", async () => {
  const { root, top, create } = project({ a: "1" });
  addSubmodule(root, top, { l: "1" });
  write(root, { outside: "precious\n" });
  const first = await create();
  fs.rmSync(join(first.folder, "lib/.git/packed-refs"));
  fs.symlinkSync(join(root, "outside"), join(first.folder, "lib/.git/packed-refs"));
  await discard(first);
  await create();
  expect(read(root, "outside")).toBe("precious\n");
});

test("a discarded agent's git state does not reach the next agent", async () => {
  const { root, top, create } = project({ "src/a": "1" });
  addSubmodule(root, top, { l: "1" });
  const first = await create();
  git(join(first.folder, "lib"), "checkout", "-b", "rejected");
  commit(join(first.folder, "lib"), { l: "2" });
  git(join(first.folder, "src"), "init");
  await discard(first);
  const second = await create();
  expect(git(join(second.folder, "lib"), "branch")).not.toContain("rejected");
  expect(fs.existsSync(join(second.folder, "src/.git"))).toBe(false);
  expect((await workspaces.save(second)).aside).toEqual([]);
});

test("a submodule's own tags and branches are not the agent's commits", async () => {
  const { root, top, create } = project({ a: "1" });
  addSubmodule(root, top, { l: "1" });
  git(join(top, "lib"), "tag", "v1");
  commit(join(top, "lib"), { l: "2" });
  git(top, "commit", "-am", "Bump");
  expect(await workspaces.save(await create())).toMatchObject({ aside: [], isEmpty: true });
});

test("an apply does not write the copy's path into the user's .env", async () => {
  const { top, create } = project({ ".gitignore": ".env\n" });
  write(top, { ".env": `DB=${top}/data.db\n` });
  const tree = await create();
  fs.appendFileSync(join(tree.folder, ".env"), "NEW=1\n");
  await workspaces.save(tree, [".env"]);
  await land(tree);
  expect(read(top, ".env")).toBe(`DB=${top}/data.db\nNEW=1\n`);
});

test("an update does not put the user's newer build over the agent's source", async () => {
  const Makefile = "out: src\n\tsh -n src && cp src out\ncheck: out\n\tsh out\n";
  const { top, create } = project({ ".gitignore": "out\n", Makefile, src: "true\n", notes: "1" });
  const check = (cwd) => spawnSync(needProgram("make"), ["check"], { cwd }).status;
  expect(check(top)).toBe(0);
  const tree = await create();
  write(tree.folder, { src: "if broken\n" });
  expect(check(tree.folder)).toBe(2);
  write(top, { notes: "2", out: null });
  check(top);
  await workspaces.update(tree);
  expect(check(tree.folder)).toBe(2);
});

test("an update does not bring back an ignored folder that the agent deleted", async () => {
  const { top, create } = project({ ".gitignore": "dist\n", a: "1", b: "1" });
  write(top, { "dist/gen.js": "users", "other/x": "1", ".git/info/exclude": "other\n" });
  const tree = await create();
  write(tree.folder, { a: "2", dist: null });
  write(top, { b: "2" });
  await workspaces.update(tree);
  expect(fs.existsSync(join(tree.folder, "dist/gen.js"))).toBe(false);
});

test("an editable install outside the checkout leads to the copy", async () => {
  const { root, top, create } = project({ "src/calc.py": "X = 1\n", "src/other.py": "" });
  const env = join(root, "pyenv/versions/3");
  execFileSync(needProgram("python3"), ["-m", "venv", "--without-pip", env]);
  write(env, { [`lib/${fs.readdirSync(join(env, "lib"))[0]}/site-packages/calc.pth`]: `${top}/src\n` });
  writePrograms(join(root, "pyenv/shims"), { python: `exec ${env}/bin/python "$@"` });
  const tree = await create();
  const check = (bin) =>
    inWorkplace({ copies: [tree], variables: {} }, async () => {
      const { spawn } = await import("node:child_process");
      const options = { cwd: tree.folder, env: { PATH: `${bin}:${process.env.PATH}` } };
      return new Promise((done) => spawn("sh", ["-c", "python -B -c 'import calc'"], options).on("exit", done));
    });
  expect(await check(join(env, "bin"))).toBe(0);
  write(tree.folder, { "src/calc.py": "broken(\n" });
  expect(await check(join(env, "bin"))).toBe(1);
  expect(await check(join(root, "pyenv/shims")), "through a shim").toBe(1);
  write(tree.folder, { "src/calc.py": null });
  expect(await check(join(env, "bin")), "module deleted").toBe(1);
});

test("memory does not grow with a file that the agent commits", SLOW, async () => {
  const { create } = project({ a: "1" });
  const tree = await create();
  execFileSync("sh", ["-c", "head -c 120000000 /dev/urandom > big"], { cwd: tree.folder });
  git(tree.folder, "-c", "core.compression=0", "add", "-A");
  git(tree.folder, "commit", "-m", "Big");
  const before = process.resourceUsage().maxRSS;
  await workspaces.save(tree);
  expect((process.resourceUsage().maxRSS - before) >> 10).toBeLessThan(50);
});

test("what only a check does to ignored files is not kept as the agent's work", async () => {
  const { top, create } = project({ ".gitignore": "*.db\ncache\n" });
  write(top, { "cache/old": "user", "cache/gone": "user" });
  const tree = await create();
  write(tree.folder, { "own.db": "agent" });
  for (const run of ["1", "2"])
    await workspaces.checking(tree, async () => {
      fs.rmSync(join(tree.folder, "cache"), { recursive: true });
      write(tree.folder, { "own.db": `agent ${run}`, "later.db": run, "cache/old": run, "cache/new": run });
    });
  expect((await workspaces.save(tree)).unapplied).toEqual(["own.db"]);
  write(tree.folder, { "later.db": "agent" });
  await discard(tree);
  expect(contents(tree.folder)).toEqual({ "own.db": "agent 2", "later.db": "agent" });
});

test("edits that keep a file's size are found, however soon they follow the checkout and each other", async () => {
  const { create } = project({ a: "0", b: "0", c: "0" });
  const tree = await create();
  for (const [count, name] of ["a", "b", "c"].entries()) {
    write(tree.folder, { [name]: "1", a: `${count + 1}` });
    expect((await workspaces.save(tree)).files).toEqual(["a", "b", "c"].slice(0, count + 1));
    expect(await workspaces.diff(tree)).toContain(`\n+${count + 1}\n`);
  }
});

test("a copy has the bytes on disk, also of files that git takes for unchanged", async () => {
  const { top, create } = project({ same: "1", assumed: "1", skipped: "1" });
  git(top, "config", "core.autocrlf", "true");
  commit(top, { endings: "1\r\n" });
  git(top, "config", "core.autocrlf", "false");
  write(top, { planned: "2" });
  git(top, "add", "--intent-to-add", "planned");
  git(top, "update-index", "--assume-unchanged", "assumed");
  git(top, "update-index", "--skip-worktree", "skipped");
  // Git looks again at a file that is as new as its index.
  fs.utimesSync(join(top, ".git/index"), new Date(), new Date(Date.now() + 5000));
  write(top, { assumed: "2", skipped: "2" });
  expect(contents((await create()).folder)).toEqual(contents(top));
});

test("a copy has the bytes on disk of a file whose filter has been taken away", async () => {
  const { top, create } = project({ a: "1" });
  encryptSecrets(top);
  commit(top, { "key.secret": "plain" });
  write(top, { ".git/info/attributes": null });
  fs.utimesSync(join(top, ".git/index"), new Date(), new Date(Date.now() + 5000));
  expect(read((await create()).folder, "key.secret")).toBe("plain");
});

test("an ignored file that is edited in a moved folder of a pooled copy is kept", async () => {
  const { top, create } = project({ ".gitignore": ".env\n", "pkg/app/a": "1" });
  write(top, { "pkg/app/.env": "user\n" });
  await discard(await create());
  const tree = await create();
  git(tree.folder, "mv", "pkg", "lib");
  fs.appendFileSync(join(tree.folder, "lib/app/.env"), "agent\n");
  await workspaces.save(tree);
  await land(tree);
  expect(contents(tree.folder)).toEqual({ "lib/app/.env": "user\nagent\n" });
});
