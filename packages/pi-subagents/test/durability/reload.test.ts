import { cpSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SUBAGENTS } from "../../../../test/kit/home.ts";
import { needOwnProcess, openPi, setScene, startPi } from "../../../../test/kit/scenario.ts";
import { call, gate, hang, say, spawn } from "../../../../test/kit/script.ts";
import { HOST_COMMANDS, midTask, reachMidTask } from "./scene.ts";

const GUARD = `export default (pi) => pi.on("tool_call", async ({ input }, ctx) => {
  if (input.command?.includes("echo 4") && !(await ctx.ui.confirm("Run it?", input.command))) return { block: true };
});`;

test("through reloads, one with a dialog open, each step runs once and one result arrives", async () => {
  needOwnProcess();
  const second = gate();
  const steps = [1, 2, 3, 4, 5].map((step) => call("bash", { command: `echo ${step} >> steps` }));
  const pi = await startPi(
    { root: [spawn("a"), say("started")], a: [steps[0], second.before(steps[1]), ...steps.slice(2), say("FOUND")] },
    { agentFiles: { ...HOST_COMMANDS, "extensions/guard.ts": GUARD } },
  );
  await pi.prompt();
  await pi.request("a", 2);
  await pi.type("/again");
  await pi.type("/again");
  second.open();
  await pi.until(() => pi.dialogs.length);
  await pi.type("/again");
  expect((await pi.answer(true, 2)).title).toBe("/root/a asks: Run it?");
  await pi.sees("root", "FOUND");
  await pi.idle();
  await pi.prompt("Thanks.");

  expect(readFileSync(join(pi.home.cwd, "steps"), "utf8")).toBe("1\n2\n3\n4\n5\n");
  expect([pi.model.requests("a").length, pi.model.last("root").count("FOUND")]).toEqual([6, 1]);
  expect(pi.events.filter(({ entry }) => entry?.type === "usage")).toHaveLength(6);
  expect([pi.errors, pi.notices]).toEqual([[], []]);
});

test("a reload that drops or breaks the extension interrupts its agents and says so, until it is back", async () => {
  needOwnProcess();
  const working = `export { default } from ${JSON.stringify(join(SUBAGENTS, "src/index.ts"))};`;
  const pi = await startPi(midTask(), { packages: [], agentFiles: { ...HOST_COMMANDS, "extensions/it.ts": working } });
  const file = join(pi.home.agentDir, "extensions/it.ts");
  const disk = await reachMidTask(pi);
  const ways = [() => rmSync(file), () => writeFileSync(file, "export default (")];
  for (const [index, spoil] of ways.entries()) {
    spoil();
    expect(await pi.command("/again")).toMatch(/did not come back.*\/root\/slow/);
    await pi.until(() => pi.model.last("slow").aborted);
    expect(disk.locks).toEqual([]);

    writeFileSync(file, working);
    expect(await pi.command("/again")).toContain("/agents resume all");
    pi.model.script.slow = index ? say("FOUND") : hang();
    await pi.type("/agents resume all");
    expect((await pi.request("slow", index + 3)).count("STEP-1")).toBe(1);
  }
  const last = await pi.sees("root", "FOUND");
  expect([last.count("FOUND"), last.count("Status: interrupted"), pi.errors]).toEqual([1, 0, []]);
});

test("a part that an update has taken away is named with what to do, and loads once it is back", async () => {
  const scene = await setScene({ root: [spawn("a"), say("started")], a: [say("FOUND")] }, { packages: ["./copy"] });
  const copy = join(scene.home.agentDir, "copy");
  for (const part of ["package.json", "src"]) cpSync(join(SUBAGENTS, part), join(copy, part), { recursive: true });
  symlinkSync(join(SUBAGENTS, "node_modules"), join(copy, "node_modules"));
  const pi = openPi(scene, {});
  await pi.call("get_state");
  const file = join(copy, "src/child/opener.ts");
  renameSync(file, `${file}.away`);
  await pi.prompt();
  await pi.sees("root", "If it was updated while Pi was running, restart Pi.");

  renameSync(`${file}.away`, file);
  await pi.type("/agents resume a");
  await pi.request("a");
});
