// kill -9 before each write that a call makes, and after the last.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { SLOW } from "../../../../../test/kit/slow.ts";
import type { Worktree } from "../../../src/core/spec.ts";
import { gitWorktrees } from "../../../src/features/worktrees/operations.ts";
import { restoreSession } from "../../durability/restore.ts";
import { build, discard, land, listLeftovers, workspaces } from "./operations.ts";
import { commit, contents, git, gitState, lines, project, status, write } from "./repository.ts";

const PROGRAM = join(import.meta.dirname, "killed-call.ts");
const spread = (letters: string): string => letters.replace(/./g, "$&\n");

/** Git would repeat a line of `twice` if it merged that file twice. */
const USERS = { a: lines({ 9: "user" }), twice: spread("babaaaaa"), dirty: "user\n", "old/gone": "1" };
const MERGED = { a: lines({ 1: "child", 9: "user" }), twice: spread("babaaaaaa"), dirty: "child\n", "new/b": "1" };

async function scene() {
  const { root, top, create } = project({ a: lines(), twice: spread("baaaaa"), dirty: "1\n", "old/gone": "1" });
  write(top, { dirty: "user\n" });
  const tree = await create();
  commit(tree.folder, { "new/b": "1" }, "Mine");
  write(tree.folder, { a: lines({ 1: "child" }), twice: spread("baaaaaa"), dirty: "child\n", old: null });
  write(top, USERS);
  return { root, top, tree };
}

/** Puts `root` back as it was before each kill, and then runs `check`. */
async function killAtEveryStep(
  root: string,
  method: string,
  args: unknown[],
  check: () => Promise<void>,
  parts = ["project", "agent"],
) {
  const [top, saved] = [join(root, parts[0]), join(root, "saved")];
  const state = gitState(top);
  const copy = (from: string, to: string) => {
    for (const name of parts) {
      fs.rmSync(join(to, name), { recursive: true, force: true });
      fs.cpSync(join(from, name), join(to, name), { recursive: true, verbatimSymlinks: true });
    }
  };
  fs.mkdirSync(join(process.env.PI_CODING_AGENT_DIR, "subagent-worktrees"), { recursive: true });
  copy(root, saved);
  const env = { ...process.env, NODE_COMPILE_CACHE: join(root, "cache"), TMPDIR: saved };
  for (let step = 1; ; step++) {
    const flags = ["--experimental-strip-types", "--no-warnings", PROGRAM, String(step), method, JSON.stringify(args)];
    const { signal, stderr } = spawnSync(process.execPath, flags, { env, encoding: "utf8" });
    expect(stderr).toBe("");
    if (!signal) return expect(step).toBeGreaterThan(4);
    await check().catch((error) => {
      throw new Error(`Killed before step ${step} of ${method}.`, { cause: error });
    });
    expect(gitState(top)).toEqual(state);
    copy(saved, root);
  }
}

function expectWholeFiles(top: string): void {
  const files = contents(top);
  for (const path of Object.keys({ ...USERS, ...MERGED })) expect([USERS[path], MERGED[path]]).toContain(files[path]);
  expect(status(top)).not.toContain(".pi-subagents");
}

const OPTIONS = { link: [], isGuarded: false };

test("a first build leaves nothing that cannot be listed and dropped", SLOW, async () => {
  const { root, top } = project({ a: "1" });
  write(top, { a: "user" });
  const planned = await workspaces.plan({ from: top, name: "worker", id: "1", link: [] });
  await killAtEveryStep(root, "build", [planned, OPTIONS], async () => {
    for (const work of await listLeftovers(top)) {
      expect(work.files).toEqual([]);
      await workspaces.drop(work);
    }
    expect(fs.readdirSync(dirname(planned.folder))).toEqual([]);
    expect(contents(top)).toEqual({ a: "user" });
  });
});

test("a rebuild is finished by the next, with all of the agent's work", SLOW, async () => {
  const { root, top, tree } = await scene();
  const removed = await discard(tree);
  await killAtEveryStep(root, "build", [removed, OPTIONS], async () => {
    const { folder } = await build(removed);
    expect(contents(folder)).toEqual(MERGED);
    expect(git(folder, "log", "--format=%s")).toBe("Mine\nFirst\n");
    expect(contents(top)).toEqual(USERS);
  });
});

test("an update is finished by the next", SLOW, async () => {
  const { root, top, tree } = await scene();
  await killAtEveryStep(root, "update", [tree], async () => {
    expect(await workspaces.update(tree)).toMatchObject({ conflicts: [] });
    expect(contents(tree.folder)).toEqual(MERGED);
    expect(contents(top)).toEqual(USERS);
  });
});

test("an apply leaves whole files, is finished by the next, and is undone as one", SLOW, async () => {
  const { root, top, tree } = await scene();
  await killAtEveryStep(root, "apply", [tree], async () => {
    expectWholeFiles(top);
    const landed = await land(tree);
    expect(landed.replaced).toEqual(["dirty"]);
    expect(contents(top)).toEqual(MERGED);
    expect(fs.existsSync(join(top, "old"))).toBe(false);
    await workspaces.undo(landed.tree);
    expect(contents(top)).toEqual(USERS);
  });
});

