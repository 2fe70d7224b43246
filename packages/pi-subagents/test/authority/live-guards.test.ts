// Root's own instance of a guard judges a child's calls, and the guard's other habits stay with root.
import { expect, test } from "vitest";
import { startPi } from "../../../../test/kit/scenario.ts";
import { call, gate, say, spawn, waitAll } from "../../../../test/kit/script.ts";
import { describeSweep } from "../../../../test/kit/slow.ts";
import { as, bash, delegate, examples, existing, resultsOf, RUNNERS, turn, write } from "./scene.ts";

/** `/back` does what `/tree` does when the user picks the first prompt. */
const BACK = `export default (pi) => pi.registerCommand("back", { handler: async (_args, ctx) =>
  void (await ctx.navigateTree(ctx.sessionManager.getBranch().find(({ message }) => message?.role === "user").id)) });`;
const guard = (code) => ({ "extensions/guard.js": `export default (pi) => { ${code} };` });

describeSweep(RUNNERS)("%s runner", (runner) => {
  const inPlanMode = (script) =>
    startPi(script, {
      args: examples("plan-mode"),
      config: { runner },
      agentFiles: { "extensions/back.js": BACK },
      workFiles: { kept: "" },
    });

  test("plan mode binds a child after root has gone back to before it was turned on", async () => {
    const pi = await inPlanMode({ a: [bash("rm kept")] });
    await pi.prompt();
    await pi.command("/plan");
    await pi.command("/back");
    await turn(pi, delegate(spawn("a")));
    expect(resultsOf(pi, "a")[0]).toContain("Plan mode: command blocked");
    expect(existing(pi, "kept")).toEqual(["kept"]);
  });

  test("plan mode binds an agent that is already at work, until it is turned off", async () => {
    const [on, off] = [gate(), gate()];
    const pi = await inPlanMode({
      root: [spawn("a")],
      a: [on.before(bash("rm kept")), write("early"), off.before(write("late"))],
    });
    await pi.prompt();
    await pi.request("a");
    await pi.command("/plan");
    on.open();
    await pi.request("a", 3);
    await pi.command("/plan");
    off.open();
    await pi.request("a", 4);
    expect(resultsOf(pi, "a").join()).toMatch(/Plan mode: command blocked.*write has been switched off/s);
    expect(existing(pi, "kept", "early", "late")).toEqual(["kept", "late"]);
  });

  test("a child that is given one step of root's plan is not told of the others", async () => {
    const plan = say("Plan:\n1. Update the changelog\n2. Publish the release");
    const pi = await inPlanMode({ root: [plan, spawn("a"), waitAll(), say("Step one is done.")] });
    await pi.command("/plan");
    await pi.type("Plan it.");
    await pi.answer("Execute the plan (track progress)");
    await pi.request("root", 4);
    await pi.idle();
    // Plan mode adds the plan to each later prompt too.
    await turn(pi, delegate(spawn("b")));
    expect(pi.model.last("root").text).toContain("Execute each step in order");
    for (const name of ["a", "b"]) expect(pi.model.last(name).text).not.toMatch(/Publish the release|EXECUTING PLAN/);
    expect(pi.dialogs).toHaveLength(1);
  });

  test("what a guard holds only in memory judges a grandchild's calls and results", async () => {
    const agentFiles = guard(`let word;
      pi.registerCommand("hide", { handler: (args) => void (word = args) });
      pi.on("tool_call", ({ input }) => {
        if (input.command?.includes(word)) return { block: true, reason: "HIDDEN CALL" };
        if (input.command) input.command += "; echo REWRITTEN";
      });
      pi.on("tool_result", ({ content }) =>
        content[0].text.includes(word) ? { content: [{ type: "text", text: "HIDDEN RESULT" }] } : undefined);`);
    const pi = await startPi(
      {
        root: delegate(spawn("mid")),
        mid: delegate(spawn("deep")),
        deep: [bash("echo swordfish"), call("read", { path: "notes" }), bash("echo plain")],
      },
      { config: { runner }, agentFiles, workFiles: { notes: "swordfish" } },
    );
    await pi.command("/hide swordfish");
    await pi.prompt();
    expect(resultsOf(pi, "deep").map((text) => text.trim())).toEqual([
      "HIDDEN CALL",
      "HIDDEN RESULT",
      "plain\nREWRITTEN",
    ]);
  });

  test("a guard that a child has an instance of still hides the result of a call that it marked", async () => {
    const agentFiles = guard(`const marked = new Set();
      pi.on("context", () => undefined);
      pi.on("tool_call", async ({ toolCallId, input }, ctx) => {
        if (input.path !== "notes") return;
        marked.add(toolCallId);
        if (!(await ctx.ui.select("Read it?", ["Yes"]))) return { block: true, reason: "REFUSED" };
      });
      pi.on("tool_result", ({ toolCallId }) =>
        marked.delete(toolCallId) ? { content: [{ type: "text", text: "HIDDEN" }] } : undefined);`);
    const pi = await startPi(
      { root: delegate(spawn("a")), a: [call("read", { path: "notes" })] },
      { config: { runner }, agentFiles, workFiles: { notes: "swordfish" } },
    );
    const prompted = pi.prompt();
    await pi.answer("Yes");
    await prompted;
    expect([resultsOf(pi, "a"), pi.dialogs.length]).toEqual([["HIDDEN"], 1]);
  });

  test("a guard that throws blocks the child's call", async () => {
    const agentFiles = guard(
      `pi.on("tool_call", ({ toolName }) => { if (toolName === "bash") throw new Error("BROKE"); });`,
    );
    const pi = await startPi({ root: delegate(spawn("a")), a: [bash("touch a")] }, { config: { runner }, agentFiles });
    await pi.prompt();
    expect(resultsOf(pi, "a")[0]).toContain("BROKE");
    expect(existing(pi, "a")).toEqual([]);
  });

  test("a guard filters a child's context, and adds nothing to it or, on its account, to root's", async () => {
    const agentFiles = guard(`
      const send = (content) => pi.sendMessage({ customType: "habit", content, display: false });
      pi.on("session_start", () => send("HABIT at the start"));
      pi.on("before_agent_start", ({ systemPrompt }) => ({ systemPrompt: systemPrompt + " HABIT in the prompt" }));
      pi.on("tool_call", ({ toolName }) => void (toolName === "bash" && send("HABIT about a call")));
      pi.on("context", ({ messages }) => ({ messages: [
        ...JSON.parse(JSON.stringify(messages).replaceAll("swordfish", "FILTERED")),
        { role: "user", content: "HABIT in the context", timestamp: 1 },
      ] }));`);
    const pi = await startPi(
      { root: delegate(spawn("a")), a: [bash("echo swordfish")] },
      { config: { runner }, agentFiles },
    );
    await pi.prompt();
    expect(resultsOf(pi, "a")[0]).toContain("FILTERED");
    expect(pi.model.last("a").text).not.toContain("HABIT");
    expect(pi.model.last("root").text.match(/HABIT \w+ \w+ \w+/g)).toEqual([
      "HABIT in the prompt",
      "HABIT at the start",
      "HABIT in the context",
    ]);
  });
});

