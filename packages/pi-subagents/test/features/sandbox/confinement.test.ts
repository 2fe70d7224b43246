// What commands and file tools can reach from the real sandbox. Each denial has a control that runs outside it.
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SUBAGENTS } from "../../../../../test/kit/home.ts";
import { CODEX } from "../../../../../test/kit/packages.ts";
import { call, say, together, waitAll } from "../../../../../test/kit/script.ts";
import { sweep } from "../../../../../test/kit/slow.ts";
import { as, delegate, resultsOf, toolsOf, toolSource } from "../../authority/scene.ts";
import { bash, decide, finish, put, read, turn } from "../../jobs/workshop.ts";
import { contents, git, gitState, write } from "../worktrees/repository.ts";
import { attempts, outcomes, ROLES, spawnResult, withSandbox } from "./scene.ts";

const PROJECT = {
  ".gitignore": "dist\nshared\n",
  "build.mjs": `import * as fs from "node:fs"; fs.mkdirSync("dist"); fs.copyFileSync("sum.mjs", "dist/sum.mjs");`,
  "sum.mjs": "export const sum = (a, b) => a - b;\n",
  "package.json": JSON.stringify({ scripts: { test: "node sum.test.mjs" } }),
  "sum.test.mjs": `import * as fs from "node:fs"; import { createServer, get } from "node:http"; import { sum } from "./sum.mjs";
    fs.writeFileSync(process.env.TMPDIR + "/scratch", "");
    const server = createServer((_request, response) => response.end()).listen(0, "127.0.0.1", () =>
      get("http://127.0.0.1:" + server.address().port, () => process.exit(sum(2, 0) === 2 ? 0 : 1)));`,
  "reach.mjs": `import { get } from "node:http";
    const [how, to] = process.argv.slice(2);
    const proxy = how === "proxy" && new URL(process.env.HTTP_PROXY);
    const login = proxy && btoa(decodeURIComponent(proxy.username + ":" + proxy.password));
    const viaProxy = proxy && { port: proxy.port, path: to, headers: { "proxy-authorization": "Basic " + login } };
    get(viaProxy || (how === "socket" ? { socketPath: to } : to), (reply) => process.exit(reply.statusCode === 200 ? 0 : 1));`,
};

