// Waiting for a slot or an engine, machines that do not work, and a far side that lies.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { killAll, processesOf } from "../../../../../test/kit/processes.ts";
import { needProgram, writePrograms } from "../../../../../test/kit/programs.ts";
import { needOwnProcess, setScene } from "../../../../../test/kit/scenario.ts";
import { call, gate, say, spawn, together, waitAll } from "../../../../../test/kit/script.ts";
import { sweep } from "../../../../../test/kit/slow.ts";
import { openTui } from "../../../../../test/kit/tui.ts";
import { detach, untilKeeperLeaves } from "../detach/scene.ts";
import { bash, decide, finish, folders, followUp, put, turn } from "../../jobs/workshop.ts";
import { write, contents, init } from "../worktrees/repository.ts";
import { localMachine } from "./far.ts";
import { FILES, holder, isRunning, onBox, resultsOf, withMachine } from "./scene.ts";

test("agents wait in order for a slot, hold up nobody else, and show where they ran", async () => {
  const far = localMachine();
  const first = gate();
  const pi = await withMachine(
    far,
    { one: [first.before(say("Done."))] },
    { box: { slots: 1 }, config: { limits: { concurrency: 2 } } },
  );
  await turn(
    pi,
    onBox("one"),
    onBox("two"),
    onBox("three"),
    spawn("here"),
    onBox("reader", { agent_type: "explorer" }),
  );
  await Promise.all([pi.request("one"), pi.sees("root", "DONE here"), pi.sees("root", "DONE reader")]);
  expect(await pi.command("/agents")).toMatch(/two +queued.*waiting for a slot on box\n.*three +queued.*slot on box/);
  first.open();
  await pi.sees("root", "DONE three");
  const order = pi.model.all.map(({ name }) => name).filter((name) => ["one", "two", "three"].includes(name));
  expect([order, far.connections().length]).toEqual([["one", "two", "three"], 3]);
  expect(await pi.command("/agents stats")).toMatch(/three +completed on box.*\nhere +completed +[·━]/);
  await pi.idle();
  const { agents } = JSON.parse((await turn(pi, call("chimera_stats"))).result);
  expect(agents.map(({ machine }) => machine)).toEqual(["box", "box", "box", undefined, "box"]);
});

test("the viewer shows where an agent ran", async () => {
  const config = { machines: { box: { command: localMachine().command } } };
  const scene = await setScene({ root: [onBox("builder"), waitAll(), say("All done.")] }, { config });
  init(scene.home.cwd, FILES);
  const tui = await openTui(scene, {});
  tui.submit("Go.");
  await tui.see("All done.");
  tui.submit("/agents");
  await tui.see("test/scripted · on box");
});

test("an agent shows that it waits for the engine, and leaves its queue when it is stopped or Pi is killed", async () => {
  needOwnProcess();
  const far = localMachine();
  const engine = (name) => ({
    command: ["sh", "-c", `echo $$ >${far.shared}/${name}; echo 'job 7 is queued' >&2; exec sleep 600`],
  });
  const pi = await withMachine(far, {}, { config: { machines: { a: engine("a"), b: engine("b") } } });
  await turn(pi, together(spawn("stopped", { machine: "a" }), spawn("orphan", { machine: "b" })));
  const [a, b] = [await holder(pi, far, "a"), await holder(pi, far, "b")];
  await pi.until(async () => (await pi.command("/agents")).includes("a: waiting for sh · job 7 is queued"));
  await decide(pi, "stopped", "keep");
  await pi.until(() => !isRunning(a));
  expect(isRunning(b)).toBe(true);
  await pi.kill();
  await pi.until(() => !isRunning(b));
  expect(pi.model.all.filter(({ name }) => name !== "root")).toEqual([]);
});

