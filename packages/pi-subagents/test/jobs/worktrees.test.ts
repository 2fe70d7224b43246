import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { needProgram } from "../../../../test/kit/programs.ts";
import { needOwnProcess, openPi, startPi } from "../../../../test/kit/scenario.ts";
import { call, gate, hang, say, spawn, together, wait, waitAll } from "../../../../test/kit/script.ts";
import { SLOW } from "../../../../test/kit/slow.ts";
import { listLeftovers } from "../features/worktrees/operations.ts";
import { contents, git, gitState, lines, write } from "../features/worktrees/repository.ts";
import {
  bash,
  close,
  finish,
  folders,
  followUp,
  inRepository,
  inStore,
  isolated,
  plan,
  put,
  read,
  refs,
  turn,
} from "./workshop.ts";

test("eight workers edit one dirty repository at once, each under a check, and all apply", async () => {
  const names = Array.from({ length: 8 }, (_, index) => `w${index}`);
  const table = (done) => names.map((name) => `${name} ${done}\n.\n.\n.\n`).join("");
  const allStarted = gate();
  const worker = (name) => [
    allStarted.before(
      together(
        call("edit", { path: "table.txt", edits: [{ oldText: `${name} todo`, newText: `${name} done` }] }),
        put(`${name}.txt`, name),
      ),
    ),
  ];
  const pi = await inRepository(
    Object.fromEntries(names.map((name) => [name, worker(name)])),
    { "table.txt": table("todo"), "staged.txt": "old", "gone.txt": "old" },
    { config: { limits: { concurrency: 8 } } },
    (top) => {
      write(top, { "staged.txt": "staged" });
      git(top, "add", "staged.txt");
      write(top, { "table.txt": `${table("todo")}mine\n`, "untracked.txt": "new", "gone.txt": null });
    },
  );
  const [files, state] = [contents(pi.home.cwd), gitState(pi.home.cwd)];
  const check = (name) => `grep -q "${name} done" table.txt && test -f untracked.txt && test ! -e gone.txt`;
  const working = finish(pi, together(...names.map((name) => isolated(name, { check: check(name) }))));
  for (const name of names) await pi.request(name);
  allStarted.open();
  const text = await working;
  for (const name of names) expect(text).toContain(`DONE ${name}\n\nChanged files: table.txt, ${name}.txt`);
  expect(text).not.toContain("also changed");
  expect(contents(pi.home.cwd)).toEqual(files);

  await turn(pi, together(...names.map((name) => close(name, "apply"))));
  const added = Object.fromEntries(names.map((name) => [`${name}.txt`, name]));
  expect(contents(pi.home.cwd)).toEqual({ ...files, ...added, "table.txt": `${table("done")}mine\n` });
  expect(gitState(pi.home.cwd)).toEqual(state);
  expect([folders(pi).length, refs(pi).length]).toEqual([0, 8]);
});

test("keep, a conflict and its retry, a follow-up after closing, and discard", async () => {
  const pi = await inRepository(
    {
      a: [
        together(put("f.txt", lines({ 3: "agent" })), put("new.txt", "one")),
        say("FIRST"),
        bash("cat new.txt; echo two > second.txt"),
        say("SECOND"),
        put("third.txt", "three"),
      ],
    },
    { "f.txt": lines() },
  );
  await finish(pi, isolated("a"));
  const kept = JSON.parse((await turn(pi, close("a"))).result);
  expect(kept).toEqual({ previous_status: "completed", changes: "kept", changed_files: ["f.txt", "new.txt"] });
  expect([read(pi, "new.txt"), folders(pi).length]).toEqual([undefined, 1]);

  write(pi.home.cwd, { "f.txt": lines({ 3: "user" }) });
  expect((await turn(pi, close("a", "apply"))).result).toMatch(/Nothing was applied.* in f\.txt\./);
  expect(contents(pi.home.cwd)).toEqual({ "f.txt": lines({ 3: "user" }) });
  write(pi.home.cwd, { "f.txt": lines({ 3: "agent", 15: "user" }) });
  await turn(pi, close("a", "apply"));
  expect(contents(pi.home.cwd)).toEqual({ "f.txt": lines({ 3: "agent", 15: "user" }), "new.txt": "one" });
  expect(folders(pi)).toEqual([]);

  write(pi.home.cwd, { "new.txt": null });
  expect(await finish(pi, followUp("a"))).toContain("SECOND\n\nChanged files: second.txt\n");
  expect(pi.model.last("a").results.at(-1)).toContain("new.txt: No such file");
  await turn(pi, close("a", "apply"));
  expect([read(pi, "second.txt"), read(pi, "new.txt")]).toEqual(["two\n", undefined]);

  await finish(pi, followUp("a"));
  await turn(pi, close("a", "discard"));
  expect([read(pi, "third.txt"), folders(pi)]).toEqual([undefined, []]);
  expect(inStore(pi, "show", `${refs(pi)[0]}:third.txt`)).toBe("three");
  await turn(pi, close("a", "apply"));
  expect(read(pi, "third.txt")).toBe("three");
});

