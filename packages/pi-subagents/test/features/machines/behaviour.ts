// What holds on every machine, whatever reaches it.
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needOwnProcess, openPi } from "../../../../../test/kit/scenario.ts";
import { call, gate, say } from "../../../../../test/kit/script.ts";
import { sweep } from "../../../../../test/kit/slow.ts";
import { bash, decide, finish, folders, put, read, turn } from "../../jobs/workshop.ts";
import { contents, git, gitState, init, write } from "../worktrees/repository.ts";
import type { Far } from "./far.ts";
import { FILES, hold, holder, isRunning, onBox, resultsOf, withMachine } from "./scene.ts";

export function runsCommands(start: () => Far | Promise<Far>): void {
  sweep(["in-process", "process"])(
    "%s: commands, set-up and check run there, on the worktree's files",
    async (runner) => {
      const far = await start();
      const steps = [
        put("new.txt", "from a file tool\n"),
        put("notes.local", "ignored, and written on purpose\n"),
        bash("cat a.txt new.txt notes.local build/deps; git status --short; git log --format=%s"),
        bash("echo there >>a.txt; rm -r src; echo out >build/out; exit 3"),
        call("read", { path: "a.txt" }),
        call("read", { path: "build/out" }),
        bash(`ls "$HOME/../"; env`),
      ];
      const pi = await withMachine(
        far,
        { builder: steps },
        {
          box: { setup: "mkdir build; echo deps >build/deps; echo made >generated.txt" },
          config: { runner, worktree: { setup: "echo here >local-setup.txt" } },
          env: { PROVIDER_API_KEY: "very-secret" },
          prepare: (top) => write(top, { "a.txt": "uncommitted\n" }),
        },
      );
      const text = await finish(pi, onBox("builder", { check: "test -f build/deps && test ! -d src" }));
      expect(text).toContain("DONE builder");
      const [, , seen, failed, edited, output, surroundings] = resultsOf(pi, "builder");
      expect(seen).toBe(
        "uncommitted\nfrom a file tool\nignored, and written on purpose\ndeps\n M a.txt\n?? generated.txt\n?? new.txt\nFirst\n",
      );
      expect(failed).toContain("exited with code 3");
      expect(edited).toBe("uncommitted\nthere\n");
      expect(output).toContain("ENOENT");
      expect(surroundings).toContain("pi-far-");
      expect(surroundings).not.toMatch(/very-secret|PI_SESSION|^pi-home-/m);
      expect(pi.model.last("builder").text).toMatch(/run on another machine, box.*dependencies and build output/);
      await pi.until(() => !far.folders().length);
      expect(far.connections()).toHaveLength(1);

      // The merge has a file that the check has not seen, so it runs again, in a placement of its own.
      write(pi.home.cwd, { "later.txt": "mine\n" });
      const applied = await decide(pi, "builder", "apply");
      expect(applied.changed_files).toEqual(["a.txt", "new.txt", "notes.local", "src/b.txt"]);
      expect(applied.note).toContain("Its check passed on the merge.");
      expect([far.connections().length, far.folders()]).toEqual([2, []]);
      expect(read(pi, "a.txt")).toBe("uncommitted\nthere\n");
      await pi.command("/agents undo builder");
      expect(contents(pi.home.cwd)).toEqual({ ...FILES, "a.txt": "uncommitted\n", "later.txt": "mine\n" });
    },
  );
}

