// The whole screen: the tree, the chosen agent's transcript, and the keys that act on it.
import { getSelectListTheme, keyText, type Theme } from "@earendil-works/pi-coding-agent";
import {
  type Component,
  Editor,
  getKeybindings,
  type KeyId,
  matchesKey,
  type TUI,
  type TuiMouseEvent,
  visibleWidth,
  wrapTextWithAnsi,
} from "@earendil-works/pi-tui";
import { USER } from "../core/paths.ts";
import { type Agent, canContinue, isUnfinished } from "../core/state.ts";
import { errorText, plural } from "../core/text.ts";
import type { Host, Sight } from "./host.ts";
import { drawn, hint, passage, phrase, shortPath } from "./lines.ts";
import { acceptOffer, drawOffer, hasOffer, OFFER_KEY } from "./offer.ts";
import type { Pager } from "./pager.ts";
import { arrange, drawRows, drawTotals, type Row } from "./rows.ts";
import { diffPager, Transcript } from "./transcript.ts";
import { pressing } from "./widget.ts";

/** A key, its label (none for a key that is not shown), and what it does. */
type Action = [key: KeyId, label: string, run: () => unknown];

/** In a shorter terminal, the hints on moving about give way to the transcript. */
const ROOMY_ROWS = 16;

export class Viewer implements Component {
  /** Set by Pi, which takes the focus away for a dialog. */
  focused = false;
  readonly dispose: () => void;
  readonly #host: Host;
  readonly #tui: TUI;
  readonly #theme: Theme;
  readonly #close: () => void;
  readonly #view = drawn((width) => this.#draw(width));
  #drawnRows = 0;
  #rows: Row[] = [];
  #index = 0;
  #transcript: Transcript;
  #diff?: Pager;
  #input?: Editor;
  /** What Enter is about to do to the agent's worktree. */
  #asking?: "apply" | "discard";
  #notice = "";

  constructor(host: Host, tui: TUI, theme: Theme, close: () => void) {
    this.#host = host;
    this.#tui = tui;
    this.#theme = theme;
    this.#close = close;
    const sight = host.look();
    const [agent = sight.state.root.children.at(-1) as Agent] = pressing(sight);
    this.#transcript = new Transcript(agent, host, tui, theme);
    this.dispose = host.onEntry((owner, entry) => owner === this.#agent && this.#transcript.add(entry));
  }

  get #agent(): Agent {
    return this.#transcript.agent;
  }

