// `/agents export`, and the places that say where a transcript is.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needProgram } from "../../../test/kit/programs.ts";
import { openPi, runPi, setScene, startPi } from "../../../test/kit/scenario.ts";
import { call, fail, hang, say, spawn, together, waitAll } from "../../../test/kit/script.ts";
import { startTui } from "../../../test/kit/tui.ts";
import { page } from "../src/export/page.ts";
import { restoreSession } from "./durability/restore.ts";
import { fakeKernel } from "./kernel/fakes.ts";
import {
  bash,
  decide,
  finish,
  followUp,
  inRepository,
  inStore,
  isolated,
  put,
  read,
  refs,
  stores,
  turn,
} from "./jobs/workshop.ts";
import { dropLeftover } from "./features/worktrees/operations.ts";
import { git } from "./features/worktrees/repository.ts";

const OUR_TAGS =
  "!doctype html head meta title style body main h1 h2 h3 p a b i bdi code div span section header table tr th td dl dt dd details summary";

const textOf = (html) =>
  html.replace(/<[^>]*>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));

/** The text of each agent's section, by its path below root. */
const sectionsOf = (html) =>
  Object.fromEntries(
    [...html.matchAll(/<section [^>]*id="\/root\/([^"]+)">(.*?)<\/section>/gs)].map(([, path, body]) => [
      path,
      textOf(body),
    ]),
  );

async function exported(pi, args = "") {
  const [, file] = /^Exported .* to (.*)$/m.exec(await pi.command(`/agents export ${args}`)) ?? [];
  return readFileSync(file, "utf8");
}

