// Where an agent works, what it is told of that, and how long its worktree lasts.
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openPi, setScene, startPi } from "../../../../test/kit/scenario.ts";
import { call, hang, say, spawn, together, waitAll } from "../../../../test/kit/script.ts";
import { sweep } from "../../../../test/kit/slow.ts";
import { init, write } from "../features/worktrees/repository.ts";
import { bash, decide, finish, folders, followUp, inRepository, isolated, put, read, refs, turn } from "./workshop.ts";

sweep(["in-process", "process"])(
  "the parent's checkout is refused with the right path, on the %s runner",
  async (runner) => {
    const pi = await inRepository({}, { "src/a.txt": "old", "AGENTS.md": "RULES" }, { config: { runner } }, (top) =>
      write(top, { "src/a.txt": "MINE" }),
    );
    const { cwd, root } = pi.home;
    symlinkSync(cwd, join(root, "alias"));
    const theirs = join(cwd, "src/a.txt");
    const mistakes = [
      put(theirs, "x"),
      put(pathToFileURL(theirs).href, "x"),
      put(join(root, "alias/src/a.txt"), "x"),
      call("edit", { path: theirs.replace(root, "~"), edits: [{ oldText: "MINE", newText: "x" }] }),
      call("read", { path: theirs }),
      bash(`echo x > "${theirs}"`),
      bash(`echo x > ${theirs.replace(root, "$HOME")}`),
    ];
    pi.model.script.a = [together(...mistakes), bash(`echo ${cwd}-other`), put("src/a.txt", "MINE too")];
    expect(await finish(pi, isolated("a"))).toContain("Changed files: src/a.txt");

    const [folder] = folders(pi);
    const { results, messages } = pi.model.last("a");
    const refusal = `${theirs} is in your parent's checkout, and you work in your own copy. Use ${join(folder, "src/a.txt")}.`;
    expect(results.slice(0, -1)).toEqual([...mistakes.map(() => refusal), `${cwd}-other\n`]);
    expect(read(pi, "src/a.txt")).toBe("MINE");
    expect(messages[0].text).toContain(`your own copy of the repository, ${folder}`);
    expect(messages[0].text).toContain(join(folder, "AGENTS.md"));
  },
);

