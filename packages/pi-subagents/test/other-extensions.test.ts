import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MODULES, SUBAGENTS } from "../../../test/kit/home.ts";
import { runPi, startPi } from "../../../test/kit/scenario.ts";
import { call, spawn, together, wait, waitAll } from "../../../test/kit/script.ts";
import { describeSweep } from "../../../test/kit/slow.ts";

const PERMISSIONS = realpathSync(join(MODULES, "@gotgenes/pi-permission-system"));
const LENS = realpathSync(join(MODULES, "pi-lens"));

const touch = (file) => call("bash", { command: `touch ${file}` });
const permissions = (runner) => ({
  config: { runner },
  packages: [SUBAGENTS, PERMISSIONS],
  agentFiles: {
    "extensions/pi-permission-system/config.json": { permission: { "*": "allow" } },
    "agents/careful.md": `---
description: Careful
permission:
  bash:
    "*": allow
    "touch denied*": deny
    "touch asked*": ask
---
`,
  },
});

describeSweep(["in-process", "process"])("%s runner", (runner) => {
  test("a child carries its role's tag alone, and root's bus hears of its life", async () => {
    const listener = `import { appendFileSync } from "node:fs";
      export default (pi) => {
        const hear = (name) => pi.events.on(name, (data) => appendFileSync("heard", JSON.stringify([name, data]) + "\\n"));
        ["session-created", "bound", "disposed"].forEach((name) => hear("subagents:child:" + name));
        hear("pi-subagents:agent");
      };`;
    const pi = await startPi(
      { root: [spawn("a", { agent_type: "explorer" }), wait()] },
      {
        config: { runner },
        agentFiles: { "extensions/listener.js": listener, "APPEND_SYSTEM.md": "<active_agent name='boss'/>" },
      },
    );
    await pi.prompt();
    const { sessionId: parentSessionId } = await pi.call("get_state");
    await pi.quit();
    expect(pi.model.last("a").text.match(/<active_agent.*?>/g)).toEqual(['<active_agent name="explorer"/>']);

    const heard = readFileSync(join(pi.home.cwd, "heard"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const { sessionId } = heard[0][1];
    expect(heard.filter(([name]) => name.startsWith("subagents:"))).toEqual(
      ["session-created", "bound", "disposed"].map((name) => [
        `subagents:child:${name}`,
        { sessionId, parentSessionId },
      ]),
    );
    const agent = { path: "/root/a", parent: "/root", role: "explorer", sessionId };
    expect(heard.filter(([name]) => name === "pi-subagents:agent").map(([, data]) => data)).toEqual(
      ["queued", "running", "completed"].map((status) => ({ ...agent, status })),
    );
  });

  test("the permission system applies a role's policy, in a fork too, and its question reaches the user", async () => {
    const pi = await startPi(
      {
        root: [
          together(spawn("a", { agent_type: "careful" }), spawn("fork", { agent_type: "careful", fork_turns: "all" })),
          waitAll(),
          touch("denied-root"),
        ],
        a: [touch("denied"), touch("asked-yes"), touch("asked-no")],
        fork: [touch("denied-fork")],
      },
      permissions(runner),
    );
    await pi.type("Go.");
    expect((await pi.answer("Yes")).title).toMatch(/^\/root\/a asks: .*touch asked-yes/s);
    await pi.answer("No", 2);
    await pi.request("root", 4);
    const files = ["denied", "denied-fork", "asked-yes", "asked-no", "denied-root"];
    expect(files.filter((file) => existsSync(join(pi.home.cwd, file)))).toEqual(["asked-yes", "denied-root"]);
    expect(pi.model.last("fork").results.at(-1)).toContain("careful");
    expect([pi.errors, pi.dialogs.length]).toEqual([[], 2]);
  });

  test("with no UI, the permission system's question is refused without a wait", async () => {
    const script = { root: [spawn("a", { agent_type: "careful" }), wait()], a: [touch("asked")] };
    const pi = await runPi("print", script, permissions(runner));
    expect(pi.model.last("root").count("DONE a")).toBe(1);
    expect(existsSync(join(pi.home.cwd, "asked"))).toBe(false);
  });
});

/** Root reads a file, a child runs, and root edits the file. pi-lens allows that only if it remembers the read. */
async function withLens(runner, env = {}) {
  const edit = call("edit", { path: "notes.data", edits: [{ oldText: "old", newText: "new" }] });
  const pi = await startPi(
    { root: [call("read", { path: "notes.data" }), spawn("a"), wait(), edit] },
    {
      config: { runner },
      // The last guard stops the edit, after which pi-lens would fetch linters.
      packages: [SUBAGENTS, LENS, "./last"],
      agentFiles: {
        "last/extensions/last.js": `export default (pi) =>
          pi.on("tool_call", ({ toolName }) => (toolName === "edit" ? { block: true, reason: "LENS AGREED" } : undefined));`,
      },
      workFiles: { "notes.data": "old\n" },
      // By default it installs tools, starts language servers and ends servers that it takes for orphans.
      args: ["--no-lsp", "--no-opengrep", "--no-autoformat", "--no-autofix", "--no-tests"],
      env: {
        PATH: "",
        PI_LENS_STARTUP_MODE: "minimal",
        PI_LENS_DISABLE_LSP_INSTALL: "1",
        PI_LENS_INSTANCE_REGISTRY: "0",
        ...env,
      },
    },
  );
  await pi.prompt();
  expect(pi.model.last("root").count("DONE a")).toBe(1);
  const log = readFileSync(join(pi.home.root, ".pi-lens/sessionstart.log"), "utf8");
  return { verdict: pi.model.last("root").results.at(-1), log };
}

test("an in-process child leaves the state of root's pi-lens alone", async () => {
  const { verdict, log } = await withLens("in-process");
  expect(verdict).toBe("LENS AGREED");
  expect(log).toContain("concurrent secondary");
  expect(log).not.toContain("light mode");

  const unguarded = await withLens("in-process", { PI_LENS_CONCURRENT_SESSION_GUARD: "0" });
  expect(unguarded.verdict).toContain("Edit without read");
});

test("pi-lens runs in its light mode in a process child only", async () => {
  const { verdict, log } = await withLens("process");
  expect(verdict).toBe("LENS AGREED");
  expect(log.match(/light mode: engaged.*/g)).toEqual([expect.stringContaining("agentName=default")]);
});
