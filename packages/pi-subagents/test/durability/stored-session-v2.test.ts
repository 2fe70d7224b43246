// What version 2 left on disk opens whole. Nothing here imports the source, or knows where it keeps an agent's work.
import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openPi } from "../../../../test/kit/scenario.ts";
import { call, type Script, spawn } from "../../../../test/kit/script.ts";
import { rootCalls } from "./scene.ts";
import { apply, expectEachOnce, followUp, git, openStored, statuses, workFiles } from "./stored.ts";

const STATUSES = {
  "/root/keeper": "completed",
  "/root/patcher": "completed",
  "/root/lander": "closed",
  "/root/dropper": "closed",
  "/root/clasher": "closed",
  "/root/relay": "interrupted",
  "/root/relay/planner": "completed",
  "/root/relay/builder": "completed",
  "/root/relay/drafter": "interrupted",
};
const READ_MAIL = ["KEEPER-RESULT", "PATCHER-RESULT", "LANDER-RESULT", "DROPPER-RESULT", "CLASHER-RESULT"];
const UNREAD_MAIL = ["The user started /root/relay", "2 of 3 agents ended."];
const FILES = {
  "draft.txt": "Empty.\n",
  "extra.txt": "Added by lander.\n",
  "landed.txt": "After lander.\n",
  "list.txt": "one, by the user\ntwo\nthree\nfour\nfive\nsix\nseven\n",
  "notes.txt": "The user's untracked notes.\n",
  "old.txt": "Old.\n",
  "run.sh": "echo run\n",
  "title.txt": "Title, by the user\n",
};

const openSample = (script: Script = {}) => openStored("session-v2", script);

test("a stored session opens with every agent's status", async () => {
  const pi = await openSample();
  const tree = await pi.command("/agents");
  const rows = [...tree.matchAll(/^(\/root\/\S+) +(\w+)/gm)].map(([, path, status]) => [path, status]);
  expect(Object.fromEntries(rows)).toEqual(STATUSES);
  expect(pi.errors).toEqual([]);
});

test("an unapplied worktree applies whole, and the user's uncommitted work stays", async () => {
  const pi = await openSample();
  await apply(pi, "patcher");
  expect(workFiles(pi)).toEqual({
    ...FILES,
    "list.txt": "one, by the user\ntwo\nthree\nfour\nfive\nsix\nseven, by patcher\n",
    "old.txt": undefined,
    "patch.txt": "Committed by patcher.\n",
  });
  expect(statSync(join(pi.home.cwd, "run.sh")).mode & 0o100).toBe(0o100);
  expect([git(pi, "log", "--format=%s"), git(pi, "diff", "--cached")]).toEqual(["First\n", ""]);
});

test("an unapplied worktree becomes a branch that has its agent's own commit", async () => {
  const pi = await openSample();
  const [result] = await rootCalls(pi, call("close_agent", { target: "patcher", changes: "branch" }));
  const { branch } = JSON.parse(result);
  expect(git(pi, "log", "--format=%s", "--name-only", `main..${branch}^`)).toBe("Add the patch\n\npatch.txt\n");
});

test("an applied worktree is undone", async () => {
  const pi = await openSample();
  await pi.command("/agents undo lander");
  expect(workFiles(pi)).toEqual({ ...FILES, "extra.txt": undefined, "landed.txt": "Before lander.\n" });
});

test("a discarded worktree still applies", async () => {
  const pi = await openSample();
  await apply(pi, "dropper");
  expect(workFiles(pi)).toEqual({ ...FILES, "dropped.txt": "Added by dropper.\n" });
});

test("a worktree in conflict is refused until its agent has resolved that", async () => {
  const resolve = call("write", { path: "title.txt", content: "Title, by both\n" });
  const pi = await openSample({ clasher: [call("read", { path: "title.txt" }), resolve] });
  expect(await apply(pi, "clasher")).toEqual([expect.stringMatching(/conflict.*title\.txt/)]);
  expect(workFiles(pi)).toEqual(FILES);

  await followUp(pi, "clasher");
  expect(pi.model.last("clasher").results.at(-2)).toMatch(/^<{7}.*\nTitle, by the user\n[^]*Title, by clasher\n>{7}/);
  await apply(pi, "clasher");
  expect(workFiles(pi)).toEqual({ ...FILES, "title.txt": "Title, by both\n" });
});

test("a stopped workflow resumes to its end, and runs no finished step again", async () => {
  const edits = [{ oldText: "First half.", newText: "First half. Second half." }];
  const pi = await openSample({ drafter: [call("edit", { path: "draft.txt", edits })] });
  await pi.command("/agents resume relay");
  await pi.until(async () => /^\/root\/relay +completed/m.test(await pi.command("/agents")));
  expect(pi.model.all.map(({ path }) => path)).toEqual(["/root/relay/drafter", "/root/relay/drafter"]);
  expectEachOnce(pi, "drafter", ["Draft from BUILDER-RESULT.", "DRAFTER-HALFWAY"]);
  expect(workFiles(pi)).toEqual({
    ...FILES,
    "built.txt": "Added by builder.\n",
    "draft.txt": "First half. Second half.\n",
  });
  await pi.prompt();
  expectEachOnce(pi, "root", ["PLANNER-RESULT + BUILDER-RESULT + DONE drafter"]);
});

test("a new agent of a role with memory has the stored note", async () => {
  const pi = await openSample();
  await rootCalls(pi, spawn("heir", { agent_type: "note-keeper" }));
  await pi.request("heir");
  expectEachOnce(pi, "heir", ["KEEPER-PROMPT", "KEEPER-NOTE"]);
});

test("a stored session opens a second time with nothing doubled", async () => {
  const first = await openSample();
  const before = await statuses(first);
  const { cost } = await first.call<{ cost: number }>("get_session_stats");
  await first.quit();

  const pi = openPi(first);
  expect((await pi.call("get_session_stats")).cost).toBeCloseTo(cost, 8);
  expect(await statuses(pi)).toEqual(before);
  expectEachOnce(pi, "root", [...READ_MAIL, ...UNREAD_MAIL]);
  expect(workFiles(pi)).toEqual(FILES);
  expect(pi.errors).toEqual([]);
  expect(pi.model.all.filter(({ path }) => path !== "/root")).toEqual([]);
});
