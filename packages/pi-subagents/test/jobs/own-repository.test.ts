// The user's repository holds nothing of ours, and ours does not depend on theirs.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needOwnProcess, openPi } from "../../../../test/kit/scenario.ts";
import { hang, together } from "../../../../test/kit/script.ts";
import { commit, contents, git, lines, write } from "../features/worktrees/repository.ts";
import {
  bash,
  CODEMODE,
  decide,
  evaluate,
  finish,
  folders,
  inRepository,
  isolated,
  put,
  read,
  refs,
  stores,
} from "./workshop.ts";

function withRemote(top) {
  git(top, "config", "user.name", "User");
  git(top, "config", "user.email", "user@example.com");
  git(top, "init", "--bare", "../remote");
  git(top, "remote", "add", "origin", "../remote");
  write(top, { f: lines({ 1: "PRIVATE EDIT" }), notes: "PRIVATE NOTES\n" });
}
const FILES = { ".gitignore": ".env\n", ".env": "PRIVATE KEY\n", f: lines() };
const everyObject = (gitDir) => git(gitDir, "cat-file", "--batch-all-objects", "--batch");
const clean = async (pi) =>
  (await Promise.all([pi.command("/agents clean"), pi.answer(true, pi.dialogs.length + 1)]))[0];

test("a mirror push after any use carries nothing of ours", async () => {
  const steps = { a: [put(".env", "PRIVATE KEY\nMORE\n")], b: [bash("echo b > b; git add -A; git commit -qm All")] };
  const pi = await inRepository(steps, FILES, {}, withRemote);
  const { cwd, root } = pi.home;
  const before = [git(cwd, "for-each-ref"), everyObject(cwd)];
  await finish(pi, together(isolated("a"), isolated("b")));
  await decide(pi, "a", "discard");
  await decide(pi, "b", "apply");
  expect([git(cwd, "for-each-ref"), everyObject(cwd)]).toEqual(before);
  git(cwd, "push", "--mirror", "origin");
  expect(everyObject(join(root, "remote"))).not.toContain("PRIVATE");
});

test("a push from a copy is refused while it carries the user's work, and the project's own hook still runs", async () => {
  const steps = [
    bash("git switch -qc feat; echo a > a; git add -A; git commit -qm All; git push origin feat"),
    bash("git push --no-verify origin feat"),
    bash("git config core.hooksPath .git/none; git push origin feat; git config --unset core.hooksPath"),
    bash("git reset -q main; git add a; git commit -qm Own; git push -q origin feat"),
  ];
  const pi = await inRepository({ a: steps }, FILES, {}, (top) => {
    withRemote(top);
    fs.writeFileSync(join(top, ".git/hooks/pre-push"), "#!/bin/sh\necho HOOK $1 $(cut -d' ' -f1)", { mode: 0o755 });
  });
  await finish(pi, isolated("a"));
  const refusal = expect.stringMatching(/has not committed, in:\nf\nnotes\n/);
  expect(pi.model.last("a").results).toEqual([
    refusal,
    expect.stringContaining("without --no-verify"),
    refusal,
    "HOOK origin refs/heads/feat\n",
  ]);
  const remote = join(pi.home.root, "remote");
  expect(git(remote, "show", "feat:a")).toBe("a\n");
  expect(everyObject(remote)).not.toContain("PRIVATE");
});

test("a branch that an agent names comes home without the user's work, and the next agent can merge it", async () => {
  const steps = {
    a: [
      bash("git switch -qc feat/x; sed -i.bak s/^15$/agent/ f; rm f.bak; echo a > a; git add -Af; git commit -qm Work"),
    ],
    b: [bash("git stash -q; git merge -q feat/x; git stash pop -q >/dev/null; cat a")],
  };
  const pi = await inRepository(steps, FILES, { settings: CODEMODE }, withRemote);
  const run = (name) => `await tools.run_agent({ task_name: "${name}", message: "Work.", isolation: "worktree" })`;
  const [first] = await evaluate(pi, `return [${run("a")}, ${run("b")}]`);
  expect(first.note).toContain("Its commits are on feat/x");
  expect(pi.model.last("b").results).toEqual(["a\n"]);
  expect(git(pi.home.cwd, "show", "feat/x:f")).toBe(lines({ 15: "agent" }));
  expect(everyObject(pi.home.cwd)).not.toContain("PRIVATE");
});

