// `/agents run` as scripts and CI use it.
import { describe, expect, onTestFinished, test } from "vitest";
import { Pi } from "../../../test/kit/pi.ts";
import { runPi, setScene, startPi } from "../../../test/kit/scenario.ts";
import { call, fail, say, spawn, together, wait, waitAll } from "../../../test/kit/script.ts";
import { describeSweep } from "../../../test/kit/slow.ts";
import { complete } from "../src/commands/dispatch.ts";
import { readRunLine } from "../src/commands/run.ts";
import { close, inRepository, put, read } from "./jobs/workshop.ts";

const GATE = { "agents/gate.md": "---\noutput_schema: {type: object, required: [ok]}\n---\nJudge." };

async function headless(scene, args, stdin = "") {
  const pi = new Pi(scene.model, scene.home, { args });
  onTestFinished(() => pi.kill());
  pi.process.stdin.end(stdin);
  await pi.until(() => pi.exit);
  return pi;
}

describe("the line", () => {
  test.each([
    ["worker --model haiku --worktree Fix it", { model: "haiku", isolation: "worktree" }],
    ["--model=haiku worker\n--worktree\nFix it", { model: "haiku", isolation: "worktree" }],
    [String.raw`worker --check "grep -q \"a b\" \d" Fix it`, { check: String.raw`grep -q "a b" \d` }],
    [`worker --check='npm test -- --run "x"' Fix it`, { check: 'npm test -- --run "x"' }],
    ["worker --budget $2 --budget '500k tokens' Fix it", { budget: { cost: 2, tokens: 500_000 } }],
    ["worker --budget 20 turns --budget=1.5minutes Fix it", { budget: { turns: 20, minutes: 1.5 } }],
    ["Code Fixer --worktree Fix it", { agent_type: "code fixer", isolation: "worktree" }],
    ["worker -- --json is broken", { message: "--json is broken" }],
    ["-- worker --json is broken", { message: "--json is broken" }],
    ["worker Fix --json -- and --model x", { message: "Fix --json -- and --model x" }],
    ["worker - one\n- two", { message: "- one\n- two" }],
    ["worker --- a/file", { message: "--- a/file" }],
    ["worker -1 is returned", { message: "-1 is returned" }],
  ])("%j is read", (line, args) => {
    expect(readRunLine(line, ["worker", "code fixer"])).toEqual({
      args: { agent_type: "worker", message: "Fix it", ...args },
      isJson: false,
    });
  });

  test.each([
    ["worker --modle x Fix", 'no flag "--modle". It takes --model <model>, --worktree'],
    ["-m x worker Fix", 'no flag "-m"'],
    ["worker --model", "--model needs a value"],
    ["worker --model= Fix", "--model needs a value"],
    ["worker --model --json Fix", "--model needs a value"],
    ['worker --check "" Fix', "--check needs a value"],
    ['worker --check "npm test Fix', "needs a closing quote"],
    ["worker --worktree=false Fix", "--worktree takes no value"],
    ["--check a worker --check b Fix", "--check is given twice"],
    ["worker --budget 1 --budget 9 Fix", "limits cost twice"],
    ["worker --budget 0 Fix", "is not a limit"],
    ["worker --budget 500k Fix", "is not a limit"],
  ])("%j is refused with the cause", (line, cause) => {
    expect(() => readRunLine(line, ["worker"])).toThrow(cause);
  });

  test("flags complete before the task, and not in it", () => {
    const values = (typed) => complete(typed, { user: () => ({ roleNames: () => [] }) })?.map(({ value }) => value);
    expect(values("run --w")).toEqual(["run --worktree "]);
    expect(values('run Worker --check "A b" --m')).toEqual([
      'run Worker --check "A b" --model ',
      'run Worker --check "A b" --machine ',
    ]);
    expect(["run worker Fix --m", "run worker --json"].map(values)).toEqual([undefined, undefined]);
  });
});

test("the flags choose the model, a worktree and a check, and are not part of the task", async () => {
  const models = [{}, { id: "cheap" }];
  const pi = await inRepository({ worker: [put("a.txt", "new\n"), say("FIXED")] }, { "a.txt": "old\n" }, { models });
  const line = `/agents run worker --model cheap --worktree --check "grep -q new a.txt" --json Fix it`;
  const result = JSON.parse((await headless(pi, ["--print", line])).stdout);
  expect(result).toMatchObject({ answer: "FIXED", changes: "kept", changed_files: ["a.txt"], check_passed: true });
  expect(pi.model.last("worker").body.model).toBe("cheap");
  expect(pi.model.last("worker").text).toContain("Payload:\nFix it\n");
  expect(read(pi, "a.txt")).toBe("old\n");
});

