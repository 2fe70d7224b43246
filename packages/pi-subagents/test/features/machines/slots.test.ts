// No slot is lost, and nobody waits for one that cannot come.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needProgram, writePrograms } from "../../../../../test/kit/programs.ts";
import { call, gate, say, spawn } from "../../../../../test/kit/script.ts";
import { bash, finish, folders, followUp, put, turn } from "../../jobs/workshop.ts";
import { localMachine } from "./far.ts";
import { holder, onBox, resultsOf, withMachine } from "./scene.ts";

const ONE_SLOT = { box: { slots: 1 } };

test("an agent that is stopped while its worktree is being built leaves its slot free", async () => {
  const far = localMachine();
  const slow = join(far.shared, "slow");
  const stall = `test -e ${slow} && echo $$ >${far.shared}/building; while test -e ${slow}; do sleep 0.1; done`;
  const bin = writePrograms(join(far.shared, "bin"), {
    git: `case "$*" in *subagent-worktrees*) ${stall};; esac; exec ${needProgram("git")} "$@"`,
  });
  const pi = await withMachine(far, {}, { ...ONE_SLOT, env: { PATH: `${bin}:${process.env.PATH}` } });
  await finish(pi, onBox("one"));
  await pi.until(() => !folders(pi).length);
  fs.writeFileSync(slow, "");
  await turn(pi, followUp("one"));
  await holder(pi, far, "building");
  await turn(pi, call("interrupt_agent", { target: "one" }));
  fs.rmSync(slow);
  await pi.until(() => !folders(pi).length);
  expect(await finish(pi, onBox("two"))).toContain("DONE two");
});

test("an apply that waits for a slot lets the slot's holder save the folder that it applies to", async () => {
  const far = localMachine();
  const end = gate();
  const workflow = `export const meta = { name: "far", description: "x" };
await agent("Go.", { label: "apart", isolation: "worktree", gate: "true" });
await agent("Go.", { label: "writer" });
const helper = agent("Go.", { label: "helper" });
await settle("apart", "apply");
return helper;`;
  const pi = await withMachine(
    far,
    { apart: [put("apart.txt", "a\n")], writer: [put("more.txt", "m\n")], helper: [end.before(say("HELPED"))] },
    { ...ONE_SLOT, agentFiles: { "workflows/far.js": workflow } },
  );
  await turn(pi, onBox("flow", { agent_type: "far" }));
  await pi.request("helper");
  await pi.until(async () => /apart .*waiting for a slot on box/.test(await pi.command("/agents")));
  end.open();
  await pi.sees("root", "HELPED");
  expect(pi.model.last("root").text).toContain("apart.txt, more.txt");
});

test("an agent that has stepped aside needs a slot for its next command, and not for its next request", async () => {
  const far = localMachine();
  const end = gate();
  const steps = {
    lead: [bash("true"), spawn("helper"), call("wait_agent", {}), bash("echo back")],
    helper: [call("send_message", { target: "/root/lead", message: "News." }), end.before(say("Done."))],
  };
  const pi = await withMachine(far, steps, ONE_SLOT);
  await turn(pi, onBox("lead"));
  await pi.request("lead", 4);
  await pi.until(async () => /lead +running.*waiting for a slot on box/.test(await pi.command("/agents")));
  end.open();
  await pi.sees("root", "DONE lead");
  expect(resultsOf(pi, "lead")[3]).toMatch(/^back\n.*new placement/s);
});
