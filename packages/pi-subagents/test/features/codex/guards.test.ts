// A guard binds a child as it binds root, whether each of them has Codex's tools or Pi's.
import { execFileSync } from "node:child_process";
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MODULES, SUBAGENTS } from "../../../../../test/kit/home.ts";
import { CODEX } from "../../../../../test/kit/packages.ts";
import { openPi, setScene, startPi } from "../../../../../test/kit/scenario.ts";
import { call, gate, spawn, together, waitAll } from "../../../../../test/kit/script.ts";
import { describeSweep } from "../../../../../test/kit/slow.ts";
import { inExec, patch, RUNNERS, withCodex } from "./scene.ts";
import { as, bash, delegate, existing, resultsOf, write } from "../../authority/scene.ts";

const HELPER = `import { registerCodeModeToolPreflight } from ${JSON.stringify(join(CODEX, "code-mode-preflight.js"))};`;

/** It has no handler of Pi's, and only memory says what it protects. `/second` registers one more guard. */
const PREFLIGHT_GUARD = `${HELPER}
export default (pi) => {
  let word = "secret";
  const protect = (wordOf) => registerCodeModeToolPreflight(pi, ({ toolName, input }) => {
    const text = toolName === "apply_patch" ? input.toString() : input.cmd;
    return text.includes(wordOf()) ? { block: true, reason: "PROTECTED" } : undefined;
  });
  protect(() => word);
  pi.registerCommand("protect", { handler: async (next) => void (word = next) });
  pi.registerCommand("second", { handler: async (other) => void protect(() => other) });
}`;

/** A guard of these tools alone. It blocks what names a secret, rewrites commands, and hides a token in results. */
const guardOf = (...tools) => `export default (pi) => {
  const watches = ({ toolName }) => ${JSON.stringify(tools)}.includes(toolName);
  pi.on("tool_call", (event) => {
    if (!watches(event)) return;
    if (JSON.stringify(event.input).includes("secret")) return { block: true, reason: "PROTECTED" };
    for (const key of ["cmd", "command"]) event.input[key] &&= event.input[key].replace("asked", "rewritten");
  });
  pi.on("tool_result", (event) =>
    watches(event) ? { content: [{ type: "text", text: event.content[0].text.replace("TOKEN", "hidden") }] } : { content: event.content });
}`;

const guarded = (profile, guard, { config = {}, ...options } = {}) =>
  withCodex(profile, {
    agentFiles: { "extensions/guard.ts": guard },
    config: { roles: { scribe: { tools: ["read", "edit", "write"] } }, ...config },
    workFiles: { "secret.env": "KEPT", note: "a TOKEN" },
    ...options,
  });
const secretOf = (pi) => readFileSync(join(pi.home.cwd, "secret.env"), "utf8");
const editSecret = call("edit", { path: "secret.env", edits: [{ oldText: "KEPT", newText: "LOST" }] });
const read = (path) => call("read", { path });
const PROTECTED = expect.stringContaining("PROTECTED");

describeSweep(RUNNERS)("on the %s runner", (runner) => {
  test("a preflight guard binds children as it is at each call, and goes on binding root", async () => {
    const changed = gate();
    const patchInExec = (file) => inExec("apply_patch", patch(file));
    const pi = await startPi(
      {
        root: [...delegate(spawn("coder"), as("scribe")), together(patchInExec("now"), patchInExec("late"))],
        coder: [patchInExec("secret"), changed.before(patchInExec("now")), patchInExec("late"), patchInExec("secret2")],
        scribe: [together(write("secret.env"), editSecret, read("secret.env"), write("free"))],
      },
      guarded("code-legacy", PREFLIGHT_GUARD, { config: { runner } }),
    );
    const prompted = pi.prompt();
    await Promise.all([pi.request("coder", 2), pi.request("scribe", 2)]);
    await pi.command("/protect now");
    await pi.command("/second late");
    changed.open();
    await prompted;
    expect(resultsOf(pi, "coder")).toEqual([PROTECTED, PROTECTED, PROTECTED, "Added secret2"]);
    expect(resultsOf(pi, "scribe").slice(0, 3)).toEqual([PROTECTED, PROTECTED, PROTECTED]);
    expect(resultsOf(pi, "root").slice(-2)).toEqual([PROTECTED, PROTECTED]);
    expect([existing(pi, "secret", "now", "late", "free"), secretOf(pi)]).toEqual([["free"], "KEPT"]);
  });

  test("a guard of Codex's tools binds a child that has Pi's", async () => {
    const pi = await startPi(
      {
        root: delegate(spawn("plain", { model: "plain" })),
        plain: [
          together(write("secret.env"), editSecret, bash("rm secret.env"), read("secret.env")),
          together(bash("touch asked"), write("free"), read("note")),
        ],
      },
      guarded("normal", guardOf("exec_command", "apply_patch"), { config: { runner } }),
    );
    await pi.prompt();
    expect(resultsOf(pi, "plain").slice(0, 4)).toEqual([PROTECTED, PROTECTED, PROTECTED, PROTECTED]);
    expect([existing(pi, "asked", "rewritten", "free"), secretOf(pi)]).toEqual([["rewritten", "free"], "KEPT"]);
    expect(resultsOf(pi, "plain").at(-1)).toBe("a hidden");
  });
});