test("an undo leaves whole files, is finished by the next, and can be applied again", SLOW, async () => {
  const { root, top, tree } = await scene();
  const applied: Worktree = (await land(tree)).tree;
  await killAtEveryStep(root, "undo", [applied], async () => {
    expectWholeFiles(top);
    expect((await workspaces.undo(applied)).files).toEqual(["a", "dirty", "new/b", "old/gone", "twice"]);
    expect(contents(top)).toEqual(USERS);
    await workspaces.apply({ ...applied, removed: "undo" });
    expect(contents(top)).toEqual(MERGED);
  });
});

test("a removal is finished by the next, and loses no unsaved work", SLOW, async () => {
  const { root, top, tree } = await scene();
  await killAtEveryStep(root, "remove", [tree], async () => {
    await workspaces.apply(await discard(tree));
    expect(fs.readdirSync(dirname(tree.folder))).toEqual([]);
    expect(contents(top)).toEqual(MERGED);
  });
});

test("a build from the pool is finished by the next, with nothing of the last agent's", SLOW, async () => {
  const { root, top, tree } = await scene();
  await discard(tree);
  const planned = await workspaces.plan({ from: top, name: "next", id: "2", link: [] });
  await killAtEveryStep(root, "build", [planned, OPTIONS], async () => {
    const next = await build(planned);
    expect(contents(next.folder)).toEqual(USERS);
    expect(git(next.folder, "log", "--all", "--format=%s")).toBe("First\n");
    expect(await workspaces.save(next)).toMatchObject({ files: [], isEmpty: true });
  });
});

test("a removal keeps the ignored files that the agent made, and leaves the pool fit for use", SLOW, async () => {
  const { root, top, create } = project({ ".gitignore": "out/\n", "out/given": "1" });
  const tree = await create();
  write(tree.folder, { "out/one": "1", "out/two": "2" });
  // Copying the scene back gives every file a new time, so all of them count as changed.
  await killAtEveryStep(root, "remove", [tree], async () => {
    await discard(tree);
    expect(contents(tree.folder)).toMatchObject({ "out/one": "1", "out/two": "2" });
    expect(contents((await create()).folder)).toEqual(contents(top));
  });
});

/** An agent with no worktree has run one command, and the user has edited since. */
async function sharedScene() {
  const { root, top } = project({ a: lines(), twice: spread("baaaaa"), dirty: "1\n", "old/gone": "1" });
  write(top, { dirty: "user\n" });
  const who = { agent: "/root/a", cwd: top, ownsCopy: false, sessionId: "session" };
  const { steps } = gitWorktrees(() => ({}));
  await steps.begin(who, { id: "1" });
  write(top, { a: lines({ 1: "child" }), twice: spread("baaaaaa"), dirty: "child\n", old: null, "new/b": "1" });
  await steps.end(who, "1");
  write(top, MERGED);
  return { root, top, who };
}

test(
  "an undo in the shared checkout leaves whole files, is finished by the next, and can be reversed",
  SLOW,
  async () => {
    const { root, top, who } = await sharedScene();
    await killAtEveryStep(root, "steps.undo", [who, false], async () => {
      expectWholeFiles(top);
      const { steps } = gitWorktrees(() => ({}));
      await steps.undo(who, false);
      expect(contents(top)).toEqual(USERS);
      expect(fs.readdirSync(top).sort()).toEqual([".git", "a", "dirty", "old", "twice"]);
      await steps.accept(who, true);
      expect(contents(top)).toEqual(MERGED);
    });
  },
);

test("the reversal of such an undo is finished by the next", SLOW, async () => {
  const { root, top, who } = await sharedScene();
  await gitWorktrees(() => ({})).steps.undo(who, false);
  await killAtEveryStep(root, "steps.accept", [who, true], async () => {
    expectWholeFiles(top);
    const { steps } = gitWorktrees(() => ({}));
    await steps.accept(who, true);
    expect(contents(top)).toEqual(MERGED);
    await steps.undo(who, false);
    expect(contents(top)).toEqual(USERS);
  });
});

test.each(["session-v1", "session-v2"] as const)(
  "the migration of %s is finished by the next",
  { ...SLOW, timeout: 300_000 },
  async (sample) => {
    const { root } = project();
    const [top, agentDir] = [join(root, "work"), join(root, ".pi/agent")];
    vi.stubEnv("PI_CODING_AGENT_DIR", agentDir);
    fs.mkdirSync(top);
    restoreSession({ root, cwd: top, agentDir, env: process.env } as Parameters<typeof restoreSession>[0], sample);
    const journal = Object.entries<string>(contents(agentDir)).find(([name]) => name.endsWith("journal.jsonl"))[1];
    const patcher = JSON.parse([...journal.matchAll(/"worktree":(\{[^}]*patcher[^}]*\})/g)].at(-1)[1]);
    const refs = git(top, "for-each-ref", "--format=%(refname)", "refs/pi-subagents/").trim().split("\n");
    const files = contents(patcher.folder);
    const check = async () => {
      const left = await listLeftovers(top);
      expect(left.map(({ id }) => id)).toEqual(refs);
      expect(left.find(({ id }) => id === patcher.ref).files).toContain("patch.txt");
      expect(git(top, "for-each-ref", "refs/pi-subagents/") + git(top, "worktree", "list")).not.toContain("subagent");
      expect(contents(patcher.folder)).toEqual(files);
      expect(git(patcher.folder, "log", "--format=%s")).toContain("First");
    };
    await killAtEveryStep(root, "savedPatches", [patcher], check, ["work", ".pi"]);
  },
);
