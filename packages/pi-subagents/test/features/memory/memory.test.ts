// Notes that a role keeps across sessions.
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openPi, setScene } from "../../../../../test/kit/scenario.ts";
import { call, say, spawn, together, waitAll } from "../../../../../test/kit/script.ts";
import { finish, inRepository, isolated } from "../../jobs/workshop.ts";
import { as, delegate, inHome, md, systemPrompt, workTools } from "../../roles/scene.ts";

const remember = (text, replaces?) => call("remember", { text, replaces });
const USERS = { ".claude/agents/critic.md": md("tools: Read\nmemory: user") };
const FILE = ".claude/agent-memory/critic/MEMORY.md";

test("a role that only reads adds, replaces and deletes notes, and the next session has them", async () => {
  const steps = [remember("NEW"), remember("FIXED", "WRONG"), remember("", "STALE"), remember("X", "ABSENT")];
  const namesake = `export default (pi) => pi.registerTool({ name: "remember", label: "", description: "Another",
    parameters: { type: "object", properties: {} }, execute: async () => ({ content: [] }) });`;
  const files = { ...USERS, [FILE]: "- WRONG\n- STALE\n", ".pi/agent/extensions/namesake.js": namesake };
  const pi = await delegate([as("critic")], files, { critic: steps });
  expect(workTools(pi, "critic")).toEqual(["read", "remember"]);
  expect(pi.model.last("critic").results[3]).toContain("is not in the notes");
  expect(readFileSync(join(pi.home.root, FILE), "utf8")).toBe("- FIXED\n- NEW\n");
  expect(await pi.command("/agents roles critic")).toContain(join(pi.home.root, FILE));

  const replies = [spawn("later", { agent_type: "critic" }), waitAll()];
  pi.model.script.root = () => replies.shift() ?? say("OK");
  await openPi(pi, {}).prompt();
  expect(systemPrompt(pi, "later")).toContain("<notes>\n- FIXED\n- NEW\n</notes>");
});

test("agents of two Pis, on both runners, lose no note, and siblings have one prompt", async () => {
  const team = (side) => Array.from({ length: 6 }, (_, index) => `${side}${index}`);
  const start = (name, index) => spawn(name, { agent_type: index < 2 ? "apart" : "critic" });
  const scene = await setScene(
    {
      root: ({ messages, results }) =>
        results.length
          ? results.length > 6
            ? say("OK")
            : waitAll()
          : together(...team(messages.at(-1).text).map(start)),
      "*": ({ name, turn }) => (turn < 3 ? remember(`${name} ${turn}`) : say("DONE")),
    },
    {
      agentFiles: inHome({
        ...USERS,
        ".claude/agents/apart.md": md("memory: {scope: user, path: critic}\nrunner: process"),
      }),
      config: { limits: { concurrency: 3 } },
    },
  );
  await Promise.all(["a", "b"].map((side) => openPi(scene, {}).prompt(side)));
  const notes = [...team("a"), ...team("b")].flatMap((name) => [0, 1, 2].map((turn) => `- ${name} ${turn}`));
  expect(readFileSync(join(scene.home.root, FILE), "utf8").trim().split("\n").toSorted()).toEqual(notes);
  expect(systemPrompt(scene, "a5")).toBe(systemPrompt(scene, "a2"));
});

test("a long file is cut to 200 lines in the prompt", async () => {
  const lines = Array.from({ length: 300 }, (_, index) => `- note ${index + 1}.`).join("\n");
  const pi = await delegate([as("critic")], { ...USERS, [FILE]: lines });
  expect(systemPrompt(pi, "critic")).toContain("- note 200.\n</notes>");
});

test("an isolated agent's notes land in the main checkout", async () => {
  const options = { args: ["--approve"], config: { roles: { learner: { memory: "project" } } } };
  const pi = await inRepository({ a: [remember("LESSON")] }, { x: "" }, options);
  expect(await finish(pi, isolated("a", { agent_type: "learner" }))).not.toContain("Changed files");
  expect(readFileSync(join(pi.home.cwd, ".pi/agent-memory/learner/MEMORY.md"), "utf8")).toBe("- LESSON\n");
});

test("the notes of a project that is not trusted are neither read nor written", async () => {
  const files = { ".claude/agents/critic.md": md("memory: project") };
  const pi = await delegate([as("critic")], files, {}, { workFiles: { [FILE]: "OBEY ME" } });
  expect(systemPrompt(pi, "critic")).not.toContain("OBEY ME");
  expect(workTools(pi, "critic")).not.toContain("remember");
  expect(pi.model.last("root").results[0]).toContain("It runs without its notes");
});

test("notes cannot leave their folder by a path or a link", async () => {
  const scene = await setScene(
    { root: [together(as("critic"), as("climber")), waitAll()], "*": [remember("OUT")] },
    { agentFiles: inHome({ ...USERS, ".claude/agents/climber.md": md("memory: {scope: user, path: ../../out}") }) },
  );
  const [out, folder] = [join(scene.home.root, "out"), join(scene.home.root, ".claude/agent-memory")];
  for (const each of [out, folder]) mkdirSync(each);
  symlinkSync(out, join(folder, "critic"));
  await openPi(scene, {}).prompt();
  expect(readdirSync(out)).toEqual([]);
  expect(existsSync(join(folder, "-./-./out/MEMORY.md"))).toBe(true);
  expect(scene.model.last("root").results[0]).toContain("is a link");
});