test("children of an agent with a worktree share it or branch from it, in the user's subfolder", async () => {
  needOwnProcess();
  const pi = await inRepository(
    {
      lead: [
        put("lead.txt", "lead"),
        together(isolated("own"), spawn("guest")),
        waitAll(),
        close("own", "apply"),
        say("LED"),
      ],
      own: [bash("cat here.txt lead.txt > own.txt"), say("OWN"), bash("cp own.txt again.txt")],
      guest: [put("guest.txt", "guest")],
    },
    { "app/here.txt": "here " },
    { config: { limits: { depth: 2 } } },
    (top) => join(top, "app"),
  );
  expect(await finish(pi, isolated("lead"))).toContain("Changed files: app/guest.txt, app/lead.txt, app/own.txt");
  expect(contents(pi.home.cwd)).toEqual({ "here.txt": "here " });
  await turn(pi, close("lead", "apply"));
  expect(contents(pi.home.cwd)).toMatchObject({ "lead.txt": "lead", "guest.txt": "guest", "own.txt": "here lead" });

  expect(folders(pi)).toEqual([]);
  expect(await finish(pi, followUp("own"))).toContain("Changed files: app/again.txt");
  await turn(pi, close("own", "apply"), close("lead", "apply"));
  expect(read(pi, "again.txt")).toBe("here lead");
});

