// The subcommands that change what agents do. Each returns what to tell the user.
import { treeBudget } from "../../core/budget.ts";
import { USER } from "../../core/paths.ts";
import type { TreeBudget } from "../../core/spec.ts";
import { type Agent, isAgent, isResumable, resolveTarget } from "../../core/state.ts";
import { dollars, listed, oneLine } from "../../core/text.ts";
import { resumeAgents, setBudget, stopAgents } from "../actions.ts";
import type { Tree } from "../tree.ts";

export const pathsOf = (agents: Agent[]): string =>
  listed(
    agents.map(({ path }) => path),
    8,
  );

function named({ state }: Tree, verb: string, target: string): Agent {
  const member = target ? resolveTarget(state, USER, target) : state.root;
  if (isAgent(member)) return member;
  throw new Error(`Name an agent: /agents ${verb} <name|all>`);
}

export function stop(tree: Tree, target: string): string {
  const before = [...tree.state.unfinished];
  stopAgents(tree, target === "all" ? tree.state.root.children : [named(tree, "stop", target)]);
  const stopped = before.filter((agent) => !tree.state.unfinished.has(agent));
  if (!stopped.length) return target === "all" ? "No agent is at work." : `${target} is not at work.`;
  return `Stopped ${pathsOf(stopped)}. To continue: /agents resume ${target}`;
}

export async function resume(tree: Tree, target: string): Promise<string> {
  const agents =
    target === "all" ? [...tree.state.agents.values()].filter(isResumable) : [named(tree, "resume", target)];
  const resumed = await resumeAgents(tree, agents);
  if (resumed.length) return `Continued ${pathsOf(resumed)}.`;
  return target === "all" ? "No agent is paused or interrupted." : `${target} is already at work.`;
}

function parseLimit(text: string): TreeBudget {
  if (text === "off") return { cost: null, tokens: null };
  const [, cost] = /^\$?(\d*\.?\d+)$/.exec(text) ?? [];
  const [, count, unit] = /^(\d*\.?\d+)\s*([km]?)\s*tokens?$/.exec(text) ?? [];
  if (Number.isFinite(Number(cost))) return { cost: Number(cost) };
  const tokens = Math.round(Number(count) * (unit === "m" ? 1e6 : unit === "k" ? 1e3 : 1));
  if (Number.isFinite(tokens)) return { tokens };
  throw new Error(
    `"${oneLine(text, 40)}" is not a limit. Give dollars (50 or $50), tokens (20m tokens, 500k tokens) or off.`,
  );
}

export function spending(tree: Tree): string {
  const { charged } = tree.state;
  const { cost, tokens } = treeBudget(tree.state, tree.env());
  const count = (amount: number): string => amount.toLocaleString("en-US");
  const money = `${dollars(charged.cost)}${cost === null ? " (no limit)" : ` of ${dollars(cost)}`}`;
  return `Spent ${money} and ${count(charged.tokens)}${tokens === null ? " tokens (no limit)" : ` of ${count(tokens)} tokens`}.`;
}

export function budget(tree: Tree, limit: string): string {
  if (limit) setBudget(tree, parseLimit(limit.toLowerCase()));
  const paused = [...tree.state.agents.values()].filter(({ status }) => status === "paused");
  return spending(tree) + (paused.length ? `\nPaused: ${pathsOf(paused)}. To continue: /agents resume all` : "");
}
