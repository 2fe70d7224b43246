// What `/agents doctor` says about the programs that the built-in roles run.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { type HomeOptions, writeFiles } from "../../../test/kit/home.ts";
import { needProgram, SEARCH_PROGRAMS, writePrograms } from "../../../test/kit/programs.ts";
import { openPi, setScene } from "../../../test/kit/scenario.ts";
import { call, say, type Script, spawn, waitAll } from "../../../test/kit/script.ts";
import { checkSearch } from "../src/pi/doctor.ts";

/** A home whose PATH has these programs and no others. */
async function machine(programs: Record<string, string>, options: HomeOptions = {}, script: Script = {}) {
  const scene = await setScene(script, options);
  scene.home.env.PATH = writePrograms(join(scene.home.root, "bin"), programs);
  return scene;
}

async function repository(git = `exec "${needProgram("git")}" "$@"`) {
  const scene = await machine({ ...SEARCH_PROGRAMS, git });
  execFileSync(needProgram("git"), ["init", "-q"], { cwd: scene.home.cwd, env: scene.home.env });
  return scene;
}

const doctor = (scene) => openPi(scene, {}).command("/agents doctor");

test("a machine with every program has no problems", async () => {
  const report = await doctor(await repository());
  expect(report).toMatch(/✓ Shell: \S+sh\n✓ Git: .*the repository is .*\n✓ Search: grep runs rg; find runs fd\n/);
  expect(report).toContain("No problems found.");
});

test("offline, it names the programs for want of which a reviewer's grep and find fail", async () => {
  const script = {
    root: [spawn("a", { agent_type: "reviewer" }), waitAll(), say("done")],
    a: [call("grep", { pattern: "x" }), call("find", { pattern: "*" }), say("blind")],
  };
  const pi = openPi(await machine({}, {}, script), {});
  await pi.prompt();
  expect(pi.model.last("a").results).toEqual(Array(2).fill(expect.stringContaining("is not available")));

  const report = await pi.command("/agents doctor");
  expect(report).toContain("✗ Search");
  expect(report).toMatch(/ripgrep \(rg\) is missing, so the grep tool .*reviewer.*offline.*Fix: .*apt install ripgrep/);
  expect(report).toMatch(/fd is missing, so the find tool .*reviewer.*offline.*Fix: .*apt install fd-find/);
});

test("outside offline mode, it says that a missing search program depends on Pi's download", async () => {
  const { home } = await machine({});
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubGlobal("fetch", vi.fn());
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubEnv("PATH", home.env.PATH).stubEnv("PI_CODING_AGENT_DIR", home.agentDir).stubEnv("PI_OFFLINE", "0");
  const [, ...problems] = await checkSearch(home.cwd);
  expect(problems).toEqual(Array(2).fill(expect.stringContaining("unless Pi can download it")));
  expect(fetch).not.toHaveBeenCalled();
});

test("it finds search programs where Pi does: in Pi's own folder, and fd as fdfind", async () => {
  const scene = await machine({ fdfind: SEARCH_PROGRAMS.fd });
  const bin = writePrograms(join(scene.home.agentDir, "bin"), { rg: SEARCH_PROGRAMS.rg });
  expect(await doctor(scene)).toContain(`✓ Search: grep runs ${join(bin, "rg")}; find runs fdfind\n`);
});

test("a search program that rejects Pi's flags is a problem", async () => {
  const scene = await machine({ ...SEARCH_PROGRAMS, fd: "echo unexpected argument >&2; exit 2" });
  expect(await doctor(scene)).toMatch(/✗ Search.*\n +The find tool .*unexpected argument.*Fix: put a current fd in/);
});

test("without git, it names worktrees and the roles that need it", async () => {
  expect(await doctor(await machine({}))).toMatch(
    /✗ Git: not found\n +Worktrees .*explorer and reviewer.*Fix: install/,
  );
});

test("a folder outside any repository is no problem", async () => {
  const scene = await machine({ git: `exec "${needProgram("git")}" "$@"` });
  expect(await doctor(scene)).toMatch(/✓ Git: .*no repository here/);
});

test("another user's repository is a problem, with the command that trusts it", async () => {
  // Git's own switch for this, since only root could give the folder away.
  const scene = await repository(
    `GIT_TEST_ASSUME_DIFFERENT_OWNER=1 GIT_CONFIG_NOSYSTEM=1 exec "${needProgram("git")}" "$@"`,
  );
  const report = await doctor(scene);
  expect(report).toMatch(/✗ Git: .*refuses the repository here\n +It belongs to another user/);
  expect(report).toContain(`\`git config --global --add safe.directory ${scene.home.cwd}\``);
});

test("a repository that git cannot read is a problem, in git's words", async () => {
  const scene = await repository();
  writeFiles(scene.home.cwd, { ".git/config": "[core]\nrepositoryformatversion = 99\n" });
  expect(await doctor(scene)).toMatch(/✗ Git: .*refuses the repository here\n.*found 99.*Fix/);
});

test.each([
  ["does not exist", "absent"],
  ["cannot run a command", "broken"],
])("a shell that %s is a problem for worker and default", async (_, name) => {
  const scene = await machine({ broken: "exit 3" });
  const shellPath = join(scene.home.env.PATH!, name);
  writeFiles(scene.home.cwd, { ".pi/settings.json": { shellPath } });
  const report = await openPi(scene, { args: ["--approve"] }).command("/agents doctor");
  expect(report).toMatch(new RegExp(`✗ Shell.*\\n.*bin/${name}.*default and worker.*Fix: correct or remove shellPath`));
});
