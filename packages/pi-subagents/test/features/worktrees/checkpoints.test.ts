// Commands of an agent that shares the user's checkout: what counts as lost, and what an undo brings back.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { workspaces } from "./operations.ts";
import { addSubmodule, contents, git, lines, project, read, status, write } from "./repository.ts";

const stepper = (cwd) => ({ agent: "/root/a", cwd, ownsCopy: false, sessionId: "s", session: undefined });

async function command(cwd, script) {
  const id = randomUUID();
  await workspaces.steps.begin(stepper(cwd), { id });
  execFileSync("sh", ["-c", script], { cwd, stdio: "pipe" });
  return workspaces.steps.end(stepper(cwd), id);
}

test("a discard gives an ignored file that the agent renamed its name back", async () => {
  const { top } = project({ ".gitignore": ".env\n" });
  write(top, { ".env": "KEY=1\n" });
  await command(top, "mv .env .env.bak");
  await workspaces.steps.undo(stepper(top), true);
  expect(contents(top)).toEqual({ ".gitignore": ".env\n", ".env": "KEY=1\n" });
});

test("an undo on another branch is not used up", async () => {
  const { top } = project({ a: lines() });
  git(top, "checkout", "-b", "feature");
  await command(top, "echo agent >> a");
  git(top, "commit", "-am", "Work");
  git(top, "checkout", "main");
  expect(await workspaces.steps.undo(stepper(top), false)).toEqual([]);
  git(top, "checkout", "feature");
  expect(await workspaces.steps.undo(stepper(top), false)).toEqual([join(top, "a")]);
  expect(read(top, "a")).toBe(lines());
});

test("tracked files in Pi's agent folder are in the copy and the checkpoints", async () => {
  const { top, create } = project({ ".pi/agent/extensions/x.ts": "1", a: "1" });
  vi.stubEnv("PI_CODING_AGENT_DIR", join(top, ".pi/agent"));
  vi.stubEnv("TMPDIR", join(top, ".."));
  expect((await command(top, "echo 2 > .pi/agent/extensions/x.ts")).changed).toHaveLength(1);
  expect(status((await create()).folder)).not.toContain(" D ");
});

test("a repository that is Pi's agent folder does not checkpoint the store", async () => {
  const { top } = project({ a: "1" });
  vi.stubEnv("PI_CODING_AGENT_DIR", top);
  const { changed } = await command(top, "echo 2 > a");
  expect(changed).toEqual([join(top, "a")]);
  expect(await workspaces.steps.undo(stepper(top), true)).toEqual(changed);
});

test("the loss of an untracked file that is too large to keep is told", async () => {
  const { top } = project({ a: "1" });
  write(top, { "data.bin": "" });
  fs.truncateSync(join(top, "data.bin"), 101 << 20);
  expect((await command(top, "git clean -fd")).unsaved).toEqual([join(top, "data.bin")]);
});

test("a file that only an uncommitted rule ignores comes back after a reset and a clean", async () => {
  const { top } = project({ ".gitignore": "*.log\n", a: "1" });
  write(top, { ".gitignore": "*.log\nnotes\n", notes: "mine" });
  const { lost } = await command(top, "git checkout -- . && git clean -fd");
  expect(lost.sort()).toEqual([join(top, ".gitignore"), join(top, "notes")]);
  await workspaces.steps.undo(stepper(top), false);
  expect(read(top, "notes")).toBe("mine");
});

test("in a submodule, only the file that was not committed counts as lost", async () => {
  const { root, top } = project({ a: "1" });
  addSubmodule(root, top, { clean: lines(), dirty: "1" });
  write(top, { "lib/dirty": "2" });
  expect((await command(top, "rm lib/clean lib/dirty")).lost).toEqual([join(top, "lib/dirty")]);
});

test("a return to the staged version is a loss of what was not staged", async () => {
  const { top } = project({ a: "1\n", whole: "1\n" });
  write(top, { a: "1\nstaged\n", added: "staged\n", whole: "1\nstaged\n" });
  git(top, "add", "-A");
  write(top, { a: "1\nstaged\nmore\n", added: "reworded\n" });
  const { lost } = await command(top, "git checkout -- . && git reset && echo agent >> whole");
  expect(lost).toEqual([join(top, "a"), join(top, "added")]);
});

test("an agent that stages its own edit and goes on has removed nothing", async () => {
  const { top } = project({ a: lines() });
  await command(top, "echo first >> a && git add a");
  expect((await command(top, "echo top | cat - a > b && mv b a")).lost).toEqual([]);
});

test("an undo brings back small ignored files, and keeps private ones private", async () => {
  const { top } = project({ ".gitignore": "*.key\n*.o\n.env\n", "app/a": "1" });
  const objects = Array.from({ length: 120 }, (_, count) => [`${count}.o`, "\0"]);
  write(top, { ...Object.fromEntries(objects), "secrets/prod.key": "1", "app/.env": "2", staged: "3" });
  fs.chmodSync(join(top, "staged"), 0o600);
  git(top, "add", "staged");
  fs.utimesSync(join(top, ".git/index"), new Date(), new Date(Date.now() + 5000));
  await command(top, "true");
  write(top, { ".env": "4" });
  await command(top, "git reset --hard && git clean -fdx");
  await workspaces.steps.undo(stepper(top), false);
  expect(contents(top)).toMatchObject({ "secrets/prod.key": "1", "app/.env": "2", staged: "3", ".env": "4" });
  expect(fs.statSync(join(top, "staged")).mode & 0o777).toBe(0o600);
});
