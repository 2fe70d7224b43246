import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { setScene } from "../../../../test/kit/scenario.ts";
import { call, gate, hang, say, spawn, together } from "../../../../test/kit/script.ts";
import { sweep } from "../../../../test/kit/slow.ts";
import { openTui, startTui } from "../../../../test/kit/tui.ts";
import { init, write } from "../features/worktrees/repository.ts";

const GUARD = `export default (pi) => pi.on("tool_call", async ({ input }, ctx) => {
  if (input.command?.includes("guarded") && !(await ctx.ui.confirm("Run it?", input.command))) return { block: true };
});`;
const VIEWER = "escape close";
const WHEEL_UP = "\x1b[<64;10;15M";
const lines = (word, count) => Array.from({ length: count }, (_, index) => `- ${word} ${index + 1}`).join("\n");
const gone = (tui, text) => tui.until(() => !tui.screen().includes(text));

sweep(["fullscreen", "regular"])("three agents are watched and steered in %s mode", async (tuiMode) => {
  const [steered, asking] = [gate(), gate()];
  const tui = await startTui(
    {
      root: [
        together(
          spawn("scout", { message: "Map the login flow" }),
          spawn("fixer", { message: "Repair the flaky test" }),
          spawn("writer", { message: "Draft the changelog" }),
        ),
        say("All three are on it."),
        say("Still here."),
      ],
      scout: [
        { text: lines("early", 60), ...call("read", { path: "code.go" }) },
        steered.before(call("bash", { command: "echo looked" })),
        hang(`${lines("late", 60)}\n\nSTILL STREAMING`),
        hang("CARRYING ON"),
      ],
      fixer: [asking.before(call("bash", { command: "echo guarded; echo PRINTED-$((6*7)); sleep 600" }))],
      writer: [asking.before(call("bash", { command: "echo guarded" })), say("Drafted."), say("Shortened it.")],
    },
    {
      tuiMode,
      agentFiles: { "extensions/guard.js": GUARD },
      workFiles: { "code.go": `func main() {\n${"\t".repeat(9)}println("${"界".repeat(90)}")\n}\n` },
    },
  );
  tui.submit("Go.");
  await tui.see("All three are on it.");
  await tui.see(/scout +Map the login flow.*\n.*fixer +Repair the flaky test.*\n.*writer +Draft the changelog/);
  await tui.see(/Agents 3 running · \$\S+ of \$25\.00/);
  tui.submit("Are you there?");
  await tui.see("Still here.");

  // Down belongs to the history and to a selector while they are in use.
  tui.press("Up", "Up", "Down", "Down");
  tui.submit("/settings");
  await tui.see("Auto-compact");
  tui.press("Down");
  expect(await tui.see("(2/")).not.toContain(VIEWER);
  tui.press("Escape");
  await gone(tui, "Auto-compact");

  tui.press("Down");
  await tui.see(VIEWER);
  await tui.see("early 60");
  if (tuiMode === "fullscreen") {
    tui.type(WHEEL_UP);
    await tui.see("end follow");
  }
  tui.press("Home");
  await tui.see(/early 1$/m);
  expect(await tui.see("end follow")).not.toContain("early 60");
  tui.press("Enter");
  tui.submit("\x1b[200~Look at\nlogout too\x1b[201~");
  await tui.see("Steering: Look at logout too");
  steered.open();
  await tui.see("STILL STREAMING");
  expect(tui.model.last("scout").text).toContain("Look at\nlogout too");
  tui.press("s");
  await tui.see(/scout .*interrupted/);
  tui.press("c");
  await tui.see("CARRYING ON");

  asking.open();
  await tui.see(/fixer .*needs you.*\n.*writer .*needs you/);
  const first = /\/root\/(\w+) asks: Run it\?/.exec(await tui.see("asks: Run it?"))[1];
  tui.press("Enter");
  await tui.see(`/root/${first === "fixer" ? "writer" : "fixer"} asks: Run it?`);
  tui.press("Enter");
  await tui.see(VIEWER);
  tui.press("C-o", "Home");
  await tui.see("end follow");
  tui.press("NPage", "NPage");
  await tui.see("println");
  // Below twelve columns the viewer keeps that layout, and cuts each line.
  for (const [columns, rule] of [
    [31, /^─{31}$/m],
    [8, /^─{7}…$/m],
    [70, /^─{70}$/m],
  ]) {
    tui.resize(columns, 30);
    await tui.see(rule);
  }
  tui.resize(120, 40);
  tui.press("Down");
  await tui.see("PRINTED-42");
  await gone(tui, "echo looked");
  tui.press("Escape");
  await gone(tui, VIEWER);
  await tui.see("✓ writer Drafted.");
  await tui.see(/fixer .*\$ echo guarded.*\n.*✓ writer +Draft the changelog +Drafted\./);

  // Pi refuses to reload while root is replying to that result.
  await tui.see(/✓ writer Drafted\.[^]*^ OK$/m);
  await gone(tui, "Working");
  tui.submit("/reload");
  await tui.see("Reloaded");
  const asked = tui.model.requests("root").length;
  tui.press("Down");
  await tui.see(/✓ writer +Draft the changelog +Drafted\./);
  tui.press("Escape");
  await gone(tui, VIEWER);
  tui.type("@wr");
  await tui.see(/@writer +completed · Draft the changelog/);
  tui.press("Tab");
  tui.submit("Make it shorter");
  await tui.see(/✓ writer +Make it shorter +Shortened it\./);
  await tui.see("1 result will go to the model with your next prompt");
  expect(tui.model.requests("root")).toHaveLength(asked);
  tui.type("./cod");
  tui.press("Tab");
  await tui.see("./code.go");
  tui.press("C-u");
  tui.type("/agents sto");
  await tui.see("Stop agents");
  tui.press("Tab", "Tab");
  await tui.see(/→ scout +Map the login flow/);
  tui.press("Escape");
  await gone(tui, "→ scout");
  tui.press("C-u", "Down");
  await tui.see(VIEWER);
});

