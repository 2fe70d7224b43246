// One agent's section of the page: its task, answer, check, changes and transcript.
import type { AssistantMessage, ImageContent, TextContent, ToolCall, ToolResultMessage } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { nameOf, parentOf, shortPath } from "../api/paths.ts";
import type { UserControls, WorkView } from "../api/user.ts";
import type { AgentView, MailView, TranscriptEntry, WorktreeView } from "../api/views.ts";
import { dateOf, duration, errorText, exactDollars, listed, oneLine, plural } from "../base/text.ts";
import { type Markup, markup, shortened } from "./markup.ts";

const MAX_STEP_CHARS = 20_000;
const MAX_TEXT_CHARS = 100_000;
const MAX_DIFF_CHARS = 400_000;
const MAX_FILES = 200;
const MAIL_LABELS = { NEW_TASK: "Task from", MESSAGE: "Message from", FINAL_ANSWER: "Result from" };

const textIn = (content: string | (TextContent | ImageContent)[] = ""): string =>
  typeof content === "string"
    ? content
    : content.map((part) => (part.type === "text" ? part.text : "[image]")).join("\n");

const block = (text: string, max = MAX_TEXT_CHARS): Markup => markup`<div class="text">${shortened(text, max)}</div>`;
const code = (text: string): Markup => markup`<div class="code">${shortened(text, MAX_STEP_CHARS)}</div>`;

const turn = (kind: string, label: string, text: string): Markup =>
  markup`<div class="turn ${kind}"><div class="label">${label}</div>${block(text, MAX_STEP_CHARS)}</div>`;

const folded = (label: string, text: string): Markup =>
  markup`<details class="step"><summary><i>${label}</i></summary>${block(text, MAX_STEP_CHARS)}</details>`;

const mailTurn = ({ kind, from, text }: MailView): Markup =>
  turn("mail", kind === "NOTICE" ? "Notice" : `${MAIL_LABELS[kind]} ${from}`, text);

/** A tool call as one folded line, with its result inside. */
function toolStep({ name, arguments: args }: ToolCall, result: ToolResultMessage | undefined): Markup {
  const values = Object.entries(args ?? {}).map(
    ([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)] as const,
  );
  const outcome = result ? (result.isError ? "Error" : "Result") : "No result";
  return markup`<details class="step${result?.isError && " failed"}"><summary><b>${name}</b> <code>${oneLine(values[0]?.[1] ?? "", 120)}</code></summary>
${values.map(([key, value]) => markup`<div class="label">${key}</div>${code(value)}`)}
<div class="label">${outcome}</div>${result && code(textIn(result.content))}</details>`;
}

function reply(
  { content, errorMessage }: AssistantMessage,
  resultOf: (id: string) => ToolResultMessage | undefined,
): Markup[] {
  const parts = content.flatMap((part) => {
    if (part.type === "toolCall") return toolStep(part, resultOf(part.id));
    if (part.type === "thinking") return part.thinking.trim() ? folded("Thinking", part.thinking) : [];
    return part.type === "text" && part.text.trim() ? turn("reply", "Agent", part.text) : [];
  });
  return errorMessage ? [...parts, turn("failed", "Error", errorMessage)] : parts;
}

function transcriptSteps(entries: TranscriptEntry[]): Markup[] {
  // Some providers use a call's id again. Going backwards, the result last seen with an id is the one for that call.
  const results = new Map<string, ToolResultMessage>();
  const stepsOf = ({ entry: stored, mail }: TranscriptEntry): Markup[] => {
    const entry = stored as SessionEntry;
    if (mail) return mail.map(mailTurn);
    if (entry.type === "compaction") return [folded("Its context was compacted here", entry.summary)];
    if (entry.type === "custom_message" && entry.display) return [turn("mail", "Note", textIn(entry.content))];
    if (entry.type !== "message") return [];
    const { message } = entry;
    if (message.role === "user") return [turn("mail", "Prompt", textIn(message.content))];
    if (message.role === "toolResult") results.set(message.toolCallId, message);
    return message.role === "assistant" ? reply(message, (id) => results.get(id)) : [];
  };
  return entries.toReversed().map(stepsOf).toReversed().flat();
}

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

const aside = (body: string): Markup => markup`<p class="note">${body}</p>`;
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
      return [block(names), aside("It had no worktree of its own, so its edits are in its transcript.")];
    const fate = [FATES[worktree?.changes ?? "applied"], worktree?.branch].filter(Boolean).join(" ");
    const patches = [...applied.map((diff) => patch("Applied", diff)), ...(rest ? [patch(fate, rest)] : [])];
    return patches.length
      ? patches
      : [aside(names ? `Git no longer has its diff of ${names}.` : "Git holds no changes from it.")];
  } catch (error) {
    return [aside(`Its diff could not be read: ${errorText(error)}`)];
  }
}

async function fields(user: UserControls, agent: AgentView): Promise<Markup> {
  const { tasks, answer, cause, check, files } = user.work(agent.path);
  const { entries, loss, file } = user.transcript(agent.path);
  const [changed, steps] = [await changes(user, agent, files), transcriptSteps(entries)];
  const transcript = markup`<details><summary>${plural(steps.length, "step")}</summary><div class="steps">${steps}${file && aside(file)}</div></details>`;
  return markup`${[
    (tasks.length ? tasks : [agent.title]).map((task, index) =>
      field(index ? `Task ${index + 1}` : "Task", block(task)),
    ),
    cause && field("Stopped", block(cause)),
    answer && field(agent.status === "completed" ? "Answer" : "Last reply", block(answer)),
    check && checkField(check),
    changed.length > 0 && field("Changes", changed),
    Boolean(steps.length || loss) &&
      field("Transcript", markup`${loss && aside(loss)}${steps.length > 0 && transcript}`),
  ]}`;
}

/** `isTop` means that the agent's parent is not in the page. */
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
    field("Transcript", aside(`It could not be read: ${errorText(error)}`)),
  );
  return markup`<section class="card agent" id="${path}"><header><h3>${name}</h3>${statusBadge(agent)}<a class="up" href="#tree">↑ tree</a></header>
<p class="facts">${facts.map((fact) => markup`<bdi>${fact}</bdi> `)}</p><dl>${body}</dl></section>\n`;
}