test("a leading @ does not lead to the parent's checkout, whether or not Pi drops it", async () => {
  const pi = await inRepository({}, { "a.txt": "MINE" });
  pi.model.script.a = [put(`@${join(pi.home.cwd, "a.txt")}`, "x")];
  await finish(pi, isolated("a"));
  expect(pi.model.last("a").results).toEqual([expect.stringMatching(/^Successfully wrote|parent's checkout/)]);
  expect(read(pi, "a.txt")).toBe("MINE");
});

test("an isolated agent reads the project's skills, and writes through a link that the settings made", async () => {
  const skill = "---\nname: knit\ndescription: Knitting\n---\nPURL";
  const pi = await inRepository(
    {},
    { ".gitignore": "data\n", "data/x": "", ".agents/skills/knit/SKILL.md": skill },
    { config: { worktree: { link: ["data"] } }, settings: { skills: ["~/work/.agents/skills"] } },
  );
  const path = join(pi.home.cwd, ".agents/skills/knit/SKILL.md");
  pi.model.script.a = [call("read", { path }), put("data/x", "shared"), put(path, "changed")];
  await finish(pi, isolated("a"));
  expect(pi.model.last("a").results).toEqual([skill, expect.anything(), expect.stringContaining("parent's checkout")]);
  expect([read(pi, "data/x"), read(pi, ".agents/skills/knit/SKILL.md")]).toEqual(["shared", skill]);
});

test("worktrees with no changes go when their tasks end, and when Pi quits", async () => {
  const pi = await inRepository(
    { busy: hang(), queued: hang() },
    { "a.txt": "a" },
    { config: { limits: { concurrency: 1 } } },
  );
  await finish(pi, together(isolated("a"), isolated("b"), isolated("c")));
  await pi.until(() => !folders(pi).length && !refs(pi).length);
  write(pi.home.cwd, { "a.txt": "newer" });
  pi.model.script.a = [say("DONE"), bash("cat a.txt")];
  await finish(pi, followUp("a"));
  expect(pi.model.last("a").results).toEqual(["newer"]);

  await turn(pi, together(isolated("busy"), isolated("queued")));
  await pi.until(() => folders(pi).length === 2);
  await pi.quit();
  expect([folders(pi), refs(pi)]).toEqual([[], []]);
});

test("root is free during a set-up, which shows, runs as the user's shell would, and can be stopped", async () => {
  const setup = 'echo "$GREETING" > ~/held; while test -e ~/held; do sleep 0.05; done';
  const pi = await inRepository(
    {},
    { "a.txt": "a" },
    { config: { worktree: { setup } }, settings: { shellCommandPrefix: "GREETING=hello" } },
  );
  await turn(pi, isolated("a"));
  await pi.until(() => read(pi, "../held") === "hello\n");
  expect(await pi.command("/agents")).toContain("setting up");
  await pi.command("/agents stop a");
  await pi.until(() => !folders(pi).length && !refs(pi).length);
  expect(pi.model.requests("a")).toEqual([]);
});

test("a set-up takes none of the task's minutes", async () => {
  const pi = await inRepository({}, { "a.txt": "a" }, { config: { worktree: { setup: "sleep 7" } } });
  expect(await finish(pi, isolated("a", { budget: { minutes: 0.1 } }))).toContain("DONE a");
});

test("cwd starts an agent in one of several repositories, with its context files and a worktree of it", async () => {
  const scene = await setScene({ here: [bash("pwd"), put("one.txt", "1")], apart: [bash("ls"), put("two.txt", "2")] });
  const { cwd } = scene.home;
  write(cwd, { "AGENTS.md": "OUTER RULES" });
  for (const name of ["api", "web"]) {
    mkdirSync(join(cwd, name));
    init(join(cwd, name), { "AGENTS.md": `${name} RULES`, [`${name}.txt`]: "" });
  }
  const pi = openPi(scene, {});
  const text = await finish(pi, together(spawn("here", { cwd: "web" }), isolated("apart", { cwd: join(cwd, "api") })));
  const [here, apart] = [pi.model.last("here"), pi.model.last("apart")];
  const rules = (request) => ["OUTER", "api", "web"].map((name) => request.count(`${name} RULES`));
  expect([rules(here), rules(apart)]).toEqual([
    [1, 0, 1],
    [1, 1, 0],
  ]);
  expect([here.results[0], apart.results[0]]).toEqual([`${join(cwd, "web")}\n`, "AGENTS.md\napi.txt\n"]);
  expect(text).toContain("Changed files: web/one.txt");
  expect(existsSync(join(cwd, "api/two.txt"))).toBe(false);
  await decide(pi, "apart", "apply");
  expect(read(pi, "api/two.txt")).toBe("2");
});

test("a cwd that is outside, missing, or under other rules of a guard is refused", async () => {
  const pi = await startPi(
    {},
    {
      workFiles: { "file.txt": "", "plain/x": "", "loose/.pi/sandbox.json": "{}" },
      agentFiles: {
        "extensions/guard.js":
          'export default (pi) => ["tool_result", "context"].forEach((event) => pi.on(event, () => undefined));',
      },
    },
  );
  symlinkSync(pi.home.agentDir, join(pi.home.cwd, "link"));
  const cwds = ["..", "link", "nowhere", "file.txt", "loose", "plain", "none"];
  await turn(pi, together(...cwds.map((cwd, index) => spawn(`a${index}`, { cwd }))), waitAll());
  expect(pi.model.last("root").results.slice(0, cwds.length)).toEqual(
    ["must be inside", "must be inside", "is not one", "is not one", "sandbox.json", "/root/a5", "/root/a6"].map(
      (text) => expect.stringContaining(text),
    ),
  );
});
