// A guard's path rules are written for root's folder, and hold for an agent that works in another.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MODULES, SUBAGENTS } from "../../../../test/kit/home.ts";
import { startPi } from "../../../../test/kit/scenario.ts";
import { call, spawn } from "../../../../test/kit/script.ts";
import { describeSweep } from "../../../../test/kit/slow.ts";
import { mapFiles } from "../../src/child/root-view.ts";
import { inRepository, isolated } from "../jobs/workshop.ts";
import { as, bash, delegate, existing, resultsOf, RUNNERS, write } from "./scene.ts";

const FILES = { "vault/key": "HUSH", "app/open": "PLAIN", "app/test/one": "" };
const read = (path) => call("read", { path });

/** Matches by the text of a command, and by where a path leads from root's folder. */
const BY_PATH = `import { resolve } from "node:path";
  export default (pi) => pi.on("tool_call", ({ input: { path, command } }) =>
    (path ? resolve(path).startsWith(resolve("vault")) : command?.includes("vault/"))
      ? { block: true, reason: "not permitted" } : undefined);`;

const permissions = (permission) => ({
  packages: [SUBAGENTS, join(MODULES, "@gotgenes/pi-permission-system")],
  agentFiles: { "extensions/pi-permission-system/config.json": { permission: { "*": "allow", ...permission } } },
});
const GUARDS = {
  "a guard that matches paths": { agentFiles: { "extensions/by-path.js": BY_PATH } },
  "the permission system": permissions({ path: { "*": "allow", "vault*": "deny" }, external_directory: "deny" }),
};
const verdicts = (pi, agent) =>
  resultsOf(pi, agent).map((text) => (/not permitted|denied/i.test(text) ? "blocked" : text.trim()));

describeSweep(RUNNERS)("%s runner", (runner) => {
  describe.each(Object.entries(GUARDS))("%s", (_name, options) => {
    const start = (script) => inRepository(script, FILES, { ...options, config: { runner } });

    test("binds an agent that starts in a subfolder", async () => {
      const pi = await start({
        root: delegate(spawn("inside", { cwd: "vault" }), spawn("beside", { cwd: "app" })),
        inside: [read("key"), write("new"), bash("cat key"), bash("echo x > new"), bash("touch new")],
        beside: [read("../vault/key"), read("open"), bash("cat open")],
      });
      await pi.prompt();
      expect(verdicts(pi, "inside")).toEqual(Array(5).fill("blocked"));
      expect(verdicts(pi, "beside")).toEqual(["blocked", "PLAIN", "PLAIN"]);
      expect(existing(pi, "vault/new")).toEqual([]);
    });

    test("binds an agent in a worktree, also by its absolute paths and through a link that only it has", async () => {
      const inCopy = (path) => (request) => read(join(request.results[0].trim(), path));
      const pi = await start({
        root: delegate(isolated("apart"), isolated("inside", { cwd: "vault" })),
        apart: [
          bash("pwd"),
          bash("ln -s $(echo vau)lt alias"),
          read("vault/key"),
          inCopy("vault/key"),
          read("alias/key"),
          bash("cat alias/key"),
          inCopy("app/open"),
        ],
        inside: [read("key"), bash("cat key")],
      });
      await pi.prompt();
      expect(verdicts(pi, "apart").slice(2)).toEqual([...Array(4).fill("blocked"), "PLAIN"]);
      expect(verdicts(pi, "inside")).toEqual(["blocked", "blocked"]);
    });
  });
});

test("a guard that only a role loads binds that role's child in a subfolder", async () => {
  const pi = await startPi(
    {
      root: delegate(as("fenced")),
      fenced: delegate(spawn("inside", { cwd: "vault" })),
      inside: [read("key"), bash("cat key"), read("../app/open")],
    },
    {
      config: { roles: { fenced: { extensions: ["./fence.js"] } } },
      agentFiles: { "fence.js": BY_PATH },
      workFiles: FILES,
    },
  );
  await pi.prompt();
  expect(verdicts(pi, "inside")).toEqual(["blocked", "blocked", "PLAIN"]);
});

test("a search with no path is judged as one of the agent's folder", async () => {
  const pi = await startPi(
    { root: delegate(as("explorer", "a", { cwd: "vault" })), a: [call("ls")] },
    { ...GUARDS["a guard that matches paths"], workFiles: FILES },
  );
  await pi.prompt();
  expect(verdicts(pi, "a")).toEqual(["blocked"]);
});

test("the user is asked once about a command in a subfolder, and a yes lifts no rule on its files", async () => {
  const ask = `export default (pi) => pi.on("tool_call", async ({ input: { command } }, ctx) =>
    command && (command.includes("vault/") || !(await ctx.ui.confirm("Run it?", command)))
      ? { block: true, reason: "not permitted" } : undefined);`;
  const pi = await startPi(
    {
      root: [...delegate(spawn("a", { cwd: "app" })), ...delegate(spawn("b", { cwd: "vault" }))],
      a: [bash("cat open")],
      b: [bash("cat key")],
    },
    { agentFiles: { "extensions/ask.js": ask }, workFiles: FILES },
  );
  const done = pi.prompt();
  await pi.answer(true);
  await pi.answer(true, 2);
  await done;
  expect(pi.dialogs.map(({ message }) => message)).toEqual(["cat open", "cat key"]);
  expect([verdicts(pi, "a"), verdicts(pi, "b")]).toEqual([["PLAIN"], ["blocked"]]);
});

