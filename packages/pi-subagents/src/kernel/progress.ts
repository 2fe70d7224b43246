// Follows a working agent through its child's reports: what it is doing, whether a call has stalled or run out of time,
// and whether it is in a loop. None of this is journalled.
import { REPLIES_KEPT } from "../core/answers.ts";
import type { Report } from "./channel.ts";
import type { After } from "./ports.ts";

export const STALL_MINUTES = 10;

export const WARN_AT_REPEATS = 5;
export const PAUSE_AT_REPEATS = 10;

/** A call that starts as time runs out gets this long, so that a quick edit is not cut in two. */
const GRACE_MS = 1000;
/** Node fires a timer at once when its delay is over 2^31 ms. */
const LONGEST_TIMER_MS = 3_600_000;

/** A wait that took longer than this did wait, and may be repeated for as long as need be. */
const AT_ONCE_MS = 2000;

/** What a working agent is doing right now. */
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
  /** The agent has asked to make a request, and the scheduler has not let it yet. */
  isAtGate = false;
  retry?: { at: number; limited: boolean };
  /** How many of its dialogs are open or queued. */
  dialogs = 0;
  /** The title of the last of those dialogs. */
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

interface Watched {
  /** How long the task may still run. */
  msLeft(): number;
  /** Whether the agent waits for other agents or for the user, so silence is to be expected. */
  isWaiting(): boolean;
  onTimeUp(): void;
  /** The call that has fallen silent, or undefined once it has spoken again or ended. */
  onStall(call: string | undefined): void;
}

/** Watches an agent while its tools or its check run. No request is made then, so no budget check would see them. */
export class Watchdog {
  readonly #after: After;
  readonly #watched: Watched;
  /** By id, oldest first: what each running call is. */
  readonly #calls = new Map<string, string>();
  #cancelDeadline?: () => void;
  #cancelSilence?: () => void;
  #isStalled = false;

  constructor(after: After, watched: Watched) {
    this.#after = after;
    this.#watched = watched;
  }

  hear(report: Report): void {
    if (report.type === "call") this.#calls.set(report.id, report.text);
    else if (report.type === "returned") this.#calls.delete(report.id);
    else if (report.type !== "output") return;
    if (this.#isStalled) this.#watched.onStall(undefined);
    this.#isStalled = false;
    if (!this.#calls.size) return this.stop();
    this.#listen();
    if (!this.#cancelDeadline) this.#setDeadline();
  }

  stop(): void {
    this.#calls.clear();
    this.#cancelSilence?.();
    this.#cancelDeadline?.();
    this.#cancelDeadline = undefined;
  }

  #listen(): void {
    this.#cancelSilence?.();
    this.#cancelSilence = this.#after(STALL_MINUTES * 60_000, () => {
      if (this.#watched.isWaiting()) return this.#listen();
      this.#isStalled = true;
      this.#watched.onStall([...this.#calls.values()].at(-1));
    });
  }

  /** The time left is asked for again when the timer fires, since a follow-up renews it and waiting does not use it. */
  #setDeadline(): void {
    const ms = Math.min(Math.max(this.#watched.msLeft(), GRACE_MS), LONGEST_TIMER_MS);
    this.#cancelDeadline = this.#after(ms, () =>
      this.#watched.msLeft() > 0 ? this.#setDeadline() : this.#watched.onTimeUp(),
    );
  }
}

interface Streak {
  signature: string;
  count: number;
}

const NO_STREAK: Streak = { signature: "", count: 0 };

const extend = (streak: Streak, signature: string): Streak => ({
  signature,
  count: signature === streak.signature ? streak.count + 1 : 1,
});

/** Notices an agent that makes the same call for the same result, again and again. */
export class LoopGuard {
  #calls = NO_STREAK;
  /** Counted apart, so that a loop of one call and one wait is seen too. */
  #emptyWaits = NO_STREAK;

  get repeats(): number {
    return Math.max(this.#calls.count, this.#emptyWaits.count);
  }

  /** `hasMail` means that somebody's mail follows the result. Returns whether to warn the agent now. */
  count({ signature, waitedMs }: Report & { type: "tool" }, hasMail: boolean): boolean {
    const before = this.repeats;
    if (waitedMs === undefined) {
      this.#calls = extend(this.#calls, signature);
      if (this.#calls.count === 1) this.#emptyWaits = NO_STREAK;
    } else {
      this.#emptyWaits = waitedMs < AT_ONCE_MS && !hasMail ? extend(this.#emptyWaits, signature) : NO_STREAK;
    }
    return before < WARN_AT_REPEATS && this.repeats === WARN_AT_REPEATS;
  }
}
