// How an agent's changes reach the user's files, and leave them again.
import { join } from "node:path";
import { expect, test } from "vitest";
import { needOwnProcess, openPi } from "../../../../test/kit/scenario.ts";
import { call, hang, say, spawn, together, waitAll } from "../../../../test/kit/script.ts";
import { sweep } from "../../../../test/kit/slow.ts";
import { commit, contents, git, gitState, init, lines, write } from "../features/worktrees/repository.ts";
import {
  bash,
  close,
  CODEMODE,
  decide,
  evaluate,
  finish,
  folders,
  followUp,
  inRepository,
  isolated,
  put,
  read,
  turn,
} from "./workshop.ts";

/** Every name in `calls` must be in `names`. */
const check = "! grep -vxFf names calls";

sweep(["in-process", "process"])(
  "two changes that each pass, and fail together, do not both land, on the %s runner",
  async (runner) => {
    needOwnProcess(1);
    const pi = await inRepository(
      { rename: [put("names", "new\n")], caller: [put("calls", "old\n"), say("CALLED"), put("calls", "new\n")] },
      { names: "old\n", calls: "" },
      { config: { runner } },
    );
    await finish(pi, together(isolated("rename", { check }), isolated("caller", { check })));
    await turn(pi, together(close("rename", "apply"), close("caller", "apply")));
    const requests = pi.model.requests("caller").length;
    const landed = contents(pi.home.cwd);
    expect([
      { names: "new\n", calls: "" },
      { names: "old\n", calls: "old\n" },
    ]).toContainEqual(landed);
    const loser = landed.calls ? "rename" : "caller";

    await pi.kill();
    const next = openPi(pi);
    const { result } = await turn(next, close(loser, "apply"));
    expect(result).toMatch(
      new RegExp(`Nothing was applied.*fail their check[^]*followup_task\\(\\{"target":"/root/${loser}"`),
    );
    expect(result).toContain(folders(pi)[0]);
    expect([contents(pi.home.cwd), pi.model.requests("caller").length]).toEqual([landed, requests]);

    pi.model.script[loser] = [say(""), say(""), put("calls", "new\n")];
    await finish(next, followUp(loser));
    expect(await decide(next, loser, "apply")).toMatchObject({ changes: "applied" });
    expect(contents(pi.home.cwd)).toEqual({ names: "new\n", calls: "new\n" });
  },
);

test("the check runs again only if the files have moved on, also while it ran", async () => {
  const counted =
    "echo run >> ~/runs; if test -e ~/edit; then rm ~/edit; echo late > ~/work/late.txt; fi; test ! -e late.txt";
  const pi = await inRepository({ a: [put("a.txt", "a")], b: [put("b.txt", "b")] }, { "x.txt": "x" });
  const runs = () => read(pi, "../runs").split("\n").length - 1;
  await finish(pi, together(isolated("a", { check: counted }), isolated("b", { check: counted })));
  await decide(pi, "a", "apply");
  expect(runs()).toBe(2);
  write(pi.home.root, { edit: "" });
  expect((await turn(pi, close("b", "apply"))).result).toContain("fail their check");
  expect([runs(), read(pi, "b.txt")]).toEqual([4, undefined]);
});

test("changes that never passed their check, or were edited since, do not land", async () => {
  const pi = await inRepository({ failed: [put("bad", "")], edited: [put("good", "")] }, { x: "" });
  const args = { check: "test ! -e bad" };
  await finish(pi, together(isolated("failed", args), isolated("edited", args)));
  const edited = folders(pi).find((folder) => folder.includes("edited"));
  write(edited, { bad: "" });
  for (const name of ["failed", "edited"]) {
    expect((await turn(pi, close(name, "apply"))).result).toContain("fail their check");
  }
  expect(contents(pi.home.cwd)).toEqual({ x: "" });
});

