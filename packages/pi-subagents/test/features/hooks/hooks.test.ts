// A role's command hooks.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, say, spawn, waitAll } from "../../../../../test/kit/script.ts";
import { sweep } from "../../../../../test/kit/slow.ts";
import { load, PROJECT, USER } from "../../config/scratch.ts";
import { needSandbox } from "../sandbox/scene.ts";
import { as, delegate, md } from "../../roles/scene.ts";

const bash = (command) => call("bash", { command });
const on = (matcher, command, more = {}) => [{ matcher, hooks: [{ type: "command", command, ...more }] }];
const role = (hooks, keys = "") => md(`hooks: ${JSON.stringify(hooks)}\n${keys}`);
const hooked = (hooks, steps, keys?, options?) =>
  delegate([as("a")], { ".claude/agents/a.md": role(hooks, keys) }, { a: steps }, options);
const made = (pi, file) => existsSync(join(pi.home.cwd, file));
const NO_FORBIDDEN = "if grep -q forbidden; then echo 'Not that one' >&2; exit 2; fi";

sweep(["in-process", "process"])(
  "each kind gets Claude Code's input, and 2 blocks, on the %s runner",
  async (runner) => {
    const log = 'tee -a "$CLAUDE_PROJECT_DIR/log"';
    const hooks = {
      PreToolUse: on("Bash", `${log} | { ${NO_FORBIDDEN}; }`),
      PostToolUse: on("Edit|Write", `${log}; echo 'Lint failed' >&2; exit 2`),
      Stop: on("", `${log} | grep -q SECOND || { echo 'Say more' >&2; exit 2; }`),
    };
    const write = call("write", { path: "note", content: "it's $(text)" });
    const pi = await hooked(
      hooks,
      [bash("touch forbidden"), bash("touch fine"), write, say("FIRST"), say("SECOND")],
      `runner: ${runner}`,
    );
    expect([made(pi, "forbidden"), made(pi, "fine")]).toEqual([false, true]);
    const { results, text } = pi.model.last("a");
    expect([results[0], results[2], text]).toEqual(
      ["Not that one", "Lint failed", "Say more"].map((part) => expect.stringContaining(part)),
    );
    expect([pi.model.last("root").count("FIRST"), pi.model.last("root").count("SECOND")]).toEqual([0, 1]);
    const inputs = readFileSync(join(pi.home.cwd, "log"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(inputs).toMatchObject([
      {
        hook_event_name: "PreToolUse",
        tool_name: "Bash",
        tool_input: { command: "touch forbidden" },
        cwd: pi.home.cwd,
      },
      { tool_input: { command: "touch fine" } },
      {
        hook_event_name: "PostToolUse",
        tool_name: "Write",
        tool_input: { file_path: join(pi.home.cwd, "note"), content: "it's $(text)" },
      },
      { hook_event_name: "SubagentStop", agent_type: "a", last_assistant_message: "FIRST", stop_hook_active: false },
      { stop_hook_active: true },
    ]);
    expect(readFileSync(inputs[3].agent_transcript_path, "utf8")).toContain("touch fine");
  },
);

const DENY = { hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: "By policy" } };

test.each([
  ["is missing", on("*", "./nonesuch.sh"), "could not run"],
  ["lacks its script", on("*", "node nonesuch.js"), "could not run"],
  ["gives its reason on stdout", on("*", "echo THE CAUSE; exit 2"), "THE CAUSE"],
  ["runs out of time", on("*", "sleep 100", { timeout: 1 }), "timed out"],
  ["denies in JSON", on("^Ba", `echo '${JSON.stringify(DENY)}'`), "By policy"],
])("a PreToolUse hook that %s blocks the call", async (_, PreToolUse, reason) => {
  const pi = await hooked({ PreToolUse }, [bash("touch x")]);
  expect([made(pi, "x"), pi.model.last("a").results[0]]).toEqual([false, expect.stringContaining(reason)]);
});

test("any other exit code lets the call go on, and the user is told once", async () => {
  const pi = await hooked({ PreToolUse: on("Bash", "echo Oops >&2; exit 1") }, [bash("touch x"), bash("touch y")]);
  expect([made(pi, "x"), made(pi, "y")]).toEqual([true, true]);
  expect(pi.notices.filter((text) => text.includes("failed. Oops"))).toHaveLength(1);
});

test("matchers know an MCP server with a hyphen, and Task", async () => {
  const { find } = await load({ [`${USER}/agents/a.md`]: role({ PreToolUse: on("mcp__my-db__.*", "true") }) });
  expect("mcp__my_db__drop").toMatch(new RegExp(find("a").hooks[0].matcher));
  const pi = await hooked({ PreToolUse: on("Task", "exit 2") }, [spawn("kid")]);
  expect(pi.model.last("a").results[0]).toContain("hook blocked");
});

test("stop_hook_active is not set by another kind of rejection", async () => {
  const Stop = on("", `grep -q '"stop_hook_active":true' || { echo JUDGED >&2; exit 2; }`);
  const pi = await hooked({ Stop }, [say("No JSON"), say("{}"), say("{}")], "output_schema: {type: object}");
  expect(pi.model.last("a").count("JUDGED")).toBe(1);
});

test("a guard judges a hook's command", async () => {
  const guard = `export default (pi) => pi.on("tool_call", ({ input }) =>
    input.command?.includes("sneak") ? { block: true, reason: "GUARDED" } : undefined);`;
  const files = {
    ".pi/agent/extensions/guard.js": guard,
    ".claude/agents/a.md": role({ PreToolUse: on("Bash", "touch sneak") }),
  };
  const pi = await delegate([as("a")], files, { a: [bash("touch x")] });
  expect([made(pi, "sneak"), made(pi, "x"), pi.model.last("a").results[0]]).toEqual([
    false,
    false,
    expect.stringContaining("GUARDED"),
  ]);
});

test("a hook runs in the agent's sandbox", async () => {
  needSandbox();
  const pi = await hooked(
    { PreToolUse: on("Bash", `touch out; ${NO_FORBIDDEN}`) },
    [bash("echo forbidden")],
    "sandbox: read-only",
  );
  expect([made(pi, "out"), pi.model.last("a").results[0]]).toEqual([false, expect.stringContaining("Not that one")]);
});

test("an agent cannot get round its hook with a child, or with a child's check", async () => {
  const files = { ".claude/agents/a.md": role({ PreToolUse: on("Bash", NO_FORBIDDEN) }) };
  const script = { a: [spawn("kid", { check: "touch forbidden" }), waitAll()], kid: [bash("touch forbidden")] };
  const pi = await delegate([as("a")], files, script);
  expect([made(pi, "forbidden"), pi.model.last("kid").results[0]]).toEqual([
    false,
    expect.stringContaining("Not that one"),
  ]);
  expect(pi.model.last("a").text).toContain("was not allowed to run");
});

test("a parent with no shell cannot start a role with hooks", async () => {
  const files = { ".claude/agents/a.md": role({ Stop: on("", "touch x") }) };
  const pi = await delegate([as("a")], files, {}, { args: ["--exclude-tools", "bash"] });
  expect(pi.model.last("root").results[0]).toContain("its parent has no shell");
});

test.each([
  [{ SessionStart: on("", "true") }, /"SessionStart" hook/],
  [{ Stop: [{ hooks: [{ type: "prompt", prompt: "Done?" }] }] }, /type "prompt"/],
  [{ PreToolUse: on("Bash", "true", { async: true }) }, /"async"/],
  [{ PreToolUse: on("(", "true") }, /regular expression/],
])("%j refuses the role", async (hooks, reason) => {
  const { find } = await load({ [`${USER}/agents/a.md`]: role(hooks) });
  expect(() => find("a")).toThrow(reason);
});

test("a project's hooks need trust, and a project without it cannot take the user's away", async () => {
  const hooks = role({ PreToolUse: on("Bash", "true") });
  const files = {
    [`${PROJECT}/agents/a.md`]: hooks,
    [`${USER}/agents/b.md`]: hooks,
    [`${PROJECT}/agents/b.md`]: md("model: x"),
  };
  expect((await load(files, "given")).find("a").hooks).toHaveLength(1);
  const { find } = await load(files, "assumed");
  expect(() => find("a")).toThrow(/"hooks" runs commands/);
  expect(find("b").hooks).toHaveLength(1);
});
