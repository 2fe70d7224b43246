// Roles that change under agents, or while root is in the middle of a turn.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openPi, startPi } from "../../../test/kit/scenario.ts";
import { call, gate, say, spawn, together, wait } from "../../../test/kit/script.ts";

const agentFiles = { "agents/helper.md": "---\ntools: read, bash\n---\nOLD PROMPT" };
const write = (file, content) => call("write", { path: `../.pi/agent/${file}`, content });
const narrow = write("agents/helper.md", "---\ntools: read\n---\nNEW PROMPT");
const start = spawn("a", { agent_type: "helper" });

test.each([
  ["a later reply", [narrow, start, wait()]],
  ["the same reply", [together(narrow, start), wait()]],
])("a role's file counts as it is now, in %s", async (_when, root) => {
  const pi = await startPi({ root }, { agentFiles });
  await pi.prompt();
  expect(pi.model.last("a").text).toContain("NEW PROMPT");
  expect(pi.model.last("a").tools).not.toContain("bash");
});

test("settings that a model writes narrow a role at once, but raise no limit and grant no tool", async () => {
  const settings = { budget: { cost: 999 }, roles: { helper: { disallowed_tools: ["read"], grant: ["bash"] } } };
  const damage = [write("pi-subagents.json", "{"), spawn("refused")];
  const pi = await startPi(
    { root: [...damage, write("pi-subagents.json", JSON.stringify(settings)), start, wait(), call("chimera_stats")] },
    { agentFiles, settings: { defaultTools: ["read", "write"] } },
  );
  await pi.prompt();
  expect(pi.model.last("a").tools.filter((name) => ["read", "bash"].includes(name))).toEqual([]);
  expect(JSON.parse(pi.model.last("root").results.at(-1)).budget.cost_left).toBeLessThanOrEqual(25);
});

test("a queued agent whose role's file goes away runs in that role, and takes a follow-up after a restart", async () => {
  const removed = gate();
  const first = await startPi(
    { root: [together(spawn("ahead"), start)], ahead: removed.before(say("AHEAD")) },
    { agentFiles, config: { limits: { concurrency: 1 } } },
  );
  await first.prompt();
  rmSync(join(first.home.agentDir, "agents/helper.md"));
  await first.command("/agents");
  removed.open();
  await first.sees("root", "DONE a");
  await first.quit();
  const pi = openPi(first);
  await pi.command("@a More.");
  const { text, tools } = await pi.request("a", 2);
  expect(text).toContain("OLD PROMPT");
  expect(tools.filter((name) => ["read", "bash", "edit"].includes(name))).toEqual(["read", "bash"]);
});

test("a follow-up keeps the role that was given, narrowed by its file as it is now", async () => {
  const changed = write("agents/helper.md", "---\ntools: read, edit\n---\nNEW PROMPT");
  const pi = await startPi(
    { root: [start, wait(), changed, call("followup_task", { target: "a", message: "More." }), wait()] },
    { agentFiles },
  );
  await pi.prompt();
  expect(pi.model.last("a").text).toContain("OLD PROMPT");
  expect(pi.model.last("a").tools.filter((name) => ["read", "bash", "edit"].includes(name))).toEqual(["read"]);
});
