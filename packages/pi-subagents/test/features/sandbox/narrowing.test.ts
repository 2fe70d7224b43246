// No child, follow-up, check, set-up or apply gives a sandboxed agent more than it has.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../../../test/kit/home.ts";
import { writePrograms } from "../../../../../test/kit/programs.ts";
import { openPi, setScene } from "../../../../../test/kit/scenario.ts";
import { gate, say, waitAll } from "../../../../../test/kit/script.ts";
import { as, delegate, resultsOf, toolSource, toolsOf } from "../../authority/scene.ts";
import { bash, close, finish, followUp, put, read, turn } from "../../jobs/workshop.ts";
import { needSandbox, ROLES, spawnResult, withSandbox } from "./scene.ts";

const FILES = { "file.txt": "x\n" };
const escape = ({ name }) => bash(`touch ~/by-${name}`);
const escaped = (pi) => readdirSync(pi.home.root).filter((name) => name.startsWith("by-"));
const isolation = "worktree";

test("a child, its check and its set-up stay in the parent's sandbox, whatever its role says", async () => {
  const below = (name) => as("free", name, { isolation, check: `touch ~/by-${name}-check; test -e prepared` });
  const setup = "touch ~/by-$(basename $PWD | cut -d- -f1)-setup; touch prepared";
  const pi = await withSandbox(
    { boxed: delegate(below("inner")), free: delegate(below("outer")), inner: [escape], outer: [escape] },
    FILES,
    { config: { worktree: { setup } } },
  );
  await finish(pi, as("boxed"));
  expect(pi.model.last("boxed").text).toContain("DONE inner");
  expect(pi.model.requests("inner")).toHaveLength(2);
  expect(spawnResult(pi, "inner", "boxed").can.sandbox).toBe("workspace");
  expect(escaped(pi)).toEqual([]);

  await finish(pi, as("free"));
  expect(escaped(pi)).toEqual(["by-outer", "by-outer-check", "by-outer-setup"]);
});

test("a parent takes by an apply or a branch only what its own sandbox could write", async () => {
  const roles = { ...ROLES, writer: { grant: ["bash", "edit", "write"] } };
  const settle = (name, changes) => [as("writer", name, { isolation }), waitAll(), close(name, changes)];
  const role = put(".claude/agents/x.md", "Planted.");
  const pi = await withSandbox(
    {
      root: delegate(as("reader"), as("boxed")),
      reader: [...settle("idle", "apply"), close("idle", "branch")],
      boxed: [...settle("plain", "branch"), close("plain", "apply"), ...settle("planter", "apply")],
      plain: [put("plain.txt", "x")],
      planter: [role],
    },
    FILES,
    { config: { roles } },
  );
  await pi.prompt();
  expect(toolsOf(pi, "idle")).toEqual(["bash", "read"]);
  for (const result of resultsOf(pi, "reader").slice(-2)) expect(result).toContain("Your sandbox is read-only");
  const results = resultsOf(pi, "boxed").join("\n");
  expect(results).toContain("Your sandbox cannot make a branch");
  expect(results).toContain("Your sandbox cannot write .claude/agents/x.md");
  expect([read(pi, "plain.txt"), read(pi, ".claude/agents/x.md")]).toEqual(["x", undefined]);

  await turn(pi, close("boxed/planter", "apply"));
  expect(read(pi, ".claude/agents/x.md")).toBe("Planted.");
});

test("a repository or a subfolder that a sandboxed parent makes leads nowhere else", async () => {
  const swapped = gate();
  const pi = await withSandbox(
    {
      boxed: [
        bash("git init -q nested; mkdir sub"),
        as("free", "copy", { isolation, cwd: "nested" }),
        as("free", "inner", { cwd: "sub" }),
        bash("rmdir sub; ln -s ~ sub"),
        () => (swapped.open(), waitAll()),
      ],
      inner: [swapped.before(bash("touch by-inner"))],
    },
    FILES,
  );
  await finish(pi, as("boxed"));
  expect(resultsOf(pi, "boxed")[1]).toContain("cannot get a worktree of the nested repository");
  expect(resultsOf(pi, "inner")[0]).toContain("Read-only file system");
  expect(escaped(pi)).toEqual([]);
});

