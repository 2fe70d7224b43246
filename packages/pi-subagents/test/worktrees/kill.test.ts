// kill -9 before each write that a call makes, and after the last.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { SLOW } from "../../../../test/kit/slow.ts";
import type { Worktree } from "../../src/core/spec.ts";
import { build, discard, dropLeftover, land, listLeftovers, workspaces } from "./operations.ts";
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
async function killAtEveryStep(root: string, method: string, args: unknown[], check: () => Promise<void>) {
  const [top, saved] = [join(root, "project"), join(root, "saved")];
  const state = gitState(top);
  const copy = (from: string, to: string) => {
    for (const name of ["project", "agent"]) {
      fs.rmSync(join(to, name), { recursive: true, force: true });
      fs.cpSync(join(from, name), join(to, name), { recursive: true });
    }
  };
  fs.mkdirSync(join(root, "agent/subagent-worktrees"), { recursive: true });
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
    for (const { ref, files } of await listLeftovers(top)) {
      expect(files).toEqual([]);
      await dropLeftover(top, ref);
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

test("a removal is finished by the next, and loses no unsaved work", async () => {
  const { root, top, tree } = await scene();
  await killAtEveryStep(root, "remove", [tree], async () => {
    await workspaces.apply(await discard(tree));
    expect(fs.readdirSync(dirname(tree.folder))).toEqual([]);
    expect(contents(top)).toEqual(MERGED);
  });
});
