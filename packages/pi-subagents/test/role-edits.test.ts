// Roles that change while root is in the middle of a turn.
import { expect, test } from "vitest";
import { startPi } from "../../../test/kit/scenario.ts";
import { call, spawn, together, wait } from "../../../test/kit/script.ts";

const agentFiles = { "agents/helper.md": "---\ntools: read, bash\n---\nOLD PROMPT" };
const write = (file, content) => call("write", { path: `../.pi/agent/${file}`, content });
const narrow = write("agents/helper.md", "---\ntools: read\n---\nNEW PROMPT");
const start = spawn("a", { agent_type: "helper" });

test.each([
  ["a later reply", [narrow, start, wait()]],
  ["the same reply", [together(narrow, start), wait()]],
  ["a follow-up", [start, wait(), narrow, call("followup_task", { target: "a", message: "More." }), wait()]],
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
