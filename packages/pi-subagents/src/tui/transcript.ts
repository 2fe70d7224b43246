// An agent's transcript and its diff, as blocks in a pager. A block is laid out when it first comes into view.
import { type AssistantMessage, contentText, type ToolCall, type ToolResultMessage } from "@earendil-works/pi-ai";
import {
  AssistantMessageComponent,
  getMarkdownTheme,
  type SessionEntry,
  type Theme,
  ToolExecutionComponent,
  UserMessageComponent,
} from "@earendil-works/pi-coding-agent";
import { Markdown, Text, type TUI } from "@earendil-works/pi-tui";
import { USER } from "../api/paths.ts";
import type { MailView, TranscriptEntry } from "../api/views.ts";
import { mailCard } from "./cards.ts";
import { type Draw, drawn, passage, phrase, type Screen } from "./lines.ts";

const STREAMING_CHARS = 6000;
// Pi marks each prompt so that the terminal can jump between them. An agent's prompts must not have that mark.
const PROMPT_MARK = /\x1b\]133;.\x07/g;

interface Place {
  block: number;
  line: number;
}

/** A window on a list of blocks. Only the blocks in it are drawn, so the length of the list costs nothing. */
export class Pager {
  readonly #blocks: Draw[];
  /** The first line in the window. Without one, the window follows the end. */
  #top?: Place;
  #width = 80;
  #height = 1;

  constructor(blocks: Draw[]) {
    this.#blocks = blocks;
  }

  get isFollowing(): boolean {
    return !this.#top;
  }

