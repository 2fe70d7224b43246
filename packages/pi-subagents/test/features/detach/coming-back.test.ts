// The commands that are printed for coming back to a session work when they are pasted into a shell.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openPi } from "../../../../../test/kit/scenario.ts";
import { hang, say, spawn } from "../../../../../test/kit/script.ts";
import { sweep } from "../../../../../test/kit/slow.ts";
import { openTui } from "../../../../../test/kit/tui.ts";
import { detach, nightScene } from "./scene.ts";

const AWKWARD = `it's "my" $dir!`;

/** The arguments that `pi` gets when `sh` runs the command. */
const pasted = (command: string) =>
  execFileSync("sh", ["-c", `pi() { printf '%s\\0' "$@"; }; ${command}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);

async function sceneWith(flag: string) {
  const scene = await nightScene({ root: [spawn("a")], a: [hang(), hang(), say("DONE")] });
  const folder = join(scene.home.root, AWKWARD);
  if (flag === "--agent-dir") cpSync(scene.home.agentDir, folder, { recursive: true });
  return { scene, folder, args: [flag, `../${AWKWARD}`] };
}

const FLAGS = ["--agent-dir", "--session-dir"];

sweep(FLAGS)("after a quit, the command and that of the history have the value of %s", async (flag) => {
  const { scene, folder, args } = await sceneWith(flag);
  const tui = await openTui(scene, { args, columns: 300 });
  tui.submit("Go.");
  await tui.until(() => scene.model.requests("a").length);
  tui.press("C-d");
  await tui.see("To go on:");
  const back = pasted(/To go on: (.*), then/.exec(tui.screen())[1]);
  expect(back).toEqual([flag, folder, "--session", expect.any(String)]);

  const other = openPi(scene, { args });
  const listed = pasted(/pi --.*/.exec(await other.command("/agents history"))[0]);
  await other.kill();
  for (const words of [back, listed]) {
    const pi = openPi(scene, { args: words });
    expect(await pi.command("/agents")).toMatch(/a +interrupted/);
    await pi.kill();
  }
});

sweep(FLAGS)("after a detach, the command with %s takes the agents back", async (flag) => {
  const { scene, args } = await sceneWith(flag);
  const first = openPi(scene, { args });
  await first.prompt();
  await first.request("a");
  await detach(first);
  await first.request("a", 2);
  const pi = openPi(scene, { args: pasted(/To come back.*?: (.*)/.exec(first.stderr)[1]) });
  await pi.request("a", 3);
  expect(await pi.command("/agents")).not.toContain("lacks");
});

test("a session that was opened by its file is named by its file", async () => {
  const scene = await nightScene({ root: [spawn("a")], a: [hang(), hang()] });
  const file = join(scene.home.root, AWKWARD, "session.jsonl");
  const pi = openPi(scene, { args: ["--session", file] });
  await pi.prompt();
  await pi.request("a");
  await detach(pi);
  expect(pasted(/To come back.*?: (.*)/.exec(pi.stderr)[1])).toEqual(["--session", file]);
});
