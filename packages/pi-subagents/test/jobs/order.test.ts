// The calls of one reply take effect in their order, though Pi runs them side by side.
import { expect, test } from "vitest";
import { call, say, together, waitAll } from "../../../../test/kit/script.ts";
import { bash, close, finish, followUp, inRepository, isolated, put, read, turn } from "./workshop.ts";

const look = call("read", { path: "f.txt" });

test("an agent that is spawned after an apply has its changes", async () => {
  const pi = await inRepository({ a: [put("f.txt", "BY A")], b: [look] }, { "f.txt": "old" });
  await finish(pi, isolated("a"));
  await finish(pi, together(close("a", "apply"), isolated("b")));
  expect(pi.model.last("b").results).toEqual(["BY A"]);
});

test("a follow-up after an apply lets it land, and goes on from there", async () => {
  const pi = await inRepository({ a: [put("f.txt", "FIRST"), say("Done."), look] }, { "f.txt": "old" });
  await finish(pi, isolated("a"));
  await turn(pi, together(close("a", "apply"), followUp("a")), waitAll());
  expect([read(pi, "f.txt"), pi.model.last("a").results.at(-1)]).toEqual(["FIRST", "FIRST"]);
});

test("two applies and a command in one reply take effect in their order", async () => {
  const slow = { check: "test ! -e later || sleep 0.3" };
  const pi = await inRepository({ a: [put("f.txt", "BY A")], b: [put("f.txt", "BY B")] }, { "f.txt": "old" });
  await finish(pi, together(isolated("a", slow), isolated("b")));
  await turn(pi, put("later", ""), together(close("a", "apply"), close("b", "apply"), bash("cat f.txt")));
  expect(pi.model.last("root").results.slice(-2)).toEqual([expect.stringContaining("conflict"), "BY A"]);
});
