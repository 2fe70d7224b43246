import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { runPi, startPi } from "../../../../test/kit/scenario.ts";
import { call, gate, say, spawn } from "../../../../test/kit/script.ts";
import { startTui } from "../../../../test/kit/tui.ts";
import { delegate, resultsOf } from "./scene.ts";

// A `read` of "input", "editor" or "custom" opens that dialog, and its result is the answer.
const ASKS = `export default (pi) => pi.on("tool_call", async ({ toolName, input: { path } }, { ui }) => {
  if (toolName !== "read") return;
  const own = (tui, theme, keys, done) => ({ render: () => ["PRESS A KEY"], invalidate() {}, handleInput: done });
  return { block: true, reason: "GOT " + await (path === "custom" ? ui.custom(own) : ui[path]("Why?", "DRAFT")) };
});`;
const agentFiles = { "extensions/asks.ts": ASKS };
const ask = (path) => call("read", { path });

test("from another process, text reaches the agent, and a dialog that cannot be shown is reported", async () => {
  const pi = await startPi(
    { root: delegate(spawn("a")), a: ["input", "editor", "custom"].map(ask) },
    // Root does not have this guard, so it runs in the child's process.
    { agentFiles: { "asks.ts": ASKS }, config: { runner: "process", extensions: { include: ["./asks.ts"] } } },
  );
  const done = pi.prompt();
  expect(await pi.answer("one")).toMatchObject({ method: "input", title: "/root/a asks: Why?" });
  expect(await pi.answer("two\nlines", 2)).toMatchObject({ method: "editor", prefill: "DRAFT" });
  await done;
  expect(resultsOf(pi, "a")).toEqual(["GOT one", "GOT two\nlines", "GOT undefined"]);
  expect(pi.notices.join()).toContain("/root/a: An extension's own dialog needs");
});

test("with no UI, an extension's own dialog is refused like any other", async () => {
  const pi = await runPi("print", { root: delegate(spawn("a")), a: [ask("custom")] }, { agentFiles });
  expect(pi.model.last("a").text).toContain("nobody could be asked");
});

test("in the terminal, each kind of dialog is named, answered, and closed when its agent stops", async () => {
  let stop;
  const stopping = new Promise((resolve) => (stop = resolve));
  const tui = await startTui(
    {
      root: [spawn("a"), () => stopping.then(() => call("interrupt_agent", { target: "a" }))],
      a: ["input", "custom", "editor", "editor"].map(ask),
    },
    { agentFiles },
  );
  tui.submit("Go.");
  await tui.see("/root/a asks: Why?");
  tui.submit("one");
  await tui.see(/\/root\/a asks:\s+PRESS A KEY/);
  await tui.see("needs you");
  tui.press("k");
  await tui.see("DRAFT");
  tui.submit(" two");
  await tui.until(() => tui.model.requests("a").length === 4);
  expect(resultsOf(tui, "a")).toEqual(["GOT one", "GOT k", "GOT DRAFT two"]);
  await tui.see("DRAFT");
  stop();
  await tui.until(() => !tui.screen().includes("asks:"));
  tui.submit("Typed afterwards.");
  await tui.until(() => tui.model.last("root").count("Typed afterwards."));
});

test("a child's dialog waits for root's own, and for a picker of Pi's", async () => {
  const [first, second] = [gate(), gate()];
  const tui = await startTui(
    {
      root: [spawn("a"), ask("custom"), say("Root is done.")],
      a: [first.before(ask("input")), second.before(ask("input"))],
    },
    { agentFiles },
  );
  async function staysOpen(text, held) {
    await tui.see(text);
    held.open();
    await tui.see("needs you");
    // Long enough for a dialog that waits only for a pause in typing to open.
    await setTimeout(2000);
    expect(tui.screen()).toContain(text);
    expect(tui.screen()).not.toContain("asks:");
  }
  tui.submit("Go.");
  await staysOpen("PRESS A KEY", first);
  tui.press("k");
  await tui.see("Root is done.");
  await tui.see("/root/a asks: Why?");
  tui.submit("one");
  await tui.until(() => !tui.screen().includes("needs you"));
  tui.submit("/tree");
  await staysOpen("Session Tree", second);
  tui.press("\u001B");
  await tui.see("/root/a asks: Why?");
  expect([resultsOf(tui, "root").at(-1), resultsOf(tui, "a")]).toEqual(["GOT k", ["GOT one"]]);
});
