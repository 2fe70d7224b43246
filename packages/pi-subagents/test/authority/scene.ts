import { existsSync } from "node:fs";
import { join } from "node:path";
import { PI_PACKAGE } from "../../../../test/kit/home.ts";
import { call, spawn, together, waitAll } from "../../../../test/kit/script.ts";
import { AGENT_TOOLS } from "../../src/core/tool-names.ts";

export const RUNNERS = ["in-process", "process"];
export const READING = ["find", "git", "grep", "ls", "read"];
export const STOCK = ["bash", "edit", "read", "write"];

export const bash = (command) => call("bash", { command });
export const write = (path) => call("write", { path, content: "x" });
export const as = (role, name = role, args = {}) => spawn(name, { agent_type: role, ...args });

/** The steps of an agent that starts these children and waits for them. */
export const delegate = (...spawns) => [together(...spawns), waitAll()];

/** What an agent was last offered, less the agent tools. */
export const toolsOf = (pi, agent) =>
  pi.model
    .last(agent)
    .tools.filter((name) => !AGENT_TOOLS.includes(name))
    .toSorted();

export const resultsOf = (pi, agent) => pi.model.last(agent).results;
export const existing = (pi, ...files) => files.filter((file) => existsSync(join(pi.home.cwd, file)));

/** Pi's arguments for a root that has only these tools and the agent tools. */
export const only = (...tools) => ["--tools", [...tools, ...AGENT_TOOLS].join()];

export const examples = (...names) => names.flatMap((name) => ["-e", join(PI_PACKAGE, "examples/extensions", name)]);

/** Source for an extension: registers a tool that answers with `text`, which is an expression. */
export const toolSource = (name, text) =>
  `pi.registerTool({ name: "${name}", label: "", description: "A tool", parameters: { type: "object", properties: {} }, execute: async () => ({ content: [{ type: "text", text: ${text} }] }) });`;

/** Gives root these steps for one more prompt, and runs it. */
export async function turn(pi, steps) {
  const first = pi.model.requests("root").length;
  pi.model.script.root = [...Array.from({ length: first }), ...steps];
  await pi.prompt();
}
