// Two Pis on one session.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { needOwnProcess, openPi, startPi } from "../../../../../test/kit/scenario.ts";
import { gate, hang, say, spawn } from "../../../../../test/kit/script.ts";
import { SLOW } from "../../../../../test/kit/slow.ts";
import { diskOf } from "../../durability/scene.ts";
import { expectWholeBill, print } from "./scene.ts";

const FOUND = { text: "FOUND", usage: { input: 100_000, output: 0 } };

beforeEach(() => needOwnProcess());

async function timesFound(pi) {
  await pi.prompt("Well?");
  return pi.model.last("root").count("FOUND");
}

/** Two Pis, of which the first has an agent that answers when `finish` is called. */
async function twoPis() {
  const answer = gate();
  const first = await startPi({ root: [spawn("a")], a: [answer.before(FOUND)] });
  await first.prompt();
  await first.request("a");
  const second = openPi(first);
  await second.call("get_state");
  async function finish() {
    answer.open();
    await first.sees("root", "FOUND");
    await first.idle();
  }
  return { first, second, finish, disk: await diskOf(first) };
}

test("a result that a script's Pi has read reaches the Pi that was open meanwhile, once, with its spend", async () => {
  const answer = gate();
  const dead = await startPi({ root: [spawn("a")], a: [hang(), answer.before(FOUND)] });
  await dead.prompt();
  await dead.request("a");
  const disk = await diskOf(dead);
  await dead.kill();
  const script = print(dead, "--continue", "/agents resume all");
  await dead.request("a", 2);
  const idle = openPi(dead);
  await idle.call("get_state");
  answer.open();
  await script;
  expect([await timesFound(idle), await timesFound(idle)]).toEqual([1, 1]);
  await expectWholeBill(idle, disk);
  await idle.quit();
  const reopened = openPi(dead);
  expect(await timesFound(reopened)).toBe(1);
  await expectWholeBill(reopened, disk);
});

test("the Pi that only looks shows the result's status as it comes, and each Pi has it once", async () => {
  const { first, second, finish, disk } = await twoPis();
  expect([await timesFound(second), await second.command("/agents")]).toEqual([0, expect.stringMatching(/a +running/)]);
  await finish();
  expect(await second.command("/agents")).toMatch(/a +completed +\$0\.10/);
  for (const pi of [second, first, second, first]) expect(await timesFound(pi)).toBe(1);
  await first.kill();
  expect(await timesFound(second)).toBe(1);
  await expectWholeBill(second, disk);
});

test("when both die and the one without the result wrote last, reopening has the result once", SLOW, async () => {
  const { first, second, finish, disk } = await twoPis();
  await finish();
  await second.call("set_session_name", { name: "last word" });
  await second.kill();
  await first.kill();
  const reopened = openPi(first);
  expect([await timesFound(reopened), await timesFound(reopened)]).toEqual([1, 1]);
  await expectWholeBill(reopened, disk);
});

test("the Pi that only looks leaves the journal to a Pi that the user opens in place of the first", SLOW, async () => {
  const { first, second } = await twoPis();
  await first.quit();
  const third = openPi(first);
  expect(await third.command("/agents resume all")).toContain("Continued /root/a");
  expect(await second.command("/agents")).toContain(`another Pi (process ${third.process.pid})`);
});

test("after a crash and a change of host name, the user can take over, and a Pi that was not gone writes no more", async () => {
  const answer = gate();
  const first = await startPi({ root: [spawn("a")], a: [answer.before(say("STALE")), say("FOUND")] });
  await first.prompt();
  await first.request("a");
  const disk = await diskOf(first);
  const [lock] = disk.locks;
  renameSync(join(disk.folder, lock), join(disk.folder, lock.replace(/\w+\.lock$/, "00000000.lock")));

  const second = openPi(first);
  expect(await second.command("/agents")).toMatch(/another host name.*take over with \/agents resume all/);
  const [declined] = await Promise.all([second.command("/agents resume all"), second.answer(false)]);
  expect(declined).toContain("read only");
  await Promise.all([second.command("/agents resume all"), second.answer(true, 2)]);
  expect((await second.sees("root", "FOUND")).count("FOUND")).toBe(1);
  answer.open();
  await first.until(() => first.notices.some((text) => text.includes("another Pi has taken this session over")));
  expect(JSON.stringify(disk.events)).not.toContain("STALE");
});
