import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needOwnProcess, openPi, startPi } from "../../../../test/kit/scenario.ts";
import { call, gate, say, spawn, together, wait, waitAll } from "../../../../test/kit/script.ts";
import { diskOf, rootCalls } from "./scene.ts";

const followUp = (target) => call("followup_task", { target, message: "More." });
const edit = (file, change) => writeFileSync(file, change(readFileSync(file, "utf8")));

test("a damaged, newer or absent journal is reported, and left as it is until it is mended", async () => {
  const pi = await startPi({ root: [spawn("a"), wait()] });
  await pi.prompt();
  const disk = await diskOf(pi);
  const whole = readFileSync(disk.journal, "utf8");
  const damages = [
    [whole.replace('"version":2', '"version":3'), /version 3, newer than 2. Update/],
    [whole.replace(/\n(.*)\n.{9}/, "\n$1\n\0\0\0"), /damaged at line 3/],
    [whole.replace('"status":"completed"', '"status":"done"'), /damaged at line \d/],
    [whole.replace(/\n.*/, ""), /damaged at line 2 \(There is no agent/],
    [whole.replace(/.*\n/, ""), /damaged at line 1/],
  ] as const;
  for (const [text, report] of damages) {
    await pi.call("new_session");
    writeFileSync(disk.journal, text);
    const from = pi.notices.length;
    await pi.call("switch_session", { sessionPath: disk.session });
    expect((await rootCalls(pi, spawn("b")))[0]).toMatch(report);
    expect(pi.notices.slice(from)).toEqual([expect.stringMatching(report)]);
    expect(readFileSync(disk.journal, "utf8")).toBe(text);
  }
  writeFileSync(disk.journal, whole);
  await rootCalls(pi, followUp("a"), wait());
  expect(pi.model.last("a").count("DONE a")).toBe(1);

  const copy = join(pi.home.root, "copy.jsonl");
  cpSync(disk.session, copy);
  await pi.call("switch_session", { sessionPath: copy });
  expect(pi.notices.at(-1)).toContain("earlier agents cannot be continued");

  await pi.call("switch_session", { sessionPath: disk.session });
  rmSync(disk.journal);
  expect((await rootCalls(pi, spawn("b")))[0]).toContain("removed or cut while in use");
  expect(pi.errors).toEqual([]);
});

test("an agent whose transcript is missing or damaged goes on with the rest, and everyone is told", async () => {
  const names = ["missing", "empty", "holed", "unreadable"];
  const first = await startPi({
    root: [together(...names.map((name) => spawn(name))), waitAll()],
    "*": [call("list_agents"), say("FIRST ANSWER")],
  });
  await first.prompt();
  const disk = await diskOf(first);
  await first.quit();
  rmSync(disk.transcript("/root/missing"));
  writeFileSync(disk.transcript("/root/empty"), "");
  edit(disk.transcript("/root/holed"), (text) => text.replace('"type":"toolCall"', "\0"));
  rmSync(disk.transcript("/root/unreadable"));
  mkdirSync(disk.transcript("/root/unreadable"));

  const pi = openPi(first);
  await rootCalls(pi, ...names.map(followUp), waitAll());
  for (const name of names.slice(0, 3)) {
    expect(pi.notices.join()).toContain(`/root/${name} continues without part of its history`);
    expect(pi.model.last(name).text).toContain(`Your task began: More.`);
    expect(pi.model.last("root").count(`DONE ${name}`)).toBe(1);
  }
  const holed = pi.model.last("holed");
  expect([holed.count("Do the holed job."), holed.count("FIRST ANSWER"), holed.results]).toEqual([1, 1, []]);
  expect(pi.model.last("root").text).toMatch(/Status: errored.*EISDIR/);
  expect(pi.errors).toEqual([]);
});

test("on a full disk agents pause, new work is refused, and all goes on when there is room", async () => {
  needOwnProcess(1);
  const full = gate();
  const pi = await startPi(
    {
      root: [together(spawn("a"), spawn("b")), say("started")],
      a: [full.before(call("bash", { command: "echo STEP-$((0+1))" }))],
      b: [full.before(say("FOUND"))],
    },
    // The limit also sends a signal, which a full disk does not.
    { agentFiles: { "extensions/quiet.ts": `export default () => void process.on("SIGXFSZ", () => {});` } },
  );
  const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${pi.process.pid}`, `--fsize=${bytes}:`]);
  await pi.prompt();
  await Promise.all([pi.request("a"), pi.request("b")]);
  const disk = await diskOf(pi);
  const files = [disk.session, disk.journal, disk.transcript("/root/a"), disk.transcript("/root/b")];

  // Root's file is the largest, and the next write to it is torn.
  limitFiles(statSync(disk.session).size + 20);
  await pi.type("Too late.");
  await pi.idle();
  limitFiles(statSync(disk.journal).size + 20);
  full.open();
  await pi.until(async () => (await pi.command("/agents budget")).includes("Paused: /root/a"));
  expect(pi.notices.join()).toMatch(/cannot be written.*EFBIG/);
  expect(await pi.command("/agents resume all")).toContain("No new work starts");
  expect(pi.model.requests("a")).toHaveLength(1);

  limitFiles("unlimited");
  await pi.type("/agents resume all");
  await pi.sees("root", "DONE a");
  await pi.idle();
  await pi.quit();
  expect([pi.exit.code, pi.model.last("a").count("STEP-1")]).toEqual([0, 1]);
  for (const line of files.flatMap((file) => readFileSync(file, "utf8").trimEnd().split("\n"))) JSON.parse(line);

  const next = openPi(pi);
  await next.prompt();
  const last = next.model.last("root");
  expect([last.count("Go."), last.count("FOUND"), last.count("DONE a"), next.notices]).toEqual([2, 1, 1, []]);
});
