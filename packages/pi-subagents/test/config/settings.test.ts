import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Value } from "typebox/value";
import { expect, onTestFinished, test, vi } from "vitest";
import { schemaText } from "../../scripts/write-schema.ts";
import { placeOf } from "../../src/config/place.ts";
import { DEFAULTS, load, PROJECT, scratch, USER } from "./scratch.ts";

const user = `${USER}/pi-subagents.json`;
const project = `${PROJECT}/pi-subagents.json`;

test("the shipped schema is current, takes the defaults and marks mistakes", () => {
  const shipped = JSON.parse(readFileSync(new URL("../../pi-subagents.schema.json", import.meta.url), "utf8"));
  expect(shipped, "run scripts/write-schema.ts").toEqual(JSON.parse(schemaText()));
  expect(Value.Check(shipped, { ...DEFAULTS, roles: { a: { output_schema: { type: "object" } } } })).toBe(true);
  expect(Value.Check(shipped, { limits: { dept: 1 } })).toBe(false);
  expect(Value.Check(shipped, { roles: { a: { thinking: "lots" } } })).toBe(false);
});

test("an extension's folder under ~ is the same with a slash at its end", async () => {
  const { top, load } = scratch({ [user]: { extensions: { exclude: ["~/b/"] } } });
  expect((await load()).settings.extensions.exclude).toEqual([join(top, "home/b")]);
});

test("the project's settings merge over the user's, field by field", async () => {
  const { top, load } = scratch({
    [user]: { limits: { depth: 3, agents: 9 }, extensions: { include: ["lens", "./a.ts", "~/b", "@x/y", "npm:z"] } },
    [project]: { limits: { depth: 4 }, budget: { cost: null }, extensions: { exclude: ["../c.ts"] } },
  });
  const { settings, warnings } = await load();
  expect(warnings).toEqual([]);
  expect(settings.limits).toEqual({ concurrency: 8, processes: 4, agents: 9, depth: 4 });
  expect(settings.budget).toEqual({ cost: null, tokens: 10_000_000 });
  expect(settings.extensions).toEqual({
    include: ["lens", join(top, USER, "a.ts"), join(top, "home/b"), "@x/y", "npm:z"],
    exclude: [join(top, "repo/c.ts")],
  });
});

test("a project only narrows until it is trusted, and does nothing when distrusted", async () => {
  const files = {
    [project]: {
      limits: { depth: 9, concurrency: 2 },
      budget: { cost: null },
      taskBudget: { minutes: 5 },
      compaction: { enabled: false },
      extensions: { include: ["./x.ts"], exclude: ["gate"] },
      worktree: { link: [".env"], setup: "make" },
      runner: "process",
    },
  };
  const { settings, warnings } = await load(files, "assumed");
  const limits = { ...DEFAULTS.limits, concurrency: 2 };
  expect(settings).toEqual({ ...DEFAULTS, limits, taskBudget: { ...DEFAULTS.taskBudget, minutes: 5 }, roles: [] });
  expect(warnings).toEqual(Array(8).fill(expect.stringContaining("/trust")));
  expect((await load(files, "none")).settings).toEqual({ ...DEFAULTS, roles: [] });
});

test("a BOM, CRLF, comments and trailing commas are read", async () => {
  const text = '\uFEFF// mine\r\n{ "limits": { "depth": 1, },\r\n"budgte": {}, "__proto__": { "x": 1 } }';
  const { settings, warnings, error } = await load({ [user]: text });
  expect([error, settings.limits.depth, settings.x]).toEqual([undefined, 1, undefined]);
  expect(warnings[0]).toMatch(/json:3: "budgte".*"budget"/);
});

test.each([
  ['{\n"limits": {\n"depth" 1 } }', /json:3: invalid JSON: colon expected/],
  ["{\n“limits”: {} }", /json:2: .*straight double quotes/],
  ['{ "taskBudget": { "cost": 1 },\n"budget": {\n"cost": "$5" } }', /json:3: budget.cost must be number, not "\$5"/],
  ['{ "limits": {\n// "depth": 2,\n"depth": "x" } }', /json:3: limits.depth/],
  ['{ "roles": { "a": { "runner": "process" } },\n"runner":\n1 }', /json:2: runner/],
  ['{ "worktree": { "link": [\n"a",\n1] } }', /json:3: worktree.link.1/],
  ['{ "limits": { "concurrency": 0 } }', /limits.concurrency must be >= 1/],
  ['{ "runner": "docker" }', /in-process/],
  ["[]", /must be object/],
  [" ".repeat(262_145), /256 KiB/],
])("a bad settings file is an error (%#)", async (text, reason) => {
  expect((await load({ [user]: text })).error).toMatch(reason);
});

test("trust counts as given only when the user gave it", () => {
  const { top, place, write } = scratch({ [`${PROJECT}/agents/a.md`]: "Hi", "asked/.pi/settings.json": {} });
  const { argv } = process;
  vi.stubEnv("PI_CODING_AGENT_DIR", place.agentDir);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    process.argv = argv;
  });
  const trust = () => placeOf(place.cwd, true).trust;
  process.argv = ["node", "pi", "--approve"];
  expect(trust()).toBe("given");
  process.argv = ["node", "pi"];
  expect([trust(), placeOf(place.cwd, false).trust]).toEqual(["assumed", "none"]);
  expect(placeOf(join(top, "asked"), true).trust).toBe("given");

  write(`${PROJECT}/settings.json`, { defaultProjectTrust: "always" });
  expect(trust()).toBe("assumed");
  write(`${USER}/settings.json`, { defaultProjectTrust: "always" });
  expect(trust()).toBe("given");
  write(`${USER}/settings.json`, {});
  write(`${USER}/trust.json`, { [place.cwd]: true });
  expect(trust()).toBe("given");
});