test("the page has the tree, costs, and each agent's tasks, transcript, answer and check", async () => {
  const pi = await startPi({
    lead: [spawn("aide", { fork_turns: "all" }), waitAll(), say("LED"), say("LED AGAIN")],
    aide: [bash("echo TOOL$((1+1))"), { text: "AIDED", usage: { input: 2_000_000, output: 0 } }],
    sloppy: say("Fine."),
    broken: fail(400, "BROKEN"),
  });
  const sloppy = spawn("sloppy", { check: "echo WRONG$((1+1)); false" });
  await finish(pi, together(spawn("lead", { check: "true" }), sloppy, spawn("broken")));
  await finish(pi, followUp("lead", "SECOND TASK"));
  const html = await exported(pi);
  const sections = sectionsOf(html);
  expect(sections.lead).toMatch(/TaskDo the lead job\.[^]*Task 2SECOND TASK[^]*AnswerLED AGAIN\nCheckpassed true/);
  expect(sections["lead/aide"]).toMatch(/\$2\.0\d\d TaskDo the aide job\.\nAnswerAIDED[^]*ResultTOOL2/);
  expect(sections.sloppy).toMatch(/Checkfailed echo[^]*WRONG2/);
  expect(sections.broken).toMatch(/errored[^]*Stopped.*BROKEN/);
  expect(html).toMatch(/--depth:1"><a href="#\/root\/lead\/aide">aide</);
  expect(html.match(/class="bar /g)).toHaveLength(4);
  expect(textOf(html)).toMatch(/test\/scripted4.*\$2\.0\d\d\n/);

  expect(Object.keys(sectionsOf(await exported(pi, "lead")))).toEqual(["lead", "lead/aide"]);
});

test("markup and control characters stay text in every field, and the page loads nothing", async () => {
  const odd = (field) => `<img src=x>${field}</div>"'&amp;\x1b[31m\x07\x9b\u202e\u2066\u200f`;
  const reply = { text: odd("REPLY"), reasoning: odd("THOUGHT"), ...put("<img>\u202e.txt", odd("CONTENT")) };
  const pi = await inRepository(
    { a: [reply, call(odd("TOOL"), { [odd("KEY")]: odd("VALUE") }), say(odd("ANSWER"))], b: fail(400, odd("CAUSE")) },
    { "a.txt": "a\n" },
    { models: [{ id: "<img>\u202e" }] },
  );
  const check = "true '<img src=x>CHECK</div>\u202e'";
  await finish(pi, together(isolated("a", { message: odd("TASK"), check }), spawn("b")));
  const html = await exported(pi);

  const tags = new Set([...html.matchAll(/<\/?([^\s>]*)/g)].map(([, name]) => name));
  expect([...tags].filter((name) => !OUR_TAGS.split(" ").includes(name))).toEqual([]);
  expect(html).not.toMatch(/[^\P{Cc}\t\n]|\p{Bidi_Control}/u);
  expect(html).not.toMatch(/href="[^#]|url\(|@import/);
  expect(html).toContain(`http-equiv="Content-Security-Policy" content="default-src 'none';`);
  const fields = ["TASK", "REPLY", "THOUGHT", "CONTENT", "TOOL", "KEY", "VALUE", "ANSWER", "CAUSE", "CHECK"];
  expect(fields.filter((field) => !textOf(html).includes(`<img src=x>${field}</div>`))).toEqual([]);
  expect(sectionsOf(html).a).toContain(`+<img src=x>CONTENT</div>"'&amp;‹U+0007›‹U+009B›‹U+202E›`);
});

test("a worktree's diff is there whatever became of it, for as long as the store has it", async () => {
  const names = ["kept", "applied", "discarded", "branched", "lost"];
  const script = Object.fromEntries(names.map((name) => [name, [put(`${name}.txt`, `BY ${name}\n`), say("Done.")]]));
  const pi = await inRepository(script, { "a.txt": "a\n" });
  git(pi.home.cwd, "config", "user.name", "User");
  git(pi.home.cwd, "config", "user.email", "user@example.com");
  await finish(pi, together(...names.map((name) => isolated(name, { check: "true" }))));
  for (const [name, changes] of Object.entries({
    applied: "apply",
    discarded: "discard",
    branched: "branch",
    lost: "discard",
  })) {
    await decide(pi, name, changes);
  }
  await dropLeftover({ store: stores(pi)[0], ref: refs(pi).find((ref) => ref.includes("/lost")) });
  const sections = sectionsOf(await exported(pi));
  expect(sections.kept).toMatch(/ChangesNot applied 1 file changed[^]*\+BY kept/);
  expect(sections.applied).toMatch(/Checkpassed true\nChangesApplied 1 file changed[^]*\+BY applied/);
  expect(sections.discarded).toMatch(/ChangesDiscarded[^]*\+BY discarded/);
  expect(sections.branched).toMatch(/ChangesOn the branch \S*branched[^]*\+BY branched/);
  expect(sections.lost).toContain("Git no longer has its diff of lost.txt.");
}, 120_000);

test("a session that another Pi has open is exported, and its refs stay as they are", async () => {
  const first = await inRepository({ a: [put("new.txt", "UNSAVED\n"), hang()] }, { "a.txt": "a\n" });
  await turn(first, isolated("a"));
  await first.request("a", 2);
  const tips = () => inStore(first, "for-each-ref", "refs/pi-subagents/");
  const before = tips();
  const html = await exported(openPi(first));
  expect(html).toContain("The session was read only");
  expect(sectionsOf(html).a).toMatch(/Do the a job[^]*write new\.txt/);
  expect(tips()).toBe(before);
  expect(sectionsOf(await exported(first)).a).toContain("+UNSAVED");
});

test("a session that the first release stored is exported", async () => {
  needProgram("git");
  const scene = await setScene({});
  restoreSession(scene.home);
  const sections = sectionsOf(await exported(openPi(scene)));
  expect(sections.reader).toContain("AnswerREADER-RESULT");
  expect(sections.patcher).toMatch(/Not applied[^]*diff --git a\/patch\.txt/);
});

test("a file is replaced only after a yes, and the default is always a new one outside the project", async () => {
  const pi = await startPi({}, { args: ["--no-session"], workFiles: { "my page.html": "MINE" } });
  expect(await pi.command("/agents export")).toContain("no agents to export");
  await finish(pi, spawn("a"));
  for (const [index, isYes] of [false, true].entries()) {
    const answer = pi.command('/agents export "my page.html"');
    await pi.answer(isYes, index + 1);
    expect(await answer).toContain(isYes ? "Exported 1 agent" : "nothing was written");
    expect(read(pi, "my page.html")).toContain(isYes ? "DONE a" : "MINE");
  }
  await exported(pi);
  await exported(pi);
  await exported(pi, "a out/a b.html");
  expect(await pi.command("/agents export a out")).toContain("is not a plain file");
  expect(await pi.command("/agents export report")).toMatch(/no agent "report".*must end in \.html/);
  expect(readdirSync(pi.home.cwd).toSorted()).toEqual(["my page.html", "out"]);
  expect(readdirSync(join(pi.home.agentDir, "subagent-exports"))).toEqual([
    expect.stringMatching(/^agents-.*\.html$/),
    expect.stringMatching(/^agents-.*\.html$/),
  ]);
});

test("with no UI, a file that exists is left alone and the command fails", async () => {
  const args = ["/agents run explorer Look"];
  const pi = await runPi("print", {}, { args, prompt: "/agents export a.html", workFiles: { "a.html": "MINE" } });
  expect([pi.exit.code, read(pi, "a.html")]).toEqual([1, "MINE"]);
  expect(pi.stderr).toContain("a.html exists, so nothing was written");
});

test("hundreds of agents are all in the page, with the tasks that they have not read yet", async () => {
  const limits = { concurrency: 1, processes: 1, agents: 500, depth: 2 };
  const { asRoot, user } = fakeKernel({ settings: { limits } });
  for (let index = 0; index < 500; index++) {
    await asRoot("spawn", { task_name: `a${index}`, message: `${"Long. ".repeat(100)}END ${index}` });
  }
  const sections = sectionsOf((await Array.fromAsync(page(user, "/root", user.agents()))).join(""));
  expect(Object.keys(sections)).toHaveLength(500);
  expect(sections.a499).toContain("END 499");
});

test("the bar of an agent that was closed later ends where its work did", async () => {
  const world = fakeKernel();
  await world.asRoot("spawn", { task_name: "early", message: "Work." });
  await world.asRoot("spawn", { task_name: "late", message: "Work." });
  world.transcripts.set("/root/early", { entries: [{ timestamp: new Date(10_000).toISOString() }] });
  world.now = 40_000;
  await world.asRoot("close", { target: "early" });
  const html = (await Array.fromAsync(page(world.user, "/root", world.user.agents()))).join("");
  expect(html.match(/(?<=style=")left:[^"]*/g)).toEqual(["left:0.00%;width:25.00%", "left:0.00%;width:100.00%"]);
});

test("a damaged transcript is reported in the page, and /agents history says where it is", async () => {
  const pi = await startPi({});
  await finish(pi, together(spawn("a"), spawn("b")));
  const history = await pi.command("/agents history");
  const file = join(/Transcripts are in (.*)/.exec(history)[1], /\/root\/a .* (\S+)$/m.exec(history)[1]);
  expect(readFileSync(file, "utf8")).toContain("DONE a");
  writeFileSync(file, "junk\n");
  const sections = sectionsOf(await exported(pi));
  expect([sections.a, sections.b]).toEqual([
    expect.stringContaining("holds no history"),
    expect.stringContaining("DONE b"),
  ]);
});

test("the viewer says where the transcript is", async () => {
  const tui = await startTui({}, { args: ["/agents run explorer Look"] });
  await tui.see("1 completed");
  tui.submit("/agents");
  await tui.see(".jsonl");
  const [, file] = /Saved in(.*?\.jsonl)/s.exec(tui.screen()) ?? [];
  expect(existsSync(file.replace(/\s/g, ""))).toBe(true);
});
