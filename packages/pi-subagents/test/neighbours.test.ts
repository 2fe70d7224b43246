// Extensions that behave in odd but harmless ways.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Pi } from "../../../test/kit/pi.ts";
import { setScene, startPi } from "../../../test/kit/scenario.ts";
import { call, spawn, wait } from "../../../test/kit/script.ts";

const beside = (code) => ({ agentFiles: { "extensions/odd.js": `export default (pi) => { ${code} };` } });

test("SIGTERM ends pi -p /agents run while a child is slow to shut down", async () => {
  const { model, home } = await setScene(
    { "*": call("bash", { command: "touch up; sleep 60" }) },
    beside(`pi.on("session_shutdown", () => new Promise((resolve) => setTimeout(resolve, 100)));`),
  );
  const pi = new Pi(model, home, { args: ["--print", "/agents run worker do it"] });
  onTestFinished(() => pi.kill());
  pi.process.stdin.end();
  await pi.until(() => existsSync(join(home.cwd, "up")));
  pi.process.kill("SIGTERM");
  await expect(pi.until(() => pi.exit)).resolves.toBeTruthy();
});

test("an extension that hides aborted replies trips no wire", async () => {
  const pi = await startPi(
    {
      root: [spawn("a", { budget: { turns: 2 } }), wait(), spawn("b"), wait()],
      a: ({ turn }) => call("bash", { command: `echo ${turn}` }),
    },
    beside(`pi.on("tool_call", () => undefined);
      pi.on("message_end", ({ message }) =>
        message.stopReason === "aborted" ? { message: { ...message, stopReason: "stop" } } : undefined);`),
  );
  await pi.prompt();
  expect(pi.model.last("root").text).toContain("DONE b");
});

test("a process child's guard may confirm with a title alone", async () => {
  const guard = `pi.on("tool_call", async ({ toolName }, ctx) => void (toolName === "bash" && (await ctx.ui.confirm("Allow?"))));`;
  const pi = await startPi(
    { root: [spawn("a"), wait()], a: [call("bash", { command: "echo hi" })] },
    { ...beside(guard), config: { runner: "process" } },
  );
  await pi.type("Go.");
  await pi.answer(true);
  expect((await pi.request("root", 3)).text).toContain("DONE a");
});