test("a budget pause and a reopened session each continue with one key", async () => {
  const wide = `結果\t${"👩‍👩‍👧‍👦界".repeat(40)}\x1b[2J\x1b]0;taken\x07`;
  const costly = gate();
  const tui = await startTui(
    {
      root: [together(spawn("wide"), spawn("dear")), say("Started.")],
      wide: say(wide),
      dear: [costly.before({ ...call("bash", { command: "true" }), usage: { input: 1.1e5, output: 1e5 } }), hang("ON")],
    },
    { tuiMode: "regular", config: { budget: { cost: 1 } } },
  );
  tui.submit("Go.");
  await tui.see("✓ wide 結果");
  tui.type("half a tho");
  costly.open();
  await tui.see("ctrl+r to raise the budget to $2.00 and continue 1 agent");
  tui.type("ught");
  tui.press("C-r");
  await tui.see(/1 running.* of \$2\.00/);
  expect(await tui.see(/dear .*writing/)).toContain("half a thought");

  const second = await openTui(tui);
  await second.see(/Agents read only · 1 running.*\n.*dear .*running/);
  second.press("Down");
  expect(await second.see(VIEWER)).not.toMatch(/steer|s stop/);
  await second.close();
  await tui.close();

  const again = await openTui(tui, { args: ["--continue"], tuiMode: "regular", columns: 40, rows: 60 });
  await again.see("ctrl+r to continue 1 agent");
  expect(await again.see(/dear +interrupted/)).toContain("✓ wide 結果");
  expect(again.screen({ history: true })).not.toMatch(/last stopped|will go/);
  again.press("C-r");
  await again.see("DONE dear");
});

test("a worktree's changes are read, applied, undone and discarded in the viewer", async () => {
  const writes = (path) => [call("write", { path, content: `inside ${path}\n` }), say("Written.")];
  const isolated = (name) => spawn(name, { isolation: "worktree" });
  const scene = await setScene(
    { root: [isolated("bad"), isolated("good")], good: writes("good.txt"), bad: writes("bad.txt") },
    { workFiles: { "a.txt": "a" } },
  );
  const { cwd, env } = scene.home;
  const git = (...args) => execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@t", ...args], { cwd, env });
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "Start");
  const tui = await openTui(scene, {});
  tui.submit("Go.");
  await tui.see("✓ good Written.");
  await tui.see("✓ bad Written.");
  await gone(tui, "completed ·");
  await tui.see(/Not applied: (bad, good|good, bad)/);
  tui.submit("/agents");
  await tui.see(VIEWER);
  if (!tui.screen().includes("── good")) tui.press("Down");
  tui.press("d");
  await tui.see("+inside good.txt");
  tui.press("a");
  await tui.see("Close good and apply its changes?");
  tui.press("Enter");
  await tui.see("Applied the changes of good.");
  tui.press("Up", "x", "Enter");
  await tui.see("Discarded the changes of bad.");
  expect(readFileSync(join(cwd, "good.txt"), "utf8")).toBe("inside good.txt\n");
  expect(existsSync(join(cwd, "bad.txt"))).toBe(false);
  await tui.see(/bad .*discarded · /);
  await tui.see(/good .*applied · /);
  tui.press("Down", "u", "Enter");
  await tui.see("Undid the changes of good in good.txt.");
  expect(existsSync(join(cwd, "good.txt"))).toBe(false);
  tui.press("Escape");
  await gone(tui, "Not applied");
});

test("a conflict goes to its author with one key, or lands with markers", async () => {
  const a = [call("write", { path: "a.txt", content: "agent\n" }), say("Written.")];
  const scene = await setScene({ root: [spawn("a", { message: "Reword it.", isolation: "worktree" })], a });
  const { cwd } = scene.home;
  init(cwd, { "a.txt": "old\n" });
  const tui = await openTui(scene, {});
  tui.submit("Go.");
  await tui.see("Not applied: a");
  write(cwd, { "a.txt": "user\n" });
  tui.press("Down");
  await tui.see(VIEWER);
  tui.press("a", "Enter");
  await tui.see("conflict with yours in a.txt");
  await tui.see("have it fix");
  tui.press("f");
  await tui.until(() => tui.model.last("a").text.includes("left conflicts in a.txt"));
  await tui.see(/a +Reword it\. .*not applied · /);
  tui.press("a", "Enter");
  await tui.see("apply with markers");
  tui.press("m", "Enter");
  await tui.see("conflicts to resolve in a.txt");
  expect(readFileSync(join(cwd, "a.txt"), "utf8")).toMatch(/^<<<<<<< [^]*user[^]*>>>>>>> /);
  tui.press("Escape");
  await gone(tui, VIEWER);
  tui.submit("Well?");
  await tui.until(() => tui.model.last("root").text.includes("The user asked /root/a to fix what kept its changes"));
});
