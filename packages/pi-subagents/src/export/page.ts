// A tree of agents as one HTML page. It has no script and names no other file, and its policy forbids both.
import { parentOf, ROOT, shortPath } from "../api/paths.ts";
import type { UserControls } from "../api/user.ts";
import type { AgentView } from "../api/views.ts";
import { dateOf } from "../base/text.ts";
import { agentSection } from "./agent.ts";
import { markup } from "./markup.ts";
import { overview } from "./overview.ts";
import { STYLE } from "./style.ts";
import { timelineOf } from "./timeline.ts";

/** Comes in parts, so that only one agent's transcript is in memory at a time. `agents` are those within `top`. */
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
${overview(agents, user.titles([...paths]), timeline)}<h2>Each agent</h2>\n`.source;
  for (const agent of agents) yield (await agentSection(user, agent, !paths.has(parentOf(agent.path)))).source;
  yield "</main></body></html>\n";
}
