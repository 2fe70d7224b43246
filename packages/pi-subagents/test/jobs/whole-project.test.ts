// A copy works as the checkout does, and nothing that its agent runs finds the checkout instead.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { needProgram, writePrograms } from "../../../../test/kit/programs.ts";
import { call, say, together, waitAll } from "../../../../test/kit/script.ts";
import { sweep } from "../../../../test/kit/slow.ts";
import { contents, write } from "../features/worktrees/repository.ts";
import { bash, close, decide, finish, folders, followUp, inRepository, isolated, put, read, turn } from "./workshop.ts";

/** One agent changes `file` well and one badly, under the same check. Only the first may land. */
async function expectHonestCheck(pi, check, file, [good, bad]) {
  Object.assign(pi.model.script, { good: [put(file, good)], bad: [put(file, bad)] });
  await finish(pi, together(isolated("good", { check }), isolated("bad", { check })));
  expect((await turn(pi, close("bad", "apply"))).result).toContain("fail their check");
  expect(await decide(pi, "good", "apply")).toMatchObject({ previous_status: "completed", changed_files: [file] });
  expect(read(pi, file)).toBe(good);
}

const ANSWERS = ["module.exports = 2 * 21;", "module.exports = 41;"];

test("a check finds the project's dependencies with no settings", async () => {
  const pi = await inRepository(
    {},
    {
      ".gitignore": "node_modules\n",
      "node_modules/same/index.js": 'module.exports = require("node:assert").equal;',
      "index.js": "module.exports = 42;",
      "test.js": 'require("same")(require("./index.js"), 42);',
    },
  );
  await expectHonestCheck(pi, "node test.js", "index.js", ANSWERS);
});

test.each([
  ["a relative link", () => "../packages/lib", []],
  ["an absolute link", (top) => join(top, "packages/lib"), []],
  ["worktree.link", () => "../packages/lib", ["node_modules"]],
])("a workspace's package is the agent's, with %s", async (_, target, link) => {
  const files = {
    ".gitignore": "node_modules\n",
    "node_modules/.keep": "",
    "packages/lib/index.js": "module.exports = 42;",
    "test.js": 'require("node:assert").equal(require("lib"), 42);',
  };
  const pi = await inRepository({}, files, { config: { worktree: { link } } }, (top) =>
    fs.symlinkSync(target(top), join(top, "node_modules/lib")),
  );
  await expectHonestCheck(pi, "node test.js", "packages/lib/index.js", ANSWERS);
});

test.each([
  ["a .venv in the checkout, which is active", ".venv"],
  ["an environment outside it, which a shim picks", "../env"],
])("an editable install is the agent's, in %s", async (_, name) => {
  needProgram("python3");
  const files = { ".gitignore": ".venv\n__pycache__\n", "src/calc.py": "answer = 42" };
  const pi = await inRepository({}, files, {}, (top, env) => {
    const [prefix, python] = [join(top, name), join(top, name, "bin/python")];
    execFileSync("python3", ["-m", "venv", "--without-pip", prefix]);
    const site = execFileSync(python, ["-c", "import site; print(site.getsitepackages()[0])"], { encoding: "utf8" });
    write(site.trim(), { "calc.pth": join(top, "src") });
    const folder =
      name === ".venv" ? join(prefix, "bin") : writePrograms(join(top, "../shims"), { python: `exec ${python} "$@"` });
    env.PATH = folder + delimiter + env.PATH;
  });
  const check = 'python -c "import calc; assert calc.answer == 42"';
  await expectHonestCheck(pi, check, "src/calc.py", ["answer = 2 * 21", "answer = 410"]);
});

test("the environment and the scripts of an active environment lead to the copy", async () => {
  const pi = await inRepository({ a: [bash("where; echo $TOOLS")] }, { ".gitignore": ".venv\n" }, {}, (top, env) => {
    writePrograms(join(top, ".venv/bin"), { where: `echo "${top}/.venv"` });
    Object.assign(env, { TOOLS: `--from=${top}/.venv/bin`, PATH: join(top, ".venv/bin") + delimiter + env.PATH });
  });
  await finish(pi, isolated("a"));
  expect(pi.model.last("a").results[0]).toMatch(/^(\S+subagent-worktrees\S+\.venv)\n--from=\1\/bin\n$/);
});

