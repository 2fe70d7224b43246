// What a release left on disk opens whole. Nothing here imports the source, so these hold however it is arranged.
import { expect, test } from "vitest";
import { needOwnProcess, openPi } from "../../../../test/kit/scenario.ts";
import { call, type Script } from "../../../../test/kit/script.ts";
import { apply, expectEachOnce, followUp, git, openStored, statuses, workFiles } from "./stored.ts";

const STATUSES = {
  "/root/reader": "completed",
  "/root/auditor": "completed",
  "/root/finder": "completed",
  "/root/patcher": "completed",
  "/root/drafter": "interrupted",
};
const READ_MAIL = ["READER-RESULT", "AUDITOR-RESULT"];
/** The last is the partial output in the notice of the interruption. */
const UNREAD_MAIL = ["FINDER-RESULT", "PATCHER-RESULT", "MESSAGE-FOR-ROOT", "DRAFTER-HALFWAY"];
const ROOT_MAIL = [...READ_MAIL, ...UNREAD_MAIL];
const USER_FILES = {
  "draft.txt": "Empty.\n",
  "list.txt": "one, by the user\ntwo\nthree\nfour\nfive\nsix\nseven\n",
  "notes.txt": "The user's untracked notes.\n",
};

const openSample = (script: Script = {}) => openStored("session-v1", script);

test("a stored session opens with every agent's status", async () => {
  const pi = await openSample();
  expect(await statuses(pi)).toEqual(STATUSES);
  expect(pi.notices).toEqual([expect.stringContaining("/root/drafter")]);
  expect(pi.errors).toEqual([]);
});

test("each unread result and message reaches root once, and no read one comes again", async () => {
  const pi = await openSample();
  await pi.prompt();
  expectEachOnce(pi, "root", ROOT_MAIL);
  await pi.prompt();
  expectEachOnce(pi, "root", ROOT_MAIL);
});

test("an unapplied worktree applies, and the user's uncommitted work stays", async () => {
  const pi = await openSample();
  await apply(pi, "patcher");
  expect(workFiles(pi)).toEqual({
    ...USER_FILES,
    "list.txt": "one, by the user\ntwo\nthree\nfour\nfive\nsix\nseven, by patcher\n",
    "patch.txt": "Added by patcher.\n",
  });
  expect(git(pi, "status", "--porcelain")).toBe(" M list.txt\n?? notes.txt\n?? patch.txt\n");
  expect(git(pi, "worktree", "list")).not.toContain("/patcher-");
});

test("an interrupted agent continues with its history and its unsaved edit, and applies", async () => {
  const edits = [{ oldText: "First half.", newText: "First half. Second half." }];
  const pi = await openSample({ drafter: [call("edit", { path: "draft.txt", edits })] });
  await followUp(pi, "drafter");
  expectEachOnce(pi, "drafter", ["Do the drafter job.", "DRAFTER-HALFWAY", "Go on."]);
  expect(workFiles(pi)).toEqual(USER_FILES);
  await apply(pi, "drafter");
  expect(workFiles(pi)).toEqual({ ...USER_FILES, "draft.txt": "First half. Second half.\n" });
});

test("a finished agent takes a follow-up with its history and its unread message", async () => {
  const pi = await openSample();
  await followUp(pi, "reader");
  const history = ["Do the reader job.", "The user's untracked notes.", "READER-RESULT"];
  expectEachOnce(pi, "reader", [...history, "MESSAGE-FOR-READER", "Go on."]);
  expectEachOnce(pi, "root", ["DONE reader"]);
});

test("an agent of the user's own role keeps its prompt and tools", async () => {
  const pi = await openSample();
  await followUp(pi, "auditor");
  expectEachOnce(pi, "auditor", ["AUDITOR-PROMPT", "AUDITOR-RESULT"]);
  const { tools } = pi.model.last("auditor");
  expect(tools.filter((name) => ["read", "bash", "edit", "write", "spawn_agent"].includes(name))).toEqual(["read"]);
});

test("a stored session opens a second time with nothing doubled", async () => {
  needOwnProcess(1);
  const first = await openSample();
  await first.prompt();
  const { cost } = await first.call<{ cost: number }>("get_session_stats");
  await first.kill();

  const pi = openPi(first);
  expect((await pi.call("get_session_stats")).cost).toBeCloseTo(cost, 8);
  expect(await statuses(pi)).toEqual(STATUSES);
  expectEachOnce(pi, "root", ROOT_MAIL);
  expect([pi.notices, pi.errors]).toEqual([[], []]);
  expect(pi.model.all.filter(({ path }) => path !== "/root")).toEqual([]);
});
