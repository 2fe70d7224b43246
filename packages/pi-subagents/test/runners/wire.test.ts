// What root accepts from a child's process.
import { expect, test, vi } from "vitest";
import { BRIDGE_METHODS, CHANNEL_METHODS, Peer } from "../../src/child/process/wire.ts";

const spend = { usage: { input: 1, output: 1, cache_read: 0, cache_write: 0, cost: 1 }, source: "turn", toolCalls: 0 };
const spent = { type: "spent", spend, provider: "p", model: "m" };
const call = (method, ...args) => ({ type: "call", method, args });

function rootSide() {
  const channel = { report: vi.fn(), record: vi.fn(), execute: vi.fn(), stop: vi.fn() };
  return { channel, peer: new Peer(channel, CHANNEL_METHODS, BRIDGE_METHODS, vi.fn()) };
}

test("a report that fits its schema is passed on", () => {
  const { channel, peer } = rootSide();
  peer.receive(call("report", spent));
  expect(channel.report.mock.calls).toEqual([[spent]]);
});

test.each([
  ["no frame", "hello"],
  ["a method that is not the channel's", call("stop")],
  [
    "a cost that is no number",
    call("report", { ...spent, spend: { ...spend, usage: { ...spend.usage, cost: null } } }),
  ],
  ["an entry with no id", call("record", { type: "message" })],
  ["a command that does not exist", call("execute", "setBudget", {})],
])("%s is refused", (_what, frame) => {
  const { channel, peer } = rootSide();
  expect(() => peer.receive(frame)).toThrow(/malformed|not a frame/);
  for (const method of Object.values(channel)) expect(method).not.toHaveBeenCalled();
});

test("a reply of the wrong shape is refused", () => {
  const { peer } = rootSide();
  void peer.ask("check", ["true"]);
  expect(() => peer.receive({ type: "reply", id: 1, value: { result: "fine" } })).toThrow(
    "reply to check is malformed",
  );
});
