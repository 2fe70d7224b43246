// The agent tools and mail in a transcript: one line each, and the whole text when expanded.
import { contentText } from "@earendil-works/pi-ai";
import { getMarkdownTheme, keyText, type Theme, type ToolRenderers } from "@earendil-works/pi-coding-agent";
import { type Component, Markdown, Text } from "@earendil-works/pi-tui";
import { shortPath } from "../api/paths.ts";
import type { MailView } from "../api/views.ts";
import { plural } from "../base/text.ts";
import { cell, CUT_SHORT_MARK, drawn, gist, hint, MARKS, passage, phrase } from "./lines.ts";

type Fields = Record<string, unknown>;

const MAIL_ROWS = 8;

const textOf = (value: unknown): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

function fieldsOf(text: string): Fields {
  try {
    return { ...(JSON.parse(text) as Fields) };
  } catch {
    return { message: text };
  }
}

function outcome({ agents, omitted, previous_status: previous, status, message, changes, branch }: Fields): string {
  if (Array.isArray(agents)) return plural(agents.length + Number(omitted ?? 0), "agent");
  if (changes) return branch ? `on branch ${textOf(branch)}` : `changes ${textOf(changes)}`;
  if (previous) return `was ${textOf(previous)}`;
  // A card is history, and "running" would stay on it after the agent has finished.
  return status === "running" || status === "queued" || status === "waiting" ? "" : textOf(status ?? message);
}

function listing(fields: Fields, theme: Theme, width: number): readonly string[] {
  const rows = Object.entries(fields).map(([key, value]) => {
    const text = Array.isArray(value) ? value.map((item) => `\n  ${textOf(item)}`).join("") : textOf(value);
    return `${theme.fg("dim", `${phrase(key)}:`)} ${theme.fg("toolOutput", passage(text))}`;
  });
  return new Text(rows.join("\n"), 3, 0).render(width);
}

/** One line on a coloured background. Truncation resets all styles, which would leave a hole in that background. */
const band = (theme: Theme, colour: Parameters<Theme["bg"]>[0], line: string, width: number): string =>
  theme.bg(colour, ` ${cell(line, width - 2).replaceAll("\x1b[0m", "\x1b[22;39m")} `);

export const toolCard = (name: string): ToolRenderers => ({
  renderShell: "self",
  renderCall: (given, theme, { state, expanded, isError, isPartial }) =>
    drawn((width) => {
      const args = { ...(given as Fields) };
      const { result = {} } = state as { result?: Fields };
      const who = [result.task_name ?? args.task_name ?? args.target ?? args.targets ?? []].flat();
      const parts = [
        theme.fg("toolTitle", theme.bold(name)),
        who.length && theme.fg("accent", who.map((target) => phrase(shortPath(textOf(target)))).join(", ")),
        ...[args.agent_type, args.until, !result.changes && args.changes].map(
          (word) => word && theme.fg("dim", phrase(textOf(word))),
        ),
        outcome(result) && theme.fg(isError ? "error" : "muted", phrase(outcome(result))),
        !isError && args.message && theme.fg("toolOutput", phrase(textOf(args.message))),
      ];
      const colour = isPartial ? "toolPendingBg" : isError ? "toolErrorBg" : "toolSuccessBg";
      const line = band(theme, colour, parts.filter(Boolean).join(" "), width);
      return expanded ? [line, ...listing(args, theme, width)] : [line];
    }),
  renderResult({ content }, { expanded }, theme, { state }) {
    const result = fieldsOf(contentText(content));
    // `renderCall` draws its line after this, and sums up the result there.
    Object.assign(state as object, { result });
    return drawn((width) => (expanded ? listing(result, theme, width) : []));
  },
});

function heading({ kind, from, status, isCutShort }: Partial<MailView>, theme: Theme): string {
  if (kind === "NOTICE") return theme.fg("dim", "·");
  const [mark, colour] = isCutShort ? CUT_SHORT_MARK : status ? MARKS[status] : (["›", "accent"] as const);
  return `${theme.fg(colour, mark)} ${theme.fg("customMessageLabel", theme.bold(phrase(shortPath(from ?? ""))))}`;
}

function lineFor({ status, summary, isCutShort, stoppedByUser }: MailView): string {
  if (stoppedByUser) return `${status} by you`;
  const label = isCutShort ? "cut short" : status !== "completed" && status;
  return (label ? `${label}: ` : "") + gist(summary);
}

/** One line for each piece of mail, worded for the user. Expanding it shows what the model read. */
export const mailCard = (all: MailView[], expanded: boolean, theme: Theme): Component =>
  drawn((width) => {
    const news = expanded ? all : all.filter(({ kind, summary }) => summary || kind !== "NOTICE");
    const shown = expanded ? news : news.slice(0, MAIL_ROWS);
    const expand = hint(theme, keyText("app.tools.expand"), "to expand");
    const lines = shown.flatMap((mail) => {
      const body = mail.text;
      const head = heading(mail, theme);
      if (expanded) {
        const whole = new Markdown(passage(body), 3, 0, getMarkdownTheme()).render(width);
        return [band(theme, "customMessageBg", head, width), ...whole];
      }
      const brief = `${head} ${theme.fg(mail.kind === "NOTICE" ? "dim" : "customMessageText", lineFor(mail))}`;
      const hasMore = width > 60 && (body.length > width - 20 || body.includes("\n"));
      const line = hasMore ? `${cell(brief, width - 22)} ${expand}` : brief;
      return [band(theme, "customMessageBg", line, width)];
    });
    const left = news.length - shown.length;
    return left ? [...lines, band(theme, "customMessageBg", `… ${left} more, ${expand}`, width)] : lines;
  });

/** An agent's message to the user. It is shown whole, since it may be a question. */
export const toUserCard = ({ from, text }: { from: string; text: string }, theme: Theme): Component =>
  drawn((width) => [
    band(theme, "customMessageBg", `${heading({ from }, theme)} to you`, width),
    ...new Markdown(passage(text), 3, 0, getMarkdownTheme()).render(width),
  ]);
