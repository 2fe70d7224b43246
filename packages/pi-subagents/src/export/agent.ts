// One agent's part of the page: its task, answer, check, changes and transcript.
import { nameOf, parentOf, shortPath } from "../api/paths.ts";
import type { UserControls, WorkView } from "../api/user.ts";
import type { AgentView, WorktreeView } from "../api/views.ts";
import { dateOf, duration, errorText, exactDollars, listed, plural } from "../base/text.ts";
import { type Markup, markup, shortened } from "./markup.ts";
import { transcriptSteps } from "./transcript.ts";

const MAX_TEXT_CHARS = 100_000;
const MAX_DIFF_CHARS = 400_000;
const MAX_FILES = 200;

const FATES: Record<WorktreeView["changes"], string> = {
  none: "Not applied",
  kept: "Not applied",
  applied: "Not applied",
  discarded: "Discarded",
  undone: "Applied, then undone",
  branch: "On the branch",
};

export const statusBadge = ({ status, isCutShort }: AgentView): Markup =>
  markup`<span class="badge ${isCutShort ? "paused" : status}">${isCutShort ? "cut short" : status}</span>`;

const text = (body: string): Markup => markup`<div class="text">${shortened(body, MAX_TEXT_CHARS)}</div>`;
const note = (body: string): Markup => markup`<p class="note">${body}</p>`;
const field = (label: string, body: Markup | Markup[]): Markup => markup`<dt>${label}</dt><dd>${body}</dd>\n`;

function checkField({ command, outcome, failure }: NonNullable<WorkView["check"]>): Markup {
  const badge = markup`<span class="badge ${outcome}">${outcome ?? "no result"}</span>`;
  const output = failure && markup`<div class="code">${failure}</div>`;
  return field("Check", markup`${badge} <code>${command}</code>${output}`);
}

function patch(label: string, diff: string): Markup {
  const [, stat = ""] = /^ (\d+ files? changed.*)$/m.exec(diff) ?? [];
  const lines = shortened(diff.trimEnd(), MAX_DIFF_CHARS)
    .split(/\r?\n/)
    .map((line) => {
      const kind = line.startsWith("diff ") ? "file" : { "+": "added", "-": "removed", "@": "hunk" }[line.charAt(0)];
      return kind ? markup`<span class="${kind}">${line}\n</span>` : `${line}\n`;
    });
  return markup`<details><summary><b>${label}</b> <span class="note">${stat}</span></summary><div class="code diff">${lines}</div></details>`;
}

async function changes(user: UserControls, { path, worktree }: AgentView, files: string[]): Promise<Markup[]> {
  const names = listed(files, MAX_FILES);
  if (!worktree && !names) return [];
  try {
    const { applied, rest } = await user.patches(path);
    if (!worktree && !rest)
      return [text(names), note("It had no worktree of its own, so its edits are in its transcript.")];
    const fate = [FATES[worktree?.changes ?? "applied"], worktree?.branch].filter(Boolean).join(" ");
    const patches = [...applied.map((diff) => patch("Applied", diff)), ...(rest ? [patch(fate, rest)] : [])];
    return patches.length
      ? patches
      : [note(names ? `Git no longer has its diff of ${names}.` : "Git holds no changes from it.")];
  } catch (error) {
    return [note(`Its diff could not be read: ${errorText(error)}`)];
  }
}

async function fields(user: UserControls, agent: AgentView): Promise<Markup> {
  const { tasks, answer, cause, check, files } = user.work(agent.path);
  const { entries, loss, file } = user.transcript(agent.path);
  const [changed, steps] = [await changes(user, agent, files), transcriptSteps(entries)];
  const transcript = markup`<details><summary>${plural(steps.length, "step")}</summary><div class="steps">${steps}${file && note(file)}</div></details>`;
  return markup`${[
    (tasks.length ? tasks : [agent.title]).map((task, index) =>
      field(index ? `Task ${index + 1}` : "Task", text(task)),
    ),
    cause && field("Stopped", text(cause)),
    answer && field(agent.status === "completed" ? "Answer" : "Last reply", text(answer)),
    check && checkField(check),
    changed.length > 0 && field("Changes", changed),
    Boolean(steps.length || loss) &&
      field("Transcript", markup`${loss && note(loss)}${steps.length > 0 && transcript}`),
  ]}`;
}

/** `isTop` means that its parent is not in the page. */
export async function agentSection(user: UserControls, agent: AgentView, isTop: boolean): Promise<Markup> {
  const { path, role, model, machine, createdAt, totals } = agent;
  const parent = parentOf(path);
  const name = isTop ? shortPath(path) : markup`<a href="#${parent}">${shortPath(parent)}</a>/${nameOf(path)}`;
  const facts = [
    role,
    model,
    ...(machine ? [`on ${machine}`] : []),
    `started ${dateOf(createdAt)}`,
    `ran ${duration(totals.running_ms)}`,
    plural(totals.requests, "request"),
    plural(totals.tool_calls, "tool call"),
    exactDollars(totals.usage.cost),
  ];
  // One transcript that cannot be read must not cost the rest of the page.
  const body = await fields(user, agent).catch((error: unknown) =>
    field("Transcript", note(`It could not be read: ${errorText(error)}`)),
  );
  return markup`<section class="card agent" id="${path}"><header><h3>${name}</h3>${statusBadge(agent)}<a class="up" href="#tree">↑ tree</a></header>
<p class="facts">${facts.map((fact) => markup`<bdi>${fact}</bdi> `)}</p><dl>${body}</dl></section>\n`;
}
