// A workflow's transcript, and its replay at a resume. The transcript is a Pi session, so that whatever shows an
// agent's shows this too.
import { type SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import type { Reason } from "../../core/events.ts";
import type { MailBatch } from "../../core/mail-batches.ts";
import { watchEntries } from "../../pi/compat/entries.ts";
import { noUsage } from "../../pi/spend.ts";

const STEP = "pi-subagents:step";
const LOG = "pi-subagents:log";

type CallOutcome = { ok: true; value: unknown } | { ok: false; message: string };

/** A call that a script has made, and what it got. */
export interface ScriptStep {
  key: string;
  outcome: CallOutcome;
  /** The tokens that the run had used by then, for `budget.spent()`. */
  spent: number;
  /** The agent that answered it. */
  path?: string;
  /** The budget for which that agent answered early. */
  cutShort?: { reason?: Reason; cause?: string };
  /** The call is made again when a run that had failed goes on. */
  isProvisional?: boolean;
}

/** A workflow's transcript. It also has the steps, from which a run is resumed. */
export interface Notebook {
  /** The steps of the present run, in the order that the script got them. */
  readonly steps: ScriptStep[];
  mail(batch: MailBatch): void;
  /** A line that the run had logged before it was resumed is not written again. */
  log(text: string): void;
  step(step: ScriptStep): void;
  forgetProvisional(): void;
  answer(text: string): void;
}

/** With no step, it says that the provisional steps before it are to be made again. */
interface Stored {
  round: number;
  step?: ScriptStep;
}

export function openNotebook(history: object[], round: number, record: (entry: object) => void): Notebook {
  const entries = history as SessionEntry[];
  let steps: ScriptStep[] = [];
  const logged = new Map<unknown, number>();
  for (const entry of entries) {
    if (entry.type === "custom" && entry.customType === STEP && (entry.data as Stored).round === round) {
      const { step } = entry.data as Stored;
      if (step) steps.push(step);
      else steps = steps.filter(({ isProvisional }) => !isProvisional);
    } else if (
      entry.type === "custom_message" &&
      entry.customType === LOG &&
      (entry.details as Stored).round === round
    ) {
      logged.set(entry.content, (logged.get(entry.content) ?? 0) + 1);
    }
  }
  const session = SessionManager.inMemory(process.cwd(), undefined, entries);
  watchEntries(session, { stored: record });
  return {
    steps,
    mail({ text, details }) {
      session.appendMessage(
        Object.assign({ role: "user" as const, content: text, timestamp: Date.now() }, { details }),
      );
    },
    log(text) {
      const before = logged.get(text);
      if (before) logged.set(text, before - 1);
      else session.appendCustomMessageEntry(LOG, text, true, { round });
    },
    step: (step) => void session.appendCustomEntry(STEP, { round, step }),
    forgetProvisional: () => void session.appendCustomEntry(STEP, { round }),
    answer(text) {
      session.appendMessage({
        role: "assistant",
        content: [{ type: "text", text }],
        api: "workflow",
        provider: "workflow",
        model: "script",
        usage: noUsage(),
        stopReason: "stop",
        timestamp: Date.now(),
      });
    },
  };
}

type Answer = [id: number, step: ScriptStep];

/**
 * Decides which answer a script gets next. A resumed script gets those that it had, in the order that it had them, so
 * it makes the same calls again however they were interleaved.
 */
export class Replay {
  readonly #notebook: Notebook;
  readonly #order: Map<string, number>;
  /** The calls whose answers are stored, and those that have just been answered. */
  readonly #stored: Answer[] = [];
  readonly #fresh: Answer[] = [];
  #wake?: () => void;

  constructor(notebook: Notebook) {
    this.#notebook = notebook;
    this.#order = new Map(notebook.steps.map(({ key }, index) => [key, index]));
  }

  /** Returns the call's stored answer, if it has one, and lines that up. */
  recall(id: number, key: string): ScriptStep | undefined {
    const step = this.#notebook.steps[this.#order.get(key) ?? -1];
    if (step) this.#stored.push([id, step]);
    return step;
  }

  add(id: number, step: ScriptStep): void {
    this.#fresh.push([id, step]);
    this.#wake?.();
  }

  async next(): Promise<Answer> {
    const place = ([, { key }]: Answer): number => this.#order.get(key) ?? 0;
    const stored = this.#stored.sort((a, b) => place(b) - place(a)).pop();
    if (stored) return stored;
    for (;;) {
      const fresh = this.#fresh.shift();
      if (fresh) {
        this.#notebook.step(fresh[1]);
        return fresh;
      }
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }
}
