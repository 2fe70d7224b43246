// What passes between a workflow's run, its script and its transcript.
import type { Reason } from "../../core/events.ts";
import type { MailBatch } from "../../core/mail-batches.ts";

export type CallOutcome = { ok: true; value: unknown } | { ok: false; message: string };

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
  /** It is made again when a run that had failed goes on. */
  isProvisional?: boolean;
}

export interface ScriptHost {
  /** The script has made a call, and goes on. */
  call(id: number, name: string, args: unknown[]): void;
  log(text: string, isPhase: boolean): void;
  /** The script waits. It gets one answer at a time, so that the same answers in the same order repeat its run. */
  next(): Promise<[id: number, step: ScriptStep]>;
}

export interface Script {
  source: string;
  file: string;
  args: unknown;
  /** Its budget in tokens. */
  total: number | null;
}

/** A workflow's transcript. It also holds the steps, from which a run is resumed. */
export interface Notebook {
  /** Those of the present run, in the order that the script got them. */
  readonly steps: ScriptStep[];
  mail(batch: MailBatch): void;
  /** A line that the run had logged before it was resumed is not written again. */
  log(text: string): void;
  step(step: ScriptStep): void;
  forgetProvisional(): void;
  answer(text: string): void;
}
