// How a model and a user find roles, and how a user starts a new one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startPi } from "../../../../test/kit/scenario.ts";
import { call } from "../../../../test/kit/script.ts";
import { delegate, inHome, md, roleList } from "./scene.ts";

const roles = (count, more = "") =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `.claude/agents/role${index}.md`,
      md(`description: Knows topic${index}x. ${"It is thorough. ".repeat(10)}${more}`),
    ]),
  );

test("eight roles are each described, the project's first", async () => {
  const workFiles = { ".pi/agents/local.md": md("description: Knows this project") };
  const pi = await delegate([call("list_agents")], roles(8), {}, { workFiles });
  expect(roleList(pi).match(/Knows \w+/g)).toEqual([
    "Knows this",
    ...Array.from({ length: 8 }, (_, n) => `Knows topic${n}x`),
  ]);
});

test("of 500 roles a request holds 3,000 characters, a search finds any, and start-up prints one line", async () => {
  const few = await delegate([call("list_agents")], {});
  const pi = await delegate([call("list_agents", { roles: "topic499x" })], roles(500, "\nfavourite: blue"));
  expect(roleList(pi).length - roleList(few).length).toBeLessThanOrEqual(3000);
  expect(roleList(pi)).toContain("list_agents({roles");
  expect(JSON.parse(pi.model.last("root").results[0])).toMatchObject({
    roles: [{ name: "role499", description: expect.stringContaining("topic499x"), can: { shell: true } }],
    models: [{ model: "test/scripted", usd_per_million: { input: 1, output: 10 } }],
  });
  expect(pi.notices.join("\n").split("\n")).toEqual([expect.stringContaining("also in 499 more files")]);
});

test("doctor lists a role file's warning under Roles", async () => {
  const pi = await startPi({}, { agentFiles: inHome(roles(1, "\nfavourite: blue")) });
  expect(await pi.command("/agents doctor")).toMatch(/✓ Settings[^]*✗ Roles.*\n.*role0\.md:3: "favourite"/);
});

test("/agents new writes a role that runs, and overwrites nothing", async () => {
  const pi = await startPi({});
  const file = join(pi.home.agentDir, "agents", "tester.md");
  expect(await pi.command("/agents new tester")).toContain(file);
  expect(readFileSync(file, "utf8")).toContain("# tools:");
  expect(await pi.command("/agents roles tester")).toContain("model: test/scripted");
  expect(await pi.command("/agents new Tester")).toContain("already");
  expect(await pi.command("/agents new ../out")).toContain("cannot name a role");
});