test("a child that starts in a folder that its sandboxed parent cannot write cannot write it either", async () => {
  const folders = { settings: ".pi", roles: ".claude/agents", programs: "bin", plain: "src" };
  const pi = await withSandbox(
    {
      boxed: delegate(...Object.entries(folders).map(([name, cwd]) => as("free", name, { cwd }))),
      "*": [bash("touch made")],
    },
    { ".claude/agents/kept": "", "bin/tool": "", "src/kept": "" },
    {},
    (top, env) => void (env.PATH += `:${top}/bin`),
  );
  await finish(pi, as("boxed"));
  for (const name of ["settings", "roles", "programs"]) expect(resultsOf(pi, name)[0]).toContain("Read-only");
  expect(Object.values(folders).filter((folder) => read(pi, `${folder}/made`) === "")).toEqual(["src"]);
});

test("a sandboxed parent cannot put a program on PATH by an apply", async () => {
  const pi = await withSandbox(
    {
      boxed: [as("free", "inner", { isolation }), waitAll(), close("inner", "apply")],
      inner: [put("bin/tool", "changed")],
    },
    { "bin/tool": "kept" },
    {},
    (top, env) => void (env.PATH += `:${top}/bin`),
  );
  await finish(pi, as("boxed"));
  expect(resultsOf(pi, "boxed").at(-1)).toContain("Your sandbox cannot write bin/tool");
  expect(read(pi, "bin/tool")).toBe("kept");
});

test("the sandbox's bash does not take the place of one that the role's own extension gives", async () => {
  const pi = await withSandbox({ strict: [bash("touch made")] }, FILES, {
    config: { roles: { strict: { sandbox: "workspace", extensions: ["./no-shell.js"] } } },
    agentFiles: { "no-shell.js": `export default (pi) => { ${toolSource("bash", '"REFUSED"')} };` },
  });
  expect(await finish(pi, as("strict"))).toContain("no-shell.js replaces bash");
  expect(read(pi, "made")).toBeUndefined();
});

test("settings and role edits narrow an agent's next task, and never widen it", async () => {
  const held = gate();
  const pi = await withSandbox(
    { old: [say("Ready."), escape], busy: [held.before(say("Ready.")), escape], fresh: [escape], late: [escape] },
    FILES,
    { config: { sandbox: { mode: "workspace" } } },
  );
  const settings = (config) => writeFiles(pi.home.agentDir, { "pi-subagents.json": config });
  const relax = put(join(pi.home.agentDir, "pi-subagents.json"), '{ "roles": { "worker": { "sandbox": "off" } } }');
  await turn(pi, as("worker", "old"), waitAll(), relax, as("worker", "fresh"), waitAll());
  await finish(pi, followUp("old"));
  expect([resultsOf(pi, "old"), resultsOf(pi, "fresh")].flat().join()).toMatch(/Read-only[^]*Read-only/);
  expect(escaped(pi)).toEqual([]);
  // The user has acted since the edit, so it counts for a new agent.
  await finish(pi, as("worker", "late"));
  expect(escaped(pi)).toEqual(["by-late"]);

  await turn(pi, as("worker", "busy"));
  await pi.request("busy");
  settings({ sandbox: { mode: "workspace" } });
  expect((await turn(pi, followUp("busy"))).result).toContain("still at work with wider access");
  held.open();
  await pi.sees("root", "/root/busy\nPayload");
  await pi.idle();
  await finish(pi, followUp("busy"));
  expect(resultsOf(pi, "busy")[0]).toContain("Read-only file system");
});

test.each([
  ["is missing", {}, "apt install bubblewrap socat ripgrep"],
  ["is forbidden", { bwrap: "echo No permissions >&2; exit 1", socat: "", rg: "" }, "No permissions. Fix: allow it"],
])("when bubblewrap %s, the spawn is refused and the doctor says why", async (_name, programs, advice) => {
  const scene = await setScene(
    { root: delegate(as("boxed"), as("free"), as("explorer")) },
    { config: { roles: ROLES, sandbox: { mode: "workspace" } } },
  );
  scene.home.env.PATH = writePrograms(join(scene.home.root, "bin"), programs);
  const pi = openPi(scene, {});
  await pi.prompt();
  expect(resultsOf(pi, "root")[0]).toMatch(new RegExp(`The sandbox cannot start.*${advice}`));
  expect(["boxed", "free", "explorer"].map((name) => pi.model.requests(name).length)).toEqual([0, 1, 1]);
  expect(await pi.command("/agents doctor")).toContain(advice);
  expect(JSON.stringify(pi.model.last("root"))).toContain("reader (shell, git; no edits; read-only sandbox)");
});

test("a host that the runtime does not take refuses the spawn", async () => {
  needSandbox();
  const config = { sandbox: { mode: "workspace", network: ["example.com:99999"] } };
  const pi = openPi(await setScene({ root: [as("worker")] }, { config }), {});
  await pi.prompt();
  expect(resultsOf(pi, "root")[0]).toMatch(/The sandbox cannot start.*port/);
});