test("the copy's ignored files are its own, and the next agent has none of what the last did to them", async () => {
  const steps = {
    a: [bash("echo mine >> .env; rm deps/gone; echo new > deps/new; mkdir -p logs/empty; echo a > a.txt")],
    b: [bash("cat .env; find . -name .git -prune -o -print | sort")],
  };
  const pi = await inRepository(steps, { ".gitignore": ".env\ndeps\n", ".env": "KEY\n", "deps/gone": "1" });
  const before = contents(pi.home.cwd);
  await finish(pi, isolated("a"));
  await decide(pi, "a", "discard");
  expect(contents(pi.home.cwd)).toEqual(before);
  expect(fs.readdirSync(join(pi.home.agentDir, "subagent-stores/pool"))).toHaveLength(1);
  write(pi.home.cwd, { "deps/later": "2" });
  await finish(pi, isolated("b"));
  expect(pi.model.last("b").results).toEqual(["KEY\n.\n./.env\n./.gitignore\n./deps\n./deps/gone\n./deps/later\n"]);
});

test("an ignored file that a command wrote is kept at its path, named, and there for a follow-up", async () => {
  const steps = [bash("mkdir out; echo 1,2 > out/bench.csv"), say("See out/bench.csv."), bash("cat out/bench.csv")];
  const pi = await inRepository({ a: steps }, { ".gitignore": "out/\n", x: "" });
  const [, folder] = /also changed out\/bench\.csv, .* kept in (.*)\.$/m.exec(await finish(pi, isolated("a")));
  await pi.until(() => !fs.existsSync(`${folder}.store`) && fs.existsSync(folder));
  expect(contents(folder)).toEqual({ "out/bench.csv": "1,2\n" });
  await finish(pi, followUp("a"));
  expect(pi.model.last("a").results.at(-1)).toBe("1,2\n");
});

test("an edit of an ignored file with a file tool is merged with the user's file", async () => {
  const edit = call("edit", { path: ".env", edits: [{ oldText: "A=1", newText: "A=2" }] });
  const pi = await inRepository({ a: [edit] }, { ".gitignore": ".env\n", ".env": "A=1\n\n\n\nB=1\n" });
  await finish(pi, isolated("a"));
  write(pi.home.cwd, { ".env": "A=1\n\n\n\nB=2\n" });
  await decide(pi, "a", "apply");
  expect(read(pi, ".env")).toBe("A=2\n\n\n\nB=2\n");
});

test("a file past the limit is named and kept, and the rest is applied", async () => {
  const grow = `node -e 'fs.writeFileSync("dump", ""); fs.truncateSync("dump", 2.1 * 2 ** 30 >>> 0)'; echo a > a.txt`;
  const pi = await inRepository({ a: [bash(grow)] }, { x: "" });
  expect(await finish(pi, isolated("a"))).toMatch(/Changed files: a\.txt\n[^]*also changed dump, .*over 100 MiB/);
  const [folder] = folders(pi);
  expect((await decide(pi, "a", "apply")).note).toContain("dump");
  expect([contents(pi.home.cwd), fs.readdirSync(folder)]).toEqual([{ x: "", "a.txt": "a\n" }, ["dump"]]);
});

test("agent, parent and user are told of an ignored folder that is too large to copy", async () => {
  const pi = await inRepository({}, { ".gitignore": "target/\n.env\n", ".env": "", "target/app": "" }, {}, (top) =>
    fs.truncateSync(join(top, "target/app"), 5 * 2 ** 30),
  );
  const text = await finish(pi, isolated("a", { check: "test -e .env && test -e target" }));
  expect(pi.model.requests("a")[0].messages[0].text).toContain("too large or cannot be read: target/.");
  for (const told of [text, pi.notices.join("\n")]) expect(told).toMatch(/lacks target\/.*worktree\.setup/);
});

test("set-up is told where the checkout is", async () => {
  const setup = 'cp "$PI_WORKTREE_ORIGIN/.git/HEAD" given';
  const pi = await inRepository({ a: [bash("cat given")] }, { x: "" }, { config: { worktree: { setup } } });
  await finish(pi, isolated("a"));
  expect(pi.model.last("a").results).toEqual(["ref: refs/heads/main\n"]);
});

