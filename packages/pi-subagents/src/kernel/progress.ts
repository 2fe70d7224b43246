import { REPLIES_KEPT } from "../core/answers.ts";
import type { Report } from "./channel.ts";

/** What a working agent is doing right now. None of it is journalled. */
export class Progress {
  activity = "starting";
  /** Most calls are over in a moment, so the last one stays on show while the model thinks. */
  #lastCall = "";
  /** By id: the calls that are running. */
  readonly #calls = new Map<string, string>();
  /** The text of the reply that is streaming. */
  streaming = "";
  /** Its latest complete replies in this task, oldest first. */
  complete: string[] = [];
  /** What its result must say besides its answer. */
  readonly warnings: string[] = [];
  /** The call that has been silent for too long. */
  stalled?: string;
  /** The latest output of the tool that is running. */
  output = "";
  /** The model has been silent for too long, as `activity` says. */
  isModelSilent = false;
  /** What its workspace keeps it waiting for. */
  workspaceWait?: string;
  /** It has asked to make a request, and the scheduler has not let it yet. */
  isAtGate = false;
  retry?: { at: number; limited: boolean };
  /** How many of its dialogs are open or queued. */
  dialogs = 0;
  /** What the last of them asks. */
  asks?: string;
  /** The capabilities that its session was opened with. */
  given?: string[];
  tools?: string[];

  /** What it has said, with the reply that is still streaming. */
  get replies(): string[] {
    return this.streaming.trim() ? [...this.complete, this.streaming] : this.complete;
  }

  update(report: Report, now: number): void {
    if (report.type === "call" || report.type === "activity") {
      if (report.type === "call") this.#calls.set(report.id, (this.#lastCall = report.text));
      this.activity = report.type === "call" || !this.#lastCall ? report.text : `${report.text} · ${this.#lastCall}`;
      this.isModelSilent = report.type === "activity" && Boolean(report.isStalled);
      this.output = "";
    } else if (report.type === "returned") {
      this.#calls.delete(report.id);
      // Of calls that were made together, one that is still running says more than the last.
      if (this.#calls.size) this.activity = [...this.#calls.values()].at(-1) ?? this.activity;
    } else if (report.type === "replied") {
      this.streaming = "";
      this.complete = [...this.complete, report.text].filter(Boolean).slice(-REPLIES_KEPT);
    } else if (report.type === "text") this.streaming = report.text;
    else if (report.type === "output") this.output = report.text;
    else if (report.type === "dialog") {
      this.dialogs += report.change;
      this.asks = report.title;
    } else if (report.type === "tools") this.tools = report.names;
    else if (report.type === "retry")
      this.retry = { at: Math.max(this.retry?.at ?? 0, now + report.ms), limited: report.limited };
  }
}