test("a check that names the user's checkout runs on the copy, and still finds what git ignores", async () => {
  const pi = await inRepository(
    { good: [put("a.txt", "new")], bad: [put("a.txt", "wrong")] },
    { "a.txt": "new?", ".gitignore": "tools\n", "tools/want": "new" },
  );
  const args = { check: `cd "${pi.home.cwd}" && cmp a.txt ~/work/tools/want` };
  const text = await finish(pi, together(isolated("good", args), isolated("bad", args)));
  expect([text.match(/differ/g).length, text.includes("DONE good")]).toEqual([1, true]);
  expect(await decide(pi, "good", "apply")).toMatchObject({ previous_status: "completed" });
  expect(await decide(pi, "bad", "discard")).toMatchObject({ previous_status: "errored" });
});

test.each([
  ["an untracked file is applied", "app.log", "app.log kept changing", "a"],
  ["a tracked file is refused", "x.txt", "changed during each of 3 checks, last in x.txt", undefined],
])("a merge beside endless changes to %s", async (_, file, said, landed) => {
  const pi = await inRepository(
    { a: [put("a.txt", "a")] },
    { "x.txt": "x" },
    { workFiles: { "../touch.sh": `echo more >> ~/work/${file}` } },
  );
  await finish(pi, isolated("a", { check: "sh ~/touch.sh" }));
  expect((await turn(pi, close("a", "apply"))).result).toContain(said);
  expect(read(pi, "a.txt")).toBe(landed);
});

test("a side branch comes home, and work in the stash is named until the end and can be had", async () => {
  const side =
    "git checkout -qb idea; echo 1 > one; git add one; git -c user.name=A -c user.email=a@example.com commit -qm Idea; git checkout -q -";
  const pi = await inRepository({ a: [bash(`${side}; git branch empty; echo 2 > x; git stash -q`)] }, { x: "" });
  const named = /commits are on idea,[^]*outside its files.*: stash \((\w+)\)\. .*git fetch "(.*)" <commit>/;
  expect(await finish(pi, isolated("a"))).toMatch(named);
  expect(await pi.command("/agents")).toContain("not applied");
  const [, stash, store] = named.exec((await decide(pi, "a", "apply")).note);
  git(pi.home.cwd, "fetch", store, stash);
  expect(git(pi.home.cwd, "show", "FETCH_HEAD:x", "idea:one")).toBe("2\n1\n");
  expect(git(pi.home.cwd, "branch")).toBe("  idea\n* main\n");
});

test.each(["discard", "undo"])("a follow-up after a %s starts without those changes, and is told", async (how) => {
  const rewrite = "echo rewritten > code; git -c user.name=A -c user.email=a@example.com commit -qam Rewrite";
  const steps = [bash(rewrite), say("Done."), bash("cat code; git log --format=%s"), put("README", "the")];
  const pi = await inRepository({ a: steps }, { code: "old\n", README: "teh" });
  await finish(pi, isolated("a"));
  await decide(pi, "a", how === "undo" ? "apply" : "discard");
  if (how === "undo") await pi.command("/agents undo a");
  expect(await finish(pi, followUp("a", "Only fix the typo."))).toContain("Changed files: README\n");
  expect(pi.model.last("a").results[1]).toBe("old\nFirst\n");
  expect(pi.model.last("a").count("Your earlier changes to code were")).toBe(1);
  await decide(pi, "a", "apply");
  expect(contents(pi.home.cwd)).toEqual({ code: "old\n", README: "the" });
});

test("a lead's empty worktree goes with its child's, and a repository made in it gives no worktree", async () => {
  const lead = [
    bash("git init -q inner"),
    isolated("lost", { cwd: "inner" }),
    bash("rm -rf inner"),
    isolated("b"),
    waitAll(),
  ];
  const pi = await inRepository({ lead, b: [put("b", "b")] }, { x: "" }, { config: { limits: { depth: 2 } } });
  await finish(pi, isolated("lead"));
  expect(pi.model.last("lead").results[1]).toContain("was made inside a worktree");
  await decide(pi, "b", "discard");
  expect(folders(pi)).toEqual([]);
});

