// Agents that work in the user's own files can be undone too.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needOwnProcess, openPi } from "../../../../test/kit/scenario.ts";
import { call, gate, say, spawn, together, wait, waitAll } from "../../../../test/kit/script.ts";
import { sweep } from "../../../../test/kit/slow.ts";
import { contents, gitState, lines, write } from "../features/worktrees/repository.ts";
import { bash, decide, finish, followUp, inRepository, put, read, stores, turn } from "./workshop.ts";

const look = (path) => call("read", { path });
const change = (path, oldText, newText) => call("edit", { path, edits: [{ oldText, newText }] });
/** A command that runs until the test removes the file `~/held`. */
const held = (then) => bash(`touch ~/held; while test -e ~/held; do sleep 0.02; done; ${then}`);

sweep(["in-process", "process"])(
  "a write over another's change is refused until the file is read again, on the %s runner",
  async (runner) => {
    const edited = gate();
    const steps = {
      a: [look("index.js"), edited.before(put("index.js", "a\n")), look("index.js"), put("index.js", "a\nb\n")],
      b: [change("index.js", "old", "b")],
    };
    const pi = await inRepository(steps, { "index.js": "old\n" }, { config: { runner } });
    await turn(pi, spawn("a"));
    await pi.request("a", 2);
    await turn(pi, spawn("b"), wait({ targets: ["b"] }));
    edited.open();
    const { results } = await pi.request("a", 5);
    expect(results.slice(1, 3)).toEqual([
      expect.stringContaining("changed by someone else since you last read it"),
      "b\n",
    ]);
    expect(read(pi, "index.js")).toBe("a\nb\n");
  },
);

test("an agent may write over what its own command changed, and not over what the user did before its follow-up", async () => {
  const steps = [look("f"), bash("echo own > f"), put("f", "first"), say("Done."), put("f", "second")];
  const pi = await inRepository({ a: steps }, { f: "old" });
  await finish(pi, spawn("a"));
  expect(read(pi, "f")).toBe("first");
  write(pi.home.cwd, { f: "user" });
  await finish(pi, followUp("a"));
  expect(read(pi, "f")).toBe("user");
});

sweep(["in-process", "process"])(
  "work that a command wipes is announced, and comes back with undo, on the %s runner",
  async (runner) => {
    const steps = {
      sibling: [put("b.txt", "sibling")],
      a: [put("try.txt", "a"), bash("git checkout -- . && git clean -fd")],
    };
    const pi = await inRepository(steps, { "f.txt": "old" }, { config: { runner } }, (top) =>
      write(top, { "f.txt": "MINE", "notes.txt": "NOTES" }),
    );
    await finish(pi, spawn("sibling"));
    const before = contents(pi.home.cwd);
    const { text } = await turn(pi, spawn("a"), waitAll(), waitAll());
    const lost = /removed uncommitted work that was not (its own|yours), in b\.txt, f\.txt, notes\.txt\./;
    for (const told of [pi.model.last("a").results[1], text.slice(text.indexOf("FINAL_ANSWER")), pi.notices.join()])
      expect(told).toMatch(lost);
    expect(await pi.command("/agents undo a")).toContain("in b.txt, f.txt, notes.txt.");
    expect(contents(pi.home.cwd)).toEqual(before);
  },
);

test("the parent hears of wiped work while the agent is still at work", async () => {
  const pi = await inRepository({ a: [bash("git checkout -- ."), held("true")] }, { f: "old" }, {}, (top) =>
    write(top, { f: "MINE" }),
  );
  expect((await turn(pi, spawn("a"), waitAll())).text).toContain("A command of /root/a removed uncommitted work");
});

test("a command that takes out only its own agent's work raises no alarm, and leaves no changed files", async () => {
  const pi = await inRepository(
    { a: [put("f", "try"), bash("echo 1 > new"), bash("git checkout -- f; rm new")] },
    { f: "old" },
  );
  expect(await finish(pi, spawn("a"))).not.toMatch(/removed uncommitted|Changed files/);
});

test("a shell's edit is listed, has a diff, is put back by a discard and made again by an apply", async () => {
  const pi = await inRepository(
    { a: [bash("sed -i.bak s/^3$/agent/ f; rm f.bak gone; echo 1 > new")] },
    { f: lines(), gone: "1" },
  );
  const state = gitState(pi.home.cwd);
  expect(await finish(pi, spawn("a"))).toContain("Changed files: f, gone, new");
  await pi.command(`/agents export ${join(pi.home.root, "page.html")}`);
  expect(read(pi, "../page.html")).toContain("+agent");
  write(pi.home.cwd, { f: lines({ 3: "agent", 15: "user" }) });
  expect(await decide(pi, "a", "discard")).toMatchObject({ changes: "discarded", changed_files: ["f", "gone", "new"] });
  expect(contents(pi.home.cwd)).toEqual({ f: lines({ 15: "user" }), gone: "1" });
  expect(await decide(pi, "a", "apply")).toMatchObject({ changes: "applied" });
  expect(contents(pi.home.cwd)).toEqual({ f: lines({ 3: "agent", 15: "user" }), new: "1\n" });
  expect(gitState(pi.home.cwd)).toEqual(state);
});

