// What the terminal shows when an agent needs the user's eye.
import { expect, test } from "vitest";
import { call, gate, hang, say, spawn, together, wait } from "../../../../test/kit/script.ts";
import { startTui } from "../../../../test/kit/tui.ts";

test("rows of tasks that begin with the same words differ", async () => {
  const brief = "Review the current branch against main, reading every changed file with its callers. Look for";
  const tasks = { a: `${brief} bugs.`, b: `${brief} missing tests.`, c: `${brief} missing docs.` };
  const tui = await startTui({
    root: [together(...Object.entries(tasks).map(([name, message]) => spawn(name, { message })))],
    "*": hang(),
  });
  tui.submit("Go.");
  expect(await tui.see(/ c +…for missing docs\./)).toMatch(/ a +…Look for bugs\..*\n.* b +…for missing tests\./);
});

test("questions to the user are shown whole, and are answered by name or in the viewer", async () => {
  const ask = (message) => [together(call("send_message", { target: "user", message }), wait())];
  const tui = await startTui({
    root: [together(spawn("a"), spawn("b"))],
    a: ask("Which colour?\n\nI need it for the header."),
    b: ask("Which size?\n\nI need it for the footer."),
  });
  tui.submit("Go.");
  await tui.see(/\? a .*needs you: Which colour\?.*\n.*\? b .*needs you: Which size\?.*\n answer with @a <text>/);
  await tui.see(/^ +I need it for the header\./m);
  await tui.see(/^ +I need it for the footer\./m);

  tui.submit("@a BLUE");
  await tui.see("answer with @b <text>");
  tui.press("Down");
  expect(await tui.see("It asks: Which size?")).toContain("enter answer");
  tui.press("Enter");
  tui.submit("LARGE");
  await tui.see("DONE b");
  expect([tui.model.last("a").count("BLUE"), tui.model.last("b").count("LARGE")]).toEqual([1, 1]);
});

test.each([
  ["its task's", { taskBudget: { cost: 1 } }, "ctrl+r to continue 1 agent"],
  ["the tree's", { budget: { cost: 1 } }, "ctrl+r to raise the budget to $2.00 and continue 1 agent"],
])("an agent that %s budget cut short is marked, and one key continues it", async (_whose, config, offer) => {
  const rootIsIdle = gate();
  const costly = { ...call("bash", { command: "true" }), usage: { input: 850_000, output: 0 } };
  const tui = await startTui(
    { root: [spawn("a"), say("Started.")], a: [rootIsIdle.before(costly), say("3 OF 20"), say("20 OF 20")] },
    { config },
  );
  tui.submit("Go.");
  await tui.see("Started.");
  rootIsIdle.open();
  await tui.see("◔ a cut short: 3 OF 20");
  expect(await tui.see(offer)).toMatch(/◔ a +Do the a job\. +cut short: 3 OF 20/);
  tui.press("C-r");
  await tui.see("✓ a 20 OF 20");
});
