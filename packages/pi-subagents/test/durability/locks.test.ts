import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { needProgram, writePrograms } from "../../../../test/kit/programs.ts";
import { needOwnProcess, openPi, setScene } from "../../../../test/kit/scenario.ts";
import { isolated } from "../jobs/workshop.ts";
import { init } from "../features/worktrees/repository.ts";
import { HOST_COMMANDS } from "./scene.ts";

test("after a reload, a command and a tool call make their worktrees under one lock", async () => {
  needOwnProcess();
  const agentFiles = { ...HOST_COMMANDS, "agents/apart.md": "---\nisolation: worktree\n---\nGo." };
  const scene = await setScene({ root: [isolated("a")] }, { agentFiles });
  const { root, cwd, env } = scene.home;
  init(cwd, { "a.txt": "a" });
  const log = join(root, "log");
  // This git is slow to make a copy, so that two that are not kept apart overlap.
  const git = `case "$*" in *"%(symref)"*) echo in >> "${log}"; sleep 2; echo out >> "${log}";; esac
    exec "${needProgram("git")}" "$@"`;
  env.PATH = writePrograms(join(root, "bin"), { git }) + delimiter + env.PATH;
  const pi = openPi(scene, {});
  await pi.command("/again");
  await Promise.all([pi.prompt(), pi.command("/agents run apart Go")]);
  await Promise.all([pi.request("a"), pi.request("apart")]);
  expect(readFileSync(log, "utf8")).toBe("in\nout\nin\nout\n");
});
