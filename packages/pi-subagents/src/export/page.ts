// A tree of agents as one HTML page: totals, the tree with its timeline, costs, and then a section for each agent.
// The page has no script and names no other file, and its content security policy forbids both.
import { setImmediate as nextTick } from "node:timers/promises";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Totals } from "../api/agents.ts";
import { depthOf, nameOf, parentOf, ROOT, shortPath } from "../api/paths.ts";
import type { UserControls } from "../api/user.ts";
import type { AgentView, TreeView, Views } from "../api/views.ts";
import { dateOf, dollars, duration, exactDollars, withCommas } from "../base/text.ts";
import { agentSection, statusBadge } from "./agent.ts";
import { type Markup, markup } from "./markup.ts";
import { STYLE } from "./style.ts";

/** When each agent worked, as a bar from its start to its last stop. */
interface Timeline {
  length: number;
  barOf(agent: AgentView): Markup;
}

async function endOf(views: Views, tree: TreeView, agent: AgentView): Promise<number> {
  const { path, status, isAtWork, createdAt, since } = agent;
  // Where another Pi has the session, nobody knows whether an agent is still at work.
  if (status !== "closed") return isAtWork && !tree.readOnlyReason ? tree.now : since;
  // An agent may be closed hours after it stopped, which only its transcript tells. Pi may redraw before each is read.
  await nextTick();
  try {
    const last = views.transcript(path).entries.at(-1)?.entry as SessionEntry | undefined;
    return Math.max(createdAt, Date.parse(last?.timestamp ?? "") || since);
  } catch {
    // The agent's own section says why its transcript cannot be read.
    return since;
  }
}

async function timelineOf(views: Views, tree: TreeView, agents: AgentView[]): Promise<Timeline> {
  const ends = new Map<AgentView, number>();
  for (const agent of agents) ends.set(agent, await endOf(views, tree, agent));
  const first = agents.reduce((at, { createdAt }) => Math.min(at, createdAt), Infinity);
  const length = [...ends.values()].reduce((at, end) => Math.max(at, end), first + 1) - first;
  const percent = (ms: number): string => ((100 * ms) / length).toFixed(2);
  return {
    length,
    barOf(agent) {
      const [from, to] = [agent.createdAt - first, (ends.get(agent) ?? agent.since) - first];
      return markup`<div class="track" title="${duration(from)} to ${duration(to)}"><div class="bar ${agent.status}" style="left:${percent(from)}%;width:${percent(to - from)}%"></div></div>`;
    },
  };
}

const COST_COLUMNS: Record<string, (totals: Totals) => number> = {
  Requests: ({ requests }) => requests,
  Input: ({ usage }) => usage.input,
  Output: ({ usage }) => usage.output,
  "Cache read": ({ usage }) => usage.cache_read,
  "Cache write": ({ usage }) => usage.cache_write,
};

const sum = (agents: AgentView[], of: (totals: Totals) => number): number =>
  agents.reduce((total, { totals }) => total + of(totals), 0);
const costOf = (agents: AgentView[]): number => sum(agents, ({ usage }) => usage.cost);

function tiles(agents: AgentView[], { length }: Timeline): Markup {
  const statuses = [...Map.groupBy(agents, ({ status }) => status)].map(
    ([status, { length }]) => `${length}\u00a0${status}`,
  );
  const tokens = sum(agents, ({ usage }) => usage.input + usage.output);
  const figures = [
    ["Agents", withCommas(agents.length), statuses.join(", ")],
    ["Cost", dollars(costOf(agents)), `${withCommas(tokens)} uncached tokens`],
    ["Time", duration(length), `${duration(sum(agents, ({ running_ms: ms }) => ms))} of work in all`],
    [
      "Requests",
      withCommas(sum(agents, ({ requests }) => requests)),
      `${withCommas(sum(agents, ({ tool_calls: calls }) => calls))} tool calls`,
    ],
  ];
  return markup`<div class="tiles">${figures.map(([label, figure, detail]) => markup`<div class="card"><div class="label">${label}</div><div class="figure">${figure}</div><div class="note">${detail}</div></div>`)}</div>`;
}

function treeTable(agents: AgentView[], titles: string[], timeline: Timeline): Markup {
  const topDepth = depthOf(agents[0]?.path ?? "");
  const rows = agents.map(
    (
      agent,
      index,
    ) => markup`<tr><td class="name" style="--depth:${depthOf(agent.path) - topDepth}"><a href="#${agent.path}">${nameOf(agent.path)}</a> <bdi class="note">${titles[index]}</bdi></td>
<td>${statusBadge(agent)}</td><td>${timeline.barOf(agent)}</td><td class="number">${duration(agent.totals.running_ms)}</td><td class="number">${exactDollars(agent.totals.usage.cost)}</td></tr>\n`,
  );
  return markup`<h2 id="tree">Tree and timeline</h2><div class="card wide"><table class="tree">
<tr><th>Agent</th><th>Status</th><th><div class="axis"><span>0s</span><span>${duration(timeline.length)}</span></div></th><th class="number">Ran</th><th class="number">Cost</th></tr>
${rows}</table></div>`;
}

function costs(agents: AgentView[]): Markup {
  const row = (label: string, group: AgentView[]): Markup =>
    markup`<tr><td>${label}</td><td class="number">${group.length}</td>${Object.values(COST_COLUMNS).map((of) => markup`<td class="number">${withCommas(sum(group, of))}</td>`)}<td class="number">${exactDollars(costOf(group))}</td></tr>\n`;
  const byModel = [...Map.groupBy(agents, ({ model }) => model)].toSorted(([, a], [, b]) => costOf(b) - costOf(a));
  const heads = ["Agents", ...Object.keys(COST_COLUMNS), "Cost"].map((head) => markup`<th class="number">${head}</th>`);
  return markup`<h2>Costs</h2><div class="card wide"><table><tr><th>Last model</th>${heads}</tr>
${byModel.map(([model, group]) => row(model, group))}${byModel.length > 1 && row("All", agents)}</table></div>`;
}

/** Yields the page in parts, so that only one transcript is in memory at a time. `agents` are those within `top`. */
export async function* page(user: UserControls, top: string, agents: AgentView[]): AsyncGenerator<string> {
  const tree = user.tree();
  const timeline = await timelineOf(user, tree, agents);
  const paths = new Set(agents.map(({ path }) => path));
  const title = top === ROOT ? "Agents" : `Agent ${shortPath(top)}`;
  const stale = tree.readOnlyReason && " The session was read only, so agents may have gone on since it was opened.";
  yield markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}, ${dateOf(tree.now)}</title><style>${STYLE}</style></head>
<body><main><h1>${title}</h1><p class="note">Exported by pi-subagents on ${dateOf(tree.now)}.${stale}</p>
${tiles(agents, timeline)}
${treeTable(agents, user.titles([...paths]), timeline)}
${costs(agents)}
<h2>Each agent</h2>\n`.source;
  for (const agent of agents) yield (await agentSection(user, agent, !paths.has(parentOf(agent.path)))).source;
  yield "</main></body></html>\n";
}
