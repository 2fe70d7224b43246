// The workflows that come with the package, on a repository.
import { expect, test } from "vitest";
import { call, fail, say, spawn } from "../../../../../test/kit/script.ts";
import { write } from "../worktrees/repository.ts";
import { decide, finish, followUp, inRepository, put, read } from "../../jobs/workshop.ts";
import { children, outcome, saved } from "./scene.ts";

const json = (value) => say(JSON.stringify(value));
const start = (agent_type, message, more = {}) => spawn("w", { agent_type, message, ...more });
const finding = (where, problem) => ({ where, problem, fix: "Mend it." });

test("review checks each finding with a fresh agent, and ranks those that hold", async () => {
  const verify = ({ text }) =>
    json({ holds: !text.includes("FALSE"), severity: text.includes("GRAVE") ? "high" : "low", why: "" });
  const pi = await inRepository(
    {
      correctness: [
        call("git", { args: ["diff"] }),
        json({ findings: [finding("x:1", "SLIGHT"), finding("x:2", "FALSE")] }),
      ],
      security: json({ findings: [finding("x:3", "GRAVE"), finding("x:1", "SLIGHT")] }),
      tests: fail(400, "No"),
      "*": verify,
    },
    { x: "old\n" },
    {},
    (top) => write(top, { x: "new\n" }),
  );
  const text = await finish(pi, start("review", ""));
  expect(pi.model.last("correctness").results[0]).toContain("+new");
  expect(text).toMatch(
    /1\. \[high\] x:3: GRAVE.*\n2\. \[low\] x:1: SLIGHT \(Fix: Mend it\.\)\n\nDisproved and left out: 1\.\n\nNot reviewed.*tests/,
  );
  expect(children(pi).filter(({ name }) => name.startsWith("verify"))).toHaveLength(3);
});

test("root hears that the user started a review with no arguments, and of no task", async () => {
  const pi = await inRepository({ "*": json({ findings: [] }) }, { x: "old\n" });
  expect(await outcome(pi, "/review", "review")).toContain("The user started /root/review.");
});

const REJECT = json({ approved: false, problems: ["TOO PLAIN"] });

test("implement checks, has a fresh reviewer read task and diff, fixes, and applies", async () => {
  const pi = await inRepository(
    {
      worker: [say("NOTHING YET"), put("x", "good\n"), say("ONE"), put("x", "good!\n"), say("TWO")],
      reviewer: REJECT,
      reviewer_2: json({ approved: true, problems: [] }),
    },
    { x: "old\n" },
  );
  const text = await finish(pi, start("implement", "MAKE IT GOOD", { check: "grep -q good x" }));
  expect([text, read(pi, "x")]).toEqual([expect.stringContaining("Reviewed and applied: x"), "good!\n"]);
  expect(pi.model.last("worker").text).toMatch(/check \(grep -q good x\) failed[^]*TOO PLAIN/);
  expect(pi.model.last("reviewer_2").text).toMatch(/MAKE IT GOOD[^]*-old\n\+good!/);
});

test.each([
  ["fails", fail(400, "No"), "The reviewer did not finish", 1],
  ["never approves", REJECT, "After 2 rounds of fixes", 3],
])("implement applies nothing when the reviewer %s", async (_, reviewer, cause, reviews) => {
  const pi = await inRepository({ worker: [put("x", "new\n")], "*": reviewer }, { x: "old\n" });
  expect([await finish(pi, start("implement", "Go")), read(pi, "x")]).toEqual([
    expect.stringContaining(cause),
    "old\n",
  ]);
  expect(children(pi).filter(({ name }) => name.startsWith("reviewer"))).toHaveLength(reviews);
  await decide(pi, "worker", "apply");
  expect(read(pi, "x")).toBe("new\n");
});

test("implement goes on after its worker has failed, under the check of the workflow that started it", async () => {
  const pi = await inRepository(
    {
      worker: [fail(400, "No"), put("x", "bad\n"), say("ONE"), put("x", "good\n")],
      reviewer: json({ approved: true, problems: [] }),
    },
    { x: "old\n" },
    { agentFiles: saved({ outer: `return workflow("implement", args);` }) },
  );
  expect(await finish(pi, start("outer", "Go", { check: "grep -q good x" }))).toContain("The worker did not finish");
  expect([await finish(pi, followUp("w", "Continue.")), read(pi, "x")]).toEqual([
    expect.stringContaining("Reviewed and applied"),
    "good\n",
  ]);
});

test("best-of drops what fails its check, judges the rest blind, and offers the winner with the costs", async () => {
  const pi = await inRepository(
    {
      attempt_1: [put("x", "good, the winner\n")],
      attempt_2: [put("x", "good enough\n")],
      attempt_3: [put("x", "bad\n")],
      judge: ({ text }) => json({ entry: text.indexOf("the winner") < text.indexOf("Entry 2") ? 1 : 2, why: "BEST" }),
    },
    { x: "old\n" },
    { models: [{}, { id: "alpha" }, { id: "beta" }] },
  );
  const args = { task: "Go", check: "grep -q good x", models: ["alpha", "beta"], attempts: 3 };
  const text = await finish(pi, start("best-of", JSON.stringify(args)));
  expect(text).toMatch(
    /winner is \/root\/w\/attempt_1.*BEST\n.*alpha, \$0\.0\d*[1-9]\d*: won\n.*beta, .*: lost\n.*alpha, .*: dropped \(errored\)/,
  );
  expect(pi.model.last("judge").messages.at(-1).text).not.toMatch(/alpha|beta|attempt_|\+bad/);
  expect(read(pi, "x")).toBe("old\n");
  await decide(pi, "attempt_1", "apply");
  expect(read(pi, "x")).toBe("good, the winner\n");
});
