import { REPLIES_KEPT, reportIn } from "../core/answers.ts";
import { type Agent, isCutShort } from "../core/state.ts";
import type { Report } from "./ports.ts";
import { STALL_MINUTES } from "./watchdog.ts";

/** What a working agent is doing right now. None of it is journalled. */
export class Live {
  activity = "starting";
  /** Most calls are over in a moment, so the last one stays on show while the model thinks. */
  #lastCall = "";
  /** The text of the reply that is not yet in the transcript. */
  streaming = "";
  /** The last thing it said. */
  said = "";
  /** Its latest complete replies in this task, oldest first. */
  replies: string[] = [];
  /** The call that has been silent for too long. */
  stalled?: string;
  /** What it is waiting for the user to answer. */
  question?: string;
  /** The latest output of the tool that is running. */
  output = "";
  retry?: { at: number; limited: boolean };
  /** How many of its dialogs are open or queued. */
  dialogs = 0;
  /** The capabilities that its session was opened with. */
  given?: string[];
  tools?: string[];

  /** Its answer, or its partial output if it stops now. */
  get report(): string {
    return reportIn(!this.said || this.replies.at(-1) === this.said ? this.replies : [...this.replies, this.said]);
  }

  get needsUser(): boolean {
    return this.dialogs > 0 || this.question !== undefined;
  }

  update(report: Report, now: number): void {
    if (report.type === "call" || report.type === "activity") {
      if (report.type === "call") this.#lastCall = report.text;
      this.activity = report.type === "call" || !this.#lastCall ? report.text : `${report.text} · ${this.#lastCall}`;
      this.output = "";
    } else if (report.type === "text") {
      this.streaming = report.text;
      if (report.text.trim()) this.said = report.text;
    } else if (report.type === "replied") {
      this.said = report.text;
      this.replies = [...this.replies, report.text].slice(-REPLIES_KEPT);
    } else if (report.type === "output") this.output = report.text;
    else if (report.type === "tools") this.tools = report.names;
    else if (report.type === "retry")
      this.retry = { at: Math.max(this.retry?.at ?? 0, now + report.ms), limited: report.limited };
  }
}

/** A few words on what an agent is doing, or on why it stopped. */
export function activityOf(agent: Agent, live: Live | undefined, now: number): string {
  if (isCutShort(agent)) return `cut short: ${agent.cause}`;
  if (!live) return agent.status === "queued" ? "waiting for a slot" : (agent.cause ?? "");
  if (live.dialogs) return "needs you";
  if (live.question) return `needs you: ${live.question}`;
  if (live.stalled) return `stalled: no output for over ${STALL_MINUTES}m · ${live.stalled}`;
  if (agent.status === "queued") return "waiting for a slot";
  if (agent.status === "waiting") {
    return agent.below ? `waiting for ${agent.below} agent${agent.below > 1 ? "s" : ""}` : "waiting for a reply";
  }
  if (!live.retry || live.retry.at <= now) return live.activity;
  return `${live.retry.limited ? "rate limited, " : ""}retry in ${Math.ceil((live.retry.at - now) / 1000)}s`;
}
