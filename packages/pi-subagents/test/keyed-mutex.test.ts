import { expect, test } from "vitest";
import { KeyedMutex } from "../src/base/waiting.ts";

test("a job that is aborted while it waits gives up at once, never runs, and lets nobody jump the queue", async () => {
  const [locks, stop, log] = [new KeyedMutex(), new AbortController(), []];
  const { promise: held, resolve: release } = Promise.withResolvers();
  const first = locks.run("key", () => held.then(() => log.push("first")));
  const second = locks.run("key", async () => log.push("second"), stop.signal);
  stop.abort(new Error("Stopped."));
  await expect(second).rejects.toThrow("Stopped.");
  const third = locks.run("key", async () => log.push("third"));
  release();
  await Promise.all([first, third]);
  expect(log).toEqual(["first", "third"]);
});
