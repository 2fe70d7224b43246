// Quitting, and closing the terminal.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { processesOf } from "../../../../../test/kit/processes.ts";
import { call, fail, hang, say, spawn, together } from "../../../../../test/kit/script.ts";
import { SLOW } from "../../../../../test/kit/slow.ts";
import { openTui } from "../../../../../test/kit/tui.ts";
import { openPi } from "../../../../../test/kit/scenario.ts";
import { diskOf } from "../../durability/scene.ts";
import { saved } from "../workflows/scene.ts";
import { isolated } from "../../jobs/workshop.ts";
import { init } from "../worktrees/repository.ts";
import { expectWholeBill, held, linesIn, nightScene, notified, release, step, untilKeeperLeaves } from "./scene.ts";

const JOBS = ["j0", "j1", "j2", "j3", "j4", "j5"];
const NIGHT = `const first = await agent("Hold.", { label: "slow" });
  const rest = await parallel(${JSON.stringify(JOBS)}.map((job) => () => agent(job, { label: job })));
  return "NIGHT " + [first, ...rest].join();`;

test(
  "a workflow outlives a closed terminal and a usage limit, with every result once and the whole bill",
  SLOW,
  async () => {
    let [liftsAt, refusals] = [0, 0];
    const scene = await nightScene(
      {
        slow: [held("command"), say("slow")],
        "*": ({ name, results }) => {
          if (results.length) liftsAt ||= Date.now() + 4000;
          if (Date.now() < liftsAt)
            return (
              refusals++, fail(429, `You have hit your usage limit. Try again in ${liftsAt - Date.now() + 10}ms.`)
            );
          return results.length ? say(name) : step(name);
        },
      },
      { config: { onQuit: "detach", limits: { concurrency: 2 } }, agentFiles: saved({ night: NIGHT }) },
    );
    const tui = await openTui(scene, {});
    tui.submit("/night");
    await tui.until(() => linesIn(scene, "command").length);
    tui.hangUp();
    // Left to itself, Pi would kill the command at once, and be gone five seconds after its terminal.
    await sleep(6000);
    release(scene, "command");
    await expect.poll(() => processesOf(scene.home), { timeout: 90_000, interval: 200 }).toEqual([]);
    expect([linesIn(scene, "command"), linesIn(scene, "steps").toSorted(), refusals > 0]).toEqual([
      ["begun", "ended"],
      JOBS,
      true,
    ]);
    expect(notified(scene)).toMatchObject([{ event: "finished", counts: { completed: 8 } }]);

    const back = await openTui(scene);
    await back.see(new RegExp(`NIGHT slow,${JOBS.join()}[^]*agents have finished[^]*1 result will go to the model`));
    back.submit("Well?");
    await back.see("OK");
    expect(scene.model.last("root").count(`NIGHT slow,${JOBS.join()}`)).toBe(1);
    await back.close();
    const pi = openPi(scene);
    await expectWholeBill(pi, await diskOf(pi));
  },
);

test("/agents detach quits, and a workflow that is still at work comes back live and can be steered", async () => {
  const scene = await nightScene(
    { slow: [hang(), hang(), held("command"), say("steered")] },
    { agentFiles: saved({ night: NIGHT }) },
  );
  const tui = await openTui(scene, {});
  tui.submit("/night");
  await tui.until(() => scene.model.requests("slow").length);
  tui.submit("/agents detach");
  await tui.see(/2 agents left in the background. To come back: pi --session/);
  await tui.until(() => !tui.alive && scene.model.requests("slow").length === 2);

  const back = await openTui(scene);
  await back.see(/slow .*\$ echo begun/);
  await untilKeeperLeaves(scene);
  back.submit("@slow Turn left.");
  await back.see("Sent to");
  release(scene, "command");
  await back.see("NIGHT steered,DONE j0");
  expect([scene.model.last("slow").count("Turn left."), scene.model.requests("j0").length]).toEqual([1, 1]);
});

test("with onQuit, Ctrl+D waits for a command, until Ctrl+C", async () => {
  const scene = await nightScene({ root: [spawn("a")], a: [held("command")] }, { config: { onQuit: "detach" } });
  const tui = await openTui(scene, {});
  tui.submit("Go.");
  await tui.until(() => linesIn(scene, "command").length);
  tui.press("C-d");
  await tui.see("or at Ctrl+C: a ($ echo begun");
  tui.press("C-c");
  await tui.see("1 agent left in the background");
  await untilKeeperLeaves(scene);
  expect([linesIn(scene, "command"), notified(scene)[0].event]).toEqual([["begun"], "finished"]);
});

test("by default a quit stops the agents, and one line says what is left and how to go on", async () => {
  const write = call("write", { path: "new.txt", content: "x" });
  const scene = await nightScene({ root: [together(spawn("a"), isolated("b"))], a: [hang()], b: [write] });
  init(scene.home.cwd, { "a.txt": "a" });
  const tui = await openTui(scene, { columns: 250 });
  tui.submit("Go.");
  await tui.see("Not applied: b");
  tui.press("C-d");
  await tui.see(
    /^1 agent interrupted.* The changes of b are not applied. To go on: pi --session \S+, then \/agents resume all$/m,
  );
  await tui.until(() => !processesOf(scene.home).length);
  expect(scene.model.requests("a")).toHaveLength(1);
});

test("by default a closed terminal ends Pi and its agents' commands", async () => {
  const scene = await nightScene({ root: [spawn("a")], a: [held("command")] });
  const tui = await openTui(scene, {});
  tui.submit("Go.");
  await tui.until(() => linesIn(scene, "command").length);
  tui.hangUp();
  await expect.poll(() => processesOf(scene.home), { timeout: 60_000, interval: 200 }).toEqual([]);
  expect(scene.model.requests("a")).toHaveLength(1);
});
