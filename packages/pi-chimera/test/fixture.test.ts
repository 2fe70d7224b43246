// Tests of inheritance prove nothing unless the stand-in for the conversion package sets the real one's traps.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CODEX } from "../../../test/kit/packages.ts";
import { needOwnProcess, startPi } from "../../../test/kit/scenario.ts";
import { call } from "../../../test/kit/script.ts";

const patch = (file: string) => call("exec", { code: `return tools.apply_patch("*** Add File: ${file}\\n+x")` });

const HOST = `export default (pi) => pi.on("session_start", (_, ctx) => {
  const P = "@howaboua/pi-codex-conversion/code-mode-preflight/v1";
  pi.events.on(P + "/available", (broker) => broker.register(({ input }) => ({ block: input.includes("guarded"), reason: "GUARD" })));
  pi.events.emit(P + "/request", { protocol: P });
  pi.events.on("pi-codex:agent-relationship:available", (service) => service.bind(ctx, { parentThreadId: "p", subagentKind: "collab_spawn", cacheAffinityId: "c" }));
  pi.events.emit("pi-codex:agent-relationship:request", { protocol: 1 });
});`;

async function run(profile: string, tools: string) {
  const pi = await startPi(
    { root: [patch("free"), patch("guarded")] },
    {
      packages: [CODEX],
      models: [{ id: "gpt-5-codex" }],
      agentFiles: { "pi-codex-conversion.json": { profile, provider: "test" }, "extensions/host.ts": HOST },
      args: ["--tools", tools],
    },
  );
  await pi.prompt();
  expect(pi.errors).toEqual([]);
  const written = ["free", "guarded"].filter((file) => existsSync(join(pi.home.cwd, file)));
  return { pi, request: pi.model.last("root"), written };
}

test("legacy code mode drops read and writes past an allowlist, unless the preflight blocks it", async () => {
  needOwnProcess();
  const { pi, request, written } = await run("code-legacy", "read,ls,exec,wait");
  expect(request.tools.toSorted()).toEqual(["exec", "ls", "wait"]);
  expect(written).toEqual(["free"]);
  expect(request.results).toEqual(["Added free", "GUARD"]);
  expect(request.text).toContain("tools.exec_command.\n");
  expect(request.text).toContain("[fake-codex code-legacy]");
  expect(request.headers["x-fake-codex-instance"]).toBe("1");
  expect(JSON.parse(await pi.command("/fake-codex"))).toMatchObject({
    resets: 1,
    sockets: 1,
    live: [1],
    provider: 1,
    relationships: [{ parentThreadId: "p", cacheAffinityId: "c" }],
  });
});

test("native code mode hides callable tools and runs them through Pi", async () => {
  const { request, written } = await run("code-native", "read,ls,exec,wait,apply_patch");
  expect(request.tools.toSorted()).toEqual(["exec", "wait"]);
  expect(written).toEqual(["free", "guarded"]);
});

test("native code mode is off without wait", async () => {
  const { request, written } = await run("code-native", "read,exec");
  expect(request.tools).toEqual(["read"]);
  expect(written).toEqual([]);
});
