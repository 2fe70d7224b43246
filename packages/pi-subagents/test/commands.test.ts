import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Pi } from "../../../test/kit/pi.ts";
import { needProgram, SEARCH_PROGRAMS, writePrograms } from "../../../test/kit/programs.ts";
import { needOwnProcess, openPi, runPi, startPi } from "../../../test/kit/scenario.ts";
import { call, fail, gate, hang, say, spawn, together, waitAll } from "../../../test/kit/script.ts";
import { complete } from "../src/commands/dispatch.ts";
import { doctor } from "../src/commands/reports.ts";
import { checkup } from "../src/pi/doctor.ts";

const list = call("ls");
const restored = (pi) => pi.events.filter(({ method }) => method === "set_editor_text").map(({ text }) => text);

async function print(scene, ...args) {
  const pi = new Pi(scene.model, scene.home, { args: ["--continue", "--print", ...args] });
  onTestFinished(() => pi.kill());
  return pi;
}

test("the user stops, continues, starts and budgets agents with no root request", async () => {
  const pi = await startPi({
    root: [together(spawn("a", { message: "Red \x1b[31malert" }), spawn("b")), say("started")],
    "*": hang(),
    explorer: [{ ...list, usage: { input: 2_000_000, output: 0 } }, say("EXPLORED")],
  });
  await pi.prompt();
  await Promise.all([pi.request("a"), pi.request("b")]);
  expect(await pi.command("/agents")).toMatch(/^\/root\/a +running +\$0.00 +Red alert/);
  expect(await pi.command("/agents resume a")).toBe("a is already at work.");
  expect(await pi.command("/agents stop a")).toContain("Stopped /root/a.");
  expect(await pi.command("/agents stop all")).toContain("Stopped /root/b.");
  expect(await pi.command("/agents resume all")).toBe("Continued /root/a, /root/b.");
  await Promise.all([pi.request("a", 2), pi.request("b", 2)]);
  await pi.command("/agents stop all");

  expect(await pi.command("/agents budget $1")).toContain("of $1.00");
  expect(await pi.command("/agents run Explorer Look\naround")).toBe("Started /root/explorer.");
  expect((await pi.request("explorer")).text).toContain("Sender: user\nPayload:\nLook\naround");
  await pi.until(async () => (await pi.command("/agents budget")).includes("Paused: /root/explorer"));
  expect(await pi.command("/agents budget")).toContain("To raise it: /agents budget");
  expect(await pi.command("/agents resume explorer")).toContain("budget is spent");
  expect(await pi.command("/agents budget 2.5m tokens")).toMatch(/of \$1.00 .* of 2,500,000 tokens/);
  expect(await pi.command("/agents budget 500K tokens")).toContain("of 500,000 tokens");
  expect(await pi.command("/agents budget off")).toMatch(
    /\(no limit\).*\(no limit\)\. \S+ is estimated, .*\nPaused: .*resume all$/,
  );
  const stats = await pi.command("/agents stats");
  expect(stats).toMatch(/^explorer +paused +·*━+ +\d+s +\$2.00 +█{10}$/m);
  expect(pi.model.requests("explorer")).toHaveLength(1);
  await pi.command("/agents resume explorer");
  await pi.request("explorer", 2);

  for (const [line, error] of [
    ["constructor", "or with: stop <name|all>, resume"],
    ["stop", "/agents stop <name|all>"],
    ["stop explorre", "Nearest: /root/explorer"],
    ["run worker", "/agents run <role> <task>"],
    ["run wroker Go", "Roles: worker"],
    ["budget -5", "20m tokens"],
    ["budget 20m", "20m tokens"],
    ["stats a", "takes no arguments"],
    ["clean all", "/agents clean 30"],
  ]) {
    expect(await pi.command(`/agents ${line}`)).toContain(error);
    expect(pi.events.findLast(({ method }) => method === "notify").notifyType).toBe("error");
  }
  expect(pi.model.requests("root")).toHaveLength(2);
  expect(pi.errors).toEqual([]);
});