test("a yes about one spelling does not answer another question about the other", async () => {
  const ask = `export default (pi) => pi.on("tool_call", async ({ input: { command } }, ctx) =>
    command && !(await ctx.ui.confirm(command.includes("vault/") ? "Open the vault?" : "Run it?", command))
      ? { block: true, reason: "not permitted" } : undefined);`;
  const pi = await startPi(
    { root: delegate(spawn("a", { cwd: "vault" })), a: [bash("cat key")] },
    { agentFiles: { "extensions/ask.js": ask }, workFiles: FILES },
  );
  const done = pi.prompt();
  await pi.answer(true);
  expect(await pi.answer(false, 2)).toMatchObject({ title: "/root/a asks: Open the vault?" });
  await done;
  expect(verdicts(pi, "a")).toEqual(["blocked"]);
});

test("no agent starts in git's own folder", async () => {
  const spawns = [
    spawn("a", { cwd: ".git" }),
    isolated("b", { cwd: "app/../.git/hooks" }),
    spawn("c", { cwd: "app/.git" }),
  ];
  const pi = await inRepository({ root: spawns }, FILES, {}, (top) => {
    for (const folder of [".git/hooks", "app/.git"]) mkdirSync(join(top, folder), { recursive: true });
  });
  await pi.prompt();
  expect(resultsOf(pi, "root")).toEqual(Array(3).fill(expect.stringContaining("git's own")));
});

test.each([
  ["cat key missing", "cat in/key missing"],
  ["npm test && npm run test; rm -r test", "npm test && npm run test; rm -r in/test"],
  ["git add test", "git add in/test"],
  ["true && test -f 'key'", "true && test -f 'in/key'"],
  ["echo done >log 2>&1", "echo done >in/log 2>&1"],
  ["cp -r key copy | wc *.txt", "cp -r in/key in/copy | wc in/*.txt"],
  ["sort --output=key /etc/key", "sort --output=in/key /etc/key"],
])("the files in %s", (command, spelled) => {
  const exists = (word) => ["key", "test"].includes(word);
  expect(mapFiles(command, exists, (word) => `in/${word}`)).toBe(spelled);
});

// Pi 1.10 drops a path's leading `@`, and 1.11 keeps it. Each test holds for both.
describeSweep(RUNNERS)("on the %s runner, Pi says what a path means", (runner) => {
  async function inPackage(denied, steps, workFiles = {}) {
    const guard = BY_PATH.replace('resolve("vault")', `resolve(${JSON.stringify(denied)})`);
    const pi = await startPi(
      { root: delegate(spawn("a", { cwd: "pkg" })), a: steps },
      { config: { runner }, agentFiles: { "extensions/by-path.js": guard }, workFiles: { "pkg/it": "", ...workFiles } },
    );
    await pi.prompt();
    return pi;
  }

  test.each(["pkg/@types", "pkg/types"])("a write to @types/ does not get past a guard of %s", async (denied) => {
    const pi = await inPackage(denied, [write("@types/b.d.ts")]);
    const written = existing(pi, "pkg/@types/b.d.ts", "pkg/types/b.d.ts");
    expect(written).not.toContain(`${denied}/b.d.ts`);
    expect(verdicts(pi, "a")[0] === "blocked").toBe(written.length === 0);
  });

  test("a command that names @types/ does not get past a guard", async () => {
    const guard = BY_PATH.replace('"vault/"', '"pkg/@types/"');
    const pi = await startPi(
      { root: delegate(spawn("a", { cwd: "pkg" })), a: [bash("cat @types/key"), bash("echo x > @types/new")] },
      { config: { runner }, agentFiles: { "extensions/by-path.js": guard }, workFiles: { "pkg/@types/key": "HUSH" } },
    );
    await pi.prompt();
    expect(verdicts(pi, "a")).toEqual(["blocked", "blocked"]);
  });

  test("a result names the files that were changed, however the calls spelled them", async () => {
    const edit = call("edit", { path: "my\u00A0notes", edits: [{ oldText: "old", newText: "new" }] });
    const pi = await inPackage("vault", [write("@types/b.d.ts"), edit], { "pkg/my notes": "old" });
    const [written] = existing(pi, "pkg/@types/b.d.ts", "pkg/types/b.d.ts");
    expect(pi.model.last("root").text).toContain(`Changed files: ${written}, pkg/my notes`);
  });

  test("another kind of space does not get past a guard", async () => {
    const steps = [
      read("my\u00A0vault/key"),
      call("edit", { path: "my\u3000vault/key", edits: [{ oldText: "H", newText: "" }] }),
    ];
    const pi = await inPackage("pkg/my vault", steps, { "pkg/my vault/key": "HUSH" });
    expect(verdicts(pi, "a")).toEqual(["blocked", "blocked"]);
  });
});
