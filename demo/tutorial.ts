// `node demo/tutorial.ts` follows docs/tutorial.md in tmux, typing what the page prints, and rewrites its screens.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeHome, REPO, writeFiles } from "../test/kit/home.ts";
import { startModel } from "../test/kit/model.ts";
import { call, gate, type Reply, say, spawn, together, waitAll } from "../test/kit/script.ts";
import { Tui } from "../test/kit/tmux.ts";
import { until } from "../test/kit/until.ts";

const PAGE = join(REPO, "docs/tutorial.md");
const BLOCK = /^```(\w*)\n([^]*?)^```$/gm;
const page = readFileSync(PAGE, "utf8");
const blocks = (language: string): string[][] =>
  [...page.matchAll(BLOCK)].filter((block) => block[1] === language).map((block) => block[2]!.trim().split("\n"));

const git = (...args: string[]): Reply => call("git", { args });
const write = (path: string, content: string): Reply => call("write", { path, content });
const [reviewed, away] = [gate(), gate()];
const reviewer = (answer: string) => [
  git("diff", "main...HEAD"),
  call("read", { path: "discount.js" }),
  reviewed.before(call("ls")),
  say(answer),
];
const ANGLES = { bugs: "Find bugs in this branch", tests: "Say what lacks a test", docs: "Check the docs" };
const TEST = `import assert from "node:assert";
import { discount } from "./discount.js";
assert.equal(discount(200, 10), 180);
`;
const FINDING = { where: "discount.js:1", problem: "Over 100% gives a negative price", fix: "cap it" };

const model = await startModel({
  root: [
    together(...Object.entries(ANGLES).map(([name, message]) => spawn(name, { agent_type: "reviewer", message }))),
    waitAll(),
    say("There is one bug: discount() never divides by 100. It also has no test and no docs."),
  ],
  "/root/bugs": reviewer("discount.js:1 never divides by 100, so discount(200, 10) is -1800."),
  "/root/tests": reviewer("Nothing tests discount()."),
  "/root/docs": reviewer("Nothing says what percent means."),
  worker: [
    call("edit", { path: "discount.js", edits: [{ oldText: "price * percent", newText: "(price * percent) / 100" }] }),
    write("discount.test.js", TEST),
    say("Fixed it, and added a test."),
  ],
  worker_2: [write("README.md", "`discount(200, 10)` takes 10% off 200.\n"), say("Wrote README.md.")],
  verify: say(JSON.stringify({ holds: true, severity: "medium", why: "discount(200, 150) is -100." })),
  correctness: away.before(say(JSON.stringify({ findings: [FINDING] }))),
  "*": away.before(say('{"findings":[]}')),
});
const scratch = makeHome(model.url, {
  packages: [REPO],
  settings: { quietStartup: true },
  // Offline, Pi warns that it cannot download these two. The script uses neither.
  agentFiles: { "bin/fd": "", "bin/rg": "" },
});
writeFiles(scratch.root, { ".gitconfig": "[user]\nname = You\nemail = you@example.com\n" });
const home = { ...scratch, cwd: join(scratch.root, "shop") };

const [setUp = [], reopen = []] = blocks("sh");
const typed = blocks("").flat();
const screens: string[] = [];
let tui: Tui | undefined;

async function start(line = ""): Promise<Tui> {
  const [program, ...args] = line.split(" ");
  assert.equal(program, "pi");
  await tui?.close();
  tui = new Tui(model, home, { args, columns: 96, rows: 26 });
  await tui.ready();
  return tui;
}

/** Types the page's next line, and waits for its effect. */
async function type(effect: string | RegExp): Promise<void> {
  tui!.submit(typed.shift()!);
  await tui!.see(effect, 15000);
}

/** Keeps the part of the screen that matches, without the empty rows that fill the window. */
async function keep(part: RegExp): Promise<void> {
  const screen = await tui!.see(part);
  screens.push(
    part
      .exec(screen)![0]
      .replaceAll(scratch.root, "~")
      .replace(/\n{3,}/g, "\n\n")
      .trimEnd(),
  );
}

try {
  execFileSync("sh", ["-ec", setUp.slice(0, -1).join("\n")], { cwd: scratch.root, env: home.env });
  let pi = await start(setUp.at(-1));
  await type(/(thinking · read[^]*){3}/);
  await keep(/^ Have three[^]*scripted$/m);
  pi.press("Down");
  await pi.see("steer");
  await keep(/^ Agents[^]*/m);
  pi.press("Escape");
  await pi.see("to view");
  await type("Sent to");
  reviewed.open();
  await pi.see("There is one bug");
  await keep(/^ Sent to[^]*no docs\./m);

  await type("worker");
  await type("Not applied: worker, worker_2");
  await keep(/^ Agents[^]*Not applied.*/m);
  pi.press("Down");
  await pi.see("new task");
  pi.press("Up");
  await pi.see(/→ ✓ worker /);
  pi.press("d");
  await pi.see("+export", 8000);
  await keep(/^ Agents[^]*/m);
  for (const name of ["worker", "worker_2"]) {
    pi.press("a");
    await pi.see(`Close ${name} and apply`);
    pi.press("Enter");
    await pi.see(`Applied the changes of ${name}.`);
    pi.press("Down");
  }
  assert(existsSync(join(home.cwd, "README.md")));
  pi.press("Escape");
  await pi.until(() => !pi.screen().includes("esc"));
  await type("Undid the changes");
  const status = execFileSync("git", ["status", "--short"], { cwd: home.cwd, env: home.env, encoding: "utf8" });
  assert.equal(status, " M discount.js\n?? discount.test.js\n");

  await type("security");
  await type("To come back");
  await keep(/.*To come back.*/);
  away.open();
  const locks = (): string[] => globSync("sessions/*/subagents/*/*.lock", { cwd: home.agentDir });
  await until(() => model.requests("verify").length && !locks().length);
  pi = await start(reopen[0]);
  await keep(/^ › review.*\n.*/m);
  await type("Tokens:");
  await keep(/^ agent  [^]*Spent.*/m);
  assert.deepEqual([typed, screens.length], [[], blocks("text").length]);
  const filled = (block: string, language: string): string =>
    language === "text" ? `\`\`\`text\n${screens.shift()}\n\`\`\`` : block;
  writeFileSync(PAGE, page.replace(BLOCK, filled));
} finally {
  away.open();
  await tui?.close();
  model.close();
  scratch.remove();
}
