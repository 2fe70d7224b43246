// Who gets what, decided with no Pi.
import { expect, test } from "vitest";
import { capabilitiesOf, resolveCapabilities, spawnableRoles } from "../../src/policy/capabilities.ts";
import { chooseModel } from "../../src/policy/models.ts";
import { presentRole } from "../../src/policy/roles.ts";
import { DEFAULTS } from "../config/scratch.ts";
import { extension, role, rootWith } from "./roots.ts";

const under = (root, child, ...lineage) =>
  resolveCapabilities(root, DEFAULTS, child, capabilitiesOf(root, DEFAULTS, lineage));
const ALL = ["read", "bash", "edit", "write"];

test("a child runs without the stock tools that root lacks", () => {
  const { tools, withheld } = under(rootWith(["read"]), role({ tools: ["read", "grep", "bash"] }));
  expect([tools, withheld]).toEqual([["read", "grep"], ["bash"]]);
});

test("a grandchild has no more than its parent's role, or than its parent's session", () => {
  const root = rootWith(ALL);
  expect(under(root, role(), { role: role({ disallowedTools: ["bash"] }) }).tools).toEqual(["read", "edit", "write"]);
  expect(under(root, role(), { role: role(), sessionTools: ["read"] }).tools).toEqual(["read"]);
});

test("a guard binds although the role wants no extensions, and the child gets neither its tools nor an instance", () => {
  const guard = extension("guard", { events: ["tool_call"], tools: ["audit"] });
  const root = rootWith(["read", "audit", "search"], [guard, extension("web", { tools: ["search"] })]);
  const { tools, extensions } = under(root, role({ extensions: false }));
  expect([tools, extensions]).toEqual([
    ["read"],
    [{ path: guard.path, guard: true, loads: "nothing", isAsked: true, isQuiet: true }],
  ]);
});

test("a replaced read gives no other way to read", () => {
  const root = rootWith(["read"], [extension("sandbox", { tools: ["read"] })]);
  expect(under(root, role({ tools: ["read", "grep"] })).withheld).toEqual(["grep"]);
});

test("an agent at the depth limit may start no role", () => {
  const config = { settings: DEFAULTS, roles: new Map([["r", role()]]) };
  expect([1, 2].map((depth) => spawnableRoles(rootWith(ALL), config, role(), depth).size)).toEqual([1, 0]);
});

test("an effort that a model lacks becomes its nearest", () => {
  const model = { provider: "p", id: "m", levels: ["low", "high"] };
  const models = { current: model, thinking: "low", available: [model], scoped: [] };
  const effort = (level) => chooseModel(models, undefined, role(), { reasoning_effort: level }).thinking;
  expect(["off", "medium", "max"].map(effort)).toEqual(["low", "high", "high"]);
});

const config = (later, keys) => ({
  roles: new Map(later && [["r", later]]),
  settings: DEFAULTS,
  disabledRoles: [],
  place: { trust: "given" },
  ...keys,
});
const given = (keys) => ({ role: role({ prompt: "GIVEN", ...keys }), trust: "given" });

test("a role that has gone is kept, without its grant", () => {
  expect(presentRole(given({ grant: ["bash"] }), config())).toMatchObject({ prompt: "GIVEN", grant: [] });
});

test("a role that has gone gets the default sandbox, unless it had a mode of its own", () => {
  const now = config(undefined, { settings: { ...DEFAULTS, sandbox: { ...DEFAULTS.sandbox, mode: "workspace" } } });
  const modes = [{}, { sandbox: "read-only" }].map((keys) => presentRole(given(keys), now).sandbox);
  expect(modes).toEqual(["workspace", "read-only"]);
});

test("a later role of the same name narrows the given one, and never widens it", () => {
  const later = role({ prompt: "LATER", tools: ["read", "write"], spawn: false });
  expect(presentRole(given({ tools: ["read", "bash"] }), config(later))).toMatchObject({
    prompt: "GIVEN",
    tools: ["read"],
    spawn: false,
  });
});

test.each([
  ["is disabled", {}, config(undefined, { disabledRoles: ["r"] }), "is disabled"],
  ["is damaged", {}, config(role({ refusal: "line 3" })), "line 3"],
  ["has lost its permission rules", { needsPermissionSystem: true }, config(), "permission rules"],
  ["came from a project that is no longer trusted", {}, config(undefined, { place: { trust: "none" } }), "no role"],
])("a given role does not run once it %s", (_why, keys, now, refusal) => {
  expect(() => presentRole(given(keys), now)).toThrow(refusal);
});
