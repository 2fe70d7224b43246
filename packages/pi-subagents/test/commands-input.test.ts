// Whatever a user hands to a command is used or refused, and never dropped.
import { expect, onTestFinished, test } from "vitest";
import { Pi } from "../../../test/kit/pi.ts";
import { setScene, startPi } from "../../../test/kit/scenario.ts";
import { startTui } from "../../../test/kit/tui.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

async function print(args, stdin = "") {
  const { model, home } = await setScene({}, { workFiles: { "notes.md": "FROM THE FILE" } });
  const pi = new Pi(model, home, { args: ["--print", ...args] });
  onTestFinished(() => pi.kill());
  pi.process.stdin.end(stdin);
  await pi.until(() => pi.exit);
  return pi;
}

test("piped text and an @file are part of the task of /agents run", async () => {
  const pi = await print(["@notes.md", "/agents run reviewer Review this"], "FROM THE PIPE\n");
  expect(pi.model.last("reviewer").text).toMatch(/Review this\n\nFROM THE PIPE[^]*FROM THE FILE/);
  expect([pi.stdout, pi.model.requests("root")]).toEqual(["DONE reviewer\n", []]);
});

test("another command refuses piped text", async () => {
  const pi = await print(["/agents resume all"], "FROM THE PIPE\n");
  expect([pi.exit.code, pi.model.all]).toEqual([1, []]);
  expect(pi.stderr).toContain("Only /agents run <role> <task> takes piped text");
});

test("a command with an image is refused", async () => {
  const pi = await startPi({});
  const images = [{ type: "image", data: PIXEL, mimeType: "image/png" }];
  await expect(pi.call("prompt", { message: "/agents run default Look", images })).rejects.toThrow("text only");
  expect(await pi.command("/agents")).toContain("No agents yet");
});

test("a line break may follow /agents", async () => {
  const pi = await startPi({});
  expect(await pi.command("/agents\nrun default Look")).toBe("Started /root/default.");
});

test("/agents run says which of the role's tools the agent lacks", async () => {
  const pi = await startPi(
    {},
    { args: ["--tools", "read"], agentFiles: { "agents/r.md": "---\ntools: bash\n---\nR" } },
  );
  expect(await pi.command("/agents run r Look")).toContain("Started /root/r. It runs without bash, which root lacks.");
});

test("a prompt that only ends like the command that Pi was started with is a prompt", async () => {
  const tui = await startTui({}, { args: ["/agents"] });
  await tui.see("No agents yet");
  tui.submit("Add a role in .pi/agents");
  expect((await tui.until(() => tui.model.requests("root")[0])).count("Add a role in .pi/agents")).toBe(1);
});