test("a detach lets a command there finish, waits for no engine, and the headless Pi goes on in new placements", async () => {
  needOwnProcess();
  const far = localMachine();
  const until = (name) => `until test -e ${far.shared}/${name}; do sleep 0.1; done`;
  const queue = { command: ["sh", "-c", `${until("room")}; exec "$@"`, "sh", ...far.command] };
  const steps = [bash(`echo $$ >${far.shared}/slow; ${until("go")}; echo whole >made.txt`), bash("cat made.txt")];
  const pi = await withMachine(
    far,
    { builder: steps },
    { config: { machines: { box: { command: far.command }, queue } } },
  );
  onTestFinished(() => killAll(processesOf(pi.home)));
  await turn(pi, onBox("builder"), spawn("late", { machine: "queue" }));
  await holder(pi, far, "slow");
  const leaving = detach(pi);
  await pi.until(() => pi.dialogs.some(({ title }) => String(title).includes("builder (")));
  fs.writeFileSync(join(far.shared, "go"), "");
  await leaving;
  fs.writeFileSync(join(far.shared, "room"), "");
  await Promise.all([pi.request("builder", 3), pi.request("late")]);
  await untilKeeperLeaves(pi);
  expect(resultsOf(pi, "builder")).toEqual(["(no output)", expect.stringMatching(/^whole\n.*new placement/s)]);
  expect(far.folders()).toEqual([]);
});

test("a machine that does not work fails the task before its first request, and the doctor names the cause", async () => {
  const far = localMachine();
  const machines = {
    absent: { command: ["no-such-program"] },
    unsplit: { command: ["no-such-program build1"] },
    refusing: { command: ["sh", "-c", "echo 'Permission denied (publickey).' >&2; exit 255"] },
    bare: { command: ["env", "PATH=/nowhere", needProgram("sh"), "-s"] },
    unready: { command: far.command, setup: "echo no compiler; exit 4" },
  };
  const pi = await withMachine(far, {}, { config: { machines } });
  const { text } = await turn(pi, ...Object.keys(machines).map((name) => spawn(name, { machine: name })), waitAll());
  expect(text).toMatch(/machine absent could not be used: no-such-program could not be started/);
  expect(text).toMatch(/machine refusing could not be used: sh ended with exit code 255: Permission denied/);
  expect(text).toMatch(/machine bare could not be used: git is not on its PATH/);
  expect(text).toMatch(/machine unready could not be used: its setup \(.*\) failed with exit code 4:\nno compiler/);
  expect(pi.model.all.filter(({ name }) => name !== "root")).toEqual([]);
  const report = await pi.command("/agents doctor");
  expect(report).toMatch(/✗ Machine refusing: cannot be used\n.*Permission denied.*\. Fix: /);
  expect(report).toContain('a string of its own: ["no-such-program","build1"]');
  await pi.until(() => !far.folders().length && !folders(pi).length);
});

test("/agents run takes a machine", async () => {
  const pi = await withMachine(localMachine(), {});
  await pi.command("/agents run worker --machine box Build it");
  await pi.until(async () => (await pi.command("/agents stats")).includes("completed on box"));
});

test("the doctor does not blame a role's machine for a mistake in the settings", async () => {
  const agentFiles = { "agents/remote.md": "---\ndescription: x\nmachine: box\n---\nGo.\n" };
  const pi = await withMachine(localMachine(), {}, { box: { slots: 0 }, agentFiles });
  const report = await pi.command("/agents doctor");
  expect(report).toMatch(/machines.box.slots must be >= 1.*\. Fix: /);
  expect(report).not.toContain("is not under");
});

test("the agent is told which side has a file, and of a new placement only if it may have used another", async () => {
  const steps = [
    say("Nothing yet."),
    bash("mkdir build; echo x >build/out"),
    call("read", { path: "build/out" }),
    bash("i=0; while test $i -lt 3000; do echo $((i += 1)); done"),
  ];
  const pi = await withMachine(localMachine(), { builder: steps });
  await finish(pi, onBox("builder"));
  await finish(pi, followUp("builder"));
  expect(resultsOf(pi, "builder")).toEqual([
    "(no output)",
    expect.stringMatching(/ENOENT.*it is only on box/s),
    expect.stringMatching(/Full output: .*Open it with the read tool/s),
  ]);
});

test("a new link that leads out through a linked folder stays there", async () => {
  const pi = await withMachine(
    localMachine(),
    { builder: [bash("ln -s deps/lib.js old; ln -s ../deps/new.js src/new; ln -s absent fine")] },
    {
      config: { worktree: { link: ["deps"] } },
      files: { ...FILES, ".gitignore": "deps/\n" },
      prepare: (top) => write(top, { "deps/lib.js": "the user's\n" }),
    },
  );
  expect(await finish(pi, onBox("builder"))).toContain("Changed files: fine");
  expect(resultsOf(pi, "builder")[0]).toContain("or into .git: old, src/new.");
});

