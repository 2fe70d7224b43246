import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { type Home, REPO, writeFiles } from "./kit/home.ts";
import { setScene } from "./kit/scenario.ts";
import { call, say } from "./kit/script.ts";
import { SLOW } from "./kit/slow.ts";

/** Runs what `npm start` runs once everything is installed, with a demo that only shows how it was called. */
async function start(home: Home, args: string[]) {
  const root = join(home.root, `checkout-${crypto.randomUUID()}`);
  cpSync(join(REPO, "scripts"), join(root, "scripts"), { recursive: true });
  for (const name of ["node_modules", "packages"]) symlinkSync(join(REPO, name), join(root, name), "junction");
  writeFiles(root, {
    "demo/run.ts": 'console.log(["demo", ...process.argv.slice(2)].join()); process.exitCode = 7;',
    "main.mjs": `import { start } from "./scripts/start.mjs";
      process.exitCode = await start(process.execPath, process.argv.slice(2), process.env);`,
  });
  const env = { ...home.env, INIT_CWD: home.cwd };
  const child = spawn(process.execPath, ["main.mjs", ...args], { cwd: root, env, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, code };
}

test("with a model, npm start runs Pi with both extensions in the user's folder", async () => {
  const { home, model } = await setScene(
    { root: [call("read", { path: "here.txt" }), ({ results }) => say(results[0]!)] },
    { packages: [], workFiles: { "here.txt": "HERE" } },
  );
  expect(await start(home, ["-p", "two words"])).toMatchObject({ stdout: "HERE\n", code: 0 });
  expect(model.last("root").text).toContain("two words");
  expect(model.last("root").tools).toEqual(expect.arrayContaining(["spawn_agent", "codex_conversion_metadata"]));
  expect(await start(home, ["--demo", "--more"])).toMatchObject({ stdout: "demo,--more\n", code: 7 });
});

test("with no model, npm start says so and runs the demo, unless the arguments need none", SLOW, async () => {
  const { home } = await setScene({}, { packages: [], agentFiles: { "models.json": { providers: {} } } });
  expect(await start(home, [])).toEqual({ stdout: "demo\n", stderr: expect.stringContaining("no model"), code: 7 });
  expect((await start(home, ["--version"])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  expect((await start(home, ["auth", "--help"])).stdout).toContain("pi auth login <provider>");
});