test("apply, branch, discard and clean work after the user has pruned a branch that the copies were given", async () => {
  const names = ["a", "b", "c"];
  const steps = Object.fromEntries(
    names.map((name) => [name, [bash(`git checkout fetched -- theirs; echo 1 > ${name}`)]]),
  );
  const pi = await inRepository(steps, FILES, {}, (top) => {
    withRemote(top);
    git(top, "switch", "-c", "fetched");
    commit(top, { theirs: "1" });
    git(top, "switch", "main");
  });
  const top = pi.home.cwd;
  await finish(pi, together(...names.map((name) => isolated(name))));
  for (const args of ["branch -D fetched", "reflog expire --expire=now --all", "gc --prune=now"])
    git(top, ...args.split(" "));
  expect(git(folders(pi)[0], "show", "fetched:theirs")).toBe("1");
  await decide(pi, "a", "apply");
  await decide(pi, "b", "branch");
  await decide(pi, "c", "discard");
  expect([read(pi, "a"), git(top, "show", "b:theirs"), git(top, "fsck", "--no-dangling")]).toEqual(["1\n", "1", ""]);
  expect(await clean(pi)).toBe("Removed 3 of 3.");
  expect([folders(pi), stores(pi)]).toEqual([[], []]);
});

test("after the project's folder is renamed, the work is applied there or listed and cleaned", async () => {
  needOwnProcess();
  const pi = await inRepository({ a: [put("a.txt", "a")], b: [put("b.txt", "b")] }, { x: "" });
  await finish(pi, together(isolated("a"), isolated("b")));
  const { sessionFile } = await pi.call("get_state");
  await pi.quit();
  const [old, renamed] = [pi.home.cwd, join(pi.home.root, "renamed")];
  fs.renameSync(old, renamed);
  pi.home.cwd = renamed;
  // Pi opens a session only in the folder that its first line names.
  fs.writeFileSync(
    sessionFile,
    fs.readFileSync(sessionFile, "utf8").replace(JSON.stringify(old), JSON.stringify(renamed)),
  );
  const next = openPi(pi, { args: ["--session", sessionFile] });
  await decide(next, "a", "apply");
  expect(contents(renamed)).toEqual({ x: "", "a.txt": "a" });
  await next.quit();

  const fresh = openPi(pi, {});
  expect(await clean(fresh)).toBe("Removed 2 of 2.");
  expect(fresh.dialogs[0].message).toMatch(/b-\w+ \([^)]+\) and its folder, NOT APPLIED: b\.txt/);
  expect([folders(pi), stores(pi)]).toEqual([[], []]);
});

test("a clean from a linked worktree keeps what another Pi needs for an undo", async () => {
  needOwnProcess();
  const pi = await inRepository({ a: [put("x", "agent")] }, { x: "old" });
  await finish(pi, isolated("a"));
  await decide(pi, "a", "apply");
  const linked = join(pi.home.root, "linked");
  git(pi.home.cwd, "worktree", "add", linked);
  const other = openPi({ model: pi.model, home: { ...pi.home, cwd: linked } }, {});
  expect(await other.command("/agents clean")).toBe("Nothing to clean.");
  await pi.command("/agents undo a");
  expect([read(pi, "x"), refs(pi).length]).toEqual(["old", 1]);
});

test("a clean keeps the finished agents of a workflow that has yet to finish", async () => {
  const flow = `export const meta = { name: "flow", description: "Two steps" };
    await agent("Edit.", { label: "first", isolation: "worktree" });
    await agent("Hang.", { label: "second" });`;
  const pi = await inRepository(
    { first: [put("x", "agent")], second: hang() },
    { x: "old" },
    { agentFiles: { "workflows/flow.js": flow } },
  );
  await pi.command("/agents run flow");
  await pi.request("second");
  await pi.command("/agents stop flow");
  expect(await pi.command("/agents clean")).toBe("Nothing to clean.");
  await pi.quit();
  expect(await openPi(pi, {}).command("/agents clean")).toBe("Nothing to clean.");
});
