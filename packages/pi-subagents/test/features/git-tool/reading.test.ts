import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { DEFAULT_MAX_BYTES, DEFAULT_MAX_LINES } from "@earendil-works/pi-coding-agent";
import { expect, test, vi } from "vitest";
import { until } from "../../../../../test/kit/until.ts";
import { readArguments } from "../../../src/features/git-tool/arguments.ts";
import { readFromGit } from "../../../src/features/git-tool/tool.ts";
import { isAlive } from "../../runners/probe.ts";
import { git, lines, project, write } from "../worktrees/repository.ts";

const ask = (cwd, args, page?) => readFromGit(cwd, readArguments({ args, page }));

/** The branch `topic`, one commit ahead of `main`, with a staged, an unstaged and an untracked file. */
function branch() {
  const made = project({ "src/a.txt": lines(), "b.txt": "b\n", "same.txt": "same\n" });
  const { top } = made;
  git(top, "checkout", "-b", "topic");
  write(top, { "src/a.txt": lines({ 9: "needle" }) });
  git(top, "commit", "-am", "Add a needle");
  write(top, { "b.txt": "staged\n" });
  git(top, "add", "b.txt");
  write(top, { "src/a.txt": lines({ 9: "needle", 15: "unstaged" }), "new.txt": "new\n" });
  fs.utimesSync(join(top, "same.txt"), 1, 1);
  return made;
}

test.each([
  "diff",
  "diff --name-only",
  "diff --cached --stat",
  "diff -U5 -w -M main...HEAD -- src",
  "diff --merge-base main --name-status --diff-filter=AM --no-color",
  "log --oneline --graph --decorate --all -5",
  "log -n 1 --format=%h|%an|%s --date=short",
  "log -L 9,11:src/a.txt",
  "log -S needle -p --follow -- src/a.txt",
  "log -Gneed.e --no-merges --since=1990-01-01 --author=User",
  "show --stat HEAD",
  "show main:src/a.txt",
  "status",
  "status -sb -uall",
  "status --porcelain=v2 --branch",
  "blame -w -L9,11 src/a.txt",
  "ls-files --others --exclude-standard",
  "merge-base main HEAD",
  "rev-parse --abbrev-ref HEAD",
  "rev-parse --show-toplevel --git-dir",
])("git %s answers as plain git does", async (command) => {
  const { top } = branch();
  expect(await ask(top, command)).toBe(git(top, ...command.split(" ")));
});

test("paths are relative to a working folder below the top", async () => {
  const { top } = branch();
  expect(await ask(join(top, "src"), "diff --name-only HEAD -- a.txt ../b.txt")).toBe("b.txt\nsrc/a.txt\n");
});

test("a repository with no commit yet has a status", async () => {
  const { top } = project();
  write(top, { first: "" });
  expect(await ask(top, "status --short")).toBe("?? first\n");
});

test.each([
  ["one string", { args: "diff main...HEAD" }, ["diff", "main...HEAD"]],
  ["quotes", { args: `log --format='%h %s' -S"a \\"b\\"" a\\ b` }, ["log", "--format=%h %s", '-Sa "b"', "a b"]],
  ["a backslash in a pattern", { args: "log -G\\.then" }, ["log", "-G\\.then"]],
  ["a list as JSON text", { args: '["diff", "--", "a b"]' }, ["diff", "--", "a b"]],
  ["a command line in a list", { args: ["git diff --stat", "a b"] }, ["diff", "--stat", "a b"]],
  ["git and --no-pager in front", { args: ["git", "--no-pager", "log", "--", "git"] }, ["log", "--", "git"]],
  ["numbers", { args: ["log", "-n", 3, -1] }, ["log", "-n", "3", "-1"]],
  ["placeholders", { args: ["", "status", " ", null], page: null }, ["status"]],
  ["a bare list", ["status"], ["status"]],
])("args written with %s are read as meant", (_, raw, args) => {
  expect(readArguments(raw)).toEqual({ args });
});

test.each([
  ["", "must start with one of: diff, log"],
  ["-C src status", "runs in your working folder"],
  ["log | head", "There is no shell"],
  ["log 'open", "never closed"],
  ["diff --name-onl", "The nearest is --name-only"],
  ["log -S --force", "Join a value"],
  ["log --stdin", "Leave it out"],
  ["show nowhere", "unknown revision"],
])("the refusal of %j says: %s", async (command, advice) => {
  await expect(async () => ask(branch().top, command)).rejects.toThrow(advice);
});

test("the refusal of branch gives a command that lists the branches", async () => {
  const { top } = branch();
  const [advised] = /\[.*?\]/.exec(await ask(top, "branch -a").catch(String));
  expect(await ask(top, advised)).toBe("main\ntopic\n");
});