test("flags hold with a UI too, where an unknown one and --json start nothing", async () => {
  const pi = await startPi({}, { models: [{}, { id: "cheap" }] });
  expect(await pi.command("/agents run worker --fast Fix it")).toContain('no flag "--fast"');
  expect(await pi.command("/agents run worker --json Fix it")).toContain("--json is for pi -p");
  expect(await pi.command("/agents run worker --model cheap Fix it")).toBe("Started /root/worker.");
  expect((await pi.request("worker")).body.model).toBe("cheap");
});

describeSweep(["print", "json"] as const)("with --json in %s mode", (mode) => {
  test("stdout is the result of run_agent and nothing else", async () => {
    const value = { ok: true, why: "a\tb\u202e\x9b" };
    const script = { gate: say(`\`\`\`json\n${JSON.stringify(value)}\n\`\`\``) };
    const pi = await runPi(mode, script, { prompt: "/agents run gate --json Judge", agentFiles: GATE });
    expect(JSON.parse(pi.stdout)).toEqual({
      task_name: "/root/gate",
      status: "completed",
      answer: expect.any(String),
      value,
      changed_files: [],
      usage: expect.objectContaining({ cost: expect.any(Number) }),
    });
    expect(pi.stdout).toMatch(/^[ -~]+\n$/);
    expect([pi.exit.code, pi.model.requests("root")]).toEqual([0, []]);
  });

  test("a refusal is an object too, and fails", async () => {
    const pi = await runPi(mode, {}, { prompt: "/agents run worker --fast --json Fix it" });
    const answer = expect.stringContaining('no flag "--fast"');
    expect(JSON.parse(pi.stdout)).toEqual({ status: "refused", code: "invalid_argument", answer });
    expect([pi.exit.code, pi.stderr, pi.model.all]).toEqual([1, answer, []]);
  });
});

test("an agent that its budget pauses gives its object, and fails", async () => {
  const script = { worker: { ...call("ls"), usage: { input: 1_000_000, output: 0 } } };
  const pi = await runPi("print", script, { prompt: "/agents run --json --budget 0.5 worker Look" });
  expect([JSON.parse(pi.stdout).status, pi.exit.code]).toEqual(["paused", 1]);
});

test("an agent that asks root is not left waiting under --json", async () => {
  const script = { worker: [call("send_message", { target: "/root", message: "WHICH?" }), wait(), say("ALONE")] };
  const pi = await runPi("print", script, { prompt: "/agents run worker --json Fix it" });
  expect(JSON.parse(pi.stdout)).toMatchObject({ status: "completed", answer: "ALONE", messages: ["WHICH?"] });
});

test("a continued session's last reply stays out of the JSON, and piped text holds no flags", async () => {
  const first = await runPi("print", { root: say("EARLIER") });
  const pi = await headless(first, ["--continue", "--print", "/agents run reviewer --json"], "--model gone\n");
  expect(JSON.parse(pi.stdout).answer).toBe("DONE reviewer");
  expect(pi.model.last("reviewer").text).toContain("Payload:\n--model gone");
});

test("a long answer arrives whole, and the session can be exported afterwards", async () => {
  const answer = "é long ".repeat(100_000).trim();
  const first = await runPi("json", { reviewer: say(answer) }, { prompt: "/agents run reviewer --json Review" });
  expect(JSON.parse(first.stdout).answer === answer).toBe(true);
  const second = await headless(first, ["--continue", "--print", "/agents export agents.html"]);
  expect([second.exit.code, second.stdout]).toEqual([0, expect.stringContaining("Exported 1 agent")]);
  expect(read(first, "agents.html")).toContain("characters left out");
});

test("a task that only mentions --json leaves Pi's event stream on stdout", async () => {
  const pi = await headless(await setScene({}), ["--mode", "json", "/agents run explorer Explain --json here"]);
  expect(JSON.parse(pi.stdout.split("\n")[0]).type).toBe("session");
  expect(pi.stderr).toBe("DONE explorer\n");
});

test("with no UI, stderr has a line for each agent that did not complete, though root answers", async () => {
  const root = [together(spawn("good"), spawn("bad"), spawn("worse")), waitAll(), close("good"), say("ALL IS WELL")];
  const pi = await runPi("print", { root, bad: fail(400, "BROKEN"), worse: fail(400, "RUINED") });
  expect([pi.stdout, pi.exit.code]).toEqual(["ALL IS WELL\n", 0]);
  expect(pi.stderr.trimEnd().split("\n")).toEqual([
    expect.stringMatching(/^\/root\/bad did not complete \(errored\): .*BROKEN/),
    expect.stringMatching(/^\/root\/worse did not complete \(errored\): .*RUINED/),
  ]);
  expect((await headless(pi, ["--continue", "--print", "Again."])).stderr).toBe("");
});
