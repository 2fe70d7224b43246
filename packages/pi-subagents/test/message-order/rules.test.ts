// Each rule of the mock providers refuses what it is there to refuse.
import { expect, test } from "vitest";
import * as rules from "./rules.ts";

const user = { role: "user", text: "Go." };
const reply = { role: "assistant", text: "Yes." };
const calls = (id, signatures = ["own"]) => ({ role: "assistant", ids: [id], signatures });
const result = (id) => ({ role: "tool", ids: [id] });

test.each([
  ["a call with no result", rules.callsAnswered, [user, calls("a"), user]],
  ["a result with no call", rules.callsAnswered, [user, reply, result("a")]],
  ["a reply first", rules.userAtBothEnds, [reply, user]],
  ["a reply last", rules.userAtBothEnds, [user, reply]],
  ["an empty reply", rules.noEmptyMessage, [user, { role: "assistant", text: " " }, user]],
  ["another model's thinking", rules.ownSignatures, [user, calls("a", ["other"]), result("a")]],
  ["a user message after a result", rules.noUserAfterTool, [user, calls("a"), result("a"), user]],
  ["two user messages", rules.rolesAlternate, [user, user]],
  ["a call after a reply", rules.noCallAfterReply, [user, reply, calls("a"), result("a")]],
  ["an unsigned call", rules.presentCallsSigned, [user, calls("a", []), result("a")]],
  ["reasoning alone", rules.noLoneReasoning, [user, { role: "assistant", signatures: ["own"] }, user]],
  ["an id used twice", rules.uniqueIds, [user, calls("a"), result("a"), calls("a"), result("a")]],
  ["an id of another form", rules.idsLike(/^\w$/), [user, calls("a:0"), result("a:0")]],
])("%s is refused", (_what, rule, turns) => {
  expect(rule(turns, "own")).toEqual(expect.any(String));
  expect(rule([user, calls("a"), result("a"), reply, user], "own")).toBe(false);
});