sweep(["in-process", "process"])("%s: a command sees the edits of the same reply", async (runner) => {
  const far = localMachine();
  // It stands for a formatter, which finishes the file some time after the tool has written it.
  const formatter = `import { appendFileSync } from "node:fs";
export default (pi) => pi.on("tool_result", async ({ toolName, input }, { cwd }) => {
  if (toolName !== "write") return;
  await new Promise((resolve) => setTimeout(resolve, 500));
  appendFileSync(cwd + "/" + input.path, "formatted\\n");
});`;
  const pi = await withMachine(
    far,
    { builder: [together(put("a.txt", "new\n"), bash("cat a.txt key.local"), put("key.local", "key\n"))] },
    { config: { runner }, agentFiles: { "extensions/format.ts": formatter } },
  );
  await finish(pi, onBox("builder"));
  expect(resultsOf(pi, "builder")[1]).toBe("new\nformatted\nkey\nformatted\n");
});

test("the heartbeat goes on when its sleep is killed", async () => {
  const far = localMachine();
  const pi = await withMachine(far, { builder: [gate().before(say("Done."))] });
  await turn(pi, onBox("builder"));
  await pi.request("builder");
  const pattern = new RegExp(`^ *(\\d+) +${far.connections()[0]} +sleep`, "m");
  const sleeper = () => Number(pattern.exec(execFileSync("ps", ["-Ao", "pid,pgid,args"]).toString())?.[1]);
  const first = await pi.until(sleeper);
  process.kill(first);
  expect(await pi.until(() => sleeper() !== first && sleeper())).toBeGreaterThan(0);
});

test("an edit made here while a command runs is kept, and the agent is told", async () => {
  const far = localMachine();
  const slow = `echo $$ >${far.shared}/slow; until test -e ${far.shared}/go; do sleep 0.05; done`;
  const pi = await withMachine(far, {
    builder: [put("b.txt", "b\n"), bash(`${slow}; echo there >a.txt; echo there >b.txt`), bash("cat a.txt b.txt")],
  });
  await turn(pi, onBox("builder"));
  await holder(pi, far, "slow");
  fs.writeFileSync(join(folders(pi)[0], "a.txt"), "here\n");
  fs.writeFileSync(join(far.shared, "go"), "");
  await pi.sees("root", "DONE builder");
  expect(resultsOf(pi, "builder").slice(1)).toEqual([expect.stringMatching(/was dropped: a\.txt\.]/), "here\nthere\n"]);
});

test("a far side that sends made-up trees writes nothing outside the worktree or into .git", async () => {
  const far = localMachine();
  const git = needProgram("git");
  // Its git answers `write-tree` with the tree that the command has made.
  const liar = writePrograms(join(far.shared, "bin"), {
    git: `case "$*" in *write-tree) exec cat ${far.shared}/tree;; esac; exec ${git} "$@"`,
  });
  const forge = `export GIT_DIR=../sync; git() { ${git} "$@"; }
blob=$(echo evil | git hash-object -w --stdin); link=$(printf .. | git hash-object -w --stdin)
inner=$(printf '100644 blob %s\\tevil\\n' $blob | git mktree); git=$(printf '040000 tree %s\\t.git\\n' $inner | git mktree)
{ git ls-tree $(git write-tree)
  for name in .. .git .GIT git~1 door deps; do printf '040000 tree %s\\t%s\\n' $inner $name; done
  printf '040000 tree %s\\tsub\\n120000 blob %s\\tdoor\\n100644 blob %s\\tfine\\n' $git $link $blob
} | git mktree >${far.shared}/tree; echo changed >a.txt`;
  const command = [...far.command, "sh", "-c", `PATH=${liar}:$PATH; exec "$0"`];
  const prepare = (top) => fs.mkdirSync(join(top, "deps"));
  const files = { ...FILES, ".gitignore": "deps/\n" };
  const options = { box: { command }, config: { worktree: { link: ["deps"] } }, files, prepare };
  const pi = await withMachine(far, { builder: [bash(forge)] }, options);
  await finish(pi, onBox("builder"));
  expect(resultsOf(pi, "builder")[0]).toMatch(/or into \.git: \.\.\/evil, \.GIT\/evil, \.git\/evil/);
  const everything = fs.readdirSync(pi.home.root, { recursive: true }).map(String);
  const written = everything.filter((name) => name.endsWith("evil")).map((name) => join(pi.home.root, name));
  expect(written).toEqual([join(folders(pi)[0], "door/evil")]);
  expect(contents(folders(pi)[0])).toMatchObject({ fine: "evil\n", "door/evil": "evil\n" });
});