test("an undo that took the user's edit during a command along can be reversed, also after a restart", async () => {
  needOwnProcess(1);
  const pi = await inRepository({ a: [held("echo a > a.txt")] }, { f: "old" });
  await turn(pi, spawn("a"));
  await pi.until(() => existsSync(join(pi.home.root, "held")));
  write(pi.home.root, { "work/f": "user", held: null });
  await pi.sees("root", "DONE a");
  await pi.idle();
  expect(await pi.command("/agents undo a")).toContain("in a.txt, f.");
  await pi.kill();
  await decide(openPi(pi), "a", "apply");
  expect(contents(pi.home.cwd)).toEqual({ f: "user", "a.txt": "a\n" });
});

test("what a sibling and root write during a long command is not that command's", async () => {
  const steps = { a: [held("echo a > a.txt")], b: [put("tool.txt", "b"), bash("echo b > shell.txt")] };
  const pi = await inRepository(steps, { x: "" });
  await turn(pi, spawn("a"));
  await pi.until(() => existsSync(join(pi.home.root, "held")));
  const { text } = await turn(pi, put("root.txt", "root"), spawn("b"), wait({ targets: ["b"] }));
  expect(text).toContain("Changed files: tool.txt, shell.txt");
  write(pi.home.root, { held: null });
  await pi.sees("root", "DONE a");
  await pi.idle();
  expect((await decide(pi, "a", "discard")).changed_files).toEqual(["a.txt"]);
});

test("short commands that begin together are told apart", async () => {
  const names = ["a", "b", "c", "d"];
  const pi = await inRepository(Object.fromEntries(names.map((name) => [name, [bash(`echo 1 > ${name}.txt`)]])), {
    x: "",
  });
  const text = await finish(pi, together(...names.map((name) => spawn(name))));
  expect(text.match(/Changed files: .*/g).sort()).toEqual(names.map((name) => `Changed files: ${name}.txt`));
});

test("a discard takes a lead's helpers' edits too, and leaves what was accepted", async () => {
  const lead = [put("first", "1"), say("Done."), spawn("helper"), waitAll(), put("second", "2")];
  const pi = await inRepository({ lead, helper: [bash("echo 3 > third")] }, { x: "" });
  await finish(pi, spawn("lead"));
  await decide(pi, "lead", "apply");
  await finish(pi, followUp("lead"));
  expect((await decide(pi, "lead", "discard")).changed_files).toEqual(["second", "third"]);
  expect(contents(pi.home.cwd)).toEqual({ x: "", first: "1" });
});

test("a change to the ignore rules makes none of the user's files the agent's", async () => {
  const pi = await inRepository(
    { a: [bash("echo notes > .gitignore")] },
    { ".gitignore": ".env\n", ".env": "KEY" },
    {},
    (top) => write(top, { notes: "MINE" }),
  );
  const before = contents(pi.home.cwd);
  expect(await finish(pi, spawn("a"))).toMatch(/Changed files: \.gitignore$/m);
  await decide(pi, "a", "discard");
  expect(contents(pi.home.cwd)).toEqual(before);
});

test("work that a command had wiped when Pi was killed comes back with undo", async () => {
  needOwnProcess(1);
  const wipe = bash("git checkout -- .; touch ~/held; sleep 600");
  const pi = await inRepository({ a: [wipe] }, { f: "old" }, {}, (top) => write(top, { f: "MINE" }));
  await turn(pi, spawn("a"));
  await pi.until(() => existsSync(join(pi.home.root, "held")));
  await pi.kill();
  write(pi.home.cwd, { later: "user" });
  await openPi(pi).command("/agents undo a");
  expect(contents(pi.home.cwd)).toEqual({ f: "MINE", later: "user" });
});

test("an explorer gets no checkpoint and no store", async () => {
  const pi = await inRepository(
    { a: [look("f"), call("grep", { pattern: "old" }), call("git", { args: ["status"] })] },
    { f: "old" },
  );
  await finish(pi, spawn("a", { agent_type: "explorer" }));
  expect([stores(pi), readdirSync(pi.home.cwd)]).toEqual([[], [".git", "f"]]);
});