  #linesOf(block: number): readonly string[] {
    return this.#blocks[block]?.(this.#width) ?? [];
  }

  #moved({ block, line }: Place, by: number): Place {
    line += by;
    while (line < 0 && block > 0) line += this.#linesOf(--block).length;
    while (block < this.#blocks.length && line >= this.#linesOf(block).length) line -= this.#linesOf(block++).length;
    return { block, line: Math.max(0, line) };
  }

  #lastPage(): Place {
    return this.#moved({ block: this.#blocks.length, line: 0 }, -this.#height);
  }

  /** An infinite distance goes to the start or the end. */
  scroll(by: number): void {
    if (Number.isFinite(by)) this.#top = this.#moved(this.#top ?? this.#lastPage(), by);
    else this.#top = by < 0 ? { block: 0, line: 0 } : undefined;
  }

  page(direction: number): void {
    this.scroll(direction * Math.max(1, this.#height - 2));
  }

  #from({ block, line }: Place): string[] {
    const lines = this.#linesOf(block).slice(line);
    while (lines.length <= this.#height && ++block < this.#blocks.length) lines.push(...this.#linesOf(block));
    return lines;
  }

  draw(width: number, height: number): string[] {
    [this.#width, this.#height] = [width, height];
    if (this.#top && this.#from(this.#top).length <= height) this.#top = undefined;
    const lines = this.#from(this.#top ?? this.#lastPage());
    return Array.from({ length: height }, (_, index) => lines[index] ?? "");
  }
}

/** A copy in which every string is safe to draw, since Pi's components pass control sequences through. */
function safe<Value>(value: Value): Value {
  if (typeof value === "string") return passage(value) as Value;
  if (Array.isArray(value)) return value.map(safe) as Value;
  if (typeof value !== "object" || !value) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [phrase(key), safe(item)])) as Value;
}

export class Transcript {
  readonly path: string;
  readonly pager: Pager;
  readonly #screen: Screen;
  readonly #tui: TUI;
  readonly #theme: Theme;
  readonly #blocks: Draw[] = [];
  readonly #results = new Map<string, ToolResultMessage>();
  #lastCall?: ToolCall;
  #expanded = false;
  #generation = 0;

  constructor(path: string, screen: Screen, tui: TUI, theme: Theme) {
    this.path = path;
    this.#screen = screen;
    this.#tui = tui;
    this.#theme = theme;
    this.pager = new Pager(this.#blocks);
    const streaming = (): string => screen.user.agent(path).streaming;
    this.#blocks.push(
      this.#block((width) => {
        const text = passage(streaming().slice(-STREAMING_CHARS)).trim();
        return text ? ["", ...new Markdown(text, 1, 0, getMarkdownTheme()).render(width)] : [];
      }, streaming),
    );
    const { entries, loss, file } = screen.user.transcript(path);
    if (file) this.#push((width) => new Text(theme.fg("dim", passage(`Saved in ${file}`)), 1, 0).render(width));
    if (loss) this.#aside(loss);
    for (const entry of entries) this.add(entry);
  }

  invalidate(): void {
    this.#generation++;
  }

  toggleExpanded(): void {
    this.#expanded = !this.#expanded;
    this.invalidate();
  }

  /** Makes a block that keeps its lines until `source` returns something else. */
  #block(draw: Draw, source?: () => unknown): Draw {
    const view = drawn((width) => draw(width).map((line) => line.replace(PROMPT_MARK, "")));
    let seen: unknown[] = [];
    return (width) => {
      const now = [this.#generation, source?.()];
      if (now.some((value, index) => value !== seen[index])) view.invalidate();
      seen = now;
      return view.render(width);
    };
  }

  /** Adds a block before the last one, which is the reply that is streaming. */
  #push(draw: Draw, source?: () => unknown): void {
    this.#blocks.splice(-1, 0, this.#block(draw, source));
  }

  #aside(text: string): void {
    this.#push((width) => ["", ...new Text(this.#theme.fg("dim", phrase(text)), 1, 0).render(width)]);
  }

  #prompt(text: string): void {
    this.#push((width) => ["", ...new UserMessageComponent(passage(text)).render(width)]);
  }

  #mail(mail: MailView[]): void {
    const isPrompt = mail.every(({ kind, from }) => kind === "NEW_TASK" || from === USER);
    if (isPrompt) this.#prompt(mail.map(({ text }) => text).join("\n\n"));
    else this.#push((width) => ["", ...mailCard(mail, this.#expanded, this.#theme).render(width)]);
  }

  #reply(message: AssistantMessage): void {
    this.#push((width) => new AssistantMessageComponent(safe(message), !this.#expanded).render(width));
    for (const call of message.content) {
      if (call.type !== "toolCall") continue;
      this.#lastCall = call;
      const result = (): ToolResultMessage | string | undefined =>
        this.#results.get(call.id) ?? (call === this.#lastCall ? this.#screen.user.agent(this.path).output : "");
      this.#push((width) => this.#tool(safe(call), safe(result())).render(width), result);
    }
  }

  #tool({ name, id, arguments: args }: ToolCall, result?: ToolResultMessage | string): ToolExecutionComponent {
    const renderers = this.#screen.renderers(name) ?? {};
    const options = { showImages: false };
    const card = new ToolExecutionComponent(phrase(name), id, args, options, renderers, this.#tui, this.#screen.cwd);
    card.setExpanded(this.#expanded);
    if (typeof result === "object") card.updateResult(result);
    else if (result) card.updateResult({ content: [{ type: "text", text: result }], isError: false }, true);
    return card;
  }

  add({ entry: stored, mail }: TranscriptEntry): void {
    if (mail) return this.#mail(mail);
    const entry = stored as SessionEntry;
    if (entry.type === "compaction") return this.#aside("Its context was compacted here.");
    if (entry.type === "custom_message" && entry.display) return this.#aside(contentText(entry.content));
    if (entry.type !== "message") return;
    const { message } = entry;
    if (message.role === "user") this.#prompt(contentText(message.content));
    else if (message.role === "assistant") this.#reply(message);
    else if (message.role === "toolResult") this.#results.set(message.toolCallId, message);
  }
}

export function diffPager(diff: string, theme: Theme): Pager {
  const blocks = (diff.trimEnd() || "It has changed nothing.").split("\n").map((line): Draw => (width) => {
    const colour = line.startsWith("+")
      ? "toolDiffAdded"
      : line.startsWith("-")
        ? "toolDiffRemoved"
        : "toolDiffContext";
    const text = theme.fg(line.startsWith("diff ") ? "accent" : colour, passage(line));
    return new Text(text, 1, 0).render(width);
  });
  const pager = new Pager(blocks);
  pager.scroll(-Infinity);
  return pager;
}
