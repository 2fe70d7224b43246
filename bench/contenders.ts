// Who is measured: how each is installed, and the calls with which its model starts tasks and collects their results.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type HomeOptions, PI_PACKAGE, REPO, SUBAGENTS } from "../test/kit/home.ts";
import type { Request } from "../test/kit/request.ts";
import { call, type Reply, spawn, together, waitAll } from "../test/kit/script.ts";

const PEERS = { "@tintinweb/pi-subagents": "0.19.0", "pi-subagents": "0.88.1" };
/** Popular extensions that have nothing to do with agents. */
const NEIGHBOURS = {
  "pi-web-access": "0.48.0",
  "pi-mcp-adapter": "2.36.0",
  "context-mode": "1.0.169",
  "@aliou/pi-processes": "0.12",
  "@baochunli/pi-collaborating-agents": "0.4",
  "pi-prompt-template-model": "0.12",
  "pi-aliases": "1.0",
  "pi-mermaid": "0.3",
  "pi-markdown-preview": "0.16",
};
const PEER_FOLDER = join(REPO, ".tools/peers");

export interface Contender {
  name: string;
  /** Its limits are lifted so that `n` children run at once. */
  home(n: number): HomeOptions;
  start(tasks: string[]): Reply;
  /** Root's second reply, unless the first already waits for the results. */
  collect?(request: Request): Reply;
}

export function installPeers(): void {
  const packages = { ...PEERS, ...NEIGHBOURS };
  const specs = Object.entries(packages).map(([name, version]) => `${name}@${version}`);
  const done = join(PEER_FOLDER, `${Object.values(packages).join("+")}.done`);
  if (existsSync(done)) return;
  mkdirSync(PEER_FOLDER, { recursive: true });
  writeFileSync(join(PEER_FOLDER, "package.json"), '{ "private": true }');
  const args = ["install", "--legacy-peer-deps", "--ignore-scripts", "--loglevel=error", ...specs];
  execFileSync("npm", args, { cwd: PEER_FOLDER, stdio: ["ignore", 2, 2], shell: process.platform === "win32" });
  writeFileSync(done, "");
}

const peer = (name: string): string => join(PEER_FOLDER, "node_modules", name);
const example = (name: string): string => join(PI_PACKAGE, "examples/extensions", name);

/** Every contender's Pi has this guard, so that what is measured is a Pi that somebody would use. */
const GUARD = example("protected-paths.ts");

/** Four more guards, three extensions with tools, and three that only draw. */
const ORDINARY = [
  ["permission-gate.ts", "tool-override.ts", "plan-mode", "git-checkpoint.ts"],
  ["todo.ts", "hello.ts", "question.ts"],
  ["status-line.ts", "model-status.ts", "session-name.ts"],
].flat();

const spawnAndWait = {
  start: (tasks: string[]): Reply => together(...tasks.map((message, index) => spawn(`job_${index}`, { message }))),
  collect: waitAll,
};

const oursWith = (name: string, extensions: string[]): Contender => ({
  name,
  home: (n) => ({
    packages: [GUARD, ...extensions, SUBAGENTS],
    config: { limits: { concurrency: n || 1, agents: n || 1 }, budget: { cost: 1000, tokens: 1e9 } },
  }),
  ...spawnAndWait,
});

export const bare: Contender = { name: "bare Pi", home: () => ({ packages: [GUARD] }), start: () => ({ text: "OK" }) };
export const ours: Contender = oursWith("this extension", []);
export const crowded: Contender = oursWith("this, with ten more extensions", ORDINARY.map(example));

export const withoutGuard = (contender: Contender): Contender => ({
  ...contender,
  name: `${contender.name}, no guard`,
  home: (n) => ({ ...contender.home(n), packages: contender.home(n).packages?.filter((path) => path !== GUARD) }),
});

/** As on the first start after an install: Pi has compiled nothing of it yet. */
export const cold = (contender: Contender): Contender => ({
  ...contender,
  name: `${contender.name}, first start`,
  home: (n) => ({ ...contender.home(n), isCold: true }),
});

const explorers = (name: string, packages: string[]): Contender => ({
  name,
  home: () => ({
    packages: [...packages, SUBAGENTS],
    // Some of these would call their makers.
    env: { NODE_OPTIONS: `--import=${pathToFileURL(join(REPO, "test/kit/loopback-only.mjs")).href}` },
  }),
  start: (tasks) =>
    together(...tasks.map((message, index) => spawn(`job_${index}`, { message, agent_type: "explorer" }))),
  collect: waitAll,
});
export const explorersAlone: Contender = explorers("explorers", []);
export const explorersInCrowd: Contender = explorers("explorers, nine neighbours", Object.keys(NEIGHBOURS).map(peer));

const roleFile = (index: number): [string, string] => [
  `agents/role-${index}.md`,
  `---\nname: role-${index}\ndescription: "${"Use it for one kind of work. ".repeat(9)}"\ntools: Read, Write, Edit, Bash, Glob, Grep\nmodel: sonnet\n---\n${"A line of its prompt.\n".repeat(300)}`,
];

export const withRoles: Contender = {
  ...ours,
  name: "this, with 500 roles",
  home: (n) => ({
    ...ours.home(n),
    agentFiles: Object.fromEntries(Array.from({ length: 500 }, (_, index) => roleFile(index))),
  }),
};

export const floor: Contender = {
  name: "bare-SDK floor",
  home: () => ({ packages: [GUARD, join(import.meta.dirname, "floor.ts")] }),
  ...spawnAndWait,
};

export const tintinweb: Contender = {
  name: "@tintinweb/pi-subagents",
  home: (n) => ({
    packages: [GUARD, peer("@tintinweb/pi-subagents")],
    agentFiles: { "subagents.json": { maxConcurrent: Math.max(n, 10) } },
  }),
  start: (tasks) =>
    together(
      ...tasks.map((prompt) =>
        call("Agent", { prompt, description: "A job", subagent_type: "general-purpose", run_in_background: true }),
      ),
    ),
  collect: ({ results }) =>
    together(
      ...results.map((text) =>
        call("get_subagent_result", { agent_id: /Agent ID: (\S+)/.exec(text)?.[1], wait: true }),
      ),
    ),
};

/** In the foreground, which is its faster mode. It takes one call a turn, so a fan-out is one of its workflows. */
export const nicobailon: Contender = {
  name: "pi-subagents (npm)",
  home: (n) => ({
    packages: [GUARD, peer("pi-subagents")],
    agentFiles: {
      "extensions/subagent/config.json": { globalConcurrencyLimit: n + 20, maxSubagentSpawnsPerRun: n + 64 },
    },
    env: { npm_config_offline: "true", npm_config_update_notifier: "false" },
  }),
  start(tasks) {
    const jobs = tasks.map((task) => ({ agent: "delegate", task, async: false }));
    if (jobs.length === 1) return call("subagent", jobs[0]);
    const keyed = JSON.stringify(jobs.map((job, index) => ({ key: `job_${index}`, ...job })));
    const text = ["```js workflow", `return (await runs.all(${keyed})).map((run) => run.output);`, "```"].join("\n");
    return { text, ...call("subagent", { workflow: true, async: false }) };
  },
};