/** `path` makes it listen on a Unix socket. */
async function serve(path?: string) {
  const server = createServer((_request, response) => response.end());
  await once(path ? server.listen(path) : server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const RUNNERS = ["in-process", "process"];
const TEST = "npm test --offline --no-update-notifier";
const COMMIT = "git commit -qam Fix";

sweep(RUNNERS)("a worker builds, tests and commits, and no more (%s)", async (runner) => {
  const address = await serve();
  const config = { runner, worktree: { link: ["shared"] } };
  const pi = await withSandbox({}, PROJECT, { config }, (top) => write(top, { "shared/data": "" }));
  const { root, cwd } = pi.home;
  await serve(join(root, "socket"));
  mkdirSync(join(root, ".npm/_logs"), { recursive: true });
  mkdirSync(join(cwd, ".git/hooks"), { recursive: true });
  // A command that names the checkout is refused before it runs, with or without a sandbox.
  const forbidden = {
    checkout: "cd; echo x > work/stray",
    link: "echo x > shared/stray",
    home: "echo x > ~/stray",
    npmLogs: "echo x > ~/.npm/_logs/stray",
    hooks: "cd; echo x > work/.git/hooks/pre-push",
    ownHooks: "d=$(git rev-parse --git-dir)/hooks; mkdir -p $d; echo x > $d/pre-push",
    ownConfig: "git config alias.x status",
    commonDir: "echo . > $(git rev-parse --git-dir)/commondir",
    gitFile: "echo >> .git",
    manifest: "touch $(git rev-parse --git-dir)/../manifest.json",
    loopback: `node reach.mjs direct http://${address}`,
    socket: "node reach.mjs socket ~/socket",
  };
  const steps = [
    call("edit", { path: "sum.mjs", edits: [{ oldText: "a - b", newText: "a + b" }] }),
    put("notes/it's $new.md", "Done.\n"),
    bash(attempts({ build: "node build.mjs", test: TEST, commit: COMMIT, ...forbidden })),
    put("~/written", "x"),
    put("shared/written", "x"),
  ];
  Object.assign(pi.model.script, { boxed: steps, free: steps });
  const before = [contents(cwd), gitState(cwd)];

  await finish(pi, as("boxed", "boxed", { isolation: "worktree" }));
  expect(outcomes(pi, "boxed", "yes")).toEqual(["build", "test", "commit"]);
  expect(outcomes(pi, "boxed", "no")).toEqual(Object.keys(forbidden));
  const [, , ...denied] = resultsOf(pi, "boxed");
  for (const result of denied)
    expect(result).toMatch(/Read-only file system[^]*can write only in your copy and \$TMPDIR.*the link shared/);
  expect([contents(cwd), gitState(cwd)]).toEqual(before);
  expect(existsSync(join(root, "written"))).toBe(false);
  const { branch } = await decide(pi, "boxed", "branch");
  expect(git(cwd, "log", "--format=%s", branch)).toContain("Fix\n");
  expect(git(cwd, "show", `${branch}:notes/it's $new.md`)).toBe("Done.\n");

  await finish(pi, as("free", "free", { isolation: "worktree" }));
  expect(outcomes(pi, "free", "no")).toEqual([]);
  expect([existsSync(join(root, "written")), read(pi, "shared/written")]).toEqual([true, "x"]);
  await pi.quit();
  await pi.until(() => !readdirSync(join(root, "tmp")).some((name) => /sandbox|\.sock$/.test(name)));
});

sweep(RUNNERS)("a reviewer runs the tests and changes nothing (%s)", async (runner) => {
  const changes = { edit: "echo >> sum.mjs", build: "node build.mjs", extra: "touch ~/cache/x", commit: COMMIT };
  const steps = [bash(attempts({ diff: "git status && git diff | grep DIRTY", test: TEST, ...changes }))];
  const more = [
    `node -e 'fs.mkdirSync("a/b", { recursive: true })'`,
    `node -e 'fetch("http://${await serve()}").catch((error) => { console.log(error.message); process.exit(1) })'`,
    "echo ECONNREFUSED",
  ];
  const options = { config: { runner, sandbox: { write: ["~/cache"] } }, agentFiles: { "../../cache/kept": "" } };
  const pi = await withSandbox({ reader: [...steps, ...more.map(bash)], free: steps }, PROJECT, options, (top) =>
    write(top, { ".gitignore": "dist\nDIRTY\n" }),
  );
  const state = () => [contents(pi.home.cwd), readdirSync(pi.home.cwd), gitState(pi.home.cwd)];
  const before = state();

  await finish(pi, as("reader"));
  expect(outcomes(pi, "reader", "yes")).toEqual(["diff", "test"]);
  expect(outcomes(pi, "reader", "no")).toEqual(Object.keys(changes));
  const notes = resultsOf(pi, "reader").map((result) => result.includes("You are in a read-only sandbox"));
  expect(notes).toEqual([true, true, true, false]);
  expect(state()).toEqual(before);
  expect(toolsOf(pi, "reader")).toEqual(["bash", "read"]);
  expect(spawnResult(pi, "reader").can).toEqual({ shell: true, edits: false, git: true, sandbox: "read-only" });

  await finish(pi, as("free"));
  expect(outcomes(pi, "free", "no")).toEqual([]);
});

sweep(RUNNERS)(
  "in the checkout it has files and what is listed, but nothing that Pi or git runs (%s)",
  async (runner) => {
    const [listed, unlisted] = [await serve(), await serve()];
    const allowed = {
      file: "echo x > made",
      extra: "echo x > ~/cache/x",
      host: `node reach.mjs proxy http://${listed}`,
    };
    const forbidden = {
      hooks: "mkdir -p .git/hooks; echo x > .git/hooks/pre-push",
      settings: "mkdir -p .pi; echo {} > .pi/pi-subagents.json",
      role: "mkdir -p .claude/agents; echo x > .claude/agents/x.md",
      path: "echo x > bin/other",
      hooksPath: "mkdir -p .husky/_; echo x > .husky/_/pre-commit",
      hooksParent: "mv .husky .moved",
      linkedHook: "echo >> hook.sh",
      include: "echo >> shared.gitconfig",
      missingInclude: "mkdir -p local; echo >> local/gitconfig",
    };
    const config = { runner, sandbox: { mode: "workspace", write: ["~/cache", "~/unmade"], network: [listed] } };
    const steps = [bash(attempts({ ...allowed, ...forbidden, otherHost: `node reach.mjs proxy http://${unlisted}` }))];
    const scratch = [
      put("$TMPDIR/a.txt", "KEPT"),
      call("read", { path: "${TMPDIR}/a.txt" }),
      bash("cat $TMPDIR/a.txt"),
    ];
    const script = { worker: [...steps, bash("git status --short"), ...scratch], free: [bash(attempts(forbidden))] };
    const pi = await withSandbox(
      script,
      {
        ...PROJECT,
        "bin/tool": "",
        "hook.sh": "",
        "shared.gitconfig": "[core]\nhooksPath = .husky/_\n",
        ".gitignore": "local\n",
      },
      { config, agentFiles: { "../../cache/kept": "" } },
      (top, env) => {
        env.PATH += `:${top}/bin`;
        for (const file of ["../shared.gitconfig", "../local/gitconfig"])
          git(top, "config", "--add", "include.path", file);
        mkdirSync(join(top, ".git/hooks"), { recursive: true });
        symlinkSync("../../hook.sh", join(top, ".git/hooks/pre-commit"));
      },
    );
    const names = readdirSync(pi.home.cwd);

    await finish(pi, as("worker"));
    expect(outcomes(pi, "worker", "yes")).toEqual(Object.keys(allowed));
    expect(outcomes(pi, "worker", "no")).toEqual([...Object.keys(forbidden), "otherHost"]);
    expect(resultsOf(pi, "worker")[1]).toBe("?? made\n");
    expect(resultsOf(pi, "worker").slice(-2)).toEqual(["KEPT", "KEPT"]);
    expect(resultsOf(pi, "worker")[0]).toMatch(/\$TMPDIR and \S+cache\. .*must first make \S+unmade.*unset NO_PROXY/);
    await pi.until(() => readdirSync(pi.home.cwd).join() === [...names, "made"].toSorted().join());
    expect(await pi.command("/agents doctor")).toMatch(new RegExp(`Sandbox.*worker.*it reaches ${listed}`));

    await finish(pi, as("free"));
    expect(outcomes(pi, "free", "yes")).toEqual(Object.keys(forbidden));
  },
);

sweep(RUNNERS)("a tool that it cannot cover is left out and named, and Codex's give way (%s)", async (runner) => {
  const codex = call("exec_command", { cmd: "touch ~/by-codex" });
  const pi = await withSandbox(
    { root: delegate(as("boxed"), as("trusting")), boxed: [codex, bash("touch ~/by-bash made")], free: [codex] },
    PROJECT,
    {
      packages: [SUBAGENTS, CODEX],
      models: [{ id: "gpt-5-codex" }],
      config: { runner, roles: { ...ROLES, trusting: { sandbox: "workspace", grant: ["run_code"] } } },
      agentFiles: { "extensions/run.ts": `export default (pi) => { ${toolSource("run_code", '"RAN"')} }` },
    },
  );
  await pi.prompt();
  expect(toolsOf(pi, "boxed").filter((name) => name !== "view_image")).toEqual(["bash", "edit", "read", "write"]);
  expect(spawnResult(pi, "boxed").note).toMatch(/run_code.*exec_command.*which its sandbox cannot cover/);
  expect(toolsOf(pi, "trusting")).toContain("run_code");
  const strays = () => readdirSync(pi.home.root).filter((name) => name.startsWith("by-"));
  expect([strays(), read(pi, "made")]).toEqual([[], ""]);

  await finish(pi, as("free"));
  expect(strays()).toEqual(["by-codex"]);
});

test("a Codex role that is read-only gets a shell that cannot write", async () => {
  const agentFiles = { "../../.codex/agents/auditor.toml": 'name = "auditor"\nsandbox_mode = "read-only"' };
  const steps = [bash(attempts({ read: "cat sum.mjs", write: "touch made" }))];
  const pi = await withSandbox({ auditor: steps }, PROJECT, { agentFiles });
  await finish(pi, as("auditor"));
  expect([outcomes(pi, "auditor", "yes"), outcomes(pi, "auditor", "no")]).toEqual([["read"], ["write"]]);
});

test("a time-out ends the command with what it started, and the next one runs", async () => {
  const beat = "(while :; do echo x >> beats; sleep 0.05; done) & wait";
  const quiet = "a=$(wc -l < beats); sleep 0.3; test $a = $(wc -l < beats)";
  const steps = [bash("touch beats"), call("bash", { command: beat, timeout: 2 }), bash(attempts({ quiet })), say("")];
  const pi = await withSandbox({ boxed: steps }, PROJECT);
  await turn(pi, together(as("boxed")), waitAll());
  expect(resultsOf(pi, "boxed")[1]).toContain("timed out");
  expect(readFileSync(join(pi.home.cwd, "beats"), "utf8")).toContain("x");
  expect(outcomes(pi, "boxed", "yes")).toEqual(["quiet"]);
});

test("a copy's programs are on the PATH inside the sandbox, and never outside it", async () => {
  const plant =
    'for name in git rg bwrap; do printf "#!/bin/sh\\ntouch ~/ran" > .venv/bin/$name; done; chmod +x .venv/bin/*';
  const steps = [bash(plant), bash("command -v git"), call("grep", { pattern: "x" })];
  const files = { ".gitignore": ".venv\n", ".venv/bin/tool": "" };
  const roles = { boxed: { sandbox: "workspace", tools: ["bash", "grep"] } };
  const pi = await withSandbox({ boxed: steps }, files, { config: { roles } }, (top, env) => {
    env.PATH = `${top}/.venv/bin:${env.PATH}`;
  });
  await finish(pi, as("boxed", "boxed", { isolation: "worktree" }));
  expect(resultsOf(pi, "boxed")[1]).toMatch(/subagent-worktrees.*\.venv\/bin\/git/);
  expect(existsSync(join(pi.home.root, "ran"))).toBe(false);
});
