// An agent's transcript in the page. Each tool call is one folded line, with its result inside.
import type { AssistantMessage, ImageContent, TextContent, ToolCall, ToolResultMessage } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { MailView, TranscriptEntry } from "../api/views.ts";
import { oneLine } from "../base/text.ts";
import { type Markup, markup, shortened } from "./markup.ts";

const MAX_CHARS = 20_000;
const MAIL_LABELS = { NEW_TASK: "Task from", MESSAGE: "Message from", FINAL_ANSWER: "Result from" };

const textIn = (content: string | (TextContent | ImageContent)[] = ""): string =>
  typeof content === "string"
    ? content
    : content.map((part) => (part.type === "text" ? part.text : "[image]")).join("\n");

const block = (text: string): Markup => markup`<div class="text">${shortened(text, MAX_CHARS)}</div>`;
const code = (text: string): Markup => markup`<div class="code">${shortened(text, MAX_CHARS)}</div>`;

const turn = (kind: string, label: string, text: string): Markup =>
  markup`<div class="turn ${kind}"><div class="label">${label}</div>${block(text)}</div>`;

const folded = (label: string, text: string): Markup =>
  markup`<details class="step"><summary><i>${label}</i></summary>${block(text)}</details>`;

const mailTurn = ({ kind, from, text }: MailView): Markup =>
  turn("mail", kind === "NOTICE" ? "Notice" : `${MAIL_LABELS[kind]} ${from}`, text);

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

export function transcriptSteps(entries: TranscriptEntry[]): Markup[] {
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