test("@name reaches agents while root is idle or busy, and everything else is Pi's", async () => {
  const [step, rootStep] = [gate(), gate()];
  const pi = await startPi({
    root: [together(spawn("a_ts"), spawn("x"), spawn("y")), say("started"), rootStep.before(say("done"))],
    a_ts: [step.before(list), say("FIRST"), say("SECOND")],
    x: [spawn("twin"), waitAll()],
    y: [spawn("twin"), waitAll()],
    twin: hang(),
  });
  await pi.prompt();
  await pi.request("twin", 2);
  await pi.request("a_ts");
  expect(await pi.command("@a_ts STEER")).toBe("Sent to /root/a_ts: STEER");
  expect(await pi.command("@x/twin RELATIVE")).toContain("Sent to /root/x/twin:");
  expect(await pi.command("@/root/y/twin FULL")).toContain("Sent to /root/y/twin:");
  expect(await pi.command("@twin WHICH")).toContain("Use a full path: /root/");
  expect(await pi.command("@a_ts")).toContain("@a_ts <text>");
  await pi.call("prompt", { message: "@a_ts LOOK", images: [{ type: "image", data: "AA==", mimeType: "image/png" }] });
  expect(pi.notices.at(-1)).toContain("text only");
  expect(restored(pi)).toEqual(["@twin WHICH", "@a_ts", "@a_ts LOOK"]);
  expect(pi.model.requests("root")).toHaveLength(2);

  await pi.type("@a.ts explain");
  const heard = await pi.request("root", 3);
  expect(heard.text).toContain("@a.ts explain");
  expect(heard.text).toContain("The user wrote directly to /root/a_ts: STEER");
  expect(heard.count("WHICH")).toBe(0);
  expect((await pi.command("@all EVERYONE")).match(/\/root[\w/]+/g)).toHaveLength(5);
  step.open();
  const steered = await pi.request("a_ts", 2);
  expect(["STEER", "EVERYONE", "explain", "LOOK"].map((word) => steered.count(word))).toEqual([1, 1, 0, 0]);
  await pi.until(async () => /a_ts +completed/.test(await pi.command("/agents")));
  expect(await pi.command("@a_ts MORE")).toBe("New task for /root/a_ts: MORE");
  await pi.sees("a_ts", "MORE");

  await pi.command("/agents stop all");
  expect(await pi.command("@all ANYONE")).toContain("No agent is at work");
  rootStep.open();
  await pi.idle();
  for (const text of ["@src/file.ts read", "@root hello", "@X shout", "@x/ folder"]) {
    await pi.type(text);
    await pi.sees("root", text);
  }
  expect(pi.errors).toEqual([]);
});

test("with no UI a command waits for the tree and prints its result", async () => {
  const first = await runPi(
    "print",
    {
      root: [spawn("slow", { budget: { turns: 1 } }), say("started"), say("PAUSED"), say("ROOT HEARD")],
      slow: [list, say("RESUMED"), say("AGAIN")],
      explorer: [list, say("FOUND \x1b[31mIT")],
      worker: fail(400, "BROKEN"),
    },
    { prompt: "Go." },
  );
  const outcome = async (input, ...args) => {
    const pi = await print(first, ...args);
    pi.process.stdin.end(input);
    await pi.until(() => pi.exit);
    return [pi.stdout, pi.exit.code];
  };
  expect(await outcome("", "/agents resume all")).toEqual(["RESUMED\nROOT HEARD\n", 0]);
  expect(await outcome("", "/agents run explorer Look")).toEqual(["FOUND IT\n", 0]);
  expect(await outcome("@slow Once more")).toEqual(["AGAIN\n", 0]);
  expect(await outcome("", "/agents run worker Try")).toEqual([expect.stringContaining("BROKEN"), 1]);

  const json = await runPi("json", {}, { prompt: "/agents run explorer Look" });
  expect(json.stderr).toContain("DONE explorer");
  expect(json.stdout).not.toContain("DONE explorer");
}, 60_000);