test("a child starts from the local branch, leaves a branch of its name alone, and its new file outlives a kill", async () => {
  needOwnProcess();
  const pi = await inRepository(
    { fix: [bash("cat local.txt dirty.txt; ls; echo precious > new.txt"), hang()] },
    { "dirty.txt": "clean" },
    {},
    (top) => {
      git(top, "update-ref", "refs/remotes/origin/main", "HEAD");
      git(top, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main");
      git(top, "switch", "-c", "fix");
      write(top, { "stale.txt": "stale" });
      git(top, "add", "-A");
      git(top, "commit", "-m", "Stale");
      git(top, "update-ref", "refs/pi-subagents/fix", "HEAD");
      git(top, "switch", "-c", "feature", "main");
      write(top, { "local.txt": "LOCAL " });
      git(top, "add", "-A");
      git(top, "commit", "-m", "Local");
      write(top, { "dirty.txt": "DIRTY " });
    },
  );
  const top = pi.home.cwd;
  const stale = git(top, "rev-parse", "refs/heads/fix", "refs/pi-subagents/fix");
  await turn(pi, isolated("fix"));
  expect((await pi.request("fix", 2)).results[0]).toBe("LOCAL DIRTY dirty.txt\nlocal.txt\n");
  await pi.kill();

  vi.stubEnv("PI_CODING_AGENT_DIR", pi.home.agentDir);
  expect((await listLeftovers(top)).map(({ files }) => files)).toEqual([["new.txt"]]);
  const next = openPi(pi);
  await turn(next, close("fix", "discard"));
  expect(folders(pi)).toEqual([]);
  expect(inStore(pi, "show", `${refs(pi).at(-1)}:new.txt`)).toBe("precious\n");
  expect(git(top, "rev-parse", "refs/heads/fix", "refs/pi-subagents/fix")).toBe(stale);
});

test(
  "setup and links prepare a worktree, and a setup that fails or is killed is never taken for done",
  SLOW,
  async () => {
    needOwnProcess();
    const setup = `echo half > built.txt; test ! -e ~/fail || { echo BROKEN; exit 3; }
    if test -e ~/hold; then touch ~/held; while test -e ~/hold; do sleep 0.05; done; rm ~/held; exit; fi
    echo whole > built.txt`;
    const look = bash("cat built.txt .env | tee -a seen.txt");
    const pi = await inRepository(
      { a: [look, say("FIRST"), look, say("SECOND")] },
      { ".gitignore": ".env\n", ".env": "SECRET\n" },
      { config: { worktree: { setup, link: [".env"] } } },
    );
    const { root, cwd } = pi.home;
    async function killInSetup(victim, reply) {
      write(root, { hold: "" });
      plan(victim, reply);
      await victim.type("Go.");
      await victim.until(() => existsSync(join(root, "held")));
      await victim.kill();
      rmSync(join(root, "hold"));
      await victim.until(() => !existsSync(join(root, "held")));
      return openPi(victim);
    }

    write(root, { fail: "" });
    expect(await finish(pi, isolated("broken"))).toMatch(/Status: errored.*worktree\.setup[^]*exit code 3:\nBROKEN/);
    await pi.until(() => !folders(pi).length && !refs(pi).length);
    write(root, { fail: null });

    const second = await killInSetup(pi, isolated("a"));
    await second.until(() => !folders(pi).length && !refs(pi).length);
    expect(await finish(second, followUp("a"))).toContain("Changed files: seen.txt\n");
    await turn(second, close("a", "apply"));
    expect([read(pi, "seen.txt"), read(pi, "built.txt")]).toEqual(["whole\nSECRET\n", undefined]);

    write(root, { fail: "" });
    expect(await finish(second, followUp("a"))).toMatch(/Status: errored[^]*BROKEN/);
    write(root, { fail: null });
    const third = await killInSetup(second, followUp("a"));
    expect(await finish(third, followUp("a"))).toContain("SECOND\n\nChanged files: seen.txt\n");
    await turn(third, close("a", "apply"));
    expect([read(pi, "seen.txt"), read(pi, "built.txt")]).toEqual(["whole\nSECRET\n".repeat(2), undefined]);
    expect(readFileSync(join(cwd, ".env"), "utf8")).toBe("SECRET\n");
  },
);

test("without git a worktree is refused", async () => {
  const pi = await startPi({}, { env: { PATH: "" } });
  expect((await turn(pi, isolated("a"))).result).toContain("need the git program on PATH");
});

test("outside a repository a worktree is refused, and the second to write a shared file is told of the first", async () => {
  needProgram("git");
  const pi = await startPi({ first: [put("f.txt", "1"), hang()], second: [put("./f.txt", "2"), say("WROTE")] });
  expect((await turn(pi, isolated("first"))).result).toContain("need a git repository");
  await turn(pi, spawn("first"));
  await pi.request("first", 2);
  const { text } = await turn(pi, spawn("second"), wait({ targets: ["second"] }), close("second", "discard"));
  expect(pi.model.last("second").text).toContain("f.txt was also changed by /root/first");
  expect(text).toContain("WROTE\n\nChanged files: f.txt");
  expect(text).toContain("Nothing was discarded: the edits of /root/second stay in f.txt");
});

test("an agent that edits a shared file again is told of whoever changed it in between", async () => {
  const overwritten = gate();
  const change = (oldText, newText) => call("edit", { path: "f.txt", edits: [{ oldText, newText }] });
  const pi = await startPi({
    root: [together(spawn("first"), spawn("second"))],
    first: [put("f.txt", "1"), overwritten.before(change("2", "3")), change("3", "4")],
    second: [() => pi.request("first", 2).then(() => put("f.txt", "2")), () => (overwritten.open(), hang())],
  });
  await pi.prompt();
  await pi.request("first", 4);
  expect(pi.model.requests("first").map((request) => request.count("changed by /root/second"))).toEqual([0, 0, 1, 1]);
});
