// Neither a set-up nor git on the machine makes the agent's work disappear.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { say, spawn, waitAll } from "../../../../../test/kit/script.ts";
import { bash, decide, finish, folders, followUp, inStore, put, read, turn } from "../../jobs/workshop.ts";
import { contents, git, gitState, write } from "../worktrees/repository.ts";
import { localMachine } from "./far.ts";
import { FILES, hold, holder, onBox, resultsOf, withMachine } from "./scene.ts";

test("a later set-up sees the agent's edits, and overwrites none of them", async () => {
  const pi = await withMachine(
    localMachine(),
    { builder: [put("config.txt", "the agent's\n"), put("a.txt", "new\n"), bash("cp a.txt build/deps")] },
    {
      box: { setup: "echo default >config.txt; mkdir build; cp a.txt build/deps" },
      files: { ...FILES, "config.txt": "default\n" },
    },
  );
  const check = `test "$(cat config.txt build/deps)" = "the agent's\nnew"`;
  expect(await finish(pi, onBox("builder", { check }))).toContain("DONE builder");
  write(pi.home.cwd, { "later.txt": "mine\n" });
  expect((await decide(pi, "builder", "apply")).note).toContain("Its check passed on the merge.");
  expect(read(pi, "config.txt")).toBe("the agent's\n");
});

test("a machine gets the files and gives its changes back under feature.manyFiles", async () => {
  const pi = await withMachine(
    localMachine(),
    { builder: [bash("cat a.txt; echo there >a.txt")] },
    { prepare: (top) => void git(top, "config", "--file", "../.gitconfig", "feature.manyFiles", "true") },
  );
  await finish(pi, onBox("builder"));
  await decide(pi, "builder", "apply");
  expect([resultsOf(pi, "builder"), read(pi, "a.txt")]).toEqual([["one\n"], "there\n"]);
});

test("what a later set-up makes of the agent's edits is undone, and is the agent's once it makes that itself", async () => {
  const generate = "for name in *.txt; do cp $name $name.gen; done";
  const steps = [put("a.txt", "new\n"), put("c.txt", "added\n"), say("Done."), bash("cat *.gen"), bash(generate)];
  const pi = await withMachine(
    localMachine(),
    { builder: steps },
    { box: { setup: generate }, files: { ...FILES, "a.txt.gen": "one\n" } },
  );
  await finish(pi, onBox("builder"));
  await finish(pi, followUp("builder"));
  expect(resultsOf(pi, "builder")[2]).toMatch(/^one\n\n\[The set-up ran again.*: a\.txt\.gen, c\.txt\.gen\.]/);
  await decide(pi, "builder", "apply");
  expect([read(pi, "a.txt.gen"), read(pi, "c.txt.gen")]).toEqual(["new\n", "added\n"]);
});

test("the agent may edit what the set-up wrote", async () => {
  const pi = await withMachine(
    localMachine(),
    { builder: [bash("echo agent >>uv.lock; { echo agent; cat tox.ini; } >new; mv new tox.ini")] },
    { box: { setup: "echo lock >uv.lock; echo setup >>tox.ini" }, files: { ...FILES, "tox.ini": "1\n2\n3\n" } },
  );
  expect(await finish(pi, onBox("builder"))).toContain("Changed files: tox.ini, uv.lock");
  write(pi.home.cwd, { "uv.lock": "lock\n" });
  await decide(pi, "builder", "apply");
  expect([read(pi, "tox.ini"), read(pi, "uv.lock")]).toEqual(["agent\n1\n2\n3\n", "lock\nagent\n"]);
  expect(fs.readdirSync(join(pi.home.cwd, ".git")).join()).not.toContain("crash");
});