test.each([
  "diff --no-index b.txt ../secret",
  "diff b.txt ../secret",
  "diff -- /dev/null ../secret",
  "blame --contents ../secret b.txt",
  "blame -S ../secret b.txt",
])("git %s does not show a file outside the repository", async (command) => {
  const { root, top } = branch();
  write(root, { secret: "HIDDEN\n" });
  await expect(ask(top, command)).rejects.toThrow(/does not take|outside the repository/);
});

test.each([
  ["diff HEAD HEAD", "[No output. Exit code 0.]"],
  ["diff --quiet", "[No output. Exit code 1: there are differences.]"],
  ["diff --quiet -- same.txt", "[No output. Exit code 0: there are no differences.]"],
  ["merge-base --is-ancestor main HEAD", "[No output. Exit code 0: the first commit is an ancestor of the second.]"],
  [
    "merge-base --is-ancestor HEAD main",
    "[No output. Exit code 1: the first commit is not an ancestor of the second.]",
  ],
  ["rev-parse --verify -q nowhere", "[No output. Exit code 1: there is no such revision.]"],
])("git %s is answered in words", async (command, words) => {
  expect(await ask(branch().top, command)).toBe(words);
});

test("outside a repository it says so", async () => {
  const { root } = project();
  await expect(ask(root, "diff a b")).rejects.toThrow(`${root} is not in a git repository`);
});

test("a filtered file is named when the output is about it, and only then", async () => {
  const { top } = project({ ".gitattributes": "*.bin filter=lfs\n", "model.bin": "pointer\n", "a.txt": "a\n" });
  git(top, "config", "filter.lfs.clean", "echo pointer");
  write(top, { "model.bin": "the real content\n", "a.txt": "b\n" });
  expect(await ask(top, "status --short")).toContain("were not run for model.bin");
  expect(await ask(top, "diff -- a.txt")).not.toContain("were not run");
});

test.each([
  ["short lines", "x\n".repeat(5000)],
  ["long lines", `${"é".repeat(200)}\n`.repeat(400)],
  ["one line that is longer than a page", `${"😀é".repeat(30_000)}\n`],
])("a diff of %s comes in bounded pages that add up to the whole", async (_, content) => {
  const { top } = project({ big: "" });
  write(top, { big: content });
  const pages = [];
  for (let next = 1; next;) {
    const answer = await ask(top, "diff", next);
    const [note = "", number] = /\n\[Output cut .* page=(\d+).*\]$/.exec(answer) ?? [];
    pages.push(answer.slice(0, answer.length - note.length));
    next = Number(number);
  }
  expect(pages.join("")).toBe(git(top, "diff"));
  for (const page of pages) {
    expect(Buffer.byteLength(page.trimEnd())).toBeLessThanOrEqual(DEFAULT_MAX_BYTES);
    expect(page.trimEnd().split("\n").length).toBeLessThanOrEqual(DEFAULT_MAX_LINES);
  }
});

test("a page past the end is refused with the number of the last", async () => {
  await expect(ask(branch().top, "diff", 3)).rejects.toThrow("the output ends on page 1");
});

/** Puts a git on PATH that runs `script` in place of `git log`. Returns a way to get that process's id. */
function replaceLog(root, script) {
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const pid = join(root, "pid");
  const source = `#!/bin/sh\ncase " $* " in *" log "*) echo $$ > '${pid}'; exec ${script};; esac\nexec '${real}' "$@"\n`;
  fs.writeFileSync(join(root, "git"), source, { mode: 0o755 });
  vi.stubEnv("PATH", `${root}${delimiter}${process.env.PATH}`);
  return () => until(() => fs.existsSync(pid) && Number(fs.readFileSync(pid, "utf8")), String);
}

test("a git whose output never ends is stopped when the page is full", async () => {
  const { root, top } = branch();
  const started = replaceLog(root, "yes");
  expect(await ask(top, "log")).toContain("page=2");
  expect(isAlive(await started())).toBe(false);
});

test("an abort ends git", async () => {
  const { root, top } = branch();
  const started = replaceLog(root, "sleep 600");
  const abort = new AbortController();
  const answer = readFromGit(top, { args: ["log"] }, abort.signal).catch(String);
  const pid = await started();
  abort.abort();
  expect(await answer).toContain("aborted");
  expect(isAlive(pid)).toBe(false);
});

test("a git that outlasts the time limit is stopped, with advice", async () => {
  const { root, top } = branch();
  replaceLog(root, "sleep 600");
  await expect(readFromGit(top, { args: ["log"] }, undefined, 200)).rejects.toThrow("Narrow the call");
});