test("a conflict stays in the worktree with markers, for its author to resolve", async () => {
  const pi = await inRepository(
    { a: [put("log", "start\nagent\n"), say("LOGGED"), bash("cat log; printf 'start\\nuser\\nagent\\n' > log")] },
    { log: "start\n" },
  );
  await finish(pi, isolated("a"));
  write(pi.home.cwd, { log: "start\nuser\n" });
  const { result } = await turn(pi, close("a", "apply"));
  expect(read(pi, "log")).toBe("start\nuser\n");
  const { target, message } = JSON.parse(/followup_task\((.*)\)/.exec(result)[1]);
  await finish(pi, followUp(target, message));
  expect(pi.model.last("a").results.at(-1)).toMatch(/^<<<<<<< [^]*^>>>>>>> /m);
  await decide(pi, "a", "apply");
  expect(read(pi, "log")).toBe("start\nuser\nagent\n");
});

test("an ignored file that a file tool wrote is applied, also from a subfolder and after a restart", async () => {
  needOwnProcess(1);
  const pi = await inRepository(
    { a: [put("../notes/design.md", "PLAN"), bash("echo junk > ../notes/junk")] },
    { ".gitignore": "notes/\n", "app/x": "" },
  );
  expect(await finish(pi, isolated("a", { cwd: "app" }))).toContain("Changed files: notes/design.md\n");
  await pi.kill();
  await decide(openPi(pi), "a", "apply");
  expect([read(pi, "notes/design.md"), read(pi, "notes/junk")]).toEqual(["PLAN", undefined]);
});

test("an agent that cleans its worktree takes none of the user's uncommitted work with it", async () => {
  const pi = await inRepository(
    { a: [bash("git reset --hard; git clean -fd; echo a > a.txt")] },
    { "f.txt": "old" },
    {},
    (top) => write(top, { "f.txt": "MINE", "notes.txt": "NOTES" }),
  );
  await finish(pi, isolated("a"));
  expect(pi.model.last("a").count("was gone from f.txt, notes.txt, and has been put back")).toBe(1);
  await decide(pi, "a", "apply");
  expect(contents(pi.home.cwd)).toEqual({ "a.txt": "a\n", "f.txt": "MINE", "notes.txt": "NOTES" });
});

