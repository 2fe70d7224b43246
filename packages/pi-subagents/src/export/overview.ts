// The top of the page: totals, the tree with its timeline, and what each model cost.
import type { Totals } from "../api/agents.ts";
import { depthOf, nameOf } from "../api/paths.ts";
import type { AgentView } from "../api/views.ts";
import { dollars, duration, exactDollars, withCommas } from "../base/text.ts";
import { statusBadge } from "./agent.ts";
import { type Markup, markup } from "./markup.ts";
import type { Timeline } from "./timeline.ts";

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

function tree(agents: AgentView[], titles: string[], timeline: Timeline): Markup {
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

export const overview = (agents: AgentView[], titles: string[], timeline: Timeline): Markup =>
  markup`${tiles(agents, timeline)}\n${tree(agents, titles, timeline)}\n${costs(agents)}\n`;
