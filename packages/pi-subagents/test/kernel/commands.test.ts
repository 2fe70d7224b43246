// The kernel's commands, with no Pi.
import { expect, test } from "vitest";
import { fakeKernel } from "./fakes.ts";

test("run returns the answer, and root is not sent it as well", async () => {
  const open = async (_plan, channel) => ({
    async run() {
      for (const batch of await channel.fetch(1e6)) channel.record({ batch });
      return { text: "FOUND" };
    },
    review: async () => undefined,
    close: async () => {},
  });
  const { asRoot, kernel } = fakeKernel({ open });
  expect(await asRoot("run", { message: "Look." })).toMatchObject({ status: "completed", answer: "FOUND" });
  expect(kernel.tree.state.root.inbox.size).toBe(0);
});

test.each([
  ["invalid_argument", "spawn", { message: 7 }],
  ["unknown_agent", "send", { target: "nobody", message: "m" }],
  ["unknown_role", "spawn", { message: "m", agent_type: "wizard" }],
  ["unknown_model", "spawn", { message: "m", model: "other" }],
  ["name_taken", "spawn", { message: "m", task_name: "a" }],
  ["not_allowed", "interrupt", { target: "/root" }],
  ["limit_reached", "send", { target: "a", message: "m".repeat(2 ** 20 + 1) }],
])("a refusal has the code %s", async (code, command, args) => {
  const { asRoot } = fakeKernel();
  await asRoot("spawn", { message: "m", task_name: "a" });
  await expect(asRoot(command, args)).rejects.toMatchObject({ code });
});

test("a full disk refuses new work, and keeps an ending until there is room", async () => {
  const world = fakeKernel();
  await world.asRoot("spawn", { message: "m", task_name: "a" });
  world.diskFull = true;
  await expect(world.asRoot("spawn", { message: "m" })).rejects.toMatchObject({ code: "read_only" });
  await world.asRoot("interrupt", { target: "a" });
  world.diskFull = false;
  world.kernel.tree.store.flush();
  expect(world.records.at(-1).events[0]).toMatchObject({ path: "/root/a", status: "interrupted" });
  expect(world.warnings).toEqual(["The disk is full."]);
});

test("an incompatible Pi pauses the agents at work and those queued, and starts no other", async () => {
  const { asRoot, kernel } = fakeKernel({ settings: { limits: { concurrency: 1, agents: 9, depth: 2 } } });
  await Promise.all([asRoot("spawn", { message: "m" }), asRoot("spawn", { message: "m" })]);
  kernel.lifecycle.declareIncompatible("NEW PI");
  expect(kernel.tree.state.counts).toMatchObject({ paused: 2, running: 0, queued: 0 });
  await expect(asRoot("followUp", { target: "default", message: "m" })).rejects.toMatchObject({
    code: "incompatible_pi",
  });
});

test("a role is stored once, however many agents have it", async () => {
  const { asRoot, records } = fakeKernel();
  for (const agent_type of ["worker", "worker", "explorer"]) await asRoot("spawn", { message: "m", agent_type });
  const stored = records.flatMap(({ events }) => events).filter(({ type }) => type === "role");
  expect(stored.map(({ role }) => role.name)).toEqual(["worker", "explorer"]);
});

test("a script that a hand-over ends before it has awaited its agent leaves no unhandled rejection", async () => {
  const { asRoot, kernel } = fakeKernel();
  await asRoot("spawn", { task_name: "a", message: "Go." });
  const script = new AbortController();
  const ending = kernel.supervisor.collect(kernel.tree.state.agents.get("/root/a"), script.signal);
  const unhandled = [];
  const hear = (error) => unhandled.push(error);
  process.on("unhandledRejection", hear);
  void kernel.suspension.begin();
  script.abort();
  await new Promise((resolve) => setImmediate(resolve));
  process.off("unhandledRejection", hear);
  expect(unhandled).toEqual([]);
  await expect(ending).rejects.toThrow("was not stopped with this script");
  expect(kernel.tree.state.agents.get("/root/a").status).toBe("queued");
});