test("the changes of an agent that shares its lead's worktree go with the lead's", async () => {
  const pi = await inRepository(
    { lead: [spawn("guest"), waitAll(), say("LED")], guest: [put("one", "1"), say("ONE"), put("two", "2")] },
    { x: "" },
    { config: { limits: { depth: 2 } } },
  );
  await finish(pi, isolated("lead"));
  await decide(pi, "lead", "apply");
  expect(await finish(pi, followUp("guest"))).toMatch(
    /worktree of \/root\/lead.*close_agent\(\{"target":"\/root\/lead"/,
  );
  expect((await turn(pi, close("guest", "apply"))).result).toContain("works in the worktree of /root/lead");
  expect(await decide(pi, "lead", "apply")).toMatchObject({ changes: "applied", changed_files: ["two"] });
  expect(contents(pi.home.cwd)).toEqual({ x: "", one: "1", two: "2" });
});

test("the list of changed files is bounded", async () => {
  const pi = await inRepository({ a: [bash("mkdir .venv; cd .venv; seq 1500 | xargs touch")] }, { x: "" });
  await finish(pi, isolated("a"));
  const { changed_files: files, ...rest } = await decide(pi, "a", "discard");
  expect([files.length, rest]).toEqual([
    200,
    { previous_status: "completed", changes: "discarded", changed_files_omitted: 1300 },
  ]);
});

test("undo reverses one change after a restart, keeps later edits, and tells root", async () => {
  needOwnProcess(1);
  const pi = await inRepository(
    { a: [together(put("f.txt", lines({ 3: "a" })), put("a.txt", "a"))], b: [put("b.txt", "b")] },
    { "f.txt": lines() },
  );
  const state = gitState(pi.home.cwd);
  await finish(pi, together(isolated("a"), isolated("b")));
  expect(await pi.command("/agents undo a")).toMatch(/nothing|not been applied/i);
  await turn(pi, close("a", "apply"), close("b", "apply"));
  write(pi.home.cwd, { "f.txt": lines({ 3: "a", 15: "user" }) });
  await pi.kill();

  const next = openPi(pi);
  expect(await next.command("/agents undo a")).toContain("Undid the changes of /root/a in a.txt, f.txt.");
  expect(contents(pi.home.cwd)).toEqual({ "f.txt": lines({ 15: "user" }), "b.txt": "b" });
  expect(gitState(pi.home.cwd)).toEqual(state);
  expect((await turn(next, close("a", "apply"))).text).toContain("The user undid the changes of /root/a");
  expect(contents(pi.home.cwd)).toEqual({ "f.txt": lines({ 3: "a", 15: "user" }), "a.txt": "a", "b.txt": "b" });
});

test("a script keeps an agent's work as a branch, without the user's uncommitted files", async () => {
  const work = "echo 1 > one; git add one; git commit -qm One; echo 2 > two";
  const pi = await inRepository({ a: [bash(work)] }, { x: "old" }, { settings: CODEMODE }, (top) =>
    write(top, { x: "MINE", notes: "NOTES" }),
  );
  const top = pi.home.cwd;
  git(top, "config", "user.name", "User");
  git(top, "config", "user.email", "user@example.com");
  const { changes, branch } = await evaluate(
    pi,
    'return tools.run_agent({ task_name: "a", message: "Count.", changes: "branch" })',
  );
  expect(changes).toBe("branch");
  expect(git(top, "log", "--format=%s", `HEAD..${branch}`)).toBe("Count.\nOne\n");
  expect(git(top, "diff", "--name-only", "HEAD", branch)).toBe("one\ntwo\n");
  expect([contents(top), folders(pi)]).toEqual([{ x: "MINE", notes: "NOTES" }, []]);
});

const withNotes = (top) => write(top, { x: "mine\none\n", "NOTES.md": "notes\n", "old/a.txt": "a\n" });

test("uncommitted work that an agent removes again, or by an edit, goes, is named, and comes back with undo", async () => {
  const move = bash("rm -r old && mv NOTES.md docs.md");
  const edit = call("edit", { path: "x", edits: [{ oldText: "mine\n", newText: "" }] });
  const pi = await inRepository({ a: [move, edit, say("Done."), move] }, { x: "one\n" }, {}, withNotes);
  const files = () => ["x", "NOTES.md", "docs.md", "old/a.txt"].map((name) => read(pi, name));
  await finish(pi, isolated("a", { check: "test ! -e NOTES.md" }));
  expect(pi.model.last("a").count("was gone from NOTES.md, old/a.txt, and")).toBe(1);
  await decide(pi, "a", "discard");
  expect((await decide(pi, "a", "apply")).note).toContain("replaced uncommitted lines in NOTES.md, old/a.txt, x");
  expect(files()).toEqual(["one\n", undefined, "notes\n", undefined]);
  await pi.command("/agents undo a");
  expect(files()).toEqual(["mine\none\n", "notes\n", undefined, "a\n"]);
});

test.each([
  ["sed -i", "sed -i.bak /mine/d x; rm x.bak; mv NOTES.md docs.md"],
  ["a new branch", "git checkout -qB work; echo one > x; mv NOTES.md docs.md # clean"],
])("a task to remove uncommitted work lands under its check, with %s", async (_, command) => {
  const pi = await inRepository({ a: [bash(command), say("Done."), bash(command)] }, { x: "one\n" }, {}, withNotes);
  expect(await finish(pi, isolated("a", { check: "! grep mine x && test ! -e NOTES.md" }))).toContain("check passed");
  await decide(pi, "a", "apply");
  expect(contents(pi.home.cwd)).toEqual({ x: "one\n", "docs.md": "notes\n", "old/a.txt": "a\n" });
});

test("an edit after a reset does not make the loss of the user's lines meant", async () => {
  const edit = call("edit", { path: "f", edits: [{ oldText: "15\n", newText: "agent\n" }] });
  const pi = await inRepository({ a: [bash("git checkout -- ."), edit] }, { f: lines() }, {}, (top) =>
    write(top, { f: lines({ 1: "user" }) }),
  );
  await finish(pi, isolated("a"));
  await decide(pi, "a", "apply");
  expect(read(pi, "f")).toBe(lines({ 1: "user", 15: "agent" }));
});

test("an agent that is stopped before it can be asked removes nothing, and the apply says what was left in place", async () => {
  const pi = await inRepository({ a: [bash("git checkout -- .; rm NOTES.md"), hang()] }, { x: "one\n" }, {}, withNotes);
  await turn(pi, isolated("a"));
  await pi.request("a", 2);
  expect((await decide(pi, "a", "apply")).note).toContain("It had dropped uncommitted work in NOTES.md, x");
  expect([read(pi, "x"), read(pi, "NOTES.md")]).toEqual(["mine\none\n", "notes\n"]);
});

test("work that began on another branch is held back once, with both names", async () => {
  const pi = await inRepository(
    { a: [put("a.txt", "a")] },
    { x: "" },
    {},
    (top) => void git(top, "switch", "-c", "feature"),
  );
  await finish(pi, isolated("a"));
  git(pi.home.cwd, "switch", "main");
  const { result } = await turn(pi, close("a", "apply"));
  expect(result).toMatch(/Nothing was applied.* was on feature, and it is now on main\..*apply again/);
  expect(read(pi, "a.txt")).toBeUndefined();
  await decide(pi, "a", "apply");
  expect(read(pi, "a.txt")).toBe("a");
});

test("an apply waits for the user's rebase, and one that an abort has wiped is made again", async () => {
  const pi = await inRepository({ a: [put("x", "agent")] }, { x: "old", y: "old" });
  const top = pi.home.cwd;
  git(top, "switch", "-c", "other");
  commit(top, { y: "other" });
  git(top, "switch", "main");
  commit(top, { y: "main" });
  await finish(pi, isolated("a"));
  expect(() => git(top, "rebase", "other")).toThrow("could not apply");
  expect((await turn(pi, close("a", "apply"))).result).toMatch(/Nothing was applied.*in the middle of a rebase/);
  await decide(pi, "a", "apply");
  git(top, "rebase", "--abort");
  expect(read(pi, "x")).toBe("old");
  expect(await pi.command("/agents undo a")).toContain("Nothing was undone");
  expect(await decide(pi, "a", "apply")).toMatchObject({ changes: "applied", changed_files: ["x"] });
  expect(read(pi, "x")).toBe("agent");
});

test("undo steps back through each apply", async () => {
  const steps = [put("x", "first\n"), put("y", "y\n"), say("ONE"), put("x", "second\n"), say("TWO")];
  const pi = await inRepository({ a: steps }, { x: "one\n" }, {}, withNotes);
  for (const task of [isolated("a"), followUp("a")]) {
    await finish(pi, task);
    await decide(pi, "a", "apply");
  }
  expect(await pi.command("/agents undo a")).toContain("undo again");
  expect([read(pi, "x"), read(pi, "y")]).toEqual(["first\n", "y\n"]);
  expect(await pi.command("/agents undo a")).not.toContain("undo again");
  expect([read(pi, "x"), read(pi, "y")]).toEqual(["mine\none\n", undefined]);
  expect(await pi.command("/agents undo a")).toContain("Nothing was undone");
  await decide(pi, "a", "apply");
  expect([read(pi, "x"), read(pi, "y")]).toEqual(["second\n", "y\n"]);
});

test("an agent in a copy of a nested repository can only read the rest of its parent's checkout", async () => {
  const pi = await inRepository({}, { x: "one\n" }, {}, (top) => init(join(top, "lib"), { y: "" }));
  const path = join(pi.home.cwd, "x");
  pi.model.script.a = [put(path, "lost"), bash(`echo lost > ${path}`), call("read", { path })];
  await finish(pi, isolated("a", { cwd: "lib" }));
  const refused = expect.stringContaining("you can only read it");
  expect([...pi.model.last("a").results, read(pi, "x")]).toEqual([refused, refused, "one\n", "one\n"]);
});
