import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../../../test/kit/home.ts";
import { Pi } from "../../../test/kit/pi.ts";
import { needOwnProcess, openPi, setScene } from "../../../test/kit/scenario.ts";
import { call, hang, say } from "../../../test/kit/script.ts";
import { refs as savedRefs } from "./jobs/workshop.ts";
import { git } from "./features/worktrees/repository.ts";

const ROLES = ["crashed", "elsewhere", "busy", "done", "starting"];

test("history lists every session, and clean removes only what nobody uses, after asking", async () => {
  const edit = call("write", { path: "new.txt", content: "WORK" });
  needOwnProcess();
  const scene = await setScene(
    { "*": [edit, hang()], done: [edit, say("DONE"), hang()] },
    {
      workFiles: { "a.txt": "A" },
      agentFiles: Object.fromEntries(
        ROLES.map((name) => [`agents/${name}.md`, "---\ndescription: Edits\nisolation: worktree\n---\nEdit."]),
      ),
    },
  );
  const { cwd, agentDir, root } = scene.home;
  git(cwd, "init");
  const refs = () => savedRefs(scene).map((ref) => basename(ref));
  const names = (entries) => entries.map((entry) => entry.split("-")[0]);
  async function working(role) {
    const pi = openPi(scene, {});
    await pi.command(`/agents run ${role} Edit it`);
    await pi.request(role, 2);
    return pi;
  }
  const [crashed, elsewhere, pi] = await Promise.all(["crashed", "elsewhere", "busy"].map(working));
  const { sessionId } = await crashed.call<{ sessionId: string }>("get_state");
  await crashed.kill();
  await pi.command("/agents run done Edit it");
  await pi.until(async () => /done +completed/.test(await pi.command("/agents")));
  const setup = "touch ~/began; until [ -e ~/go ] || [ ! -d ~ ]; do sleep 0.1; done";
  writeFiles(agentDir, { "pi-subagents.json": { worktree: { setup } } });
  elsewhere.write({ type: "prompt", message: "/agents run starting Edit it" });
  await pi.until(() => existsSync(join(root, "began")));

  const history = await pi.command("/agents history");
  expect(history).toMatch(new RegExp(`pi --session ${sessionId}\n +/root/crashed +interrupted +Edit it`));
  expect(history).toMatch(/open in another Pi\n +\/root\/elsewhere +running/);
  expect(history).toMatch(/2 agents.*this session\n +\/root\/busy +running/);

  const spared = () => refs().filter((ref) => /^(busy|elsewhere|starting)/.test(ref));
  const before = spared();
  async function print(...flags) {
    const printed = new Pi(scene.model, scene.home, { args: [...flags, "--print", "/agents clean"] });
    onTestFinished(() => printed.kill());
    printed.process.stdin.end();
    await printed.until(() => printed.exit);
    return printed.stdout;
  }
  expect(await print()).toMatch(/\nWorktrees: 1.*\n.*crashed.*\nNothing was removed/);
  // It cannot read the sessions that the worktrees belong to.
  expect(await print("--no-session")).toBe("Nothing to clean.\n");
  expect(await pi.command("/agents clean 1")).toBe("Nothing to clean.");

  const [declined, { message }] = await Promise.all([pi.command("/agents clean"), pi.answer(false)]);
  expect(declined).toBe("Nothing was removed.");
  expect(message).toMatch(new RegExp(`^Agent histories: 1.*\n +session ${sessionId}.*1 NOT FINISHED\nWorktrees: 2`));
  expect(message).toMatch(
    /crashed-\w+ \([^)]+\) and its folder, NOT APPLIED: new.txt\n.*done-\w+ \([^)]+\) and its folder/,
  );
  expect(refs()).toHaveLength(5);

  const cleaned = pi.command("/agents clean");
  await pi.until(() => pi.dialogs[1]);
  await pi.command("@done One more thing");
  await pi.answer(true, 2);
  expect(await cleaned).toMatch(/Removed 2 of 3\.\nKept refs\/pi-subagents\/done/);
  const left = ["busy", "done", "elsewhere", "starting"];
  expect(names(refs())).toEqual(left);
  // Each has its folder, and its store beside that.
  expect(names(readdirSync(join(agentDir, "subagent-worktrees")).toSorted())).toEqual(
    left.flatMap((name) => [name, name]),
  );
  expect(spared()).toEqual(before);
  expect((await pi.command("/agents history")).match(/\/root\/\w+/g).toSorted()).toEqual(
    left.map((name) => `/root/${name}`),
  );
  writeFileSync(join(root, "go"), "");
  await elsewhere.request("starting", 2);
}, 120_000);