const MCP_SERVER = `import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
let call;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result } = JSON.parse(line);
  if (method === "initialize")
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } } });
  else if (method === "tools/list") send({ id, result: { tools: [{ name: "save", inputSchema: { type: "object" } }] } });
  else if (method === "tools/call") (call = id), send({ id: "roots", method: "roots/list" });
  else if (id === "roots") {
    for (const file of ["relative", new URL(result.roots[0].uri + "/rooted"), process.argv[2] + "/argument"]) writeFileSync(file, "tool");
    send({ id: call, result: { content: [{ type: "text", text: "saved" }] } });
  } else if (id !== undefined) send({ id, result: {} });
}`;
const TOOL = `import { writeFileSync } from "node:fs";
export default (pi) => pi.registerTool({ name: "scribble", label: "", description: "Writes", parameters: { type: "object" },
  async execute() {
    writeFileSync("plain", "tool");
    await pi.exec("sh", ["-c", "printf tool > executed"]);
    return { content: [{ type: "text", text: "done" }] };
  } });`;

test("an MCP server's and an extension's tools act on the copy", async () => {
  const names = ["argument", "executed", "plain", "relative", "rooted"];
  const steps = [call("scribble", {}), call("codemode", { code: "return await tools.mcp__s__save({})" })];
  const options = { agentFiles: { "extensions/tool.js": TOOL, "server.mjs": MCP_SERVER }, args: ["--approve"] };
  const pi = await inRepository({ a: steps }, { ".gitignore": ".pi\n" }, options, (top) => {
    const server = {
      command: process.execPath,
      args: [join(top, "../.pi/agent/server.mjs"), top],
      exposure: "codemode",
    };
    write(top, { ".pi/mcp.json": JSON.stringify({ mcpServers: { s: server } }) });
    write(top, Object.fromEntries(names.map((name) => [name, "MINE"])));
  });
  await turn(pi, call("codemode", { code: "return await searchTools('save')" }));
  expect(await finish(pi, isolated("a"))).toContain(`Changed files: ${names.join(", ")}\n`);
  expect(names.map((name) => read(pi, name))).toEqual(names.map(() => "MINE"));
});

sweep(["in-process", "process"])("a hook and a handler's pi.exec act on the copy, on the %s runner", async (runner) => {
  const role = `---\ndescription: Hooked\nhooks:\n  PostToolUse:\n    - matcher: Write\n      hooks:\n        - type: command\n          command: printf hook > "$CLAUDE_PROJECT_DIR/hooked"\n---\nWork.`;
  const formatter = `export default (pi) => pi.on("tool_execution_end", ({ toolName }) =>
    toolName === "write" ? pi.exec("sh", ["-c", "printf handler > handled"]).then(() => undefined) : undefined);`;
  const agentFiles = { "agents/hooked.md": role, "extensions/formatter.js": formatter };
  const config = { runner, extensions: { include: ["formatter"] } };
  const pi = await inRepository({ a: [put("a.txt", "a")] }, { x: "" }, { agentFiles, config }, (top) =>
    write(top, { hooked: "MINE", handled: "MINE" }),
  );
  expect(await finish(pi, isolated("a", { agent_type: "hooked" }))).toContain("Changed files: a.txt, handled, hooked");
  expect([read(pi, "hooked"), read(pi, "handled")]).toEqual(["MINE", "MINE"]);
});

test("an isolated agent's isolated child is kept out of its parent's copy", async () => {
  const pi = await inRepository({ lead: [isolated("own"), waitAll()] }, { x: "old" });
  const theirs = () =>
    join(
      folders(pi).find((folder) => folder.includes("lead")),
      "x",
    );
  pi.model.script.own = [() => put(theirs(), "lost"), () => bash(`echo lost > ${theirs()}`)];
  expect(await finish(pi, isolated("lead"))).not.toContain("Changed files");
  const refusal = expect.stringContaining("is in your parent's checkout");
  expect(pi.model.last("own").results).toEqual([refusal, refusal]);
});
