// Each agent has ports of its own, and what it leaves running is named and ends with it.
import { expect, test } from "vitest";
import { needProgram } from "../../../../test/kit/programs.ts";
import { needOwnProcess } from "../../../../test/kit/scenario.ts";
import { say, spawn, together } from "../../../../test/kit/script.ts";
import { sweep } from "../../../../test/kit/slow.ts";
import { isAlive } from "../runners/probe.ts";
import { bash, decide, finish, inRepository, isolated, put } from "./workshop.ts";

const SERVER = `require("node:http")
  .createServer((_, reply) => reply.end(require("node:fs").readFileSync("page") + " " + process.pid))
  .listen(process.env.PI_AGENT_PORT, "127.0.0.1");`;
const FETCH = `const get = () => fetch("http://127.0.0.1:" + process.env.PI_AGENT_PORT).then((reply) => reply.text(), get);
get().then(console.log);`;
const FILES = { "dev.js": SERVER, "fetch.js": FETCH };
const serve = (name) => [put("page", name), bash("node dev.js >/dev/null 2>&1 & node fetch.js")];

function served(pi, agent) {
  const [page, pid] = pi.model.last(agent).results.at(-1).trim().split(" ");
  return { page, pid: Number(pid) };
}

sweep(["in-process", "process"])(
  "two agents serve their own pages until they are closed, on the %s runner",
  async (runner) => {
    needProgram("ps");
    const pi = await inRepository({ a: serve("A"), b: serve("B") }, FILES, { config: { runner } });
    const text = await finish(pi, together(isolated("a"), isolated("b")));
    const [a, b] = [served(pi, "a"), served(pi, "b")];
    expect([a.page, b.page]).toEqual(["A", "B"]);
    expect(pi.model.last("a").messages[0].text).toContain("your own ports: $PI_AGENT_PORT");
    for (const told of [text, await pi.command("/agents")])
      expect(told).toMatch(new RegExp(`left running.*node dev.js \\(pid ${a.pid}\\)`));
    await decide(pi, "a", "discard");
    expect([isAlive(a.pid), isAlive(b.pid)]).toEqual([false, true]);
    await pi.quit();
    await expect.poll(() => isAlive(b.pid)).toBe(false);
  },
);

test("a daemon that has left its command's group is named too, and ends when Pi is killed", async () => {
  needProgram("ps");
  needOwnProcess();
  const daemon = `node -e 'child_process.spawn("node", ["dev.js"], { detached: true, stdio: "ignore" }).unref()'`;
  const pi = await inRepository({ a: [put("page", "A"), bash(`${daemon}; node fetch.js`)] }, FILES);
  const text = await finish(pi, spawn("a"));
  const { pid } = served(pi, "a");
  expect(text).toContain(`node dev.js (pid ${pid})`);
  await pi.kill();
  await expect.poll(() => isAlive(pid), { timeout: 30_000 }).toBe(false);
});

test("after a check that never passes, the result names the agent's files and none of the check's", async () => {
  const answers = [say("Done."), say("Done."), say("Done."), say("Done.")];
  const pi = await inRepository({ a: [bash("echo new > f"), ...answers] }, { ".gitignore": "*.cache", f: "old" });
  const text = await finish(pi, isolated("a", { check: "echo $$ > run.cache; false" }));
  expect(text).toContain("Status: errored");
  expect(text).toContain("Changed files: f\n");
  expect(text).not.toContain("also changed");
});

test("what a background job writes during the check is kept as the agent's", async () => {
  needProgram("ps");
  const until = (file) => `until test -e ${file}; do sleep 0.05; done`;
  const job = bash(`(${until("go.out")}; echo result > model.out) >/dev/null 2>&1 &`);
  const pi = await inRepository({ a: [put("f", "new"), job] }, { ".gitignore": "*.out" });
  const text = await finish(pi, isolated("a", { check: `touch go.out; ${until("model.out")}` }));
  expect(text).toMatch(/also changed go\.out, model\.out/);
});
