// The `list` and `stats` commands. Both are bounded in size, and say how many agents they left out.
import type { Results } from "../api/agents.ts";
import type { Arguments } from "../api/arguments.ts";
import { isWithin } from "../api/paths.ts";
import { oneLine } from "../base/text.ts";
import { meansEveryAgent } from "../base/words.ts";
import { treeBudget } from "../core/budget.ts";
import { normalizeTarget } from "../core/names.ts";
import { mostRelevant, totalsOf } from "../core/reports.ts";
import { descendants, isAgent, isKnown, resolveTarget, shownStatus, type State } from "../core/state.ts";
import { keyOf } from "../policy/models.ts";
import { searchRoles, summaryOf, wordsIn } from "../policy/role-list.ts";
import { activityOf } from "./activity.ts";
import type { Authority } from "./authority.ts";
import type { Supervisor } from "./supervisor.ts";
import type { Tree } from "./tree.ts";

const MAX_LISTED = 60;
const MAX_STATS = 40;
const MAX_ROLES = 15;
const MAX_MODELS = 30;

const rounded = (amount: number): number => Number(amount.toFixed(8));

/** The text, or nothing if it asks for every agent. */
const narrowing = (state: State, caller: string, text = ""): string =>
  meansEveryAgent(text) && !isKnown(state, caller, text) ? "" : text;

/** The roles that match the words, and the models that a call may name. */
function search(tree: Tree, authority: Authority, caller: string, query: string): Omit<Results["list"], "agents"> {
  const root = tree.root.snapshot();
  const words = meansEveryAgent(query) ? [] : wordsIn(query).slice(0, 20);
  const abilitiesIn = authority.abilitiesUnder(caller, root, authority.capabilitiesOf(caller, root));
  const found = searchRoles([...authority.rolesFor(caller, root).values()], words).flatMap((role) => {
    const can = abilitiesIn(role);
    return can
      ? [{ name: role.name, description: summaryOf(role, 300), can, workflow: role.script !== undefined || undefined }]
      : [];
  });
  const { available, scoped, current } = tree.root.models();
  const all = (scoped.length ? scoped : available).map((model) => ({
    model,
    weight:
      2 * words.filter((word) => keyOf(model).includes(word)).length + Number(model.provider === current?.provider),
  }));
  const models = all.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_MODELS);
  return {
    roles: found.slice(0, MAX_ROLES),
    roles_omitted: Math.max(0, found.length - MAX_ROLES) || undefined,
    models: models.map(({ model }) => ({
      model: keyOf(model),
      usd_per_million: { input: model.price.input, output: model.price.output },
    })),
    models_omitted: all.length - models.length || undefined,
  };
}

export function listAgents(
  { tree, supervisor, authority }: { tree: Tree; supervisor: Supervisor; authority: Authority },
  caller: string,
  args: Arguments<"list">,
): Results["list"] {
  const prefix = normalizeTarget(narrowing(tree.state, caller, args.path_prefix));
  const start = prefix && !prefix.startsWith("/") ? `${caller}/${prefix}` : prefix;
  const named = tree.state.byName.get(prefix) ?? [];
  const all = descendants(tree.state.root).filter(
    ({ path }) => path.startsWith(start) || named.some((top) => isWithin(path, top.path)),
  );
  const agents = mostRelevant(all, MAX_LISTED).map((agent) => ({
    agent_name: agent.path,
    agent_status: shownStatus(agent),
    agent_type: agent.spec.role,
    task: agent.task.title,
    activity: oneLine(activityOf(tree, supervisor, agent).text, 120),
  }));
  const found = args.roles ? search(tree, authority, caller, args.roles) : {};
  return { agents, omitted: all.length - agents.length || undefined, ...found, note: tree.readOnlyReason };
}

export function stats(tree: Tree, caller: string, args: Arguments<"stats">): Results["stats"] {
  const [{ state }, env] = [tree, tree.env()];
  const target = narrowing(state, caller, args.target);
  const top = target ? resolveTarget(state, caller, target) : state.root;
  const all = [...(isAgent(top) ? [top] : []), ...descendants(top)];
  const costliest = new Set(all.toSorted((a, b) => b.totals.usage.cost - a.totals.usage.cost).slice(0, MAX_STATS));
  const { cost, tokens } = treeBudget(state, env);
  const left = (limit: number | null, used: number): number | null =>
    limit === null ? null : rounded(Math.max(0, limit - used));
  return {
    total: totalsOf(all, env.now),
    budget: {
      cost_left: left(cost, state.charged.cost),
      tokens_left: left(tokens, state.charged.tokens),
      root_cost: rounded(state.chargedToRoot.cost) || undefined,
      estimated_cost: rounded(state.estimated.cost) || undefined,
    },
    agents: all
      .filter((agent) => costliest.has(agent))
      .map((agent) => ({
        agent_name: agent.path,
        agent_status: shownStatus(agent),
        model: agent.spec.model,
        machine: agent.spec.machine,
        ...totalsOf([agent], env.now),
      })),
    omitted: all.length - costliest.size || undefined,
    note: tree.readOnlyReason,
  };
}