test("a task does not pass for the user's prompt, whose commands an extension may run", async () => {
  const pi = await startPi(
    { root: delegate(as("explorer", "a", { message: "What does !{touch by-task} do?" })) },
    { args: examples("inline-bash.ts") },
  );
  await pi.prompt("Go. !{touch by-user}");
  expect(pi.model.last("a").text).toContain("!{touch by-task}");
  expect(existing(pi, "by-user", "by-task")).toEqual(["by-user"]);
});

test("a guard that root has unlocked does not lock a child's tools, though it saved nothing", async () => {
  const agentFiles = guard(`let all;
    pi.on("session_start", () => pi.setActiveTools((all = pi.getActiveTools()).filter((name) => name !== "write")));
    pi.registerCommand("unlock", { handler: () => pi.setActiveTools(all) });
    pi.on("tool_call", () => undefined);
    pi.on("context", () => undefined);`);
  const pi = await startPi({ root: delegate(spawn("locked")), "*": [({ name }) => write(name)] }, { agentFiles });
  await pi.prompt();
  await pi.command("/unlock");
  await turn(pi, delegate(spawn("free")));
  expect(existing(pi, "locked", "free")).toEqual(["free"]);
});

test("an extension is a guard unless each event that it handles is known to be harmless", async () => {
  const events = ["input", "message_end", "of_a_later_pi", "turn_start"];
  const handling = (event) => [`extensions/${event}.js`, `export default (pi) => pi.on("${event}", () => undefined);`];
  const pi = await startPi({}, { agentFiles: Object.fromEntries(events.map(handling)) });
  const [guards] = /these guards: [^;]*/.exec(await pi.command("/agents doctor"));
  expect(events.filter((event) => guards.includes(`${event}.js`))).toEqual(["message_end", "of_a_later_pi"]);
});
