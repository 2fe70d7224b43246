// What it is like to be a child, or to have children, beside the conversion package.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SUBAGENTS } from "../../../../../test/kit/home.ts";
import { CODEX } from "../../../../../test/kit/packages.ts";
import { needOwnProcess, openPi, setScene, startPi } from "../../../../../test/kit/scenario.ts";
import { call, gate, say, spawn, together, waitAll } from "../../../../../test/kit/script.ts";
import { describeSweep } from "../../../../../test/kit/slow.ts";
import { inExec, nested, patch, RUNNERS, withCodex } from "./scene.ts";
import { as, delegate, READING, resultsOf, STOCK, toolsOf, turn } from "../../authority/scene.ts";

const CODEX_NAMES = /\b(?:exec|exec_command|write_stdin|apply_patch|view_image|web__run|image_gen__imagegen)\b/g;
const promptOf = (pi, agent) =>
  pi.model
    .last(agent)
    .messages.filter(({ role }) => role === "system")
    .map(({ text }) => text)
    .join("\n");
const namedTo = (pi, agent) => [...new Set<string>(promptOf(pi, agent).match(CODEX_NAMES))].toSorted();

describeSweep(RUNNERS)("on the %s runner", (runner) => {
  test("a child's start and end cut neither root's reply nor a sibling's", async () => {
    needOwnProcess();
    const held = gate();
    const [rootAsked, slowAsked] = [Promise.withResolvers(), Promise.withResolvers()];
    const hold = (asked, reply) => () => (asked.resolve(), held.before(reply)());
    const pi = await startPi(
      {
        root: [together(spawn("slow"), spawn("parent")), hold(rootAsked, waitAll())],
        slow: [hold(slowAsked, say("SLOW ANSWER"))],
        parent: [() => Promise.all([rootAsked.promise, slowAsked.promise]).then(() => spawn("late")), waitAll()],
      },
      withCodex("normal", { config: { runner } }),
    );
    const prompted = pi.prompt();
    await pi.sees("parent", "DONE late");
    held.open();
    await prompted;
    expect(pi.model.all.filter(({ aborted }) => aborted).map(({ name }) => name)).toEqual([]);
    await pi.sees("root", "SLOW ANSWER");
    await pi.until(async () => JSON.parse(await pi.command("/fake-codex")).sockets === 1);
  });

  test("in normal mode a prompt names only the child's tools, and a role can leave the package out", async () => {
    const roles = { shell: { tools: ["bash"] }, bare: { extensions: false } };
    const pi = await startPi(
      { root: delegate(as("explorer"), as("shell"), as("bare")) },
      withCodex("normal", { config: { runner, roles } }),
    );
    await pi.prompt();
    expect(namedTo(pi, "root")).toEqual(["apply_patch", "exec_command"]);
    expect(namedTo(pi, "explorer")).toEqual([]);
    expect(namedTo(pi, "shell")).toEqual(["exec_command"]);
    expect([toolsOf(pi, "bare"), namedTo(pi, "bare")]).toEqual([STOCK, []]);
    expect(pi.model.last("bare").headers).toHaveProperty("x-fake-codex-instance");
  });

  test("in code mode a child can call what its prompt names, and its patches are listed", async () => {
    const script = `await ${nested("apply_patch", patch("made.txt"))}; throw new Error("LATER FAILURE")`;
    const search = inExec("web__run", { query: "q" });
    const pi = await startPi(
      {
        root: delegate(spawn("full"), as("shell"), as("explorer")),
        full: [call("exec", { code: script }), search],
        shell: [search],
      },
      withCodex("code-legacy", { config: { runner, roles: { shell: { tools: ["bash"] } } } }),
    );
    await pi.prompt();
    expect(resultsOf(pi, "full")).toEqual(["LATER FAILURE", "The fixture is offline."]);
    expect(pi.model.last("root").text).toContain("Changed files: made.txt");
    expect(namedTo(pi, "full")).toEqual(namedTo(pi, "root"));
    expect(resultsOf(pi, "shell")).toEqual(["web__run is not one of this agent's tools."]);
    expect(namedTo(pi, "shell")).toEqual(["exec", "exec_command", "write_stdin"]);
    expect(namedTo(pi, "explorer")).toEqual([]);
  });

  test.each([
    ["normal", call],
    ["code-legacy", inExec],
  ])("in the %s profile a follow-up is told once that its shell has ended", async (profile, use) => {
    const pi = await startPi(
      { root: delegate(spawn("kid")), kid: [use("exec_command", { cmd: "sh", tty: true })] },
      withCodex(profile, { config: { runner } }),
    );
    const told = () => pi.model.last("kid").count("No shell session");
    await pi.prompt();
    expect(told()).toBe(0);
    for (const message of ["Use your shell.", "And again."]) {
      await turn(pi, [call("followup_task", { target: "kid", message }), waitAll()]);
      expect([pi.model.last("kid").count(message), told()]).toEqual([1, 1]);
    }
  });
});

test("a role with no shell keeps a tool that it names and that code mode moves inside exec", async () => {
  const pi = await startPi(
    { root: delegate(as("searcher")) },
    withCodex("code-legacy", { config: { roles: { searcher: { tools: ["read", "web_run"] } } } }),
  );
  await pi.prompt();
  expect(toolsOf(pi, "searcher")).toEqual(["read", "web_run"]);
});

test("with the package in the extensions folder an explorer keeps read, and a worker gets Codex's tools", async () => {
  const scene = await setScene(
    { root: delegate(as("explorer"), spawn("worker")) },
    withCodex("normal", { packages: [SUBAGENTS] }),
  );
  cpSync(CODEX, join(scene.home.agentDir, "extensions/codex"), { recursive: true });
  const pi = openPi(scene, {});
  await pi.prompt();
  expect([toolsOf(pi, "explorer"), namedTo(pi, "explorer")]).toEqual([[...READING, "view_image"], []]);
  expect(toolsOf(pi, "worker")).toEqual(toolsOf(pi, "root"));
});

test("a trusted project's settings for the package hold in a child, without a reset in root's process", async () => {
  needOwnProcess();
  const pi = await startPi(
    { root: delegate(spawn("kid")) },
    withCodex("normal", {
      workFiles: { ".pi/pi-codex-conversion.json": { profile: "code-legacy" } },
      args: ["--approve"],
    }),
  );
  await pi.prompt();
  expect(toolsOf(pi, "kid")).toEqual(["exec", "wait"]);
  expect(JSON.parse(await pi.command("/fake-codex")).resets).toBe(1);
});
