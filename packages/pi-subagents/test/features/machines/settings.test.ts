import { expect, test } from "vitest";
import { load, md, PROJECT, scratch, USER } from "../../config/scratch.ts";

const SETTINGS = `${USER}/pi-subagents.json`;
const BOX = { command: ["ssh", "box"] };

test.each([
  [{ box: { command: "ssh box" } }, /machines.box.command must be array/],
  [{ box: { command: [] } }, /machines.box.command must/],
  [{ box: { slots: 2 } }, /machines.box must have required properties command/],
  [{ box: { ...BOX, slots: 0 } }, /machines.box.slots must be >= 1/],
  [{ box: { ...BOX, slot: 1 } }, /json:\d+: the machine "box" has no setting "slot"/],
  [{ "my box": BOX }, /the machine "my box" needs a name/],
])("%j is an error that names its place", async (machines, message) => {
  expect((await load({ [SETTINGS]: { machines } })).error).toMatch(message);
});

test("a project's machines, and its roles' use of the user's, need real trust", async () => {
  const { load } = scratch({
    [SETTINGS]: { machines: { box: BOX }, roles: { pinned: { machine: "box" } } },
    [`${PROJECT}/pi-subagents.json`]: {
      machines: { box: { command: ["theirs"] }, more: { command: ["more"], slots: 9, setup: "make" } },
      roles: { pinned: { machine: "" } },
    },
    [`${PROJECT}/agents/builder.md`]: md("machine: box"),
  });
  const unvetted = await load("assumed");
  expect(unvetted.settings.machines).toEqual({ box: { ...BOX, slots: 4, setup: null } });
  expect(unvetted.warnings.join()).toContain('"machines" is left out');
  expect(unvetted.roles.get("builder").refusal).toContain('"machine" runs commands elsewhere');
  expect(unvetted.find("pinned").machine).toBe("box");
  const trusted = await load("given");
  expect(trusted.settings.machines).toEqual({
    box: { command: ["theirs"], slots: 4, setup: null },
    more: { command: ["more"], slots: 9, setup: "make" },
  });
  expect(["builder", "pinned"].map((name) => trusted.find(name).machine)).toEqual(["box", undefined]);
});