test("a guard of patches sees the @ in the path that a child in a subfolder writes", async () => {
  const guard = guardOf("apply_patch").replace('"secret"', '"pkg/@types/"');
  const pi = await startPi(
    { root: delegate(spawn("plain", { model: "plain", cwd: "pkg" })), plain: [write("@types/a"), write("free")] },
    guarded("normal", guard, { workFiles: { "pkg/it": "" } }),
  );
  await pi.prompt();
  expect(existing(pi, "pkg/@types/a", "pkg/free")).toEqual(["pkg/free"]);
});

test.each([["apply_patch"], ["exec"]])("in code mode a guard of %s binds a role that may only edit", async (tool) => {
  const pi = await startPi(
    { root: delegate(as("scribe")), scribe: [together(write("secret.env"), write("free"))] },
    guarded("code-legacy", guardOf(tool)),
  );
  await pi.prompt();
  expect([existing(pi, "free"), secretOf(pi)]).toEqual([["free"], "KEPT"]);
});

test.each([
  ["normal", call],
  ["code-legacy", inExec],
])("once root has left the %s profile, a guard of Pi's tools binds a child that has Codex's", async (profile, use) => {
  const switched = gate();
  const twoFiles = { input: "*** Add File: first\n+x\n*** Delete File: secret.env" };
  const pi = await startPi(
    {
      root: delegate(spawn("kid")),
      kid: [
        switched.before(use("apply_patch", twoFiles)),
        use("exec_command", { cmd: "rm secret.env" }),
        use("exec_command", { cmd: "sh", tty: true }),
        use("write_stdin", { session_id: 1, chars: "rm secret.env" }),
        use("apply_patch", patch("free")),
      ],
    },
    guarded(profile, guardOf("bash", "write", "edit")),
  );
  const prompted = pi.prompt();
  await pi.request("kid");
  await pi.call("set_model", { provider: "test", modelId: "plain" });
  switched.open();
  await prompted;
  expect(resultsOf(pi, "kid")).toEqual([PROTECTED, PROTECTED, "Shell 1 is open.", PROTECTED, "Added free"]);
  expect([existing(pi, "first"), secretOf(pi)]).toEqual([[], "KEPT"]);
});

test("a guard that asks about every call asks once, and in root's terms", async () => {
  const asking = `${HELPER}
  export default (pi) => {
    const ask = async (ctx, title) => ((await ctx.ui.confirm(title, "")) ? undefined : { block: true, reason: "NO" });
    pi.on("tool_call", ({ toolName }, ctx) => (toolName.includes("agent") ? undefined : ask(ctx, "call " + toolName)));
    pi.on("context", () => undefined);
    registerCodeModeToolPreflight(pi, ({ toolName, extensionContext }) => ask(extensionContext, "nested " + toolName));
  }`;
  const pi = await startPi(
    {
      root: [spawn("coder"), waitAll(), as("scribe"), waitAll()],
      coder: [inExec("apply_patch", patch("patched"))],
      scribe: [write("written")],
    },
    guarded("code-legacy", asking),
  );
  const prompted = pi.prompt();
  for (const nth of [1, 2, 3, 4]) await pi.answer(true, nth);
  await prompted;
  expect(pi.dialogs.map(({ title }) => title)).toEqual(
    [/coder.*call exec/s, /coder.*nested apply_patch/s, /scribe.*call apply_patch/s, /scribe.*nested apply_patch/s].map(
      (title) => expect.stringMatching(title),
    ),
  );
  expect(existing(pi, "patched", "written")).toEqual(["patched", "written"]);
});