test("a rebuilt folder gets the set-up's new files again, and keeps the agent's edits", async () => {
  const pi = await withMachine(
    localMachine(),
    { builder: [put("a.txt", "the agent's\n"), say("Done."), bash("cat a.txt made.txt")] },
    { box: { setup: "echo one >a.txt; echo made >made.txt" } },
  );
  await finish(pi, onBox("builder"));
  await decide(pi, "builder", "keep");
  fs.rmSync(folders(pi)[0], { recursive: true });
  await finish(pi, followUp("builder"));
  expect(resultsOf(pi, "builder")[1]).toMatch(/^the agent's\nmade\n/);
  expect((await decide(pi, "builder", "apply")).changed_files).toEqual(["a.txt"]);
});

test("a stash outlives a lost connection", async () => {
  const far = localMachine();
  const steps = [
    put("a.txt", "hours of work\n"),
    bash("git stash -q; echo new >new.txt; git stash push -qum 'it is second'"),
    bash(hold(far, "cut")),
    bash("git stash list --format=%gs; git stash pop >/dev/null; git stash pop -q; cat a.txt new.txt"),
  ];
  const pi = await withMachine(far, { builder: steps });
  await turn(pi, onBox("builder"));
  await holder(pi, far, "cut");
  process.kill(-far.connections()[0]!, "SIGKILL");
  await pi.sees("root", "DONE builder");
  expect(resultsOf(pi, "builder")[3]).toMatch(/^On main: it is second\nWIP on main: \w+ First\nhours of work\nnew\n/);
  await pi.idle();
  const { changed_files, note } = await decide(pi, "builder", "apply");
  expect([changed_files, note]).toEqual([["a.txt", "new.txt"], undefined]);
});

test("commits and branches outlive stepping aside, and a helper does not disturb them", async () => {
  const steps = {
    lead: [
      bash("git checkout -qb try; echo tried >a.txt; git commit -qam Try; git checkout -q main"),
      bash("echo more >more.txt; git add more.txt; git commit -qm More"),
      spawn("helper"),
      waitAll(),
      bash("git log --format=%s; git status --short; git checkout -q try; cat a.txt"),
    ],
    helper: [bash("git branch other")],
  };
  const pi = await withMachine(localMachine(), steps, { box: { slots: 1 } });
  expect(await finish(pi, onBox("lead"))).toMatch(/no apply brings: main \(\w+\)\./);
  expect(resultsOf(pi, "lead").at(-1)).toMatch(/^More\nFirst\ntried\n.*new placement/s);
});

test("work that is left in a stash is named to the parent, and is there after a rebuild on a newer commit", async () => {
  const pi = await withMachine(localMachine(), {
    builder: [bash("echo work >a.txt; git stash -q"), say("Done."), bash("git stash pop -q; git log --format=%s")],
  });
  const before = gitState(pi.home.cwd);
  const [, commit] = /stash \((\w+)\)/.exec(await finish(pi, onBox("builder")))!;
  await decide(pi, "builder", "discard");
  expect(gitState(pi.home.cwd)).toEqual(before);
  git(pi.home.cwd, "commit", "--allow-empty", "-m", "Second");
  git(pi.home.cwd, "gc", "--prune=now");
  expect(inStore(pi, "show", `${commit}:a.txt`)).toBe("work\n");
  await finish(pi, followUp("builder"));
  expect(resultsOf(pi, "builder")[1]).toMatch(/^Second\n/);
  expect(contents(folders(pi)[0])["a.txt"]).toBe("work\n");
});

test("an agent goes on when it has broken its repository there, and is told what cannot be kept", async () => {
  const orphan = `printf 'tree %s\\nparent %040d\\nauthor a <a> 1 +0000\\ncommitter a <a> 1 +0000\\n\\nx\\n' $(git write-tree) 1`;
  const pi = await withMachine(localMachine(), {
    builder: [
      bash(`${orphan} | git hash-object -t commit -w --stdin >.git/refs/heads/broken`),
      bash("rm -rf .git; echo work >a.txt"),
      say("Done."),
      bash("cat a.txt"),
    ],
  });
  await finish(pi, onBox("builder"));
  expect(await finish(pi, followUp("builder"))).toContain("Changed files: a.txt");
  expect(resultsOf(pi, "builder")).toEqual([
    expect.stringContaining("could not be copied from the machine"),
    "(no output)",
    expect.stringMatching(/^work\n/),
  ]);
  git(pi.home.cwd, "fsck", "--connectivity-only");
});

test("a file that git tracks there comes back even if a rule ignores it", async () => {
  const prepare = (top) => {
    write(top, { "build/old.js": "moved\n", "build/kept.js": "kept\n" });
    git(top, "add", "-f", "build");
    git(top, "commit", "-m", "Built");
  };
  const steps = [
    bash("git mv build/old.js build/new.js; echo key >key.local; git add -f key.local; echo no >build/out"),
    bash("rm build/kept.js"),
    bash("echo again >build/kept.js"),
  ];
  const pi = await withMachine(localMachine(), { builder: steps }, { prepare });
  await finish(pi, onBox("builder"));
  await decide(pi, "builder", "apply");
  expect(contents(pi.home.cwd)).toEqual({
    ...FILES,
    "build/new.js": "moved\n",
    "build/kept.js": "again\n",
    "key.local": "key\n",
  });
});
