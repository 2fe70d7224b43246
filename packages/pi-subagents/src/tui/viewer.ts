// The full-screen viewer: the tree, the chosen agent's transcript, and the keys that act on it.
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
import type { Changes } from "../api/agents.ts";
import { depthOf, shortPath } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import type { UserControls } from "../api/user.ts";
import type { AgentView } from "../api/views.ts";
import { errorText, listed, plural } from "../base/text.ts";
import { drawn, hint, passage, phrase, type Screen } from "./lines.ts";
import { diffPager, type Pager, Transcript } from "./transcript.ts";
import { acceptOffer, arrange, drawOffer, drawRows, drawTotals, OFFER_KEY, type Row } from "./tree.ts";

/** Something that the user can do with an agent's changes. The viewer asks first. */
interface Decision {
  key: KeyId;
  label: string;
  question: string;
  /** Returns what to tell the user. */
  run(): Promise<string>;
}

function decisionsFor(
  user: UserControls,
  { path, worktree, isAtWork, descendantsAtWork, changedFiles, isUndone }: AgentView,
): Decision[] {
  if (worktree?.activity || isAtWork || (!worktree && (!changedFiles || descendantsAtWork))) return [];
  const name = shortPath(path);
  const { changes, problem, canUndo } = worktree ?? { changes: isUndone ? "undone" : "applied", canUndo: !isUndone };
  const said = (verb: string, { note = "" }: Changes): string => `${verb} the changes of ${name}. ${note}`;
  const close = (key: KeyId, label: "apply" | "discard", verb: string): Decision => ({
    key,
    label,
    question: `Close ${name} and ${label} its changes?`,
    run: async () => said(verb, await user.execute("close", { target: path, changes: label })),
  });
  const how = problem === "check" ? "anyway" : "with markers";
  const decisions: (Decision | false | undefined)[] = [
    ["kept", "undone", "discarded"].includes(changes) && close("a", "apply", "Applied"),
    problem && {
      key: "m",
      label: `apply ${how}`,
      question: `Apply the changes of ${name} ${how}?`,
      run: async () => said("Applied", await user.applyAnyway(path)),
    },
    changes === "kept" && close("x", "discard", "Discarded"),
    canUndo && {
      key: "u",
      label: "undo",
      question: `Take the changes of ${name} out of your files?`,
      async run() {
        const files = listed(await user.undo(path), 5);
        return files ? `Undid the changes of ${name} in ${files}.` : `The changes of ${name} are not in your files.`;
      },
    },
  ];
  return decisions.filter((decision) => typeof decision === "object");
}

/** A key, its label (none for a key that is not shown), and what it does. */
type Action = [key: KeyId, label: string, run: () => unknown];

/** In a shorter terminal, the hints on moving about give way to the transcript. */
const ROOMY_ROWS = 16;

export class Viewer implements Component {
  /** Set by Pi, which takes the focus away for a dialog. */
  focused = false;
  /** Tells a child's dialog that it need not wait for the viewer to close. */
  readonly stepsAside = true;
  readonly dispose: () => void;
  readonly #screen: Screen;
  readonly #user: UserControls;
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
  #asking?: Decision;
  #notice = "";