  get #pager(): Pager {
    return this.#diff ?? this.#transcript.pager;
  }

  refresh(): void {
    this.#view.invalidate();
    this.#tui.requestRender();
  }

  invalidate(): void {
    this.#transcript.invalidate();
    this.#view.invalidate();
  }

  #list({ state }: Sight): Row[] {
    if (this.#rows.length === state.agents.size) return this.#rows;
    this.#rows = arrange(state, state.agents.values());
    this.#index = this.#rows.findIndex(({ agent }) => agent.path === this.#agent.path);
    return this.#rows;
  }

  #choose(step: number): void {
    const rows = this.#list(this.#host.look());
    this.#index = (this.#index + step + rows.length) % rows.length;
    this.#transcript = new Transcript((rows[this.#index] as Row).agent, this.#host, this.#tui, this.#theme);
    this.#diff = undefined;
  }

  #compose(): void {
    const borderColor = (line: string): string => this.#theme.fg("border", line);
    this.#input = new Editor(this.#tui, { borderColor, selectList: getSelectListTheme() }, { paddingX: 1 });
    this.#input.focused = true;
  }

  async #send(input: Editor): Promise<void> {
    const text = input.getExpandedText().trim();
    this.#input = this.#diff = undefined;
    this.#pager.scroll(Infinity);
    try {
      if (text) await this.#host.tell(this.#agent, text);
    } catch (error) {
      this.#input = input;
      throw error;
    }
  }

  async #toggleDiff(): Promise<void> {
    const agent = this.#agent;
    const diff = this.#diff ? undefined : diffPager(await this.#host.diff(agent), this.#theme);
    if (agent === this.#agent) this.#diff = diff;
  }

  async #settle(changes: "apply" | "discard"): Promise<void> {
    const agent = this.#agent;
    this.#asking = this.#diff = undefined;
    await this.#host.close(agent, changes);
    const verb = changes === "apply" ? "Applied" : "Discarded";
    this.#notice = this.#theme.fg("success", `${verb} the changes of ${shortPath(agent.path)}.`);
  }

  /** What can be done now. The same list is drawn and obeyed. */
  #actions(sight: Sight): Action[] {
    const [host, agent, input, asking, pager] = [this.#host, this.#agent, this.#input, this.#asking, this.#pager];
    const cancel: Action = ["escape", "cancel", () => (this.#input = this.#asking = undefined)];
    if (input) return [["enter", "send", () => this.#send(input)], cancel];
    if (asking) return [["enter", asking, () => this.#settle(asking)], cancel];
    const [may, busy] = [!sight.fault, isUnfinished(agent.status)];
    const question = sight.live(agent)?.question;
    const stopped = canContinue(agent);
    const maySettle = may && agent.spec.worktree && !agent.spec.worktree.removed && !busy;
    const actions: (Action | false | undefined)[] = [
      ["up", "", () => this.#choose(-1)],
      ["down", "", () => this.#choose(1)],
      may && ["enter", question ? "answer" : busy ? "steer" : "new task", () => this.#compose()],
      may && (busy || agent.below > 0) && ["s", "stop", () => host.stop(agent)],
      may && stopped && ["c", "continue", () => host.resume([agent])],
      agent.spec.worktree && ["d", this.#diff ? "transcript" : "diff", () => this.#toggleDiff()],
      maySettle && ["a", "apply", () => (this.#asking = "apply")],
      maySettle && ["x", "discard", () => (this.#asking = "discard")],
      hasOffer(sight) && [OFFER_KEY, "", () => acceptOffer(host)],
      ["pageUp", "", () => pager.page(-1)],
      ["pageDown", "", () => pager.page(1)],
      ["shift+up", "", () => pager.scroll(-1)],
      ["shift+down", "", () => pager.scroll(1)],
      ["home", "", () => pager.scroll(-Infinity)],
      ["end", pager.isFollowing || this.#diff ? "" : "follow", () => pager.scroll(Infinity)],
      ["escape", "close", this.#close],
    ];
    return actions.filter((action) => Array.isArray(action));
  }

  async #obey(data: string): Promise<void> {
    const keys = getKeybindings();
    const pressed = keys.matches(data, "tui.select.cancel") ? "\x1b" : data;
    const action = this.#actions(this.#host.look()).find(([key]) => matchesKey(pressed, key));
    if (action) await action[2]();
    else if (this.#input) this.#input.handleInput(data);
    else if (this.#asking) this.#asking = undefined;
    else if (keys.matches(data, "app.tools.expand")) this.#transcript.toggleExpanded();
  }

  handleInput(data: string): void {
    this.#notice = "";
    this.#obey(data)
      .catch((error: unknown) => (this.#notice = this.#theme.fg("error", passage(errorText(error)))))
      .finally(() => this.refresh());
    this.#view.invalidate();
  }

  handleMouse({ wheelDelta }: TuiMouseEvent): { handled: boolean } | undefined {
    if (!wheelDelta) return undefined;
    this.#pager.scroll(wheelDelta);
    this.refresh();
    return { handled: true };
  }

  #rule(label: string, width: number): string {
    const rest = "─".repeat(Math.max(0, width - visibleWidth(label) - 2));
    return this.#theme.fg("border", "──") + label + this.#theme.fg("border", rest);
  }

  #head(sight: Sight, width: number, count: number): string[] {
    const [theme, agent, rows] = [this.#theme, this.#agent, this.#list(sight)];
    const start = Math.max(0, Math.min(this.#index - Math.floor(count / 2), rows.length - count));
    const place = rows.length > count ? theme.fg("dim", `${this.#index + 1}/${rows.length}`) : "";
    const tree = drawRows(rows.slice(start, start + count), sight, theme, width - 4, agent);
    const { spec, totals, changed, path } = agent;
    const files = changed.size && `${plural(changed.size, "file")} changed`;
    const facts = [spec.role, spec.model, plural(totals.tool_calls, "tool call"), spec.worktree && "worktree", files];
    const about = theme.fg("muted", phrase(facts.filter(Boolean).join(" · ")));
    return [
      ` ${drawTotals(sight, theme, width - 2, place)}`,
      ...tree.map((line, index) => (start + index === this.#index ? theme.fg("accent", " → ") : "   ") + line),
      this.#rule(` ${theme.fg("accent", theme.bold(shortPath(path)))} ${about} `, width),
    ];
  }

  #foot(sight: Sight, width: number): string[] {
    const [theme, agent, input, asking] = [this.#theme, this.#agent, this.#input, this.#asking];
    const unread = [...agent.inbox.values()].filter(({ from, kind }) => from === USER && kind === "MESSAGE");
    const keys = this.#actions(sight).flatMap(([key, label]) => (label ? [hint(theme, key, label)] : []));
    if (!input && !asking && this.#drawnRows >= ROOMY_ROWS) {
      keys.unshift(hint(theme, "↑↓", "agent"));
      keys.splice(-1, 0, hint(theme, "pgup/pgdn", "scroll"), hint(theme, keyText("app.tools.expand"), "expand"));
    }
    const question = asking && `Close ${shortPath(agent.path)} and ${asking} its changes?`;
    const asked = sight.live(agent)?.question;
    const notice = question
      ? theme.fg("warning", question)
      : this.#notice || (asked && theme.fg("warning", `It asks: ${passage(asked)}`));
    // A hint is not broken between its key and its label.
    const hints = wrapTextWithAnsi(keys.map((key) => key.replaceAll(" ", "\u00a0")).join("  "), width - 2);
    return [
      ...unread.slice(-3).map(({ text }) => ` ${theme.fg("dim", `Steering: ${phrase(text)}`)}`),
      ...(input?.render(width) ?? [this.#rule("", width)]),
      ...[
        ...drawOffer(sight, theme, width - 2),
        ...(notice ? wrapTextWithAnsi(notice, width - 2).slice(0, 6) : []),
        ...hints.map((line) => line.replaceAll("\u00a0", " ")),
      ].map((line) => ` ${line}`),
    ];
  }

  #draw(width: number): string[] {
    const sight = this.#host.look();
    const height = this.#drawnRows;
    const head = this.#head(sight, width, Math.max(1, Math.min(10, Math.floor(height / 4))));
    const foot = this.#foot(sight, width);
    const body = this.#pager.draw(width, Math.max(1, height - head.length - foot.length));
    return [...head, ...body, ...foot].slice(-height);
  }

  /** Without the focus it draws nothing, so that the dialog beneath it can be seen and answered. */
  render(width: number): readonly string[] {
    if (!this.focused) return [];
    if (this.#drawnRows !== this.#tui.terminal.rows) this.#view.invalidate();
    this.#drawnRows = this.#tui.terminal.rows;
    return this.#view.render(width);
  }
}
