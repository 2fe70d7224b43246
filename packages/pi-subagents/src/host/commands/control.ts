// The commands that change what agents do. Each returns what to tell the user.
import { remarksOn, resultText } from "../../core/advice.ts";
import type { Mail } from "../../core/events.ts";
import { USER } from "../../core/paths.ts";
import type { TreeBudget } from "../../core/spec.ts";
import { type Agent, agentAt, isAgent, isResumable, resolveSubordinate, resolveTarget } from "../../core/state.ts";
import { listed, oneLine } from "../../core/text.ts";
import { deliver, roomIn } from "../../session/mailbox.ts";
import { resumeAgents, runRole, setBudget, stopAgents, tellAgents } from "../actions.ts";
import type { Tree } from "../tree.ts";
import type { Terminal } from "./dispatch.ts";
import { capped, pathsOf, spending } from "./reports.ts";

const MAX_RESULTS = 20;

function named({ state }: Tree, verb: string, target: string): Agent {
  const member = target ? resolveTarget(state, USER, target) : state.root;
  if (isAgent(member)) return member;
  throw new Error(`Name an agent: /agents ${verb} <name|all>`);
}

/** With no UI, Pi exits when the command returns. So there it waits for the tree, and gives the results instead. */
async function start(tree: Tree, { hasUI }: Terminal, begin: () => Promise<string>): Promise<string> {
  if (hasUI) return begin();
  const { root, state, supervisor } = tree;
  const lastMessage = root.messages.at(-1);
  const results = new Map<string, Mail>();
  const unsubscribe = tree.subscribe((events) => {
    for (const event of events) {
      if (event.type !== "mail" || event.mail.kind !== "FINAL_ANSWER" || event.path !== state.root.path) continue;
      results.set(event.mail.from, event.mail);
    }
  });
  let confirmation: string;
  try {
    confirmation = await begin();
    do {
      await tree.delivery.hold();
      await root.waitForIdle();
    } while (state.unfinished.size && tree.binding.current);
  } finally {
    unsubscribe();
  }
  if (!results.size) return confirmation;
  // Pi prints the session's last message if it is a reply, even one from an earlier run.
  if (root.messages.at(-1) === lastMessage && lastMessage?.role === "assistant") {
    deliver(root, supervisor.letters(state.root, roomIn(root)));
  }
  const mail = [...results.values()];
  if (mail.some(({ status }) => status !== "completed")) process.exitCode = 1;
  const texts = mail.map((result) => {
    const agent = agentAt(state, result.from);
    // Scripts read the answer from stdout, so remarks on it go to stderr.
    for (const remark of remarksOn(agent, result)) tree.binding.say(`${agent.path}: ${remark}`);
    const text = resultText(agent, result, []);
    return mail.length > 1 ? `${result.from}:\n${text}` : text;
  });
  return capped(texts, MAX_RESULTS).join("\n\n");
}

export function stop(tree: Tree, target: string): string {
  const before = [...tree.state.unfinished];
  if (target === "all") tree.cancelStarts("The user stopped all agents. Start no more unless they ask for it.");
  stopAgents(tree, target === "all" ? tree.state.root.children : [named(tree, "stop", target)]);
  const stopped = before.filter((agent) => !tree.state.unfinished.has(agent));
  if (!stopped.length) return target === "all" ? "No agent is at work." : `${target} is not at work.`;
  return `Stopped ${pathsOf(stopped)}. To continue: /agents resume ${target}`;
}

export function resume(tree: Tree, target: string, terminal: Terminal): Promise<string> {
  const all = target === "all";
  return start(tree, terminal, async () => {
    const agents = all ? [...tree.state.agents.values()].filter(isResumable) : [named(tree, "resume", target)];
    const resumed = await resumeAgents(tree, agents);
    if (resumed.length) return `Continued ${pathsOf(resumed)}.`;
    return all ? "No agent is paused or interrupted." : `${target} is already at work.`;
  });
}

export function run(tree: Tree, args: string, terminal: Terminal): Promise<string> {
  const { roles } = tree.config;
  // A role's name may have spaces in it.
  const spaced = [...roles.keys()].find((name) => name.includes(" ") && args.toLowerCase().startsWith(`${name} `));
  const role = spaced ?? args.split(/\s/, 1).join("");
  const task = args.slice(role.length).trim();
  if (!task) throw new Error(`Use /agents run <role> <task>. Roles: ${listed([...roles.keys()], 12)}.`);
  return start(tree, terminal, async () => {
    const { agent, withheld } = await runRole(tree, role, task);
    if (withheld.length) tree.binding.say(`${agent.path} runs without ${withheld.join(", ")}, which root lacks.`);
    return `Started ${agent.path}.`;
  });
}

export function tell(tree: Tree, name: string, text: string, terminal: Terminal): Promise<string> {
  const agents = name === "all" ? [...tree.state.unfinished] : [resolveSubordinate(tree.state, USER, name)];
  if (!agents.length) throw new Error("No agent is at work. Name one to give it a new task.");
  if (!text) throw new Error(`Write the message after the name: @${name} <text>`);
  const steers = agents.every((agent) => tree.state.unfinished.has(agent));
  return start(tree, terminal, async () => {
    await tellAgents(tree, agents, text);
    return `${steers ? "Sent to" : "New task for"} ${pathsOf(agents)}: ${oneLine(text, 80)}`;
  });
}

function parseLimit(text: string): TreeBudget {
  if (text === "off") return { cost: null, tokens: null };
  const [, cost] = /^\$?(\d*\.?\d+)$/.exec(text) ?? [];
  if (Number.isFinite(Number(cost))) return { cost: Number(cost) };
  const [, count, unit] = /^(\d*\.?\d+)\s*([km]?)\s*tokens?$/.exec(text) ?? [];
  const tokens = Math.round(Number(count) * (unit === "m" ? 1e6 : unit === "k" ? 1e3 : 1));
  if (Number.isFinite(tokens)) return { tokens };
  throw new Error(
    `"${oneLine(text, 40)}" is not a limit. Give dollars (50 or $50), tokens (20m tokens, 500k tokens) or off.`,
  );
}

export function budget(tree: Tree, limit: string): string {
  if (limit) setBudget(tree, parseLimit(limit.toLowerCase()));
  const paused = [...tree.state.agents.values()].filter(({ status }) => status === "paused");
  return spending(tree) + (paused.length ? `\nPaused: ${pathsOf(paused)}. To continue: /agents resume all` : "");
}
