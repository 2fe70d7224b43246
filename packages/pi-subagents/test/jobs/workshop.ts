// Pi in a git repository, and ways to have root make one call or run one script.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openPi, setScene } from "../../../../test/kit/scenario.ts";
import { call, say, spawn, waitAll } from "../../../../test/kit/script.ts";
import { git, init } from "../features/worktrees/repository.ts";

export const bash = (command) => call("bash", { command });
export const put = (path, content) => call("write", { path, content });
export const script = (code) => call("codemode", { code });
export const close = (target, changes) => call("close_agent", { target, changes });
export const isolated = (name, args = {}) => spawn(name, { isolation: "worktree", ...args });
export const CODEMODE = { defaultTools: ["+codemode"] };

/** `prepare` gets the repository's top and the environment before Pi starts, and may return another folder to start in. */
export async function inRepository(steps, files, options = {}, prepare?) {
  const scene = await setScene(steps, options);
  const top = scene.home.cwd;
  init(top, files);
  scene.home.cwd = prepare?.(top, scene.home.env) ?? top;
  return openPi(scene, { args: options.args });
}

/** Makes the replies root's next ones. */
export function plan(pi, ...replies) {
  pi.model.script.root = () => replies.shift() ?? say("OK");
}

/** Runs one turn of root. Returns the result of its last call, and all that it was sent after the prompt. */
export async function turn(pi, ...replies) {
  plan(pi, ...replies);
  await pi.prompt("Go.");
  const { messages, results } = pi.model.last("root");
  const news = messages.slice(messages.findLastIndex(({ text }) => text === "Go."));
  return { result: results.at(-1), text: news.map(({ text }) => text).join("\n") };
}

export const finish = async (pi, reply) => (await turn(pi, reply, waitAll())).text;

/** What a script returns. */
export async function evaluate(pi, code) {
  const { result } = await turn(pi, script(code));
  if (!result.startsWith("Script completed")) throw new Error(result);
  return JSON.parse(result.slice(result.search(/^[[{]/m)));
}

export function read(pi, name) {
  const path = join(pi.home.cwd, name);
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}

/** The private stores that keep the agents' work. */
export function stores(pi) {
  const place = join(pi.home.agentDir, "subagent-stores");
  return (existsSync(place) ? readdirSync(place) : [])
    .filter((name) => name !== "pool")
    .map((name) => join(place, name));
}

/** The worktrees that the stores have a record of. */
export const refs = (pi) =>
  stores(pi)
    .flatMap((store) => (existsSync(join(store, "work")) ? readdirSync(join(store, "work")) : []))
    .map((name) => `refs/pi-subagents/${name}`);

/** Runs git in the first store. */
export const inStore = (pi, ...args) => git(pi.home.cwd, "--git-dir", stores(pi)[0], ...args);

/** The folders of the agents' worktrees. */
export function folders(pi) {
  const place = join(pi.home.agentDir, "subagent-worktrees");
  const names = existsSync(place) ? readdirSync(place).map((name) => name.split(".")[0]) : [];
  return [...new Set(names)].map((name) => join(place, name));
}

export const followUp = (target, message = "More.") => call("followup_task", { target, message });

/** The result of closing the agent, which must not be refused. */
export const decide = async (pi, target, changes) => JSON.parse((await turn(pi, close(target, changes))).result);