export function behavesAsMachine(start: () => Far | Promise<Far>): void {
  test("paths are the agent's own, in a command and in its output", async () => {
    const far = await start();
    const pi = await withMachine(far, {
      builder: [() => bash(`pwd; cat ${folders(pi)[0]}/a.txt; echo x >x.txt; pwd >${far.shared}/place`)],
    });
    await finish(pi, onBox("builder", { cwd: "src" }));
    expect(resultsOf(pi, "builder")).toEqual([`${folders(pi)[0]}/src\none\n`]);
    expect(fs.readFileSync(join(far.shared, "place"), "utf8")).toMatch(/pi-far-.*\/src\n$/);
  });

  test("odd names, large files, links, modes and nested repositories travel both ways, byte for byte", async () => {
    const far = await start();
    const names = ["$id.tsx", 'it\'s a "name"', "line\nbreak", "-rf", "back\\slash", "%s*", "ü/文.txt", ":(top)x"];
    const files = {
      ...Object.fromEntries(names.map((name) => [`in/${name}`, name])),
      ".gitattributes": "* text=auto eol=lf\n",
    };
    const prepare = (top) => {
      write(top, {
        "in/large.bin": randomBytes(8 << 20),
        "in/crlf.txt": "a\r\nb\r\n",
        "in/run": "#!/bin/sh\n",
        swap: "file",
      });
      fs.writeFileSync(Buffer.from(join(top, "in/latin-\xe9"), "latin1"), "bytes");
      fs.chmodSync(join(top, "in/run"), 0o755);
      fs.symlinkSync("../in/run", join(top, "in/link"));
      init(join(top, "in/nested"), { "inner.txt": "inner\n" });
    };
    // More than one argument of a program can hold.
    const long = `'$(x) \\ %s é${"-".repeat(100)}`.repeat(1500);
    const steps = [
      put("in/$later 'one'", long),
      bash("cp -RP in out; rm swap; mkdir swap; echo now >swap/folder; git init -q made; echo kept >made/file"),
      bash(`cat >long.txt <<'END'\n${long}\nEND`),
      bash("head -c 3000000 in/large.bin; printf '\\n\\000\\377'; echo; echo last line"),
    ];
    const pi = await withMachine(far, { builder: steps }, { files, prepare });
    await finish(pi, onBox("builder"));
    expect(resultsOf(pi, "builder").at(-1)).toMatch(/\nlast line\n/);
    await decide(pi, "builder", "apply");
    const [sent, fetched] = ["in", "out"].map((name) => contents(join(pi.home.cwd, name)));
    expect(Object.keys(fetched)).toEqual(Object.keys(sent));
    expect(Object.keys(sent).filter((name) => sent[name] !== fetched[name])).toEqual([]);
    expect(Object.keys(sent)).toHaveLength(names.length + 7);
    expect([read(pi, "swap/folder"), read(pi, "made/file")]).toEqual(["now\n", "kept\n"]);
    expect(read(pi, "long.txt") === `${long}\n`).toBe(true);
  });

  test("what is deleted or swapped here between commands is so there", async () => {
    const far = await start();
    const look = bash("ls -RF .; cat a.txt/inner src 'st*r'");
    const change = () => {
      write(folders(pi)[0], { "a.txt": null, src: null, "s*": null });
      write(folders(pi)[0], { "a.txt/inner": "a folder now\n", src: "a file now\n" });
      return look;
    };
    const pi = await withMachine(
      far,
      { builder: [change] },
      { files: { ...FILES, "s*": "goes\n", "st*r": "stays\n" } },
    );
    await finish(pi, onBox("builder"));
    expect(resultsOf(pi, "builder")).toEqual([
      ".:\na.txt/\nsrc\nst*r\n\n./a.txt:\ninner\na folder now\na file now\nstays\n",
    ]);
  });

  test("a link that leads out stays there, and git's state there does not come back", async () => {
    const far = await start();
    const pi = await withMachine(far, {
      builder: [
        () =>
          bash(`ln -s ${pi.home.root} out; ln -s ../../.git src/up; ln -s .git/config cfg; ln -s ../a.txt src/fine`),
        bash(
          "test -L out && echo still there; git config core.hooksPath evil; git commit -qam Theirs --allow-empty; git tag v1",
        ),
      ],
    });
    const before = gitState(pi.home.cwd);
    await finish(pi, onBox("builder"));
    const [linked, later] = resultsOf(pi, "builder");
    expect(linked).toContain("Left on the machine, for leading out of your copy or into .git: cfg, out, src/up.");
    expect(later).toBe("still there\n");
    expect(contents(folders(pi)[0])).toEqual({ ...FILES, "src/fine": "-> ../a.txt" });
    expect(git(folders(pi)[0], "log", "--all", "--format=%s")).toBe("First\n");
    expect(git(folders(pi)[0], "config", "--local", "--list")).not.toContain("evil");
    expect(gitState(pi.home.cwd)).toEqual(before);
  });

  test("a time-out ends the command and keeps its files, and a server lasts until the task ends", async () => {
    const far = await start();
    const end = gate();
    const steps = [
      bash(`sh -c '${hold(far, "server")}' & until test -s ${far.shared}/server; do sleep 0.05; done`),
      call("bash", { command: `echo so far >half.txt; echo begun; ${hold(far, "slow")}`, timeout: 2 }),
      call("read", { path: "half.txt" }),
      end.before(say("Done.")),
    ];
    const pi = await withMachine(far, { builder: steps });
    await turn(pi, onBox("builder"));
    const [, late, half] = (await pi.request("builder", 4)).results;
    expect([late, half]).toEqual([expect.stringMatching(/^begun\n+Command timed out after 2 seconds$/), "so far\n"]);
    const [server, slow] = [await holder(pi, far, "server"), await holder(pi, far, "slow")];
    expect([isRunning(server), isRunning(slow)]).toEqual([true, false]);
    end.open();
    await pi.until(() => !isRunning(server) && !far.folders().length);
  });

  sweep([
    ["a lost connection", "SIGKILL", /ended with SIGKILL/],
    ["a silent network", "SIGSTOP", /nothing has come from it for 30 seconds/],
  ] as const)("%s costs one command, and the next has all the agent's files", async (_, signal, cause) => {
    const far = await start();
    const steps = [
      put("written.txt", "by a tool\n"),
      bash("echo by a command >made.txt"),
      bash(`echo begun; ${hold(far, "cut")}`),
      bash("cat written.txt made.txt build/deps"),
    ];
    const pi = await withMachine(far, { builder: steps }, { box: { setup: "mkdir build; echo deps >build/deps" } });
    await turn(pi, onBox("builder"));
    const cut = await holder(pi, far, "cut");
    await pi.until(async () => (await pi.command("/agents")).includes("echo begun"));
    process.kill(-far.connections()[0]!, signal);
    await pi.sees("root", "DONE builder");
    const [, , failed, next] = resultsOf(pi, "builder");
    expect(failed).toMatch(/This command failed on the machine box: .* next command gets a new placement/);
    expect(failed).toMatch(cause);
    expect(failed).not.toMatch(/Last login|Authorised/);
    expect(next).toMatch(/^by a tool\nby a command\ndeps\n\n\[This ran in a new placement on box/);
    await pi.until(() => !isRunning(cut) && !far.folders().length);
  });

  sweep(["in-process", "process"])(
    "%s: stopping an agent ends its command, and keeps what that wrote",
    async (runner) => {
      const far = await start();
      const steps = [bash(`echo so far >half.txt; ${hold(far, "stopped")}`)];
      const pi = await withMachine(far, { builder: steps }, { config: { runner } });
      await turn(pi, onBox("builder"));
      const command = await holder(pi, far, "stopped");
      expect((await decide(pi, "builder", "keep")).changed_files).toEqual(["half.txt"]);
      await pi.until(() => !isRunning(command) && !far.folders().length);
    },
  );

  test("a killed Pi leaves nothing there, and the agent goes on in the next Pi", async () => {
    needOwnProcess(1);
    const far = await start();
    const steps = [
      put("key.local", "tool\n"),
      bash("echo command >made.txt"),
      bash(hold(far, "orphan")),
      bash("cat key.local made.txt"),
    ];
    const first = await withMachine(far, { builder: steps });
    await turn(first, onBox("builder"));
    const orphan = await holder(first, far, "orphan");
    await first.kill();
    await first.until(() => !isRunning(orphan) && !far.folders().length && !isRunning(far.connections()[0]!));

    const pi = openPi(first);
    await pi.command("/agents resume all");
    await pi.sees("root", "DONE builder");
    expect(resultsOf(pi, "builder").at(-1)).toMatch(/^tool\ncommand\n\n\[This ran in a new placement/);
    expect(far.connections()).toHaveLength(2);
  });

  test("the doctor tries the machine", async () => {
    const far = await start();
    const pi = await withMachine(far, {});
    expect(await pi.command("/agents doctor")).toMatch(/✓ Machine box: \S+, git version [\d.]+.*; 4 slots/);
    expect([far.connections().length, far.folders()]).toEqual([1, []]);
  });
}
