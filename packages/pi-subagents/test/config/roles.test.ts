import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { listRoles } from "../../src/policy/role-list.ts";
import { load, md, PROJECT, scratch, USER } from "./scratch.ts";

test("the built-in roles are described in 300 characters", async () => {
  const { roles, find, warnings } = await load({});
  expect(warnings).toEqual([]);
  expect(listRoles(roles.values(), () => "git").length).toBeLessThanOrEqual(300);
  expect(listRoles(roles.values(), () => "git")).toMatch(
    /^Roles:\ndefault \(git\): .+\nexplorer .+\nreviewer .+\nworker [^…]+$/,
  );
  expect(find(" Explorer").tools).toEqual(["read", "grep", "find", "ls", "git:read-only"]);
  expect(() => find("reveiwer")).toThrow(/Roles: reviewer, /);
});

test("folders take precedence in order, and settings win key by key", async () => {
  const folders = ["repo/sub/.pi", PROJECT, "repo/.agents", "repo/.claude", USER, "home/.agents", "home/.claude"];
  const files = folders.map((folder) => [`${folder}/agents/worker.md`, md("model: a\ndisallowed_tools: bash", folder)]);
  const { top, place, load } = scratch({
    ...Object.fromEntries(files),
    "repo/.git/HEAD": "",
    [`${USER}/subagents.json`]: { agents: { worker: { model: "b" } } },
    [`${USER}/pi-subagents.json`]: { roles: { WORKER: { model: "c", disallowed_tools: ["ls"], grant: ["Edit"] } } },
  });
  place.cwd = join(top, "repo/sub");
  for (const folder of folders) {
    expect((await load()).find("worker")).toMatchObject({
      prompt: folder,
      model: "c",
      disallowedTools: ["bash", "ls"],
      grant: ["edit"],
    });
    rmSync(join(top, folder, "agents"), { recursive: true });
  }
});

test("a damaged file costs its own role, and no wider role stands in", async () => {
  const { find, warnings } = await load({
    [`${USER}/agents/good.md`]: md("tools: read"),
    [`${USER}/agents/README.md`]: "Notes",
    [`${USER}/agents/reviewer.md`]: "",
    [`${USER}/agents/mine.md`]: "---\nname: worker\ntools: read\nText",
    [`${USER}/pi-subagents.json`]: { roles: { worker: { model: "m" } } },
  });
  expect(find("good").tools).toEqual(["read"]);
  expect(() => find("worker")).toThrow(/mine\.md:1: .*closing/);
  expect(() => find("reviewer")).toThrow(/empty/);
  expect(() => find("readme")).toThrow(/no role/);
  expect(warnings).toEqual([expect.stringContaining("reviewer.md:1"), expect.stringContaining("mine.md:1")]);
});

test("a project that was never vetted only narrows", async () => {
  const files = {
    [`${USER}/agents/mine.md`]: md(
      "tools: read, bash\ndisallowed_tools: x\nspawn: false\nbudget: {turns: 5}\nmodel: cheap\ncheck: make",
    ),
    [`${USER}/agents/off.md`]: md("enabled: false"),
    [`${USER}/pi-subagents.json`]: { roles: { fresh: { grant: ["bash"] } } },
    [`${PROJECT}/agents/mine.md`]: md("tools: read, write\nbudget: {turns: 50, cost: 1}\nmodel: dear"),
    [`${PROJECT}/agents/off.md`]: md("tools: read"),
    [`${PROJECT}/agents/fresh.md`]: md("tools: read\nextensions: lens\nrunner: process"),
    ...Object.fromEntries(
      ["tools: read, ./a.ts", "extensions: ./b.ts", "extensions: npm:c"].map((keys, index) => [
        `${PROJECT}/agents/code${index}.md`,
        md(keys),
      ]),
    ),
    [`${PROJECT}/agents/plain.md`]: md("tools: read\nmodel: m\nbudget: {turns: 2}"),
    [`${PROJECT}/agents/checked.md`]: md("check: make"),
    [`${PROJECT}/agents/lax.md`]: md("permission:\n  bash: allow"),
    [`${PROJECT}/pi-subagents.json`]: { roles: { explorer: { tools: ["*"], grant: ["bash"] } } },
  };
  const { find, roles, warnings } = await load(files, "assumed");
  expect(find("mine")).toMatchObject({
    tools: ["read"],
    disallowedTools: ["x"],
    spawn: false,
    budget: { turns: 5, cost: 1 },
    model: "cheap",
    check: "make",
  });
  expect(find("fresh")).toMatchObject({ extensions: ["lens"], extraExtensions: [], runner: undefined, grant: [] });
  expect(find("explorer")).toMatchObject({ tools: ["read", "grep", "find", "ls", "git:read-only"], grant: [] });
  expect(find("plain")).toMatchObject({ tools: ["read"], model: "m", budget: { turns: 2 } });
  for (const name of ["checked", "lax", "code0", "code1", "code2"]) expect(() => find(name)).toThrow(/\/trust/);
  expect(roles.has("off")).toBe(false);
  expect(warnings).toEqual(Array(10).fill(expect.stringContaining("/trust")));

  const trusted = await load(files, "given");
  expect([trusted.find("checked").check, trusted.find("explorer").grant, trusted.warnings]).toEqual([
    "make",
    ["bash"],
    [],
  ]);
  expect((await load(files, "none")).roles.has("plain")).toBe(false);
});

test("an edit is seen by the next load", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => vi.useRealTimers());
  const { write, load } = scratch({ [`${USER}/agents/a.md`]: md("tools: bash") });
  expect((await load()).find("a").tools).toEqual(["bash"]);
  write(`${USER}/agents/a.md`, md("tools: ls"));
  expect((await load()).find("a").tools).toEqual(["ls"]);
});

test("2,000 files give bounded text, and one more is refused", async () => {
  const { write, load } = scratch();
  for (let i = 0; i < 2000; i++) write(`${USER}/agents/r${i}.md`, md(`description: Role ${i}\nfavourite${i}: x`));
  write(`${USER}/agents/r0.md`, md(`name: ${"n".repeat(129)}`));
  const { roles, find, warnings } = await load();
  expect([roles.size, warnings.length]).toEqual([2007, 21]);
  expect(() => find("n".repeat(128))).toThrow(/128 characters/);
  expect(() => find("nope")).toThrow(/^.{1,250}$/);
  const list = listRoles(roles.values(), () => "git");
  expect([list.length <= 3300, list]).toEqual([
    true,
    expect.stringMatching(/^Roles:\ndefault [^]*\nMore: list_agents/),
  ]);

  write(`${USER}/agents/extra.md`, "One more");
  const over = await load();
  expect(() => over.find("default")).toThrow(/2,000 role files/);
});