  constructor(screen: Screen, tui: TUI, theme: Theme, close: () => void) {
    const { user } = screen;
    this.#screen = screen;
    this.#user = user;
    this.#tui = tui;
    this.#theme = theme;
    this.#close = close;
    const [unapplied] = user.attention(0).unapplied;
    const path =
      user.attention(1).agents[0]?.path ??
      (unapplied && user.agent(unapplied).path) ??
      user.agents().findLast((agent) => depthOf(agent.path) === 1)?.path;
    this.#transcript = new Transcript(path ?? "", screen, tui, theme);
    this.dispose = user.onEntry((owner, entry) => owner === this.#path && this.#transcript.add(entry));
  }

  get #path(): string {
    return this.#transcript.path;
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

  #list(): Row[] {
    if (this.#rows.length === this.#user.tree().size) return this.#rows;
    this.#rows = arrange(this.#user.agents());
    this.#index = this.#rows.findIndex(({ path }) => path === this.#path);
    return this.#rows;
  }

  #choose(step: number): void {
    const rows = this.#list();
    this.#index = (this.#index + step + rows.length) % rows.length;
    this.#transcript = new Transcript((rows[this.#index] as Row).path, this.#screen, this.#tui, this.#theme);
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
      if (text) await this.#user.tell([this.#path], text);
    } catch (error) {
      this.#input = input;
      throw error;
    }
  }

  async #toggleDiff(): Promise<void> {
    const path = this.#path;
    const diff = this.#diff ? undefined : diffPager(await this.#user.diff(path), this.#theme);
    if (path === this.#path) this.#diff = diff;
  }

  async #decide(decision: Decision): Promise<void> {
    this.#asking = this.#diff = undefined;
    this.#notice = this.#theme.fg("success", passage(await decision.run()));
  }

  /** The keys that work now. The hints are drawn from the same list that handles the input. */
  #actions(): Action[] {
    const [user, input, asking, pager] = [this.#user, this.#input, this.#asking, this.#pager];
    const cancel: Action = ["escape", "cancel", () => (this.#input = this.#asking = undefined)];
    if (input) return [["enter", "send", () => this.#send(input)], cancel];
    if (asking) return [["enter", asking.label, () => this.#decide(asking)], cancel];
    const agent = user.agent(this.#path);
    const { path, isAtWork, descendantsAtWork, question, canContinue, worktree, changedFiles } = agent;
    const [mayAct, { offer }] = [!user.tree().readOnlyReason, user.attention(0)];
    const decisions = mayAct ? decisionsFor(user, agent) : [];
    const actions: (Action | false | undefined)[] = [
      ["up", "", () => this.#choose(-1)],
      ["down", "", () => this.#choose(1)],
      mayAct && ["enter", question ? "answer" : isAtWork ? "steer" : "new task", () => this.#compose()],
      mayAct && (isAtWork || descendantsAtWork > 0) && ["s", "stop", () => user.execute("interrupt", { target: path })],
      mayAct && canContinue && ["c", "continue", () => user.resume([path])],
      (worktree ?? changedFiles > 0) && ["d", this.#diff ? "transcript" : "diff", () => this.#toggleDiff()],
      decisions.length > 0 && worktree?.problem && ["f", "have it fix", () => user.askToFix(path)],
      ...decisions.map((decision): Action => [decision.key, decision.label, () => (this.#asking = decision)]),
      offer && [OFFER_KEY, "", () => acceptOffer(user, offer)],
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
    const action = this.#actions().find(([key]) => matchesKey(pressed, key));
    if (action) await action[2]();
    else if (this.#input) this.#input.handleInput(data);
    else if (this.#asking) this.#asking = undefined;
    else if (keys.matches(data, "app.tools.expand")) this.#transcript.toggleExpanded();
  }

  handleInput(data: string): void {
    this.#notice = "";
    this.#obey(data)
      .catch((error: unknown) => {
        const text = (error instanceof Refusal && error.forUser) || errorText(error);
        this.#notice = this.#theme.fg("error", passage(text));
      })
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

  #head(width: number, count: number): string[] {
    const [theme, rows] = [this.#theme, this.#list()];
    const { path, role, model, machine, totals, changedFiles, worktree, running } = this.#user.agent(this.#path);
    const start = Math.max(0, Math.min(this.#index - Math.floor(count / 2), rows.length - count));
    const place = rows.length > count ? theme.fg("dim", `${this.#index + 1}/${rows.length}`) : "";
    const tree = drawRows(rows.slice(start, start + count), this.#user, theme, width - 4, path);
    const files = changedFiles && `${plural(changedFiles, "file")} changed`;
    const facts = [
      role,
      model,
      machine && `on ${machine}`,
      plural(totals.tool_calls, "tool call"),
      worktree && "worktree",
      files,
      running.length && `left running: ${running.join(", ")}`,
    ];
    const about = theme.fg("muted", phrase(facts.filter(Boolean).join(" · ")));
    return [
      ` ${drawTotals(this.#user.tree(), theme, width - 2, place)}`,
      ...tree.map((line, index) => (start + index === this.#index ? theme.fg("accent", " → ") : "   ") + line),
      this.#rule(` ${theme.fg("accent", theme.bold(shortPath(path)))} ${about} `, width),
    ];
  }

  #foot(width: number): string[] {
    const [theme, agent, input, asking] = [this.#theme, this.#user.agent(this.#path), this.#input, this.#asking];
    const keys = this.#actions().flatMap(([key, label]) => (label ? [hint(theme, key, label)] : []));
    if (!input && !asking && this.#drawnRows >= ROOMY_ROWS) {
      keys.unshift(hint(theme, "↑↓", "agent"));
      keys.splice(-1, 0, hint(theme, "pgup/pgdn", "scroll"), hint(theme, keyText("app.tools.expand"), "expand"));
    }
    const notice = asking
      ? theme.fg("warning", asking.question)
      : this.#notice || (agent.question && theme.fg("warning", `It asks: ${passage(agent.question)}`));
    // A hint is not broken between its key and its label.
    const hints = wrapTextWithAnsi(keys.map((key) => key.replaceAll(" ", "\u00a0")).join("  "), width - 2);
    return [
      ...agent.steering.slice(-3).map((text) => ` ${theme.fg("dim", `Steering: ${phrase(text)}`)}`),
      ...(input?.render(width) ?? [this.#rule("", width)]),
      ...[
        ...drawOffer(this.#user.tree(), this.#user.attention(0).offer, theme, width - 2),
        ...(notice ? wrapTextWithAnsi(notice, width - 2).slice(0, 6) : []),
        ...hints.map((line) => line.replaceAll("\u00a0", " ")),
      ].map((line) => ` ${line}`),
    ];
  }

  #draw(width: number): string[] {
    const height = this.#drawnRows;
    const head = this.#head(width, Math.max(1, Math.min(10, Math.floor(height / 4))));
    const foot = this.#foot(width);
    const body = this.#pager.draw(width, Math.max(1, height - head.length - foot.length));
    return [...head, ...body, ...foot].slice(-height);
  }

  /** Without the focus the viewer draws nothing, so that the dialog beneath it can be seen and answered. */
  render(width: number): readonly string[] {
    if (!this.focused) return [];
    if (this.#drawnRows !== this.#tui.terminal.rows) this.#view.invalidate();
    this.#drawnRows = this.#tui.terminal.rows;
    return this.#view.render(width);
  }
}