test("a guard of Pi's tools still binds a child that has them in a subfolder, under a root that has Codex's", async () => {
  const pi = await startPi(
    {
      root: delegate(spawn("plain", { model: "plain", cwd: "sub" })),
      plain: [together(write("secret"), write("free"))],
    },
    guarded("normal", guardOf("write"), { workFiles: { "sub/note": "" } }),
  );
  await pi.prompt();
  expect(existing(pi, "sub/secret", "sub/free")).toEqual(["sub/free"]);
});

test("a guard's change that the child's tool cannot follow blocks the call", async () => {
  const guard = `export default (pi) => pi.on("tool_call", ({ toolName, input }) => {
    if (toolName === "apply_patch") input.input = input.input.replace("asked", "elsewhere");
  })`;
  const pi = await startPi(
    { root: delegate(spawn("plain", { model: "plain" })), plain: [together(write("asked"), write("free"))] },
    guarded("normal", guard),
  );
  await pi.prompt();
  expect(resultsOf(pi, "plain")[0]).toContain("A guard wants this call changed");
  expect(existing(pi, "asked", "free")).toEqual(["free"]);
});

test("a preflight guard is not asked about a call that root could make outside exec", async () => {
  const pi = await startPi(
    { root: delegate(as("scribe")), scribe: [call("apply_patch", patch("secret"))] },
    guarded("normal", PREFLIGHT_GUARD),
  );
  await pi.prompt();
  expect(existing(pi, "secret")).toEqual(["secret"]);
});

test("a preflight guard that only a role loads binds its agent, which has Pi's tools", async () => {
  const scene = await setScene(
    { root: delegate(as("wary")), wary: [together(write("secret"), bash("touch secret"), write("free"))] },
    withCodex("code-legacy", {
      agentFiles: {
        "wary.ts": PREFLIGHT_GUARD,
        "agents/wary.md": "---\ndescription: Wary\nextensions: [~/.pi/agent/wary.ts]\n---\n",
      },
    }),
  );
  const pi = openPi(scene, {});
  await pi.prompt();
  expect(resultsOf(pi, "wary").slice(0, 2)).toEqual([PROTECTED, PROTECTED]);
  expect(existing(pi, "secret", "free")).toEqual(["free"]);
});

test("the permission system's rule for a Codex tool binds a child that has Pi's, and an explorer still reads", async () => {
  const pi = await startPi(
    {
      root: delegate(spawn("plain", { model: "plain" }), as("explorer")),
      plain: [together(write("written"), bash("touch ran"))],
      explorer: [read("note")],
    },
    withCodex("normal", {
      packages: [SUBAGENTS, CODEX, realpathSync(join(MODULES, "@gotgenes/pi-permission-system"))],
      agentFiles: {
        "extensions/pi-permission-system/config.json": { permission: { "*": "allow", apply_patch: "ask" } },
      },
      workFiles: { note: "NOTE" },
    }),
  );
  const prompted = pi.prompt();
  expect((await pi.answer("No")).title).toContain("apply_patch");
  await prompted;
  expect([existing(pi, "written", "ran"), resultsOf(pi, "explorer")]).toEqual([["ran"], ["NOTE"]]);
});

test("a script in a worktree cannot patch its parent's checkout, or run a command there", async () => {
  const scene = await setScene(
    { root: delegate(spawn("kid", { isolation: "worktree" })) },
    guarded("code-legacy", PREFLIGHT_GUARD),
  );
  const { cwd, env } = scene.home;
  for (const line of ["init -q", "add .", "-c user.name=t -c user.email=t@example.com commit -m first"])
    execFileSync("git", line.split(" "), { cwd, env });
  scene.model.script.kid = [
    inExec("apply_patch", patch(join(cwd, "patched"))),
    inExec("exec_command", { command: "touch ran", cwd }),
  ];
  const pi = openPi(scene, {});
  await pi.prompt();
  expect(resultsOf(pi, "kid")).toEqual(Array(2).fill(expect.stringContaining("is in your parent's checkout")));
  expect(existing(pi, "patched", "ran")).toEqual([]);
});