test("roles and doctor name each fault and its fix", async () => {
  const guard = "export default (pi) => pi.on('tool_call', () => {});";
  const pi = await startPi(
    {},
    {
      config: { extensions: { exclude: ["dropped", "typo"] } },
      agentFiles: {
        "agents/reader.md": "---\ndescription: Reads\ntools: read\nthinking: low\ntemperature: 1\n---\nRead.",
        "agents/lost.md": "---\ndescription: Lost\nmodel: test/gone\n---\nGo.",
        "extensions/kept.js": guard,
        "extensions/dropped.js": guard,
      },
    },
  );
  await Promise.all([pi.type("/agents stats"), pi.type("/agents history")]);
  expect(pi.notices.slice(-2).toSorted()).toEqual([
    expect.stringMatching(/^No agents yet/),
    expect.stringMatching(/^No session/),
  ]);
  expect(await pi.command("/agents roles reader")).toMatch(
    /^reader \(.*reader\.md\)\n {2}model: test\/scripted \(the parent's\), thinking low\n {2}tools: read\n {2}ignored: temperature/,
  );
  expect(await pi.command("/agents roles")).toMatch(/lost\.md\)\n {2}cannot run: The model "test\/gone"/);
  needProgram("git");
  writePrograms(join(pi.home.agentDir, "bin"), SEARCH_PROGRAMS);
  const report = await pi.command("/agents doctor");
  expect(report).toMatch(/✗ Roles.*\n +lost cannot run.*Fix: edit .*lost\.md/);
  expect(report).toMatch(/guards: \S*kept\.js;.*\n.*dropped\.js guards root but no child\. Fix.*\n.*"typo"\. Fix/);
  expect(report.match(/^✓ \w+/gm)).toEqual(
    "Pi Settings Tools Models Conversion Journal Detaching Sandbox Shell Git Search"
      .split(" ")
      .map((name) => `✓ ${name}`),
  );

  await pi.command("/agents run reader Read");
  expect(await openPi(pi).command("/agents doctor")).toMatch(/✗ Journal.*\n.*another Pi.*Quit that one/);
});

test("doctor says how to get the agent tools back in a session that has run without the extension", async () => {
  needOwnProcess();
  const reloader = 'export default (pi) => pi.registerCommand("again", { handler: (_, ctx) => ctx.reload() });';
  const first = await startPi({ root: () => say("OK") }, { agentFiles: { "extensions/again.js": reloader } });
  await first.prompt();
  await first.quit();
  const without = openPi(first, { args: ["--continue", "--no-extensions"] });
  await without.prompt();
  await without.quit();
  const pi = openPi(first);
  await pi.prompt();
  expect(pi.model.last("root").tools).not.toContain("spawn_agent");
  expect(await pi.command("/agents doctor")).toMatch(/✗ Tools: root lacks spawn_agent\n.*Fix: \/reload/);
  await pi.type("/again");
  await pi.prompt();
  expect(pi.model.last("root").tools).toContain("spawn_agent");
  expect(await pi.command("/agents doctor")).toContain("✓ Tools: root has spawn_agent");
});

test("doctor and completion work when the agents could not start", async () => {
  const broken = () => {
    throw new Error("NO TREE.");
  };
  needProgram("git");
  expect(doctor(await checkup(broken, []))).toMatch(/✓ Pi.*\n✗ Agents: could not start\n +NO TREE\. Fix.*\n✓ Git/);
  expect(complete("st", { user: broken }).map(({ value }) => value)).toEqual(["stop ", "stats"]);
  expect(complete("stop ", { user: broken })).toBeNull();
});

test("completion offers the arguments that would work, and leaves a finished word alone", () => {
  const agents = Object.entries({ a: "running", a_2: "running", "a/deep": "paused", done: "completed" }).map(
    ([name, status]) => ({
      path: `/root/${name}`,
      title: "Job",
      isAtWork: status === "running",
      canContinue: status === "paused",
    }),
  );
  const roles = [
    { name: "worker", description: "Edits", canRun: true },
    { name: "wrong", description: "", canRun: false },
  ];
  const connection = { user: () => ({ agents: () => agents, roleNames: () => roles }) };
  const values = (typed) => complete(typed, connection)?.map(({ value }) => value);
  expect(values("stop ")).toEqual(["stop a", "stop a_2", "stop all"]);
  expect(values("resume d")).toEqual(["resume a/deep"]);
  expect(values("run w")).toEqual(["run worker "]);
  expect(["stop a", "budget 5", "run worker fix", "stats"].map(values)).toEqual(Array(4).fill(undefined));
});
